// What the host's own strategies are made of: the guard, the meter, and those that stand for a
// program, a sandbox or a mixed batch.
#pragma once

#include <tourney/abi.h>
#include <tourney/ext/footprint.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tourney::host {

/// The function table of an extension, or null.
template <class Functions = void>
const Functions* extension_of(const tourney_strategy& strategy, const char* id) {
  if (strategy.extension == nullptr) return nullptr;
  return static_cast<const Functions*>(strategy.extension(&strategy, id));
}

inline std::span<const tourney_strategy* const> strategies_in(const tourney_library& library) {
  return {library.strategies, library.strategy_count};
}

/// A footprint so large that the referee plays one match at a time.
inline constexpr tourney_lane_bytes one_lane_a_batch{UINT32_MAX, 0};

/// A `tourney_library` of strategies that are kept elsewhere.
class StrategyList {
 public:
  StrategyList() = default;
  StrategyList(const StrategyList&) = delete;
  StrategyList& operator=(const StrategyList&) = delete;
  ~StrategyList() = default;

  void add(const tourney_strategy& strategy) {
    strategies_.push_back(&strategy);
    ++library_.strategy_count;
    library_.strategies = strategies_.data();
  }
  [[nodiscard]] const tourney_library& library() const { return library_; }

 private:
  std::vector<const tourney_strategy*> strategies_;
  tourney_library library_{sizeof library_, TOURNEY_ABI_VERSION, 0, nullptr};
};

/// Has the strategy play through a class that is constructed from the setup, and has these members:
///
///     tourney_status create();
///     tourney_status show(bool opening, const tourney_round& round);
///     tourney_status act(std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves);
///     tourney_status retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes);
template <class Batch>
void route_to_batch(tourney_strategy& strategy) {
  strategy.create = [](const tourney_setup* setup, void** out) {
    auto batch = std::make_unique<Batch>(*setup);
    const tourney_status status = batch->create();
    if (status == TOURNEY_OK) *out = batch.release();
    return status;
  };
  strategy.prime = [](void* batch, const tourney_round* round) {
    return static_cast<Batch*>(batch)->show(true, *round);
  };
  strategy.act = [](void* batch, std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    return static_cast<Batch*>(batch)->act(round, lanes, moves);
  };
  strategy.observe = [](void* batch, const tourney_round* round) {
    return static_cast<Batch*>(batch)->show(false, *round);
  };
  strategy.retire = [](void* batch, const tourney_lane_move* moves, std::uint32_t count,
                       std::uint32_t lanes) {
    return static_cast<Batch*>(batch)->retire({moves, count}, lanes);
  };
  strategy.destroy = [](void* batch) { delete static_cast<Batch*>(batch); };
}

/// The host for a call that has no batch. It serves only `explain`, which writes to `reason`.
inline tourney_host explaining_host(std::string& reason) {
  reason = "it gave no reason";
  tourney_host host{};
  host.size = sizeof host;
  host.context = &reason;
  host.stream_key = [](void*, std::uint32_t) -> std::uint64_t { return 0; };
  host.explain = [](void* context, const char* text) {
    if (text != nullptr && *text != '\0') *static_cast<std::string*>(context) = text;
  };
  return host;
}

}  // namespace tourney::host
