#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tally/interner.hpp"

namespace tourney::host {

/// The tally of each pairing of a tournament, as `Tally::encode` wrote it, or an empty text. A
/// large field without chance has millions of pairings and few different tallies, so each is held
/// once.
class Tallies {
 public:
  explicit Tallies(std::size_t pairings = 0) : kinds_(pairings) { different_.number(""); }

  [[nodiscard]] std::size_t size() const { return kinds_.size(); }
  [[nodiscard]] bool empty() const { return kinds_.empty(); }
  const std::string& operator[](std::size_t pairing) const {
    return different_.texts()[kinds_[pairing]];
  }
  /// A small number that equal tallies share. It is 0 for a pairing that has none.
  [[nodiscard]] std::uint32_t kind(std::size_t pairing) const { return kinds_[pairing]; }

  std::uint32_t kind_of(std::string_view tally) { return different_.number(tally); }
  void set(std::size_t pairing, std::uint32_t kind) { kinds_[pairing] = kind; }

 private:
  Interner different_;
  std::vector<std::uint32_t> kinds_;
};

}  // namespace tourney::host
