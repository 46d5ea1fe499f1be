#include "check/learner_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <tourney/testing.hpp>

#include "check/findings.hpp"
#include "match/abi_size.hpp"
#include "match/lasting/policies.hpp"
#include "run/policy_trial.hpp"
#include "run/trial_player.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// Each trial throws a Finding, or the reason for which a call failed.
class HookTrials {
 public:
  HookTrials(const LoadedEntrant& entrant, const tourney_learner& hooks, const Game& game,
             std::uint32_t seat, CallMarker& marker)
      : entrant_(entrant),
        hooks_(hooks),
        marker_(marker),
        conditions_(conditions_for(entrant, game, seat)) {}

  void run() const {
    try_reading();
    if (hooks_.start_episode == nullptr) return;
    for (const std::uint64_t rounds : {0, 3, 10, 30, 100}) try_opening(rounds);
    if (hooks_.describe != nullptr && policy_reads_history(entrant_, conditions_, marker_)) {
      throw finding_of(Flaw::lasting_history,
                       "The last round alone switched its policy back and forth, so the policy "
                       "depends on history that `remember` does not keep.");
    }
    if (hooks_.save != nullptr && hooks_.load != nullptr) try_round_trip();
    if (hooks_.freeze != nullptr) try_freezing();
  }

 private:
  [[nodiscard]] std::unique_ptr<TrialPlayer> new_player() const {
    return std::make_unique<TrialPlayer>(entrant_, conditions_, marker_);
  }
  static void expect_same(const std::string& a, const std::string& b, Flaw flaw, const char* when) {
    const auto parts = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first;
    if (parts == a.end()) return;
    throw finding_of(flaw,
                     fmt::format("{}, its move in round {} changed.", when, parts - a.begin() + 1));
  }
  template <class Call>
  static auto call_hook(const char* action, Call call) {
    try {
      return call();
    } catch (const std::runtime_error& error) {
      throw finding_of(Flaw::failed_hook, fmt::format("When {}: {}", action, error.what()));
    }
  }
  [[nodiscard]] Policy policy_of(TrialPlayer& learner) const {
    if (hooks_.describe == nullptr) return {};
    return call_hook("its policy was read", [&] { return learner.policy(); });
  }
  [[nodiscard]] std::string saved(TrialPlayer& learner) const {
    if (hooks_.save == nullptr) return {};
    return call_hook("it was saved", [&] { return learner.player().save(); });
  }

  void try_reading() const {
    const auto watched = new_player();
    if (hooks_.watch_changes != nullptr) {
      call_hook("its policy was read", [&] { watched->player().watch_changes(trial_rounds / 10); });
    }
    const std::string moves = watched->play(1, [&, round = 0]() mutable {
      if (round++ % 7 != 0) return;
      static_cast<void>(policy_of(*watched));
      static_cast<void>(saved(*watched));
    });
    expect_same(new_player()->play(1), moves, Flaw::meddling_hook,
                "When it was saved and its policy read");
  }

  /// A player must not learn from an opening, so a new episode must undo all of it. Moves
  /// differ most by history while they are half learned, so this is tried after several lengths.
  void try_opening(std::uint64_t rounds_before) const {
    const auto trained = [&] {
      auto learner = new_player();
      learner->play(2, {}, rounds_before);
      learner->player().start_episode();
      return learner;
    };
    const auto untouched = trained();
    const Policy policy = policy_of(*untouched);
    untouched->player().start_episode();
    const std::string moves = untouched->play(2, {}, trial_rounds / 10);
    for (const int corner : {0, 3}) {
      const auto opened = trained();
      for (int round = 0; round < 8; ++round) opened->open(opened->corner(corner));
      if (!plays_alike(policy, policy_of(*opened))) {
        throw finding_of(Flaw::lasting_history, "A random opening changed its policy.");
      }
      opened->player().start_episode();
      expect_same(moves, opened->play(2, {}, trial_rounds / 10), Flaw::lasting_history,
                  "When the episode before had a random opening and no other round");
    }
  }

  void try_round_trip() const {
    const auto trained = new_player();
    const auto loaded = new_player();
    trained->play(3);
    const std::string knowledge = saved(*trained);
    call_hook("it was loaded", [&] { loaded->player().load(knowledge); });
    const bool draws = trained->player().drew();
    trained->player().start_episode();
    if (!plays_alike(policy_of(*trained), policy_of(*loaded))) {
      throw finding_of(Flaw::partial_save, "When it was saved and loaded, its policy changed.");
    }
    const std::string moves = trained->play(4);
    // It may draw on from its first stream, which a loaded player does not have.
    if (draws && !trained->player().drew()) return;
    expect_same(moves, loaded->play(4), Flaw::partial_save,
                "When it was saved and loaded between two episodes");
    if (saved(*trained) != saved(*loaded)) {
      throw finding_of(Flaw::partial_save,
                       "When it was saved and loaded between two episodes, it went on to learn "
                       "something else.");
    }
  }

  void try_freezing() const {
    std::string moves[2];
    for (const std::uint64_t script : {0, 1}) {
      const auto frozen = new_player();
      frozen->player().freeze();
      frozen->play(5 + script);
      const bool draws = frozen->player().drew();
      frozen->player().start_episode();
      moves[script] = frozen->play(7);
      const bool drew_again = frozen->player().drew();
      if (hooks_.describe != nullptr) expect_policy_played(*frozen);
      if (draws && !drew_again) return;
    }
    expect_same(moves[0], moves[1], Flaw::false_freeze,
                "When it was frozen, and had another opponent in the episode before");
  }

  void expect_policy_played(TrialPlayer& frozen) const {
    std::vector<Policy> policies;
    frozen.player().start_episode();
    const std::string moves = frozen.play(8, [&] { policies.push_back(policy_of(frozen)); });
    for (std::size_t round = 0; round < moves.size(); ++round) {
      const auto move = static_cast<std::uint8_t>(moves[round]);
      if (policies[round].chance(policies[round].present, move) > 0) continue;
      throw finding_of(
          Flaw::false_freeze,
          fmt::format("When it was frozen, its policy ruled out its move in round {}.", round + 1));
    }
  }

  const LoadedEntrant& entrant_;
  tourney_learner hooks_;
  CallMarker& marker_;
  testing::Conditions conditions_;
};

struct LearnerTask {
  static constexpr const char* name = "learner-hooks";
  struct Reply {
    bool learns = false;
    bool watches = false;
    Finding finding;
    void serialize(auto& archive) {
      archive(learns, watches, finding.fault, finding.evidence, finding.remedy);
    }
  };

  TaskEntrant tried;
  Game game;
  std::uint32_t seat = 0;

  void serialize(auto& archive) { archive(tried, game, seat); }

  void perform(WorkerContext& context, const Send<Reply>& send) const {
    const LoadedEntrant entrant = context.load_unguarded(tried);
    const auto* offered = entrant.extension<tourney_learner>(TOURNEY_EXT_LEARNER);
    if (offered == nullptr) return send({});
    const tourney_learner hooks = known_members(*offered);
    Reply reply{true, hooks.last_changes != nullptr, {}};
    context.marker().seat = static_cast<std::int32_t>(seat);
    try {
      if (game.plain()) HookTrials(entrant, hooks, game, seat, context.marker()).run();
    } catch (const Finding& finding) {
      reply.finding = finding;
    } catch (const std::runtime_error& error) {
      reply.finding =
          finding_of(Flaw::failed_hook, fmt::format("Over two episodes: {}", error.what()));
    }
    context.marker().seat = CallMarker::host;
    send(reply);
  }
};
const bool offered = offer_task<LearnerTask>();

}  // namespace

LearnerVerdict try_learner_hooks(Pool& pool, const TaskEntrant& entrant, const Game& game,
                                 std::uint32_t seat) {
  LearnerVerdict verdict;
  const auto failure =
      perform(pool, LearnerTask{entrant, game, seat}, [&](LearnerTask::Reply&& reply) {
        verdict = {reply.learns, reply.watches, {}};
        if (!reply.finding.fault.empty()) verdict.finding = std::move(reply.finding);
      });
  if (failure) {
    verdict.finding = finding_of(Flaw::failed_hook,
                                 "While its functions for learning were called: " + failure->cause);
  }
  return verdict;
}

}  // namespace tourney::host
