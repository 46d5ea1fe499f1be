#include "cli/training.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "cli/flags.hpp"
#include "cli/publish.hpp"
#include "cli/tournament.hpp"
#include "evolve/moran/invasion.hpp"
#include "model/error.hpp"
#include "model/population/evolution.hpp"
#include "os/progress_bar.hpp"
#include "os/standard_streams.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"
#include "run/slow/kept_moves.hpp"
#include "train/report.hpp"
#include "train/training_run.hpp"

namespace tourney::host::cli {

train::FixationChance fixation_in(const Spec& spec) {
  if (spec.tournaments.front().train->goal != Training::Goal::fixation) return {};
  std::vector<Evolution> all;
  for (const Tournament& tournament : spec.tournaments) {
    Evolution& evolution = all.emplace_back(tournament.evolve.value_or(Evolution{}));
    if (!tournament.evolve) evolution.population = even_population(tournament.entrants->size());
    const Game& game = tournament.rules.game;
    if (game.seats() != 2 || !game.symmetric() || tournament.entrants->size() < 2 ||
        !evolution.by_seat.empty() || !evolution.network.well_mixed() ||
        evolution.process != Evolution::Process::moran) {
      throw SpecError(
          "train.objective: fixation is that of the Moran process in one well-mixed population, so "
          "it needs a symmetric game of two, an opponent, and no other graph or process in "
          "`evolve`");
    }
    evolution.population = {1, population_size(evolution) - 1};
  }
  return [all](std::size_t tournament, const std::array<double, 4>& payoffs) {
    const Evolution& evolution = all[tournament];
    const Selection selection({{payoffs[0], payoffs[1]}, {payoffs[2], payoffs[3]}}, evolution);
    return fixation_by_count(selection, evolution.update, population_size(evolution), 0, 1)[1];
  };
}

namespace {

double search_into(OutputFolder& folder, train::Search& search, const Spec& spec, bool quiet) {
  std::optional<ProgressBar> bar(!quiet);
  std::optional<double> earlier;
  const auto set_aside = std::bind_front(move_to_previous, std::ref(folder), "checkpoint");
  const auto resuming = [&](std::uint64_t evaluations) {
    if (!quiet) print_diagnostic("resuming, after " + counted(evaluations, "evaluation"));
  };
  const auto progress = [&](double share) {
    if (!earlier) earlier = share;
    const train::Milestone& latest = search.record().latest;
    // The bar counts whole units of work, so it gets thousandths.
    constexpr double whole = 1000;
    bar->show(whole * (share - *earlier), whole * std::max(0.0, 1 - share), whole * *earlier, [&] {
      if (latest.scores.empty()) return std::string();
      return "best so far " + rounded(latest.score, std::abs(latest.score));
    });
  };
  return train::run_search(search, spec, folder.path() / train::checkpoint_file,
                           {set_aside, resuming, progress});
}

}  // namespace

train::FieldObjective objective_of(Session& session, const Arguments& arguments) {
  return {session, session.spec(), fixation_in(session.spec()), !arguments.has("no-skip")};
}

Status train_into(Session& session, const Arguments& arguments, const train::Space& space,
                  train::FieldObjective& objective, train::Measurer measure,
                  const std::function<void()>& played) {
  const Spec& spec = session.spec();
  OutputFolder folder = open_output(arguments, spec);
  write_manifest(folder.path(), spec, {.command = "train"});
  keep_moves_in(session, folder.path());
  train::Search search(space, objective, std::move(measure), spec.tournaments.front().rules.seed);
  Results results;
  results.seconds = search_into(folder, search, spec, arguments.has("quiet"));
  folder.release(folder.path() / train::checkpoint_file, false);
  const Stopwatch judging;
  const train::Champion champion = train::choose_champion(session, search, space, objective);
  played();

  const train::Incidents& incidents = search.record().incidents;
  results.disqualified = incidents.disqualified;
  results.irreproducible.insert(incidents.irreproducible.begin(), incidents.irreproducible.end());
  results.rounds_played = static_cast<Count>(incidents.rounds_played);
  results.rounds_simulated = static_cast<Count>(incidents.rounds_simulated);
  results.jobs = session.pool().jobs();
  announce(results);
  const train::TrainingReport report(session, space, objective, search.record(), champion);
  return publish(
      folder, spec, arguments,
      {.command = "train",
       .results = &results,
       .seconds = judging.seconds(),
       .details = {{"objective", {report.objective_text()}},
                   {"search", report.search_sentences()},
                   {"champion", report.value_lines()}}},
      [&](const std::filesystem::path& draft) {
        report.write_tables(draft);
        report.write_spec(draft);
      },
      [&](std::FILE* out) { report.print(out, folder.path()); });
}

}  // namespace tourney::host::cli
