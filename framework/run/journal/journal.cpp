#include "run/journal/journal.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <utility>

#include "model/error.hpp"
#include "run/entries/entries.hpp"
#include "worker/wire_spec.hpp"

namespace tourney::host {
namespace {

using Row = Database::Row;

/// SQLite does not notice damage inside a row.
std::int64_t checksum(std::string_view bytes) {
  return static_cast<std::int64_t>(XXH3_64bits(bytes.data(), bytes.size()));
}

std::string_view verified(const Row& row) {
  if (checksum(row.bytes(0)) != row.integer(1)) throw DamagedData("a record is damaged");
  return row.bytes(0);
}

}  // namespace

Journal::Journal(const std::filesystem::path& file) : database_(file) {
  database_.run("PRAGMA cell_size_check = ON");
}

std::optional<JournalHeader> Journal::header() {
  std::int64_t tables = 0;
  database_.run("SELECT count(*) FROM sqlite_master", {},
                [&](const Row& r) { tables = r.integer(0); });
  if (tables == 0) return std::nullopt;
  database_.run("PRAGMA user_version", {}, [](const Row& row) {
    if (row.integer(0) >= oldest_format && row.integer(0) <= format) return;
    throw DamagedData(fmt::format("it has format {}, and this tourney reads {} to {}",
                                  row.integer(0), oldest_format, format));
  });
  std::optional<JournalHeader> header;
  each_record("heading", [&](std::string_view bytes) { header = unpack<JournalHeader>(bytes); });
  if (!header || header->shard.index >= header->shard.count) {
    throw DamagedData("it does not say which run it belongs to");
  }
  return header;
}

void Journal::each_record(std::string_view kind,
                          const std::function<void(std::string_view)>& visit) {
  database_.run("SELECT record, checksum FROM notes WHERE kind = CAST(? AS TEXT) ORDER BY rowid",
                {kind}, [&](const Row& row) { visit(verified(row)); });
}

SavedSpec Journal::saved_spec() {
  SavedSpec saved_spec;
  each_record("recipe", [&](std::string_view bytes) { saved_spec = unpack<SavedSpec>(bytes); });
  saved_spec.inputs.old_journal = true;
  each_record("inputs", [&](std::string_view bytes) { saved_spec.inputs = unpack<Inputs>(bytes); });
  each_record("policy files", [&](std::string_view bytes) {
    saved_spec.inputs.policy_files = unpack<std::map<std::string, PolicyIndex>>(bytes);
  });
  each_record("entry files", [&](std::string_view bytes) {
    saved_spec.inputs.entries = unpack<EntryFiles>(bytes);
  });
  return saved_spec;
}

EntryRecords Journal::entry_records() {
  EntryRecords all;
  each_record("entry logs",
              [&](std::string_view bytes) { all.append(unpack<EntryRecords>(bytes)); });
  return all;
}

void Journal::add(const EntryRecords& records) {
  if (!records.logs.empty()) add_record("entry logs", pack(records));
}

std::vector<Blame> Journal::blames() {
  std::vector<Blame> all;
  each_record("verdict", [&](std::string_view bytes) { all.push_back(unpack<Blame>(bytes)); });
  return all;
}

std::set<std::string> Journal::irreproducible() {
  std::set<std::string> entrants;
  each_record("irreproducible", [&](std::string_view name) { entrants.emplace(name); });
  return entrants;
}

SlowCountsByEntrant Journal::slow_counts() {
  SlowCountsByEntrant counts;
  each_record("slow moves", [&](std::string_view bytes) {
    counts.add(unpack<std::map<std::string, SlowCounts>>(bytes));
  });
  return counts;
}

void Journal::each_result(const std::function<void(const RangeResult&)>& visit) {
  // Damage to its moves would otherwise show only when all else has been played.
  database_.run("SELECT record, checksum FROM moves", {}, verified);
  database_.run("SELECT record, checksum FROM work ORDER BY rowid", {},
                [&](const Row& row) { visit(unpack<RangeResult>(verified(row))); });
}

void Journal::each_moves(std::size_t tournament, std::uint64_t pairing,
                         const std::function<void(std::string_view)>& visit) {
  database_.run(
      "SELECT record, checksum FROM moves WHERE tournament = ? AND pairing = ? ORDER BY repetition",
      {static_cast<std::int64_t>(tournament), static_cast<std::int64_t>(pairing)},
      [&](const Row& row) { visit(verified(row)); });
}

std::string Journal::moves(std::size_t tournament, std::uint64_t pairing,
                           std::uint64_t repetition) {
  std::string found;
  database_.run(
      "SELECT record, checksum FROM moves WHERE tournament = ? AND pairing = ? AND repetition = ?",
      {static_cast<std::int64_t>(tournament), static_cast<std::int64_t>(pairing),
       static_cast<std::int64_t>(repetition)},
      [&](const Row& row) { found = verified(row); });
  if (found.empty()) throw DamagedData("a record is missing");
  return found;
}

std::string Journal::match_keys() {
  std::string keys;
  each_record("match keys", [&](std::string_view bytes) { keys = bytes; });
  return keys;
}

Count Journal::rounds_reused() {
  Count sum = 0;
  each_record("reused", [&](std::string_view bytes) {
    Count rounds = 0;
    Unpacker(bytes).read(&rounds, sizeof rounds);
    sum += rounds;
  });
  return sum;
}

void Journal::add_rounds_reused(Count rounds) {
  add_record("reused", {reinterpret_cast<const char*>(&rounds), sizeof rounds});
}

void Journal::begin(const SavedSpec& saved_spec) {
  // Write-ahead logging would be quicker, but is unsafe on a cluster's network file system.
  database_.run("PRAGMA locking_mode = EXCLUSIVE");
  database_.run("PRAGMA page_size = 32768");
  database_.run("PRAGMA cache_size = 64");
  // A new journal has nothing to lose, and a short run deletes it without a commit.
  durable_ = header().has_value();
  if (!durable_) database_.run("PRAGMA synchronous = OFF");
  database_.run("BEGIN");
  static_assert(format == 3);
  database_.run("PRAGMA user_version = 3");
  if (durable_) return;
  database_.run("CREATE TABLE notes (kind TEXT, record BLOB, checksum INTEGER)");
  database_.run("CREATE TABLE work (record BLOB, checksum INTEGER)");
  database_.run(
      "CREATE TABLE moves (tournament INTEGER, pairing INTEGER, repetition INTEGER, record BLOB,"
      " checksum INTEGER, PRIMARY KEY (tournament, pairing, repetition))");
  add_record("recipe", pack(saved_spec));
  add_record("inputs", pack(saved_spec.inputs));
  if (const auto& files = saved_spec.inputs.policy_files; !files.empty())
    add_record("policy files", pack(files));
  if (const auto& entries = saved_spec.inputs.entries; !entries.matches.empty())
    add_record("entry files", pack(entries));
}

void Journal::add_record(std::string_view kind, std::string_view bytes) {
  database_.run("INSERT INTO notes VALUES (CAST(? AS TEXT), ?, ?)", {kind, bytes, checksum(bytes)});
}

void Journal::add(RangeResult& played) {
  auto pairing = static_cast<std::int64_t>(played.range.first_pairing);
  for (const std::string& moves : std::exchange(played.moves, {})) {
    database_.run(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
        {std::int64_t{played.range.tournament}, pairing++,
         static_cast<std::int64_t>(played.range.first_repetition), moves, checksum(moves)});
  }
  const std::string bytes = pack(played);
  database_.run("INSERT INTO work VALUES (?, ?)", {bytes, checksum(bytes)});
}

void Journal::add(const std::map<std::string, SlowCounts>& slow) {
  if (!slow.empty()) add_record("slow moves", pack(slow));
}

void Journal::add(const Blame& blame) { add_record("verdict", pack(blame)); }

void Journal::commit_without_waiting(const JournalHeader& header) {
  database_.run("DELETE FROM notes WHERE kind = 'heading'");
  add_record("heading", pack(header));
  database_.run("COMMIT");
}

void Journal::commit(const JournalHeader& header) {
  commit_without_waiting(header);
  const bool synced = std::exchange(durable_, true);
  if (!synced) database_.run("PRAGMA synchronous = FULL");
  database_.run("BEGIN");
  // The second commit takes all of the file to the disk.
  if (!synced) commit(header);
}

}  // namespace tourney::host
