#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace tourney::host {

/// Who sits in each seat, as indices into a tournament's entrants.
using Pairing = std::vector<std::uint32_t>;

/// The entrants that are ranked against each other.
enum class RankingPool { everyone, rows, columns };

/// The pairings of a tournament, numbered from 0 and worked out on demand.
///
/// A symmetric game has each group of entrants once. A round robin seats them in the order of
/// their names, so that the order of entry changes nothing. Neighbouring numbers tend to differ
/// only in the member of a family, which lets the referee play them in one batch.
class Pairings {
 public:
  Pairings() = default;
  Pairings(std::uint64_t size, std::function<Pairing(std::uint64_t)> pairing_at)
      : size_(size), pairing_at_(std::move(pairing_at)) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  Pairing operator[](std::uint64_t number) const { return pairing_at_(number); }

  /// Those with these numbers, numbered anew from 0 and without pools.
  [[nodiscard]] Pairings subset(std::vector<std::uint64_t> numbers) const {
    const auto kept = std::make_shared<const std::vector<std::uint64_t>>(std::move(numbers));
    return {kept->size(), [kept, all = pairing_at_](std::uint64_t i) { return all((*kept)[i]); }};
  }

  /// Ranks the entrants that are marked, the rows, apart from the rest.
  void split_pools(std::vector<bool> is_row) {
    is_row_ = std::make_shared<const std::vector<bool>>(std::move(is_row));
  }
  [[nodiscard]] bool has_pools() const { return is_row_ != nullptr; }
  [[nodiscard]] RankingPool pool_of(std::uint32_t entrant) const {
    if (!has_pools()) return RankingPool::everyone;
    return (*is_row_)[entrant] ? RankingPool::rows : RankingPool::columns;
  }

  /// Whether entrants that are ranked together meet different opponents, themselves apart.
  bool different_opponents = false;

 private:
  std::shared_ptr<const std::vector<bool>> is_row_;
  std::uint64_t size_ = 0;
  std::function<Pairing(std::uint64_t)> pairing_at_;
};

}  // namespace tourney::host
