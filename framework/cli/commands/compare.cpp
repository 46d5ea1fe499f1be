#include "cli/flags.hpp"
#include "cli/publish.hpp"
#include "cli/tournament.hpp"
#include "compare/report.hpp"
#include "compare/verdict.hpp"

namespace tourney::host::cli {
namespace {

Status compare_two(const Arguments& arguments) {
  Session session = open_session(arguments);
  const Spec& spec = session.spec();
  require_society(spec, false);
  const ComparisonPlan plan(spec, arguments.words.at(1), arguments.words.at(2));
  OutputFolder folder = open_output(arguments, spec);
  const Results results = play_into(folder, session, arguments, {.spec = &plan.matches});

  const Stopwatch stopwatch;
  const std::vector<Comparison> all = compare(plan, results);
  std::vector<std::string> verdicts;
  verdicts.reserve(all.size());
  for (const Comparison& one : all) verdicts.push_back(verdict(plan.names, one.field));
  return publish(
      folder, spec, arguments,
      {.command = "compare",
       .results = &results,
       .seconds = stopwatch.seconds(),
       .details = {{"compared", {plan.names[0], plan.names[1]}},
                   {"summary", {overall_verdict(plan, all)}},
                   {"verdicts", verdicts}}},
      [&](const std::filesystem::path& draft) { write_comparison(draft, plan, all); },
      [&](std::FILE* out) { print_comparison(out, plan, all); });
}

const bool offered =
    offer({.name = "compare",
           .order = 15,
           .words = "SPEC A B",
           .summary = "Find out which of two entrants does better against the rest.",
           .flags = tournament_flags(),
           .examples = {"tourney compare tournaments/cjal-vs-classics.yaml cjal tit-for-tat",
                        "tourney compare spec.yaml old new --set repetitions=1000"},
           .run = compare_two});

}  // namespace
}  // namespace tourney::host::cli
