// A strategy for each fault that `tourney check` finds, and some sound ones that resemble them.
#include <unistd.h>

#include <bit>
#include <cstdlib>
#include <memory>
#include <random>
#include <tourney/strategy.hpp>

namespace {

using namespace tourney;

struct StaticGrudge {
  static inline bool wronged = false;
  static Action act() { return wronged ? defect : cooperate; }
  static void observe(const Round& last) { wronged |= last.other() == defect; }
};
TOURNEY_STRATEGY(StaticGrudge, "static-grudge", "");

struct ResetStatic {
  static inline Action next = cooperate;
  ResetStatic() { next = cooperate; }
  static Action act() { return next; }
  static void observe(const Round& last) { next = last.other(); }
};
TOURNEY_STRATEGY(ResetStatic, "reset-static", "");

struct SharedPointer {
  std::shared_ptr<Action> next = std::make_shared<Action>(cooperate);
  explicit SharedPointer(const Setup&) {}
  [[nodiscard]] Action act() const { return *next; }
  void observe(const Round& last) const { *next = last.other(); }
};
TOURNEY_STRATEGY(SharedPointer, "shared-pointer", "");

struct CallsRand {
  static int act() { return std::rand() % 10 == 0 ? defect : cooperate; }
};
TOURNEY_STRATEGY(CallsRand, "calls-rand", "");

struct FixedSeed {
  std::minstd_rand generator{1};
  int act() { return generator() % 10 == 0 ? defect : cooperate; }
};
TOURNEY_STRATEGY(FixedSeed, "fixed-seed", "");

struct DrawsOnce {
  std::int64_t until = std::random_device()() % 100;
  [[nodiscard]] Action act(Turn turn) const { return turn.round < until ? cooperate : defect; }
};
TOURNEY_STRATEGY(DrawsOnce, "draws-once", "");

struct MeddlingProbe {
  mutable int reads = 0;
  [[nodiscard]] Action act(Turn) const { return reads > 5 ? defect : cooperate; }
  void probe(Probes& out) const { out.add("reads", ++reads); }
};
TOURNEY_STRATEGY(MeddlingProbe, "meddling-probe", "");

/// Alternates C and D, and then goes wrong.
struct Sudden {
  static constexpr std::array parameters{
      Parameter::choice("by", "crash", "crash illegal throw exit hang", ""),
      Parameter::integer("in", 8, 1, 1e9, "The round, from 1.")};
  std::string_view by;
  std::int64_t in;
  explicit Sudden(const Setup& setup) : by(setup.text("by")), in(setup.integer("in")) {}
  [[nodiscard]] int act(Turn turn) const {
    if (turn.round + 1 < in) return static_cast<int>(turn.round % 2);
    if (by == "crash") std::abort();
    if (by == "throw") throw std::runtime_error("out of ideas");
    if (by == "exit") _exit(0);
    if (by == "hang") pause();
    return 2;
  }
};
TOURNEY_STRATEGY(Sudden, "sudden", "");

/// On the lane interface: defects for good once the opponent has defected `limit` times.
struct Counter {
  static constexpr std::array parameters{
      Parameter::choice("flaw", "none", "none width move parameter promise table odds", ""),
      Parameter::integer("limit", 40, 0, 1000, "").per_lane()};
  std::string_view flaw;
  std::vector<std::int64_t> left;

  explicit Counter(const Setup& setup) : flaw(setup.text("flaw")) {
    for (std::uint32_t lane = 0; lane < setup.lanes(); ++lane) {
      left.push_back(setup.lane(flaw == "parameter" ? 0 : lane).integer("limit"));
    }
  }
  void prime(const tourney_round&) {}
  void act(std::uint64_t, std::uint32_t lanes, Action* moves) {
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      moves[lane] = left[lane] > 0 && flaw != "odds" ? cooperate : defect;
    }
  }
  void observe(const tourney_round& round) {
    for (std::uint32_t lane = 0; lane < round.lanes; ++lane) {
      left[lane] -= round.moves[1][flaw == "width" ? lane % TOURNEY_LANE_BLOCK : lane];
    }
  }
  void move_lane(std::uint32_t from, std::uint32_t to) {
    if (flaw != "move") left[to] = left[from];
  }
  [[nodiscard]] bool repeats(std::uint32_t lane, const tourney_cycle& cycle) const {
    return cycle.period == 1 && (flaw == "promise" || (left[lane] <= 0 && cycle.outcomes[0] >= 2));
  }
  [[nodiscard]] Table table(std::uint32_t) const {
    if (flaw != "table" && flaw != "odds") throw Refusal("it has no table");
    Table table{flaw == "table" ? std::vector{1.0, 0.0} : std::vector{0.2, 0.8}, {}};
    for (const std::uint16_t intended : {0, 1, TOURNEY_OPENING_ROUND}) {
      for (std::uint16_t outcome = 0; outcome < 4; ++outcome) {
        table.edges.push_back({0, 0, intended, outcome, 1});
      }
    }
    return table;
  }
};
TOURNEY_LANE_STRATEGY(Counter, "counter", "", .needs = needs::two_by_two);

/// Sound, though it never repeats itself.
struct ThueMorse {
  static int act(Turn turn) { return std::popcount(static_cast<std::uint64_t>(turn.round)) % 2; }
};
TOURNEY_STRATEGY(ThueMorse, "thue-morse", "");

/// Sound in a dilemma, and says nothing of other games.
struct Copycat {
  Action next = cooperate;
  [[nodiscard]] Action act() const { return next; }
  void observe(const Round& last) { next = last.other(); }
};
TOURNEY_STRATEGY(Copycat, "copycat", "");

/// Meant to copy its opponent, with a slip now and then.
struct Deaf {
  Action next = cooperate;
  Action act(Random& random) const { return random.chance(0.1) ? defect : next; }
  void listen(const Round& last) { next = last.other(); }
};
TOURNEY_STRATEGY(Deaf, "deaf", "");

/// Sound, and refuses the default game.
struct Triangular {
  explicit Triangular(const Setup& setup) {
    if (setup.actions() != 3) throw Refusal("it needs three actions");
  }
  static int act(Random& random) { return random.below(3); }
};
TOURNEY_STRATEGY(Triangular, "triangular", "");

}  // namespace
