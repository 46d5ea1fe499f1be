#include "plugin/guard/proxy.hpp"

#include <tourney/ext/automaton.h>
#include <tourney/ext/footprint.h>
#include <tourney/ext/learner.h>
#include <tourney/ext/probes.h>
#include <tourney/ext/rounds_needed.h>
#include <tourney/ext/settled.h>
#include <tourney/ext/slow.h>
#include <tourney/ext/structure.h>
#include <tourney/ext/validate.h>

#include <string_view>

#include "match/abi_size.hpp"
#include "plugin/guard/guarded_batch.hpp"

namespace tourney::host {
namespace {

tourney_lane_bytes measure(const tourney_setup* setup) {
  const Guard& guard = Guard::of(setup->strategy);
  return guard.separation == Separation::none ? guard.footprint(*setup) : one_lane_a_batch;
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
      return GuardedBatch::of(batch).read(TOURNEY_EXT_PROBES, &tourney_probes::read, lane, values);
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

constexpr SlowMoveRequest slow_move_request{
    [](void* batch, std::uint64_t round, std::uint32_t /*lanes*/) {
      return GuardedBatch::of(batch).ready(round);
    }};

constexpr tourney_rounds_needed rounds_needed{[](const tourney_strategy* proxy,
                                                 const tourney_value* parameters,
                                                 const tourney_host* host, tourney_rounds* rounds) {
  const Guard& guard = Guard::of(proxy);
  const auto* own = guard.extension<tourney_rounds_needed>(TOURNEY_EXT_ROUNDS_NEEDED);
  return own->ask(&guard.original(), parameters, host, rounds);
}};

constexpr tourney_structure structure{[](const tourney_strategy* proxy,
                                         const tourney_value* parameters, std::uint32_t parameter,
                                         const tourney_host* host, tourney_shape* shape) {
  const Guard& guard = Guard::of(proxy);
  const auto* own = guard.extension<tourney_structure>(TOURNEY_EXT_STRUCTURE);
  return own->ask(&guard.original(), parameters, parameter, host, shape);
}};

constexpr tourney_learner learner{
    sizeof(tourney_learner),
    [](void* batch) { return GuardedBatch::of(batch).tell_all(&tourney_learner::start_episode); },
    [](void* batch, std::uint64_t window) {
      return GuardedBatch::of(batch).tell_all(&tourney_learner::watch_changes, window);
    },
    [](void* batch, std::uint32_t lanes, std::uint64_t* rounds) {
      return GuardedBatch::of(batch).last_changes(lanes, rounds);
    },
    [](void* batch, std::uint32_t lane, const tourney_policy** policy) {
      return GuardedBatch::of(batch).read(TOURNEY_EXT_LEARNER, &tourney_learner::describe, lane,
                                          policy);
    },
    [](void* batch) { return GuardedBatch::of(batch).freeze(); },
    [](void* batch, std::uint32_t lane, const void** bytes, std::uint64_t* count) {
      return GuardedBatch::of(batch).read(TOURNEY_EXT_LEARNER, &tourney_learner::save, lane, bytes,
                                          count);
    },
    [](void* batch, std::uint32_t lane, const void* bytes, std::uint64_t count) {
      return GuardedBatch::of(batch).load(lane, {static_cast<const char*>(bytes), count});
    }};

/// The guard's functions, where the strategy has its own.
tourney_learner mirror_of(const tourney_learner& offered) {
  tourney_learner mirror = known_members(offered);
  const auto route = [&](auto... functions) {
    ((mirror.*functions = mirror.*functions != nullptr ? learner.*functions : nullptr), ...);
  };
  route(&tourney_learner::start_episode, &tourney_learner::watch_changes,
        &tourney_learner::last_changes, &tourney_learner::describe, &tourney_learner::freeze,
        &tourney_learner::save, &tourney_learner::load);
  return mirror;
}

const void* extension(const tourney_strategy* proxy, const char* name) {
  const std::string_view id = name;
  if (id == TOURNEY_EXT_FOOTPRINT) return &footprint;
  if (id == SlowMoveRequest::id) {
    return Guard::of(proxy).extension(TOURNEY_EXT_SLOW) != nullptr ? &slow_move_request : nullptr;
  }
  const void* const offered = Guard::of(proxy).extension(name);
  if (offered == nullptr) return nullptr;
  if (id == TOURNEY_EXT_LEARNER) {
    return &(Guard::of(proxy).learner = mirror_of(*static_cast<const tourney_learner*>(offered)));
  }
  if (id == TOURNEY_EXT_STRUCTURE) return &structure;
  if (id == TOURNEY_EXT_PROBES) return &probes;
  if (id == TOURNEY_EXT_AUTOMATON) return &automaton;
  if (id == TOURNEY_EXT_ROUNDS_NEEDED) return &rounds_needed;
  if (Guard::of(proxy).separation != Separation::none) return nullptr;
  if (id == TOURNEY_EXT_SETTLED) return &settled;
  return id == TOURNEY_EXT_VALIDATE ? &validate : nullptr;
}

}  // namespace

void route_through_guard(tourney_strategy& proxy) {
  route_to_batch<GuardedBatch>(proxy);
  proxy.extension = extension;
}

}  // namespace tourney::host
