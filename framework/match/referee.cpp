#include "match/referee.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "match/batch.hpp"
#include "match/misfit.hpp"
#include "match/society/society.hpp"

namespace tourney::host {

/// Packs the matches of pairings into batches.
class Referee::State {
 public:
  State(Rules rules, RefereeOptions options)
      : rules_(std::move(rules)),
        options_(options),
        layout_(rules_),
        batch_(rules_, layout_, options_) {
    // A fault is isolated one lane at a time, and must then be the plugin's own.
    if (options_.skip && options_.lanes != 1) batch_.use_tables();
  }

  std::vector<PlayResult> play(std::span<const PairingMatches> pairings) {
    std::vector<PlayResult> results(pairings.size());
    if (rules_.society) {
      for (std::size_t i = 0; i < pairings.size(); ++i) {
        results[i] = play_societies(rules_, layout_, options_, pairings[i], i);
      }
      return results;
    }
    for (std::size_t i = 0; i < pairings.size(); ++i) results[i] = blank(pairings[i]);
    waiting_ = 0;

    // A trial plays one repetition of each pairing. One that draws no random number is not played
    // again.
    std::vector<bool> trials(pairings.size());
    for (std::size_t i = 0; i < pairings.size(); ++i) {
      trials[i] = options_.skip && pairings[i].repetitions > 1 &&
                  matches_are_alike(rules_, pairings[i].seats);
    }
    const auto tried = [&](std::size_t i) -> bool { return trials[i]; };
    for (std::size_t i = 0; i < pairings.size(); ++i) {
      if (tried(i)) enter(pairings[i], i, results[i], 1, true);
    }
    flush(true);

    for (std::size_t i = 0; i < pairings.size(); ++i) {
      if (tried(i) && results[i].tally.cells[Layout::random_matches] == 0) {
        repeat(results[i], pairings[i].repetitions);
        continue;
      }
      if (tried(i)) results[i] = blank(pairings[i]);
      enter(pairings[i], i, results[i], pairings[i].repetitions, false);
    }
    flush(false);
    return results;
  }

  void visit(const LoadedEntrant& entrant, std::uint32_t seat,
             const std::function<void(Seat&)>& use) {
    const PairingMatches alone{std::vector(layout_.seats, &entrant)};
    const BatchedPairing batched = batched_pairing(alone, 0, nullptr);
    batch_.visit({&batched, 0}, seat, use);
  }

  std::optional<std::string> misfit(const LoadedEntrant& entrant, std::uint32_t seat,
                                    Referee& referee) {
    return misfits_.reason(entrant, seat, batch_.seats()[seat].view(), referee);
  }

  std::size_t width(const PairingMatches& pairing) {
    const BatchedPairing batched = batched_pairing(pairing, 0, nullptr);
    return batch_.width_for({&batched, pairing.first_repetition});
  }

 private:
  [[nodiscard]] PlayResult blank(const PairingMatches& pairing) const {
    return PlayResult::blank(rules_, layout_, pairing.repetitions);
  }

  static void repeat(PlayResult& played, std::uint64_t times) {
    played.tally *= times;
    for (std::size_t i = 1; i < played.records.size(); ++i) {
      played.records[i] = played.records[0];
      played.records[i].repetition += i;
    }
  }

  BatchedPairing batched_pairing(const PairingMatches& pairing, std::size_t number,
                                 PlayResult* played) const {
    return {&pairing, number, played,
            Streams(rules_.seed, pairing.seats, rules_.several_seat_orders)};
  }

  [[nodiscard]] bool joins_waiting(const PairingMatches& pairing) const {
    // A strategy's probes and table can differ with any parameter, so pairings that record them
    // share no batch.
    if (waiting_ == 0 || rules_.record.probes || rules_.record.policies) return false;
    return std::equal(
        pairing.seats.begin(), pairing.seats.end(),
        lanes_[waiting_ - 1].batched->pairing->seats.begin(),
        [](const LoadedEntrant* a, const LoadedEntrant* b) { return a->batches_with(*b); });
  }

  void enter(const PairingMatches& pairing, std::size_t number, PlayResult& played,
             std::uint64_t repetitions, bool trial) {
    const bool joins = joins_waiting(pairing);
    if (!joins) flush(trial);
    const BatchedPairing* const batched =
        &batched_.emplace_back(batched_pairing(pairing, number, &played));
    if (!joins) width_ = batch_.width_for({batched, pairing.first_repetition});
    if (lanes_.size() < width_) lanes_.resize(width_);
    const bool random = has_chance(rules_, pairing.seats);
    const std::uint64_t rounds = rules_.rounds;
    for (std::uint64_t next = pairing.first_repetition, end = next + repetitions; next < end;) {
      if (waiting_ == width_) flush(trial);
      const LaneSpan more =
          LaneSpan(lanes_).subspan(waiting_, std::min(width_ - waiting_, end - next));
      for (Lane& lane : more) lane = {batched, next++, rounds, random};
      waiting_ += more.size();
    }
  }

  void flush(bool trial) {
    if (waiting_ > 0) play_batch({lanes_.data(), waiting_}, trial);
    waiting_ = 0;
    // The last pairing may have matches in the next batch too.
    while (batched_.size() > 1) batched_.pop_front();
  }

  /// A trial drops each match that draws a random number, and only marks its tally as random.
  void play_batch(LaneSpan lanes, bool trial) {
    constexpr std::uint64_t rounds_between_drops = 64;
    const auto mark_if_random = [](const Lane& lane) {
      if (lane.random) lane.played().tally.cells[Layout::random_matches] = 1;
      return lane.random;
    };
    batch_.reset(lanes);
    while (!batch_.done()) {
      batch_.advance();
      if (trial && batch_.rounds_played() % rounds_between_drops == 0) batch_.drop(mark_if_random);
    }
    batch_.finish();
  }

  Rules rules_;
  RefereeOptions options_;
  Layout layout_;
  Batch batch_;
  Misfits misfits_{rules_, options_};
  /// The first `waiting_` of these are the next batch.
  std::vector<Lane> lanes_;
  std::size_t waiting_ = 0;
  std::deque<BatchedPairing> batched_;
  std::size_t width_ = 1;
};

Referee::Referee(const Rules& rules, RefereeOptions options)
    : state_(std::make_unique<State>(rules, options)) {}

Referee::~Referee() = default;

std::vector<PlayResult> Referee::play(std::span<const PairingMatches> pairings) {
  return state_->play(pairings);
}

std::size_t Referee::width(const PairingMatches& pairing) { return state_->width(pairing); }

std::optional<std::string> Referee::refusal(const LoadedEntrant& entrant, std::uint32_t seat) {
  for (const LoadedEntrant& member : entrant.lasting().members) {
    if (member.learns()) {
      return "its member " + member.name() +
             " learns, and would forget between its turns; give it `learning: false`";
    }
    if (const auto reason = refusal(member, seat))
      return "its member " + member.name() + ": " + *reason;
  }
  try {
    std::optional<std::string> reason = state_->misfit(entrant, seat, *this);
    if (!reason) state_->visit(entrant, seat, [&](Seat& s) { reason = s.validate(); });
    return reason;
  } catch (const Fault& fault) {
    if (!fault.refusal) throw;
    return fault.what();
  }
}

Automaton Referee::automaton(const LoadedEntrant& entrant, std::uint32_t seat,
                             std::uint32_t max_states) {
  Automaton automaton;
  state_->visit(entrant, seat, [&](Seat& s) { automaton = s.automaton(max_states); });
  return automaton;
}

}  // namespace tourney::host
