// Specs as people type and save them.
#include <limits>

#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "reading.hpp"

namespace {

using namespace tourney::host;

const std::string clean =
    "rounds: 100000\nnoise: 0.05\nplayers:\n  - tit-for-tat\n  - strategy: cjal\n"
    "    name: ünruhig\n    params: {epsilon: 0.5}\n";
const std::string one = "players: [cjal]\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Of a text whose only letter outside ASCII is ü.
std::string utf16(const std::string& text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : replaced(text, "ü", "\xFC")) {
    bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  }
  return bytes;
}

TEST(Typing, DefaultsAreTheDocumentedOnes) {
  const Tournament t = tournament_of(one);
  Rules usual;
  usual.game.name = "prisoners-dilemma";
  EXPECT_TRUE(t.rules == usual);
  EXPECT_EQ(t.rules.rounds, 200);
  EXPECT_EQ(t.repetitions, 100);
  EXPECT_EQ(t.rank_by, RankBy::average);
  EXPECT_FALSE(t.precision || t.evolve);
}

TEST(Typing, EveryKeyArrives) {
  const Spec spec = resolve(
      "# Who wins?\n#\n# And why?\n\n# Not this.\n" + one +
      "rounds: 50\nrepetitions: 7\nseed: 18446744073709551615\nnoise: 0.25\nend_probability: 0.5\n"
      "random_opening: 3\nreveal: [noise, rounds]\nfinal_window: 9\nrank_by: Worst Case\n"
      "record: {curves: true, points: 5}\nbudget: {seconds: 1.5, megabytes: 100}\nprecision: 0.01");
  const Tournament& t = spec.tournaments.at(0);
  const Rules expected{.game = t.rules.game,
                       .rounds = 50,
                       .end_probability = 0.5,
                       .noise = 0.25,
                       .random_opening = 3,
                       .final_window = 9,
                       .seed = std::numeric_limits<std::uint64_t>::max(),
                       .reveal = {true, false, true},
                       .record = {false, true, false, 5}};
  EXPECT_TRUE(t.rules == expected);
  EXPECT_EQ(t.repetitions, 7);
  EXPECT_EQ(t.precision, 0.01);
  EXPECT_EQ(t.rank_by, RankBy::worst_case);
  EXPECT_EQ(spec.budget.seconds, 1.5);
  EXPECT_EQ(spec.budget.megabytes, 100);
  EXPECT_EQ(spec.name, "s");
  EXPECT_EQ(spec.question, "Who wins?\n\nAnd why?");
  EXPECT_EQ(resolve("\xEF\xBB\xBF# Who?\r\n" + one).question, "Who?");
}

TEST(Typing, SomeDefaultsFollowOtherKeys) {
  EXPECT_EQ(tournament_of(one + "end_probability: 0.1").rules.rounds, 0);
  EXPECT_EQ(tournament_of(one + "precision: 0.1").repetitions, 100'000);
  EXPECT_EQ(tournament_of(one + "final_window: 1000").rules.final_window, 200);
}

TEST(Typing, EveryWayToWriteASpecResolvesAlike) {
  const std::string expected = resolve(clean).resolved;
  const std::string quoted_last = replaced(clean, "{epsilon: 0.5}", "\n      epsilon: '0.5'");
  const std::string json = R"({
	"noise": 0.05, "rounds": 1e5,
	"players": ["tft", {"strategy":"cjal", "name": "\u00fcnruhig", "params": {"epsilon": 0.5}}]
})";
  for (const std::string& text : Texts{
           replaced(clean, "\n", "\r\n"),
           "\xEF\xBB\xBF" + clean,
           utf16(clean, false),
           utf16(replaced(quoted_last, "\n", "\r\n"), true),
           quoted_last,
           "%YAML 1.2\n---\n" + clean + "...\n",
           "---\n" + clean + "---\n",
           replaced(clean, "100000", "1e5"),
           replaced(clean, "100000", "1.0E+5"),
           replaced(clean, "100000", "100_000"),
           replaced(clean, "100000", "\"0100000\""),
           replaced(clean, "0.05", ".050"),
           replaced(clean, "0.05", "+5e-2\t# a comment"),
           replaced(clean, "cjal", "CJAL"),
           replaced(clean, "tit-for-tat", "Tit For Tat"),
           replaced(clean, "tit-for-tat", "tit_for_tat"),
           replaced(clean, "tit-for-tat", "{strategy: TFT}"),
           replaced(clean, "epsilon: 0.5", "<<: [&a {epsilon: 0.1, lag: 0}, *a], epsilon: 0.5"),
           clean + "game: Prisoner's Dilemma\nseed: 0\nrecord: {moves: False}\nself_play: shown",
           json,
           expected,
       }) {
    EXPECT_EQ(resolve(text).resolved, expected) << text;
  }
  EXPECT_EQ(Document::parse(clean, "/else where/t.yml", {}).resolve(sample_catalogue()).resolved,
            expected);
}

TEST(Typing, TextsThatLookLikeOtherTypesStayAsTyped) {
  const Tournament t = tournament_of(
      "players: [{strategy: script, name: no, params: {moves: 0101}}, {strategy: jal, name: "
      "策略}]");
  EXPECT_EQ(names_in(t), (Texts{"no", "策略"}));
  EXPECT_EQ(t.entrants->at(0).parameters.at(0).text, "0101");
}

TEST(Typing, SlipsOfSyntaxAreNamed) {
  expect_refusals({
      {"", "s.yaml:1", "empty"},
      {"- cjal", "s.yaml:1", "a spec must be a map"},
      {"rounds: 5", "s.yaml:1", "'players' is missing"},
      {one + "rounds: 1\nrounds: 2", "s.yaml:3", "'rounds' is repeated; it is first on line 2"},
      {one + "rounds:\nseed: 1", "s.yaml:2", "'rounds' has no value"},
      {one + "record: {moves:true}", "s.yaml:2", "space after the colon"},
      {one + "rounds:5\nseed: 1", "s.yaml:3", "a space after it"},
      {"players:\n\t- cjal\n", "s.yaml:2", "tab"},
      {one + "record:\n\tmoves: true\n", "s.yaml:3", "tab"},
      {"players:\n  - strategy: cjal\n    name: \"a\n  - jal\n", "s.yaml:3", "quote"},
      {"players:\n  - strategy: cjal\n    name: 'a\n  - jal", "s.yaml:3", "quote"},
      {utf16("players:\n  - strategy: cjal\n    name: 'a\n  - jal\n", false), "s.yaml:3", "quote"},
      {"players:\n  - \"cjal\n  - \"jal\"\n", "s.yaml:2", "quote"},
      {"players: [cjal, jal\nrounds: 5\n", "s.yaml:1", "bracket"},
      {one + "---\nrounds: 5", "s.yaml:3", "second document"},
      {"  " + one + "rounds: 5", "s.yaml:2", "second document"},
      {"{players: [cjal]},", "s.yaml:1", "stray comma"},
      {replaced(clean, "\n", "\r"), "s.yaml", "carriage return"},
      {"# Why?\rplayers: [cjal]\r", "s.yaml", "carriage return"},
      {"```yaml\n" + one + "```\n", "s.yaml:1", "Markdown"},
      {"{\n// Why?\n\"players\": [\"cjal\"]}", "s.yaml:2", "starts with #"},
      {"rounds:\xC2\xA0"
       "5\n" +
           one,
       "s.yaml:1", "no-break space"},
      {"players: [ｃｊａｌ]", "s.yaml:1", "outside ASCII"},
      {one + "plugins: [*.so]", "s.yaml:2", "in quotes"},
      {"players: &a [*a]", "s.yaml:1", "inside its anchor"},
      {"players:\n  - cjal\n    - jal", "s.yaml:2", "indented too far"},
      {"players: cjal, jal", "s.yaml:1", "[a, b]"},
      {"players:\n  - strategy:cjal", "s.yaml:2", "space after the colon"},
      {one + "\xC2\xA0rounds: 5", "s.yaml:2", "'\\xa0rounds'; did you mean 'rounds'?"},
      {"players: [{strategy: cjal, name: caf\xE9}]", "s.yaml:1", "not UTF-8"},
  });
}

TEST(Typing, BadValuesAreNamed) {
  expect_refusals({
      {one + "repititions: 5", "s.yaml:2", "did you mean 'repetitions'?"},
      {one + "record: {x: 5}", "s.yaml:2",
       "the choices are moves, curves, probes, points, matches and policies"},
      {one + "noise: 1.5", "s.yaml:2", "noise must be a number from 0 to 1, not '1.5'"},
      {one + "noise: .nan", "s.yaml:2", "from 0 to 1"},
      {one + "noise: 5%", "s.yaml:2", "0.05"},
      {one + "noise: [0, 0.1]", "s.yaml:2", "not a list"},
      {one + "precision: .inf", "s.yaml:2", "finite"},
      {one + "precision: 0", "s.yaml:2", "more than 0"},
      {one + "noise: 0,05", "s.yaml:2", "decimal point"},
      {one + "budget: {seconds: 0,5}", "s.yaml:2", "decimal point"},
      {one + "sweep: {game.P: [1,5, 2]}", "s.yaml:2", "'1,5' is ambiguous"},
      {one + "rounds: 100,000", "s.yaml:2", "100_000"},
      {one + "rounds: 100.000", "s.yaml:2", "100_000"},
      {one + "rounds: 0", "s.yaml:2", "from 1 to"},
      {one + "rounds: 2.5", "s.yaml:2", "whole"},
      {one + "seed: -1", "s.yaml:2", "from 0 to"},
      {one + "record: {moves: yes}", "s.yaml:2", "true or false"},
      {one + "rank_by: averag", "s.yaml:2", "did you mean 'average'?"},
      {one + "reveal: [payoffs]", "s.yaml:2", "opponent-payoffs"},
  });
}

TEST(Typing, EachLimitIsStated) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    bomb += replaced(
        replaced("aN: &aN [*aM, *aM, *aM, *aM, *aM, *aM, *aM, *aM]\n", "N", std::to_string(i)), "M",
        std::to_string(i - 1));
  }
  const auto leaders = [](const std::string& index) {
    return "players:\n- {strategy: memory-k, params: {index: " + index + "}}\n";
  };
  expect_refusals({
      {one + std::string(1'000'000, '#'), "s.yaml", "1,000,000 bytes"},
      {"players: " + std::string(40, '[') + std::string(40, ']'), "s.yaml:1", "32 levels"},
      {std::string(150'001, '['), "s.yaml", "150,000 opening brackets"},
      {"players: [" + replaced(std::string(1001, 'x'), "x", "classic,") + "]", "s.yaml:1",
       "1,000 groups"},
      {bomb, "s.yaml:7", "2,000,000 bytes"},
      {one + "rounds: 1.1e12", "s.yaml:2", "1000000000000"},
      {one + "end_probability: 1e-11", "s.yaml:2", "needs `rounds`"},
      {leaders("{from: 0, to: 1e70}"), "s.yaml:2", "300,000 entrants"},
      {leaders("{sample: 1e5, from: 0, to: 1e900}"), "s.yaml:2", "25,000,000 bytes"},
      {leaders("1e2001"), "s.yaml:2", "2,000 digits"},
      {leaders("{from: 1, to: 10000}"), "s.yaml:1", "50,005,000 in all"},
      {leaders("{from: 1, to: 1001}") + "pairings: [[memory-k, memory-k]]", "s.yaml:3",
       "1,000,000"},
      {leaders("{from: 1, to: 5000}") + "sweep: {seed: {from: 1, to: 1000}}", "s.yaml:2",
       "4,000 entrants in each of 1,000 tournaments"},
      {one + "sweep:\n  seed: {from: 0, to: 999}\n  rounds: {from: 1, to: 101}", "s.yaml:4",
       "100,000 tournaments"},
      {one + "rounds: 1e8\nrecord: {moves: true}", "s.yaml:3", "recorded rounds in a match"},
      {one + "rounds: 1e6\nrepetitions: 1e4\nrecord: {moves: true}", "s.yaml:4", "recorded moves"},
      {leaders("{from: 1, to: 2000}") + "record: {curves: true}", "s.yaml:3", "recorded points"},
      {"players: [{strategy: jal, name: " + std::string(201, 'x') + "}]", "s.yaml:1", "200 bytes"},
  });
}

TEST(Numbers, AreDecimalAndExact) {
  EXPECT_EQ(parse_whole("n", "010", 0, 99), 10);
  EXPECT_EQ(parse_whole("n", "9.007199254740993e15", 0, -1), 9'007'199'254'740'993);
  EXPECT_EQ(parse_integer("n", "-1_000", -1000, 0), -1000);
  EXPECT_EQ(parse_real("x", "1e-9", 0, 1), 1e-9);
  EXPECT_EQ(parse_big_integer("n", "1.5e21"), "1500000000000000000000");
  for (const char* text : {"", ".", "e5", "1e", "0x10", "1__0", "_1", "1_", "1 0", "nan", "--1",
                           "1e99999999999", "18446744073709551616"}) {
    EXPECT_THROW(parse_whole("n", text, 0, -1), SpecError) << text;
  }
}

TEST(Texts, AreCutBetweenCharactersAndWrappedBetweenWords) {
  EXPECT_EQ(shortened("Zoë", 4), "Zoë");
  EXPECT_EQ(shortened("Zoë", 3), "Zo...");
  EXPECT_EQ(wrapped(" a bc\td\n\nlengthy e", 4), (Texts{"a bc", "d", "lengthy", "e"}));
}

TEST(Names, OnlyANearOneIsSuggested) {
  EXPECT_EQ(suggestion("cajl", {"jal", "cjal"}), "; did you mean 'cjal'?");
  EXPECT_EQ(suggestion("eps", {"alpha", "epsilon"}), "; did you mean 'epsilon'?");
  EXPECT_EQ(suggestion("turns", {"seed", "noise"}), "");
}

}  // namespace
