#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

/// Numbers texts from 0 in the order in which they are first seen.
class Interner {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A new text gets the next number. It is `none` where the number would reach `limit`.
  std::uint32_t number(std::string_view text, std::size_t limit = none);

  [[nodiscard]] const std::deque<std::string>& texts() const { return texts_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = none;
  };
  void grow();

  std::deque<std::string> texts_;
  /// Open addressing, since a large field asks millions of times and std::unordered_map takes
  /// several times as long.
  std::vector<Slot> slots_{16};
};

}  // namespace tourney::host
