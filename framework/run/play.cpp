#include "run/play.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "os/interruption.hpp"
#include "os/progress_bar.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/journal.hpp"
#include "run/journal/recorded_moves.hpp"
#include "run/schedule/local_executor.hpp"
#include "run/schedule/progress.hpp"
#include "run/schedule/schedule.hpp"
#include "worker/wire.hpp"

namespace tourney::host {
namespace {

/// With an assignment's time, this keeps what a kill can lose under a second.
constexpr double commit_seconds = 0.7;

SavedSpec recipe_of(const Session& session) {
  SavedSpec recipe{
      std::filesystem::absolute(session.file()), session.text(), session.overrides(), {}};
  // Strategies that did not enter still decide what a name means.
  for (const auto& strategy : session.catalogue()) recipe.strategies.push_back(*strategy);
  recipe.inputs = session.spec().inputs;
  return recipe;
}

std::string difference(const JournalHeader& a, const JournalHeader& b) {
  if (a.shard != b.shard) return "a different shard";
  if (a.skip != b.skip) return "a different choice of --no-skip";
  return a.identity.difference_from(b.identity);
}

std::filesystem::path journal_file(const PlayOptions& options) {
  if (options.folder == nullptr) return {};
  return options.folder->path() /
         (options.spec == nullptr ? Journal::file_name : "pairings.sqlite");
}

Identity identity_of(const Spec& spec, const PlayOptions& options) {
  Identity identity = Identity::of(spec);
  if (options.spec == nullptr) return identity;
  Packer seatings;
  for (const Tournament& tournament : spec.tournaments) {
    seatings(tournament.pairings.size());
    for (std::uint64_t p = 0; p < tournament.pairings.size(); ++p) seatings(tournament.pairings[p]);
  }
  identity.spec += hash_of(seatings.bytes);
  return identity;
}

/// Hands work to a crew, and enters what comes back in the journal and the ledger.
class Coordinator {
 public:
  Coordinator(const RunContext& context, const PlayOptions& options, Executor& executor)
      : spec_(context.spec),
        options_(options),
        executor_(executor),
        heading_{identity_of(spec_, options), options.skip, options.shard.value_or(Shard{})},
        progress_(std::in_place, spec_, heading_.shard) {
    if (options.folder != nullptr) resume(*options.folder);
    if (!journal_) journal_ = std::make_shared<Journal>(journal_file(options));
    journal_->begin(recipe_of(context.session));
    heading_.jobs = executor.size();
  }

  Results play() {
    const DeferInterrupts deferred;
    play_what_is_missing();
    heading_.finished = true;
    // A run that was over before its first commit is spared the wait for the disk.
    if (saved_ || options_.shard) save();

    if (options_.folder != nullptr && !options_.shard) {
      options_.folder->release(journal_file(options_), saved_);
    }

    Results results = progress_->close(upheld(verdicts_));
    results.seconds = earlier_seconds_ + age_.seconds();
    results.jobs = executor_.size();
    results.irreproducible = irreproducible_;
    attach_moves(results, spec_, {journal_});
    return results;
  }

 private:
  void resume(OutputFolder& folder) {
    std::string objection;
    try {
      journal_ = std::make_shared<Journal>(journal_file(options_));
      const std::optional<JournalHeader> found = journal_->heading();
      if (!found) return;
      const std::string change = difference(*found, heading_);
      if (change.empty()) return read_journal(*found);
      objection = "is of " + change;
    } catch (const DiskUnavailable&) {
      throw;
    } catch (const DamagedData& error) {
      objection = fmt::format("cannot be used ({})", error.what());
    }
    fmt::print(stderr, "tourney: the journal in {} {}, so it moves to previous/\n",
               folder.path().string(), objection);
    journal_.reset();
    folder.set_aside(journal_file(options_));
    progress_.emplace(spec_, heading_.shard);
    earlier_matches_ = 0;
  }

  void read_journal(const JournalHeader& found) {
    journal_->each_work([&](const RangeResult& work) {
      earlier_matches_ += work.unit.matches();
      progress_->enter_checked(work);
    });
    verdicts_ = journal_->verdicts();
    irreproducible_ = journal_->irreproducible();
    earlier_seconds_ = found.seconds;
    saved_ = true;
    if (options_.progress) {
      fmt::print(stderr, "tourney: resuming, with {:.0f} matches from the journal\n",
                 earlier_matches_);
    }
  }

  /// A further pass follows where a precision target is unmet or a fault no longer counts.
  void play_what_is_missing() {
    ProgressBar bar(options_.progress);
    Schedule schedule(spec_, options_.skip, executor_.size());
    DroppedPairings dropped(spec_);
    while (true) {
      if (schedule.finished()) {
        dropped = DroppedPairings(spec_, entrants_of(upheld(verdicts_)));
        schedule.add(progress_->missing(dropped));
        if (schedule.finished()) return;
      }
      while (const auto next = schedule.next(dropped, age_.seconds())) executor_.give(*next);
      if (schedule.finished()) continue;
      for (AssignmentResult& outcome : executor_.collect(0.1)) {
        schedule.complete(outcome);
        enter(outcome, dropped);
      }
      if (DeferInterrupts::interrupted()) stop();
      if (unsaved_ && since_save_.seconds() > commit_seconds) save();
      bar.show(matches_, schedule.matches_left(), earlier_matches_);
    }
  }

  void enter(AssignmentResult& outcome, DroppedPairings& dropped) {
    for (RangeResult& work : outcome.done) {
      matches_ += work.unit.matches();
      if (options_.folder != nullptr || !work.moves.empty()) journal_->add(work);
      progress_->enter(work);
    }
    for (const std::string& entrant : outcome.irreproducible) {
      if (irreproducible_.insert(entrant).second) journal_->add_irreproducible(entrant);
    }
    for (Blame& verdict : outcome.verdicts) {
      journal_->add(verdict);
      dropped.strike(verdict.account.entrant);
      verdicts_.push_back(std::move(verdict));
    }
    unsaved_ = true;
  }

  void save() {
    since_save_.lap();
    heading_.seconds = earlier_seconds_ + age_.seconds();
    journal_->commit(heading_);
    saved_ = true;
    unsaved_ = false;
  }

  [[noreturn]] void stop() {
    save();
    if (options_.folder == nullptr) throw Interrupted("interrupted");
    throw Interrupted(
        earlier_matches_ + matches_ > 0
            ? "interrupted; progress is saved, and the same command continues"
            : "interrupted before any match had ended, so there is no progress to save");
  }

  const Spec& spec_;
  const PlayOptions& options_;
  Executor& executor_;
  JournalHeader heading_;
  std::optional<Progress> progress_;
  std::shared_ptr<Journal> journal_;
  std::vector<Blame> verdicts_;
  std::set<std::string> irreproducible_;
  double earlier_matches_ = 0;
  double earlier_seconds_ = 0;
  double matches_ = 0;
  bool saved_ = false;
  bool unsaved_ = false;
  Stopwatch age_;
  Stopwatch since_save_;
};

}  // namespace

Results play(Session& session, const PlayOptions& options) try {
  const RunContext context{session, options.spec != nullptr ? *options.spec : session.spec(),
                           options.skip};
  LocalExecutor own(context);
  Results results =
      Coordinator(context, options, options.executor != nullptr ? *options.executor : own).play();
  announce(results);
  return results;
} catch (const DiskUnavailable& error) {
  throw std::runtime_error(fmt::format(
      "cannot write {}: {}. If the disk is full, free some space; the same command continues",
      options.folder != nullptr ? journal_file(options).string() : "a temporary file",
      error.what()));
}

}  // namespace tourney::host
