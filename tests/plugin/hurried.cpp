// Strategies as a hurried author writes them. Most restate a bundled rule, which gives the answer.
#include <cstdlib>
#include <ctime>
#include <memory>
#include <random>
#include <tourney/strategy.hpp>
#include <vector>

namespace {

using namespace tourney;

// Each of these defects one time in 100.

struct CallsRand {
  static int act() { return std::rand() % 100 == 0 ? defect : cooperate; }
};
TOURNEY_STRATEGY(CallsRand, "calls-rand", "");

struct SeedsRand : CallsRand {
  SeedsRand() { std::srand(std::time(nullptr)); }
};
TOURNEY_STRATEGY(SeedsRand, "seeds-rand", "");

struct ClockMember {
  std::mt19937 generator;
  explicit ClockMember(const Setup&) : generator(std::time(nullptr)) {}
  int act() { return generator() % 100 == 0 ? defect : cooperate; }
};
TOURNEY_STRATEGY(ClockMember, "clock-member", "");

struct DeviceMember {
  mutable std::mt19937 generator{std::random_device()()};
  [[nodiscard]] int act() const { return generator() % 100 == 0 ? defect : cooperate; }
};
TOURNEY_STRATEGY(DeviceMember, "device-member", "");

struct DeviceStatic {
  static int act() {
    static std::mt19937 generator{std::random_device()()};
    return generator() % 100 == 0 ? defect : cooperate;
  }
};
TOURNEY_STRATEGY(DeviceStatic, "device-static", "");

template <class Generator>
struct FixedStatic {
  static inline Generator generator{42};
  static int act() { return std::bernoulli_distribution(0.01)(generator) ? defect : cooperate; }
};
TOURNEY_STRATEGY(FixedStatic<std::mt19937>, "fixed-twister", "");
TOURNEY_STRATEGY(FixedStatic<std::minstd_rand>, "fixed-minstd", "");

struct FixedLocal {
  static int act() {
    static std::mt19937_64 generator;
    return generator() % 100 == 0 ? defect : cooperate;
  }
};
TOURNEY_STRATEGY(FixedLocal, "fixed-local", "");

struct FixedThreadLocal {
  static int act() {
    thread_local std::mt19937 generator(7);
    return generator() % 100 == 0 ? defect : cooperate;
  }
};
TOURNEY_STRATEGY(FixedThreadLocal, "fixed-thread-local", "");

/// Tosses a coin only after 100 defections in a row.
struct LateCoin {
  int run = 0;
  [[nodiscard]] int act() const { return run == 100 ? std::rand() % 2 : 0; }
  void observe(const Round& last) { run = last.other() == defect ? std::min(run + 1, 100) : 0; }
};
TOURNEY_STRATEGY(LateCoin, "late-coin", "");

// Each of these is Grudger.

template <bool& wronged()>
struct Grudge {
  static Action act() { return wronged() ? defect : cooperate; }
  static void observe(const Round& last) { wronged() |= last.other() == defect; }
};

bool global = false;
thread_local bool per_thread = false;
const std::unique_ptr<bool[]> allocated = std::make_unique<bool[]>(1);
bool& in_global() { return global; }
bool& in_thread() { return per_thread; }
bool& in_heap() { return allocated[0]; }
TOURNEY_STRATEGY(Grudge<in_global>, "global-grudge", "");
TOURNEY_STRATEGY(Grudge<in_thread>, "thread-grudge", "");
TOURNEY_STRATEGY(Grudge<in_heap>, "heap-grudge", "");

struct SharedGrudge {
  std::shared_ptr<bool> wronged;
  explicit SharedGrudge(const Setup&) : wronged(std::make_shared<bool>()) {}
  [[nodiscard]] Action act() const { return *wronged ? defect : cooperate; }
  void observe(const Round& last) const { *wronged |= last.other() == defect; }
};
TOURNEY_STRATEGY(SharedGrudge, "shared-grudge", "");

/// Sound: its static is a constant.
struct TableGrudge {
  bool wronged = false;
  [[nodiscard]] Action act() const {
    static const std::vector<Action> moves{cooperate, defect};
    return moves[wronged ? 1 : 0];
  }
  void observe(const Round& last) { wronged |= last.other() == defect; }
};
TOURNEY_STRATEGY(TableGrudge, "table-grudge", "");

// Each of these defects after 150 rounds.

struct Pointer {
  int* rounds = new int(0);
  [[nodiscard]] Action act() const { return *rounds >= 150 ? defect : cooperate; }
  void observe(const Round&) const { ++*rounds; }
};
TOURNEY_STRATEGY(Pointer, "pointer", "");

struct OmitsCount {
  std::vector<int> unused;
  int rounds = 0;
  [[nodiscard]] Action act() const { return rounds >= 150 ? defect : cooperate; }
  void observe(const Round&) { rounds = std::min(rounds + 1, 150); }
  bool operator==(const OmitsCount& other) const { return unused == other.unused; }
};
TOURNEY_STRATEGY(OmitsCount, "omits-count", "");

struct OmitsContents {
  std::vector<int> rounds{0};
  [[nodiscard]] Action act() const { return rounds[0] >= 150 ? defect : cooperate; }
  void observe(const Round&) { ++rounds[0]; }
  bool operator==(const OmitsContents&) const { return true; }
};
TOURNEY_STRATEGY(OmitsContents, "omits-contents", "");

struct StaticCount {
  static inline int rounds = 0;
  static Action act() { return rounds++ >= 150 ? defect : cooperate; }
};
TOURNEY_STRATEGY(StaticCount, "static-count", "");

/// The first entrant to play would give every other its parameter.
struct StaticParameter {
  static constexpr std::array parameters{Parameter::integer("move", 0, 0, 1, "")};
  std::int64_t move;
  explicit StaticParameter(const Setup& setup) {
    static const std::int64_t first = setup.integer("move");
    move = first;
  }
  [[nodiscard]] std::int64_t act() const { return move; }
};
TOURNEY_STRATEGY(StaticParameter, "static-parameter", "");

// These are turned away.

struct LastRound {
  static Action act(Turn turn) { return turn.round + 1 >= turn.length ? defect : cooperate; }
};
TOURNEY_STRATEGY(LastRound, "last-round", "");

struct Misnamed {
  bool wronged = false;
  [[nodiscard]] Action act() const { return wronged ? defect : cooperate; }
  void on_result(const Round& last) { wronged |= last.other() == defect; }
};
TOURNEY_STRATEGY(Misnamed, "misnamed", "");

}  // namespace
