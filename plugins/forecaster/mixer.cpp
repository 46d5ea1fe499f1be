#include "forecaster/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "forecaster/guesser.hpp"

namespace forecaster {
namespace {

/// The share of all weight that is spread evenly in each round, so that any forecast can recover.
constexpr double fixed_share = 0.002;
/// A guess whose log weight is this far behind the leader's has no vote.
constexpr double negligible = 12;
/// What is left, after a round, of the record from which a vote's trust is fitted.
constexpr double trust_retained = 0.99;

void normalise(std::span<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
}

double uniform(const std::vector<double>& moves) { return 1 / static_cast<double>(moves.size()); }

}  // namespace

void Mixer::Regression::forecast(std::span<const int> guesses) {
  std::fill(chances.begin(), chances.end(), 0);
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    if (guesses[i] != Guesser::no_guess) chances[guesses[i]] += weights[i];
  }
  const double top = *std::max_element(chances.begin(), chances.end());
  for (double& chance : chances) chance = std::exp(chance - top);
  normalise(chances);
}

void Mixer::Regression::learn(std::span<const int> guesses, int move) {
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    if (guesses[i] == Guesser::no_guess) continue;
    weights[i] += rate * (static_cast<double>(guesses[i] == move) - chances[guesses[i]]);
  }
}

void Mixer::Vote::forecast(std::span<const int> guesses) {
  std::fill(leads.begin(), leads.end(), std::exp(-negligible));
  const double top = *std::max_element(scores.begin(), scores.end());
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    const double behind = sharpness * (top - scores[i]);
    if (behind < negligible && guesses[i] != Guesser::no_guess) {
      leads[guesses[i]] += std::exp(-behind);
    }
  }
  normalise(leads);
  for (double& lead : leads) lead -= uniform(leads);
}

double Mixer::Vote::chance(std::size_t move) const {
  return uniform(leads) + std::clamp(lead_of_moves / (squared_leads + 1), 0.0, 0.99) * leads[move];
}

void Mixer::Vote::learn(std::span<const int> guesses, int move) {
  lead_of_moves = trust_retained * lead_of_moves + leads[move];
  squared_leads =
      std::inner_product(leads.begin(), leads.end(), leads.begin(), trust_retained * squared_leads);
  const double by_luck = uniform(leads);
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    const double hit = static_cast<double>(guesses[i] == move) - by_luck;
    scores[i] = retained * scores[i] + (guesses[i] == Guesser::no_guess ? 0 : hit);
  }
}

Mixer::Mixer(int guesses, int replies) : chances_(replies) {
  for (Regression& regression : regressions_) {
    regression.weights.resize(guesses);
    regression.chances.resize(replies);
  }
  for (Vote& vote : votes_) {
    vote.scores.resize(guesses);
    vote.leads.resize(replies);
  }
  shares_.fill(1.0 / forecasts);
}

std::array<double, Mixer::forecasts> Mixer::chances_of(std::size_t move) const {
  std::array<double, forecasts> each{};
  for (std::size_t speed = 0; speed < speeds; ++speed) {
    each[speed] = regressions_[speed].chances[move];
    each[speeds + speed] = votes_[speed].chance(move);
  }
  each.back() = uniform(chances_);
  return each;
}

void Mixer::forecast(std::span<const int> guesses) {
  for (Regression& regression : regressions_) regression.forecast(guesses);
  for (Vote& vote : votes_) vote.forecast(guesses);
  for (std::size_t move = 0; move < chances_.size(); ++move) {
    const std::array each = chances_of(move);
    chances_[move] = std::inner_product(shares_.begin(), shares_.end(), each.begin(), 0.0);
  }
}

void Mixer::learn(std::span<const int> guesses, int move) {
  const std::array each = chances_of(move);
  for (std::size_t i = 0; i < forecasts; ++i) shares_[i] *= each[i];
  normalise(shares_);
  for (double& share : shares_) share = (1 - fixed_share) * share + fixed_share / forecasts;
  for (Regression& regression : regressions_) regression.learn(guesses, move);
  for (Vote& vote : votes_) vote.learn(guesses, move);
}

void Mixer::learned(tourney::Archive& archive) {
  for (Regression& regression : regressions_) archive(regression.weights);
  for (Vote& vote : votes_) archive(vote.scores, vote.lead_of_moves, vote.squared_leads);
  archive(shares_);
}

}  // namespace forecaster
