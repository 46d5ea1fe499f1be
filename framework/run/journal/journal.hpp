#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "run/identity.hpp"
#include "run/journal/database.hpp"
#include "run/schedule/match_range.hpp"
#include "run/shard.hpp"

namespace tourney::host {

/// All that `merge` needs to resolve a spec again, with neither its file nor its plugins.
struct SavedSpec {
  std::string file;
  std::string text;
  std::vector<std::string> overrides;
  std::vector<StrategyInfo> strategies;
  /// A record of its own, which format 2 lacks.
  Inputs inputs{};
  void serialize(auto& archive) { archive(file, text, overrides, strategies); }
};

/// Which run a journal is of, and how far that has come.
struct JournalHeader {
  Identity identity;
  bool skip = true;
  Shard shard;
  bool finished = false;
  double seconds = 0;
  std::uint32_t jobs = 0;
  void serialize(auto& archive) {
    archive(identity, skip, shard.index, shard.count, finished, seconds, jobs);
  }
};

/// A run's progress in SQLite, as docs/reference/running.md describes it. Nothing lasts until
/// `commit`. It throws DiskUnavailable, or DamagedData if the file is damaged or of another format.
class Journal {
 public:
  static constexpr int format = 3;
  /// Format 2 has no inputs.
  static constexpr int oldest_format = 2;
  static constexpr const char* file_name = "journal.sqlite";

  /// Creates the file if there is none. An empty path gives a temporary journal.
  explicit Journal(const std::filesystem::path& file);

  /// None if nothing was ever committed.
  std::optional<JournalHeader> header();
  SavedSpec saved_spec();
  void each_result(const std::function<void(const RangeResult&)>& visit);
  std::vector<Blame> blames();
  /// The logs of the commands that played part of this run, and ended in good order.
  EntryRecords entry_records();
  std::set<std::string> irreproducible();
  SlowCountsByEntrant slow_counts();
  /// What `pack_records` made, in order of repetition.
  void each_moves(std::size_t tournament, std::uint64_t pairing,
                  const std::function<void(std::string_view)>& visit);

  /// The one of those that begins at a repetition.
  std::string moves(std::size_t tournament, std::uint64_t pairing, std::uint64_t repetition);
  /// What `MatchKeys::packed` made, or nothing. The last that was added counts.
  std::string match_keys();
  /// The rounds that it took from earlier runs.
  Count rounds_reused();

  /// Begins writing, to a new journal or one that has a header.
  void begin(const SavedSpec& saved_spec);
  /// Stores the result, and empties its `moves`.
  void add(RangeResult& played);
  void add(const Blame& blame);
  void add(const std::map<std::string, SlowCounts>& slow);
  void add(const EntryRecords& records);
  void add_irreproducible(const std::string& entrant) { add_record("irreproducible", entrant); }
  void add_match_keys(std::string_view keys) { add_record("match keys", keys); }
  void add_rounds_reused(Count rounds);
  void commit(const JournalHeader& header);
  /// The only commit of a short run. It does not wait for the disk, so a power cut may damage it.
  void commit_without_waiting(const JournalHeader& header);

 private:
  void each_record(std::string_view kind, const std::function<void(std::string_view)>& visit);
  void add_record(std::string_view kind, std::string_view bytes);

  Database database_;
  /// Whether writes wait for the disk.
  bool durable_ = true;
};

}  // namespace tourney::host
