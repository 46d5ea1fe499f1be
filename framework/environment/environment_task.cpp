#include "environment/environment_task.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <set>

#include "environment/environments.hpp"
#include "match/guard_signals.hpp"
#include "match/players/test_opponent.hpp"
#include "model/error.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Sends the byte back, and replaces it with the next. False once the caller has gone.
bool await_request(int socket, std::uint8_t& request) {
  if (send(socket, &request, 1, MSG_NOSIGNAL) != 1) return false;
  ssize_t count = 0;
  do {
    count = recv(socket, &request, 1, 0);
  } while (count < 0 && errno == EINTR);
  return count == 1;
}

struct EnvironmentTask {
  static constexpr const char* name = "environments";
  using Reply = bool;

  Rules rules;
  EnvironmentSettings settings;
  std::vector<TaskEntrant> entrants{};
  /// Whether a guard watches any entrant, and one entrant of each strategy that it watches.
  bool guarded = false;
  std::vector<std::uint32_t> rehearsed{};

  void serialize(auto& archive) { archive(rules, settings, entrants, guarded, rehearsed); }

  void perform(WorkerContext& context, const Send<Reply>& /*send*/) const {
    for (const int own : {settings.socket, settings.shared_memory}) fcntl(own, F_SETFD, FD_CLOEXEC);
    Exchange exchange(rules, settings);
    std::vector<LoadedEntrant> opponents;
    opponents.reserve(entrants.size());
    for (std::uint32_t entrant = 0; entrant < entrants.size(); ++entrant) {
      // A failure before play names the first environment.
      std::fill_n(exchange.seated, rules.game.seats(), entrant);
      validate(context, opponents.emplace_back(context.load_entrant(entrants[entrant])));
      if (std::binary_search(rehearsed.begin(), rehearsed.end(), entrant)) {
        rehearse(context, opponents.back());
      }
    }
    if (GuardSignals::must_restart()) return;

    Environments environments(rules, settings, guarded, opponents, exchange, context.marker());
    for (std::uint8_t request = 0; await_request(settings.socket, request);) {
      if (request % 2 == 1) {
        environments.reset();
      } else {
        environments.step();
      }
    }
  }

  /// The spec's own pairings may not have put the entrant in these seats.
  void validate(WorkerContext& context, const LoadedEntrant& opponent) const {
    for (const std::uint32_t seat : settings.opponent_seats(rules.game)) {
      if (const auto refusal = context.referee(rules).refusal(opponent, seat)) {
        throw SpecError(
            fmt::format("{} cannot play in seat {}: {}", opponent.name(), seat, *refusal));
      }
    }
  }

  /// Plays a few short matches, so that a guard finds most hidden state before the caller has seen
  /// any move that it spoiled.
  void rehearse(WorkerContext& context, const LoadedEntrant& opponent) const {
    const Rules brief{.game = rules.game, .rounds = 64, .reveal = rules.reveal};
    const LoadedEntrant stand_in = test_opponent(TestOpponent::random, settings.agent_name);
    PairingMatches matches{std::vector(rules.game.seats(), &opponent), 0, 4};
    for (const std::uint32_t seat : settings.agent_seats) matches.seats[seat] = &stand_in;
    try {
      context.referee(brief).play({&matches, 1});
    } catch (const Fault&) {
      // Any other fault counts only if it recurs under the real rules.
      if (GuardSignals::must_restart()) throw;
    }
  }
};
const bool offered = offer_task<EnvironmentTask>();

}  // namespace

std::optional<TaskFailure> serve_environments(Session& session,
                                              const EnvironmentSettings& settings) {
  const Tournament& tournament = session.spec().tournaments.front();
  EnvironmentTask task{tournament.rules, settings};
  std::set<const StrategyInfo*> watched;
  for (const Entrant& entrant : *tournament.entrants) {
    if (settings.agent_seats.size() == tournament.rules.game.seats()) break;
    bool is_new = false;
    bool slow = false;
    each_player({entrant}, [&](const Entrant& player) {
      is_new |= !is_bundled(player.strategy->plugin.native()) &&
                watched.insert(player.strategy.get()).second;
      slow |= player.strategy->slow();
    });
    if (is_new && !slow) task.rehearsed.push_back(static_cast<std::uint32_t>(task.entrants.size()));
    task.entrants.push_back(TaskEntrant::of(entrant));
  }
  task.guarded = !watched.empty();
  // The caller may take any time between two steps.
  session.pool().set_budget(session.pool().budget(), INFINITY);
  return perform(session.pool(), task, [](bool&&) {});
}

}  // namespace tourney::host
