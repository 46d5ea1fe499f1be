// Strategies that adjust a few numbers by how their moves have fared.
#include <cmath>

#include "record.hpp"

namespace classics {
namespace {

struct Adaptive {
  /// All that each of its moves has earned.
  std::array<double, 2> earned{};
  Clock<11> clock;

  [[nodiscard]] Action act(Unbounded) const {
    return defect_if(clock.running() ? clock.rounds >= 6 : earned[defect] >= earned[cooperate]);
  }
  void observe(const Round& last) {
    earned[last.own()] += last.payoff();
    clock.tick();
  }
};
CLASSIC(Adaptive, "adaptive",
        "Plays six Cs and five Ds, then the move that has earned more in total, and D on a tie.",
        "Li, Hingston and Kendall (2011)");

struct Adaptor {
  static constexpr std::array parameters{
      Parameter::real("cd", 0, -2, 2, "The step after its own C met a D."),
      Parameter::real("dc", 0, -2, 2, "The step after its own D met a C."),
      Parameter::real("dd", 0, -2, 2, "The step after both played D.")};

  const std::array<double, 4>* steps;
  double mood = 0;

  explicit Adaptor(const Setup& setup)
      : steps(setup.keep(std::array{0.0, setup.real("cd"), setup.real("dc"), setup.real("dd")})) {}
  Action act(Random& random, Unbounded) const {
    return defect_if(mood < -1) ^ defect_if(mood >= 1) ^ defect_if(random.chance(0.01));
  }
  void observe(const Round& last) { mood += (*steps)[last.outcome()]; }
};
CLASSIC(Adaptor, "adaptor-brief",
        "Keeps a number that each round's outcome raises or lowers, and cooperates while it is "
        "between -1 and 1. One time in 100 it plays the other move. The steps suit short matches.",
        "Hauert and Stenull (2002)",
        .fixed = {{"cd", -1.001505}, {"dc", 0.992107}, {"dd", -0.638734}});
CLASSIC(Adaptor, "adaptor-long", "As adaptor-brief, with steps that suit long matches.",
        "Hauert and Stenull (2002)",
        .fixed = {{"cd", 1.888159}, {"dc", 1.858883}, {"dd", -0.995703}});

struct BushMosteller {
  /// An outcome turns the urge for each move into `kept * urge + gained`.
  struct Update {
    std::array<double, 2> kept{1, 1};
    std::array<double, 2> gained{};
  };

  const std::array<Update, 4>* updates;
  std::array<double, 2> urge{0.5, 0.5};

  explicit BushMosteller(const Setup& setup) : updates(setup.keep(updates_of(setup.payoffs()))) {}
  static std::array<Update, 4> updates_of(std::span<const double> payoffs) {
    const double best = *std::max_element(payoffs.begin(), payoffs.end());
    const double aspiration = std::abs(best) / 3;
    const double scale = best == 0 ? 1 : std::abs(best - aspiration);
    std::array<Update, 4> all{};
    for (std::size_t outcome = 0; outcome < all.size(); ++outcome) {
      const double step = std::max((payoffs[outcome] - aspiration) / scale, -1.0) / 2;
      all[outcome].kept[outcome / 2] = 1 - std::abs(step);
      // The least gain keeps an urge clear of zero and of slow subnormal numbers.
      all[outcome].gained[outcome / 2] = std::max(step, 1e-250);
    }
    return all;
  }

  Action act(Random& random, Unbounded) const {
    return cooperate_with(urge[cooperate] / (urge[cooperate] + urge[defect]), random);
  }
  void observe(const Round& last) {
    if (last.opening()) return;
    const auto& [kept, gained] = (*updates)[last.outcome()];
    urge = {kept[0] * urge[0] + gained[0], kept[1] * urge[1] + gained[1]};
    // Many low payoffs would take both urges to the floor. Rescale them to keep their ratio.
    if (urge[cooperate] + urge[defect] < 1e-150) [[unlikely]] {
      for (double& each : urge) each *= 1e100;
    }
  }
};
CLASSIC(BushMosteller, "bush-mosteller",
        "Keeps a weight for each move, and plays in proportion to the weights. A move's weight "
        "grows when it earns over a third of the best payoff, and shrinks when it earns less.",
        "Izquierdo and Izquierdo (2008)");

struct RevisedDowning : Record {
  Answers answers;
  /// The opponent's chance of answering C and D with C.
  std::array<double, 2> cooperation_after{1, 0};

  [[nodiscard]] Action act(Unbounded) const {
    if (rounds == 0) return cooperate;
    // What cooperating and alternating would gain on defecting.
    const double steady = 6 * cooperation_after[cooperate] - 8 * cooperation_after[defect] - 2;
    const double alternating = 4 * cooperation_after[cooperate] - 5 * cooperation_after[defect] - 1;
    if (steady >= std::max(alternating, 0.0)) return cooperate;
    return defect_if(alternating < 0) | opposite(own.last());
  }
  void observe(const Round& last) {
    Record::observe(last);
    if (rounds == 1) return;
    answers.add(*this);
    const Action move = own.before_last();
    cooperation_after[move] = answers.cooperated[move] / answers.asked[move];
  }
};
CLASSIC(RevisedDowning, "revised-downing",
        "Estimates how the opponent answers C and D, at first assuming Tit For Tat, and "
        "cooperates, alternates or defects as looks best.",
        "Axelrod (1980)");

}  // namespace
}  // namespace classics
