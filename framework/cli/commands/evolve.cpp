#include "cli/findings.hpp"
#include "cli/flags.hpp"
#include "cli/tournament.hpp"
#include "evolve/evolution.hpp"
#include "evolve/report.hpp"
#include "os/progress_bar.hpp"
#include "output/json_text.hpp"

namespace tourney::cli {
namespace {

analysis::PayoffPlan plan_payoffs(run::Pool& pool, spec::Spec spec, const Arguments& arguments) {
  run::ProgressBar bar(!arguments.has("quiet"));
  return {pool, std::move(spec), [&](double done, double all) { bar.show(done, all - done); }};
}

std::vector<analysis::Evolved> simulate(const analysis::PayoffPlan& plan,
                                        const run::Results& results, unsigned threads,
                                        const Arguments& arguments) {
  run::ProgressBar bar(!arguments.has("quiet"));
  const spec::Spec& matches = plan.matches();
  std::vector<analysis::Evolved> all;
  const auto progress = [&](double share) {
    const double done = static_cast<double>(all.size()) + share;
    bar.show(done, static_cast<double>(matches.tournaments.size()) - done);
  };
  while (all.size() < matches.tournaments.size()) {
    progress(0);
    all.push_back(
        analysis::evolve(plan, results, all.size(), {.threads = threads, .progress = progress}));
  }
  return all;
}

Status evolve(const Arguments& arguments) {
  run::Session session = open_session(arguments);
  const spec::Spec& spec = session.spec();
  spec::Spec evolving = analysis::with_evolution(spec);
  run::OutputFolder folder = open_output(arguments, spec);
  const run::Stopwatch planning;
  const analysis::PayoffPlan plan = plan_payoffs(session.pool(), std::move(evolving), arguments);
  const double planning_seconds = planning.seconds();
  const run::Results results = play_into(folder, session, arguments, {.spec = &plan.matches()});

  const run::Stopwatch stopwatch;
  const auto all = simulate(plan, results, session.pool().jobs(), arguments);
  std::vector<std::string> processes;
  std::vector<std::string> payoffs;
  for (const analysis::Evolved& evolved : all) {
    processes.push_back(report::json_string(report::process_of(evolved)));
    payoffs.push_back(report::json_string(report::payoff_sources({&evolved, 1})));
  }
  return present(
      folder, spec, arguments,
      {.command = "evolve",
       .complete = true,
       .results = &results,
       .seconds = planning_seconds + stopwatch.seconds(),
       .details = R"({"processes":)" + report::json_array(processes) + R"(,"payoffs":)" +
                  report::json_array(payoffs) + "}"},
      [&](const std::filesystem::path& draft) { report::write_evolution(draft, spec, all); },
      [&](std::FILE* out) { report::print_evolution(out, spec, all); });
}

const bool offered =
    offer({.name = "evolve",
           .order = 50,
           .words = "SPEC",
           .summary = "Find out which players survive in a population.",
           .flags = tournament_flags(),
           .examples = {"tourney evolve tournaments/evolution.yaml",
                        "tourney evolve spec.yaml --set evolve.mutation=0.01",
                        "tourney evolve spec.yaml --set evolve.process=replicator"},
           .run = evolve});

}  // namespace
}  // namespace tourney::cli
