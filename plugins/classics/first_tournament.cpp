// The entrants of Axelrod's first tournament that are not table-driven. Their programs are lost, so
// these follow Axelrod-Python's reading of the published descriptions.
#include <utility>

#include "record.hpp"

namespace classics {
namespace {

/// The 5% point of chi-squared with one degree of freedom.
constexpr double five_percent = 3.841458820694124;

/// Punishments that are each a round longer than the one before.
struct Escalation {
  std::int64_t length = 0;
  std::int64_t left = 0;

  /// A provocation during a punishment is ignored.
  Action answer(Action provoked) {
    const std::int64_t starts = provoked & static_cast<int>(left == 0);
    length += starts;
    left += starts * length;
    const Action move = defect_if(left > 0);
    left -= move;
    return move;
  }
};

struct Shubik {
  Escalation escalation;
  Action next = cooperate;

  [[nodiscard]] Action act() const { return next; }
  void observe(const Round& last) { next = escalation.answer(last.other() & opposite(last.own())); }
};
CLASSIC(
    Shubik, "first-by-shubik",
    "Cooperates, and punishes each D against its C with a run of Ds, one round longer each time.",
    first_tournament);

struct TidemanAndChieruzzi : Record {
  Lead lead;
  Escalation escalation;
  std::int64_t defections_forgiven = 0;
  std::int64_t may_forgive_from = 0;
  bool owes_cooperation = false;

  explicit TidemanAndChieruzzi(const Setup& setup) : lead(setup) {}
  Action act(Turn turn) {
    if (within_last(2, turn)) return defect;
    if (std::exchange(owes_cooperation, false)) return cooperate;
    if (all(lead.points >= 10, rounds >= may_forgive_from, !within_last(10, turn),
            differs_from_half(defections - defections_forgiven, 9), other.last() == cooperate)) {
      escalation = {};
      defections_forgiven = defections;
      may_forgive_from = rounds + 20;
      owes_cooperation = true;
      return cooperate;
    }
    return escalation.answer(other.last());
  }
  void observe(const Round& last) {
    Record::observe(last);
    lead.observe(last);
  }
};
CLASSIC(TidemanAndChieruzzi, "first-by-tideman-and-chieruzzi",
        "Punishes each defection for one round longer than the last. When it is ten points ahead "
        "of an opponent that does not look random, it forgives and starts afresh, at most every 20 "
        "rounds. Defects in the last two rounds if it knows the match's length.",
        first_tournament);

struct Downing : Record {
  Answers answers;
  Dilemma game;

  explicit Downing(const Setup& setup) : game(setup) {}
  [[nodiscard]] Action act(Unbounded) const {
    if (rounds < 2) return defect;
    // Its latest move counts, though the answer to it is still to come.
    const double after_c =
        answers.cooperated[cooperate] / (answers.asked[cooperate] + opposite(own.last()));
    const double after_d =
        answers.cooperated[defect] / std::max(answers.asked[defect] + own.last(), 2.0);
    const double cooperating = after_c * game.reward + (1 - after_c) * game.sucker;
    const double defecting = after_d * game.temptation + (1 - after_d) * game.punishment;
    return cooperating == defecting ? opposite(own.last()) : defect_if(defecting > cooperating);
  }
  void observe(const Round& last) {
    Record::observe(last);
    answers.add(*this);
  }
};
CLASSIC(
    Downing, "first-by-downing",
    "Defects twice, then plays the move that pays more given how the opponent has answered each.",
    first_tournament);

struct Feld {
  Clock<200> clock;
  Action other = cooperate;

  Action act(Random& random) const {
    return cooperate_with(opposite(other) * (1 - clock.rounds / 400.0), random);
  }
  void observe(const Round& last) {
    other = last.other();
    clock.tick();
  }
};
CLASSIC(
    Feld, "first-by-feld",
    "Tit For Tat whose chance of answering C with C falls steadily from 1 to 1/2 over 200 rounds.",
    first_tournament);

struct Graaskamp : Record {
  bool echoed = true;
  bool matched = true;
  bool gave_up = false;
  /// Rounds to its next lone defection, or 0 before the first is planned.
  int wait = 0;

  Action act(Random& random, Unbounded) {
    if (rounds < 56) return defect_if(rounds == 50) | other.last();
    gave_up |= !differs_from_half(defections, five_percent);
    if (gave_up) return defect;
    if (echoed || matched) return other.last();
    const bool due = wait == 1;
    wait = wait > 1 ? wait - 1 : 5 + random.below(10);
    return defect_if(due);
  }
  void observe(const Round& last) {
    echoed &= rounds == 0 || last.other() == own.last();
    matched &= last.other() == last.own();
    Record::observe(last);
  }
};
CLASSIC(Graaskamp, "first-by-graaskamp",
        "Tit For Tat for 56 rounds, with a D in round 51. Then it defects for good if the opponent "
        "looks random, and stays Tit For Tat against Tit For Tat or a copy of itself. Against any "
        "other it cooperates, but for a D every 5 to 14 rounds.",
        first_tournament);

struct Nydegger {
  static constexpr std::uint64_t defecting_codes = [] {
    std::uint64_t set = 0;
    for (const int code :
         {1, 6, 7, 17, 22, 23, 26, 29, 30, 31, 33, 38, 39, 45, 49, 54, 55, 58, 61}) {
      set |= std::uint64_t{1} << code;
    }
    return set;
  }();

  /// Three rounds in base 4, the latest highest: 1 for its own D, plus 2 for the opponent's.
  std::uint8_t code = 0;
  Clock<3> clock;

  [[nodiscard]] Action act() const {
    return clock.running() ? defect_if((code & 0b101010) != 0) : (defecting_codes >> code) & 1U;
  }
  void observe(const Round& last) {
    code = code / 4 + 16 * (last.own() + 2 * last.other());
    clock.tick();
  }
};
CLASSIC(Nydegger, "first-by-nydegger",
        "Plays as grudger for three rounds. Then it looks the last three rounds up in a fixed "
        "table, which says D for 19 of the 64 cases.",
        first_tournament);

struct SteinAndRapoport : Record {
  bool looks_random = false;

  [[nodiscard]] Action act(Turn turn) const {
    return defect_if(looks_random || within_last(2, turn)) |
           (rounds < 4 ? cooperate : other.last());
  }
  void observe(const Round& last) {
    Record::observe(last);
    if (next_round() % 15 == 0) looks_random = !differs_from_half(defections, five_percent);
  }
};
CLASSIC(SteinAndRapoport, "first-by-stein-and-rapoport",
        "Cooperates four times, then plays Tit For Tat. Every 15 rounds it tests whether the "
        "opponent looks random, and defects while it does. Defects in the last two rounds if it "
        "knows the match's length.",
        first_tournament);

struct Tullock {
  Window<10> other;
  Clock<11> clock;

  Action act(Random& random) const {
    return clock.running() ? cooperate : cooperate_with((9 - other.defections()) / 10.0, random);
  }
  void observe(const Round& last) {
    other.push(last.other());
    clock.tick();
  }
};
CLASSIC(Tullock, "first-by-tullock",
        "Cooperates 11 times. Then its chance of C is the opponent's share of Cs in the last ten "
        "rounds, less 0.1.",
        first_tournament);

}  // namespace
}  // namespace classics
