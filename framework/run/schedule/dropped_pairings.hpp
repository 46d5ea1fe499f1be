#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// Says which pairings are dropped because one of their entrants is disqualified.
class DroppedPairings {
 public:
  explicit DroppedPairings(const Spec& spec, std::set<std::string> out = {})
      : spec_(&spec), out_(std::move(out)) {}

  void disqualify(const std::string& entrant) {
    if (out_.insert(entrant).second) is_out_.clear();
  }

  [[nodiscard]] bool drops(std::size_t tournament, std::uint64_t pairing) const {
    if (out_.empty()) return false;
    const Tournament& own = spec_->tournaments[tournament];
    std::vector<bool>& is_out = is_out_[own.entrants.get()];
    if (is_out.empty()) {
      for (const Entrant& entrant : *own.entrants) is_out.push_back(out_.contains(entrant.name));
    }
    const Pairing seated = own.pairings[pairing];
    return std::any_of(seated.begin(), seated.end(), [&](std::uint32_t i) { return is_out[i]; });
  }

 private:
  const Spec* spec_;
  std::set<std::string> out_;
  /// For each list of entrants, which are disqualified. Filled at first use.
  mutable std::map<const void*, std::vector<bool>> is_out_;
};

}  // namespace tourney::host
