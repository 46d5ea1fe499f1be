#include "run/journal/merge.hpp"

#include "cli/flags.hpp"
#include "cli/tournament.hpp"

namespace tourney::host::cli {
namespace {

Status merge(const Arguments& arguments) {
  const Merged merged = host::merge({arguments.words.begin(), arguments.words.end()});
  announce(merged.results);
  OutputFolder folder = open_output(arguments, merged.spec);
  return publish_standings(folder, merged.spec, merged.results, arguments);
}

const bool offered = offer({.name = "merge",
                            .order = 70,
                            .words = "DIR...",
                            .summary = "Join the shards of a run into its results.",
                            .flags = {out_flag(), quiet_flag()},
                            .examples = {"tourney merge shards/* --out results/whole"},
                            .run = merge});

}  // namespace
}  // namespace tourney::host::cli
