#include "os/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>

namespace tourney::host {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<bool> signalled = false;
/// In seconds on the steady clock.
std::atomic<double> first_signal = 0;

/// Schedulers repeat SIGTERM, and `timeout` and other launchers send SIGINT twice at once. So only
/// a Ctrl-C that comes a second or more later ends the process without saving.
void on_signal(int signal) {
  const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
  if (!signalled.exchange(true)) {
    first_signal = now.count();
    if (deferrals == 0) _exit(130);
  } else if (now.count() > first_signal + 1 && (deferrals == 0 || signal == SIGINT)) {
    _exit(130);
  }
}

}  // namespace

void exit_on_interrupt() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, on_signal) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);  // Under nohup.
    }
  }
  std::signal(SIGXFSZ, SIG_IGN);
  // A launcher may have ignored this one, which would hide how a worker ended, or blocked any.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

DeferInterrupts::DeferInterrupts() { ++deferrals; }

DeferInterrupts::~DeferInterrupts() { --deferrals; }

bool DeferInterrupts::interrupted() { return signalled; }

}  // namespace tourney::host
