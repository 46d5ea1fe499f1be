#include "run/journal/merge.hpp"

#include <memory>

#include "cli/flags.hpp"
#include "cli/tournament.hpp"
#include "model/error.hpp"
#include "os/standard_streams.hpp"
#include "run/entries/entries.hpp"
#include "run/identity.hpp"

namespace tourney::host::cli {
namespace {

/// Merging needs no plugin, but a contest's pages need a few more matches. Null if its files are
/// not as they were.
std::unique_ptr<Session> reopen_contest(const Merged& merged) {
  if (!is_contest(merged.spec)) return nullptr;
  std::string obstacle;
  try {
    auto session = std::make_unique<Session>(
        Document::parse(merged.text, merged.file, merged.overrides), merged.file, merged.overrides);
    const std::string change =
        Identity::of(session->spec()).difference_from(Identity::of(merged.spec));
    if (change.empty() &&
        session->spec().inputs.entries.by_name == merged.spec.inputs.entries.by_name)
      return session;
    obstacle = "the entries have changed since the shards were played";
  } catch (const SpecError& error) {
    obstacle = error.what();
  }
  print_diagnostic("the entries' pages will show no match, and alike.csv will be empty: " +
                   obstacle);
  return nullptr;
}

Status merge(const Arguments& arguments) {
  const Merged merged = host::merge({arguments.words.begin(), arguments.words.end()});

  announce(merged.results);
  OutputFolder folder = open_output(arguments, merged.spec);
  return publish_standings(folder, merged.spec, merged.results, arguments,
                           reopen_contest(merged).get());
}

const bool offered =
    offer({.name = "merge",
           .order = 70,
           .words = "DIR...",
           .summary = "Join the parts of a run that was split with --shard, and write its results.",
           .flags = {out_flag(), quiet_flag()},
           .examples = {"tourney merge shards/* --out results/whole"},
           .run = merge});

}  // namespace
}  // namespace tourney::host::cli
