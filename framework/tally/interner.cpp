#include "tally/interner.hpp"

#include <xxhash.h>

#include <utility>

namespace tourney::host {

std::uint32_t Interner::number(std::string_view text, std::size_t limit) {
  const auto hash = static_cast<std::uint32_t>(XXH3_64bits(text.data(), text.size()));
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].number != none; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.hash != hash || texts_[slot.number] != text) continue;
    return slot.number < limit ? slot.number : none;
  }
  const auto next = static_cast<std::uint32_t>(texts_.size());
  if (next >= limit) return none;
  texts_.emplace_back(text);
  slots_[at] = {hash, next};
  if (4 * texts_.size() > slots_.size()) grow();
  return next;
}

void Interner::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.number == none) continue;
    std::size_t at = slot.hash;
    while (slots_[at &= slots_.size() - 1].number != none) ++at;
    slots_[at] = slot;
  }
}

}  // namespace tourney::host
