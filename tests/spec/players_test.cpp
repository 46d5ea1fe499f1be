// Players, their families and groups, and the settings and sweeps that reach them.
#include <algorithm>
#include <set>

#include "reading.hpp"
#include "spec/players/entrant_index.hpp"

namespace {

using namespace tourney::host;

std::string entry(const std::string& strategy, const std::string& params) {
  return "pairings: []\nplayers: [{strategy: " + strategy + ", params: {" + params + "}}]\n";
}

Texts indices(const std::string& family) {
  const Tournament t = tournament_of(entry("memory-k", "index: " + family));
  Texts texts;
  for (const Entrant& entrant : *t.entrants) texts.push_back(entrant.parameters.at(1).text);
  return texts;
}

std::vector<Texts> sweep_values(const Spec& spec) {
  std::vector<Texts> values;
  values.reserve(spec.tournaments.size());
  for (const Tournament& t : spec.tournaments) values.push_back(t.sweep_values);
  return values;
}

TEST(Players, ParametersTakeTheirTypesAndDefaults) {
  const Entrant cjal =
      tournament_of(entry("CJAL", "lag: 1e1, greedy: true, mode: Fast")).entrants->at(0);
  EXPECT_EQ(cjal.name, "cjal");
  EXPECT_EQ(cjal.origin, "s.yaml:2");
  EXPECT_EQ(cjal.parameters, (std::vector<Value>{{}, {10, 0, ""}, {1, 0, ""}, {0, 0, "fast"}}));
  const auto table = [](const std::string& text) {
    return tournament_of(entry("memory-k", "table: " + text)).entrants->at(0).parameters.at(2).text;
  };
  EXPECT_EQ(table("[a, b, c]"), "a b c");
  EXPECT_EQ(table("[[a, b], [c, d]]"), "a b; c d");
  EXPECT_EQ(table("{CC: C, DD: [D, 1]}"), "CC C; DD D 1");
}

TEST(Players, MistakesAreNamed) {
  expect_refusals({
      {"players:\n- jal\n- tit-for-tta", "s.yaml:3", "did you mean 'tit-for-tat'?"},
      {"players:\n- tft\n- Tit For Tat", "s.yaml:3", "repeated; it is first at s.yaml:2"},
      {"players: []", "s.yaml:1", "empty"},
      {"players: [script]", "s.yaml:1", "'moves' is missing"},
      {"players: [{tag: clasic}]", "s.yaml:1", "did you mean 'classic'?"},
      {"players: [{strategy: jal, epsilon: 0}]", "s.yaml:1", "{strategy: ID, params: {"},
      {"players:\n- jal: {epsilon: 0}", "s.yaml:2", "{strategy: ID, params: {"},
      {"players: [{strategy: jal, name: \"a\\nb\"}]", "s.yaml:1", "control character"},
      {"players: [bully]", "s.yaml:1", "add `reveal: [opponent-payoffs]`"},
      {"game: public-goods\nplayers: [tft]", "s.yaml:2", "two players, and the game has 4"},
      {"players: [memory-k]\nsweep: {game: [chicken, shapley]}", "s.yaml:1", "two actions"},
      {entry("cjal", "epsilno: 0"), "s.yaml:2", "did you mean 'epsilon'?"},
      {entry("cjal", "epsilon: 2"), "s.yaml:2",
       "players.cjal.epsilon must be a number from 0 to 1"},
      {entry("cjal", "epsilon: [0, 1]"), "s.yaml:2", "{each: [...]}"},
      {entry("cjal", "epsilon: {each: [0.1, 1e-1]}"), "s.yaml:2", "'0.1' is repeated"},
      {entry("cjal", "epsilon: {from: 0, to: 0.5}"), "s.yaml:2", "'step' is missing"},
      {entry("cjal", "lag: {from: 2, to: 1}"), "s.yaml:2", "never reach"},
      {entry("cjal", "lag: {from: 1, to: 2, step: 0}"), "s.yaml:2", "cannot be 0"},
      {entry("cjal", "lag: {from: 1, to: 2, step: 0.5}"), "s.yaml:2", "whole number"},
      {entry("cjal", "lag: {sample: 4, from: 1, to: 3}"), "s.yaml:2", "only 3 values"},
  });
}

TEST(Players, TwoBuildsNeedAPlugin) {
  Catalogue catalogue = sample_catalogue();
  auto mine = std::make_shared<StrategyInfo>(*catalogue.front());
  mine->plugin = "/home/new build/mine.so";
  catalogue.push_back(mine);
  const auto entrants = [&](const std::string& text) {
    return Document::parse(text, "s.yaml", {}).resolve(catalogue).tournaments.at(0).entrants;
  };
  try {
    entrants("players: [cooperator]");
    ADD_FAILURE();
  } catch (const SpecError& error) {
    EXPECT_STREQ(error.what(),
                 "s.yaml:1: players: both /home/new build/mine.so and /plugins/sample.so offer "
                 "'cooperator'; pick one with `plugin: FILE`");
  }
  const auto both = entrants(
      "players: [classic, {strategy: cooperator, plugin: sample},"
      " {strategy: cooperator, name: new, plugin: ../new build/mine.so}]");
  EXPECT_EQ(both->at(2).strategy, catalogue.front());
  EXPECT_EQ(both->at(3).strategy, mine);
}

TEST(Players, ProvidedIdsAreGatheredFromEveryTournament) {
  const Document document = Document::parse(
      "players: [axelrod:A, {strategy: 'axelrod:a', name: b}, jal]\n"
      "sweep: {players.b.strategy: ['axelrod:B']}",
      "s.yaml", {"players.jal.strategy=axelrod:C"});
  EXPECT_EQ(document.provided_ids(), (Texts{"axelrod:A", "axelrod:C", "axelrod:B"}));
}

TEST(Players, ProvidedIdsAreGatheredFromSetMembersAndPopulations) {
  const auto ids = [](const std::string& text, const Texts& flags) {
    return Document::parse(text, "s.yaml", flags).provided_ids();
  };
  EXPECT_EQ(ids("players: [{name: r, in_turn: [jal]}]\nsweep: {players.r.in_turn: [['a:B']]}",
                {"players.r.in_turn.0={strategy: 'a:A'}"}),
            (Texts{"a:A", "a:B"}));
  EXPECT_EQ(ids("society: {population: {'a:A': 2}}", {"society.population.a:B=2"}),
            (Texts{"a:A", "a:B"}));
}

TEST(Players, AreThoseOfEverySweptPopulation) {
  for (const char* sweep :
       {"society.population: [{jal: 2}, {cjal: 3, jal: 1}]",
        "society: [{population: [jal, jal]}, {population: {cjal: 3, jal: 1}}]"}) {
    const Spec spec = resolve(std::string("sweep:\n  ") + sweep);
    EXPECT_EQ(names_in(spec.tournaments.at(1)), (Texts{"jal", "cjal"}));
    EXPECT_EQ(spec.tournaments.at(0).rules.society.members, std::vector<std::uint64_t>{2});
    EXPECT_EQ(spec.tournaments.at(1).rules.society.members, (std::vector<std::uint64_t>{1, 3}));
  }
}

TEST(Rotations, DoNotStandForTheirFirstMember) {
  const std::string text =
      "episodes: 2\nplayers: [jal, {name: mixed, in_turn: [jal, tft]}, {name: pure, in_turn: [jal, "
      "cjal]}]";
  const Tournament t = tournament_of(text, {"players.learners.epsilon=1"});
  EXPECT_EQ(t.entrants->at(0).parameters.at(0).real, 1);
  EXPECT_EQ(EntrantIndex(t.entrants).group("learners"), (Group{0, 2}));
  expect_refusals({{text,
                    "--set 'players.pure.epsilon=1'",
                    "no parameters of its own",
                    {"players.pure.epsilon=1"}}});
}

TEST(Groups, EachMemberEntersOnce) {
  EXPECT_EQ(names_in(tournament_of("players: [{tag: first}, Classic, jal]")),
            (Texts{"defector", "tit-for-tat", "cooperator", "jal"}));
  EXPECT_EQ(names_in(tournament_of("players: [{tag: classic, except: [tft]}]")),
            (Texts{"cooperator", "defector"}));
  const Tournament t = tournament_of("players: [learners, {strategy: jal, params: {epsilon: 1}}]");
  EXPECT_EQ(names_in(t), (Texts{"cjal", "jal"}));
  EXPECT_EQ(t.entrants->at(1).parameters.at(0).real, 1);
}

TEST(Families, DecimalStepsAreClean) {
  const Tournament t = tournament_of(entry("cjal", "epsilon: {from: 0, to: 0.1, step: 0.005}"));
  ASSERT_EQ(t.entrants->size(), 21);
  EXPECT_EQ(t.entrants->at(3).name, "cjal[epsilon=0.015]");
  EXPECT_EQ(t.entrants->at(3).family, "cjal");
  for (int i = 0; i <= 20; ++i) EXPECT_EQ(t.entrants->at(i).parameters[0].real, i * 5 / 1000.0);
  EXPECT_EQ(indices("{from: 9, to: 0, step: -4}"), (Texts{"9", "5", "1"}));
  EXPECT_EQ(indices("{from: 18446744073709551615, to: 18446744073709551616}"),
            (Texts{"18446744073709551615", "18446744073709551616"}));
}

TEST(Families, SeveralParametersMultiply) {
  EXPECT_EQ(
      names_in(tournament_of(entry("memory-k", "table: {each: [a, [b, c]]}, k: {from: 1, to: 2}"))),
      (Texts{"memory-k[k=1,table=a]", "memory-k[k=1,table=b c]", "memory-k[k=2,table=a]",
             "memory-k[k=2,table=b c]"}));
}

TEST(Families, ASampleIsDistinctSeededAndGrows) {
  EXPECT_EQ(indices("{sample: 4, from: 3, to: 6}"), (Texts{"3", "4", "5", "6"}));
  const auto drawn = [](const std::string& keys) {
    const Texts texts = indices("{from: 0, to: 1e40, " + keys + "}");
    return std::set(texts.begin(), texts.end());
  };
  const auto small = drawn("sample: 10");
  const auto large = drawn("sample: 20, seed: 0");
  EXPECT_EQ(large.size(), 20);
  EXPECT_TRUE(std::includes(large.begin(), large.end(), small.begin(), small.end()));
  EXPECT_NE(drawn("sample: 10, seed: 1"), small);
}

TEST(Families, ASampleIsUniformInItsHighAndLowDigits) {
  const std::string top =
      "115792089237316195423570985008687907853269984665640564039457584007913129639935";
  std::vector<double> high(10);
  std::vector<double> low(10);
  for (const std::string& index : indices("{sample: 5000, from: 0, to: " + top + "}")) {
    ++high.at(static_cast<std::size_t>(std::stod(index) / 0x1p256 * 10));
    ++low.at(index.back() - '0');
  }
  std::vector<double> reals(10);
  const Tournament t = tournament_of(entry("jal", "epsilon: {sample: 5000, from: 0, to: 1}"));
  for (const Entrant& entrant : *t.entrants) {
    ++reals.at(static_cast<std::size_t>(entrant.parameters[0].real * 10));
  }
  for (const auto& counts : {high, low, reals}) {
    double chi_squared = 0;
    for (const double count : counts) chi_squared += (count - 500) * (count - 500) / 500;
    EXPECT_LT(chi_squared, 27.9);  // p = 0.001 at 9 degrees of freedom
  }
}

TEST(EntrantIndex, FindsNamesAsTheyAreTyped) {
  const EntrantIndex roster(tournament_of("players: [tft, defector, {strategy: cjal, name: My Own, "
                                          "params: {lag: {each: [0, 1]}}}]")
                                .entrants);
  EXPECT_EQ(roster.entrant("TFT"), 0);
  EXPECT_EQ(roster.entrant("tit for tat"), 0);
  EXPECT_EQ(roster.entrant("My Own[lag=1]"), 3);
  EXPECT_EQ(roster.group("my-own"), (Group{2, 3}));
  EXPECT_EQ(roster.group("first"), (Group{0, 1}));
  EXPECT_THROW((void)roster.entrant("My Own"), SpecError);
  EXPECT_THROW((void)roster.entrant("cooperator"), SpecError);
}

TEST(Settings, ReachAnyValue) {
  const Tournament t = tournament_of(
      "players: [cjal, {strategy: jal, name: v1.2}, {strategy: memory-k, params: {index: "
      "{from: 0, to: 9}}}]",
      {"rounds=1e3", "game.P=2", "record.moves=true", "reveal=[noise]", "players.CJAL.lag=3",
       "players.learners.epsilon=0.25", "players.learners.greedy=true",
       "players.v1.2.params.epsilon=1", "players.memory-k.index.to=1",
       "players.memory-k.table=[C, D]"});
  EXPECT_EQ(t.rules.rounds, 1000);
  EXPECT_EQ(t.rules.game.payoffs[1], (std::vector<double>{3, 5, 0, 2}));
  EXPECT_TRUE(t.rules.record.moves && t.rules.reveal.noise);
  ASSERT_EQ(t.entrants->size(), 4);
  EXPECT_EQ(t.entrants->at(0).parameters,
            (std::vector<Value>{{0, 0.25, ""}, {3, 0, ""}, {1, 0, ""}, {0, 0, "slow"}}));
  EXPECT_EQ(t.entrants->at(1).parameters[0].real, 1);
  EXPECT_EQ(t.entrants->at(3).parameters[2].text, "C D");
}

TEST(Settings, LeaveOtherUsersOfAnAnchorAlone) {
  const Tournament t = tournament_of(
      "players: [{strategy: jal, params: &p {epsilon: 0.1}}, {strategy: cjal, params: *p}]",
      {"players.jal.epsilon=0.2"});
  EXPECT_EQ(t.entrants->at(0).parameters[0].real, 0.2);
  EXPECT_EQ(t.entrants->at(1).parameters[0].real, 0.1);
}

TEST(Settings, MistakesNameTheFlagOrLine) {
  const std::string one = "players: [cjal]\n";
  expect_refusals({
      {one, "--set 'noise'", "KEY=VALUE", {"noise"}},
      {one, "--set 'noise='", "missing", {"noise="}},
      {one, "--set 'nose=0'", "did you mean 'noise'?", {"nose=0"}},
      {one, "--set 'noise=2'", "from 0 to 1", {"noise=2"}},
      {one, "--set 'players.cajl.lag=1'", "did you mean 'cjal'?", {"players.cajl.lag=1"}},
      {one, "--set 'players.cjal.lga=1'", "did you mean 'lag'?", {"players.cjal.lga=1"}},
      {one, "--set 'players.Zoë.lag=1'", "the only one is cjal", {"players.Zoë.lag=1"}},
      {one, "--set 'players.cjal=1'", "players.NAME.PARAMETER", {"players.cjal=1"}},
      {one + "sweep:\n  nose: [0]", "s.yaml:3", "did you mean 'noise'?"},
      {one + "sweep:\n  noise:\n  - 0\n  - 2", "s.yaml:5", "from 0 to 1"},
      {one + "sweep: {noise: [0.1, 0.10]}", "s.yaml:2", "repeated"},
      {one + "sweep: {cjal.lag: [0]}", "s.yaml:2", "players.NAME.PARAMETER"},
      {one + "sweep: {noise: []}", "s.yaml:2", "empty"},
      {one + "sweep: {game: {P: [1, 2]}}", "s.yaml:2", "game.P"},
      {one + "sweep: {budget.seconds: [1]}", "s.yaml:2", "cannot be swept"},
      {one + "sweep: {players.cjal.lag: [1]}", "s.yaml:2", "no effect", {"players.learners.lag=2"}},
  });
}

TEST(Sweeps, RunEveryCombinationWithTheFirstKeySlowest) {
  const Spec spec = resolve(
      "players: [cjal, jal]\nsweep:\n  players.cjal.epsilon: {from: 0.01, to: 0.015, step: 0.005}\n"
      "  game.P: [1e0]\n  game: [Stag Hunt, {name: donation, cost: 2.0}]");
  EXPECT_EQ(spec.sweep_keys, (Texts{"players.cjal.epsilon", "game.P", "game"}));
  const std::string donation = "{name: donation, cost: 2}";
  EXPECT_EQ(sweep_values(spec), (std::vector<Texts>{{"0.01", "1", "stag-hunt"},
                                                    {"0.01", "1", donation},
                                                    {"0.015", "1", "stag-hunt"},
                                                    {"0.015", "1", donation}}));
  const std::vector<Tournament>& t = spec.tournaments;
  EXPECT_EQ(t[3].rules.game.payoffs[0], (std::vector<double>{1, -2, 3, 1}));
  EXPECT_EQ(t[3].entrants->at(0).parameters[0].real, 0.015);
  EXPECT_EQ(t[0].entrants, t[1].entrants);
  EXPECT_NE(t[1].entrants, t[2].entrants);
  EXPECT_EQ(resolve(spec.resolved).resolved, spec.resolved);
}

TEST(Sweeps, SettingTheShownValuesPicksOneTournament) {
  const std::string text =
      "players: [script]\nsweep: {reveal: [[], [rounds, noise]], players.script.moves: [CD, [C, "
      "D]],"
      " game: [chicken, {R: 1, S: 2, T: 3, P: 4}]}";
  const Spec spec = resolve(text);
  for (const Tournament& t : spec.tournaments) {
    Texts flags;
    for (std::size_t i = 0; i < 3; ++i)
      flags.push_back(spec.sweep_keys[i] + "=" + t.sweep_values[i]);
    const Spec fixed = resolve(text, flags);
    ASSERT_EQ(fixed.tournaments.size(), 1);
    EXPECT_TRUE(fixed.sweep_keys.empty());
    EXPECT_TRUE(fixed.tournaments[0].rules == t.rules);
    EXPECT_EQ(fixed.tournaments[0].entrants->at(0).parameters, t.entrants->at(0).parameters);
  }
}

TEST(Sweeps, ASettingInsideASweptValueHolds) {
  const Spec spec = resolve("players: [jal]\nsweep: {game: [chicken, stag-hunt]}", {"game.P=-7"});
  EXPECT_EQ(spec.tournaments.at(1).rules.game.payoffs[0], (std::vector<double>{4, 0, 3, -7}));
}

TEST(Sweeps, ReachATagAndACellOfATextTable) {
  EXPECT_EQ(names_in(resolve("sweep: {players: [jal, first]}").tournaments.at(1)),
            (Texts{"defector", "tit-for-tat"}));
  const Spec spec = resolve(entry("memory-k", "table: {CC: C, DD: C}") +
                            "sweep: {players.memory-k.table.DD: [C, D]}");
  EXPECT_EQ(spec.tournaments.at(1).entrants->at(0).parameters[2].text, "CC C; DD D");
}

// A journal is resumed only if the resolved spec is the same.
TEST(Sweeps, ADefaultThatVariesIsToldFromAValueThatDoesNot) {
  const std::string ending = "players: [jal]\nsweep: {end_probability: [0, 0.1]}\n";
  EXPECT_NE(resolve(ending).resolved, resolve(ending + "rounds: 200").resolved);
  EXPECT_EQ(resolve(resolve(ending).resolved).tournaments.at(1).rules.rounds, 0);
  const std::string swap = "players: [cjal]\nsweep: {players.cjal.strategy: [cjal, jal]}";
  EXPECT_NE(resolve(swap).resolved, resolve(swap, {"players.cjal.epsilon=0"}).resolved);
}

}  // namespace
