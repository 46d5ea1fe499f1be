#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tally/interval.hpp"
#include "train/field_objective.hpp"

namespace tourney::host::train {

/// The opponents that a figure covers.
enum class Part { trained, held_out, all };

/// A candidate's figures on the spec's own seed, against part of one tournament's field.
struct PartFigures {
  std::size_t opponents = 0;
  Interval score{};
  Interval payoff{};
  /// The opponents whose best response is known, its mean payoff against them, and the candidate's.
  std::size_t solved = 0;
  double ceiling = NAN;
  double payoff_where_solved = NAN;
};

/// A candidate that has been judged.
struct Contender {
  std::string name;
  std::uint32_t states = 0;
  /// [case]
  std::vector<CaseFigures> figures;
};

/// Adds up the figures of contenders.
class Summaries {
 public:
  Summaries(const Spec& spec, const std::vector<Case>& cases, const std::vector<double>& ceilings);

  [[nodiscard]] PartFigures of(const Contender& contender, std::size_t tournament, Part part) const;
  /// The score over the whole sweep. Its mean is NaN if the part has no opponent.
  [[nodiscard]] Interval overall(const Contender& contender, Part part) const;
  /// `trained` alone, or all three if some opponent is held out.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  /// The numbers of a tournament's cases, from the first to past the last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> case_range(std::size_t tournament) const {
    return {starts_[tournament], starts_[tournament + 1]};
  }

 private:
  /// The figures of the cases from `first` to before `end`.
  [[nodiscard]] PartFigures of_cases(const Contender& contender, std::size_t first, std::size_t end,
                                     Part part) const;

  const Training& training_;
  const std::vector<Case>& cases_;
  const std::vector<double>& ceilings_;
  std::vector<std::size_t> starts_;
  /// How many consecutive tournaments `overall` takes as one, with independent errors.
  std::vector<std::size_t> pooled_;
  std::vector<Part> parts_{Part::trained};
};

/// The mean of the estimates of a case's pairings.
Interval mean_of(const std::vector<Estimate>& estimates);

}  // namespace tourney::host::train
