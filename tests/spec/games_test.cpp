// Games, and the pairings that fill their seats.
#include <algorithm>
#include <set>
#include <utility>

#include "reading.hpp"
#include "spec/games/logit_market.hpp"
#include "spec/games/named_games.hpp"

namespace {

using namespace tourney::host;
using Payoffs = std::vector<std::vector<double>>;

/// Entrants named by the letters, in that order.
std::string field(const std::string& letters) {
  std::string text = "players:\n";
  for (const char letter : letters)
    text += std::string("- {strategy: jal, name: ") + letter + "}\n";
  return text;
}

Texts seatings_of(const Tournament& t) {
  Texts seatings(t.pairings.size());
  for (std::size_t number = 0; number < seatings.size(); ++number) {
    for (const auto entrant : t.pairings[number]) seatings[number] += t.entrants->at(entrant).name;
  }
  return seatings;
}

Texts seatings_of(const std::string& text) { return seatings_of(tournament_of(text)); }

TEST(Games, SymmetryNeedsEveryOrderOfSeats) {
  // Each seat is paid for the actions of the next three seats, with these weights.
  const auto ring = [](std::vector<double> weights) {
    Game game{"", std::vector(4, std::vector<std::string>{"a", "b", "c"}),
              Payoffs(4, std::vector<double>(81))};
    for (std::size_t outcome = 0; outcome < 81; ++outcome) {
      for (std::size_t seat = 0; seat < 4; ++seat) {
        for (std::size_t i = 0; i < 3; ++i)
          game.payoffs[seat][outcome] += weights[i] * game.action_of(outcome, (seat + 1 + i) % 4);
      }
    }
    return game;
  };
  Game game = ring({1, 1, 1});
  EXPECT_TRUE(game.symmetric());
  EXPECT_FALSE(ring({1, 2, 1}).symmetric());
  for (double& payoff : game.payoffs[0]) payoff += 1;
  EXPECT_FALSE(game.symmetric());
}

TEST(Games, NamedOnesAreWhatTheirNamesSay) {
  const std::set<std::string> dilemmas{"prisoners-dilemma", "donation",     "stag-hunt",
                                       "chicken",           "public-goods", "alternating-dilemma",
                                       "two-donations"};
  const std::set<std::string> asymmetric{"alternating-dilemma", "alternating-bertrand",
                                         "battle-of-the-sexes", "matching-pennies", "climbing"};
  ASSERT_EQ(named_games().size(), 20);
  for (const NamedGame& named : named_games()) {
    const Game game = game_of(named.id);
    EXPECT_EQ(game.name, named.id);
    EXPECT_EQ(game.has_cooperation(), dilemmas.contains(named.id)) << named.id;
    EXPECT_EQ(game.symmetric(), !asymmetric.contains(named.id)) << named.id;
  }
  EXPECT_EQ(game_of("{name: donation, benefit: 5, cost: 2}").payoffs,
            (Payoffs{{3, -2, 5, 0}, {3, 5, -2, 0}}));
  EXPECT_EQ(game_of("{name: donation, S: 7}").payoffs, (Payoffs{{2, 7, 3, 0}, {2, 3, 7, 0}}));
  EXPECT_EQ(game_of("rock-paper-scissors").payoffs[0][1], -1);  // Rock loses to paper.
  EXPECT_EQ(game_of("{name: penalty, k: -5}").payoffs[1][6], -5);
  EXPECT_EQ(game_of("{name: public-goods, players: 3, multiplier: 1.5}").payoffs[0],
            (std::vector<double>{0.5, 0, 0, -0.5, 1, 0.5, 0.5, 0}));
}

TEST(Games, BertrandHasThePublishedPrices) {
  EXPECT_NEAR(LogitMarket{}.nash_price(), 1.4729, 5e-5);
  EXPECT_NEAR(LogitMarket{}.joint_profit_price(), 1.9250, 5e-5);
  const Game game = game_of("{name: bertrand, xi: 0}");
  ASSERT_EQ(game.outcomes(), 225);
  EXPECT_EQ(game.actions[1].front(), "1.4729");
  EXPECT_EQ(game.actions[1].back(), "1.9250");
  for (std::size_t price = 1; price < 15; ++price) {
    EXPECT_LT(game.payoffs[0][price * 15], game.payoffs[0].front());
    EXPECT_LT(game.payoffs[0][(price - 1) * 16], game.payoffs[0].back());
  }
  EXPECT_EQ(game_of("bertrand").actions[0].front(), "1.4277");
  EXPECT_TRUE(game_of("{name: bertrand, players: 3, prices: 7}").symmetric());
}

TEST(Games, TablesAreIndexedByActionsAndThenSeat) {
  const Game wide = game_of(
      "{actions: [[up, down], [left, middle, right]],"
      " payoffs: [[[3, 1], [0, 0], [2, 2]], [[1, 0], [4, 2], [1e-9, 1e9]]]}");
  EXPECT_EQ(wide.payoffs, (Payoffs{{3, 0, 2, 1, 4, 1e-9}, {1, 0, 2, 0, 2, 1e9}}));
  const Game three = game_of(
      "{actions: [x, y], payoffs: [[[[1, 0, 0], [2, 0, 0]], [[3, 0, 0], [4, 0, 0]]],"
      " [[[5, 0, 0], [6, 0, 0]], [[7, 0, 0], [8, 0, 9]]]]}");
  EXPECT_EQ(three.seats(), 3);
  EXPECT_EQ(three.payoffs[0], (std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8}));
  EXPECT_EQ(three.payoffs[2].back(), 9);
}

TEST(Games, CooperationComesFirstHoweverItIsListed) {
  const Game usual = Game::dilemma(3, 0, 5, 1);
  EXPECT_TRUE(game_of("{R: 3, S: 0, T: 5, P: 1}") == usual);
  EXPECT_TRUE(game_of("{actions: [D, C], payoffs: [[[1, 1], [5, 0]], [[0, 5], [3, 3]]]}") == usual);
  EXPECT_TRUE(
      game_of("{actions: [[C, D], [D, C]], payoffs: [[[0, 5], [3, 3]], [[1, 1], [5, 0]]]}") ==
      usual);
}

TEST(Games, MistakesAreNamed) {
  const std::string start = "players: [jal]\ngame:";
  const std::string table = start + "\n  actions: [a, b]\n  payoffs:\n  - [[1, 1], [2, 2]]\n";
  std::string many = "0";
  for (int action = 1; action < 256; ++action) many.append(", ").append(std::to_string(action));
  expect_refusals({
      {start + " stag-hnut", "s.yaml:2", "did you mean 'stag-hunt'?"},
      {start + " {R: 3, S: 0, T: 5}", "s.yaml:2", "'P' is missing"},
      {start + " {name: shapley, P: 1}", "s.yaml:2", "unknown key 'P'"},
      {start + " {name: chicken, P: 1e16}", "s.yaml:2", "1e+15"},
      {start + " {name: chicken, P: 1e-16}", "s.yaml:2", "1e-15"},
      {start + " {name: public-goods, players: 15}", "s.yaml:2", "from 2 to 14"},
      {start + " {name: bertrand, players: 4}", "s.yaml:2", "50,625 joint actions"},
      {start + " {actions: [a, a], payoffs: []}", "s.yaml:2", "'a' is repeated"},
      {start + " {actions: [" + many + "], payoffs: []}", "s.yaml:2", "from 2 to 255 actions"},
      {table, "s.yaml:5", "ragged"},
      {table + "  - [[1, 1]]", "s.yaml:6", "each action of seat 1, and it has 1"},
      {table + "  - [[1, 1], [2,5, 2]]", "s.yaml:6", "decimal point"},
  });
}

TEST(Pairings, ARoundRobinEqualsTheNaiveList) {
  const std::string three_seats =
      "{actions: [x, y], payoffs: [&a [&b [[1, 0, 0], [0, 0, 0]], *b], *a]}";
  for (const std::string& game : Texts{"chicken", "climbing", "public-goods", three_seats}) {
    for (const bool self_play : {true, false}) {
      const Tournament t = tournament_of(field("dbeac") + "game: " + game,
                                         {self_play ? "self_play=ranked" : "self_play=off"});
      const bool symmetric = t.rules.game.symmetric();
      std::multiset<std::string> expected{""};
      for (std::size_t seat = 0; seat < t.rules.game.seats(); ++seat) {
        for (const std::string& start : std::exchange(expected, {})) {
          for (char next = symmetric && seat > 0 ? start.back() : 'a'; next <= 'e'; ++next) {
            expected.insert(start + next);
          }
        }
      }
      std::erase_if(expected, [&](const std::string& seating) {
        return !self_play && seating.find_first_not_of(seating[0]) == std::string::npos;
      });
      const Texts played = seatings_of(t);
      EXPECT_EQ(std::multiset(played.begin(), played.end()), expected) << game;
      EXPECT_EQ(t.rank_self_play, self_play);
      EXPECT_EQ(t.rules.several_seat_orders, !symmetric);
    }
  }
}

TEST(Pairings, RowsAndColumnsThatOverlapMeetOnce) {
  const std::string spec = field("abcd") + "pairings: {rows: [d, b, c, b], columns: [a, b, c]}\n";
  EXPECT_EQ(seatings_of(spec), (Texts{"ad", "bd", "cd", "ab", "ac", "bb", "bc", "cc"}));
  EXPECT_EQ(seatings_of(spec + "self_play: off"), (Texts{"ad", "bd", "cd", "ab", "ac", "bc"}));
  const Tournament seated = tournament_of(spec + "game: climbing\nself_play: false");
  EXPECT_EQ(seatings_of(seated), (Texts{"ba", "bc", "ca", "cb", "da", "db", "dc"}));
  EXPECT_TRUE(seated.rules.several_seat_orders);
  EXPECT_EQ(seatings_of(field("abc") + "game: public-goods\npairings: {rows: b, columns: [a, c]}"),
            (Texts{"aaab", "bccc"}));
}

TEST(Pairings, AListIsPlayedAsGiven) {
  const std::string spec = field("ab") + "pairings: [[b, a], [a, a], [A, b], [b, a]]\n";
  EXPECT_EQ(seatings_of(spec), (Texts{"ab", "aa"}));
  EXPECT_EQ(seatings_of(spec + "game: climbing"), (Texts{"ba", "aa", "ab"}));
  EXPECT_TRUE(tournament_of(spec).rank_self_play);
  EXPECT_TRUE(tournament_of(spec + "game: climbing").rules.several_seat_orders);
  EXPECT_FALSE(
      tournament_of(spec + "game: climbing", {"pairings=[[b, a]]"}).rules.several_seat_orders);
  EXPECT_EQ(seatings_of(field("ab") + "game: public-goods\npairings: [[b, a, b, learners]]"),
            (Texts{"aabb", "abbb"}));
  EXPECT_EQ(seatings_of(field("ab") + "pairings: []"), Texts{});
}

TEST(Pairings, SelfPlayIsRankedOnlyIfNothingElseIs) {
  EXPECT_TRUE(tournament_of(field("a")).rank_self_play);
  EXPECT_FALSE(tournament_of(field("ab")).rank_self_play);
}

TEST(Pairings, LargeFieldsAreNumberedWithoutAList) {
  const auto leaders = [](const std::string& last) {
    return "players: [jal, {strategy: memory-k, params: {index: {from: 0, to: " + last + "}}}]\n";
  };
  const Tournament all = tournament_of(leaders("1998"));
  ASSERT_EQ(all.pairings.size(), 2'001'000);
  EXPECT_EQ(all.pairings[2'000'999], (Pairing{10, 10}));  // index=9 is last by name.
  const Tournament rows =
      tournament_of(leaders("65535") + "pairings: {rows: memory-k, columns: jal}");
  ASSERT_EQ(rows.pairings.size(), 65'536);
  EXPECT_EQ(rows.pairings[21'845], (Pairing{0, 21'846}));
}

TEST(Pairings, MistakesAreNamed) {
  const std::string two = "players: [cjal, tft]\npairings:";
  expect_refusals({
      {two + "\n- [cjal, tft]\n- [cajl, tft]", "s.yaml:4", "'cajl'; did you mean 'cjal'?"},
      {two + " {rows: [cjal], columns: [defector]}", "s.yaml:2", "no player is named 'defector'"},
      {two + " {rows: [cjal]}", "s.yaml:2", "'columns' is missing"},
      {two + " [cjal, tft]", "s.yaml:2", "[[a, b], [a, c]]"},
      {two + " [[cjal, tft, tft]]", "s.yaml:2", "2 names"},
      {two + " swiss", "s.yaml:2", "round-robin"},
      {"players: [cjal]\nself_play: off", "s.yaml:2", "nobody has an opponent"},
  });
}

}  // namespace
