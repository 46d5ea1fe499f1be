#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "standings/played_pairings.hpp"
#include "standings/side.hpp"

namespace tourney::host {

/// An entrant's conduct in its ranked pairings, with its opponents weighted equally. The two
/// eigenvector ratings are NaN unless every two entrants met.
struct Rating {
  Conduct conduct;
  double eigenjesus = NAN;
  double eigenmoses = NAN;
};

/// Adds up the played pairings of a tournament into each entrant's rating.
class Ratings {
 public:
  Ratings(const Tournament& tournament, const PlayedPairings& pairings);

  void add(const PlayedPairing& played, SideReader& reader);
  /// Call it once, after the last `add`.
  void finish();
  [[nodiscard]] Rating of(std::uint32_t entrant) const;

 private:
  struct Mean {
    double sum = 0;
    double weight = 0;
    void add(double value, double share);
    [[nodiscard]] double value() const { return sum / weight; }
  };
  struct Sums {
    Mean cooperation;
    Mean first_move;
    std::array<Mean, 4> outcomes;
    std::array<Mean, 4> cooperation_after;
    Mean good_partner;
  };

  void add(const PlayedPairing& played, std::size_t seat, const Conduct& conduct);

  std::vector<Sums> sums_;

  /// The cooperation of each entrant with each, kept only if all of them can have met.
  std::size_t size_;
  std::vector<std::uint32_t> index_;
  std::vector<double> matrix_;
  std::vector<bool> met_itself_;
  std::size_t pairs_met_ = 0;
  std::vector<double> eigenjesus_;
  std::vector<double> eigenmoses_;
};

}  // namespace tourney::host
