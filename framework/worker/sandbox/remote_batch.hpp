#pragma once

#include <tourney/abi.h>
#include <tourney/ext/learner.h>

#include <cstdint>

#include "worker/sandbox/sandbox.hpp"

namespace tourney::host::sandbox {

/// A strategy in a sandbox. The `data` of the `tourney_strategy` that stands for it points here.
struct RemoteStrategy {
  tourney_strategy abi{};
  Sandbox* sandbox = nullptr;
  std::uint32_t index = 0;
  bool unguarded = false;
  Offered offered{};
  tourney_learner learner{};

  static const RemoteStrategy& of(const tourney_strategy* strategy) {
    return *static_cast<const RemoteStrategy*>(strategy->data);
  }
  [[nodiscard]] Writer& begin(Call call) const { return sandbox->begin(call, index, unguarded); }
};

/// Sets the functions of `abi` and `learner`.
void route_to_sandbox(RemoteStrategy& strategy);

/// The table of an extension whose functions take a batch, or null.
const void* batch_extension(const RemoteStrategy& strategy, std::string_view id);

}  // namespace tourney::host::sandbox
