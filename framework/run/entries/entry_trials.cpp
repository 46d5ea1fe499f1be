#include "run/entries/entry_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "match/players/test_opponent.hpp"
#include "match/single_match.hpp"
#include "model/contest/fault_text.hpp"
#include "model/seats.hpp"
#include "run/journal/match_records.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

constexpr std::array test_opponents{TestOpponent::first_action, TestOpponent::last_action,
                                    TestOpponent::copy,         TestOpponent::contrary,
                                    TestOpponent::cycle,        TestOpponent::sum,
                                    TestOpponent::random};

struct TrialTask {
  static constexpr const char* name = "entry trial";
  using Reply = std::string;

  Rules rules;
  TaskEntrant entry;
  Seats seats = 1;

  void serialize(auto& archive) { archive(rules, entry, seats); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    constexpr std::uint64_t random_matches = 4;
    const LoadedEntrant entrant = context.load_entrant(entry);
    std::string moves;
    bool reproducible = true;
    for (Seats left = seats; left != 0; left &= left - 1) {
      for (std::size_t i = 0; i < test_opponents.size(); ++i) {
        const LoadedEntrant opponent = test_opponent(test_opponents.at(i), "test opponent");
        PairingMatches matches{std::vector(rules.game.seats(), &opponent), 0,
                               test_opponents.at(i) == TestOpponent::random ? random_matches : 1};
        matches.seats[std::countr_zero(left)] = &entrant;
        context.count_pairings_from(i);
        PlayResult played = std::move(context.referee(rules, 1).play({&matches, 1})[0]);
        reproducible &= played.irreproducible_seats == 0;
        moves += pack_records(std::move(played.records), rules);
      }
    }
    send(reproducible ? hash_of(moves) : "");
  }
};

struct MatchStartTask {
  static constexpr const char* name = "match start";
  using Reply = MatchStart;

  Rules rules;
  std::vector<TaskEntrant> seats;
  std::uint64_t rounds = 0;

  void serialize(auto& archive) { archive(rules, seats, rounds); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    const std::vector<LoadedEntrant> entrants = context.load_entrants(seats);
    PairingMatches pairing;
    for (const LoadedEntrant& entrant : entrants) pairing.seats.push_back(&entrant);
    SingleMatch match(rules, pairing, context.marker(), false);
    const auto goes_on = [&] { return !match.done() && match.episode() == 0; };
    MatchStart start;
    for (std::uint64_t round = 0; round < rounds && goes_on(); ++round) {
      const RoundReport& report = match.step();
      start.moves.insert(start.moves.end(), report.executed.begin(), report.executed.end());
      start.opening += report.opening ? 1 : 0;
    }
    start.whole = !goes_on();
    send(start);
  }
};
const bool offered = offer_task<TrialTask>() && offer_task<MatchStartTask>();

Rules trial_rules(Rules rules, std::uint64_t longest) {
  rules.rounds = rules.rounds == 0 ? longest : std::min(rules.rounds, longest);
  for (std::uint64_t& length : rules.lengths) length = std::min(length, longest);
  rules.min_rounds = std::min(rules.min_rounds, rules.rounds);
  rules.episodes = std::min<std::uint64_t>(rules.episodes, 2);
  rules.final_window = rules.episodes > 1 ? 1 : 0;
  rules.until_stable = 0;
  rules.society = {};
  rules.record = {.moves = true};
  return rules;
}

}  // namespace

std::vector<EntryTrial> try_entries(Pool& pool, const Tournament& tournament,
                                    const std::vector<std::uint32_t>& entrants,
                                    std::uint64_t longest) {
  const Rules rules = trial_rules(tournament.rules, longest);
  const bool one_seat = rules.game.symmetric() || tournament.rules.society;
  const std::vector<Seats> held =
      one_seat ? std::vector<Seats>(tournament.entrants->size(), 1) : seats_held(tournament);
  std::vector<std::size_t> tried;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    if (!(*tournament.entrants)[entrants[i]].strategy->slow()) tried.push_back(i);
  }
  std::vector<EntryTrial> trials(entrants.size());
  pool.perform_all(tried.size(), [&](std::size_t number) {
    const std::uint32_t entrant = entrants[tried[number]];
    EntryTrial& trial = trials[tried[number]];
    TrialTask task{rules, TaskEntrant::of((*tournament.entrants)[entrant]),
                   std::max<Seats>(held[entrant], 1)};
    task.entry.stream_key = "entry";
    return job_of(
        task, [&trial](std::string&& signature) { trial.signature = std::move(signature); },
        [&trial](const std::optional<TaskFailure>& failure) {
          if (!failure) return;
          trial.fault = bounded_cause(failure->cause);
          trial.where = fmt::format(
              "in round {} against an opponent that {}", failure->round + 1,
              description_of(test_opponents.at(failure->pairing % test_opponents.size())));
        });
  });
  return trials;
}

std::vector<MatchStart> match_starts(Pool& pool, const Tournament& tournament,
                                     const std::vector<Pairing>& pairings, std::uint64_t rounds) {
  std::vector<MatchStart> starts(pairings.size());
  pool.perform_all(pairings.size(), [&](std::size_t i) {
    MatchStartTask task{tournament.rules, {}, rounds};
    task.rules.record = {};
    for (const std::uint32_t entrant : pairings[i]) {
      task.seats.push_back(TaskEntrant::of((*tournament.entrants)[entrant]));
    }
    return job_of(task, [&start = starts[i]](MatchStart&& played) { start = std::move(played); });
  });
  return starts;
}

}  // namespace tourney::host
