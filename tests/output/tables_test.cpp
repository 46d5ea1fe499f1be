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
#include "output/table.hpp"
#include "output/text_table.hpp"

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

struct Row {
  std::string_view name;
  double x = 0;
};

const host::Table<Row> example("table.csv", [](host::Cells& cells, const Row& row) {
  cells.player("player", row.name);
  cells.number("x", row.x, host::csv_only);
});

TEST(Table, OneDeclarationGivesTheColumnsAndTheCells) {
  const std::vector<host::Column> columns = example.columns();
  ASSERT_EQ(columns.size(), 2);
  EXPECT_EQ(columns[0].name, "player");
  EXPECT_EQ(columns[0].type, host::ColumnType::player);
  EXPECT_EQ(columns[1].name, "x");
  EXPECT_EQ(columns[1].use, host::csv_only);
  EXPECT_EQ(example.cells({"a", 0.5}), "a,0.5,");
}

TEST_F(Csv, QuotesTextAndDefusesFormulas) {
  host::CsvWriter csv(file, {"game.S", "player", "x"});
  csv.start({"-1"});
  csv.row(example.cells({"=1+1", -0.5}));
  csv.start({"-1+1"});
  csv.row(example.cells({"a,\"b\"", NAN}));
  csv.start({"2"});
  csv.row(example.cells({"'tis", -0.0}));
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
  host::CsvWriter csv(file, {"x"});
  for (const double value : values) csv.row(std::string(host::csv_number_cell(value)) + ',');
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
  host::CsvWriter csv(file, {"a", "b"});
  for (std::size_t i = 0; i < texts.size(); i += 2) {
    csv.row(host::csv_cell(texts[i]) + ',', host::csv_cell(texts[i + 1]) + ',');
  }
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
    host::CsvWriter csv(file, {std::string(1000, 'x')});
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

}  // namespace
