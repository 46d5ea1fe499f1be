// A referee with no batches, vectors, skipping or integer tallies: one match and one round at a
// time. It shares only the stream keys with the real one.
#pragma once

#include <cmath>
#include <deque>
#include <vector>

#include "match/streams.hpp"
#include "support/matches.hpp"
#include "support/strategies.hpp"

namespace naive {

using tourney::Action;
using tourney::host::Purpose;
/// [round][seat]
using Match = std::vector<std::vector<Action>>;

inline std::size_t outcome_of(const tourney::host::Game& game, const std::vector<Action>& moves) {
  std::size_t outcome = 0;
  for (std::size_t s = 0; s < moves.size(); ++s)
    outcome = outcome * game.actions[s].size() + moves[s];
  return outcome;
}

template <class T>
std::vector<T> own_first(std::vector<T> all, std::size_t seat) {
  std::rotate(all.begin(), all.begin() + seat, all.begin() + seat + 1);
  return all;
}

inline tourney::testing::Conditions view_of(const tourney::host::Game& game, std::size_t seat) {
  const tourney::host::Game turned{"", own_first(game.actions, seat), {}};
  tourney::testing::Conditions view{.actions = {}, .payoffs = game.payoffs[seat]};
  for (const auto& names : turned.actions) view.actions.push_back(names.size());
  std::vector<Action> moves(game.seats());
  for (const double payoff : game.payoffs[seat]) {
    view.payoffs[outcome_of(turned, own_first(moves, seat))] = payoff;
    for (auto s = moves.size(); s-- > 0 && ++moves[s] == game.actions[s].size();) moves[s] = 0;
  }
  return view;
}

/// The round's random number is the threshold up to the first word that has the round's bit set,
/// and differs from it there.
inline bool is_noisy(std::uint64_t key, std::uint64_t round, double noise) {
  for (std::uint64_t digit = 0; digit < 64; ++digit) {
    noise *= 2;
    if ((tourney_random_word(key, round / 64 * 64 + digit) >> (round % 64) & 1U) != 0)
      return noise >= 1;
    if (noise >= 1) noise -= 1;
  }
  return false;
}

inline Match play(const tourney::host::Rules& rules, const std::vector<support::Entry>& entries,
                  std::uint64_t repetition) {
  const auto& game = rules.game;
  std::deque<tourney::host::LoadedEntrant> contestants;
  std::vector<const tourney::host::LoadedEntrant*> seats;
  seats.reserve(entries.size());
  for (const auto& e : entries)
    seats.push_back(&contestants.emplace_back(support::contestant(e.id, e.settings, e.name)));
  const tourney::host::Streams streams(rules.seed, seats, rules.several_seat_orders);
  const auto below = [&](std::size_t seat, Purpose purpose, std::uint64_t round, std::size_t n) {
    return tourney_random_below(tourney_random_word(streams.key(repetition, seat, purpose), round),
                                n);
  };

  std::deque<tourney::testing::Player> players;
  for (std::size_t s = 0; s < seats.size(); ++s) {
    auto view = view_of(game, s);
    view.params = entries[s].settings;
    view.key = streams.key(repetition, s, Purpose::player);
    players.emplace_back(seats[s]->strategy(), view);
  }
  std::vector<Action> moves(seats.size());
  for (std::uint64_t round = 0; round < rules.random_opening; ++round) {
    for (std::size_t s = 0; s < seats.size(); ++s)
      moves[s] = below(s, Purpose::opening, round, game.actions[s].size());
    for (std::size_t s = 0; s < seats.size(); ++s) players[s].prime(own_first(moves, s));
  }

  Match match;
  const double luck = 1 - tourney_random_unit(streams.length_key(repetition));
  double survival = 1;
  do {
    for (std::size_t s = 0; s < seats.size(); ++s) {
      moves[s] = players[s].act();
      const std::size_t n = game.actions[s].size();
      if (!is_noisy(streams.key(repetition, s, Purpose::noise), match.size(), rules.noise))
        continue;
      moves[s] = (moves[s] + 1 + below(s, Purpose::replacement, match.size(), n - 1)) % n;
    }
    for (std::size_t s = 0; s < seats.size(); ++s) players[s].observe(own_first(moves, s));
    match.push_back(moves);
    survival *= 1 - rules.end_probability;
  } while (match.size() != rules.rounds && luck <= survival);
  return match;
}

}  // namespace naive
