#pragma once

#include <tourney/random.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "support/matches.hpp"

/// Seeded rules and players for property tests.
class Cases {
 public:
  explicit Cases(std::uint64_t seed) : key_(tourney_random_word(seed, 0)) {}

  std::uint32_t below(std::uint32_t n) {
    return tourney_random_below(tourney_random_word(key_, drawn_++), n);
  }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  tourney::host::Game game(const std::vector<int>& shape) {
    tourney::host::Game game;
    std::size_t outcomes = 1;
    for (const int actions : shape) {
      auto& names = game.actions.emplace_back(std::vector<std::string>{"C", "D"});
      for (int a = 2; a < actions; ++a) names.push_back(std::to_string(a));
      outcomes *= actions;
    }
    const double unit = among({1.0, 0.25, 1 / 3.0});
    game.payoffs.resize(shape.size());
    for (auto& payoffs : game.payoffs) {
      for (std::size_t i = 0; i < outcomes; ++i) payoffs.push_back((below(9) - 2.0) * unit);
    }
    return game;
  }

  tourney::host::Rules rules(const std::vector<int>& shape) {
    tourney::host::Rules rules;
    rules.game = game(shape);
    rules.seed = below(1000);
    rules.rounds = among({1, 7, 32, 65, 300});
    rules.noise = among({0.0, 0.0, 0.03, 0.5, 1.0});
    rules.end_probability = among({0.0, 0.0, 0.02, 0.3});
    if (rules.end_probability > 0 && below(2) == 0) rules.rounds = 0;
    rules.random_opening = among({0, 0, 3});
    rules.final_window = among({0, 0, 5, 1000});
    rules.record.curves = below(2) == 0;
    rules.record.points = among({3, 100});
    return rules;
  }

  std::vector<support::Entry> players(const std::vector<int>& shape) {
    std::vector<support::Entry> all{
        {"random"},
        {"defector"},
        {"script", {{"moves", "CCCCCCCCCCCCDDC"}}},
        {"cjal", {{"explore_rounds", 5}, {"epsilon", 0.05}, {"lag", 1}}},
        {"jal", {{"explore_rounds", 3}, {"alpha", 0.5}}},
        {"q-learner", {{"memory", 1}, {"cooling", 0.9}}},
        {"q-learner",
         {{"memory", shape[0] < 10 ? 2 : 0},
          {"exploration", "epsilon-greedy"},
          {"epsilon", 0.5},
          {"epsilon_decay", 0.7}}}};
    if (shape == std::vector{2, 2}) {
      all.push_back({"tit-for-tat"});
      all.push_back({"memory-k", {{"k", 3}, {"index", "12345678901234567890"}}});
    }
    std::vector<support::Entry> chosen;
    while (chosen.size() < shape.size()) chosen.push_back(all[below(all.size())]);
    return chosen;
  }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

inline const std::vector<std::vector<int>> shapes{{2, 2},    {2, 2}, {2, 3},   {2, 2, 2},
                                                  {3, 2, 4}, {7, 7}, {17, 16}, {200, 2}};
