#include "output/html/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "output/html/summary.hpp"
#include "output/json_text.hpp"
#include "output/manifest.hpp"
#include "output/output_file.hpp"

// The page as the build assembled it, with a mark where the data goes.
asm(".pushsection .rodata\n"
    "tourney_page_template: .incbin \"" PAGE_TEMPLATE
    "\"\n"
    ".byte 0\n"
    ".popsection\n");
extern "C" __attribute__((visibility("hidden"))) const char tourney_page_template[];

namespace tourney::host {
namespace {

/// The bytes of rows in a page. With Vega and the histograms it stays under 5 MB.
constexpr std::size_t room_for_rows = 3'500'000;

/// What the page holds of a table.
struct TablePlan {
  /// Its claim on the room. What it leaves goes to the later tables.
  std::size_t shares = 2;
  std::vector<std::string> columns{};
  /// For a table with a row for each player: what makes one prominent, and what to count.
  std::vector<Order> orders{};
  std::vector<std::string> figures{};
};

TablePlan recipe_for(const std::string& table) {
  static const std::map<std::string, TablePlan> recipes = {
      {"leaderboard.csv",
       {10,
        {"rank", "relative_rank", "avg_payoff", "avg_payoff_ci95", "relative_payoff",
         "relative_payoff_ci95", "payoff_margin", "final_avg_payoff", "final_avg_payoff_ci95",
         "win_rate", "win_rate_ci95", "worst_case", "worst_case_ci95", "best_rank", "worst_rank",
         "best_relative_rank", "worst_relative_rank", "ranked_by"},
        {{"rank"}, {"relative_rank"}},
        {"avg_payoff", "relative_payoff"}}},
      {"players.csv", {1}},
      {"pairings.csv",
       {7,
        {"avg_payoff", "opponent_avg_payoff", "relative_payoff", "cooperation", "final_avg_payoff",
         "final_mutual_cooperation", "settle_round"}}},
      {"endings.csv", {3}},
      {"actions.csv", {2}},
      {"curves.csv",
       {4, {"round", "avg_payoff", "avg_payoff_ci95", "cooperation", "cooperation_ci95"}}},
      {"best-responses.csv",
       {2,
        {},
        {{"payoff_worst_case", true}, {"payoff_best_case", true}},
        {"responder_payoff", "payoff_best_case", "payoff_worst_case"}}},
  };
  const auto found = recipes.find(table);
  return found == recipes.end() ? TablePlan{} : found->second;
}

}  // namespace

std::string page_data(const std::filesystem::path& folder) {
  SavedManifest manifest = read_manifest(folder);
  std::erase(manifest.tables, "moves.csv");
  std::size_t room = room_for_rows;
  std::size_t shares = 0;
  for (const std::string& name : manifest.tables) shares += recipe_for(name).shares;

  Combinations combinations(manifest.sweep_keys);
  ShownPlayers cast;
  std::vector<std::string> tables;
  for (const std::string& name : manifest.tables) {
    const TablePlan recipe = recipe_for(name);
    std::string summary = "null";
    if (!recipe.orders.empty()) {
      Summary found = survey(folder / name, recipe.orders, recipe.figures, combinations);
      cast = std::move(found.cast);
      summary = std::move(found.summary);
    }
    const std::string rows =
        excerpt(folder / name, recipe.columns, room * recipe.shares / shares, cast, combinations);
    room -= std::min(room, rows.size());
    shares -= recipe.shares;
    tables.push_back(json_array({json_string(name), summary, rows}));
  }
  return fmt::format(R"({{"manifest":{},"tournaments":{},"tables":{}}})",
                     json_string(manifest.text), combinations.json(), json_array(tables));
}

void write_page(const std::filesystem::path& folder) {
  const std::string data = page_data(folder);
  const std::string_view page = tourney_page_template;
  const std::string_view mark = "<!--data-->";
  const std::size_t at = page.rfind(mark);
  OutputFile file(folder / "report.html");
  file.write(page.substr(0, at));
  file.write(data);
  file.write(page.substr(at + mark.size()));
  file.commit();
}

}  // namespace tourney::host
