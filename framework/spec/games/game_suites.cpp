#include "spec/games/game_suites.hpp"

#include <fmt/format.h>
#include <tourney/random.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "spec/games/game_builders.hpp"

namespace tourney::host {
namespace {

/// [seat][outcome]
using Ranks = std::array<std::array<int, 4>, 2>;

Ranks with_players_swapped(const Ranks& ranks) {
  const auto& [row, column] = ranks;
  return {{{column[0], column[2], column[1], column[3]}, {row[0], row[2], row[1], row[3]}}};
}

/// Of the eight ways to write a game, a symmetric one if there is any, with the outcome that is
/// best for the two together at CC.
Ranks usual_form(const Ranks& ranks) {
  const auto merit = [](const Ranks& form) {
    return std::tuple(form == with_players_swapped(form), form[0][0] + form[1][0],
                      form[0][0] * form[1][0], form);
  };
  Ranks best = ranks;
  for (const Ranks& seated : {ranks, with_players_swapped(ranks)}) {
    // The bits of `swaps` exchange the rows and the columns.
    for (std::size_t swaps = 0; swaps < 4; ++swaps) {
      Ranks form{};
      for (std::size_t outcome = 0; outcome < 4; ++outcome) {
        form[0][outcome] = seated[0][outcome ^ swaps];
        form[1][outcome] = seated[1][outcome ^ swaps];
      }
      if (merit(form) > merit(best)) best = form;
    }
  }
  return best;
}

std::string label_of(const Ranks& ranks) {
  std::string label;
  for (std::size_t outcome = 0; outcome < 4; ++outcome) {
    label += fmt::format("{}{}{}", outcome > 0 ? "-" : "", ranks[0][outcome], ranks[1][outcome]);
  }
  return label;
}

std::vector<SuiteGame> list_ordinal_games() {
  std::map<std::string, Ranks> forms;
  Ranks ranks{{{1, 2, 3, 4}, {1, 2, 3, 4}}};
  do {
    do {
      const Ranks form = usual_form(ranks);
      forms.emplace(label_of(form), form);
    } while (std::next_permutation(ranks[1].begin(), ranks[1].end()));
  } while (std::next_permutation(ranks[0].begin(), ranks[0].end()));

  std::vector<SuiteGame> games;
  for (const auto& [label, form] : forms) {
    Game game = Game::dilemma(0, 0, 0, 0);
    for (std::size_t seat = 0; seat < 2; ++seat) {
      game.payoffs[seat].assign(form[seat].begin(), form[seat].end());
    }
    games.push_back({label, std::move(game)});
  }
  return games;
}

}  // namespace

std::vector<SuiteGame> ordinal_games() {
  static const std::vector<SuiteGame> games = list_ordinal_games();
  return games;
}

std::vector<SuiteGame> conflict_games() {
  std::vector<SuiteGame> games = ordinal_games();
  std::erase_if(games,
                [](const SuiteGame& one) { return one.label.find("44") != std::string::npos; });
  return games;
}

SuiteGame random_game(std::uint64_t seed, std::uint64_t number, std::size_t seats,
                      std::size_t actions) {
  builders::Names names;
  for (std::size_t action = 0; action < actions; ++action) {
    names.push_back(actions <= 26 ? std::string(1, static_cast<char>('a' + action))
                                  : std::to_string(action + 1));
  }
  const std::uint64_t key = tourney_random_word(tourney_random_word(seed, 0), number);
  std::uint64_t draws = 0;
  return {fmt::format("random-{}", number),
          builders::tabulate(seats, names, [&](std::size_t, const builders::JointAction&) {
            return builders::rounded_payoff(tourney_random_unit(tourney_random_word(key, draws++)));
          })};
}

void scale_to_unit(Game& game) {
  // Small whole numbers become exact fractions, so that equal totals still tie. The bound keeps
  // the common denominator of all seats within its limit.
  constexpr double widest_exact_range = 1000;
  std::map<double, Fraction> fractions;
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    std::vector<double>& payoffs = game.payoffs[seat];
    const auto [lowest, highest] = game.payoff_range(seat);
    const double range = highest > lowest ? highest - lowest : 1;
    const bool exact = range <= widest_exact_range &&
                       std::all_of(payoffs.begin(), payoffs.end(),
                                   [](double payoff) { return payoff == std::round(payoff); });
    for (double& payoff : payoffs) {
      const double above = payoff - lowest;
      payoff = exact ? above / range : builders::rounded_payoff(above / range);
      if (!exact || payoff == 0 || payoff == 1) continue;
      const std::int64_t common = std::gcd(std::llround(above), std::llround(range));
      fractions[payoff] = {std::llround(above) / common, std::llround(range) / common};
    }
  }
  game.fractions.clear();
  for (const auto& [value, fraction] : fractions) game.fractions.push_back(fraction);
}

}  // namespace tourney::host
