#include "run/schedule/range_player.hpp"

#include <algorithm>
#include <functional>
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

namespace tourney::host {
namespace {

/// The matches of a first call to the referee: enough to fill its vectors. Later calls grow while
/// they are quick.
constexpr std::uint64_t batch_matches = 256;
/// Bounds a reply, and the moves or tallies of one call, and so the worker's memory.
constexpr std::uint64_t most_bytes = 4 << 20;
/// The tallies of a call on this many pairings stay in the cache.
constexpr std::uint64_t most_pairings = 2 * batch_matches;
/// How much of a long match is played to learn its speed, and whether it has chance.
constexpr std::uint64_t sample_rounds = 1000;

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
  RangePlayer(const PlayRequest& request, WorkerContext& context, Pacing& pacing)
      : request_(request),
        range_(request.assignment.range),
        context_(context),
        pacing_(pacing),
        figures_(request.rules),
        entrants_(context.load_entrants(request.entrants)),
        all_bundled_(std::all_of(request.entrants.begin(), request.entrants.end(),
                                 std::mem_fn(&TaskEntrant::bundled))) {
    const Rules& rules = request.rules;
    if (rules.keeps_records()) {
      const double moves = rules.record.moves ? rules.mean_length() : 0;
      const double scores = rules.keeps_scores() ? 16 : 0;
      const double bytes = static_cast<double>(rules.episodes) * (moves + scores) + 64;
      const bool perceived = std::any_of(
          request.entrants.begin(), request.entrants.end(),
          [&](const TaskEntrant& entrant) { return rules.perception_noise_of(entrant.noise) > 0; });
      const std::size_t rows = RecordedRows(rules.game).count(perceived);
      most_matches_ = most_recorded_ = std::max(1.0, most_bytes / (rows * bytes));
    }
    if (rules.society) most_matches_ = 1;
    const auto cells = (rules.game.events() + 16) * (figures_.points().size() + 4);
    most_pairings_ =
        std::clamp<std::uint64_t>(most_bytes / sizeof(Count) / cells, 1, most_pairings);
    if (request.mode.singly) most_pairings_ = 1;
  }

  AssignmentResult play() {
    AssignmentResult result{range_, {}, {}, {}};
    if (request_.assignment.share && draws_early()) {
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
      if (request_.rules.record.policies) limit_to_one_batch(next);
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
    return split_pairing_ || bytes_ > most_bytes || last_call_ended_ > request_.assignment.seconds;
  }

  /// In a society, this is the number of types.
  [[nodiscard]] std::size_t seats() const { return request_.seated.size() / range_.pairings; }

  void seat(std::size_t slot, std::uint64_t pairing) {
    if (batch_.size() <= slot) batch_.resize(slot + 1);
    PairingMatches& matches = batch_[slot];
    matches.seats.resize(seats());
    const std::uint32_t* number = &request_.seated[pairing * matches.seats.size()];
    for (const LoadedEntrant*& entrant : matches.seats) entrant = &entrants_[*number++];
    matches.first_repetition = range_.first_repetition;
    matches.repetitions = range_.repetitions;
  }

  void fetch_referee() {
    referee_ = &context_.referee(request_.rules, request_.mode.singly ? 1 : 0, request_.mode.skip);
  }

  /// Limits a call to one batch, since what learners save is about as large as they are.
  void limit_to_one_batch(std::uint64_t pairing) {
    seat(0, pairing);
    context_.count_pairings_from(pairing);
    most_matches_ = std::min<std::uint64_t>(most_recorded_, referee_->width(batch_[0]));
  }

  [[nodiscard]] bool matches_are_long() const {
    return request_.rules.rounds * request_.rules.episodes > sample_rounds &&
           !request_.rules.society;
  }

  /// Whether the matches are long, and no player could tell their start from a short match.
  [[nodiscard]] bool can_play_sample() const {
    return matches_are_long() && !request_.rules.reveal.rounds;
  }

  struct Sample {
    bool random;
    Pacing::Timing timing;
  };

  /// Plays the start of one long match, and discards its tally. Call `fetch_referee` afterwards.
  Sample play_sample(std::uint64_t pairing) {
    Rules start = request_.rules;
    start.rounds = std::min(start.rounds, sample_rounds);
    start.episodes = sample_rounds / start.rounds;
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

  bool draws_early() { return matches_are_long() && play_sample(0).random; }

  /// Sets `paced_`. Times the start of a match, so that a quick player need not play a long one
  /// alone.
  void begin_pacing(std::uint64_t pairing) {
    if (all_bundled_ || request_.mode.singly) return;
    paced_.clear();
    for (const std::uint32_t entrant : std::span(&request_.seated[pairing * seats()], seats())) {
      if (!request_.entrants[entrant].bundled) {
        const LoadedEntrant& player = entrants_[entrant];
        const auto strategy = reinterpret_cast<std::uintptr_t>(&player.strategy());
        // Another tournament of a sweep may have longer matches, or slower parameters.
        paced_.push_back(strategy ^ (request_.time_by_strategy ? 0 : player.stream_hash()) ^
                         std::uint64_t{range_.tournament} << 40U);
      }
    }
    if (pacing_.timed(paced_) || !can_play_sample()) return;
    if (const Pacing::Timing timing = play_sample(pairing).timing; timing.cheap_moves()) {
      pacing_.record(paced_, timing);
    }
    fetch_referee();
    last_call_ended_ = clock_.seconds();
  }

  [[nodiscard]] bool played_once(const Tally& tally) const {
    return request_.mode.skip && repetitions_alike(request_.rules, figures_, tally);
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
      for (const std::uint32_t place : irreproducible_in(played[i])) {
        irreproducible_.insert(batch_[i].seats[place]->name());
      }
    }
    const double took = clock_.seconds() - last_call_ended_;
    last_call_ended_ += took;
    if (!paced_.empty()) record_pace(played, took);
    if (took < request_.assignment.seconds / 16) slice_ = std::min(4 * slice_, most_matches_);
    return played;
  }

  void add_result(PlayResult& played, RangeResult& range_result) {
    std::string tally = played.tally.encode();
    range_result.picks.push_back(distinct_tallies_.number(tally));
    if (range_result.picks.back() == range_result.tallies.size())
      bytes_ += range_result.tallies.emplace_back(std::move(tally)).size();
    if (request_.rules.keeps_records()) {
      range_result.moves.push_back(pack_records(std::move(played.records), request_.rules));
      bytes_ += range_result.moves.back().size();
    }
    range_result.rounds_played += figures_.rounds(played.tally);
    range_result.rounds_simulated += played.rounds_simulated;
  }

  /// Plays ahead those of the first pairings that MixedEntrants can put in one batch.
  std::map<std::uint64_t, PlayResult> play_mixed() {
    using sandbox::MixedEntrants;
    if (all_bundled_ || request_.mode.singly) return {};
    const MixedEntrants mixed(request_.rules, entrants_, request_.entrants);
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
      sum.records = std::move(part.records);
      if (played_once(sum.tally)) {
        const std::uint64_t all =
            sum.records.empty() ? range_.repetitions : std::min(range_.repetitions, most_matches_);
        if (!sum.records.empty()) repeat_moves(sum.records, all);
        rescale(sum.tally, std::exchange(done, all), all);
      }
      if (!sum.records.empty()) break;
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

  const PlayRequest& request_;
  const MatchRange& range_;
  WorkerContext& context_;
  Pacing& pacing_;
  /// The players of the pairing in play that may be slow.
  Pacing::Players paced_;
  Figures figures_;
  Referee* referee_ = nullptr;
  std::vector<LoadedEntrant> entrants_;
  /// Bundled strategies are known to be quick, and are not timed.
  bool all_bundled_;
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

}  // namespace

AssignmentResult play_range(const PlayRequest& request, WorkerContext& context) {
  static Pacing pacing;
  return RangePlayer(request, context, pacing).play();
}

}  // namespace tourney::host
