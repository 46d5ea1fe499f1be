#pragma once

#include <vector>

#include "model/spec.hpp"
#include "standings/field/maxent_nash.hpp"

/// Alpha-rank (Omidshafiei and others, 2019): the long-run share of time for which each player
/// fills a population that rare mutants try to take over.
namespace tourney::host {

/// Of one population. `margins` is what a row earns against a column, less what the column earns.
std::vector<double> alpha_rank(const FigureMatrix& margins, const FieldRatings& settings);

/// Of the first of two populations that play each other. Each matrix is what that population's
/// players earn, in rows, against the other's.
std::vector<double> alpha_rank(const FigureMatrix& own, const FigureMatrix& others,
                               const FieldRatings& settings);

}  // namespace tourney::host
