#include "check/scenario.hpp"

#include <algorithm>
#include <ctime>

#include "check/automaton_audit.hpp"
#include "tally/figures.hpp"
#include "worker/task.hpp"

namespace tourney::run {
namespace {

constexpr std::uint32_t most_states = 1024;
/// A prime, so that the interruptions fall at every phase of a short cycle.
constexpr std::uint64_t rounds_between_crowds = 13;

struct BoutTask : Bout {
  static constexpr const char* name = "bout";
  using Reply = BoutResult;

  void serialize(auto& archive) {
    archive(rules, entries, seat, partners, repetitions, lanes, skip, reversed, watched, audited,
            crowded, nameless);
  }

  void perform(Bench& bench, const Send<Reply>& send) const {
    std::deque<match::Contestant> contestants;
    std::vector<match::Fixture> fixtures;
    for (const Entry& entry : entries) contestants.push_back(bench.unguarded_contestant(entry));
    for (const Partner partner : partners) {
      const auto* opponent = &contestants.emplace_back(
          sparring_partner(partner, nameless ? "partner" : habit(partner)));
      for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        fixtures.push_back({std::vector(rules.game.seats(), opponent), 0, repetitions});
        fixtures.back().seats[seat] = &contestants[entry];
      }
    }

    Reply reply;
    if (reversed) std::reverse(fixtures.begin(), fixtures.end());
    const std::clock_t start = std::clock();
    std::vector<match::Played> results = watched
                                             ? play_watched(bench, fixtures, reply.contradiction)
                                             : match::Referee(rules, options(bench)).play(fixtures);
    reply.cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (reversed) std::reverse(results.begin(), results.end());

    const match::Figures figures(rules);
    for (match::Played& played : results) {
      const Partner partner = partners[reply.pairings.size() / entries.size()];
      reply.pairings.push_back({partner, played.tally.encode(), {}, figures.random(played.tally)});
      for (match::MatchMoves& moves : played.moves) {
        reply.pairings.back().moves.push_back(std::move(moves.seats[seat]));
      }
      reply.rounds_simulated += played.rounds_simulated;
    }
    send(reply);
  }

  [[nodiscard]] match::RefereeOptions options(const Bench& bench) const {
    return {.lanes = lanes, .skip = skip, .whereabouts = &bench.whereabouts()};
  }

  std::vector<match::Played> play_watched(Bench& bench, std::span<const match::Fixture> fixtures,
                                          std::string& contradiction) const {
    spec::Rules brief = rules;
    brief.rounds = std::min<std::uint64_t>(3, rules.rounds);
    match::Referee crowd(brief, options(bench));
    AutomatonAudit audit(
        audited ? crowd.automaton(*fixtures[0].seats[seat], seat, most_states) : match::Automaton{},
        rules.game, seat);
    std::uint64_t seen = 0;
    match::RefereeOptions watching = options(bench);
    watching.spectator = [&](const match::RoundReport& round) {
      audit.see(round);
      if (!crowded || ++seen % rounds_between_crowds != 0) return;
      const match::Fixture other{fixtures[seen % fixtures.size()].seats, seen, 1};
      crowd.play({&other, 1});
    };
    std::vector<match::Played> results = match::Referee(rules, watching).play(fixtures);
    contradiction = audit.contradiction();
    return results;
  }
};
const bool offered = offer_task<BoutTask>();

}  // namespace

BoutResult hold_bout(Pool& pool, const Bout& bout) {
  BoutResult result;
  Job job = job_of(BoutTask{bout}, [&](BoutResult&& reply) { result = std::move(reply); });
  if (bout.fresh) job.place = Job::Place::fresh;
  auto mishap = pool.perform(std::move(job));
  result.mishap = std::move(mishap);
  return result;
}

}  // namespace tourney::run
