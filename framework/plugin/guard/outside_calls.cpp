#include "plugin/guard/outside_calls.hpp"

#include <sys/random.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <tourney/random.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <random>

namespace tourney::host {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

std::atomic<std::uint64_t> calls = 0;
std::atomic<std::int64_t> clock_shift = 0;

template <auto function, class Result, class... Args>
Result counted(Args... arguments) {
  ++calls;
  return function(arguments...);
}

template <class Function>
void* address(Function* function) {
  return reinterpret_cast<void*>(function);
}

std::uint64_t counted_word() {
  ++calls;
  return outside_word();
}

// The C library's generators start alike in every worker, and authors seed them alike for every
// match. So these draw from a generator that is seeded once, from the system.
long random_31_bits() { return static_cast<long>(counted_word() >> 33U); }
long random_signed() { return static_cast<std::int32_t>(counted_word()); }
double random_unit() { return tourney_random_unit(counted_word()); }
unsigned random_32_bits() { return static_cast<unsigned>(counted_word()); }
unsigned random_below(unsigned n) { return tourney_random_below(counted_word(), n); }
void ignore_seed() {}

std::int64_t nanoseconds(clockid_t clock) {
  ++calls;
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * billion + now.tv_nsec - (clock == CLOCK_REALTIME ? clock_shift.load() : 0);
}

template <clockid_t clock, std::int64_t unit>
std::int64_t ticks() {
  return nanoseconds(clock) / unit;
}

std::time_t shifted_time(std::time_t* out) {
  const std::time_t now = ticks<CLOCK_REALTIME, billion>();
  if (out != nullptr) *out = now;
  return now;
}

int shifted_clock_gettime(clockid_t clock, timespec* out) {
  const std::int64_t now = nanoseconds(clock);
  *out = {now / billion, now % billion};
  return 0;
}

int shifted_timespec_get(timespec* out, int base) {
  shifted_clock_gettime(CLOCK_REALTIME, out);
  return base;
}

int shifted_gettimeofday(timeval* out) {
  const std::int64_t now = nanoseconds(CLOCK_REALTIME);
  *out = {now / billion, now % billion / 1000};
  return 0;
}

}  // namespace

void* outside_call_replacement(std::string_view symbol) {
  static const std::map<std::string_view, void*> replacements{
      {"rand", address(random_31_bits)},
      {"random", address(random_31_bits)},
      {"lrand48", address(random_31_bits)},
      {"mrand48", address(random_signed)},
      {"drand48", address(random_unit)},
      {"arc4random", address(random_32_bits)},
      {"arc4random_uniform", address(random_below)},
      {"srand", address(ignore_seed)},
      {"srandom", address(ignore_seed)},
      {"srand48", address(ignore_seed)},
      {"getrandom", address(counted<getrandom, ssize_t, void*, std::size_t, unsigned>)},
      {"getentropy", address(counted<getentropy, int, void*, std::size_t>)},
      {"time", address(shifted_time)},
      {"gettimeofday", address(shifted_gettimeofday)},
      {"clock_gettime", address(shifted_clock_gettime)},
      {"timespec_get", address(shifted_timespec_get)},
      {"clock", address(counted<std::clock, std::clock_t>)},
      {"getpid", address(counted<getpid, pid_t>)},
      {"connect", address(counted<connect, int, int, const sockaddr*, socklen_t>)},
      {"popen", address(counted<popen, std::FILE*, const char*, const char*>)},
      {"system", address(counted<std::system, int, const char*>)},
      // std::random_device, system_clock::now and steady_clock::now, in libstdc++ and in libc++.
      {"_ZNSt13random_device9_M_getvalEv", address(random_32_bits)},
      {"_ZNSt6chrono3_V212system_clock3nowEv", address(ticks<CLOCK_REALTIME, 1>)},
      {"_ZNSt6chrono3_V212steady_clock3nowEv", address(ticks<CLOCK_MONOTONIC, 1>)},
      {"_ZNSt3__113random_deviceclEv", address(random_32_bits)},
      {"_ZNSt3__16chrono12system_clock3nowEv", address(ticks<CLOCK_REALTIME, 1000>)},
      {"_ZNSt3__16chrono12steady_clock3nowEv", address(ticks<CLOCK_MONOTONIC, 1>)}};
  const auto found = replacements.find(symbol);
  return found != replacements.end() ? found->second : nullptr;
}

std::uint64_t outside_calls() { return calls.load(std::memory_order_relaxed); }

void shift_wall_clock() { clock_shift = static_cast<std::int64_t>(outside_word() >> 10U); }

std::uint64_t outside_word() {
  static const std::uint64_t key = [] {
    std::random_device device;
    return std::uint64_t{device()} << 32U | device();
  }();
  static std::atomic<std::uint64_t> drawn = 0;
  return tourney_random_word(key, drawn++);
}

}  // namespace tourney::host
