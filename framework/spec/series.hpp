#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Whether the map has a key of `{each}`, `{from, to, step}` or `{sample, from, to, step, seed}`.
bool is_series(const Node& node);

struct SeriesOptions {
  /// Whether a sample without a step may fall between whole numbers even if its ends are whole.
  bool continuous = false;
  /// The most values allowed, and the error for more.
  std::size_t most_values = 0;
  std::string_view limit_message;
};

/// The values that a family or a swept key takes: at least one. A list counts as `{each: list}`.
/// Those of `each` enter the resolved spec when the caller reads them.
std::vector<Field> read_series(const Field& field, const SeriesOptions& options);

}  // namespace tourney::host
