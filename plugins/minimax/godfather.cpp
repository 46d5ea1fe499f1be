// A leader that teaches by threat: Tit For Tat, generalised to any game of two.
#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <tourney/learning.hpp>
#include <utility>
#include <vector>

#include "minimax/security_levels.hpp"

namespace {

using namespace tourney;

class Policy {
 public:
  explicit Policy(std::vector<double> chances) : chances_(std::move(chances)) {
    const auto found = std::find(chances_.begin(), chances_.end(), 1.0);
    if (found != chances_.end()) certain_ = static_cast<int>(found - chances_.begin());
  }
  /// A certain move draws nothing, so that the host can skip rounds.
  int sample(Random& random) const { return certain_ ? *certain_ : random.pick(chances_); }
  void copy_to(std::span<double> out) const {
    std::copy(chances_.begin(), chances_.end(), out.begin());
  }

 private:
  std::vector<double> chances_;
  std::optional<int> certain_;
};

struct Terms {
  /// Its own half of the target, and the punishment for refusing the other half.
  std::array<Policy, 2> policies;
  std::optional<int> demand;
};

Terms terms_of(const Setup& setup) {
  constexpr double margin = 1e-9;
  const auto [mine, theirs, safe, punishment] = minimax::SecurityLevels(setup);

  // A joint action is targetable if it pays both players more than their security levels.
  std::vector<double> offer = safe.policy;
  std::optional<int> demand;
  std::pair best{safe.value + margin, 1.0};
  for (int outcome = 0; outcome < setup.outcomes(); ++outcome) {
    const std::pair paid{mine.at(outcome), theirs.at(outcome)};
    if (paid.second <= margin + punishment.value || paid <= best) continue;
    best = paid;
    offer.assign(setup.actions(), 0);
    offer[outcome / setup.replies()] = 1;
    demand = outcome % setup.replies();
  }
  return {{Policy(offer), Policy(punishment.policy)}, demand};
}

struct Godfather {
  const Terms* terms;

  explicit Godfather(const Setup& setup) : terms(setup.keep(terms_of(setup))) {}
  int act(Situation now, Random& random) const {
    return terms->policies[now.memory].sample(random);
  }
  void policy(Situation now, std::span<double> chances) const {
    terms->policies[now.memory].copy_to(chances);
  }
  /// 1 if the opponent refused the offer.
  [[nodiscard]] int remember(int /*memory*/, const Round& last) const {
    return static_cast<int>(terms->demand.value_or(last.other()) != last.other());
  }
};
TOURNEY_STRATEGY(
    Godfather, "godfather",
    "Plays its part of an outcome that is good for both players. If the opponent does not play the "
    "other part, it punishes for one round. In the prisoner's dilemma this is Tit For Tat.",
    .source = "Littman and Stone (2001)", .tags = "learners",
    .needs = needs::two_players | needs::opponent_payoffs);

}  // namespace
