#include "match/streams.hpp"

#include <algorithm>

namespace tourney::host {

Streams::Streams(std::uint64_t seed, std::span<const LoadedEntrant* const> seats,
                 bool several_seat_orders) {
  const auto by_key = [](const LoadedEntrant* a, const LoadedEntrant* b) {
    return a->stream_key() < b->stream_key();
  };
  const bool apart = several_seat_orders && !std::is_sorted(seats.begin(), seats.end(), by_key);
  std::uint64_t entrants = 0;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    entrants += tourney_random_word(seats[seat]->stream_hash(), apart ? seat + 1 : 0);
  }
  pairing_ = tourney_random_mix(tourney_random_word(seed, 0) ^ entrants);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const std::uint64_t hash = seats[seat]->stream_hash();
    std::uint64_t twins_before = 0;
    for (const LoadedEntrant* other : seats.first(seat))
      twins_before += other->stream_hash() == hash;
    seats_[seat] = tourney_random_word(pairing_ ^ hash, twins_before);
  }
}

}  // namespace tourney::host
