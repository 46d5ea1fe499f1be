#include "cli/commands/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/flags.hpp"
#include "model/compared.hpp"
#include "model/error.hpp"
#include "model/limits.hpp"
#include "model/text/number.hpp"
#include "os/standard_streams.hpp"
#include "replay/printer.hpp"
#include "replay/seating.hpp"
#include "run/entries/entries.hpp"
#include "run/slow/kept_moves.hpp"
#include "spec/players/entrant_index.hpp"

namespace tourney::host::cli {
namespace {

/// Gives the match the random numbers that it has in `tourney compare`.
void seat_as_compared(const std::string& name, ReplayRequest& request) {
  const auto named = [&](const TaskEntrant& entrant) { return entrant.name == name; };
  if (std::count_if(request.seats.begin(), request.seats.end(), named) != 1) {
    throw SpecError("--compared must name an entrant that holds one seat of the match");
  }
  std::find_if(request.seats.begin(), request.seats.end(), named)->stream_key = compared_stream_key;
  set_compared_seat_orders(request.rules);
}

/// Reads `--rounds` and `--all`.
void choose_rounds(const Arguments& arguments, ReplayRequest& request, ReplayView& view) {
  if (arguments.has("all")) view.from = 0;
  const auto range = arguments.value("rounds");
  if (!range) return;
  const std::size_t dash = range->find('-');
  const std::uint64_t length = request.rules.rounds > 0 ? request.rules.rounds : UINT64_MAX;
  const std::uint64_t first =
      parse_whole("the first of --rounds", range->substr(0, dash), 1, length);
  view.from = first - 1;
  if (dash == std::string::npos) {
    request.rounds = first;
  } else if (dash + 1 < range->size()) {
    request.rounds =
        parse_whole("the last of --rounds", range->substr(dash + 1), first, limits::rounds);
  }
}

void print_heading(const Spec& spec, const std::vector<std::string>& names,
                   const ReplayRequest& request) {
  std::string heading = names[0] + " against " + names[1];
  for (std::size_t seat = 2; seat < names.size(); ++seat) heading += " and " + names[seat];
  heading += fmt::format(", repetition {}", request.repetition);
  if (request.rules.episodes > 1) {
    heading += fmt::format(", episode {} (--episode takes 0 to {})", request.episode,
                           request.rules.episodes - 1);
  }
  for (std::size_t i = 0; i < spec.sweep_keys.size(); ++i) {
    heading += fmt::format(", {}={}", spec.sweep_keys[i], spec.tournaments[0].sweep_values[i]);
  }
  fmt::print("{}{}\n", printable(heading),
             spec.tournaments.size() > 1 ? " (the sweep's first point; --set picks another)" : "");
}

Status replay(const Arguments& arguments) {
  Session session = open_session(arguments, 1);
  if (any_slow(session.catalogue())) {
    keep_moves_in(
        session, out_path(arguments, session.spec()),
        arguments.has("call") ? SlowSettings::Calls::allowed : SlowSettings::Calls::kept_only);
  }
  const Tournament& tournament = session.spec().tournaments.front();
  const auto compared = arguments.value("compared");
  ReplayRequest request = match_of(
      session.spec(), {arguments.words.begin() + 1, arguments.words.end()}, compared.has_value());
  const std::vector<std::string> names = seat_names(request);
  if (compared) {
    const std::uint32_t entrant = EntrantIndex(tournament.entrants).entrant(*compared);
    seat_as_compared((*tournament.entrants)[entrant].name, request);
  }
  request.repetition = parse_whole("--repetition", arguments.value("repetition").value_or("0"), 0,
                                   tournament.repetitions - 1);
  request.episode = parse_whole("--episode", arguments.value("episode").value_or("0"), 0,
                                tournament.rules.episodes - 1);
  ReplayView view{{}, arguments.all("probe")};
  choose_rounds(arguments, request, view);

  print_heading(session.spec(), names, request);
  Replay replay(stdout, tournament.rules.game, names, view);
  bool played = false;
  const auto failure =
      watch(session, request, arguments.has("in-process"), [&](const RoundReport& round) {
        played = true;
        replay.add(round);
      });
  if (!played && !failure) throw SpecError(episode_not_reached);
  replay.finish();
  if (!failure) return done;
  std::fflush(stdout);
  std::fputc('\n', stderr);
  print_diagnostic(fault_text(*failure, request));
  return disqualified;
}

const bool offered = offer({
    .name = "replay",
    .order = 30,
    .words = "SPEC PLAYER OPPONENT...",
    .summary = "Show one match round by round, with the values that its players report (probes).",
    .flags = {{"repetition", "N", "Which repetition of the match, from 0 (default: 0)."},
              {"episode", "N", "Which of the repetition's episodes, from 0 (default: 0)."},
              set_flag(),
              {"rounds", "FIRST-LAST", "List each of these rounds, counted from 1."},
              {"all", "", "List every round, even where play repeats."},
              {"probe", "TEXT", "Show the probes whose names contain this. Repeatable.", true},
              {"compared", "NAME",
               "Show the match as `tourney compare` plays it, with NAME as A or B."},
              {"out", "DIR", "The run's folder, which holds the moves of slow players."},
              {"call", "", "Ask a slow player for any move that is not kept there."},
              {"in-process", "", "Play in this process, so that a debugger can stop in a plugin."}},
    .examples = {"tourney replay tournament.yaml cjal tit-for-tat",
                 "tourney replay sweep.yaml cjal cjal --set noise=0.05 --repetition 7",
                 "gdb --args tourney replay tournament.yaml my-idea defector --in-process"},
    .run = replay,
});

}  // namespace

ReplayRequest match_of(const Spec& spec, const std::vector<std::string>& names, bool any_may_meet) {
  const Tournament& tournament = spec.tournaments.front();
  const EntrantIndex index(tournament.entrants);
  Pairing wanted;
  for (const std::string& name : names) {
    for (const Disqualification& fault : disqualified_before_play(spec)) {
      if (fault.entrant == name) throw SpecError(name + " is disqualified: " + fault.cause);
    }
    wanted.push_back(index.entrant(name));
  }
  ReplayRequest request{tournament.rules, {}};
  for (const std::uint32_t entrant : pairing_of(wanted, tournament, any_may_meet)) {
    request.seats.push_back(TaskEntrant::of((*tournament.entrants)[entrant]));
  }
  return request;
}

std::vector<std::string> seat_names(const ReplayRequest& request) {
  std::vector<std::string> names;
  names.reserve(request.seats.size());
  for (const TaskEntrant& seat : request.seats) names.push_back(seat.name);
  return names;
}

}  // namespace tourney::host::cli
