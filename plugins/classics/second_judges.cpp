// Entrants of Axelrod's second tournament that judge whether the opponent is worth cooperating
// with.
#include "record.hpp"

namespace classics {
namespace {

struct Appold : Record {
  Answers answers{.asked = {0, 1}, .cooperated = {0, 1}};
  bool has_excused = false;

  Action act(Random& random, Unbounded) {
    if (rounds < 4) return cooperate;
    if (!has_excused && other.last() == defect) {
      has_excused = true;
      return cooperate;
    }
    const Action move = own.before_last();
    return cooperate_with(answers.cooperated[move] / answers.asked[move], random);
  }
  void observe(const Round& last) {
    Record::observe(last);
    answers.add(*this);
  }
};
CLASSIC(Appold, "second-by-appold",
        "Cooperates four times, and then overlooks one D. Otherwise it takes its own move of two "
        "rounds ago, and cooperates as often as the opponent has cooperated after that move.",
        second_tournament);

struct Kluepfel : Record {
  Answers answers;

  /// Whether `count` is no more than 1.5 standard deviations below half of `trials`.
  static bool often(double count, double trials) {
    const double shortfall = std::max(trials - 2 * count, 0.0);
    return 4 * shortfall * shortfall <= 9 * trials;
  }
  Action act(Random& random, Unbounded) const {
    static constexpr std::array by_last_three{1.0, 0.4, 0.7, 0.1, 0.9, 0.4, 0.7, 0.0};
    const auto& [asked, cooperated] = answers;
    if (rounds > 26 && often(cooperated[defect], asked[defect]) &&
        often(asked[cooperate] - cooperated[cooperate], asked[cooperate])) {
      return defect;
    }
    return cooperate_with(by_last_three[other.bits], random);
  }
  void observe(const Round& last) {
    Record::observe(last);
    if (rounds > 1) answers.add(*this);
  }
};
CLASSIC(Kluepfel, "second-by-kluepfel",
        "Tends to copy the opponent's last move, more surely if the opponent has been repeating "
        "it. From round 28 it defects while the opponent's answers look random.",
        second_tournament);

struct Borufsen {
  static constexpr int period = 25;

  /// The first round answers no move, so it is left out of the first review.
  std::uint8_t until_review = period + 1;
  /// The opponent's Cs since the last review, by the move that they answered.
  std::array<std::uint8_t, 2> cooperated{};
  Window<2> own;
  Window<2> other;
  std::uint8_t deadlocks = 0;
  std::uint8_t echoes = 0;
  Action owes_pardon = 0;
  bool written_off = false;
  Action next = cooperate;

  [[nodiscard]] Action act() const { return next; }
  void observe(const Round& last) {
    own.push(last.own());
    other.push(last.other());
    if (until_review <= period) cooperated[own.before_last()] += opposite(last.other());
    // An opponent that is let back in still gets one more D.
    const bool was_written_off = written_off;
    if (--until_review == 0) review();
    next = was_written_off || written_off ? defect : reciprocate();
  }

  void review() {
    const int total = cooperated[cooperate] + cooperated[defect];
    written_off =
        total < 3 || (total >= 8 && total <= 17 && 10 * cooperated[cooperate] < 7 * total);
    if (written_off) deadlocks = echoes = owes_pardon = 0;
    cooperated = {};
    until_review = period;
  }

  Action reciprocate() {
    deadlocks = (deadlocks + 1) * (own.last() & other.last());
    echoes = (echoes + 1) * static_cast<int>(own.bits * other.bits == 0b01 * 0b10);
    if (deadlocks == 3) {
      deadlocks = 0;
      return cooperate;
    }
    if (echoes == 3) {
      echoes = 0;
      owes_pardon = 1;
    }
    const Action move = other.last() & opposite(owes_pardon);
    owes_pardon &= opposite(other.last());
    return move;
  }
};
CLASSIC(Borufsen, "second-by-borufsen",
        "Tit For Tat that offers a C after three rounds of mutual or alternating defection. Every "
        "25 rounds it judges the opponent, and defects for the next 25 against one that looks like "
        "a defector or a random player.",
        second_tournament);

struct GraaskampAndKatzen : Record {
  double score = 0;
  bool written_off = false;

  [[nodiscard]] Action act(Unbounded) const { return defect_if(written_off) | other.last(); }
  void observe(const Round& last) {
    Record::observe(last);
    score += last.payoff();
    if ((rounds <= 50 && rounds % 10 == 0) || rounds == 100)
      written_off |= score < 3.0 * rounds - 7;
  }
};
CLASSIC(GraaskampAndKatzen, "second-by-graaskamp-katzen",
        "Tit For Tat that defects for good if, after 10, 20, 30, 40, 50 or 100 rounds, its total "
        "is more than 7 points below 3 points a round.",
        second_tournament);

struct Rowsam {
  static constexpr int breaking_point = 7;

  double score = 0;
  std::int64_t next_round = 1;
  int distrust = 0;
  /// Its next moves, as bits from the lowest.
  std::uint8_t warning = 0;

  [[nodiscard]] Action act(Unbounded) const {
    return defect_if(distrust >= breaking_point) | (warning & 1U);
  }
  void observe(const Round& last) {
    score += last.payoff();
    warning /= 2;
    if (++next_round % 6 != 0 || distrust >= breaking_point) return;
    if (next_round % 18 == 0 && distrust >= 3) --distrust;
    const double mean = score / static_cast<double>(next_round);
    if (mean >= 2.5) return;
    distrust += mean < 1 ? 5 : mean < 1.5 ? 3 : mean < 2 ? 2 : 1;
    warning = 0b101;
  }
};
CLASSIC(Rowsam, "second-by-rowsam",
        "Cooperates, but checks its score every six rounds. If it has averaged under 2.5 points a "
        "round, it plays D, C, D as a warning. After enough poor checks it defects for good.",
        second_tournament);

struct Yamachi : Record {
  /// By the opponent's move and its own plan after that: later Ds less later Cs.
  std::array<std::int64_t, 4> excess{};
  /// What its prediction alone would have had it play.
  Window<2> plans;

  [[nodiscard]] Action act(Unbounded) const {
    const std::int64_t twentieths = 20 * defections + 10;
    return plans.last() | defect_if(rounds >= 40 && twentieths > 9 * next_round() &&
                                    twentieths < 11 * next_round());
  }
  void observe(const Round& last) {
    // It learns a round late, from the move before `last`.
    if (rounds > 0) excess[2 * other.before_last() + plans.before_last()] += 2 * other.last() - 1;
    Record::observe(last);
    plans.push(defect_if(excess[2 * other.before_last() + plans.last()] > 0));
  }
};
CLASSIC(Yamachi, "second-by-yamachi",
        "Predicts the opponent's move from what followed the same recent moves before, and plays "
        "the move that it predicts. After round 40 it defects while the opponent's share of D is "
        "between 45% and 55%.",
        second_tournament);

}  // namespace
}  // namespace classics
