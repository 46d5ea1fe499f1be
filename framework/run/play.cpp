#include "run/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "model/error.hpp"
#include "model/slow_settings.hpp"
#include "os/interruption.hpp"
#include "run/entries/entries.hpp"
#include "run/evaluate.hpp"
#include "run/journal/journal.hpp"
#include "run/journal/match_records.hpp"
#include "run/reuse/store.hpp"
#include "run/schedule/local_executor.hpp"
#include "worker/wire.hpp"

namespace tourney::host {
namespace {

/// With an assignment's time, this keeps what a kill can lose under a second.
constexpr double commit_seconds = 0.7;

SavedSpec saved_spec_of(const Session& session) {
  SavedSpec saved_spec{
      std::filesystem::absolute(session.file()), session.text(), session.overrides(), {}};
  // Strategies that did not enter still decide what a name means.
  for (const auto& strategy : session.catalogue()) saved_spec.strategies.push_back(*strategy);
  saved_spec.inputs = session.spec().inputs;
  return saved_spec;
}

std::string difference(const JournalHeader& a, const JournalHeader& b) {
  if (a.shard != b.shard) return "a different shard";
  if (a.skip != b.skip) return "a different choice of --no-skip";
  return a.identity.difference_from(b.identity);
}

Identity identity_of(const Spec& spec, const PlayOptions& options) {
  Identity identity = Identity::of(spec);
  if (options.spec == nullptr) return identity;
  Packer pairings;
  for (const Tournament& tournament : spec.tournaments) {
    pairings(tournament.pairings.size());
    for (std::uint64_t p = 0; p < tournament.pairings.size(); ++p) pairings(tournament.pairings[p]);
  }
  identity.spec += hash_of(pairings.bytes);
  return identity;
}

/// These variables are for watching or checking the play, so the matches must really be played.
bool is_debugging() {
  constexpr std::array names{"TOURNEY_IN_PLACE", "TOURNEY_LANES", "TOURNEY_SIMD"};
  return std::any_of(names.begin(), names.end(),
                     [](const char* name) { return std::getenv(name) != nullptr; });
}

/// Runs an Evaluation from where its journal ends, and adds each result to the journal.
class JournalledRun {
 public:
  JournalledRun(const RunContext& context, const PlayOptions& options, std::filesystem::path file,
                const PlayCallbacks& callbacks)
      : context_(context),
        callbacks_(callbacks),
        file_(std::move(file)),
        is_shard_(options.shard.has_value()),
        reuse_(options.reuse),
        header_{identity_of(context.spec, options), options.skip, options.shard.value_or(Shard{})} {
  }

  JournalledResults play(Executor& executor) {
    Evaluation evaluation = open_journal(executor);
    journal_->begin(saved_spec_of(context_.session));
    header_.jobs = executor.size();
    JournalledResults outcome{{}, file_};
    if (header_.skip && !is_shard_ && !is_debugging())
      reuse_earlier_runs(evaluation.progress(), outcome);

    const DeferInterrupts deferred;
    while (evaluation.step([this](AssignmentResult& result) { record(result); })) {
      if (DeferInterrupts::interrupted()) stop();
      if (uncommitted_ && since_commit_.seconds() > commit_seconds) commit();
      callbacks_.progress(matches_ + evaluation.partly_played(), evaluation.matches_left(),
                          earlier_matches_);
    }
    header_.finished = true;
    EntryRecords earlier_logs = journal_->entry_records();
    journal_->add(EntryRecords::of(context_.session.plugins()));
    // A run that was over before its first commit is spared the wait for the disk.
    if (committed_ || is_shard_) {
      commit();
    } else if (store_) {
      journal_->commit_without_waiting(header_);
    }

    Results& results = outcome.results = evaluation.finish();
    if (store_) store_->keep(file_);
    results.rounds_reused = journal_->rounds_reused();
    results.seconds = earlier_seconds_ + age_.seconds();
    results.irreproducible.merge(irreproducible_);
    results.slow = journal_->slow_counts();
    if (is_contest(context_.spec))
      results.entries = std::make_shared<EntryRecords>(std::move(earlier_logs));
    attach_records(results, context_.spec, records_in({journal_}));
    outcome.committed = committed_;
    outcome.matches_played = matches_;
    return outcome;
  }

 private:
  /// Sets `store_` if later runs may take matches from this one.
  void reuse_earlier_runs(Progress& progress, JournalledResults& outcome) {
    PlayedStore store(file_.parent_path());
    if (!reuse_) store.clear();
    const MatchKeys keys = MatchKeys::of(context_);
    if (!store.empty()) outcome.never_reused = keys.unkeyed_plugins;
    if (!committed_) {
      journal_->add_match_keys(keys.packed());
    } else if (journal_->match_keys() != keys.packed()) {
      // The keys have changed, as after a new build of tourney, so none fit all of its matches.
      return forbid_reuse();
    }
    PresentRun run{context_.spec, keys, progress, *journal_};
    if (!was_finished_) store.give(run, callbacks_.warning);
    if (run.rounds_reused > 0) journal_->add_rounds_reused(run.rounds_reused);
    earlier_matches_ += outcome.matches_reused = run.matches_reused;
    const auto keyed = [](const std::string& key) { return !key.empty(); };
    if (std::any_of(keys.entrants.begin(), keys.entrants.end(), keyed)) store_ = std::move(store);
  }

  Evaluation open_journal(Executor& executor) {
    std::string objection;
    try {
      journal_ = std::make_shared<Journal>(file_);
      if (const std::optional<JournalHeader> found = journal_->header()) {
        if (const std::string change = difference(*found, header_); !change.empty()) {
          objection = "comes from " + change;
          // Some of the matches that it had played may be this run's too.
          if (!journal_->match_keys().empty()) PlayedStore(file_.parent_path()).keep(file_);
        } else if (!reuse_ && journal_->rounds_reused() > 0) {
          objection = "holds reused matches, which --no-reuse rules out";
        } else {
          return resume(*found, executor);
        }
      }
    } catch (const DamagedData& error) {
      objection = fmt::format("cannot be used ({})", error.what());
    }
    if (!objection.empty()) {
      journal_.reset();
      callbacks_.set_aside(file_, objection);
      journal_ = std::make_shared<Journal>(file_);
    }
    return {context_, executor, Progress(context_.spec, header_.shard)};
  }

  /// Changes no member unless the whole journal can be read.
  Evaluation resume(const JournalHeader& found, Executor& executor) {
    Progress progress(context_.spec, header_.shard);
    double matches = 0;
    journal_->each_result([&](const RangeResult& played) {
      matches += played.range.matches();
      progress.add_checked(played);
    });
    std::vector<Blame> blames = journal_->blames();
    irreproducible_ = journal_->irreproducible();
    earlier_matches_ = matches;
    earlier_seconds_ = found.seconds;
    was_finished_ = found.finished;
    committed_ = true;
    callbacks_.resuming(matches);
    return {context_, executor, std::move(progress), std::move(blames)};
  }

  void record(AssignmentResult& result) {
    for (RangeResult& played : result.done) {
      matches_ += played.range.matches();
      journal_->add(played);
    }
    for (const std::string& entrant : result.irreproducible) {
      if (irreproducible_.insert(entrant).second) journal_->add_irreproducible(entrant);
    }
    for (const Blame& blame : result.blames) journal_->add(blame);
    journal_->add(result.slow);
    for (const std::string& warning : result.warnings) callbacks_.warning(warning);
    // After a crash that did not recur, a plugin may have damaged any match of its worker.
    if (!result.warnings.empty()) forbid_reuse();
    uncommitted_ = true;
  }

  /// No later run is to take a match from this journal.
  void forbid_reuse() {
    journal_->add_match_keys("");
    store_.reset();
  }

  void commit() {
    since_commit_.lap();
    header_.seconds = earlier_seconds_ + age_.seconds();
    journal_->commit(header_);
    committed_ = true;
    uncommitted_ = false;
  }

  [[noreturn]] void stop() {
    journal_->add(EntryRecords::of(context_.session.plugins()));
    commit();
    throw Interrupted(
        earlier_matches_ + matches_ > 0 || exists(file_.parent_path() / kept_moves_file)
            ? "interrupted; progress is saved, and the same command continues"
            : "interrupted before any match had ended, so there is no progress to save");
  }

  RunContext context_;
  const PlayCallbacks& callbacks_;
  std::filesystem::path file_;
  bool is_shard_;
  bool reuse_;
  JournalHeader header_;
  std::shared_ptr<Journal> journal_;
  std::optional<PlayedStore> store_;
  /// The entrants that the journal lists as irreproducible.
  std::set<std::string> irreproducible_;
  /// What the journal held when this run began.
  double earlier_matches_ = 0;
  double earlier_seconds_ = 0;
  bool was_finished_ = false;
  double matches_ = 0;
  /// Whether the journal holds any commit, and whether it has records since the last.
  bool committed_ = false;
  bool uncommitted_ = false;
  Stopwatch age_;
  Stopwatch since_commit_;
};

}  // namespace

JournalledResults play(Session& session, const std::filesystem::path& folder,
                       const PlayOptions& options, const PlayCallbacks& callbacks) {
  const bool own_spec = options.spec == nullptr;
  const RunContext context{session, own_spec ? session.spec() : *options.spec, options.skip};
  const std::filesystem::path file = folder / (own_spec ? Journal::file_name : "pairings.sqlite");
  LocalExecutor local(context);
  try {
    return JournalledRun(context, options, file, callbacks)
        .play(options.executor != nullptr ? *options.executor : local);
  } catch (const DiskUnavailable& error) {
    throw DiskUnavailable(fmt::format(
        "cannot write {}: {}. If the disk is full, free some space; the same command continues",
        file.string(), error.what()));
  }
}

}  // namespace tourney::host
