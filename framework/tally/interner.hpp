#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace tourney::host {

/// Numbers texts from 0 in the order in which they are first seen.
class Interner {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  Interner() = default;
  /// A copy needs views of its own texts.
  Interner(const Interner& other) {
    for (const std::string& text : other.texts_) number(text);
  }
  Interner(Interner&&) noexcept = default;
  Interner& operator=(const Interner& other) { return *this = Interner(other); }
  Interner& operator=(Interner&&) noexcept = default;

  /// A new text gets the next number. It is `none` where the number would reach `limit`.
  std::uint32_t number(std::string_view text, std::size_t limit = none) {
    const auto known = numbers_.find(text);
    const std::uint32_t number = known != numbers_.end() ? known->second : texts_.size();
    if (number >= limit) return none;
    if (known == numbers_.end()) numbers_.emplace(texts_.emplace_back(text), number);
    return number;
  }

  [[nodiscard]] const std::deque<std::string>& texts() const { return texts_; }

 private:
  /// A deque never moves its elements, so the keys of `numbers_` can be views of them.
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

}  // namespace tourney::host
