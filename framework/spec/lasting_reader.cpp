#include "spec/lasting_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/limits.hpp"
#include "model/text/number.hpp"
#include "spec/populations/society_reader.hpp"

namespace tourney::host {
namespace {

/// Some learners are never stable, so a match has a cap even if the spec gives none.
std::uint64_t default_cap(std::uint64_t until_stable) {
  return std::clamp<std::uint64_t>(1000 * until_stable, 10'000'000, limits::rounds);
}

/// The most rounds or episodes that are sure to lie within the stable end of a repetition.
std::uint64_t stable_stretch(const Rules& rules) {
  if (rules.episodes == 1) return rules.until_stable;
  return rules.lengths_vary() ? 1 : std::max<std::uint64_t>(1, rules.until_stable / rules.rounds);
}

void check_total_length(const Section& spec, const Rules& rules) {
  // A random length passes `min_rounds` by at most 37 times its mean, since it is drawn from 53
  // bits.
  const double longest =
      rules.rounds > 0 ? static_cast<double>(rules.rounds) : 38 * rules.mean_length();
  const double total = longest * static_cast<double>(rules.episodes);
  if (rules.episodes > 1 && total > limits::rounds) {
    throw spec.required(spec.find("society") ? "society" : "episodes")
        .error(fmt::format("a repetition could last {} rounds, and the limit is {}", grouped(total),
                           grouped(limits::rounds)));
  }
  if (static_cast<double>(rules.until_stable) > total) {
    throw spec.required("until_stable")
        .error(fmt::format("no repetition lasts that long, since `rounds` ends each after {}; "
                           "raise `rounds`, or leave it out",
                           grouped(total)));
  }
}

}  // namespace

void read_lasting(const Section& spec, Rules& rules, std::uint64_t rounds_needed) {
  if (const auto episodes = spec.find("episodes"))
    rules.episodes = episodes->whole(1, limits::episodes);
  if (spec.find("society")) rules.episodes = read_meetings(spec);
  if (const auto stable = spec.find("until_stable"))
    rules.until_stable = stable->whole(0, limits::rounds);
  const bool cap = rules.until_stable > 0 && rules.episodes == 1;
  rules.rounds = cap ? default_cap(rules.until_stable) : rules.default_length(rounds_needed);
}

void read_final_window(const Section& spec, Rules& rules) {
  check_total_length(spec, rules);
  const std::uint64_t length = rules.episodes > 1 ? rules.episodes : rules.rounds;
  const auto window = spec.find("final_window");
  if (window) {
    rules.final_window = window->whole(1, limits::rounds);
    if (length > 0) rules.final_window = std::min(rules.final_window, length);
  }
  if (rules.until_stable == 0) return;
  const std::uint64_t most = stable_stretch(rules);
  if (!window) rules.final_window = std::max<std::uint64_t>(1, most / 10);
  if (window && rules.final_window > most) {
    throw window->error(
        fmt::format("with `until_stable` it must lie within the stable end of a repetition, so it "
                    "is at most {} {}",
                    grouped(most), rules.episodes > 1 ? "(it counts episodes)" : "rounds"));
  }
}

}  // namespace tourney::host
