#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <fstream>
#include <random>
#include <sstream>

#include "output/csv_reader.hpp"
#include "output/csv_writer.hpp"
#include "output/text_table.hpp"
#include "standings/standings.hpp"

namespace {

using namespace tourney;
namespace fs = std::filesystem;

class Csv : public testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder); }
  void TearDown() override { fs::remove_all(folder); }

  [[nodiscard]] std::string contents() const {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
  }

  fs::path folder = fs::temp_directory_path() / fmt::format("tourney-csv-{}", getpid());
  fs::path file = folder / "table.csv";
};

TEST_F(Csv, QuotesTextAndDefusesFormulas) {
  host::CsvWriter csv(file, {"game.S"}, {"player", "x"});
  csv.row({"-1"}).text("=1+1").number(-0.5);
  csv.row({"-1+1"}).text("a,\"b\"").number(NAN);
  csv.row({"2"}).text("'tis").number(-0.0);
  csv.commit();
  EXPECT_EQ(contents(), "game.S,player,x\n-1,'=1+1,-0.5\n'-1+1,\"a,\"\"b\"\"\",\n2,''tis,0\n");
}

TEST_F(Csv, NumbersKeepTwelveDigits) {
  std::vector<double> values = {1,    0.1,  1e-4, 0.99999999999999, 9.9999999999996,    1e11,
                                1e15, 1e-9, 2.5,  99999999999.96,   0.00099999999999996};
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const auto digits = static_cast<double>(random() >> (11 + random() % 50));
    values.push_back((i % 2 == 0 ? 1 : -1) * digits / std::pow(10, random() % 22));
  }
  host::CsvWriter csv(file, {}, {"x"});
  for (const double value : values) csv.row({}).number(value);
  csv.commit();

  host::CsvReader table(file);
  for (const double value : values) {
    ASSERT_TRUE(table.next());
    // A value within rounding of a half may go either way, but never gains digits.
    ASSERT_NEAR(table.number(0), value, std::abs(value) * 5.01e-12);
    ASSERT_EQ(table.cell(0), fmt::format("{:.12g}", table.number(0)));
  }
}

TEST_F(Csv, AnyTextComesBack) {
  std::mt19937_64 random(2);
  const std::string awkward = "\",\n\r'=-+@\t; a\xc3\xa9";
  std::vector<std::string> texts = {std::string(300'000, '"'), "long"};
  while (texts.size() < 4000) {
    std::string& text = texts.emplace_back(random() % 6, ' ');
    for (char& c : text) c = awkward[random() % awkward.size()];
  }
  host::CsvWriter csv(file, {}, {"a", "b"});
  for (std::size_t i = 0; i < texts.size(); i += 2) csv.row({}).text(texts[i]).text(texts[i + 1]);
  csv.commit();

  host::CsvReader table(file);
  for (std::size_t i = 0; i < texts.size(); i += 2) {
    ASSERT_TRUE(table.next());
    ASSERT_EQ(table.cell(0), texts[i]);
    ASSERT_EQ(table.cell(1), texts[i + 1]);
  }
  EXPECT_FALSE(table.next());
}

TEST_F(Csv, AFailedWriteThrowsAndLeavesTheOldFile) {
  std::ofstream(file) << "old";
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small = {100, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  {
    host::CsvWriter csv(file, {}, {std::string(1000, 'x')});
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THROW(csv.commit(), std::system_error);
    setrlimit(RLIMIT_FSIZE, &before);
  }
  EXPECT_EQ(contents(), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Csv, TerminalTablesAlignWideNamesAndDropControlCharacters) {
  host::TextTable table({{"Player", host::TextTable::Align::left}, {"x"}});
  table.add({"しっぺ返し", host::rounded(-0.0001, 3)});
  table.add({"\x1b[2J", host::rounded(12.5, 12.5)});
  std::FILE* out = std::fopen(file.c_str(), "w");
  table.print(out);
  std::fclose(out);
  EXPECT_EQ(contents(), "  Player          x\n  しっぺ返し  0.000\n  ?[2J        12.50\n");
}

TEST(Intervals, OnlyAnExactFigureReadsZero) {
  EXPECT_EQ(host::plus_minus(0, 3), "±0.000");
  EXPECT_EQ(host::plus_minus(1e-5, 3), "±0.001");
}

TEST(Intervals, UseStudentsT) {
  EXPECT_NEAR(host::interval({0, 1, 2}).ci95, 12.706, 1e-3);
  EXPECT_NEAR(host::interval({0, 1, 11}).ci95, 2.228, 1e-3);
  EXPECT_NEAR(host::interval({0, 1, 1'000'000}).ci95, 1.960, 1e-3);
  EXPECT_EQ(host::interval({5, 0, 1}).ci95, 0);
  EXPECT_TRUE(std::isnan(host::interval({5, std::nullopt, 1}).ci95));
}

TEST(Intervals, PoolDegreesOfFreedom) {
  host::WeightedEstimate blend;
  for (int i = 0; i < 4; ++i) blend.add({1.0 * i, 1, 3}, 1);
  const host::Interval mean = blend.divided_by(4);
  EXPECT_EQ(mean.mean, 1.5);
  EXPECT_EQ(mean.se, 0.5);
  EXPECT_NEAR(mean.ci95, 0.5 * 2.306, 1e-3);  // t at 8 degrees
}

TEST(Intervals, OnlyTheLargestAllowanceCounts) {
  host::WeightedEstimate blend;
  blend.add({0, 2, 11, 4}, 1);
  blend.add({0, 5, 11, 16}, 1);
  blend.add({0, 3, 11, 9}, 1);
  const host::Interval sum = blend.divided_by(1);
  EXPECT_DOUBLE_EQ(sum.se, 5);
  EXPECT_NEAR(sum.ci95, 5 * 2.228, 1e-2);
}

host::Interval worst_of(const std::vector<host::Estimate>& estimates) {
  host::WorstCase worst;
  for (const host::Estimate& estimate : estimates) worst.add(host::interval(estimate));
  return worst.result();
}

TEST(WorstCase, AClearWorstKeepsItsOwnInterval) {
  const host::Interval worst = worst_of({{20, 1, 11}, {1, 1, 11}, {2, 0, 11}});
  EXPECT_EQ(worst.mean, 1);
  EXPECT_DOUBLE_EQ(worst.se, 1);
  EXPECT_NEAR(worst.ci95, 2.228, 1e-3);
}

TEST(WorstCase, IsExactOnlyIfNoOtherOpponentComesNear) {
  EXPECT_EQ(worst_of({{20, 1, 11}, {1, 0, 11}}).ci95, 0);
  EXPECT_GT(worst_of({{4, 1, 11}, {1, 0, 11}}).se, 0);
  EXPECT_TRUE(std::isnan(worst_of({{4, std::nullopt, 1}, {1, 0, 1}}).ci95));
}

std::string ranks(const std::vector<std::pair<double, double>>& means_and_errors) {
  host::Standings standings;
  for (const auto& [mean, se] : means_and_errors) {
    host::Standing& standing = standings.emplace_back();
    standing.entrant = standings.size() - 1;
    standing.payoff = host::interval({mean, se, 10'000});
  }
  host::assign_ranks(standings, host::RankBy::average);
  std::string text;
  for (const host::Standing& s : standings) {
    text += fmt::format("{:c}{}({}-{}) ", 'a' + s.entrant, s.rank.rank, s.rank.best, s.rank.worst);
  }
  return text;
}

TEST(Ranks, RoundingBreaksNoTie) {
  EXPECT_EQ(ranks({{0.3, 0}, {0.1 + 0.2, 0}, {0.2, 0}}), "a1(1-1) b1(1-1) c3(3-3) ");
}

TEST(Ranks, SmallRealDifferencesCount) {
  EXPECT_EQ(ranks({{1e-15, 0}, {2e-15, 0}, {1e9, 0}, {1e9 + 1e-4, 0}}),
            "d1(1-1) c2(2-2) b3(3-3) a4(4-4) ");
}

TEST(Ranks, OverlappingIntervalsLeaveRanksOpen) {
  EXPECT_EQ(ranks({{9, 0.4}, {5, 0.4}, {4.5, 0}, {3, 0.5}, {0, 0}}),
            "a1(1-1) b2(2-4) c3(2-3) d4(3-4) e5(5-5) ");
  EXPECT_EQ(ranks({{9, 0}, {5, NAN}, {1, 0}}), "a1(1-2) b2(1-3) c3(2-3) ");
}

TEST(Ranks, ALargerFieldNeedsAWiderGap) {
  // The normal points for 2 and for 4 intervals are 2.24 and 2.50.
  EXPECT_EQ(ranks({{104.7, 1}, {100, 1}}), "a1(1-1) b2(2-2) ");
  EXPECT_EQ(ranks({{104.7, 1}, {100, 1}, {50, 1}, {0, 1}}), "a1(1-2) b2(1-2) c3(3-3) d4(4-4) ");
}

}  // namespace
