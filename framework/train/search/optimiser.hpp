#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "train/search/race.hpp"
#include "train/search/space.hpp"

namespace tourney::host::train {

/// What an optimiser wants to have ranked.
struct Generation {
  std::vector<Genome> genomes;
  /// [genome]: as `Space::values` gives them.
  std::vector<std::vector<Value>> values;
  /// How many of the best it needs to know well.
  std::size_t keep = 1;
  Bias bias{};
  /// Whether it comes from a second population (genetic.cpp), whose leader need not be the best so
  /// far.
  bool of_challenger = false;
};

/// Proposes genomes, and learns from their order alone.
class Optimiser {
 public:
  Optimiser() = default;
  Optimiser(const Optimiser&) = delete;
  Optimiser& operator=(const Optimiser&) = delete;
  virtual ~Optimiser() = default;

  /// `evaluations` is how many the search has made. It changes nothing, so that a generation that
  /// was broken off can be asked for again.
  [[nodiscard]] virtual Generation ask(std::uint64_t evaluations, Draws draws) const = 0;
  /// `draws` is as it was for `ask`.
  virtual void tell(const Generation& generation, const RaceResult& result, Draws draws) = 0;
  /// The genomes from which to pick a champion now.
  [[nodiscard]] virtual std::vector<Genome> finalists() const = 0;

  [[nodiscard]] virtual std::string save() const = 0;
  virtual void load(std::string_view bytes) = 0;
};

/// For any space. The space must outlive either optimiser.
std::unique_ptr<Optimiser> genetic_algorithm(const Space& space);
/// For a space of real numbers.
std::unique_ptr<Optimiser> cma_es(const Space& space);

}  // namespace tourney::host::train
