#pragma once

#include <set>
#include <string>
#include <utility>

#include "model/spec.hpp"

namespace tourney::host {

/// What decides a run's results. Results are combined only where all of it is equal.
struct Identity {
  std::string version;
  /// Hashes of the resolved spec with its game and policy files, and of the plugins that its
  /// entrants come from.
  std::string spec;
  std::string plugins;

  static Identity of(const Spec& spec);
  /// Such as "different plugin builds". Empty if there is none.
  [[nodiscard]] std::string difference_from(const Identity& other) const;
  void serialize(auto& archive) { archive(version, spec, plugins); }
};

/// The strategies that have an entrant, in order of first appearance.
Catalogue strategies_in(const Spec& spec);

/// The text parameters of Python entrants that name a file, from the working folder or the
/// plugin's, each with that file's hash.
std::set<std::pair<std::string, std::string>> parameter_files(const Spec& spec);

}  // namespace tourney::host
