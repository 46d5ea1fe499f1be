// Relatives of Tit For Tat that need more than a small table.
#include "record.hpp"

namespace classics {
namespace {

struct Contrite {
  Action next = cooperate;
  std::uint8_t sorry = 0;

  [[nodiscard]] Action act() const { return next; }
  void observe(const Round& last) {
    const unsigned atoned = sorry & opposite(last.own());
    const unsigned slipped = last.own() & opposite(last.intended()) & opposite(last.other());
    next = last.other() & ~atoned;
    sorry = (sorry | slipped) & ~atoned;
  }
};
CLASSIC(Contrite, "contrite-tit-for-tat",
        "Tit For Tat that, after noise has turned its own C into a D against a C, accepts the "
        "opponent's retaliation without answering it.",
        "Wu and Axelrod (1995)");

struct Averaging {
  double trust = 0.5;

  [[nodiscard]] Action act() const { return defect_if(trust < 0.5); }
  void observe(const Round& last) {
    // The floor keeps a long run of defections clear of slow subnormal numbers.
    trust = std::max(trust + (opposite(last.other()) - trust) / 2, 1e-100);
  }
};
CLASSIC(Averaging, "adaptive-tit-for-tat",
        "Cooperates while a moving average of the opponent's cooperation, in which the latest move "
        "has half the weight, is at least 1/2. This plays as Tit For Tat, except that "
        "floating-point rounding forgives a D after about 54 Cs.",
        "Tzafestas (2000)");

struct Omega {
  std::int64_t disorder = 0;
  std::uint8_t echoes = 0;
  std::uint8_t peace_offers = 0;
  Clock<1> clock;
  Window<2> other;
  Action next = cooperate;

  [[nodiscard]] Action act(Unbounded) const { return next; }
  void observe(const Round& last) {
    other.push(last.other());
    next = last.other();
    if (clock.running()) return clock.tick();
    if (peace_offers > 0) {
      --peace_offers;
      next = cooperate;
      return;
    }
    const int switched = other.last() ^ other.before_last();
    disorder += switched + (last.own() ^ last.other()) - static_cast<int>(other.bits == 0);
    if (disorder >= 8) {
      next = defect;
      return;
    }
    echoes = (echoes + 1) * switched;
    if (echoes == 3) {
      echoes = 0;
      peace_offers = 2;
    }
  }
};
CLASSIC(Omega, "omega-tft",
        "Tit For Tat that offers two Cs when the opponent has switched moves three times in a row. "
        "It scores how random the opponent looks: a point for each switch and each round of unlike "
        "moves, less one for each repeated C. At eight points or more it defects.",
        "Slany and Kienreich (2007)");

struct Gradual {
  static constexpr std::array parameters{Parameter::flag(
      "counts_all", true, "Whether defections during a punishment lengthen the next one.")};
  static constexpr std::int64_t closing_cooperations = 2;

  std::int64_t offences = 0;
  /// Rounds left of the punishment and the Cs after it.
  std::int64_t left = 0;
  std::int64_t counts_all;

  explicit Gradual(const Setup& setup) : counts_all(setup.flag("counts_all") ? 1 : 0) {}
  [[nodiscard]] Action act() const { return defect_if(left > closing_cooperations); }
  void observe(const Round& last) {
    left = std::max<std::int64_t>(left - 1, 0);
    const std::int64_t provoked = last.other() & static_cast<int>(left == 0);
    offences += provoked | (counts_all & last.other());
    left += provoked * (offences + closing_cooperations);
  }
};
CLASSIC(Gradual, "gradual",
        "Answers a defection with as many Ds as the opponent has played in all, then two Cs.",
        "Beaufils, Delahaye and Mathieu (1997)", .fixed = {{"counts_all", 1}});
CLASSIC(Gradual, "original-gradual",
        "Answers a defection with one more D than it did last time, then two Cs.",
        "Beaufils, Delahaye and Mathieu (1997)", .fixed = {{"counts_all", 0}});

struct Resurrection {
  static constexpr std::array parameters{
      Parameter::flag("breaks_runs", false, "Whether it ends any run of five like moves.")};

  /// Its own latest move, and how often running it has played that, up to five.
  Action own = cooperate;
  std::uint8_t run = 0;
  Action other = cooperate;
  bool breaks_runs;

  explicit Resurrection(const Setup& setup) : breaks_runs(setup.flag("breaks_runs")) {}
  [[nodiscard]] Action act() const {
    const Action after_run = breaks_runs ? opposite(own) : own | other;
    return other ^ ((other ^ after_run) & static_cast<int>(run == 5));
  }
  void observe(const Round& last) {
    run = std::min(run * static_cast<int>(own == last.own()) + 1, 5);
    own = last.own();
    other = last.other();
  }
};
CLASSIC(Resurrection, "resurrection",
        "Tit For Tat that goes on defecting once it has defected five times in a row.",
        "Arnold, CoopSim (2016)", .fixed = {{"breaks_runs", 0}});
CLASSIC(Resurrection, "double-resurrection",
        "Tit For Tat that changes its move after playing the same one five times in a row.",
        "Arnold, CoopSim (2016)", .fixed = {{"breaks_runs", 1}});

struct ShortMemory {
  Window<10> other;
  Clock<11> clock;

  [[nodiscard]] Action act() const {
    return defect_if(!clock.running() && other.defections() + 3 * other.last() >= 7);
  }
  void observe(const Round& last) {
    other.push(last.other());
    clock.tick();
  }
};
CLASSIC(ShortMemory, "short-mem",
        "Cooperates 11 times. Then, if the opponent made one move in at least seven of the last "
        "ten rounds, it plays that move. Otherwise it copies the opponent's last.",
        "Andre and others (2013)");

struct Remorseful {
  Action other = cooperate;
  Action probed = 0;
  Clock<1> clock;

  Action act(Random& random) {
    const Action retaliation = other & opposite(probed);
    probed = defect_if(random.chance(0.1 * (clock.rounds & opposite(other))));
    return retaliation | probed;
  }
  void observe(const Round& last) {
    other = last.other();
    clock.tick();
  }
};
CLASSIC(Remorseful, "remorseful-prober",
        "Tit For Tat that tries a D one time in ten, and does not punish a D that the opponent "
        "plays in that same round.",
        "Li, Hingston and Kendall (2011)");

struct Michaelos {
  Action other = cooperate;
  bool unpunished = false;
  bool turned = false;

  Action act(Random& random, Turn turn) {
    if (unpunished && !turned) turned = random.chance(0.5);
    return defect_if(turned || within_last(1, turn)) | other;
  }
  void observe(const Round& last) {
    other = last.other();
    unpunished = last.own() > last.other();
  }
};
CLASSIC(
    Michaelos, "michaelos",
    "As alexei, but each time that its D meets a C, it starts to defect for good with chance 1/2.",
    "LessWrong tournament (2011)");

}  // namespace
}  // namespace classics
