#include "run/schedule/play_task.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <span>

#include "model/records/recorded_rows.hpp"
#include "os/stopwatch.hpp"
#include "run/journal/match_records.hpp"
#include "run/schedule/alike_repetitions.hpp"
#include "run/schedule/pacing.hpp"
#include "tally/figures.hpp"
#include "tally/interner.hpp"
#include "worker/sandbox/mixed_entrants.hpp"
#include "worker/sandbox/sandbox.hpp"
#include "worker/task.hpp"

namespace tourney::host {
namespace {

/// The matches of a first call to the referee: enough to fill its vectors. Later calls grow while
/// they are quick.
constexpr std::uint64_t batch_matches = 256;
/// Bounds a reply, and the moves or tallies of one call, and so the worker's memory.
constexpr std::uint64_t most_bytes = 4 << 20;
/// The tallies of a call on this many pairings stay in the cache.
constexpr std::uint64_t most_pairings = 2 * batch_matches;
constexpr std::uint64_t trial_rounds = 1000;
constexpr std::size_t most_timed_entrants = 512;

struct PlayTask {
  static constexpr const char* name = "play";
  using Reply = AssignmentResult;

  Rules rules;
  Assignment assignment;
  PlayMode mode;
  std::vector<TaskEntrant> entries;
  /// [pairing * seats + seat], into `entries`.
  std::vector<std::uint32_t> seated;
  /// The sources of the entries that are not bundled, and so may be slow.
  std::vector<std::string> outside;
  /// Whether there are too many entrants to time each, so that each strategy is timed.
  bool time_by_strategy = false;

  void serialize(auto& archive) {
    archive(rules, assignment, mode, entries, seated, outside, time_by_strategy);
  }
  void perform(WorkerContext& context, const Send<AssignmentResult>& send) const;
};
const bool offered = offer_task<PlayTask>();

/// Adds copies of the first match, up to that many in all.
void repeat_moves(std::vector<MatchRecord>& moves, std::uint64_t matches) {
  while (moves.size() < matches) {
    moves.push_back(moves.back());
    ++moves.back().repetition;
  }
}

/// Plays a range a slice at a time, since only play shows what a pairing costs.
class RangePlayer {
 public:
  RangePlayer(const PlayTask& task, WorkerContext& context, Pacing& pacing)
      : task_(task),
        range_(task.assignment.range),
        context_(context),
        pacing_(pacing),
        figures_(task.rules) {
    entrants_.reserve(task.entries.size());
    for (const TaskEntrant& entry : task.entries) entrants_.push_back(context.load_entrant(entry));
    const Rules& rules = task.rules;
    if (rules.keeps_records()) {
      const double moves = rules.record.moves ? rules.mean_length() : 0;
      const double scores = rules.keeps_scores() ? 16 : 0;
      const double bytes = static_cast<double>(rules.episodes) * (moves + scores) + 64;
      const bool perceived = std::any_of(
          task.entries.begin(), task.entries.end(),
          [&](const TaskEntrant& entry) { return rules.perception_noise_of(entry.noise) > 0; });
      const std::size_t rows = RecordedRows(rules.game).count(perceived);
      most_matches_ = most_recorded_ = std::max(1.0, most_bytes / (rows * bytes));
    }
    if (rules.society) most_matches_ = 1;
    const auto cells = (rules.game.events() + 16) * (figures_.points().size() + 4);
    most_pairings_ =
        std::clamp<std::uint64_t>(most_bytes / sizeof(Count) / cells, 1, most_pairings);
    if (task.mode.singly) most_pairings_ = 1;
  }

  AssignmentResult play() {
    AssignmentResult result{range_, {}, {}, {}};
    if (task_.assignment.share && draws_early()) {
      result.left.push_back(range_);
      result.left.back().divisible = true;
      return result;
    }
    fetch_referee();
    clock_.lap();
    RangeResult whole;
    std::uint64_t next = 0;
    std::map<std::uint64_t, PlayResult> mixed = play_mixed();
    const auto holds_more = [&] {
      return !split_pairing_ && mixed.lower_bound(next) != mixed.end();
    };
    do {
      if (const auto played = mixed.find(next); played != mixed.end()) {
        add_result(played->second, whole);
        ++next;
        continue;
      }
      begin_pacing(next);
      if (task_.rules.record.policies) hold_one_batch(next);
      if (range_.repetitions <=
          std::min({2 * batch_matches, most_matches_, pacing_.most_matches(paced_)})) {
        next = play_consecutive(next, whole);
      } else {
        play_in_parts(next++, whole, result);
      }
    } while (next < range_.pairings && (!must_stop() || holds_more()));
    whole.range = range_.some_pairings(0, whole.picks.size());
    if (whole.range.pairings > 0) result.done.push_back(std::move(whole));
    if (next < range_.pairings) result.left.push_back(range_.some_pairings(next, range_.pairings));
    result.seconds = clock_.seconds();
    result.irreproducible.assign(irreproducible_.begin(), irreproducible_.end());
    return result;
  }

 private:
  [[nodiscard]] bool must_stop() const {
    return split_pairing_ || bytes_ > most_bytes || last_call_ended_ > task_.assignment.seconds;
  }

  /// In a society they are its types.
  [[nodiscard]] std::size_t seats() const { return task_.seated.size() / range_.pairings; }

  void seat(std::size_t slot, std::uint64_t pairing) {
    if (batch_.size() <= slot) batch_.resize(slot + 1);
    PairingMatches& matches = batch_[slot];
    matches.seats.resize(seats());
    const std::uint32_t* entry = &task_.seated[pairing * matches.seats.size()];
    for (const LoadedEntrant*& entrant : matches.seats) entrant = &entrants_[*entry++];
    matches.first_repetition = range_.first_repetition;
    matches.repetitions = range_.repetitions;
  }

  void fetch_referee() {
    referee_ = &context_.referee(task_.rules, task_.mode.singly ? 1 : 0, task_.mode.skip);
  }

  /// What learners save is about as large as they are, so a call keeps to what is played at once.
  void hold_one_batch(std::uint64_t pairing) {
    seat(0, pairing);
    context_.count_pairings_from(pairing);
    most_matches_ = std::min<std::uint64_t>(most_recorded_, referee_->width(batch_[0]));
  }

  [[nodiscard]] bool matches_are_long() const {
    return task_.rules.rounds * task_.rules.episodes > trial_rounds && !task_.rules.society;
  }

  /// Whether the matches are long, and no player could tell their start from a short match.
  [[nodiscard]] bool can_play_trial() const {
    return matches_are_long() && !task_.rules.reveal.rounds;
  }

  struct Trial {
    bool random;
    Pacing::Timing timing;
  };

  /// Plays the start of one long match, and discards its tally. Call `fetch_referee` afterwards.
  Trial play_trial(std::uint64_t pairing) {
    Rules start = task_.rules;
    start.rounds = std::min(start.rounds, trial_rounds);
    start.episodes = trial_rounds / start.rounds;
    start.final_window = start.until_stable = 0;
    start.record = {};
    seat(0, pairing);
    batch_[0].repetitions = 1;
    context_.count_pairings_from(pairing);
    Referee& referee = context_.referee(start);
    const Stopwatch clock;
    const PlayResult played = std::move(referee.play({&batch_[0], 1})[0]);
    const Pacing::Timing timing{1, start.rounds * start.episodes, clock.seconds()};
    return {Figures(start).random(played.tally), timing};
  }

  bool draws_early() { return matches_are_long() && play_trial(0).random; }

  /// Sets `paced_`. Times a short trial match, so that a quick player need not play a long one
  /// alone.
  void begin_pacing(std::uint64_t pairing) {
    if (task_.outside.empty() || task_.mode.singly) return;
    paced_.clear();
    for (const std::uint32_t entry : std::span(&task_.seated[pairing * seats()], seats())) {
      if (std::count(task_.outside.begin(), task_.outside.end(), task_.entries[entry].source) > 0) {
        const LoadedEntrant& player = entrants_[entry];
        const auto strategy = reinterpret_cast<std::uintptr_t>(&player.strategy());
        // Another tournament of a sweep may have longer matches, or slower parameters.
        paced_.push_back(strategy ^ (task_.time_by_strategy ? 0 : player.stream_hash()) ^
                         std::uint64_t{range_.tournament} << 40U);
      }
    }
    if (pacing_.timed(paced_) || !can_play_trial()) return;
    if (const Pacing::Timing timing = play_trial(pairing).timing; timing.cheap_moves()) {
      pacing_.record(paced_, timing);
    }
    fetch_referee();
    last_call_ended_ = clock_.seconds();
  }

  [[nodiscard]] bool played_once(const Tally& tally) const {
    return task_.mode.skip && repetitions_alike(task_.rules, figures_, tally);
  }

  void record_pace(const std::vector<PlayResult>& played, double seconds) {
    Pacing::Timing timing{0, 0, seconds};
    for (const PlayResult& pairing : played) {
      timing.matches += played_once(pairing.tally) ? 1 : batch_[0].repetitions;
      timing.rounds += pairing.rounds_simulated;
    }
    pacing_.record(paced_, timing);
  }

  std::vector<PlayResult> call(std::uint64_t first_pairing, std::size_t pairings) {
    context_.count_pairings_from(first_pairing);
    auto played = referee_->play({batch_.data(), pairings});
    for (std::size_t i = 0; i < pairings; ++i) {
      for (std::uint32_t seats = played[i].irreproducible_seats; seats != 0; seats &= seats - 1) {
        irreproducible_.insert(batch_[i].seats[std::countr_zero(seats)]->name());
      }
      for (const std::uint32_t type : played[i].irreproducible_types) {
        irreproducible_.insert(batch_[i].seats[type]->name());
      }
    }
    const double took = clock_.seconds() - last_call_ended_;
    last_call_ended_ += took;
    if (!paced_.empty()) record_pace(played, took);
    if (took < task_.assignment.seconds / 16) slice_ = std::min(4 * slice_, most_matches_);
    return played;
  }

  void add_result(PlayResult& played, RangeResult& range_result) {
    std::string tally = played.tally.encode();
    range_result.picks.push_back(distinct_tallies_.number(tally));
    if (range_result.picks.back() == range_result.tallies.size())
      bytes_ += range_result.tallies.emplace_back(std::move(tally)).size();
    if (task_.rules.keeps_records()) {
      range_result.moves.push_back(pack_records(std::move(played.moves), task_.rules));
      bytes_ += range_result.moves.back().size();
    }
    range_result.rounds_played += figures_.rounds(played.tally);
    range_result.rounds_simulated += played.rounds_simulated;
  }

  /// Plays ahead those of the first pairings that MixedEntrants can put in one batch.
  std::map<std::uint64_t, PlayResult> play_mixed() {
    using sandbox::MixedEntrants;
    if (task_.outside.empty() || task_.mode.singly) return {};
    std::vector<std::string> sources(task_.entries.size());
    std::transform(task_.entries.begin(), task_.entries.end(), sources.begin(),
                   std::mem_fn(&TaskEntrant::source));
    const MixedEntrants mixed(task_.rules, entrants_, std::move(sources), task_.outside);
    const std::uint64_t most = std::min(most_matches_ / range_.repetitions, range_.pairings);
    std::vector<std::uint64_t> chosen;
    for (std::uint64_t i = 0; i < mixed.pairings_to_try(most, range_.repetitions); ++i) {
      seat(chosen.size(), i);
      if (mixed.substitute(batch_[chosen.size()].seats)) chosen.push_back(i);
    }
    if (!mixed.pays_for(chosen.size())) return {};
    std::vector<PlayResult> played = call(0, chosen.size());
    std::map<std::uint64_t, PlayResult> results;
    for (std::size_t i = 0; i < chosen.size(); ++i)
      results.emplace(chosen[i], std::move(played[i]));
    return results;
  }

  /// Plays consecutive pairings that can share a batch, in one call. Returns the next pairing.
  std::uint64_t play_consecutive(std::uint64_t first, RangeResult& range_result) {
    const std::uint64_t fitting =
        std::min({slice_, most_matches_, pacing_.most_matches(paced_)}) / range_.repetitions;
    const std::uint64_t most = std::min({fitting, most_pairings_, range_.pairings - first});
    seat(0, first);
    std::size_t count = 1;
    bool alike = true;
    for (; first + count < range_.pairings; ++count) {
      seat(count, first + count);
      alike =
          std::equal(batch_[0].seats.begin(), batch_[0].seats.end(), batch_[count].seats.begin(),
                     [](const auto* a, const auto* b) { return a->batches_with(*b); });
      if (!alike || count >= most) break;
    }
    for (PlayResult& played : call(first, count)) add_result(played, range_result);
    if (!alike) slice_ = batch_matches;
    return first + count;
  }

  void play_in_parts(std::uint64_t pairing, RangeResult& whole, AssignmentResult& result) {
    seat(0, pairing);
    PairingMatches& matches = batch_[0];
    PlayResult sum;
    std::uint64_t done = 0;
    slice_ = std::min(batch_matches, most_matches_);
    do {
      matches.first_repetition = range_.first_repetition + done;
      matches.repetitions =
          std::min({slice_, range_.repetitions - done, pacing_.most_matches(paced_)});
      PlayResult part = std::move(call(pairing, 1)[0]);
      done += matches.repetitions;
      sum.tally += part.tally;
      sum.rounds_simulated += part.rounds_simulated;
      sum.moves = std::move(part.moves);
      if (played_once(sum.tally)) {
        const std::uint64_t all =
            sum.moves.empty() ? range_.repetitions : std::min(range_.repetitions, most_matches_);
        if (!sum.moves.empty()) repeat_moves(sum.moves, all);
        rescale(sum.tally, std::exchange(done, all), all);
      }
      if (!sum.moves.empty()) break;
    } while (done < range_.repetitions && !must_stop());
    if (done == range_.repetitions) return add_result(sum, whole);

    const MatchRange own = range_.some_pairings(pairing, pairing + 1);
    RangeResult& part = result.done.emplace_back();
    part.range = own.some_repetitions(0, done);
    distinct_tallies_ = {};
    add_result(sum, part);
    result.left.push_back(own.some_repetitions(done, own.repetitions));
    result.left.back().divisible = true;
    split_pairing_ = true;
  }

  const PlayTask& task_;
  const MatchRange& range_;
  WorkerContext& context_;
  Pacing& pacing_;
  /// The players of the pairing in play that may be slow.
  Pacing::Players paced_;
  Figures figures_;
  Referee* referee_ = nullptr;
  std::vector<LoadedEntrant> entrants_;
  std::vector<PairingMatches> batch_;
  std::set<std::string> irreproducible_;
  /// The different tallies of the RangeResult that is being filled.
  Interner distinct_tallies_;
  std::uint64_t most_matches_ = 1 << 24;
  /// The same before the size of any policy is known.
  std::uint64_t most_recorded_ = most_matches_;
  std::uint64_t most_pairings_ = 1;
  std::uint64_t slice_ = batch_matches;
  std::uint64_t bytes_ = 0;
  /// Whether a pairing was left part played, which ends the assignment.
  bool split_pairing_ = false;
  Stopwatch clock_;
  double last_call_ended_ = 0;
};

void PlayTask::perform(WorkerContext& context, const Send<AssignmentResult>& send) const try {
  static Pacing pacing;
  sandbox::Sandbox::seeking_blame = mode.singly;
  send(RangePlayer(*this, context, pacing).play());
} catch (const sandbox::Failure& failure) {
  if (!sandbox::MixedEntrants::set_apart(failure.source)) throw;
}

}  // namespace

Job play_job(const Tournament& tournament, const Assignment& assignment, PlayMode mode,
             std::function<void(AssignmentResult&&)> receive, const Pairings* other_pairings) {
  const Pairings& pairings = other_pairings != nullptr ? *other_pairings : tournament.pairings;
  const MatchRange& range = assignment.range;
  PlayTask task{tournament.rules,
                assignment,
                mode,
                {},
                {},
                {},
                tournament.entrants->size() > most_timed_entrants};
  constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> entry_of(tournament.entrants->size(), none);
  for (std::uint64_t i = 0; i < range.pairings; ++i) {
    for (const std::uint32_t entrant : pairings[range.first_pairing + i]) {
      if (entry_of[entrant] == none) {
        entry_of[entrant] = task.entries.size();
        task.entries.push_back(TaskEntrant::of((*tournament.entrants)[entrant]));
      }
      task.seated.push_back(entry_of[entrant]);
    }
  }
  std::set<std::string_view> sources;
  for (const TaskEntrant& entry : task.entries) {
    if (sources.insert(entry.source).second && !is_bundled(entry.source)) {
      task.outside.push_back(entry.source);
    }
  }
  return job_of(task, std::move(receive));
}

}  // namespace tourney::host
