// Plays bundled strategies against each other, with no host.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <tourney/testing.hpp>
#include <vector>

#include "support/strategies.hpp"

namespace play {

using Moves = std::vector<tourney::Action>;

struct Game {
  std::vector<std::uint32_t> actions;
  /// By seat, then by joint action with the last seat's move varying fastest.
  std::vector<std::vector<double>> payoffs;

  [[nodiscard]] int outcome(const Moves& moves) const {
    int index = 0;
    for (std::size_t seat = 0; seat < moves.size(); ++seat)
      index = index * actions[seat] + moves[seat];
    return index;
  }
};

/// A game of two from the row player's table, which the column player has transposed.
inline Game symmetric(std::uint32_t actions, const std::vector<double>& rows) {
  std::vector<double> columns(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    columns[i % actions * actions + i / actions] = rows[i];
  return {{actions, actions}, {rows, columns}};
}

inline const Game dilemma = symmetric(2, {3, 0, 5, 1});
inline const Game chicken = symmetric(2, {3, 1, 4, 0});
inline const Game rock_paper_scissors = symmetric(3, {0, -1, 1, 1, 0, -1, -1, 1, 0});
inline const Game matching_pennies{{2, 2}, {{1, -1, -1, 1}, {-1, 1, 1, -1}}};

struct Entrant {
  std::string id;
  std::vector<tourney::Setting> params = {};
};

/// A list by seat, with one seat brought to the front, as that seat sees it.
template <class T>
std::vector<T> seen_from(std::size_t seat, std::vector<T> list) {
  std::rotate(list.begin(), list.begin() + seat, list.begin() + seat + 1);
  return list;
}

inline tourney::testing::Conditions conditions(const Game& game, std::size_t seat) {
  const Game view{seen_from(seat, game.actions), {}};
  auto tables = game.payoffs;
  for (std::size_t outcome = 0; outcome < tables[0].size(); ++outcome) {
    Moves moves(game.actions.size());
    for (std::size_t rest = outcome, i = moves.size(); i-- > 0; rest /= game.actions[i]) {
      moves[i] = rest % game.actions[i];
    }
    for (std::size_t i = 0; i < tables.size(); ++i) {
      tables[i][view.outcome(seen_from(seat, moves))] = game.payoffs[i][outcome];
    }
  }
  tables = seen_from(seat, tables);
  return {.actions = view.actions,
          .payoffs = tables[0],
          .other_payoffs = {tables.begin() + 1, tables.end()}};
}

class Match {
 public:
  Match(const Game& game, const std::vector<Entrant>& entrants, std::uint64_t seed = 0)
      : game_(game) {
    for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
      auto given = conditions(game, seat);
      given.params = entrants[seat].params;
      given.seed = seed * entrants.size() + seat;
      players_.emplace_back(tourney::testing::find(support::bundled(), entrants[seat].id), given);
    }
  }

  Match& open(const Moves& moves) {
    for (std::size_t seat = 0; seat < moves.size(); ++seat)
      players_[seat].prime(seen_from(seat, moves));
    return *this;
  }

  /// Plays on. The figures below are of these rounds alone.
  Match& play(int rounds) {
    outcomes_.clear();
    Moves moves(players_.size());
    while (rounds-- > 0) {
      for (std::size_t seat = 0; seat < moves.size(); ++seat) moves[seat] = players_[seat].act();
      for (std::size_t seat = 0; seat < moves.size(); ++seat) {
        if (moves[seat] >= game_.actions[seat]) throw std::logic_error("an illegal move");
        players_[seat].observe(seat == 0 ? moves : seen_from(seat, moves));
      }
      outcomes_.push_back(game_.outcome(moves));
    }
    return *this;
  }

  [[nodiscard]] const std::vector<int>& outcomes() const { return outcomes_; }
  [[nodiscard]] double share(const Moves& moves) const {
    return mean([&](int outcome) { return outcome == game_.outcome(moves); });
  }
  /// How often the first seat played an action.
  [[nodiscard]] double share_of(int action) const {
    const int replies = game_.payoffs[0].size() / game_.actions[0];
    return mean([&](int outcome) { return outcome / replies == action; });
  }
  [[nodiscard]] double payoff(int seat = 0) const {
    return mean([&](int outcome) { return game_.payoffs[seat][outcome]; });
  }

 private:
  template <class Value>
  [[nodiscard]] double mean(Value value) const {
    double total = 0;
    for (const int outcome : outcomes_) total += value(outcome);
    return total / outcomes_.size();
  }

  Game game_;
  std::deque<tourney::testing::Player> players_;
  std::vector<int> outcomes_;
};

}  // namespace play
