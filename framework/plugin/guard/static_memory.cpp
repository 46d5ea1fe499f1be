#include "plugin/guard/static_memory.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "plugin/guard/outside_calls.hpp"

namespace tourney::host {
namespace {

using Region = StaticMemory::Region;

/// Bounds the time spent in looking for generators.
constexpr std::size_t most_words_examined = std::size_t{1} << 24U;
/// Large variables still get this many readings, since a small generator needs dozens to show.
constexpr std::size_t least_readings = 128;
/// A generator changes one word this often, or this many words at once as a Mersenne twister does.
constexpr std::uint32_t enough_changes = 12;
constexpr std::size_t enough_words = 16;

Region region_of(void* start, std::size_t bytes) {
  const std::size_t skew = reinterpret_cast<std::uintptr_t>(start) % 8;
  return {reinterpret_cast<std::uint32_t*>(static_cast<char*>(start) - skew),
          (skew + bytes + 3) / 4};
}

std::uint64_t hash_of(Region region) { return XXH3_64bits(region.data(), region.size_bytes()); }

/// A plugin built with AddressSanitizer has poisoned gaps between its variables.
__attribute__((no_sanitize("address"), noinline)) void copy_words(
    const volatile std::uint32_t* from, std::uint32_t* to, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) to[i] = from[i];
}

std::vector<std::uint32_t> read(std::span<const Region> regions) {
  std::vector<std::uint32_t> all;
  for (const Region region : regions) {
    all.resize(all.size() + region.size());
    copy_words(region.data(), all.data() + all.size() - region.size(), region.size());
  }
  return all;
}

/// True of three random words in four. In a count, a flag or a real number of ordinary size, bits
/// 27 to 29 are alike.
bool looks_random(const std::vector<std::uint32_t>& words, std::size_t i, std::uint32_t before) {
  const std::uint32_t word = words[i];
  if (std::popcount(word ^ before) < 8) return false;
  if (const std::uint32_t bits = word >> 27U & 7U; bits == 0 || bits == 7) return false;
  // Moves that are shifted into a word look random too.
  if (word >> 1U == (before << 1U) >> 1U || word >> 2U == (before << 2U) >> 2U) return false;
  // So does the lower half of a pointer or of a double.
  const std::uint32_t upper = i % 2 == 0 && i + 1 < words.size() ? words[i + 1] : 0;
  const std::uint32_t exponent = upper >> 27U & 15U;
  return (upper < 0x400 || upper > 0xFFFF) && exponent != 7 && exponent != 8;
}

}  // namespace

void StaticMemory::add_variables(void* start, std::size_t bytes) {
  regions_.insert(regions_.begin() + variables_++, region_of(start, bytes));
}

void StaticMemory::add_block(void* start, std::size_t bytes) {
  regions_.push_back(region_of(start, bytes));
}

void StaticMemory::drop_block(const void* start) {
  std::erase_if(regions_, [=](Region region) { return region.data() == start; });
}

void StaticMemory::take_snapshot() {
  hashes_.clear();
  bytes_ = 0;
  for (const Region region : regions_) {
    hashes_.push_back(hash_of(region));
    bytes_ += region.size_bytes();
  }
}

bool StaticMemory::changed() {
  // A block that has been freed is never read, since the pointer to it has changed first.
  for (std::size_t i = 0; i < hashes_.size() && !changed_; ++i)
    changed_ = hash_of(regions_[i]) != hashes_[i];
  return changed_;
}

bool StaticGenerators::finished() const {
  return found() ||
         (readings_ >= least_readings && readings_ * changes_.size() > most_words_examined);
}

StaticGenerators::Reading StaticGenerators::first_reading(const StaticMemory& memory) {
  if (finished() || memory.bytes() / 4 > most_words_examined) return {};
  Reading reading = read(memory.variables());
  changes_.resize(reading.size());
  return reading;
}

bool StaticGenerators::examine(const StaticMemory& memory, Reading& last) {
  if (finished() || last.empty()) return false;
  std::vector<std::uint32_t> now = read(memory.variables());
  ++readings_;
  std::vector<std::size_t> random;
  std::size_t changed = 0;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (now[i] == last[i]) continue;
    ++changed;
    ++changes_[i].all;
    if (!looks_random(now, i, last[i])) continue;
    random.push_back(i);
    if (++changes_[i].random >= enough_changes && 2 * changes_[i].random > changes_[i].all) {
      state_words_.push_back(i);
    }
  }
  if (random.size() >= enough_words && 2 * random.size() > changed) {
    // A quarter of the block's words did not look random, and need a new seed just as much.
    state_words_.clear();
    for (std::size_t i = random.front(); i <= random.back(); ++i) {
      if (std::popcount(now[i] ^ last[i]) >= 4) state_words_.push_back(i);
    }
  }
  last = std::move(now);
  return found();
}

void StaticGenerators::reseed(const StaticMemory& memory) const {
  for (std::size_t index : state_words_) {
    const Region* region = memory.variables().data();
    for (; index >= region->size(); ++region) index -= region->size();
    // The top two bits stay, which keeps the state of a 31-bit generator in its range.
    (*region)[index] ^= static_cast<std::uint32_t>(outside_word() >> 34U);
  }
}

}  // namespace tourney::host
