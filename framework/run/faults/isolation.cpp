#include "run/faults/isolation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "match/test_opponent.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/recorded_moves.hpp"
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
    if (!rules.record.moves && (rules.rounds == 0 || rules.rounds > enough_rounds)) {
      played.rounds = enough_rounds;
      played.final_window = 0;
    }
    const LoadedEntrant player = test_opponent(TestOpponent::first_action, "control");
    const PairingMatches fixture{std::vector(rules.game.seats(), &player), repetition, 1};
    PlayResult result = std::move(context.referee(played, 1).play({&fixture, 1})[0]);
    send(result.tally.encode() + pack_moves(std::move(result.moves), rules.game));
  }
};
const bool offered = offer_task<ControlMatch>();

/// The plugin that was running may be the victim of another that damaged or used up the memory,
/// and a batch holds many matches. So the suspects play again in fresh workers, one match at a
/// time, until the mishap comes in the first pairing that a worker plays.
class FaultIsolation : public std::enable_shared_from_this<FaultIsolation> {
 public:
  FaultIsolation(const RunContext& context, const MatchRange& unit,
                 std::function<void(AssignmentResult&&)> conclude)
      : context_(context),
        tournament_(context.spec.tournaments[unit.tournament]),
        unit_(unit),
        suspects_(unit),
        conclude_(std::move(conclude)) {}

  void follow(const TaskFailure& failure) {
    failure_ = failure;
    const std::uint64_t first = std::min(failure.fixture, suspects_.pairings - 1);
    const std::uint64_t limit = std::min(suspects_.pairings, first + most_lanes);
    std::uint64_t end = first + 1;
    while (!failure.exact && end < limit && same_strategies(first, end)) ++end;
    const std::uint64_t before = repetitions_before(failure);
    suspects_ = suspects_.some_pairings(first, end)
                    .some_repetitions(0, std::min(suspects_.repetitions, before + most_lanes));
    replay(true, &FaultIsolation::after_narrow_play);
  }

 private:
  using Step = void (FaultIsolation::*)(const std::optional<TaskFailure>&);

  [[nodiscard]] Pairing seating(std::uint64_t suspect = 0) const {
    return tournament_.pairings[suspects_.first_pairing + suspect];
  }

  [[nodiscard]] std::uint64_t repetitions_before(const TaskFailure& failure) const {
    return std::max(failure.repetition, suspects_.first_repetition) - suspects_.first_repetition;
  }

  [[nodiscard]] bool same_strategies(std::uint64_t a, std::uint64_t b) const {
    const Pairing these = seating(a);
    const auto& entrants = *tournament_.entrants;
    return std::equal(these.begin(), these.end(), seating(b).begin(),
                      [&](auto i, auto j) { return entrants[i].strategy == entrants[j].strategy; });
  }

  void replay(bool narrow, Step next, const Pairings* seatings = nullptr) {
    submit(play_job(
               tournament_, {suspects_, std::numeric_limits<double>::infinity()},
               {context_.skip, narrow},
               [this](AssignmentResult&& outcome) { played_ = std::move(outcome); }, seatings),
           next);
  }

  void submit(Job job, Step next) {
    const auto self = shared_from_this();
    job.place = Job::Place::fresh;
    job.done = [self, next](const std::optional<TaskFailure>& failure) { (*self.*next)(failure); };
    context_.session.pool().submit(std::move(job));
  }

  void after_narrow_play(const std::optional<TaskFailure>& failure) {
    if (failure && failure->fixture > 0) return follow(*failure);
    if (failure) {
      failure_ = *failure;
      suspects_ = suspects_.some_pairings(0, 1);
      if (failure_.kind == Kind::memory) return isolate_memory();
      return could_be_anothers_doing() ? examine_next() : blame(failure_.seat);
    }
    // The budgets hold for one match, which has now kept to them.
    if (failure_.kind == Kind::memory || failure_.kind == Kind::hang) return acquit();
    if (failure_.kind == Kind::fork) return acquit();
    if (failure_.seat < 0 || suspects_.pairings > 1) return acquit_with_warning();
    if (failure_.kind == Kind::crash) return replay(false, &FaultIsolation::after_wide_play);
    convict_of_unsteadiness();
  }

  void after_wide_play(const std::optional<TaskFailure>& failure) {
    if (!failure || failure->seat < 0) return acquit_with_warning();
    failure_ = *failure;
    convict_of_unsteadiness();
  }

  /// Earlier matches may have leaked the memory, so only a match that is alone in its worker
  /// counts. That also makes the verdict the same however the run was cut into units.
  void isolate_memory() {
    if (suspects_.repetitions == 1) {
      const ControlMatch control{tournament_.rules, suspects_.first_repetition};
      return submit(job_of(control, [](std::string&&) {}), &FaultIsolation::after_control_match);
    }
    const std::uint64_t fewer = std::min(repetitions_before(failure_), suspects_.repetitions / 2);
    suspects_ = suspects_.some_repetitions(0, std::max<std::uint64_t>(fewer, 1));
    replay(true, &FaultIsolation::after_narrow_play);
  }

  void after_control_match(const std::optional<TaskFailure>& failure) {
    if (failure) return blame(TaskMarker::host);
    failure_.repetition = suspects_.first_repetition;
    examine_next();
  }

  [[nodiscard]] bool could_be_anothers_doing() const {
    return failure_.seat < 0 || failure_.kind == Kind::crash;
  }

  /// Each seat's entrant plays itself, starting with the one that was running.
  void examine_next() {
    const Pairing entrants = seating();
    if (examined_ == entrants.size()) return blame(failure_.seat);
    const Pairings itself(
        0, [&](std::uint64_t) { return Pairing(entrants.size(), entrants[examinee()]); });
    replay(true, &FaultIsolation::after_self_play, &itself);
  }

  [[nodiscard]] std::int32_t examinee() const {
    return (std::max(failure_.seat, 0) + examined_) % seating().size();
  }

  void after_self_play(const std::optional<TaskFailure>& failure) {
    if (failure && (failure->kind == failure_.kind || failure->kind == Kind::crash)) {
      return blame(examinee());
    }
    ++examined_;
    examine_next();
  }

  void convict_of_unsteadiness() {
    failure_.cause +=
        "; this does not happen in a match on its own, so run `tourney check` on the plugin";
    blame(failure_.seat);
  }

  void blame(std::int32_t seat) {
    if (seat < 0) {
      throw std::runtime_error(fmt::format(
          "no strategy is to blame, but the worker that played {} {}", who(), failure_.cause));
    }
    // The memory is looked at only now and then, so the call that took it is not known for sure.
    if (seat != failure_.seat && failure_.kind != Kind::memory) {
      failure_.cause += "; not in its own call, but it also fails against itself";
    }
    conclude_({unit_, {}, {unit_}, {blame_for(context_, suspects_, seat, failure_)}});
  }

  [[nodiscard]] std::string who() const {
    std::string names;
    for (const std::uint32_t entrant : seating()) {
      names += (names.empty() ? "" : " against ") + (*tournament_.entrants)[entrant].name;
    }
    return names;
  }

  void acquit_with_warning() {
    played_.warnings.push_back(
        fmt::format("a worker failed in {}: {}. A fresh one played it without fault. If this "
                    "recurs, run `tourney check` on your plugins.",
                    who(), failure_.cause));
    acquit();
  }

  void acquit() {
    const std::uint64_t first = suspects_.first_pairing - unit_.first_pairing;
    const std::uint64_t end = first + suspects_.pairings;
    played_.unit = unit_;
    played_.left.push_back(unit_.some_pairings(0, first));
    played_.left.push_back(
        unit_.some_pairings(first, end).some_repetitions(suspects_.repetitions, unit_.repetitions));
    played_.left.push_back(unit_.some_pairings(end, unit_.pairings));
    conclude_(std::move(played_));
  }

  RunContext context_;
  const Tournament& tournament_;
  MatchRange unit_;
  MatchRange suspects_;
  std::function<void(AssignmentResult&&)> conclude_;
  TaskFailure failure_;
  AssignmentResult played_;
  std::size_t examined_ = 0;
};

}  // namespace

void isolate_fault(const RunContext& context, const MatchRange& unit, const TaskFailure& failure,
                   std::function<void(AssignmentResult&&)> conclude) {
  std::make_shared<FaultIsolation>(context, unit, std::move(conclude))->follow(failure);
}

}  // namespace tourney::host
