// Models of how people learn in the laboratory.
#include <algorithm>
#include <array>

#include "learners/scores/learner.hpp"

namespace tourney::scores {
namespace {

struct Ewa : Learner {
  static constexpr std::array parameters{
      Parameter::real("delta", 0.5, 0, 1, "The weight of what the other actions would have paid.")
          .per_lane(),
      Parameter::real("phi", 0.95, 0, 1,
                      "Each round multiplies its past attractions, the actions' scores, by this.")
          .per_lane(),
      Parameter::real("rho", 0.95, 0, 1,
                      "Each round multiplies its experience, a count of past rounds, by this.")
          .per_lane(),
      Parameter::real("lambda", 10, 0, 1e9,
                      "How strongly it prefers the more attractive actions, with payoffs scaled to "
                      "run from 0 to 1.")
          .per_lane(),
      Parameter::real("experience", 1, 0, 1e9, "Its experience at the start, in rounds.")
          .per_lane()};

  explicit Ewa(const Setup& setup)
      : Learner(setup, Rule::ewa, learning::UnitPayoffs::against_moves(setup).table(), "policy") {
    start_lanes(setup, [&](const Setup& own, std::size_t lane) {
      at(row::delta, lane) = own.real("delta");
      at(row::phi, lane) = own.real("phi");
      at(row::rho, lane) = own.real("rho");
      at(row::rate, lane) = own.real("lambda");
      at(row::rounds, lane) = own.real("experience");
    });
  }

  void learned(std::uint32_t lane, Archive& archive) {
    archive(at(row::rounds, lane));
    archive_by_action(row::score, lane, archive);
    archive_by_action(row::weight, lane, archive);
  }
};
TOURNEY_LANE_STRATEGY(
    Ewa, "ewa",
    "Experience-weighted attraction: favours the actions that have paid well, and in "
    "part those that would have.",
    .source = "Camerer and Ho (1999)", .tags = "rivals",
    .aliases = "experience-weighted-attraction", .handles = handles::states | handles::signals);

struct RothErev : Learner {
  static constexpr std::array parameters{
      Parameter::real(
          "strength", 5, 1e-9, 1e9,
          "The sum of its actions' weights at the start, with payoffs scaled to run from 0 to 1.")
          .per_lane(),
      Parameter::real("forgetting", 0.001, 0, 1,
                      "The share of each action's weight that is lost each round.")
          .per_lane(),
      Parameter::real("experimentation", 0.05, 0, 1,
                      "The share of a reward that goes to the other actions.")
          .per_lane()};

  explicit RothErev(const Setup& setup)
      : Learner(setup, Rule::roth_erev,
                {setup.payoffs(0).data(), setup.states() * setup.payoffs(0).size()}, "policy") {
    start_lanes(setup, [&](const Setup& own, std::size_t lane) {
      const double spread = own.real("experimentation");
      at(row::kept, lane) = 1 - own.real("forgetting");
      at(row::own_share, lane) = 1 - spread;
      at(row::other_share, lane) = spread / std::max(own.actions() - 1, 1);
      for (std::size_t action = 0; action < actions(); ++action)
        at(row::weight(action), lane) = own.real("strength") / own.actions();
    });
  }

  void learned(std::uint32_t lane, Archive& archive) {
    archive_by_action(row::weight, lane, archive);
  }
};
TOURNEY_LANE_STRATEGY(
    RothErev, "roth-erev",
    "Plays each action in proportion to a weight, which grows by what that action earns.",
    .source = "Roth and Erev (1995)", .tags = "rivals", .aliases = "erev-roth",
    .handles = handles::states | handles::signals);

}  // namespace
}  // namespace tourney::scores
