// Leads a bundled strategy through a given history, whatever it means to play, for peer_test.py.
//
// Reads lines of `id revealed-length R S T P runs own-moves other-moves`, and answers each with a
// line that holds the moves which the strategy intended in each run.
#include <iostream>
#include <string>

#include "support/strategies.hpp"

int main() {
  tourney::testing::Conditions conditions;
  auto& payoffs = conditions.payoffs;
  std::string id;
  std::string own;
  std::string other;
  int runs = 0;
  while (std::cin >> id >> conditions.rounds >> payoffs[0] >> payoffs[1] >> payoffs[2] >>
         payoffs[3] >> runs >> own >> other) {
    const tourney_strategy& strategy = tourney::testing::find(support::bundled(), id);
    std::string intended;
    std::vector<tourney::Action> moves(2);
    for (int run = 0; run < runs; ++run, ++conditions.seed) {
      tourney::testing::Player player(strategy, conditions);
      for (std::size_t round = 0; round < own.size(); ++round) {
        intended += player.act() == tourney::cooperate ? 'C' : 'D';
        moves[0] = own[round] - 'C';
        moves[1] = other[round] - 'C';
        player.observe(moves);
      }
    }
    std::cout << intended << '\n';
  }
}
