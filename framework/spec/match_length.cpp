#include "spec/match_length.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/limits.hpp"
#include "spec/series.hpp"

namespace tourney::host {

void read_rounds(const Field& field, Rules& rules) {
  if (!field.is_list()) {
    rules.rounds = field.whole(1, limits::rounds);
    return;
  }
  constexpr std::size_t most_lengths = 1000;
  const std::string limit_message = fmt::format("the limit is {} lengths", most_lengths);
  for (const Field& length : read_series(field, {false, most_lengths, limit_message})) {
    rules.lengths.push_back(length.whole(1, limits::rounds));
  }
  rules.rounds = *std::max_element(rules.lengths.begin(), rules.lengths.end());
  if (rules.lengths.size() == 1) rules.lengths.clear();
  if (!rules.lengths.empty() && rules.end_probability > 0) {
    throw field.error("with `end_probability` it is a cap, so it cannot be a list of lengths");
  }
}

void read_min_rounds(const Section& spec, Rules& rules) {
  const auto field = spec.find("min_rounds");
  if (!field) return;
  const std::uint64_t least = field->whole(1, limits::rounds);
  if (!spec.find("end_probability") || !rules.lengths.empty()) {
    throw field->error(
        "it delays a random ending, so it needs `end_probability`; `rounds` sets a fixed length");
  }
  if (rules.rounds > 0 && least > rules.rounds) {
    throw field->error(fmt::format("{} is more than `rounds`, which is {}", least, rules.rounds));
  }
  if (rules.end_probability > 0) rules.min_rounds = least;
}

std::uint64_t read_repetitions(const Section& spec, const Rules& rules, std::uint64_t fallback) {
  const Field field = spec.get("repetitions", std::to_string(rules.whole_turns(fallback)));
  const std::uint64_t repetitions = field.whole(1, limits::repetitions);
  if (rules.whole_turns(repetitions) != repetitions) {
    throw field.error(
        fmt::format("matches take the {0} lengths of `rounds` in turn, so it must be a multiple "
                    "of {0}, such as {1}",
                    rules.lengths.size(), rules.whole_turns(repetitions)));
  }
  return repetitions;
}

}  // namespace tourney::host
