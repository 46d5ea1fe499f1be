#include "worker/memory_watch.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>
#include <string_view>

#include "os/descriptor.hpp"
#include "plugin/call_position.hpp"

/// Present under AddressSanitizer, which needs memory of its own.
extern "C" __attribute__((weak)) void __asan_init();

namespace tourney::host {
namespace {

/// The call that was running when the timer saw the peak grow.
struct Growth {
  bool seen = false;
  std::uint64_t first_pairing = 0;
  CallPosition call{};
};

TaskMarker* watched = nullptr;
int status_file = -1;
std::atomic<std::uint64_t> budget_kilobytes = UINT64_MAX;
std::uint64_t last_peak = 0;
Growth last_growth;

/// It allocates nothing, since a signal handler calls it. `getrusage` would also count the
/// supervisor's peak, which a spawned process inherits.
std::uint64_t peak_kilobytes() {
  std::array<char, 8192> bytes;
  const ssize_t size = pread(status_file, bytes.data(), bytes.size(), 0);
  const std::string_view status(bytes.data(), size > 0 ? size : 0);
  // Some container runtimes give no peak.
  for (const std::string_view field : {"\nVmHWM:", "\nVmRSS:"}) {
    const std::size_t digits = status.find_first_of("0123456789", status.find(field));
    if (digits == std::string_view::npos) continue;
    std::uint64_t kilobytes = 0;
    std::from_chars(&status[digits], status.data() + status.size(), kilobytes);
    return kilobytes;
  }
  return 0;
}

[[noreturn]] void end_worker() {
  // The call that allocated may have returned since the timer saw it.
  if (last_growth.seen) {
    watched->first_pairing = last_growth.first_pairing;
    last_growth.call.write_to(*watched);
  }
  watched->over_memory_budget = true;
  _exit(0);
}

void on_timer(int /*signal*/) {
  constexpr std::uint64_t notable_kilobytes = 1024;
  const int saved_errno = errno;
  const std::uint64_t peak = peak_kilobytes();
  if (peak > budget_kilobytes) end_worker();
  last_growth = {peak > last_peak + notable_kilobytes, watched->first_pairing,
                 CallPosition::of(*watched)};
  last_peak = peak;
  errno = saved_errno;
}

}  // namespace

void start_memory_watch(TaskMarker& marker) {
  constexpr const char* failure = "cannot watch a worker's memory";
  watched = &marker;
  status_file = checked(open("/proc/self/status", O_RDONLY | O_CLOEXEC), failure);
  last_peak = peak_kilobytes();

  struct sigaction action {};
  action.sa_handler = on_timer;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(SIGVTALRM, &action, nullptr);
  // The thread's own clock stands still in a sleep, which the signal therefore never cuts short.
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGVTALRM;
  event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));  // glibc 2.28 has no gettid.
  timer_t timer{};
  constexpr timespec period{0, 10'000'000};
  constexpr itimerspec periodic{period, period};
  // Without the timer, the supervisor's slower watch remains.
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0) {
    timer_settime(timer, 0, &periodic, nullptr);
  }
}

void set_memory_budget(std::uint64_t megabytes) {
  budget_kilobytes = (megabytes + (__asan_init != nullptr ? 64 : 0)) << 10U;
}

void enforce_memory_budget() {
  if (peak_kilobytes() > budget_kilobytes) end_worker();
}

}  // namespace tourney::host
