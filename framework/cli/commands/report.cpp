#include <fmt/format.h>

#include "cli/publish.hpp"
#include "output/html/page.hpp"

namespace tourney::host::cli {
namespace {

Status draw(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.words.front();
  write_page(folder, result_tables());
  if (!arguments.has("quiet")) fmt::print("Drew {}\n", (folder / page_file).string());
  return done;
}

const bool offered = offer({
    .name = "report",
    .order = 60,
    .words = "DIR",
    .summary = "Draw report.html again from saved results.",
    .flags = {{"quiet", "", "Print nothing but errors."}},
    .examples = {"tourney report results/runs/cjal-vs-classics"},
    .run = draw,
});

}  // namespace
}  // namespace tourney::host::cli
