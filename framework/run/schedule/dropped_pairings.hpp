#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// Which pairings are dropped, given who is out.
class DroppedPairings {
 public:
  explicit DroppedPairings(const Spec& spec, std::set<std::string> out = {})
      : spec_(&spec), out_(std::move(out)) {}

  void strike(const std::string& entrant) {
    if (out_.insert(entrant).second) marks_.clear();
  }

  [[nodiscard]] bool drops(std::size_t tournament, std::uint64_t pairing) const {
    if (out_.empty()) return false;
    const Tournament& own = spec_->tournaments[tournament];
    std::vector<bool>& marks = marks_[own.entrants.get()];
    if (marks.empty()) {
      for (const Entrant& entrant : *own.entrants) marks.push_back(out_.contains(entrant.name));
    }
    const Pairing seating = own.pairings[pairing];
    return std::any_of(seating.begin(), seating.end(), [&](std::uint32_t i) { return marks[i]; });
  }

 private:
  const Spec* spec_;
  std::set<std::string> out_;
  /// For each list of entrants, made at its first use.
  mutable std::map<const void*, std::vector<bool>> marks_;
};

}  // namespace tourney::host
