#include "cli/tournament.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "cli/flags.hpp"
#include "cli/publish.hpp"
#include "model/contest/fault_text.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "os/progress_bar.hpp"
#include "os/standard_streams.hpp"
#include "output/manifest.hpp"
#include "output/recorded_policies.hpp"
#include "output/slow_players.hpp"
#include "output/wording.hpp"
#include "policies/report.hpp"
#include "run/slow/kept_moves.hpp"
#include "society/report.hpp"
#include "standings/contest/report.hpp"
#include "standings/played_pairings.hpp"
#include "standings/tables/result_files.hpp"
#include "standings/tables/terminal.hpp"

namespace tourney::host::cli {

namespace {

void examine_policies(PolicyReport& report, const Spec& spec, const Results& results, bool quiet) {
  ProgressBar bar(!quiet);
  double all = 0;
  for (const Tournament& tournament : spec.tournaments) {
    all += static_cast<double>(tournament.pairings.size()) *
           static_cast<double>(tournament.repetitions);
  }
  double done = 0;
  const auto progress = [&] {
    ++done;
    bar.show(done, all - done);
  };
  for (std::size_t index = 0; index < spec.tournaments.size(); ++index) {
    PlayedPairings(spec.tournaments[index], results.tallies.at(index))
        .each_pairing([&](const PlayedPairing& played) {
          report.add(index, played.number, played.pairing, progress);
        });
  }
  report.commit();
}

/// A command such as `evolve` may play more than the spec shows, so this comes before any call.
void announce_slow_moves(const Session& session, const Spec& played) {
  const double moves = any_slow(session.catalogue()) ? slow_moves_in(played) : 0;
  if (moves == 0) return;
  print_diagnostic(
      fmt::format("slow players have up to about {} moves to make, or to read from those that an "
                  "earlier run kept",
                  grouped(std::round(moves))));
}

Status publish_societies(OutputFolder& folder, const Spec& spec, const Results& results,
                         const Arguments& arguments) {
  std::vector<SocietyFigures> all;
  std::vector<std::string> societies;
  for (const Tournament& tournament : spec.tournaments) {
    all.push_back(society_figures(spec, all.size(), results));
    societies.push_back(society_of(tournament));
  }
  return publish(
      folder, spec, arguments,
      {.command = "society", .results = &results, .details = {{"societies", societies}}},
      [&](const std::filesystem::path& draft) { write_societies(draft, spec, all); },
      [&](std::FILE* out) { print_societies(out, spec, all); });
}

void announce_reuse(const JournalledResults& played) {
  if (played.matches_reused > 0) {
    print_diagnostic(fmt::format(
        "reused {} of {} matches from earlier runs into this folder (--no-reuse plays them all)",
        grouped(played.matches_reused), grouped(played.matches_reused + played.matches_played)));
  }
  if (played.never_reused.empty()) return;
  print_diagnostic(
      fmt::format("no match is reused for {}, which may read files or other input whose changes "
                  "tourney cannot detect",
                  some_names({played.never_reused.begin(), played.never_reused.end()}, 1)));
}

}  // namespace

std::vector<Flag> tournament_flags() {
  return {out_flag(),
          jobs_flag(),
          set_flag(),
          quiet_flag(),
          {"no-skip", "", "Play every round, even where play provably repeats."},
          {"no-reuse", "", "Play every match, and reuse none from earlier runs into the folder."}};
}

void require_society(const Spec& spec, bool wanted) {
  if (spec.is_society() == wanted) return;
  throw SpecError(wanted ? "the spec has no `society` section; add one, such as `society: "
                           "{population: {q-learner: 90, tit-for-tat: 10}, meetings: 1000}`"
                         : "this command takes no society; remove the spec's `society` section, or "
                           "use `tourney society`");
}

void move_to_previous(OutputFolder& folder, const char* noun, const std::filesystem::path& file,
                      const std::string& reason) {
  print_diagnostic(fmt::format("the {} in {} {}, so it moves to previous/", noun,
                               folder.path().string(), reason));
  folder.set_aside(file);
}

Results play_into(OutputFolder& folder, Session& session, const Arguments& arguments,
                  PlayOptions options) {
  write_manifest(folder.path(), session.spec());
  options.skip = !arguments.has("no-skip");
  options.reuse = !arguments.has("no-reuse");
  const bool quiet = arguments.has("quiet");
  keep_moves_in(session, folder.path());
  if (!quiet)
    announce_slow_moves(session, options.spec != nullptr ? *options.spec : session.spec());
  std::optional<ProgressBar> bar(!quiet);
  const auto set_aside = std::bind_front(move_to_previous, std::ref(folder), "journal");
  const auto resuming = [&](double matches) {
    if (quiet) return;
    print_diagnostic(fmt::format("resuming, with {:.0f} matches from the journal", matches));
    // The time that it took to read the journal says nothing about the speed of play.
    bar.emplace(true);
  };
  const auto progress = [&](double done, double left, double earlier) {
    bar->show(done, left, earlier);
  };
  JournalledResults played =
      play(session, folder.path(), options, {set_aside, resuming, progress, print_diagnostic});
  bar.reset();
  if (!options.shard) folder.release(played.journal, played.committed);
  if (!quiet) announce_reuse(played);
  announce(played.results);
  return std::move(played.results);
}

void announce(const Results& results) {
  for (const std::string& warning : missed_move_warnings(results)) print_diagnostic(warning);
  if (!results.irreproducible.empty()) {
    print_diagnostic(some_names({results.irreproducible.begin(), results.irreproducible.end()}, 1) +
                     " used randomness that no seed controls, so a fresh run will give other "
                     "figures, within the margins of error");
  }
  // A contest may have many, whose tracebacks are on their own pages.
  constexpr std::size_t most_in_contest = 50;
  std::size_t announced = 0;
  for (const Disqualification& d : results.disqualified) {
    if (results.entries && announced++ == most_in_contest) {
      return print_diagnostic(fmt::format("{} more are disqualified; {} lists them all",
                                          results.disqualified.size() - most_in_contest,
                                          manifest_file));
    }
    print_diagnostic(
        fmt::format("{} is disqualified. Against {}, in repetition {}, round {}: {}\n"
                    "  To see it: {}",
                    d.entrant, d.opponent, d.repetition, d.round,
                    results.entries ? cause_in_brief(d.cause) : d.cause, d.replay));
  }
}

Status publish_standings(OutputFolder& folder, const Spec& spec, const Results& results,
                         const Arguments& arguments, Session* session) {
  if (spec.is_society()) return publish_societies(folder, spec, results, arguments);
  RunStandings standings;
  std::optional<PolicyReport> policies;
  std::optional<Contest> contest;
  return publish(
      folder, spec, arguments, {.results = &results},
      [&](const std::filesystem::path& draft) {
        standings = write_standings(draft, spec, results);
        if (results.entries)
          write_contest(draft, spec,
                        contest.emplace(contest_of(spec, results, standings.points, session)));
        write_policy_file(draft, spec, results);
        if (!records_policies(spec)) return;
        examine_policies(policies.emplace(draft, spec, results), spec, results,
                         arguments.has("quiet"));
      },
      [&](std::FILE* out) {
        print_standings(out, spec, results, standings);
        if (policies) policies->print(out);
        if (contest) print_contest(out, *contest);
      });
}

}  // namespace tourney::host::cli
