#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace tourney::host {

/// At most `most` of the numbers from 0 to `count` - 1, evenly spaced and with both ends.
inline std::vector<std::size_t> evenly_spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> kept(std::min(count, most));
  for (std::size_t i = 1; i < kept.size(); ++i) {
    kept[i] = (i * (count - 1) + (kept.size() - 1) / 2) / (kept.size() - 1);
  }
  return kept;
}

}  // namespace tourney::host
