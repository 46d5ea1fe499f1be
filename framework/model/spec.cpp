#include "model/spec.hpp"

#include <fmt/format.h>

#include "model/text/names.hpp"

namespace tourney::host {

std::string Spec::tournament_suffix(const std::vector<std::string>& values) const {
  constexpr std::size_t longest = 100;
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string start = valid_utf8(values[i].substr(0, longest));
    text += fmt::format("{}{}={}{}", i > 0 ? ", " : " (in the tournament with ", sweep_keys[i],
                        start, values[i].size() > longest ? "..." : "");
  }
  return text.empty() ? text : text + ")";
}

}  // namespace tourney::host
