#include "standings/contest/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "model/suite.hpp"
#include "model/text/printable.hpp"
#include "output/output_file.hpp"
#include "output/wording.hpp"
#include "standings/contest/pages.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

struct AlikeRow {
  std::size_t group = 0;
  std::string_view name;
};

const Table<AlikeRow> alike_table("alike.csv", [](Cells& cells, const AlikeRow& row) {
  cells.integer("group", row.group);
  // As text, since the page must list the entries that its charts leave out too.
  cells.text("player", row.name);
});

/// A page's name is its entry's, as far as any file system can hold that and tell it from others.
std::vector<std::string> page_names(const Contest& contest) {
  std::set<std::string> taken{"index"};
  std::vector<std::string> files;
  for (const EntryReport& entry : contest.entries) {
    std::string stem = entry.name;
    std::replace_if(
        stem.begin(), stem.end(),
        [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos; },
        '_');
    if (stem.starts_with('.')) stem.front() = '_';
    std::string name = stem;
    for (int copy = 2; !taken.insert(boost::algorithm::to_lower_copy(name)).second; ++copy)
      name = fmt::format("{}-{}", stem, copy);
    files.push_back(name + ".html");
  }
  return files;
}

void write_file(const fs::path& path, const std::string& text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace

TableSchemas contest_tables() { return {&alike_table}; }

void write_contest(const fs::path& folder, const Spec& spec, const Contest& contest) {
  TableWriter csv(folder, pooled_spec(spec), alike_table);
  for (const Contest::Point& point : contest.points) {
    csv.start(point.sweep_values);
    for (std::size_t group = 0; group < point.alike.size(); ++group) {
      for (const std::string& name : point.alike[group])
        csv.row(alike_table.cells({group + 1, name}));
    }
  }
  csv.commit();

  const fs::path pages = folder / entrant_pages_folder;
  fs::create_directory(pages);
  const std::vector<std::string> files = page_names(contest);
  const ContestPages writer(spec, contest);
  for (std::size_t i = 0; i < files.size(); ++i)
    write_file(pages / files[i], writer.page(contest.entries[i]));
  write_file(pages / "index.html", writer.index(files));
}

void print_contest(std::FILE* out, const Contest& contest) {
  constexpr std::size_t most_groups = 10;
  const auto& groups = contest.points.front().alike;
  if (groups.empty()) return;
  fmt::print(out, "\nEntries that play alike{}, as alike.csv lists them:\n",
             contest.points.size() > 1 ? " in the first tournament" : "");
  for (std::size_t i = 0; i < std::min(groups.size(), most_groups); ++i) {
    fmt::print(out, "  {}\n", printable(some_names(groups[i], 8)));
  }
  if (groups.size() > most_groups)
    fmt::print(out, "  and {}\n", counted(groups.size() - most_groups, "more group"));
}

}  // namespace tourney::host
