// Models of how people learn in the laboratory.
#include <algorithm>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

/// A value that only decays stops here, short of the slow subnormal numbers.
constexpr double negligible = 1e-100;

class Ewa {
 public:
  static constexpr std::array parameters{
      Parameter::real("delta", 0.5, 0, 1, "The weight of what the other actions would have paid."),
      Parameter::real("phi", 0.95, 0, 1,
                      "Each round multiplies its past attractions, the actions' scores, by this."),
      Parameter::real("rho", 0.95, 0, 1,
                      "Each round multiplies its experience, a count of past rounds, by this."),
      Parameter::real("lambda", 10, 0, 1e9,
                      "How strongly it prefers the more attractive actions, with payoffs scaled to "
                      "run from 0 to 1."),
      Parameter::real("experience", 1, 0, 1e9, "Its experience at the start, in rounds.")};

  explicit Ewa(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs::against_moves(setup))),
        names_(setup, "policy"),
        delta_(setup.real("delta")),
        phi_(setup.real("phi")),
        rho_(setup.real("rho")),
        lambda_(setup.real("lambda")),
        experience_(setup.real("experience")),
        attractions_(setup.actions()),
        weights_(setup.actions(), 1) {}

  int act(Random& random) const { return random.pick(weights_); }

  void observe(const Round& last) {
    if (last.opening()) return;
    const double kept = phi_ * experience_;
    experience_ = rho_ * experience_ + 1;
    const double share = 1 / experience_;
    for (int own = 0; own < payoffs_->actions(); ++own) {
      const double felt = (own == last.own() ? 1 : delta_) * payoffs_->at(own, last.others());
      attractions_[own] = std::max((kept * attractions_[own] + felt) * share, negligible);
    }
    weigh_boltzmann(weights_, attractions_, lambda_);
  }

  void policy(std::span<double> chances) const {
    std::copy(weights_.begin(), weights_.end(), chances.begin());
  }
  void learned(Archive& archive) { archive(experience_, attractions_, weights_); }
  void probe(Probes& out) const { names_.add_shares(out, weights_); }

 private:
  const UnitPayoffs* payoffs_;
  ActionProbes names_;
  double delta_;
  double phi_;
  double rho_;
  double lambda_;
  double experience_;
  std::vector<double> attractions_;
  std::vector<double> weights_;
};
TOURNEY_STRATEGY(Ewa, "ewa",
                 "Experience-weighted attraction: favours the actions that have paid well, and in "
                 "part those that would have.",
                 .source = "Camerer and Ho (1999)", .tags = "rivals",
                 .aliases = "experience-weighted-attraction");

class RothErev {
 public:
  static constexpr std::array parameters{
      Parameter::real(
          "strength", 5, 1e-9, 1e9,
          "The sum of its actions' weights at the start, with payoffs scaled to run from 0 to 1."),
      Parameter::real("forgetting", 0.001, 0, 1,
                      "The share of each action's weight that is lost each round."),
      Parameter::real("experimentation", 0.05, 0, 1,
                      "The share of a reward that goes to the other actions.")};

  explicit RothErev(const Setup& setup)
      : rewards_(setup),
        names_(setup, "policy"),
        kept_(1 - setup.real("forgetting")),
        own_share_(1 - setup.real("experimentation")),
        other_share_(setup.real("experimentation") / std::max(setup.actions() - 1, 1)),
        propensities_(setup.actions(), setup.real("strength") / setup.actions()) {}

  int act(Random& random) const { return random.pick(propensities_); }

  void observe(const Round& last) {
    if (last.opening()) return;
    const double reward = rewards_.of(last);
    int own = 0;
    for (double& propensity : propensities_) {
      const double share = own++ == last.own() ? own_share_ : other_share_;
      propensity = std::max(kept_ * propensity + share * reward, negligible);
    }
  }

  void policy(std::span<double> chances) const {
    std::copy(propensities_.begin(), propensities_.end(), chances.begin());
  }
  void learned(Archive& archive) { archive(propensities_); }
  void probe(Probes& out) const { names_.add_shares(out, propensities_); }

 private:
  UnitRewards rewards_;
  ActionProbes names_;
  double kept_;
  double own_share_;
  double other_share_;
  std::vector<double> propensities_;
};
TOURNEY_STRATEGY(
    RothErev, "roth-erev",
    "Plays each action in proportion to a weight, which grows by what that action earns.",
    .source = "Roth and Erev (1995)", .tags = "rivals", .aliases = "erev-roth");

}  // namespace
