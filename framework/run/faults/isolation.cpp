#include "run/faults/isolation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "match/players/test_opponent.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/match_records.hpp"
#include "run/schedule/play_task.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

using Kind = TaskFailure::Kind;

/// No batch is wider.
constexpr std::uint64_t most_lanes = 4096;

/// A match between the host's own players, which shows what memory the rules alone need.
struct ControlMatch {
  static constexpr const char* name = "control-match";
  using Reply = std::string;

  Rules rules;
  std::uint64_t repetition = 0;

  void serialize(auto& archive) { archive(rules, repetition); }
  void perform(WorkerContext& context, const Send<Reply>& send) const {
    // Only recorded moves take memory that grows with the match.
    constexpr std::uint64_t enough_rounds = 100'000;
    Rules played = rules;
    played.society = {};
    if (!rules.record.moves && (rules.rounds == 0 || rules.rounds > enough_rounds)) {
      played.rounds = enough_rounds;
      played.final_window = played.until_stable = 0;
    }
    if (!rules.keeps_scores()) played.episodes = 1;
    const LoadedEntrant player = test_opponent(TestOpponent::first_action, "control");
    const PairingMatches match{std::vector(rules.game.seats(), &player), repetition, 1};
    PlayResult result = std::move(context.referee(played, 1).play({&match, 1})[0]);
    send(result.tally.encode() + pack_records(std::move(result.records), played));
  }
};
const bool offered = offer_task<ControlMatch>();

/// The plugin that was running may be the victim of another that damaged or used up the memory,
/// and a batch holds many matches. So the suspects play again in fresh workers, one match at a
/// time, until the failure comes in the first pairing that a worker plays.
class FaultIsolation : public std::enable_shared_from_this<FaultIsolation> {
 public:
  FaultIsolation(const RunContext& context, const MatchRange& range,
                 std::function<void(AssignmentResult&&)> finish)
      : context_(context),
        tournament_(context.spec.tournaments[range.tournament]),
        range_(range),
        suspects_(range),
        finish_(std::move(finish)) {}

  void narrow_down(const TaskFailure& failure) {
    failure_ = failure;
    const std::uint64_t first = std::min(failure.pairing, suspects_.pairings - 1);
    const std::uint64_t limit = std::min(suspects_.pairings, first + most_lanes);
    std::uint64_t end = first + 1;
    while (!failure.exact && end < limit && same_strategies(first, end)) ++end;
    const std::uint64_t before = repetitions_before(failure);
    suspects_ = suspects_.some_pairings(first, end)
                    .some_repetitions(0, std::min(suspects_.repetitions, before + most_lanes));
    replay(true, &FaultIsolation::after_single_play);
  }

 private:
  using Step = void (FaultIsolation::*)(const std::optional<TaskFailure>&);

  [[nodiscard]] Pairing suspect_pairing(std::uint64_t suspect = 0) const {
    return tournament_.pairings[suspects_.first_pairing + suspect];
  }

  [[nodiscard]] std::uint64_t repetitions_before(const TaskFailure& failure) const {
    return std::max(failure.repetition, suspects_.first_repetition) - suspects_.first_repetition;
  }

  [[nodiscard]] bool same_strategies(std::uint64_t a, std::uint64_t b) const {
    const Pairing these = suspect_pairing(a);
    const auto& entrants = *tournament_.entrants;
    return std::equal(these.begin(), these.end(), suspect_pairing(b).begin(),
                      [&](auto i, auto j) { return entrants[i].strategy == entrants[j].strategy; });
  }

  void replay(bool singly, Step next, const Pairings* other_pairings = nullptr) {
    submit(play_job(
               tournament_, {suspects_, std::numeric_limits<double>::infinity()},
               {context_.skip, singly},
               [this](AssignmentResult&& result) { played_ = std::move(result); }, other_pairings),
           next);
  }

  void submit(Job job, Step next) {
    const auto self = shared_from_this();
    job.place = Job::Place::fresh;
    job.done = [self, next](const std::optional<TaskFailure>& failure) { (*self.*next)(failure); };
    context_.session.pool().submit(std::move(job));
  }

  void after_single_play(const std::optional<TaskFailure>& failure) {
    if (failure && failure->pairing > 0) return narrow_down(*failure);
    if (failure) {
      failure_ = *failure;
      suspects_ = suspects_.some_pairings(0, 1);
      if (failure_.kind == Kind::memory) return isolate_memory();
      return other_seat_may_be_cause() ? try_next_self_play() : blame_seat(failure_.seat);
    }
    // The budgets apply to a single match, and each match has kept to them when played alone.
    if (failure_.kind == Kind::memory || failure_.kind == Kind::hang) return blame_nobody();
    if (failure_.kind == Kind::fork) return blame_nobody();
    if (failure_.seat < 0 || suspects_.pairings > 1) return blame_nobody_with_warning();
    if (failure_.kind == Kind::crash) return replay(false, &FaultIsolation::after_batched_play);
    blame_for_batch_only_fault();
  }

  void after_batched_play(const std::optional<TaskFailure>& failure) {
    if (!failure || failure->seat < 0) return blame_nobody_with_warning();
    failure_ = *failure;
    blame_for_batch_only_fault();
  }

  /// Earlier matches may have leaked the memory, so only a match that is alone in its worker
  /// counts. That also makes the blame the same however the run was cut into ranges.
  void isolate_memory() {
    if (suspects_.repetitions == 1) {
      const ControlMatch control{tournament_.rules, suspects_.first_repetition};
      return submit(job_of(control, [](std::string&&) {}), &FaultIsolation::after_control_match);
    }
    const std::uint64_t fewer = std::min(repetitions_before(failure_), suspects_.repetitions / 2);
    suspects_ = suspects_.some_repetitions(0, std::max<std::uint64_t>(fewer, 1));
    replay(true, &FaultIsolation::after_single_play);
  }

  void after_control_match(const std::optional<TaskFailure>& failure) {
    if (failure) return blame_seat(TaskMarker::host);
    failure_.repetition = suspects_.first_repetition;
    try_next_self_play();
  }

  [[nodiscard]] bool other_seat_may_be_cause() const {
    return failure_.seat < 0 || failure_.kind == Kind::crash;
  }

  /// Each seat's entrant plays itself, starting with the one that was running.
  void try_next_self_play() {
    const Pairing entrants = suspect_pairing();
    if (self_plays_ == entrants.size()) return blame_seat(failure_.seat);
    const Pairings itself(
        0, [&](std::uint64_t) { return Pairing(entrants.size(), entrants[self_play_seat()]); });
    replay(true, &FaultIsolation::after_self_play, &itself);
  }

  [[nodiscard]] std::int32_t self_play_seat() const {
    return (std::max(failure_.seat, 0) + self_plays_) % suspect_pairing().size();
  }

  void after_self_play(const std::optional<TaskFailure>& failure) {
    if (failure && (failure->kind == failure_.kind || failure->kind == Kind::crash)) {
      return blame_seat(self_play_seat());
    }
    ++self_plays_;
    try_next_self_play();
  }

  void blame_for_batch_only_fault() {
    failure_.cause +=
        "; this happens only when several matches run side by side, so run `tourney check` on the "
        "plugin";
    blame_seat(failure_.seat);
  }

  void blame_seat(std::int32_t seat) {
    if (seat < 0) {
      throw std::runtime_error(
          fmt::format("no strategy is to blame, but the worker that played {} {}", pairing_text(),
                      failure_.cause));
    }
    // The memory is looked at only now and then, so the call that took it is not known for sure.
    if (seat != failure_.seat && failure_.kind != Kind::memory) {
      failure_.cause +=
          "; this happened outside its own code, but it is blamed because it also fails against "
          "itself";
    }
    finish_({range_, {}, {range_}, {blame_for(context_, suspects_, seat, failure_)}});
  }

  [[nodiscard]] std::string pairing_text() const {
    std::string names;
    for (const std::uint32_t entrant : suspect_pairing()) {
      names += (names.empty() ? "" : " against ") + (*tournament_.entrants)[entrant].name;
    }
    return names;
  }

  void blame_nobody_with_warning() {
    played_.warnings.push_back(
        fmt::format("a worker failed in {}: {}. A fresh one played it without fault. If this "
                    "recurs, run `tourney check` on your plugins.",
                    pairing_text(), failure_.cause));
    blame_nobody();
  }

  void blame_nobody() {
    const std::uint64_t first = suspects_.first_pairing - range_.first_pairing;
    const std::uint64_t end = first + suspects_.pairings;
    played_.range = range_;
    played_.left.push_back(range_.some_pairings(0, first));
    played_.left.push_back(range_.some_pairings(first, end)
                               .some_repetitions(suspects_.repetitions, range_.repetitions));
    played_.left.push_back(range_.some_pairings(end, range_.pairings));
    finish_(std::move(played_));
  }

  RunContext context_;
  const Tournament& tournament_;
  MatchRange range_;
  MatchRange suspects_;
  std::function<void(AssignmentResult&&)> finish_;
  TaskFailure failure_;
  AssignmentResult played_;
  std::size_t self_plays_ = 0;
};

}  // namespace

void isolate_fault(const RunContext& context, const MatchRange& range, const TaskFailure& failure,
                   std::function<void(AssignmentResult&&)> finish) {
  std::make_shared<FaultIsolation>(context, range, std::move(finish))->narrow_down(failure);
}

}  // namespace tourney::host
