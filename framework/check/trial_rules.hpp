#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "model/rules.hpp"

namespace tourney::host {

/// The rules that the user gave for a check. The trials vary the others as they please.
struct GivenRules {
  /// Its game is the first that is tried.
  Rules rules;
  /// The top-level keys of a spec that were set, such as `rounds`.
  std::set<std::string> keys;

  /// The length of the longest trial.
  [[nodiscard]] std::uint64_t longest_trial() const;
  /// A trial's rules with the given ones in their place.
  [[nodiscard]] Rules imposed_on(Rules trial) const;
};

}  // namespace tourney::host
