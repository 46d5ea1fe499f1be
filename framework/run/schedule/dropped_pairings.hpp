#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::run {

/// Which pairings are dropped, given who is out.
class Roster {
 public:
  explicit Roster(const spec::Spec& spec, std::set<std::string> out = {})
      : spec_(&spec), out_(std::move(out)) {}

  void strike(const std::string& entrant) {
    if (out_.insert(entrant).second) marks_.clear();
  }

  [[nodiscard]] bool drops(std::size_t tournament, std::uint64_t pairing) const {
    if (out_.empty()) return false;
    const spec::Tournament& own = spec_->tournaments[tournament];
    std::vector<bool>& marks = marks_[own.entrants.get()];
    if (marks.empty()) {
      for (const spec::Entrant& entrant : *own.entrants)
        marks.push_back(out_.contains(entrant.name));
    }
    const spec::Seating seating = own.pairings[pairing];
    return std::any_of(seating.begin(), seating.end(), [&](std::uint32_t i) { return marks[i]; });
  }

 private:
  const spec::Spec* spec_;
  std::set<std::string> out_;
  /// For each list of entrants, made at its first use.
  mutable std::map<const void*, std::vector<bool>> marks_;
};

}  // namespace tourney::run
