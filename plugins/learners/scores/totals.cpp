// Learners whose score for an action is what it would have earned in all rounds so far.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "learners/scores/learner.hpp"

namespace tourney::scores {
namespace {

using learning::UnitPayoffs;

class FictitiousPlay : public Learner {
 public:
  explicit FictitiousPlay(const Setup& setup) : FictitiousPlay(setup, UnitPayoffs(setup)) {}

  void learned(std::uint32_t lane, Archive& archive) {
    archive_by_action(row::score, lane, archive);
    archive(at(row::rounds, lane));
    weigh(lane);
  }
  void probe(std::uint32_t lane, Probes& out) {
    names().add(out, [&](int own) {
      return payoffs_.payoff(at(row::score(own), lane) / std::max(at(row::rounds, lane), 1.0));
    });
  }

 private:
  FictitiousPlay(const Setup& setup, UnitPayoffs payoffs)
      : Learner(setup, Rule::fictitious_play, payoffs.table(), "utility"),
        payoffs_(std::move(payoffs)) {
    start_lanes(setup, [&](const Setup& /*own*/, std::size_t lane) { at(row::uniform, lane) = 1; });
  }

  UnitPayoffs payoffs_;
};
TOURNEY_LANE_STRATEGY(
    FictitiousPlay, "fictitious-play",
    "Plays the best reply to the mix of moves that the opponent has played so far.",
    .source = "Brown (1951)", .tags = "learners", .handles = handles::states | handles::signals);

struct Hedge : Learner {
  static constexpr std::array parameters{
      Parameter::real("beta", 0.9, 1e-9, 1,
                      "An action's weight is multiplied by this in a round in which it would have "
                      "earned the lowest payoff. Lower values learn faster.")
          .per_lane()};

  explicit Hedge(const Setup& setup)
      : Learner(setup, Rule::hedge, UnitPayoffs::against_moves(setup).table(), "policy") {
    start_lanes(setup, [&](const Setup& own, std::size_t lane) {
      at(row::rate, lane) = -std::log(own.real("beta"));
    });
  }

  void learned(std::uint32_t lane, Archive& archive) {
    archive_by_action(row::score, lane, archive);
    archive_by_action(row::weight, lane, archive);
  }
};
TOURNEY_LANE_STRATEGY(
    Hedge, "hedge",
    "Favours each action exponentially, by the total that it would have earned so far.",
    .source = "Freund and Schapire (1997)", .tags = "rivals", .aliases = "multiplicative-weights",
    .handles = handles::states | handles::signals);

}  // namespace
}  // namespace tourney::scores
