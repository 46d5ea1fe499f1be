#include "plugin/guard/guarded_batch.hpp"

#include <tourney/ext/automaton.h>
#include <tourney/ext/footprint.h>
#include <tourney/ext/probes.h>
#include <tourney/ext/rounds_needed.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/validate.h>

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <chrono>
#include <span>
#include <string_view>

#include "match/abi_size.hpp"
#include "plugin/guard/claims.hpp"
#include "plugin/guard/watched_batch.hpp"

namespace tourney::host {
namespace {

using Clock = std::chrono::steady_clock;
using Role = WatchedBatch::Role;

/// A witness plays no more of a match than this.
constexpr std::uint64_t witnessed_rounds = 4096;
/// A player that says it is larger than this has no witness.
constexpr std::uint64_t most_witness_bytes = 32 << 20;

/// Second playings may take 15 ms, and then 2% of the time that the process has run.
class CheckingTime {
 public:
  static Clock::duration left() {
    return std::chrono::milliseconds(15) + (Clock::now() - start) / 50 - spent;
  }
  static inline Clock::duration spent{};

 private:
  static inline const Clock::time_point start = Clock::now();
};

Guard& guard_of(const tourney_strategy* proxy) {
  return *static_cast<Guard*>(const_cast<void*>(proxy->data));
}

const tourney_strategy& original_of(const tourney_strategy* proxy) {
  const Guard& guard = guard_of(proxy);
  return *guard.library->original().strategies[guard.index];
}

const void* original_extension(const tourney_strategy* proxy, const char* id) {
  const tourney_strategy& original = original_of(proxy);
  return original.extension != nullptr ? original.extension(&original, id) : nullptr;
}

tourney_lane_bytes original_footprint(tourney_setup setup) {
  const auto* functions = static_cast<const tourney_footprint*>(
      original_extension(setup.strategy, TOURNEY_EXT_FOOTPRINT));
  setup.strategy = &original_of(setup.strategy);
  setup.lanes = 1;
  return functions != nullptr ? functions->measure(&setup) : tourney_lane_bytes{};
}

std::size_t hash_of_last_lane(const tourney_setup& setup) {
  std::size_t hash = boost::hash_range(setup.payoffs, setup.payoffs + setup.outcomes);
  boost::hash_combine(hash, std::tuple(setup.seat, setup.rounds, setup.noise));
  for (const tourney_value& value :
       std::span(setup.parameters[setup.lanes - 1], setup.strategy->parameter_count)) {
    boost::hash_combine(hash, std::tuple(value.integer, value.real, std::string(value.text)));
  }
  return hash;
}

/// What the referee takes for a batch: one real batch, or one for each lane, and a witness.
class GuardedBatch {
 public:
  explicit GuardedBatch(const tourney_setup& setup)
      : guard_(guard_of(setup.strategy)),
        setup_(setup),
        together_(guard_.isolation == Isolation::none) {}
  GuardedBatch(const GuardedBatch&) = delete;
  GuardedBatch& operator=(const GuardedBatch&) = delete;
  ~GuardedBatch() { dismiss_witness(); }

  static GuardedBatch& of(void* batch) { return *static_cast<GuardedBatch*>(batch); }

  tourney_status create() {
    tourney_status status = TOURNEY_OK;
    for (std::uint32_t lane = 0; lane < (together_ ? 1 : setup_.lanes) && status == TOURNEY_OK;
         ++lane) {
      if (!together_) shift_wall_clock();
      parts_.push_back(make(together_ ? Role::all_lanes : Role::one_lane, lane));
      status = parts_.back()->create();
    }
    return status;
  }

  tourney_status act(std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    if (round == 0) call_witness();
    if (witness_ && (round == witnessed_rounds || witness_->act(round) != TOURNEY_OK))
      dismiss_witness();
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

  tourney_status show(bool opening, const tourney_round& round) {
    if (opening) call_witness();
    if (witness_ && witness_->show(opening, round) != TOURNEY_OK) dismiss_witness();
    if (GuardSignals::restart) return TOURNEY_FAILED;
    if (!together_) return each_part([&](WatchedBatch& part) { return part.show(opening, round); });
    const tourney_strategy& strategy = parts_[0]->strategy();
    return parts_[0]->call(opening ? strategy.prime : strategy.observe, &round);
  }

  tourney_status retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes) {
    for (const auto [from, to] : moves) {
      if (witness_ && witness_->lane == to) dismiss_witness();
      if (witness_ && witness_->lane == from) witness_->lane = to;
      if (together_) continue;
      parts_[to] = std::move(parts_[from]);
      parts_[to]->lane = to;
    }
    if (witness_ && witness_->lane >= lanes) dismiss_witness();
    if (together_) {
      return parts_[0]->call(parts_[0]->strategy().retire, moves.data(),
                             static_cast<std::uint32_t>(moves.size()), lanes);
    }
    parts_.resize(lanes);
    return TOURNEY_OK;
  }

  /// Calls a function of an extension on the real batch that holds the lane.
  template <class Functions, class Function, class... Args>
  auto forward(const char* id, Function Functions::*function, std::uint32_t lane,
               Args... arguments) {
    WatchedBatch& part = *parts_[together_ ? 0 : lane];
    return part.call(part.extension<Functions>(id).*function, arguments...);
  }

  tourney_status read_probes(std::uint32_t lane, double* values) {
    // Reading changes no move in a sound strategy, but the witness must not differ in an unsound
    // one.
    dismiss_witness();
    return forward(TOURNEY_EXT_PROBES, &tourney_probes::read, lane, together_ ? lane : 0, values);
  }

  void screen(std::uint32_t lanes, std::uint8_t* candidates) {
    if (parts_[0]->extension<tourney_settled>(TOURNEY_EXT_SETTLED).screen == nullptr) return;
    forward(TOURNEY_EXT_SETTLED, &tourney_settled::screen, 0, lanes, candidates);
  }

  bool repeats(std::uint32_t lane, const tourney_cycle& cycle) {
    if (forward(TOURNEY_EXT_SETTLED, &tourney_settled::repeats, 0, lane, &cycle) == 0) return false;
    if (witness_ && witness_->lane == lane) {
      const std::unique_ptr<WatchedBatch> witness = dismiss_witness();
      test_claim([&](Clock::time_point deadline) { return keeps_to(*witness, cycle, deadline); });
    }
    return !GuardSignals::restart;
  }

  tourney_status describe(std::uint32_t max_states, const tourney_table** table) {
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
          **table, [&] { return make(Role::witness, 0); }, deadline);
    });
    return status;
  }

 private:
  std::unique_ptr<WatchedBatch> make(Role role, std::uint32_t lane) {
    GuardedLibrary& library = *guard_.library;
    // A new witness now and then shows state that has built up where nothing watches.
    const auto copy =
        guard_.isolation == Isolation::own_library ? library.fresh_copy()
        : role == Role::witness
            ? library.witness_copy(guard_.batches > 1 && std::has_single_bit(guard_.batches))
            : library.shared_copy();
    return std::make_unique<WatchedBatch>(guard_, copy, setup_, role, lane);
  }

  template <class Call>
  tourney_status each_part(Call call) {
    for (const auto& part : parts_) {
      if (const tourney_status status = call(*part); status != TOURNEY_OK) return status;
    }
    return TOURNEY_OK;
  }

  /// A strategy's first batch is checked however slow it is. So is each new setup, if a static
  /// variable may have been initialised from an earlier one.
  bool may_check() {
    if (!GuardSignals::witnesses) return false;
    const bool new_setup = guard_.library->initialised_late() &&
                           guard_.setups_witnessed.insert(hash_of_last_lane(setup_)).second;
    return guard_.batches++ == 0 || new_setup || CheckingTime::left().count() > 0;
  }

  /// Starts a second playing of the last lane, as play begins.
  void call_witness() {
    if (std::exchange(playing_, true) || parts_.back()->drew || !may_check()) return;
    if (original_footprint(setup_).fixed > most_witness_bytes) return;
    const Clock::time_point start = Clock::now();
    witness_ = make(Role::witness, setup_.lanes - 1);
    witness_start_ = Clock::now();
    CheckingTime::spent += witness_start_ - start;
    if (witness_->create() != TOURNEY_OK) dismiss_witness();
  }

  std::unique_ptr<WatchedBatch> dismiss_witness() {
    // A batch of few lanes costs about as much as a batch of one.
    if (witness_) CheckingTime::spent += (Clock::now() - witness_start_) / (2 + setup_.lanes / 16);
    return std::move(witness_);
  }

  void compare_with_witness(std::uint8_t move) {
    if (witness_->drew || parts_.back()->drew) {
      dismiss_witness();
    } else if (move != witness_->move() && !GuardSignals::must_restart()) {
      guard_.isolate(Isolation::own_library);
      // If it was already as isolated as it can be, chance is the only cause left.
      if (!GuardSignals::restart) guard_.count_as_random();
    }
  }

  /// Gives the test half of the time that is left, and isolates the strategy if it fails.
  template <class Test>
  void test_claim(Test test) {
    const Clock::time_point start = Clock::now();
    if (!test(start + CheckingTime::left() / 2)) guard_.isolate(Isolation::own_batch);
    CheckingTime::spent += Clock::now() - start;
  }

  Guard& guard_;
  const tourney_setup& setup_;
  bool together_;
  bool playing_ = false;
  std::vector<std::unique_ptr<WatchedBatch>> parts_;
  std::unique_ptr<WatchedBatch> witness_;
  Clock::time_point witness_start_;
};

tourney_lane_bytes measure(const tourney_setup* setup) {
  // So much that the referee plays one match at a time.
  if (guard_of(setup->strategy).isolation != Isolation::none) return {UINT32_MAX, 0};
  return original_footprint(*setup);
}

constexpr tourney_footprint footprint{measure};

constexpr tourney_probes probes{
    [](void* batch) {
      return GuardedBatch::of(batch).forward(TOURNEY_EXT_PROBES, &tourney_probes::count, 0);
    },
    [](void* batch, std::uint32_t probe) {
      return GuardedBatch::of(batch).forward(TOURNEY_EXT_PROBES, &tourney_probes::name, 0, probe);
    },
    [](void* batch, std::uint32_t lane, double* values) {
      return GuardedBatch::of(batch).read_probes(lane, values);
    }};

constexpr tourney_settled settled{
    [](void* batch, std::uint32_t lanes, std::uint8_t* candidates) {
      GuardedBatch::of(batch).screen(lanes, candidates);
    },
    [](void* batch, std::uint32_t lane, const tourney_cycle* cycle) -> std::int32_t {
      return GuardedBatch::of(batch).repeats(lane, *cycle) ? 1 : 0;
    }};

constexpr tourney_automaton automaton{
    [](void* batch, std::uint32_t max_states, const tourney_table** table) {
      return GuardedBatch::of(batch).describe(max_states, table);
    }};

constexpr tourney_validate validate{[](void* batch) {
  return GuardedBatch::of(batch).forward(TOURNEY_EXT_VALIDATE, &tourney_validate::validate, 0);
}};

constexpr tourney_rounds_needed rounds_needed{[](const tourney_strategy* proxy,
                                                 const tourney_value* parameters,
                                                 const tourney_host* host, tourney_rounds* rounds) {
  const auto* own = static_cast<const tourney_rounds_needed*>(
      original_extension(proxy, TOURNEY_EXT_ROUNDS_NEEDED));
  return own->ask(&original_of(proxy), parameters, host, rounds);
}};

const void* extension(const tourney_strategy* proxy, const char* name) {
  const std::string_view id = name;
  if (id == TOURNEY_EXT_FOOTPRINT) return &footprint;
  if (original_extension(proxy, name) == nullptr) return nullptr;
  if (id == TOURNEY_EXT_PROBES) return &probes;
  if (id == TOURNEY_EXT_AUTOMATON) return &automaton;
  if (id == TOURNEY_EXT_ROUNDS_NEEDED) return &rounds_needed;
  if (guard_of(proxy).isolation != Isolation::none) return nullptr;
  if (id == TOURNEY_EXT_SETTLED) return &settled;
  return id == TOURNEY_EXT_VALIDATE ? &validate : nullptr;
}

}  // namespace

void route_through_guard(tourney_strategy& proxy) {
  proxy.create = [](const tourney_setup* setup, void** out) {
    auto batch = std::make_unique<GuardedBatch>(*setup);
    const tourney_status status = batch->create();
    if (GuardSignals::restart) return tourney_status{TOURNEY_FAILED};
    if (status == TOURNEY_OK) *out = batch.release();
    return status;
  };
  proxy.prime = [](void* batch, const tourney_round* round) {
    return GuardedBatch::of(batch).show(true, *round);
  };
  proxy.act = [](void* batch, std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    return GuardedBatch::of(batch).act(round, lanes, moves);
  };
  proxy.observe = [](void* batch, const tourney_round* round) {
    return GuardedBatch::of(batch).show(false, *round);
  };
  proxy.retire = [](void* batch, const tourney_lane_move* moves, std::uint32_t count,
                    std::uint32_t lanes) {
    return GuardedBatch::of(batch).retire({moves, count}, lanes);
  };
  proxy.destroy = [](void* batch) { delete &GuardedBatch::of(batch); };
  proxy.extension = extension;
}

}  // namespace tourney::host
