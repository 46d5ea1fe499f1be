#include "check/scenario.hpp"

#include <algorithm>
#include <ctime>

#include "check/automaton_audit.hpp"
#include "tally/figures.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

constexpr std::uint32_t most_states = 1024;
/// How often a crowded scenario plays another match. A prime, so that it happens at every phase of
/// a short cycle.
constexpr std::uint64_t rounds_between_crowds = 13;

struct ScenarioTask : Scenario {
  static constexpr const char* name = "scenario";
  using Reply = ScenarioResult;

  void serialize(auto& archive) {
    archive(rules, entrants, seat, opponents, repetitions, lanes, skip, reversed, watched, audited,
            crowded, nameless, only_seated);
  }

  void perform(WorkerContext& context, const Send<Reply>& send) const {
    std::deque<LoadedEntrant> players;
    std::vector<PairingMatches> pairings;
    for (const TaskEntrant& entrant : entrants) players.push_back(context.load_unguarded(entrant));
    if (only_seated) {
      const auto reason = Referee(rules, options(context)).refusal(players.front(), seat);
      if (!reason) return send({});
      Fault refusal(*reason);
      refusal.refusal = true;
      throw Fault(refusal);
    }
    for (const TestOpponent opponent : opponents) {
      const auto* loaded = &players.emplace_back(
          test_opponent(opponent, nameless ? "partner" : description_of(opponent)));
      for (std::size_t entrant = 0; entrant < entrants.size(); ++entrant) {
        pairings.push_back({std::vector(rules.game.seats(), loaded), 0, repetitions});
        pairings.back().seats[seat] = &players[entrant];
      }
    }

    Reply reply;
    if (reversed) std::reverse(pairings.begin(), pairings.end());
    const std::clock_t start = std::clock();
    std::vector<PlayResult> results = watched ? play_watched(context, pairings, reply.contradiction)
                                              : Referee(rules, options(context)).play(pairings);
    reply.cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (reversed) std::reverse(results.begin(), results.end());

    const Figures figures(rules);
    for (PlayResult& played : results) {
      const TestOpponent opponent = opponents[reply.pairings.size() / entrants.size()];
      reply.pairings.push_back({opponent, played.tally.encode(), {}, figures.random(played.tally)});
      for (MatchRecord& record : played.records) {
        reply.pairings.back().moves.push_back(std::move(record.moves[seat]));
        if (record.players.empty()) continue;
        reply.pairings.back().knowledge.push_back(std::move(record.players[seat].knowledge));
      }
      reply.rounds_simulated += played.rounds_simulated;
    }
    send(reply);
  }

  [[nodiscard]] RefereeOptions options(const WorkerContext& context) const {
    return {.lanes = lanes, .skip = skip, .marker = &context.marker()};
  }

  std::vector<PlayResult> play_watched(WorkerContext& context,
                                       std::span<const PairingMatches> pairings,
                                       std::string& contradiction) const {
    Rules brief = rules;
    brief.rounds = std::min<std::uint64_t>(3, rules.rounds);
    Referee crowd(brief, options(context));
    AutomatonAudit audit(
        audited ? crowd.automaton(*pairings[0].seats[seat], seat, most_states) : Automaton{},
        rules.game, seat);
    std::uint64_t seen = 0;
    std::vector<PlayResult> results(pairings.size());
    for (std::size_t i = 0; i < pairings.size(); ++i) {
      for (std::uint64_t repetition = 0; repetition < repetitions; ++repetition) {
        context.count_pairings_from(i);
        SingleMatch match(rules, {pairings[i].seats, repetition}, context.marker());
        while (!match.done()) {
          audit.see(match.step());
          if (!crowded || ++seen % rounds_between_crowds != 0) continue;
          const PairingMatches other{pairings[seen % pairings.size()].seats, seen, 1};
          crowd.play({&other, 1});
        }
        PlayResult played = match.finish();
        results[i].tally += played.tally;
        results[i].rounds_simulated += played.rounds_simulated;
        std::move(played.records.begin(), played.records.end(),
                  std::back_inserter(results[i].records));
      }
    }
    contradiction = audit.contradiction();
    return results;
  }
};
const bool offered = offer_task<ScenarioTask>();

}  // namespace

ScenarioResult play_scenario(Pool& pool, const Scenario& scenario) {
  ScenarioResult result;
  Job job =
      job_of(ScenarioTask{scenario}, [&](ScenarioResult&& reply) { result = std::move(reply); });
  if (scenario.fresh) job.place = Job::Place::fresh;
  auto failure = pool.perform(std::move(job));
  result.failure = std::move(failure);
  return result;
}

}  // namespace tourney::host
