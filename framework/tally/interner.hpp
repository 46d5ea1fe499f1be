#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tourney::host {

/// Numbers texts from 0 in the order in which they are first seen.
class Interner {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A new text gets the next number. It is `none` where the number would reach `limit`.
  std::uint32_t number(std::string_view text, std::size_t limit = none) {
    // A small table is kept emptier, so that a search seldom goes past its first slot.
    if ((slots_.size() < 4096 ? 16 : 2) * texts_.size() >= slots_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
    Slot& slot =
        probe(hash, [&](const Slot& at) { return at.hash == hash && texts_[at.number] == text; });
    if (slot.number == none && texts_.size() < limit) {
      texts_.emplace_back(text);
      slot = {hash, static_cast<std::uint32_t>(texts_.size() - 1)};
    }
    return slot.number < limit ? slot.number : none;
  }

  [[nodiscard]] const std::deque<std::string>& texts() const { return texts_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = none;
  };

  /// The first slot from the hash's own that is free or that matches.
  Slot& probe(std::uint32_t hash, const auto& matches) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.number == none || matches(slot)) return slot;
    }
  }

  void grow() {
    const std::size_t size = slots_.empty() ? 16 : 2 * slots_.size();
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(size))) {
      if (old.number != none) probe(old.hash, [](const Slot&) { return false; }) = old;
    }
  }

  std::deque<std::string> texts_;
  /// An open hash table, whose size is a power of two. A standard map would allocate for each text,
  /// which is a large part of the cost of a short match.
  std::vector<Slot> slots_;
};

}  // namespace tourney::host
