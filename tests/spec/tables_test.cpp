// Games as people bring them: fractions, matrices, Gambit files and other names for C and D.
#include <fmt/format.h>

#include <random>

#include "reading.hpp"
#include "tally/exact_payoffs.hpp"

namespace {

using namespace tourney::host;
using Payoffs = std::vector<std::vector<double>>;

const Payoffs dilemma{{3, 0, 5, 1}, {3, 5, 0, 1}};

Game gambit(const std::string& bytes) {
  Inputs inputs;
  inputs.game_files["g.nfg"] = bytes;
  return Document::parse(up_to_game + "./g.nfg", "s.yaml", {})
      .resolve(sample_catalogue(), inputs)
      .tournaments.at(0)
      .rules.game;
}

TEST(Fractions, AddUpExactly) {
  for (const char* text :
       {"{R: 1, S: -1/7, T: 0.1, P: 1/3}", "{name: chicken, R: 1, S: -2/14, T: 1/10, P: 1 / 3}",
        "{actions: [a, b], matrices: [[1, -1/7], [0.1, 1/3]]}"}) {
    const tourney::host::ExactPayoffs exact(game_of(text));
    std::vector<tourney::host::Big> own;
    for (const auto kind : exact.kinds[0]) own.push_back(exact.units[kind]);
    EXPECT_TRUE(own == (std::vector<tourney::host::Big>{210, -30, 21, 70})) << text;
    EXPECT_EQ(exact.units_in_one, 210);
  }
}

TEST(Fractions, SurviveInTheResolvedSpec) {
  const std::string resolved = resolve(up_to_game + "{R: 5/2, S: 0, T: 4, P: 2/6}").resolved;
  EXPECT_EQ(resolved, resolve(up_to_game + "{R: 2.5, S: 0/5, T: 4, P: 1/3}").resolved);
  EXPECT_NE(resolved, resolve(up_to_game + "{R: 2.5, S: 0, T: 4, P: 0.3333333333333333}").resolved);
  EXPECT_EQ(resolve(resolved).resolved, resolved);
  const Tournament swept = tournament_of("players: [jal]\nnoise: 1/8\nsweep: {game.P: [1/3]}");
  EXPECT_EQ(swept.rules.noise, 0.125);
  EXPECT_EQ(swept.sweep_values, Texts{"0.3333333333333333"});
  EXPECT_TRUE(swept.rules.game.fractions == (std::vector<Fraction>{{1, 3}}));
}

TEST(Matrices, GiveTheSameGameAsCells) {
  for (const char* matrices :
       {"[[[3, 0], [5, 1]], [[3, 5], [0, 1]]]", "[[[3, 0], [5, 1]]]", "[[3, 0], [5, 1]]"}) {
    EXPECT_TRUE(game_of(fmt::format("{{actions: [C, D], matrices: {}}}", matrices)) ==
                Game::dilemma(3, 0, 5, 1));
  }
  EXPECT_TRUE(
      game_of(
          "{actions: [[u, d], [l, m, r]], matrices: [[[1,2,3], [4,5,6]], [[7,8,9], [0,1,2]]]}") ==
      game_of(
          "{actions: [[u, d], [l, m, r]], payoffs: [[[1,7],[2,8],[3,9]], [[4,0],[5,1],[6,2]]]}"));
  // The odd one out wins.
  EXPECT_EQ(
      game_of("{actions: [l, r], matrices: [[[[0, 0], [0, 1]], [[1, 0], [0, 0]]]]}").payoffs,
      (Payoffs{{0, 0, 0, 1, 1, 0, 0, 0}, {0, 0, 1, 0, 0, 1, 0, 0}, {0, 1, 0, 0, 0, 0, 1, 0}}));
}

TEST(Actions, CooperateComesFirstUnderAnyOfItsNames) {
  for (const char* names : {"Defect, Cooperate", "d, c", "DEFECT, co-operate", "D, Cooperation"}) {
    for (const char* table :
         {"payoffs: [[[1, 1], [5, 0]], [[0, 5], [3, 3]]]", "matrices: [[1, 5], [0, 3]]"}) {
      const Game game = game_of(fmt::format("{{actions: [{}], {}}}", names, table));
      EXPECT_EQ(game.payoffs, dilemma) << names;
      EXPECT_TRUE(game.has_cooperation()) << names;
    }
  }
  const std::string table = "], matrices: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}";
  const Game three = game_of("{actions: [Leave, Defect, Cooperate" + table);
  EXPECT_EQ(three.actions[1], (Texts{"Cooperate", "Defect", "Leave"}));
  EXPECT_EQ(three.payoffs[0], (std::vector<double>{9, 8, 7, 6, 5, 4, 3, 2, 1}));
  EXPECT_FALSE(three.has_cooperation());
  EXPECT_EQ(game_of("{actions: [B, C, D" + table).actions[0], (Texts{"B", "C", "D"}));
}

TEST(Tables, MistakesAreNamed) {
  const std::string both =
      up_to_game + "{actions: [C, D], payoffs: [[[4, 0], [6, 1]], [[4, 6], [0, 1]]]}";
  expect_refusals({
      {both, "s.yaml:2", "a symmetric game:\n    matrices: [[[4, 0], [6, 1]], [[4, 6], [0, 1]]]"},
      {both, "s.yaml:2", "asymmetric game:\n    matrices: [[[4, 6], [4, 0]], [[0, 1], [6, 1]]]"},
      {up_to_game + "{actions: [C, D], payoffs: [[3, 0], [5, 1]]}", "s.yaml:2", "write `matrices`"},
      {up_to_game + "{actions: [C, D], payoffs: [], matrices: []}", "s.yaml:2", "not both"},
      {up_to_game + "{actions: [C, D], matrices: []}", "s.yaml:2", "ragged"},
      {up_to_game + "{actions: [C, D], matrices: [&m [[1, 2], [3, 4]], *m, *m]}", "s.yaml:2",
       "one matrix for each seat, and it has 3"},
      {up_to_game + "{actions: [[u, d], [l, m, r]], matrices: [[1, 2, 3], [4, 5, 6]]}", "s.yaml:2",
       "give one for each seat"},
      {up_to_game + "{actions: [\"\\u00e9\", \"e\\u0301\"], matrices: []}", "s.yaml:2", "repeated"},
      {up_to_game + "{R: 3, S: 0, T: 5, P: 1/0}", "s.yaml:2", "a fraction is like 1/3"},
      {up_to_game + "{R: 3, S: 0, T: 5, P: 1 1/2}", "s.yaml:2", "a fraction is like 1/3"},
      {up_to_game + "{R: 1/99999999999999, S: 1/99999999999998, T: 1/99999999999997, "
                    "P: 1/99999999999995}",
       "s.yaml:2", "common denominator"},
      {up_to_game + "gone.nfg", "s.yaml:2", "paths start at the spec"},
      {up_to_game + "{name: g.nfg, P: 1}", "s.yaml:2", "has no parameters"},
  });
}

TEST(Gambit, BothFormsGiveTheGame) {
  const Game counted = gambit("NFG 1 R \"\" { \"Row\" \"Column\" } { 2 2 }\n3 3 5 0 0 5 1 1");
  EXPECT_EQ(counted.payoffs, dilemma);
  EXPECT_EQ(counted.actions[0], (Texts{"1", "2"}));
  const Game named = gambit(
      "\xEF\xBB\xBFNFG 1 D \"a \\\"title\\\" {\" { \"\" \"\" }\r\n"
      "{ { \"Defect\" \"Cooperate\" }\r\n{ \"Cooperate\" \"Defect\" } }\r\n\"two\r\nlines\"\r\n"
      "{ { \"\" 3, 3 } { \"t\" 10/2, 0 } {\"s\" 0 5} }\r\n2 1 0 3\r\n");
  EXPECT_EQ(named.payoffs, (Payoffs{{3, 0, 5, 0}, {3, 5, 0, 0}}));
  EXPECT_TRUE(named.has_cooperation());
}

TEST(Gambit, TheFirstPlayersStrategyChangesFastest) {
  std::mt19937 random(1);
  Payoffs expected(3, std::vector<double>(24));
  std::string text = R"(NFG 1 R "" {"a" "b" "c"} {2 3 4})";
  for (int c = 0; c < 4; ++c) {
    for (int b = 0; b < 3; ++b) {
      for (int a = 0; a < 2; ++a) {
        for (auto& seat : expected) {
          text += fmt::format(" {}", seat[a * 12 + b * 4 + c] = random() % 1000);
        }
      }
    }
  }
  EXPECT_EQ(gambit(text).payoffs, expected);
}

TEST(Gambit, MistakesAreNamed) {
  const std::string head = "NFG 1 R \"\" {\"a\" \"b\"}\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "g.nfg:1: expected NFG 1 R"},
           {"EFG 2 R \"\"", "g.nfg:1: a Gambit game in normal form"},
           {"NFG 1 R \"open", "g.nfg:1: a quote is never closed"},
           {head + "{2 2}\n1 2 3\n", "g.nfg:3: the game needs 8 payoffs, and the file has 3"},
           {head + "{2 2}\n2,5 2 3 4 5 6 7 8",
            "g.nfg:3: the game needs 8 payoffs, and the file has m"},
           {head + "{2 2}\n1 2 3 4\n5 x 7 8", "g.nfg:4: game.matrices must be a number"},
           {head + "{2 1}\n1 2 3 4", "g.nfg:2: a player's count of strategies must be"},
           {head + "{2 2 2}", "g.nfg:2: expected a } to close the strategies of the 2 players"},
           {head + "{200 200}", "g.nfg:2: the game passes the limit"},
           {head + "{2 2}\n{{\"\" 1}}", "g.nfg:3: expected a payoff for each player"},
           {head + "{2 2}\n{{\"\" 1 1}}\n1 1 2 1", "g.nfg:4: an outcome's number must be"},
       }) {
    try {
      gambit(text);
      ADD_FAILURE() << text;
    } catch (const SpecError& error) {
      EXPECT_EQ(std::string(error.what()).substr(0, message.size()), message) << error.what();
    }
  }
}

}  // namespace
