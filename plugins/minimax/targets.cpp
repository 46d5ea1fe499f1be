#include "minimax/targets.hpp"

#include <algorithm>
#include <utility>

namespace minimax {
namespace {

using tourney::learning::tie_tolerance;

/// The targets that no other betters for one player at no cost to the other, best for it first.
std::vector<Target> undominated(std::vector<Target> targets) {
  std::stable_sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
    return std::pair(a.mine, a.theirs) > std::pair(b.mine, b.theirs);
  });
  std::vector<Target> kept;
  for (const Target& target : targets) {
    const bool concedes = kept.empty() || target.theirs > kept.back().theirs + tie_tolerance;
    if (concedes || (target.mine > kept.back().mine - tie_tolerance &&
                     target.theirs > kept.back().theirs - tie_tolerance)) {
      kept.push_back(target);
    }
  }
  return kept;
}

/// At most 32, evenly spaced from both ends alike, so that both seats tend to keep the same ones.
std::vector<Target> thinned(const std::vector<Target>& all) {
  constexpr std::size_t most = 32;
  if (all.size() <= most) return all;
  std::vector<Target> kept;
  kept.reserve(most);
  for (std::size_t i = 0; i < most; ++i) {
    kept.push_back(all[(i * (all.size() - 1) + (most - 1) / 2) / (most - 1)]);
  }
  return kept;
}

}  // namespace

Bargain::Bargain(const tourney::Setup& setup) : SecurityLevels(setup) {
  std::vector<Target> single;
  single.reserve(setup.outcomes());
  for (int outcome = 0; outcome < setup.outcomes(); ++outcome) {
    single.push_back({{outcome, outcome}, mine.at(outcome), theirs.at(outcome)});
  }
  single = thinned(undominated(std::move(single)));
  for (auto first = single.begin(); first != single.end(); ++first) {
    for (auto second = first; second != single.end(); ++second) {
      const Target both{{second->outcomes[0], first->outcomes[0]},
                        (first->mine + second->mine) / 2,
                        (first->theirs + second->theirs) / 2};
      if (both.mine > safe.value + tie_tolerance &&
          both.theirs > punishment.value - tie_tolerance) {
        targets.push_back(both);
      }
    }
  }
  targets = undominated(std::move(targets));
}

}  // namespace minimax
