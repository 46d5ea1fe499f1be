// Strategies that sort the opponent into a kind, and then play what suits that kind.
#include <cstdlib>
#include <string_view>

#include "record.hpp"

namespace classics {
namespace {

enum class Kind : std::uint8_t { unknown, cooperative, hostile, suspicious, pavlov };

/// Watches the opponent in blocks of six rounds.
struct Blocks {
  Window<6> other;
  std::uint8_t phase = 0;
  Kind kind = Kind::unknown;

  /// A block that fits no kind leaves `kind` as it was, or is hostile if it is the first.
  void watch(const Round& last, Kind (*classify)(Window<6>)) {
    other.push(last.other());
    if (++phase < 6) return;
    const Kind found = classify(other);
    if (found != Kind::unknown) kind = found;
    if (kind == Kind::unknown) kind = Kind::hostile;
    phase = 0;
    // Forgetting what can no longer matter keeps the states few.
    other.bits %= 4;
  }
};

struct Pavlov2006 : Blocks {
  static Kind classify(Window<6> block) {
    switch (block.bits) {
      case 0b000000:
        return Kind::cooperative;
      case 0b111111:
        return Kind::hostile;
      case 0b101010:
        return Kind::suspicious;
      case 0b110110:
        return Kind::pavlov;
      default:
        return Kind::unknown;
    }
  }
  [[nodiscard]] Action act() const {
    const std::array<Action, 5> by_kind{other.last(), other.last(), defect,
                                        phase < 2 ? cooperate : other.last(),
                                        defect_if(phase == 0)};
    return by_kind[static_cast<int>(kind)];
  }
  void observe(const Round& last) { watch(last, classify); }
};
CLASSIC(Pavlov2006, "a-pavlov-2006",
        "Starts as Tit For Tat. Every six rounds it tries to recognise the opponent as a "
        "cooperator, a defector, suspicious Tit For Tat or Pavlov, and replies to suit. It defects "
        "against one that it has never recognised.",
        "Li (2007)");

struct Pavlov2011 : Blocks {
  static Kind classify(Window<6> block) {
    constexpr std::array by_defections{Kind::cooperative, Kind::unknown, Kind::unknown,
                                       Kind::suspicious, Kind::hostile};
    return by_defections[std::min(block.defections(), 4)];
  }
  [[nodiscard]] Action act() const {
    const Action patient =
        opposite(other.before_last()) & static_cast<int>(kind == Kind::suspicious);
    return defect_if(kind == Kind::hostile) | (other.last() & opposite(patient));
  }
  void observe(const Round& last) { watch(last, classify); }
};
CLASSIC(Pavlov2011, "a-pavlov-2011",
        "Starts as Tit For Tat, and counts the opponent's Ds in each block of six rounds. After "
        "none it plays Tit For Tat, after three Tit For Two Tats, and after more it defects. After "
        "one or two it goes on as before, or defects if that was the first block.",
        "Li, Hingston and Kendall (2011)");

struct Mem2 {
  Window<2> own;
  Window<2> other;
  bool mid_pair = false;
  std::uint8_t strikes = 0;
  /// It defects when these of the opponent's last two moves were all D.
  std::uint8_t triggers = 0b01;

  [[nodiscard]] Action act() const { return defect_if((other.bits & triggers) == triggers); }
  void observe(const Round& last) {
    if (strikes == 2) return;
    own.push(last.own());
    other.push(last.other());
    mid_pair = !mid_pair;
    if (mid_pair) return;
    const bool peace = (own.bits | other.bits) == 0;
    const bool echo = own.bits * other.bits == 0b01 * 0b10;
    triggers = peace ? 0b01 : echo ? 0b11 : 0b00;
    strikes += triggers == 0 ? 1 : 0;
  }
};
CLASSIC(Mem2, "mem-2",
        "Picks a rule every two rounds: Tit For Tat if both players cooperated in both, Tit For "
        "Two Tats if they took turns to defect, and otherwise D. The second time that it picks D, "
        "it defects for good.",
        "Li and Kendall (2014)");

struct Calculator {
  static constexpr unsigned longest = 10;

  /// Bit p - 1 is set while the opponent's moves may have period p.
  std::uint16_t periods = (1U << longest) - 1;
  Window<longest> other;
  Clock<20> clock;

  Action act(Random& random) const {
    if (!clock.running()) return defect_if(periods != 0) | other.last();
    return cooperate_with(clock.rounds == 0 ? 1 : 0.9 * opposite(other.last()), random);
  }
  void observe(const Round& last) {
    if (clock.running()) {
      const unsigned differing = other.bits ^ (0U - last.other());
      periods &= ~(differing % (1U << clock.rounds));
    }
    other.push(last.other());
    clock.tick();
    if (periods == 0 || !clock.running()) other.bits = last.other();
  }
};
CLASSIC(Calculator, "calculator",
        "Plays as first-by-joss for 20 rounds. Then it defects for good if the opponent's moves "
        "were periodic, and otherwise plays Tit For Tat.",
        "LIFL PRISON (1998)");

struct Prober4 {
  static constexpr std::string_view script = "CCDCDDDCCDCDCCDCDDCDCCCCC";
  static constexpr int probing = 20;

  Clock<script.size()> clock;
  /// The opponent's Ds that met a D, less those that met a C.
  std::int8_t balance = 0;
  bool exploits = false;
  Action other = cooperate;

  [[nodiscard]] Action act() const {
    return defect_if(exploits) | (clock.running() ? defect_if(script[clock.rounds] == 'D') : other);
  }
  void observe(const Round& last) {
    other = last.other();
    clock.tick();
    if (clock.rounds < probing) balance += other * (2 * last.own() - 1);
    if (clock.rounds == probing) {
      exploits = std::abs(balance) <= 2;
      balance = 0;
    }
  }
};
CLASSIC(Prober4, "prober-4",
        "Plays 20 fixed moves. If the opponent defected about as often against its Cs as against "
        "its Ds, it defects for good. Otherwise it cooperates five times and plays Tit For Tat.",
        "LIFL PRISON (1998)");

}  // namespace
}  // namespace classics
