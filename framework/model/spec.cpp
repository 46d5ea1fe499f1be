#include "model/spec.hpp"

#include <fmt/format.h>

#include "model/text/names.hpp"

namespace tourney::host {

std::string Spec::tournament_suffix(const std::vector<std::string>& values) const {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    text += fmt::format("{}{}={}", i > 0 ? ", " : " (in the tournament with ", sweep_keys[i],
                        shortened(values[i], 100));
  }
  return text.empty() ? text : text + ")";
}

}  // namespace tourney::host
