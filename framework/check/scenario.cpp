#include "check/scenario.hpp"

#include <algorithm>
#include <ctime>

#include "check/automaton_audit.hpp"
#include "tally/figures.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

constexpr std::uint32_t most_states = 1024;
/// A prime, so that the interruptions fall at every phase of a short cycle.
constexpr std::uint64_t rounds_between_crowds = 13;

struct ScenarioTask : Scenario {
  static constexpr const char* name = "scenario";
  using Reply = ScenarioResult;

  void serialize(auto& archive) {
    archive(rules, entries, seat, partners, repetitions, lanes, skip, reversed, watched, audited,
            crowded, nameless);
  }

  void perform(WorkerContext& context, const Send<Reply>& send) const {
    std::deque<LoadedEntrant> contestants;
    std::vector<PairingMatches> fixtures;
    for (const TaskEntrant& entry : entries)
      contestants.push_back(context.unguarded_contestant(entry));
    for (const TestOpponent partner : partners) {
      const auto* opponent =
          &contestants.emplace_back(test_opponent(partner, nameless ? "partner" : habit(partner)));
      for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        fixtures.push_back({std::vector(rules.game.seats(), opponent), 0, repetitions});
        fixtures.back().seats[seat] = &contestants[entry];
      }
    }

    Reply reply;
    if (reversed) std::reverse(fixtures.begin(), fixtures.end());
    const std::clock_t start = std::clock();
    std::vector<PlayResult> results = watched ? play_watched(context, fixtures, reply.contradiction)
                                              : Referee(rules, options(context)).play(fixtures);
    reply.cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (reversed) std::reverse(results.begin(), results.end());

    const Figures figures(rules);
    for (PlayResult& played : results) {
      const TestOpponent partner = partners[reply.pairings.size() / entries.size()];
      reply.pairings.push_back({partner, played.tally.encode(), {}, figures.random(played.tally)});
      for (MatchMoves& moves : played.moves) {
        reply.pairings.back().moves.push_back(std::move(moves.seats[seat]));
      }
      reply.rounds_simulated += played.rounds_simulated;
    }
    send(reply);
  }

  [[nodiscard]] RefereeOptions options(const WorkerContext& context) const {
    return {.lanes = lanes, .skip = skip, .marker = &context.marker()};
  }

  std::vector<PlayResult> play_watched(WorkerContext& context,
                                       std::span<const PairingMatches> fixtures,
                                       std::string& contradiction) const {
    Rules brief = rules;
    brief.rounds = std::min<std::uint64_t>(3, rules.rounds);
    Referee crowd(brief, options(context));
    AutomatonAudit audit(
        audited ? crowd.automaton(*fixtures[0].seats[seat], seat, most_states) : Automaton{},
        rules.game, seat);
    std::uint64_t seen = 0;
    std::vector<PlayResult> results(fixtures.size());
    for (std::size_t i = 0; i < fixtures.size(); ++i) {
      for (std::uint64_t repetition = 0; repetition < repetitions; ++repetition) {
        context.count_fixtures_from(i);
        SingleMatch match(rules, {fixtures[i].seats, repetition}, context.marker());
        while (!match.done()) {
          audit.see(match.step());
          if (!crowded || ++seen % rounds_between_crowds != 0) continue;
          const PairingMatches other{fixtures[seen % fixtures.size()].seats, seen, 1};
          crowd.play({&other, 1});
        }
        PlayResult played = match.finish();
        results[i].tally += played.tally;
        results[i].rounds_simulated += played.rounds_simulated;
        std::move(played.moves.begin(), played.moves.end(), std::back_inserter(results[i].moves));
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
