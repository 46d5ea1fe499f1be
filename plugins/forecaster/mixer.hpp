#pragma once

#include <array>
#include <span>
#include <tourney/strategy.hpp>
#include <vector>

namespace forecaster {

/// Turns many guesses into one chance for each of the others' joint moves, and learns which guesses
/// to believe.
///
/// A regression adds up the evidence of many weak guesses, and a vote quickly finds one good guess.
/// Several of each learn at different speeds. Their forecasts and a uniform one are averaged by how
/// likely each has made the moves so far (Herbster and Warmuth's fixed share).
class Mixer {
 public:
  Mixer(int guesses, int replies);

  void forecast(std::span<const int> guesses);
  [[nodiscard]] std::span<const double> chances() const { return chances_; }
  /// The weight of the uniform forecast: how far the others seem to play at random.
  [[nodiscard]] double doubt() const { return shares_.back(); }
  /// `guesses` are those of the last forecast.
  void learn(std::span<const int> guesses, int move);
  void learned(tourney::Archive& archive);

 private:
  /// A softmax of the weights of the guesses for each move, fitted by gradient descent.
  struct Regression {
    double rate;
    std::vector<double> weights{};
    std::vector<double> chances{};

    void forecast(std::span<const int> guesses);
    void learn(std::span<const int> guesses, int move);
  };

  /// Each guess votes with the exponential of its fading score. The result is moved towards the
  /// uniform forecast by the factor that would lately have given the least squared error.
  struct Vote {
    double retained;
    double sharpness;
    std::vector<double> scores{};
    /// [move]: its share of the vote, less the uniform chance.
    std::vector<double> leads{};
    double lead_of_moves = 0;
    double squared_leads = 0;

    void forecast(std::span<const int> guesses);
    [[nodiscard]] double chance(std::size_t move) const;
    void learn(std::span<const int> guesses, int move);
  };

  static constexpr std::size_t speeds = 3;
  static constexpr std::size_t forecasts = 2 * speeds + 1;
  [[nodiscard]] std::array<double, forecasts> chances_of(std::size_t move) const;

  std::array<Regression, speeds> regressions_{{{0.004}, {0.016}, {0.064}}};
  std::array<Vote, speeds> votes_{{{0.9999, 0.5}, {0.98, 0.85}, {0.9, 1.7}}};
  std::array<double, forecasts> shares_{};
  std::vector<double> chances_;
};

}  // namespace forecaster
