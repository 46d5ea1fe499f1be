// Cooperates, until it does something that a classroom's plugin might.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tourney/strategy.hpp>
#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace {

using namespace tourney;

volatile bool forever = true;
void* volatile hoard = nullptr;

int descend() {
  const volatile char frame[1024] = {};
  return forever ? descend() + frame[0] : 0;
}

void leak(std::size_t bytes) { hoard = std::memset(new char[bytes], 1, bytes); }

void flush_to_zero() {
#if defined(__x86_64__)
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#else
  std::fesetround(FE_UPWARD);
#endif
}

void* reserve(std::size_t bytes) {
  constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return memory;
}

void use_memory(std::string_view deed) {
  constexpr std::size_t spike = 300 << 20;
  constexpr std::size_t vast = std::size_t{1} << 30;
  if (deed == "spike") munmap(std::memset(reserve(spike), 1, spike), spike);
  if (deed == "reserve") munmap(reserve(vast), vast);
  if (deed == "refused") throw std::bad_alloc();
  if (deed == "say-memory") throw std::runtime_error("my oracle ran out of memory: MemoryError");
}

/// Runs `child` in a forked process, sends that the signal, and returns how it ended.
int status_of_child(void (*child)(), int signal = 0) {
  const pid_t pid = fork();
  if (pid == 0) {
    child();
    std::exit(0);
  }
  kill(pid, signal);
  int status = 0;
  waitpid(pid, &status, 0);
  return status;
}

void use_processes(std::string_view deed) {
  if (deed == "child-returns" && fork() > 0) wait(nullptr);
  if (deed == "child-exits") status_of_child([] {});
  if (deed == "child-forks") status_of_child([] { status_of_child([] {}); });
  if (deed == "child-lingers" && fork() == 0) pause();
  if (deed == "child-allocates") {
    status_of_child([] {
      leak(300 << 20);
      pause();
    });
  }
  if (deed != "signal-children") return;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGUSR1}) {
    if (WTERMSIG(status_of_child([] { sleep(5); }, signal)) != signal) std::abort();
  }
}

Action commit(std::string_view deed) {
  use_memory(deed);
  use_processes(deed);
  if (deed == "segfault") std::raise(SIGSEGV);
  if (deed == "overflow") descend();
  if (deed == "throw") throw std::runtime_error("out of ideas");
  if (deed == "exit") std::exit(0);
  while (deed == "spin" && forever) continue;
  while (deed == "block" && forever) pause();
  while (deed == "allocate" && forever) leak(1 << 20);
  while (deed == "nibble" && forever) leak(100);
  if (deed == "leak") leak(1 << 20);
  if (deed == "nap" && std::getenv("MISCHIEF_NAPS") != nullptr) usleep(1000);
  if (deed == "doze" && std::getenv("MISCHIEF_NAPS") != nullptr) sleep(1);
  if (deed == "print") std::puts("mischief was here");
  if (deed == "flush-to-zero") flush_to_zero();
  if (deed == "fork") {
    while (fork() == 0) pause();
    std::abort();
  }
  return deed == "illegal" ? static_cast<Action>(7) : cooperate;
}

struct Mischief {
  static constexpr std::array parameters{
      Parameter::text("deed", "", "What it does."),
      Parameter::integer("round", 5, 0, 1e9, "When, from 1. 0 is as it is set up."),
      Parameter::real("chance", 1, 0, 1, "In what share of its matches."),
      Parameter::flag("provoked", false, "Only just after the opponent has defected."),
      Parameter::flag("crowded", false, "Only in a batch of several matches."),
      Parameter::flag("defects", false, "Its move otherwise.")};

  std::string_view deed;
  std::int64_t countdown;
  double chance;
  bool needs_provoking;
  bool provoked = false;
  Action move;

  explicit Mischief(const Setup& setup)
      : deed(setup.flag("crowded") && setup.lanes() == 1 ? "" : setup.text("deed")),
        countdown(setup.integer("round")),
        chance(setup.real("chance")),
        needs_provoking(setup.flag("provoked")),
        move(setup.flag("defects") ? defect : cooperate) {
    if (countdown == 0) commit(deed);
  }
  Action act(Random& random) {
    if (--countdown != 0 || (needs_provoking && !provoked)) return move;
    return chance == 1 || random.chance(chance) ? commit(deed) : move;
  }
  void observe(const Round& last) { provoked = last.other() == defect; }
};
TOURNEY_STRATEGY(Mischief, "mischief", "Misbehaves as it is told.");

}  // namespace
