// Strategies that go by a total over the whole match: defections, payoffs or just rounds.
#include "record.hpp"

namespace classics {
namespace {

struct Majority {
  static constexpr std::array parameters{
      Parameter::integer("prejudice", 0, 0, 1, "Defections counted before the match.")};

  /// The opponent's Ds less its Cs.
  std::int64_t excess;

  explicit Majority(const Setup& setup) : excess(setup.integer("prejudice")) {}
  [[nodiscard]] Action act(Unbounded) const { return defect_if(excess > 0); }
  void observe(const Round& last) { excess += 2 * last.other() - 1; }
};
CLASSIC(Majority, "go-by-majority", "Plays the opponent's commoner move so far, and C on a tie.",
        "Axelrod (1984)", .fixed = {{"prejudice", 0}});
CLASSIC(Majority, "hard-go-by-majority",
        "Plays the opponent's commoner move so far, and D on a tie.", "Mittal and Deb (2009)",
        .fixed = {{"prejudice", 1}});

struct VeryBad : Record {
  [[nodiscard]] Action act() const {
    return defect_if(rounds >= 3 && 2 * defections + other.last() > rounds);
  }
};
CLASSIC(VeryBad, "very-bad",
        "Cooperates three times, then plays the opponent's commoner move, or its last on a tie.",
        "Andre and others (2013)");

struct Doubler : Record {
  [[nodiscard]] Action act() const { return other.last() & defect_if(3 * defections >= rounds); }
};
CLASSIC(
    Doubler, "doubler",
    "Cooperates, and answers a D with D only if at least a third of the opponent's moves were D.",
    "LIFL PRISON (1998)");

struct LevelPunisher : Record {
  [[nodiscard]] Action act() const { return defect_if(rounds >= 10 && 5 * defections > rounds); }
};
CLASSIC(LevelPunisher, "level-punisher",
        "Cooperates ten times, then defects while over a fifth of the opponent's moves were D.",
        "Arnold, CoopSim (2016)");

struct TrickyLevelPunisher : Record {
  [[nodiscard]] Action act() const { return defect_if(rounds < 100 && 20 * defections > rounds); }
};
CLASSIC(TrickyLevelPunisher, "tricky-level-punisher",
        "Defects while over a twentieth of the opponent's moves were D, but only in the first 100 "
        "rounds.",
        "Arnold, CoopSim (2016)");

struct Stalker {
  double reward;
  double punishment;
  double score = 0;
  double rounds = 0;

  explicit Stalker(const Setup& setup)
      : reward(Dilemma(setup).reward), punishment(Dilemma(setup).punishment) {}
  Action act(Random& random, Turn turn) const {
    if (within_last(1, turn)) return defect;
    if (rounds == 0) return cooperate;
    const double mean = score / rounds;
    const double wish = (reward + punishment) / 2;
    if (mean > reward) return defect;
    if (mean > wish) return cooperate;
    return mean > punishment && mean < wish ? defect : cooperate_with(0.5, random);
  }
  void observe(const Round& last) {
    score += last.payoff();
    ++rounds;
  }
};
CLASSIC(Stalker, "stalker",
        "Goes by its mean payoff so far. It defects if that is above R, cooperates if it is above "
        "(R + P) / 2, defects if it is above P, and otherwise plays at random. Defects in the last "
        "round if it knows the match's length.",
        "Andre and others (2013)");

struct Drift {
  static constexpr std::array parameters{
      Parameter::flag("improves", true, "Whether it drifts to C, and not to D.")};
  static constexpr int span = 1000;

  Clock<span - 1> clock;
  std::uint16_t towards;

  explicit Drift(const Setup& setup) : towards(defect_if(!setup.flag("improves"))) {}
  Action act(Random& random) const {
    return towards ^ cooperate_with((clock.rounds + 1.0) / span, random);
  }
  void observe(const Round& /*last*/) { clock.tick(); }
};
CLASSIC(Drift, "better-and-better", "Cooperates in round n with chance n / 1000.",
        "LIFL PRISON (1998)", .fixed = {{"improves", 1}});
CLASSIC(Drift, "worse-and-worse", "Defects in round n with chance n / 1000.", "LIFL PRISON (1998)",
        .fixed = {{"improves", 0}});

struct WorseAndWorse2 : Record {
  Action act(Random& random) const {
    return rounds < 20 ? other.last() : cooperate_with(20.0 / next_round(), random);
  }
};
CLASSIC(WorseAndWorse2, "worse-and-worse-2",
        "Tit For Tat for 20 rounds, then cooperates in round n with chance 20 / n.",
        "LIFL PRISON (1998)");

struct WorseAndWorse3 : Record {
  Action act(Random& random) const { return defect_if(random.chance(defection_rate())); }
};
CLASSIC(WorseAndWorse3, "worse-and-worse-3",
        "Defects at random, as often as the opponent has so far.", "LIFL PRISON (1998)");

}  // namespace
}  // namespace classics
