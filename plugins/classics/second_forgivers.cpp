// Entrants of Axelrod's second tournament that weigh up whether a defection deserves an answer.
#include <numbers>
#include <utility>

#include "record.hpp"

namespace classics {
namespace {

struct Champion : Record {
  Action act(Random& random) const {
    if (rounds < 25) return rounds < 10 ? cooperate : other.last();
    const Action provoked = other.last() & defect_if(5 * defections >= 2 * rounds);
    return defect_if(random.chance(provoked * defection_rate()));
  }
};
CLASSIC(
    Champion, "second-by-champion",
    "Cooperates ten times, then plays Tit For Tat for 15 rounds. After that it answers a D with D "
    "only if at least 40% of the opponent's moves were D, and with that share as its chance.",
    second_tournament);

struct Eatherley : Record {
  Action act(Random& random) const {
    return defect_if(random.chance(other.last() * defection_rate()));
  }
};
CLASSIC(
    Eatherley, "second-by-eatherley",
    "Cooperates, but answers a D with D with a chance equal to the opponent's share of Ds so far.",
    second_tournament);

struct Cave : Record {
  Action act(Random& random) const {
    const std::int64_t round = next_round();
    const int percent_tolerated = round >= 40 ? 39 : round >= 30 ? 65 : round >= 20 ? 79 : 100;
    if (100 * defections > percent_tolerated * round) return defect;
    return defections > 17 ? other.last() : defect_if(random.chance(0.5 * other.last()));
  }
};
CLASSIC(Cave, "second-by-cave",
        "Punishes each of the opponent's first 17 Ds with chance 1/2, and every later one. Defects "
        "anyway while the opponent's share of D is over 79% from round 20, 65% from round 30 or "
        "39% from round 40.",
        second_tournament);

struct Adams {
  /// By the opponent's defections, its chance of cooperating after the opponent's C and D.
  static constexpr auto chances = [] {
    std::array<std::array<double, 2>, 64> table{};
    double mercy = 1;
    for (std::size_t count = 0; count < table.size(); ++count) {
      if (count > 9) mercy /= 2;
      if (count != 4 && count != 7 && count != 9) table[count] = {1, mercy};
    }
    // Below the smallest chance that a draw can tell from none.
    table.back()[defect] = 0;
    return table;
  }();

  std::uint8_t defections = 0;
  Action other = cooperate;
  Clock<1> clock;

  Action act(Random& random) const { return cooperate_with(chances[defections][other], random); }
  void observe(const Round& last) {
    other = last.other();
    defections = std::min<int>(defections + (other & clock.rounds), chances.size() - 1);
    clock.tick();
  }
};
CLASSIC(Adams, "second-by-wm-adams",
        "Counts the opponent's Ds after round 1, and defects while the count is 4, 7 or 9. After "
        "the ninth, each D halves the chance that it forgives a D.",
        second_tournament);

struct Getzler {
  /// A binary fraction whose digits are the opponent's moves, the latest first.
  std::uint32_t resentment = 0;

  Action act(Random& random) const { return defect_if(random.chance(resentment * 0x1p-32)); }
  void observe(const Round& last) { resentment = resentment / 2 + last.other() * 0x8000'0000U; }
};
CLASSIC(Getzler, "second-by-getzler",
        "Each D of the opponent's adds 1/2 to its chance of defecting, and that addition halves in "
        "every later round.",
        second_tournament);

struct Grofman {
  Window<8> other;
  Action own = cooperate;
  Clock<7> clock;

  [[nodiscard]] Action act() const {
    if (clock.running()) return clock.rounds < 2 ? cooperate : other.last();
    return defect_if(other.defections() - other.last() + own > 2);
  }
  void observe(const Round& last) {
    other.push(last.other());
    own = last.own();
    clock.tick();
  }
};
CLASSIC(Grofman, "second-by-grofman",
        "Cooperates twice, then plays Tit For Tat for five rounds. After that it defects if the "
        "opponent played at least three Ds in the seven rounds before the last, or two if it has "
        "just defected itself.",
        second_tournament);

struct Mikkelson : Record {
  int credit = 7;

  Action act(Unbounded) {
    if (rounds >= 10)
      return defect_if(credit <= 0) & defect_if(20 * defections >= 3 * next_round());
    if (credit > 0) return cooperate;
    credit = 4;
    return defect;
  }
  void observe(const Round& last) {
    Record::observe(last);
    credit = std::clamp(credit + 1 - 3 * last.other(), -7, 8);
  }
};
CLASSIC(
    Mikkelson, "second-by-mikkelson",
    "Gives the opponent a credit of 7, which a C raises by 1 and a D lowers by 2. It defects when "
    "the credit is spent, but after round 10 only if at least 15% of the opponent's moves were D.",
    second_tournament);

struct Weiner {
  std::int64_t next_round = 1;
  std::int64_t forgives_after = 0;
  Window<13> other;
  Action odd_run = 0;
  Action odd_run_ended = 0;
  Action forgives = 0;

  [[nodiscard]] Action act(Unbounded) const {
    return defect_if(other.defections() - other.last() >= 5) | (other.last() & opposite(forgives));
  }
  void observe(const Round& last) {
    ++next_round;
    other.push(last.other());
    forgives = odd_run_ended & last.other() & static_cast<int>(next_round > forgives_after);
    forgives_after += 20 * forgives;
    // The move after the end of an odd run starts no run.
    const Action counted = last.other() & opposite(odd_run_ended);
    odd_run_ended = odd_run & opposite(last.other());
    odd_run = counted & opposite(odd_run);
  }
};
CLASSIC(Weiner, "second-by-weiner",
        "Tit For Tat that, once per 20 rounds, overlooks a D that follows an odd number of Ds in a "
        "row and one C. It defects while the opponent played at least five Ds in the 12 rounds "
        "before the last.",
        second_tournament);

struct White : Record {
  /// The whole part of the coming round's logarithm, and the round at which that next grows.
  int logarithm = 0;
  double next_power = std::numbers::e;

  [[nodiscard]] Action act(Unbounded) const {
    return other.last() & defect_if(rounds >= 10 && logarithm * defections >= next_round());
  }
  void observe(const Round& last) {
    Record::observe(last);
    if (static_cast<double>(next_round()) < next_power) return;
    ++logarithm;
    next_power *= std::numbers::e;
  }
};
CLASSIC(White, "second-by-white",
        "Cooperates ten times. Then, in round n, it answers a D with D only if the opponent has "
        "played at least n / floor(ln n) Ds.",
        second_tournament);

struct TidemanAndChieruzzi : Record {
  Lead lead;
  double lead_wanted = 0;
  double spells = 0;
  std::int64_t may_forgive_from = 10;
  bool forgiving = false;
  Action next = cooperate;

  explicit TidemanAndChieruzzi(const Setup& setup) : lead(setup) {}
  [[nodiscard]] Action act(Unbounded) const { return next; }
  void observe(const Round& last) {
    Record::observe(last);
    lead.observe(last);
    if (std::exchange(forgiving, false)) {
      lead.points = lead_wanted = spells = 0;
      may_forgive_from = next_round() + 10;
      return;
    }
    const int new_spell = other.last() & opposite(other.before_last());
    lead_wanted += 5 * spells * new_spell;
    spells += new_spell;
    const bool short_of_lead = lead.points < lead_wanted;
    forgiving = all(next_round() >= may_forgive_from, differs_from_half(defections, 9),
                    short_of_lead, new_spell == 0);
    next = defect_if(short_of_lead != forgiving);
  }
};
CLASSIC(TidemanAndChieruzzi, "second-by-tideman-and-chieruzzi",
        "Defects while its lead in points is below a target, which starts at 0 and grows with the "
        "opponent's runs of Ds. At most every ten rounds it forgives and starts afresh with two "
        "Cs, if the opponent does not look random.",
        second_tournament);

}  // namespace
}  // namespace classics
