#include "run/journal/match_records.hpp"

#include <algorithm>
#include <cstring>
#include <tourney/detail/bits.hpp>

#include "model/error.hpp"
#include "model/records/recorded_rows.hpp"
#include "run/journal/journal.hpp"
#include "worker/wire_policy.hpp"

namespace tourney::host {
namespace {

/// What the rules put in a record. Each part is stored only if they ask for it.
struct Contents {
  explicit Contents(const Rules& rules)
      : scores(rules.keeps_scores()),
        policies(rules.record.policies),
        society(bool{rules.society}) {
    if (!rules.record.moves) return;
    const RecordedRows rows(rules.game);
    ranges = rows.ranges();
    fewest_rows = rows.count(false);
  }
  /// [row of the moves]: how many values it can hold. Empty without moves.
  std::vector<std::size_t> ranges;
  std::size_t fewest_rows = 0;
  bool scores;
  bool policies;
  bool society;
};

/// All but the moves. The matches of a pairing share their tables, so only the first holds those.
template <class Archive>
void serialize_rest(Archive& archive, MatchRecord& match, const Contents& contents,
                    std::vector<std::shared_ptr<const Automaton>>& tables) {
  if (contents.scores) archive(match.lengths, match.average_payoffs, match.members);
  if (contents.society) archive(match.society);
  if (!contents.policies) return;
  auto seats = static_cast<std::uint8_t>(match.players.size());
  archive(match.rounds, match.stable, match.last_event, match.next_state, seats);
  match.players.resize(seats);
  tables.resize(seats);
  for (std::size_t seat = 0; seat < seats; ++seat) {
    FinalPlayer& player = match.players[seat];
    archive(player.learner, player.policy, player.knowledge, player.table_states, player.reason);
    if (!player.table_states.empty() && !tables[seat]) {
      Automaton table = Archive::is_loading::value ? Automaton{} : *player.table;
      archive(table);
      tables[seat] = std::make_shared<const Automaton>(std::move(table));
    }
    player.table = player.table_states.empty() ? nullptr : tables[seat];
  }
}

// The moves of a seat with two actions are stored as bits, the first in the lowest. A last byte
// follows, which holds this mark plus the number of unused bits.
constexpr char bits_mark = 2;

void pack_bits(std::string& moves) {
  const std::size_t bytes = (moves.size() + 7) / 8;
  const std::size_t rest = moves.size() % 8;
  char* const data = moves.data();
  const auto gather = [&](std::size_t byte, std::size_t count) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, data + 8 * byte, count);
    // The product has the lowest bit of each byte in its top eight.
    data[byte] = static_cast<char>(eight * 0x0102040810204080 >> 56U);
  };
  for (std::size_t byte = 0, whole = moves.size() / 8; byte < whole; ++byte) gather(byte, 8);
  if (rest > 0) gather(bytes - 1, rest);
  moves.resize(bytes);
  moves += static_cast<char>(bits_mark + (8 - rest) % 8);
}

void unpack_bits(std::string_view stored, std::string& moves) {
  const std::size_t spare = stored.back() - bits_mark;
  stored.remove_suffix(1);
  moves.resize(8 * stored.size());
  char* out = moves.data();
  for (const std::uint8_t bits : stored) {
    std::memcpy(out, tourney::detail::bytes_of_bits[bits].data(), 8);
    out += 8;
  }
  moves.resize(moves.size() - spare);
}

/// False if they do not fit the seat.
bool read_moves(std::string_view stored, std::size_t actions, std::string& moves) {
  if (actions == 2) {
    if (stored.size() < 2 || stored.back() < bits_mark || stored.back() >= bits_mark + 8)
      return false;
    unpack_bits(stored, moves);
    return true;
  }
  moves = stored;
  std::uint8_t highest = 0;
  for (const std::uint8_t move : stored) highest = std::max(highest, move);
  return highest < actions;
}

/// Reuses the buffers of `match`, which is much quicker than unpacking the whole list.
bool read_match(Unpacker& list, const Contents& contents, MatchRecord& match) {
  std::uint32_t size = 0;
  list(match.repetition, size);
  if (size != contents.fewest_rows && size != contents.ranges.size()) return false;
  match.moves.resize(size);
  for (std::size_t seat = 0; seat < match.moves.size(); ++seat) {
    list(size);
    if (!read_moves(list.take(size), contents.ranges[seat], match.moves[seat])) return false;
    if (match.moves[seat].size() != match.moves[0].size()) return false;
  }
  return true;
}

}  // namespace

std::string pack_records(std::vector<MatchRecord> matches, const Rules& rules) {
  const Contents contents(rules);
  std::vector<std::shared_ptr<const Automaton>> tables;
  Packer list;
  list(static_cast<std::uint32_t>(matches.size()));
  for (MatchRecord& match : matches) {
    for (std::size_t seat = 0; seat < match.moves.size(); ++seat) {
      if (contents.ranges[seat] == 2) pack_bits(match.moves[seat]);
    }
    list(match.repetition, match.moves);
    serialize_rest(list, match, contents, tables);
  }
  return std::move(list.bytes);
}

PackedRecords records_in(std::vector<std::shared_ptr<Journal>> journals) {
  return [journals = std::move(journals)](std::size_t tournament, std::uint64_t pairing,
                                          const auto& visit) {
    for (const auto& journal : journals) journal->each_moves(tournament, pairing, visit);
  };
}

void attach_records(Results& results, const Spec& spec, PackedRecords records) {
  std::vector<Contents> contents;
  contents.reserve(spec.tournaments.size());
  for (const Tournament& tournament : spec.tournaments) contents.emplace_back(tournament.rules);
  results.each_match = [contents = std::move(contents), records = std::move(records)](
                           std::size_t tournament, std::uint64_t pairing, const auto& visit) {
    std::uint64_t next = 0;
    MatchRecord match;
    const auto read = [&](std::string_view packed) {
      Unpacker list(packed);
      std::vector<std::shared_ptr<const Automaton>> tables;
      std::uint32_t left = 0;
      for (list(left); left > 0; --left) {
        if (!read_match(list, contents[tournament], match) || match.repetition != next++) {
          throw DamagedData("the moves in a journal are damaged; delete it and run again");
        }
        serialize_rest(list, match, contents[tournament], tables);
        visit(match);
      }
    };
    records(tournament, pairing, read);
  };
}

}  // namespace tourney::host
