#include "run/evaluate.hpp"

#include <utility>

#include "plugin/outside/bubblewrap.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/match_records.hpp"
#include "run/schedule/local_executor.hpp"

namespace tourney::host {

Evaluation::Evaluation(const RunContext& context, Executor& executor, Progress progress,
                       std::vector<Blame> blames)
    : spec_(context.spec),
      executor_(executor),
      progress_(std::move(progress)),
      blames_(std::move(blames)),
      schedule_(spec_, context.skip, executor.size(), has_sandboxes(context.session.plugins())),
      slow_matches_(context),
      dropped_(spec_) {}

/// False if all is played. The schedule is refilled whenever it runs out, since a precision target
/// may be unmet, or a fault may no longer count.
bool Evaluation::assign_work() {
  if (slow_matches_.playing()) return true;
  do {
    if (schedule_.finished()) {
      dropped_ = DroppedPairings(spec_, entrants_of(upheld(blames_)));
      schedule_.add(slow_matches_.withhold(progress_.missing(dropped_)));
      if (schedule_.finished()) return slow_matches_.start();
    }
    while (const auto next = schedule_.next(dropped_, age_.seconds())) executor_.give(*next);
  } while (schedule_.finished());
  return true;
}

void Evaluation::count(const AssignmentResult& result) {
  slow_counts_.add(result.slow);
  for (const RangeResult& played : result.done) progress_.add(played);
  for (const Blame& blame : result.blames) {
    dropped_.disqualify(blame.disqualification.entrant);
    blames_.push_back(blame);
  }
  irreproducible_.insert(result.irreproducible.begin(), result.irreproducible.end());
  warnings_.insert(warnings_.end(), result.warnings.begin(), result.warnings.end());
}

bool Evaluation::step(const std::function<void(AssignmentResult&)>& receive) {
  if (!assign_work()) return false;
  const bool slow = slow_matches_.playing();
  for (AssignmentResult& result : slow ? slow_matches_.collect(0.1) : executor_.collect(0.1)) {
    if (!slow) schedule_.complete(result);
    count(result);
    receive(result);
  }
  return true;
}

Results Evaluation::finish() {
  Results results = progress_.close(upheld(blames_));
  results.irreproducible = std::move(irreproducible_);
  results.slow = std::move(slow_counts_);
  results.warnings = std::move(warnings_);
  results.seconds = age_.seconds();
  results.jobs = executor_.size();
  return results;
}

void KeptRecords::take(AssignmentResult& result) {
  for (RangeResult& played : result.done) {
    const MatchRange& range = played.range;
    for (std::size_t i = 0; i < played.moves.size(); ++i) {
      packed_[{range.tournament, range.first_pairing + i}][range.first_repetition] =
          std::move(played.moves[i]);
    }
  }
}

void KeptRecords::move_to(Results& results, const Spec& spec) {
  attach_records(results, spec,
                 [packed = std::move(packed_)](std::size_t tournament, std::uint64_t pairing,
                                               const auto& visit) {
                   const auto found = packed.find({tournament, pairing});
                   if (found == packed.end()) return;
                   for (const auto& record : found->second) visit(record.second);
                 });
}

Results evaluate(Session& session, const Spec& spec, bool skip) {
  const RunContext context{session, spec, skip};
  LocalExecutor executor(context);
  Evaluation evaluation(context, executor, Progress(spec));
  KeptRecords records;
  while (evaluation.step([&](AssignmentResult& result) { records.take(result); })) {
  }
  Results results = evaluation.finish();
  records.move_to(results, spec);
  return results;
}

Results evaluate(Session& session, Tournament tournament, bool skip) {
  Spec spec;
  spec.tournaments.push_back(std::move(tournament));
  return evaluate(session, spec, skip);
}

}  // namespace tourney::host
