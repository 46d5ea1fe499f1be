#include "run/journal/recorded_moves.hpp"

#include <algorithm>
#include <cstring>
#include <tourney/detail/bits.hpp>

#include "model/error.hpp"
#include "run/journal/journal.hpp"
#include "worker/wire.hpp"

namespace tourney::host {
namespace {

/// [seat]: how many actions it has.
using ActionCounts = std::vector<std::size_t>;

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
bool read_match(Unpacker& list, const ActionCounts& action_counts, MatchMoves& match) {
  std::uint32_t size = 0;
  list(match.repetition, size);
  if (size != action_counts.size()) return false;
  match.seats.resize(size);
  for (std::size_t seat = 0; seat < action_counts.size(); ++seat) {
    list(size);
    if (!read_moves(list.take(size), action_counts[seat], match.seats[seat])) return false;
    if (match.seats[seat].size() != match.seats[0].size()) return false;
  }
  return true;
}

}  // namespace

std::string pack_moves(std::vector<MatchMoves> matches, const Game& game) {
  for (MatchMoves& match : matches) {
    for (std::size_t seat = 0; seat < game.seats(); ++seat) {
      if (game.actions[seat].size() == 2) pack_bits(match.seats[seat]);
    }
  }
  return pack(matches);
}

PackedMoves moves_in(std::vector<std::shared_ptr<Journal>> journals) {
  return [journals = std::move(journals)](std::size_t tournament, std::uint64_t pairing,
                                          const auto& visit) {
    for (const auto& journal : journals) journal->each_moves(tournament, pairing, visit);
  };
}

void attach_moves(Results& results, const Spec& spec, PackedMoves moves) {
  std::vector<ActionCounts> action_counts;
  for (const Tournament& tournament : spec.tournaments) {
    ActionCounts& counts = action_counts.emplace_back();
    for (const auto& names : tournament.rules.game.actions) counts.push_back(names.size());
  }
  results.each_match = [action_counts = std::move(action_counts), moves = std::move(moves)](
                           std::size_t tournament, std::uint64_t pairing, const auto& visit) {
    std::uint64_t next = 0;
    MatchMoves match;
    const auto read = [&](std::string_view record) {
      Unpacker list(record);
      std::uint32_t left = 0;
      for (list(left); left > 0; --left) {
        if (!read_match(list, action_counts[tournament], match) || match.repetition != next++) {
          throw DamagedData("the moves in a journal are damaged; delete it and run again");
        }
        visit(match);
      }
    };
    moves(tournament, pairing, read);
  };
}

}  // namespace tourney::host
