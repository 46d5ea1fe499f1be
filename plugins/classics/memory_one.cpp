// Strategies that are a chance of cooperating after each outcome of the last round.
#include <algorithm>

#include "machine.hpp"

namespace classics {
namespace {

Machine memory_one(double first, double cc, double cd, double dc, double dd) {
  constexpr std::array<std::uint32_t, 4> by_outcome{1, 2, 3, 4};
  return {
      {first, by_outcome}, {cc, by_outcome}, {cd, by_outcome}, {dc, by_outcome}, {dd, by_outcome}};
}

struct MemoryOne : MachineLanes {
  static constexpr std::array parameters{
      Parameter::real("first", 1, 0, 1, "Chance of C in the first round.").per_lane(),
      Parameter::real("cc", 1, 0, 1, "Chance of C after both played C.").per_lane(),
      Parameter::real("cd", 0, 0, 1, "Chance of C after its own C met a D.").per_lane(),
      Parameter::real("dc", 1, 0, 1, "Chance of C after its own D met a C.").per_lane(),
      Parameter::real("dd", 0, 0, 1, "Chance of C after both played D.").per_lane()};

  explicit MemoryOne(const Setup& setup) : MachineLanes(setup, build) {}
  static Machine build(const Setup& setup) {
    return memory_one(setup.real("first"), setup.real("cc"), setup.real("cd"), setup.real("dc"),
                      setup.real("dd"));
  }
};
TOURNEY_LANE_STRATEGY(MemoryOne, "memory-one",
                      "Cooperates with a chance set by the last round's outcome.",
                      .source = "Nowak and Sigmund (1993)", .needs = needs::two_by_two,
                      .handles = handles::states);

std::vector<Setting> chances(double first, double cc, double cd, double dc, double dd) {
  return {{"first", first}, {"cc", cc}, {"cd", cd}, {"dc", dc}, {"dd", dd}};
}

CLASSIC_PRESET(MemoryOne, "all-cor-alld",
               "Opens with C six times in ten, then repeats its own last move.", "Akin (2015)",
               chances(0.6, 1, 1, 0, 0));
CLASSIC_PRESET(MemoryOne, "alternator", "Cooperates, then reverses its own last move.",
               "Axelrod (1984)", chances(1, 0, 0, 1, 1));
CLASSIC_PRESET(MemoryOne, "anti-tit-for-tat", "Cooperates, then reverses the opponent's last move.",
               "Hilbe, Nowak and Traulsen (2013)", chances(1, 0, 1, 0, 1));
CLASSIC_PRESET(MemoryOne, "bully",
               "Defects, then reverses the opponent's last move. For Littman and Stone's Bully, "
               "see littman-stone-bully.",
               "Nachbar (1992)", chances(0, 0, 1, 0, 1));
CLASSIC_PRESET(MemoryOne, "negation", "Opens at random, then reverses the opponent's last move.",
               "prisoners-dilemma.com (2017)", chances(0.5, 0, 1, 0, 1));
CLASSIC_PRESET(MemoryOne, "suspicious-tit-for-tat",
               "Defects, then copies the opponent's last move.", "Hilbe, Nowak and Traulsen (2013)",
               chances(0, 1, 0, 1, 0));
CLASSIC_PRESET(MemoryOne, "first-by-joss", "Tit For Tat that answers one C in ten with D.",
               first_tournament, chances(1, 0.9, 0, 0.9, 0));
CLASSIC_PRESET(MemoryOne, "burn-both-ends",
               "Answers D with D, and C with C nine times in ten. It plays as first-by-joss does.",
               "Marinoff (1992)", chances(1, 0.9, 0, 0.9, 0));
CLASSIC_PRESET(MemoryOne, "naive-prober",
               "Tit For Tat that tries a D one time in ten. It plays as first-by-joss does.",
               "Li, Hingston and Kendall (2011)", chances(1, 0.9, 0, 0.9, 0));
CLASSIC_PRESET(MemoryOne, "soft-joss", "Tit For Tat that overlooks one D in ten.",
               "LIFL PRISON (1998)", chances(1, 1, 0.1, 1, 0.1));
CLASSIC_PRESET(MemoryOne, "firm-but-fair",
               "Tit For Tat that leaves mutual defection two times in three.", "Frean (1994)",
               chances(1, 1, 0, 1, 2.0 / 3));
CLASSIC_PRESET(MemoryOne, "first-by-anonymous",
               "Draws its chance of C afresh each round from 0.3 to 0.7, which makes a fair coin.",
               first_tournament, chances(0.5, 0.5, 0.5, 0.5, 0.5));
CLASSIC_PRESET(MemoryOne, "first-by-grofman",
               "Cooperates, but only two times in seven after the two moves differed.",
               first_tournament, chances(1, 1, 2.0 / 7, 2.0 / 7, 1));
CLASSIC_PRESET(MemoryOne, "desperate",
               "Opens at random, then cooperates only after mutual defection.",
               "van den Berg and Weissing (2015)", chances(0.5, 0, 0, 0, 1));
CLASSIC_PRESET(MemoryOne, "hopeless",
               "Opens at random, then defects only after mutual cooperation.",
               "van den Berg and Weissing (2015)", chances(0.5, 0, 1, 1, 1));
CLASSIC_PRESET(MemoryOne, "willing", "Opens at random, then defects only after mutual defection.",
               "van den Berg and Weissing (2015)", chances(0.5, 1, 1, 1, 0));
CLASSIC_PRESET(MemoryOne, "stochastic-cooperator",
               "Cooperates with chances 0.935, 0.229, 0.266 and 0.42 after CC, CD, DC and DD.",
               "Adami and Hintze (2013)", chances(1, 0.935, 0.229, 0.266, 0.42));
CLASSIC_PRESET(MemoryOne, "win-stay-lose-shift",
               "Cooperates, then keeps its move after the opponent's C and changes it after a D. "
               "Also known as Pavlov.",
               also_called("pavlov wsls", {"Nowak and Sigmund (1993)"}), chances(1, 1, 0, 0, 1));
CLASSIC_PRESET(MemoryOne, "stochastic-wsls",
               "Win-stay, lose-shift that does the opposite one time in twenty.",
               "Amaral and others (2016)", chances(1, 0.95, 0.05, 0.05, 0.95));
CLASSIC_PRESET(MemoryOne, "win-shift-lose-stay",
               "Defects, then changes its move after the opponent's C and keeps it after a D.",
               "Li, Hingston and Kendall (2011)", chances(0, 0, 1, 1, 0));

struct Generous : MachineLanes {
  explicit Generous(const Setup& setup) : MachineLanes(setup, build) {}

  /// The largest chance q with q * `gain` <= `margin`.
  static double tolerable(double gain, double margin) {
    if (margin < 0) {
      throw Refusal("this game has no generous Tit For Tat, which needs 2R >= T + S and R >= P");
    }
    return gain > margin ? margin / gain : 1;
  }
  static Machine build(const Setup& setup) {
    const auto [r, s, t, p] = Dilemma(setup);
    // Neither alternating nor defecting for good may pay better than cooperating.
    const double forgiveness = std::min(tolerable(r - s, 2 * r - s - t), tolerable(t - p, r - p));
    return memory_one(1, 1, forgiveness, 1, forgiveness);
  }
};
CLASSIC_PRESET(Generous, "gtft",
               "Generous Tit For Tat: it overlooks as many Ds as it can without making defection "
               "pay. That is one in three at R, S, T, P = 3, 0, 5, 1.",
               "Nowak and Sigmund (1993)", {});

/// Enforces (opponent's payoff - l) = slope * (own payoff - l) in the long run.
struct ZeroDeterminant : MachineLanes {
  static constexpr std::array parameters{
      Parameter::real("slope", 0.5, -1, 1,
                      "How much the opponent gains over the baseline for each point that it gains "
                      "itself (1/chi in the paper).")
          .per_lane(),
      Parameter::real(
          "baseline", 0, 0, 1,
          "Where both earn the same payoff: 0 puts that at P (extortion), and 1 at R (generosity).")
          .per_lane(),
      Parameter::real("strength", 0.5, 0, 1,
                      "How fast it enforces the relation: the paper's phi, as a share of the "
                      "largest that the game allows.")
          .per_lane()};

  explicit ZeroDeterminant(const Setup& setup) : MachineLanes(setup, build) {}
  static Machine build(const Setup& setup) {
    const auto [r, s, t, p] = Dilemma(setup);
    const double slope = setup.real("slope");
    const double baseline = setup.real("baseline");
    const double strength = setup.real("strength");
    const double l = r == p ? r : (1 - baseline) * p + baseline * r;
    // The chance of changing its own move after CC, CD, DC and DD, over phi.
    std::array change{(1 - slope) * (r - l), slope * (l - s) + (t - l), (l - s) + slope * (t - l),
                      (1 - slope) * (l - p)};
    const auto [least, most] = std::minmax({change[0], change[1], change[2], change[3]});
    if (least < 0 || most == 0) {
      throw Refusal("this game has no zero-determinant strategy with that slope and baseline");
    }
    if (strength == 0) throw Refusal("`strength` must be above 0, or it enforces nothing");
    for (double& chance : change) chance = chance / most * strength;
    return memory_one(1, 1 - change[0], 1 - change[1], change[2], change[3]);
  }
};
TOURNEY_LANE_STRATEGY(ZeroDeterminant, "zero-determinant",
                      "Enforces a linear relation between the two players' long-run payoffs, "
                      "whatever the opponent does.",
                      .source = "Press and Dyson (2012)", .needs = needs::two_by_two,
                      .handles = handles::states);

/// Each strength below gives the published phi at R, S, T, P = 3, 0, 5, 1.
std::vector<Setting> line(double slope, double baseline, double strength) {
  return {{"slope", slope}, {"baseline", baseline}, {"strength", strength}};
}

CLASSIC_PRESET(
    ZeroDeterminant, "zd-extort-2",
    "Zero-determinant extortion: in the long run, its gain over P is twice the opponent's.",
    "Stewart and Plotkin (2012)", line(0.5, 0, 0.5));
CLASSIC_PRESET(ZeroDeterminant, "zd-extort-2-v-2", "As zd-extort-2, but it reacts faster.",
               "Kuhn (2017)", line(0.5, 0, 0.5625));
CLASSIC_PRESET(
    ZeroDeterminant, "zd-extort-3",
    "Zero-determinant extortion: in the long run, its gain over P is three times the opponent's.",
    "Press and Dyson (2012)", line(1.0 / 3, 0, 0.5));
CLASSIC_PRESET(
    ZeroDeterminant, "zd-extortion",
    "Zero-determinant extortion: in the long run, its gain over P is ten times the opponent's.",
    "Roemheld (2013)", line(0.1, 0, 0.82));
CLASSIC_PRESET(ZeroDeterminant, "zdgtft-2",
               "Generous zero-determinant strategy: in the long run, it falls twice as far short "
               "of R as the opponent does.",
               "Stewart and Plotkin (2012)", line(0.5, 1, 1));
CLASSIC_PRESET(ZeroDeterminant, "zd-gen-2", "As zdgtft-2, but it reacts half as fast.",
               "Kuhn (2017)", line(0.5, 1, 0.5));
CLASSIC_PRESET(
    ZeroDeterminant, "zd-mischief",
    "Zero-determinant equaliser: the opponent's long-run payoff is P, whatever the opponent does.",
    "Roemheld (2013)", line(0, 0, 0.4));
CLASSIC_PRESET(ZeroDeterminant, "zd-set-2",
               "Zero-determinant equaliser: the opponent's long-run payoff is halfway between P "
               "and R, whatever the opponent does.",
               "Kuhn (2017)", line(0, 0.5, 0.75));

}  // namespace
}  // namespace classics
