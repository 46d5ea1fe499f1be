#include "plugin/guard/guarded_batch.hpp"

#include <tourney/ext/slow.h>
#include <tourney/ext/validate.h>

#include <array>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <string>
#include <utility>

#include "match/abi_size.hpp"
#include "plugin/guard/claims.hpp"

namespace tourney::host {
namespace {

using Clock = std::chrono::steady_clock;
using Role = WatchedBatch::Role;

/// A witness plays no more of a match than this, over all its episodes.
constexpr std::uint64_t witnessed_rounds = 4096;
/// A player that says it is larger than this has no witness.
constexpr std::uint64_t most_witness_bytes = 32 << 20;

/// Second playings may take 15 ms, and then 2% of the time that the process has run.
class CheckingTime {
 public:
  static Clock::duration left() {
    return std::chrono::milliseconds(15) + (Clock::now() - start) / 50 - spent;
  }
  /// Makes the call, and counts its time.
  static auto spend_on(const auto& call) {
    const Clock::time_point before = Clock::now();
    auto result = call();
    spent += Clock::now() - before;
    return result;
  }

 private:
  static inline const Clock::time_point start = Clock::now();
  static inline Clock::duration spent{};
};

/// Of lanes that play together it is the middle one, since the last has the shortest match.
std::uint32_t witnessed_lane(const tourney_setup& setup, bool together) {
  return together ? setup.lanes / 2 : setup.lanes - 1;
}

std::size_t hash_of_lane(const tourney_setup& setup, std::uint32_t lane) {
  std::size_t hash =
      boost::hash_range(setup.state_payoffs, setup.state_payoffs + setup.states * setup.outcomes);
  boost::hash_combine(hash, std::tuple(setup.seat, setup.rounds, setup.noise,
                                       setup.perception_noise, setup.start_state, setup.traits));
  for (const tourney_value& value :
       std::span(setup.parameters[lane], setup.strategy->parameter_count)) {
    boost::hash_combine(hash, std::tuple(value.integer, value.real, std::string(value.text)));
  }
  return hash;
}

}  // namespace

GuardedBatch::GuardedBatch(const tourney_setup& setup)
    : guard_(Guard::of(setup.strategy)),
      setup_(setup),
      together_(guard_.separation == Separation::none) {}

/// A strategy whose matches are separated is not asked to `validate`, on which its `handles` may
/// depend.
bool GuardedBatch::needs_validate() const {
  constexpr std::uint32_t demanding =
      TOURNEY_GAME_STATE_PAYOFFS | TOURNEY_GAME_HIDDEN_PAYOFFS | TOURNEY_GAME_FOREIGN_SIGNALS;
  return !together_ && (guard_.proxy.handles & TOURNEY_HANDLES_IF_VALID) != 0 &&
         (setup_.traits & demanding) != 0;
}

/// A witness that fails a call is dismissed. If the fault is real, the real batch shows it.
template <class Function>
void GuardedBatch::call_witness(const Function& call) {
  if (witness_ && CheckingTime::spend_on([&] { return call(*witness_); }) != TOURNEY_OK) {
    witness_.reset();
  }
}

tourney_status GuardedBatch::create() {
  if (needs_validate()) {
    setup_.host->explain(setup_.host->context,
                         "it has static state or randomness of its own, so tourney cannot test "
                         "whether it copes with this game's payoffs or signals. If it does, say so "
                         "with `.handles = TOURNEY_HANDLES_STATES | TOURNEY_HANDLES_SIGNALS`");
    return TOURNEY_REFUSED;
  }
  tourney_status status = TOURNEY_OK;
  for (std::uint32_t lane = 0; lane < (together_ ? 1 : setup_.lanes) && status == TOURNEY_OK;
       ++lane) {
    if (!together_) shift_wall_clock();
    parts_.push_back(make(together_ ? Role::all_lanes : Role::one_lane, lane));
    status = parts_.back()->create();
  }
  if (guard_.extension(TOURNEY_EXT_SLOW) != nullptr) {
    slow_ = std::make_unique<SlowSeat>(*this, setup_, guard_.library->hash);
  }
  return GuardSignals::restart ? TOURNEY_FAILED : status;
}

tourney_status GuardedBatch::act(std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
  if (slow_) return GuardSignals::restart ? TOURNEY_FAILED : slow_->act(round, moves);
  if (round == 0) start_witness();
  if (witness_ && rounds_witnessed_++ == witnessed_rounds) witness_.reset();
  call_witness([&](WatchedBatch& witness) { return witness.act(round); });
  if (GuardSignals::restart) return TOURNEY_FAILED;
  const tourney_status status =
      together_ ? parts_[0]->call(parts_[0]->strategy().act, round, lanes, moves)
                : each_part([&](WatchedBatch& part) {
                    const tourney_status own = part.act(round);
                    moves[part.lane] = part.move();
                    return own;
                  });
  if (witness_ && status == TOURNEY_OK) compare_with_witness(moves[witness_->lane]);
  return GuardSignals::restart ? TOURNEY_FAILED : status;
}

tourney_status GuardedBatch::show(bool opening, const tourney_round& round) {
  if (slow_) slow_->see(opening, round);
  if (opening) start_witness();
  call_witness([&](WatchedBatch& witness) { return witness.show(opening, round); });
  if (GuardSignals::restart) return TOURNEY_FAILED;
  if (!together_) return each_part([&](WatchedBatch& part) { return part.show(opening, round); });
  const tourney_strategy& strategy = parts_[0]->strategy();
  return parts_[0]->call(opening ? strategy.prime : strategy.observe, &round);
}

tourney_status GuardedBatch::retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes) {
  if (slow_) slow_->retire(moves, lanes);
  for (const auto [from, to] : moves) {
    if (witness_ && witness_->lane == to) witness_.reset();
    if (witness_ && witness_->lane == from) witness_->lane = to;
    if (together_) continue;
    parts_[to] = std::move(parts_[from]);
    parts_[to]->lane = to;
  }
  if (witness_ && witness_->lane >= lanes) witness_.reset();
  if (together_) {
    return parts_[0]->call(parts_[0]->strategy().retire, moves.data(),
                           static_cast<std::uint32_t>(moves.size()), lanes);
  }
  parts_.resize(lanes);
  return TOURNEY_OK;
}

tourney_status GuardedBatch::freeze() {
  if (slow_) slow_->tell_all("freeze");
  return tell_all(&tourney_learner::freeze);
}

tourney_status GuardedBatch::load(std::uint32_t lane, std::string_view bytes) {
  if (slow_) slow_->tell(lane, bytes);
  const bool witnessed = lane == witnessed_lane(setup_, together_);
  if (witnessed && bytes.size() > most_witness_bytes && !playing_) {
    playing_ = true;  // So that it gets no witness.
  } else if (witnessed) {
    tell_witness([kept = std::string(bytes)](WatchedBatch& witness) {
      return witness.call(witness.extension<tourney_learner>(TOURNEY_EXT_LEARNER).load, 0U,
                          kept.data(), kept.size());
    });
  }
  return forward(TOURNEY_EXT_LEARNER, &tourney_learner::load, lane, place_of(lane), bytes.data(),
                 bytes.size());
}

tourney_status GuardedBatch::last_changes(std::uint32_t lanes, std::uint64_t* rounds) {
  constexpr auto function = &tourney_learner::last_changes;
  if (together_) return forward(TOURNEY_EXT_LEARNER, function, 0, lanes, rounds);
  return each_part([&](const WatchedBatch& part) {
    std::array<std::uint64_t, TOURNEY_LANE_BLOCK> own{};
    const tourney_status status = forward(TOURNEY_EXT_LEARNER, function, part.lane, 1U, own.data());
    rounds[part.lane] = own[0];
    return status;
  });
}

void GuardedBatch::screen(std::uint32_t lanes, std::uint8_t* candidates) {
  if (parts_[0]->extension<tourney_settled>(TOURNEY_EXT_SETTLED).screen == nullptr) return;
  forward(TOURNEY_EXT_SETTLED, &tourney_settled::screen, 0, lanes, candidates);
}

bool GuardedBatch::repeats(std::uint32_t lane, const tourney_cycle& cycle) {
  if (forward(TOURNEY_EXT_SETTLED, &tourney_settled::repeats, 0, lane, &cycle) == 0) return false;
  if (witness_ && witness_->lane == lane) {
    const std::unique_ptr<WatchedBatch> witness = std::move(witness_);
    test_claim([&](Clock::time_point deadline) { return keeps_to(*witness, cycle, deadline); });
  }
  return !GuardSignals::restart;
}

tourney_status GuardedBatch::describe(std::uint32_t max_states, const tourney_table** table) {
  if (!together_) {
    setup_.host->explain(setup_.host->context,
                         "its moves do not follow from its members alone: it has randomness of "
                         "its own, or state that is static or behind a pointer");
    return TOURNEY_REFUSED;
  }
  const tourney_status status =
      forward(TOURNEY_EXT_AUTOMATON, &tourney_automaton::describe, 0, max_states, table);
  if (status != TOURNEY_OK || is_too_short(**table) || !may_check()) return status;
  test_claim([&](Clock::time_point deadline) {
    return follows(
        known_members(**table), [&] { return make(Role::witness, 0); }, deadline);
  });
  return status;
}

std::unique_ptr<WatchedBatch> GuardedBatch::make(Role role, std::uint32_t lane) {
  GuardedLibrary& library = *guard_.library;
  // The witness gets a new copy now and then, to reveal state that has built up on the heap.
  const auto copy =
      guard_.separation == Separation::own_library ? library.fresh_copy()
      : role == Role::witness
          ? library.witness_copy(guard_.batches > 1 && std::has_single_bit(guard_.batches))
          : library.shared_copy();
  return std::make_unique<WatchedBatch>(guard_, copy, setup_, role, lane);
}

/// A strategy's first batch is checked however slow it is. So is each new setup, if a static
/// variable may have been initialised from an earlier one.
bool GuardedBatch::may_check() {
  if (!GuardSignals::witnesses || slow_) return false;
  const bool new_setup =
      guard_.library->initialised_late() &&
      guard_.setups_witnessed.insert(hash_of_lane(setup_, witnessed_lane(setup_, together_)))
          .second;
  return guard_.batches++ == 0 || new_setup || CheckingTime::left().count() > 0;
}

/// Starts a second playing of one lane, as play begins.
void GuardedBatch::start_witness() {
  const std::vector<Call> preparations = std::exchange(preparations_, {});
  if (std::exchange(playing_, true) || parts_.back()->drew || !may_check()) return;
  if (guard_.footprint(setup_).fixed > most_witness_bytes) return;
  witness_ = CheckingTime::spend_on(
      [&] { return make(Role::witness, witnessed_lane(setup_, together_)); });
  call_witness([](WatchedBatch& witness) { return witness.create(); });
  for (const Call& call : preparations) call_witness(call);
}

void GuardedBatch::tell_witness(Call call) {
  if (playing_) return call_witness(call);
  preparations_.push_back(std::move(call));
}

void GuardedBatch::compare_with_witness(std::uint8_t move) {
  if (witness_->drew || parts_.back()->drew) {
    witness_.reset();
  } else if (move != witness_->move() && !GuardSignals::must_restart()) {
    guard_.separate(Separation::own_library);
    // If it was already as separate as it can be, chance is the only cause left.
    if (!GuardSignals::restart) guard_.count_as_random();
  }
}

/// Gives the test half of the time that is left, and separates the strategy's matches if it fails.
void GuardedBatch::test_claim(const std::function<bool(Clock::time_point)>& test) {
  const bool holds =
      CheckingTime::spend_on([&] { return test(Clock::now() + CheckingTime::left() / 2); });
  if (!holds) guard_.separate(Separation::own_batch);
}

}  // namespace tourney::host
