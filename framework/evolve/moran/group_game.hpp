#pragma once

#include <vector>

#include "evolve/moran/well_mixed.hpp"

namespace tourney::host {

/// Well-mixed populations in a game of more than two seats, or one whose seats differ. A step is in
/// one population, chosen by its size, and changes the fitness in all. It has the functions of
/// `WellMixed`.
template <class Number>
class GroupGame {
 public:
  GroupGame(const Selection& selection, const Evolution& evolution)
      : selection_(&selection), scores_(selection.types().size()) {
    for (const Types::Population& population : selection.types().populations()) {
      populations_.emplace_back(selection, evolution, population);
      sizes_.push_back(static_cast<double>(population.members));
      all_ += sizes_.back();
      size_sums_.push_back((size_sums_.empty() ? 0 : size_sums_.back()) + sizes_.back());
    }
    change_sums_.resize(populations_.size());
  }

  void restart(RandomStream& random) {
    counts_.assign(selection_->types().members().begin(), selection_->types().members().end());
    for (WellMixed<Number>& population : populations_) population.restart(random);
    refresh();
  }

  [[nodiscard]] double change_probability() const {
    return static_cast<double>(change_sums_.back()) / all_;
  }
  Replacement change(RandomStream& random) {
    return apply(populations_[random.pick<Number>(change_sums_)].change(random));
  }
  Replacement mutate(RandomStream& random) {
    return apply(populations_[random.pick<double>(size_sums_)].mutate(random));
  }

 private:
  Replacement apply(Replacement step) {
    if (step.born == step.died) return step;
    ++counts_[step.born];
    --counts_[step.died];
    refresh();
    return step;
  }

  void refresh() {
    selection_->mean_scores(counts_, false, scores_);
    Number sum(0);
    for (std::size_t i = 0; i < populations_.size(); ++i) {
      populations_[i].set_scores(scores_);
      change_sums_[i] = sum += populations_[i].change_chance() * Number(sizes_[i]);
    }
  }

  const Selection* selection_;
  std::vector<WellMixed<Number>> populations_;
  std::vector<double> sizes_;
  double all_ = 0;
  /// Running sums over the populations: of their sizes, and of their chances of a change.
  std::vector<double> size_sums_;
  std::vector<Number> change_sums_;
  /// [type]
  std::vector<double> counts_;
  std::vector<double> scores_;
};

}  // namespace tourney::host
