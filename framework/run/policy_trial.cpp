#include "run/policy_trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "match/abi_size.hpp"
#include "model/contest/entry.hpp"
#include "model/error.hpp"
#include "model/policy_source.hpp"
#include "run/trial_player.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// A policy with more memories than this is slow to read, and is tried at one age only.
constexpr std::uint32_t many_memories = 64;

/// The most by which the chance of a move differs.
double gap_between(const Policy& a, const Policy& b) {
  double gap = 0;
  for (std::size_t at = 0; at < std::min(a.choices.size(), b.choices.size()); ++at) {
    for (std::size_t action = 0; action < a.actions; ++action) {
      gap = std::max(gap, std::abs(a.chance(at, action) - b.chance(at, action)));
    }
  }
  return gap;
}

using Moves = std::vector<Action>;
/// Shows a round, of an opening or of play.
using Show = void (TrialPlayer::*)(const Moves&);

/// After a run of `usual`, whether one round of `odd` switches the policy, and one of `usual`
/// switches it back.
bool switches_after_run(TrialPlayer& learner, Show show, const Moves& usual, const Moves& odd) {
  constexpr double switched = 0.3;
  constexpr double same = 0.05;
  for (int round = 0; round < 4; ++round) (learner.*show)(usual);
  const Policy before = learner.policy();
  const auto gap_after = [&](const Moves& moves) {
    (learner.*show)(moves);
    return gap_between(before, learner.policy());
  };
  for (int round = 0; round < 4; ++round) (learner.*show)(usual);
  for (int trial = 0; trial < 2; ++trial) {
    if (gap_after(usual) > same || gap_after(odd) < switched || gap_after(usual) > same)
      return false;
  }
  return true;
}

/// Learning can also switch a policy that is near a tie, but the next run, of the other joint
/// action, then carries it away from the tie. So two runs in a row must show it.
bool switches_both_ways(TrialPlayer& learner, Show show, int runs) {
  for (const auto& [first, second] : {std::pair{0, 3}, {2, 1}, {0, 1}}) {
    Moves usual = learner.corner(first);
    Moves odd = learner.corner(second);
    bool switched_before = false;
    for (int run = 0; run < runs; ++run) {
      const bool switches = switches_after_run(learner, show, usual, odd);
      if (switches && switched_before) return true;
      switched_before = switches;
      std::swap(usual, odd);
    }
  }
  return false;
}

struct HistoryTask {
  static constexpr const char* name = "hidden history";
  using Reply = bool;

  TaskEntrant tried;
  Game game;

  void serialize(auto& archive) { archive(tried, game); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    const LoadedEntrant entrant = context.load_unguarded(tried);
    if (!entrant.is_learner()) return;
    for (std::uint32_t seat = 0; seat < (game.symmetric() ? 1 : game.seats()); ++seat) {
      try {
        if (policy_reads_history(entrant, conditions_for(entrant, game, seat), context.marker())) {
          return send(true);
        }
      } catch (const std::runtime_error&) {
        continue;  // It has no policy in this seat, or a fault that play will find and blame.
      }
    }
  }
};
const bool offered = offer_task<HistoryTask>();

}  // namespace

bool policy_reads_history(const LoadedEntrant& entrant, const testing::Conditions& conditions,
                          CallMarker& marker) {
  const auto* hooks = entrant.extension<tourney_learner>(TOURNEY_EXT_LEARNER);
  const bool has_episodes = hooks != nullptr && known_members(*hooks).start_episode != nullptr;
  const auto shows_in_opening = [&](TrialPlayer& learner) {
    if (has_episodes) learner.player().start_episode();
    return switches_both_ways(learner, &TrialPlayer::open, 2);
  };
  // Moves differ most by history while they are half learned, so it is tried at several ages.
  for (const std::uint64_t age : {300, 100, 30, 10, 0}) {
    TrialPlayer learner(entrant, conditions, marker);
    learner.play(age, {}, age);
    if (shows_in_opening(learner)) return true;
    if (learner.policy().memories > many_memories) break;
    // It may keep no history in an opening, or have learned one move for all histories. Forced
    // rounds show the first, and teach it other moves.
    if (switches_both_ways(learner, &TrialPlayer::force, 4) || shows_in_opening(learner))
      return true;
  }
  return false;
}

std::map<std::string, std::string> refuse_hidden_histories(const Spec& spec, const Plugins& plugins,
                                                           const Budget& budget) {
  std::map<std::string, std::string> faults;
  // A few entrants of each strategy in each game stand for a large family or sweep.
  constexpr std::size_t most_tried = 8;
  std::map<std::pair<const StrategyInfo*, std::uint64_t>, std::size_t> tried;
  std::optional<Pool> pool;
  for (const Tournament& tournament : spec.tournaments) {
    const Rules& rules = tournament.rules;
    each_player(*tournament.entrants, [&](const Entrant& entrant) {
      const bool read = rules.record.policies || rules.until_stable > 0 || !entrant.learning;
      if (!read || entrant.from || entrant.searched || entrant.strategy->slow()) return;
      if (is_bundled(entrant.strategy->plugin.native())) return;
      if (tried[{entrant.strategy.get(), fingerprint(rules.game)}]++ >= most_tried) return;
      if (!pool) pool.emplace(plugins, 1).set_budget(budget);
      // A crash here recurs in play, where it is blamed.
      bool found = false;
      perform(*pool, HistoryTask{TaskEntrant::of(entrant), rules.game},
              [&](bool&& reads) { found = reads; });
      if (!found) return;
      const std::string cause =
          "cannot play: its `policy` seems to read a history that it keeps itself, since the last "
          "round alone switches it back and forth. Such a policy gives only the next move, and not "
          "how it would play with learning off. Give it a `remember` function, and have `policy` "
          "read the history only from its situation's `memory` "
          "(docs/reference/plugins/writing-learners.md)";
      if (!is_entry(entrant))
        throw SpecError(fmt::format("{}: {} {}", entrant.origin, entrant.name, cause));
      faults[entrant.strategy->plugin] = "it " + cause;
    });
  }
  return faults;
}

}  // namespace tourney::host
