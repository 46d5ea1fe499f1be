// The process behind the classes of `tourney.rl`. It writes a line of JSON that describes the
// environments, and serves them. If it fails, its last line is the error.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

#include "cli/commands/serve.hpp"
#include "cli/flags.hpp"
#include "cli/shipped_specs.hpp"
#include "environment/environment_task.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "run/slow/kept_moves.hpp"
#include "spec/yaml/node.hpp"

namespace tourney::host::cli {
namespace {

constexpr std::uint32_t most_environments = 1'000'000;

void refuse_other_uses(const Spec& spec) {
  const Rules& rules = spec.tournaments.front().rules;
  if (spec.tournaments.size() > 1) {
    throw SpecError(fmt::format(
        "an environment has one game and one set of rules, and this spec has {}. Choose a value of "
        "{} with `overrides`",
        spec.tournaments.size(), fmt::join(spec.sweep_keys, " and ")));
  }
  if (rules.society) throw SpecError("an environment cannot play a `society`; leave that key out");
  if (rules.until_stable > 0) {
    throw SpecError(
        "an environment cannot play `until_stable`, since it does not know the agent's policy; "
        "give `rounds` or `end_probability`");
  }
}

EnvironmentSettings settings_of(const Arguments& arguments) {
  const auto whole = [&](const char* flag, const char* called, std::uint32_t most) {
    return static_cast<std::uint32_t>(
        parse_whole(called, arguments.value(flag).value_or(""), 1, most));
  };
  return {.count = whole("count", "num_envs", most_environments),
          .agent_seats = {},
          .agent_name = arguments.value("name").value_or(""),
          .memory = whole("memory", "memory", ObservationLayout::most_memory),
          .per_draw = whole("per-draw", "envs_per_draw", most_environments),
          .socket = static_cast<int>(whole("socket", "--socket", INT_MAX)),
          .shared_memory = static_cast<int>(whole("shared-memory", "--shared-memory", INT_MAX))};
}

std::vector<std::uint32_t> agent_seats(const Arguments& arguments, const Game& game) {
  std::vector<std::uint32_t> seats;
  for (const std::string& typed : arguments.all("seat")) {
    const auto seat = static_cast<std::uint32_t>(parse_whole("seat", typed, 0, game.seats() - 1));
    if (std::count(seats.begin(), seats.end(), seat) > 0) {
      throw SpecError(fmt::format("seat {} is given twice", seat));
    }
    seats.push_back(seat);
  }
  return seats.empty() ? EnvironmentSettings{}.opponent_seats(game) : seats;
}

Json description_of(const Tournament& tournament, const EnvironmentSettings& settings,
                    const Exchange& exchange) {
  const Game& game = tournament.rules.game;
  Json description{{"opponent_seats", settings.opponent_seats(game)}};
  for (const Entrant& entrant : *tournament.entrants)
    description["players"].push_back(entrant.name);
  for (std::size_t agent = 0; agent < settings.agent_seats.size(); ++agent) {
    const std::uint32_t seat = settings.agent_seats[agent];
    description["agents"].push_back({{"seat", seat},
                                     {"actions", game.actions[seat]},
                                     {"observation_sizes", exchange.layouts[agent].sizes()}});
  }
  for (const Exchange::Array& array : exchange.arrays) {
    description["arrays"][array.name] = {
        {"shape", array.shape}, {"dtype", array.type}, {"offset", array.offset}};
  }
  return description;
}

Status serve(Arguments arguments) {
  EnvironmentSettings settings = settings_of(arguments);
  const NodePtr written =
      Document::load(find_spec(arguments.words.at(0)), arguments.all("set")).with_overrides();
  // With agents in every seat nobody is drawn, but a spec must have a player.
  if (!arguments.has("seat") && !written->find("players")) {
    arguments.flags["set"].emplace_back("players=[random]");
  }
  Session session = open_session(arguments, 1);
  refuse_other_uses(session.spec());
  keep_moves_in(session, {});
  const Tournament& tournament = session.spec().tournaments.front();
  settings.agent_seats = agent_seats(arguments, tournament.rules.game);

  const Exchange exchange(tournament.rules, settings);
  Json description = description_of(tournament, settings, exchange);
  description["seed"] = written->find("seed") ? Json(tournament.rules.seed) : Json();
  tell_caller(description);

  const std::optional<TaskFailure> failure = serve_environments(session, settings);
  if (!failure) return done;
  if (failure->seat < 0) throw std::runtime_error("the environment failed: " + failure->cause);
  const std::uint32_t culprit =
      exchange.seated[failure->pairing * tournament.rules.game.seats() + failure->seat];
  throw std::runtime_error(fmt::format("{} faulted in round {}: {}",
                                       tournament.entrants->at(culprit).name, failure->round + 1,
                                       failure->cause));
}

Status environment(const Arguments& arguments) try {
  return serve(arguments);
} catch (const std::exception& error) {
  const bool in_spec = dynamic_cast<const SpecError*>(&error) != nullptr;
  tell_caller({{"error", error.what()}, {"in_spec", in_spec}});
  return in_spec ? bad_input : failed;
}

const bool offered = offer({
    .name = "environment",
    .words = "SPEC",
    .summary = "Run environments for the Python process that started it.",
    .flags = {set_flag(),
              {"count", "N", "How many environments."},
              {"seat", "N", "A seat of the caller's (default: all). Repeatable.", true},
              {"name", "TEXT", "The name of the caller's agents."},
              {"memory", "N", "The rounds in an observation."},
              {"per-draw", "N", "How many environments may share a draw of opponents."},
              {"socket", "N", "The descriptor on which requests come."},
              {"shared-memory", "N", "The descriptor of the memory for the arrays."}},
    .run = environment,
});

}  // namespace
}  // namespace tourney::host::cli
