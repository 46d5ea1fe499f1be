#include "worker/sandbox/remote_library.hpp"

#include <tourney/ext/footprint.h>
#include <tourney/ext/rounds_needed.h>

#include <deque>
#include <mutex>
#include <vector>

#include "plugin/library.hpp"
#include "plugin/wrapping.hpp"
#include "worker/sandbox/abi_transfer.hpp"
#include "worker/sandbox/remote_batch.hpp"

namespace tourney::host::sandbox {
namespace {

constexpr tourney_footprint footprint{[](const tourney_setup* setup) {
  const RemoteStrategy& strategy = RemoteStrategy::of(setup->strategy);
  tourney_setup copy = *setup;
  copy.lanes = 1;
  transfer(strategy.begin(Call::measure), copy);
  Answer answer = strategy.sandbox->finish(nullptr);
  auto bytes =
      strategy.sandbox->checked_read([&] { return answer.body.value<tourney_lane_bytes>(); });
  // A message costs far more than cache misses, so a player of moderate size gets a wider batch.
  if (bytes.fixed <= 1U << 20U) bytes.fixed /= 16;
  return bytes;
}};

constexpr tourney_rounds_needed rounds_needed{[](const tourney_strategy* abi,
                                                 const tourney_value* parameters,
                                                 const tourney_host* host, tourney_rounds* rounds) {
  const RemoteStrategy& strategy = RemoteStrategy::of(abi);
  transfer_values(strategy.begin(Call::ask_rounds), parameters, abi->parameter_count);
  Answer answer = strategy.sandbox->finish(host);
  strategy.sandbox->checked_read([&] { answer.body.values(*rounds); });
  return answer.head.value;
}};

constexpr tourney_structure structure{[](const tourney_strategy* abi,
                                         const tourney_value* parameters, std::uint32_t parameter,
                                         const tourney_host* host, tourney_shape* shape) {
  const RemoteStrategy& strategy = RemoteStrategy::of(abi);
  Writer& request = strategy.begin(Call::ask_structure);
  transfer_values(request, parameters, abi->parameter_count);
  transfer(request, *shape);
  request.values(parameter);
  Answer answer = strategy.sandbox->finish(host);
  strategy.sandbox->checked_read([&] { transfer(answer.body, *shape); });
  if (shape->moves == nullptr) shape->moves = "";
  return answer.head.value;
}};

const void* extension(const tourney_strategy* abi, const char* name) {
  const RemoteStrategy& strategy = RemoteStrategy::of(abi);
  const std::string_view id = name;
  if (id == TOURNEY_EXT_FOOTPRINT) return &footprint;
  if (id == TOURNEY_EXT_ROUNDS_NEEDED && strategy.offered.has(Call::ask_rounds))
    return &rounds_needed;
  if (id == TOURNEY_EXT_STRUCTURE && strategy.offered.has(Call::ask_structure)) return &structure;
  return batch_extension(strategy, id);
}

class RemoteLibrary : public OutsideLibrary {
 public:
  RemoteLibrary(const Source& source, TaskMarker& marker) : sandbox_(source, marker) {
    static std::once_flag first;
    std::call_once(first, also_verify, Sandbox::verify_all);
    Reader in = sandbox_.load();
    in.keep_in(texts_);
    sandbox_.checked_read([&] {
      version = in.string();
      for (auto left = in.value<std::uint32_t>(); left > 0; --left) add_strategy(in);
    });
    for (const tourney_strategy* strategy : strategies_in(guarded_.library()))
      check_strategy(*strategy, source.name);
  }

  [[nodiscard]] const tourney_library& guarded() const override { return guarded_.library(); }
  [[nodiscard]] const tourney_library& unguarded() const override { return unguarded_.library(); }

 private:
  void add(const RemoteStrategy& strategy) {
    RemoteStrategy& kept = strategies_.emplace_back(strategy);
    route_to_sandbox(kept);
    (kept.unguarded ? unguarded_ : guarded_).add(kept.abi);
  }

  void add_strategy(Reader& in) {
    RemoteStrategy strategy{.sandbox = &sandbox_, .index = guarded_.library().strategy_count};
    transfer(in, strategy.abi);
    in.values(strategy.offered);
    if (strategy.abi.id == nullptr) sandbox_.fail_for_nonsense();
    std::vector<const tourney_parameter*>& list = parameter_lists_.emplace_back();
    while (list.size() < strategy.abi.parameter_count) {
      transfer(in, parameters_.emplace_back());
      list.push_back(&parameters_.back());
    }
    strategy.abi.parameters = list.data();
    strategy.abi.extension = extension;
    add(strategy);
    strategy.unguarded = true;
    add(strategy);
  }

  Sandbox sandbox_;
  std::pmr::monotonic_buffer_resource texts_;
  std::deque<tourney_parameter> parameters_;
  std::deque<std::vector<const tourney_parameter*>> parameter_lists_;
  std::deque<RemoteStrategy> strategies_;
  StrategyList guarded_;
  StrategyList unguarded_;
};

}  // namespace

std::shared_ptr<OutsideLibrary> remote_library(const Source& source, TaskMarker& marker) {
  return std::make_shared<RemoteLibrary>(source, marker);
}

}  // namespace tourney::host::sandbox
