#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <limits>
#include <new>
#include <span>
#include <tourney/archive.hpp>
#include <tourney/detail/registry.hpp>
#include <tourney/probes.hpp>
#include <tourney/setup.hpp>
#include <tourney/table.hpp>
#include <type_traits>
#include <utility>

namespace tourney::detail {

/// Turns the exception in flight into a status, since none may cross the C interface.
inline tourney_status status_of_exception(const tourney_host& host) noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    host.explain(host.context, refusal.what());
    return TOURNEY_REFUSED;
  } catch (const std::bad_alloc&) {
    host.explain(host.context, "it ran out of memory");
    return TOURNEY_OUT_OF_MEMORY;
  } catch (const std::exception& error) {
    host.explain(host.context, error.what());
  } catch (...) {
    host.explain(host.context, "it threw something that is no std::exception");
  }
  return TOURNEY_FAILED;
}

template <class Lanes>
concept PlaysLanes = std::is_constructible_v<Lanes, const Setup&> &&
    requires(Lanes& l, const tourney_round& round, std::uint8_t* moves) {
  l.prime(round);
  l.act(round.number, round.lanes, moves);
  l.observe(round);
  l.move_lane(0U, 0U);
};

/// The ABI's C functions for a lane strategy. An object of this class is one batch.
template <class Lanes>
class Boundary {
  static_assert(PlaysLanes<Lanes>,
                "tourney: a lane strategy needs the constructor, `prime`, `act`, `observe` and "
                "`move_lane` that tourney/lanes.hpp lists");

 public:
  static void fill(Offer& offer) {
    offer.strategy.create = create;
    offer.strategy.prime = prime;
    offer.strategy.act = act;
    offer.strategy.observe = observe;
    offer.strategy.retire = retire;
    offer.strategy.destroy = destroy;
    if constexpr (requires(Lanes & l, Probes & out) { l.probe(0U, out); }) {
      offer.probes = {count_probes, probe_name, read_probes};
    }
    if constexpr (requires(Lanes & l, tourney_cycle cycle) { l.repeats(0U, cycle); }) {
      offer.settled.repeats = repeats;
    }
    if constexpr (requires(Lanes & l, std::uint8_t * candidates) { l.screen(0U, candidates); }) {
      offer.settled.screen = screen;
    }
    if constexpr (requires(Lanes & l) { l.table(0U); }) offer.automaton.describe = describe;
    if constexpr (requires(Lanes & l) { l.validate(); }) offer.validate.validate = validate;
    if constexpr (requires(Setup setup) { Lanes::footprint(setup); }) {
      offer.footprint.measure = measure;
    }
    if constexpr (requires(Lanes & l) { l.start_meeting({}, {}), l.end_meeting(); }) {
      offer.meetings = {start_meeting, end_meeting};
    }
    fill(offer.learner);
  }

  /// Calls `call` on a batch's lanes, and turns its exception into a status.
  template <class Call>
  static tourney_status catching(void* batch, Call call) noexcept {
    try {
      call(self(batch).lanes_);
      return TOURNEY_OK;
    } catch (...) {
      return status_of_exception(*self(batch).setup_.host);
    }
  }

 private:
  explicit Boundary(const tourney_setup& setup)
      : setup_(tourney_complete_setup(&setup)),
        lanes_(Setup(setup_, Offer::of(setup.strategy).about, kept_)) {}

  static void fill(tourney_learner& learner) {
    if constexpr (requires(Lanes & l) { l.start_episode(); }) {
      learner.start_episode = [](void* batch) {
        return catching(batch, [](Lanes& l) { l.start_episode(); });
      };
    }
    if constexpr (requires(Lanes & l, std::uint64_t * out) { l.last_changes(0U, out); }) {
      learner.watch_changes = watch_changes;
      learner.last_changes = [](void* batch, std::uint32_t lanes, std::uint64_t* rounds) {
        return catching(batch, [=](Lanes& l) { l.last_changes(lanes, rounds); });
      };
    }
    if constexpr (requires(Lanes & l, tourney_policy policy) { policy = l.policy(0U); }) {
      learner.describe = describe_policy;
    }
    if constexpr (requires(Lanes & l) { l.freeze(); }) {
      learner.freeze = [](void* batch) { return catching(batch, [](Lanes& l) { l.freeze(); }); };
    }
    if constexpr (requires(Lanes & l, Archive & archive) { l.learned(0U, archive); }) {
      learner.save = save;
      learner.load = load;
    }
    if (learner.start_episode || learner.last_changes || learner.describe || learner.freeze ||
        learner.save) {
      learner.size = sizeof learner;
    }
  }

  static Boundary& self(void* batch) { return *static_cast<Boundary*>(batch); }

  static tourney_status create(const tourney_setup* setup, void** batch) noexcept {
    try {
      *batch = new Boundary(*setup);
      return TOURNEY_OK;
    } catch (...) {
      return status_of_exception(*setup->host);
    }
  }
  static tourney_lane_bytes measure(const tourney_setup* setup) noexcept {
    try {
      Setup::Kept kept;
      const tourney_setup complete = tourney_complete_setup(setup);
      return Lanes::footprint(Setup(complete, Offer::of(setup->strategy).about, kept));
    } catch (...) {
      return {};  // The same failure stops `create`, which can report it.
    }
  }
  static void destroy(void* batch) { delete &self(batch); }

  static tourney_status prime(void* batch, const tourney_round* round) {
    return catching(batch, [=](Lanes& l) { l.prime(*round); });
  }
  static tourney_status act(void* batch, std::uint64_t round, std::uint32_t lanes,
                            std::uint8_t* moves) {
    return catching(batch, [=](Lanes& l) { l.act(round, lanes, moves); });
  }
  static tourney_status observe(void* batch, const tourney_round* round) {
    return catching(batch, [=](Lanes& l) { l.observe(*round); });
  }
  static tourney_status retire(void* batch, const tourney_lane_move* moves, std::uint32_t count,
                               [[maybe_unused]] std::uint32_t lanes) {
    return catching(batch, [=](Lanes& l) {
      for (const tourney_lane_move& move : std::span(moves, count)) l.move_lane(move.from, move.to);
      if constexpr (requires { l.keep_lanes(lanes); }) l.keep_lanes(lanes);
    });
  }

  static tourney_status gather_probes(void* batch, std::uint32_t lane) {
    self(batch).probes_.restart();
    return catching(batch, [=](Lanes& l) { l.probe(lane, self(batch).probes_); });
  }
  static std::uint32_t count_probes(void* batch) {
    // A failure here recurs, and is reported, when the values are read.
    if (self(batch).probe_count_ == 0) gather_probes(batch, 0);
    self(batch).probe_count_ = self(batch).probes_.names().size();
    return static_cast<std::uint32_t>(self(batch).probe_count_);
  }
  static const char* probe_name(void* batch, std::uint32_t probe) {
    return self(batch).probes_.names()[probe].c_str();
  }
  static tourney_status read_probes(void* batch, std::uint32_t lane, double* values) {
    const tourney_status status = gather_probes(batch, lane);
    const auto& read = self(batch).probes_.values();
    for (std::size_t i = 0; i < self(batch).probe_count_; ++i) {
      values[i] = i < read.size() ? read[i] : std::numeric_limits<double>::quiet_NaN();
    }
    return status;
  }

  static std::int32_t repeats(void* batch, std::uint32_t lane, const tourney_cycle* cycle) {
    bool promised = false;
    catching(batch, [&](Lanes& l) { promised = l.repeats(lane, *cycle); });
    return promised ? 1 : 0;
  }
  static void screen(void* batch, std::uint32_t lanes, std::uint8_t* candidates) {
    catching(batch, [=](Lanes& l) { l.screen(lanes, candidates); });
  }

  static tourney_status validate(void* batch) {
    return catching(batch, [](Lanes& l) { l.validate(); });
  }

  static tourney_status describe(void* batch, std::uint32_t max_states, const tourney_table** out) {
    Boundary& b = self(batch);
    return catching(batch, [&](Lanes& l) {
      b.table_ = l.table(max_states);
      const auto states = static_cast<std::uint32_t>(b.table_.moves.size() / b.setup_.actions[0]);
      b.view_ = {sizeof(tourney_table), states,
                 b.table_.moves.data(), b.table_.edges.size(),
                 b.table_.edges.data(), b.table_.by_game_state ? 1U : 0U};
      *out = &b.view_;
    });
  }

  static tourney_status watch_changes(void* batch, [[maybe_unused]] std::uint64_t window) {
    if constexpr (requires(Lanes & l) { l.watch_changes(window); }) {
      return catching(batch, [=](Lanes& l) { l.watch_changes(window); });
    }
    return TOURNEY_OK;
  }
  static tourney_status describe_policy(void* batch, std::uint32_t lane,
                                        const tourney_policy** out) {
    tourney_policy& policy = self(batch).policy_;
    return catching(batch, [&](Lanes& l) {
      policy = l.policy(lane);
      policy.size = sizeof policy;
      *out = &policy;
    });
  }
  static tourney_status save(void* batch, std::uint32_t lane, const void** bytes,
                             std::uint64_t* count) {
    Boundary& b = self(batch);
    return catching(batch, [&](Lanes& l) {
      b.saved_.clear();
      Archive archive(b.setup_, &b.saved_);
      l.learned(lane, archive);
      *bytes = b.saved_.data();
      *count = b.saved_.size();
    });
  }
  static tourney_status load(void* batch, std::uint32_t lane, const void* bytes,
                             std::uint64_t count) {
    return catching(batch, [=](Lanes& l) {
      Archive archive(self(batch).setup_, {static_cast<const std::uint8_t*>(bytes), count});
      l.learned(lane, archive);
      archive.require(archive.unread() == 0);
    });
  }

  static tourney_status start_meeting(void* batch, const std::uint64_t* keys,
                                      const std::uint32_t* resting, std::uint32_t count) {
    return catching(batch, [=](Lanes& l) {
      l.start_meeting({keys, self(batch).setup_.lanes}, {resting, count});
    });
  }
  static tourney_status end_meeting(void* batch) {
    return catching(batch, [](Lanes& l) { l.end_meeting(); });
  }

  tourney_setup setup_;
  Setup::Kept kept_;
  Lanes lanes_;
  Probes probes_;
  std::size_t probe_count_ = 0;
  Table table_;
  tourney_table view_{};
  tourney_policy policy_{};
  Archive::Bytes saved_;
};

/// A copy made while compiling, so that two builds of a strategy do not share one table.
template <class T>
consteval auto parameters_of() {
  if constexpr (requires { T::parameters; }) {
    static_assert(std::is_convertible_v<decltype(T::parameters)&, std::span<const Parameter>>,
                  "tourney: write `static constexpr std::array parameters{Parameter::real(...)}`");
    return T::parameters;
  } else {
    return std::array<Parameter, 0>{};
  }
}

}  // namespace tourney::detail
