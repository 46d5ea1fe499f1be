#include "replay/replay_task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "plugin/meter/shared_logs.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Consecutive steps of a match. A step is a round of the opening or of play.
struct RoundChunk {
  std::vector<std::uint32_t> probe_seats;
  std::vector<std::string> probe_names;
  /// For each step, each seat's intended move then each seat's executed one, then what they saw.
  std::vector<std::uint8_t> moves;
  std::vector<std::uint16_t> events;
  std::vector<double> probes;

  void serialize(auto& archive) { archive(probe_seats, probe_names, moves, events, probes); }

  void add(const RoundReport& round) {
    moves.insert(moves.end(), round.intended.begin(), round.intended.end());
    moves.insert(moves.end(), round.executed.begin(), round.executed.end());
    moves.insert(moves.end(), round.seen.begin(), round.seen.end());
    for (const ProbeReading& probe : round.probes) {
      probes.push_back(probe.value);
      if (!events.empty()) continue;
      probe_seats.push_back(probe.seat);
      probe_names.push_back(probe.name);
    }
    events.push_back(static_cast<std::uint16_t>(round.event));
  }

  void read(std::size_t step, const Game& game, RoundReport& round) const {
    const std::size_t seats = game.seats();
    const std::size_t each = moves.size() / events.size();
    const std::uint8_t* own = &moves[each * step];
    round.intended.assign(own, own + seats);
    round.executed.assign(own + seats, own + 2 * seats);
    round.seen.assign(own + 2 * seats, own + each);
    round.event = events[step];
    round.outcome = game.outcome_of(round.event);
    for (std::size_t i = 0; i < probe_names.size(); ++i) {
      if (i == round.probes.size()) round.probes.push_back({probe_seats[i], probe_names[i]});
      round.probes[i].value = probes[step * probe_names.size() + i];
    }
  }
};

struct ReplayTask : ReplayRequest {
  static constexpr const char* name = "replay";
  using Reply = RoundChunk;

  /// The steps that the caller already has.
  std::uint64_t known = 0;
  std::uint64_t longest_chunk = 1;

  void serialize(auto& archive) {
    archive(rules, seats, repetition, rounds, episode, promptly, known, longest_chunk);
  }

  void perform(WorkerContext& context, const Send<RoundChunk>& send) const {
    const std::vector<LoadedEntrant> entrants = context.load_entrants(seats);
    PairingMatches pairing{{}, repetition, 1};
    for (const LoadedEntrant& entrant : entrants) pairing.seats.push_back(&entrant);
    RoundChunk chunk;
    SingleMatch match(rules, pairing, context.marker());
    while (!match.done() && match.episode() < episode) match.step();
    for (std::uint64_t steps = 1; !match.done() && match.episode() == episode; ++steps) {
      const RoundReport& round = match.step();
      if (steps > known) chunk.add(round);
      // Early steps go singly, so that a short match loses none to a crash.
      const std::uint64_t wanted = promptly ? steps / 256 : longest_chunk;
      if (chunk.events.size() >= std::clamp<std::uint64_t>(wanted, 1, longest_chunk)) {
        send(std::exchange(chunk, {}));
      }
      if (!round.opening && round.round + 1 == rounds) break;
    }
    send(chunk);
  }
};
const bool offered = offer_task<ReplayTask>();

}  // namespace

std::optional<TaskFailure> watch(Session& session, const ReplayRequest& request, bool in_process,
                                 const std::function<void(const RoundReport&)>& visit) {
  constexpr std::uint64_t longest_chunk = 1024;
  if (const SharedLogs* logs = session.plugins().logs()) logs->show_output();
  ReplayTask task{request, 0, in_process ? 1 : longest_chunk};
  // The policies stay, since a plugin may fail when one is read or saved.
  task.rules.record = {};
  task.rules.record.policies = request.rules.record.policies;
  task.rules.record.knowledge = request.rules.record.knowledge;
  const std::uint64_t opening = task.rules.random_opening;
  std::uint64_t steps = 0;
  RoundReport round;
  const auto receive = [&](RoundChunk&& chunk) {
    for (std::size_t step = 0; step < chunk.events.size(); ++step, ++steps) {
      chunk.read(step, request.rules.game, round);
      round.opening = steps < opening;
      round.round = round.opening ? steps : steps - opening;
      visit(round);
    }
  };
  if (in_process) return perform_here(session.plugins(), task, receive);

  auto failure = perform(session.pool(), task, receive);
  if (failure && failure->episode == request.episode && failure->round > 0 &&
      steps < opening + failure->round) {
    // The last chunk was lost with the worker, so play again up to the round before the failure.
    task.known = steps;
    task.rounds = failure->round;
    task.longest_chunk = 1;
    perform(session.pool(), task, receive);
  }
  return failure;
}

std::string fault_text(const TaskFailure& failure, const ReplayRequest& request) {
  return fmt::format("{} faulted in {}round {}: {}",
                     failure.seat >= 0 ? request.seats.at(failure.seat).name : "the match",
                     request.rules.episodes > 1 ? fmt::format("episode {}, ", failure.episode) : "",
                     failure.round + 1, failure.cause);
}

}  // namespace tourney::host
