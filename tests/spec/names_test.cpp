// Keys and names in the forms that people and programs write them.
#include "reading.hpp"

namespace {

using namespace tourney::host;

const std::string one = "players: [cjal]\n";

TEST(DottedKeys, MeanTheSameAsNesting) {
  EXPECT_EQ(resolve(one + "record.moves: true\nrecord: {points: 5}\nbudget.seconds: 2\ngame.P: 2\n"
                          "players.cjal.epsilon: 0.5\nsweep.game.T: [6, 7]")
                .resolved,
            resolve("players: [{strategy: cjal, params: {epsilon: 0.5}}]\n"
                    "record: {moves: true, points: 5}\nbudget: {seconds: 2}\n"
                    "game: {name: prisoners-dilemma, P: 2}\nsweep: {game.T: [6, 7]}")
                .resolved);
}

TEST(DottedKeys, GiveWayToSweepsAndFlags) {
  const auto epsilon = [](const std::string& more, const Texts& flags) {
    const Tournament t = tournament_of(one + "players.cjal.epsilon: 0.5\n" + more, flags);
    return t.entrants->at(0).parameters.at(0).real;
  };
  EXPECT_EQ(epsilon("sweep: {players.cjal.epsilon: [0.25]}", {}), 0.25);
  EXPECT_EQ(epsilon("", {"players.cjal.epsilon=1"}), 1);
  EXPECT_EQ(epsilon("", {"players=[cjal]"}), 0);
  const Game swept = tournament_of(one + "game.P: 7\nsweep: {game: [chicken]}").rules.game;
  EXPECT_EQ(swept.payoffs[0], (std::vector<double>{3, 1, 4, 7}));
}

TEST(Keys, MistakesAreNamed) {
  expect_refusals({
      {one + "record: {moves: false}\nrecord.moves: true", "s.yaml:3", "also on line 2"},
      {one + "record.movse: true", "s.yaml:2", "did you mean 'moves'?"},
      {one + "turns: 50", "s.yaml:2", "Axelrod-Python's name for `rounds`"},
      {one + "sweep: {prob_end: [0.1]}", "s.yaml:2", "name for `end_probability`"},
      {one + "sweep: {noise: [0, 2], game.P: [1]}", "s.yaml:2", "with noise=2, game.P=1)"},
  });
}

TEST(Names, SurrogatePairsAreOneCharacter) {
  EXPECT_EQ(names_in(tournament_of(
                R"({"players": [{"strategy": "tft", "name": "\ud83d\uDD4A \\ud83d\\udd4a"}]})")),
            Texts{"\xF0\x9F\x95\x8A \\ud83d\\udd4a"});
  expect_refusals(
      {{R"({"players": [{"strategy": "tft", "name": "\ud83d"}]})", "s.yaml:1", "nicode"}});
}

TEST(Names, UnicodeFormsAreOneName) {
  const auto spec = [](const std::string& entered, const std::string& used) {
    return "players: [tft, {strategy: cjal, name: " + entered + "}]\npairings: [[tft, " + used +
           "]]\nplayers." + used + ".epsilon: 0.5";
  };
  const std::string composed = "Zo\xC3\xAB";
  const std::string apart = "Zoe\xCC\x88";
  EXPECT_EQ(names_in(tournament_of(spec(apart, composed))).at(1), composed);
  EXPECT_EQ(resolve(spec(apart, composed)).resolved, resolve(spec(composed, apart)).resolved);
  expect_refusals(
      {{"players: [{strategy: cjal, name: " + composed + "}, {strategy: jal, name: " + apart + "}]",
        "s.yaml:1", "is repeated"}});
}

/// The spec names mine.so, which offers `defector`, and `mine` with the alias `tft`.
Spec beside_my_plugin(const std::string& players, const Texts& flags = {}) {
  Catalogue catalogue = sample_catalogue();
  catalogue.push_back(std::make_shared<StrategyInfo>(
      StrategyInfo{"defector", "", "", {}, {}, 0, {}, "/home/mine.so", ""}));
  catalogue.push_back(std::make_shared<StrategyInfo>(
      StrategyInfo{"mine", "", "", {}, {"tft", "jal"}, 0, {}, "/home/mine.so", ""}));
  Inputs inputs;
  inputs.bundled_plugins = {"/plugins/sample.so"};
  inputs.named_plugins = {"/home/mine.so"};
  return Document::parse("players: " + players, "s.yaml", flags).resolve(catalogue, inputs);
}

Texts origins_in(const Spec& spec) {
  Texts origins;
  for (const Entrant& entrant : *spec.tournaments.at(0).entrants) {
    origins.push_back(entrant.strategy->plugin.stem().string() + " " + entrant.strategy->id);
  }
  return origins;
}

TEST(Names, ANamedPluginOutranksTheBundledOnes) {
  const Spec spec = beside_my_plugin("[defector, jal, cjal, {strategy: tft, plugin: sample}]");
  EXPECT_EQ(origins_in(spec),
            (Texts{"mine defector", "mine mine", "sample cjal", "sample tit-for-tat"}));
  EXPECT_EQ(spec.name_clashes,
            (Texts{"defector is from mine.so, which is used in place of the bundled defector",
                   "jal is from mine.so, which is used in place of the bundled jal"}));
  EXPECT_EQ(beside_my_plugin("[mine]").name_clashes, Texts{});
}

TEST(Names, TagsKeepTheirMembers) {
  EXPECT_EQ(origins_in(beside_my_plugin("[first, learners]", {"players.jal.epsilon=1"})),
            (Texts{"sample defector", "sample tit-for-tat", "sample cjal", "sample jal"}));
  EXPECT_EQ(origins_in(beside_my_plugin("[{tag: first, except: [tft]}]")),
            Texts{"sample defector"});
}

}  // namespace
