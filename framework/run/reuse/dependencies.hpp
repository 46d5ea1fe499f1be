#pragma once

#include <functional>
#include <map>
#include <string>

#include "run/session.hpp"

namespace tourney::host {

/// What a plugin's play may depend on, besides the bytes that its hash covers.
struct Dependencies {
  /// Changes with the interpreter and the installed libraries that the plugin uses.
  std::string stamp;
  /// Why no hash or stamp covers all that it may read, such as "it imports os". Else empty.
  std::string unhashed;

  void serialize(auto& archive) { archive(stamp, unhashed); }
};

/// Those of the plugins that the spec's entrants come from, by `StrategyInfo::plugin`.
std::map<std::string, Dependencies> dependencies_of(Session& session, const Spec& spec);

/// A worker that runs in an interpreter sets this, to answer for the interpreter's sources.
inline std::function<Dependencies(const Source&)> interpreted_dependencies;

}  // namespace tourney::host
