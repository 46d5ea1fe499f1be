#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "evolve/moran/replacement.hpp"
#include "evolve/selection.hpp"
#include "model/population/evolution.hpp"

namespace tourney::host {

/// A population in which everyone meets everyone else. A step takes time in proportion to the types
/// alive, whatever the size. Under birth-death, an offspring may replace its own parent.
///
/// It keeps the fitness up to date only in a symmetric game of two. See `GroupGame` for the others.
template <class Number>
class WellMixed {
 public:
  WellMixed(const Selection& selection, const Evolution& evolution)
      : WellMixed(selection, evolution, selection.types().populations().front()) {
    for (std::uint32_t opponent = 0; !selection.linear() && opponent < types_; ++opponent) {
      for (std::uint32_t type = 0; type < types_; ++type) {
        gained_.push_back(selection.fitness<Number>(selection(type, opponent) / (size_ - 1)));
        lost_.push_back(Number(1) / gained_.back());
      }
    }
    for (LiveType& live : alive_) recompute_fitness(live);
    start_ = alive_;
  }
  WellMixed(const Selection& selection, const Evolution& evolution,
            const Types::Population& population)
      : selection_(&selection),
        matrix_(selection.types().matrix()),
        birth_first_(evolution.update == Evolution::Update::birth_death),
        pairwise_(evolution.update == Evolution::Update::pairwise),
        first_type_(population.first),
        types_(population.end - population.first),
        size_(static_cast<double>(population.members)),
        sums_(types_),
        rest_(types_) {
    for (std::uint32_t type = population.first; type < population.end; ++type) {
      const auto count = static_cast<double>(selection.types().members()[type]);
      if (count > 0) alive_.push_back({type, count, Number(0)});
    }
    start_ = alive_;
  }

  void restart(RandomStream& /*random*/) { alive_ = start_; }

  /// [type]: the mean scores from which each member's fitness follows.
  void set_scores(std::span<const double> scores) {
    for (LiveType& live : alive_) live.fitness = selection_->fitness<Number>(scores[live.type]);
  }

  /// The chance that a step without mutation changes the counts or, in pairwise comparison, that
  /// it brings two types together. `GroupGame` needs it as a `Number`, which cannot underflow.
  Number change_chance() { return changes_in_generation() / Number(size_); }
  double change_probability() { return static_cast<double>(changes_in_generation()) / size_; }

  /// A step without mutation, given that it is one of those.
  Replacement change(RandomStream& random) {
    const std::size_t first = random.pick(weigh_changes());
    const double all = alive_[first].count;
    if (birth_first_) return replace(first, any_member(random, first, all));
    if (!pairwise_) return replace(fit_member(random, first, all), first);
    const std::size_t model = any_member(random, first, all);
    const Number both = alive_[first].fitness + alive_[model].fitness;
    if (alive_[model].fitness <= both * Number(random.unit())) {
      return {alive_[first].type, alive_[first].type};
    }
    return replace(model, first);
  }

  Replacement mutate(RandomStream& random) {
    const std::size_t dying = any_member(random, 0, 0);
    if (types_ == 1) return {first_type_, first_type_};
    const std::size_t parent = pairwise_ ? dying : fit_member(random, dying, birth_first_ ? 0 : 1);
    const std::uint32_t type =
        first_type_ + mutant_of(alive_[parent].type - first_type_, types_, random);
    const std::size_t born = std::find_if(alive_.begin(), alive_.end(),
                                          [&](const LiveType& live) { return live.type == type; }) -
                             alive_.begin();
    if (born < alive_.size()) return replace(born, dying);
    alive_.push_back({type, 0, Number(1)});
    const Replacement step = replace(born, dying);
    if (!matrix_) return step;
    for (LiveType& live : alive_) recompute_fitness(live);
    return step;
  }

 private:
  struct LiveType {
    std::uint32_t type;
    double count;
    Number fitness;
    /// The sum of its scores against the others. Only linear fitness keeps it up to date.
    double earned = 0;
  };

  void recompute_fitness(LiveType& live) const {
    double total = 0;
    for (const LiveType& opponent : alive_) {
      const double count = opponent.type == live.type ? opponent.count - 1 : opponent.count;
      total += (*selection_)(live.type, opponent.type) * count;
    }
    live.earned = total;
    live.fitness = selection_->fitness<Number>(total / (size_ - 1));
  }

  Number changes_in_generation() {
    const Number total = weigh_changes().back();
    if (!birth_first_) return total;
    Number fitness(0);
    for (const LiveType& live : alive_) fitness += live.fitness * Number(live.count);
    return total / fitness;
  }

  /// Running sums of each live type's chance of starting a step that changes the counts.
  std::span<const Number> weigh_changes() {
    Number sum(0);
    if (pairwise_) {
      for (std::size_t i = 0; i < alive_.size(); ++i) {
        sums_[i] = sum += Number(alive_[i].count * (size_ - alive_[i].count) / (size_ - 1));
      }
      return {sums_.data(), alive_.size()};
    }
    if (birth_first_) {
      for (std::size_t i = 0; i < alive_.size(); ++i) {
        sums_[i] = sum += alive_[i].fitness * Number(alive_[i].count * (size_ - alive_[i].count));
      }
      return {sums_.data(), alive_.size()};
    }
    // The other types' fitness is summed from both sides, since subtracting would lose precision.
    Number side(0);
    for (std::size_t i = alive_.size(); i-- > 0;) {
      rest_[i] = side;
      side += alive_[i].fitness * Number(alive_[i].count);
    }
    side = Number(0);
    for (std::size_t i = 0; i < alive_.size(); ++i) {
      const LiveType& live = alive_[i];
      const Number rest = rest_[i] + side;
      sums_[i] = sum += Number(live.count) * rest / (rest + live.fitness * Number(live.count - 1));
      side += live.fitness * Number(live.count);
    }
    return {sums_.data(), alive_.size()};
  }

  /// The live type of a uniformly drawn member, leaving out `absent` members of type `live`.
  std::size_t any_member(RandomStream& random, std::size_t live, double absent) const {
    const double point = random.unit() * (size_ - absent);
    double reached = 0;
    std::size_t index = 0;
    for (std::size_t i = 0; i + 1 < alive_.size(); ++i) {
      reached += alive_[i].count - absent * static_cast<double>(i == live);
      index += reached <= point ? 1 : 0;
    }
    return index;
  }

  /// Likewise, but in proportion to fitness.
  std::size_t fit_member(RandomStream& random, std::size_t live, double absent) {
    Number sum(0);
    for (std::size_t i = 0; i < alive_.size(); ++i) {
      const double count = alive_[i].count - absent * static_cast<double>(i == live);
      sums_[i] = sum += alive_[i].fitness * Number(count);
    }
    return random.pick<Number>({sums_.data(), alive_.size()});
  }

  Replacement replace(std::size_t born, std::size_t dying) {
    const Replacement step{alive_[born].type, alive_[dying].type};
    alive_[born].count += 1;
    alive_[dying].count -= 1;
    if (alive_[dying].count == 0) {
      alive_[dying] = alive_.back();
      alive_.pop_back();
    }
    if (!matrix_) return step;
    if (selection_->linear()) {
      update_linear_fitness(step);
      return step;
    }
    const Number* gained = &gained_[step.born * types_];
    const Number* lost = &lost_[step.died * types_];
    for (LiveType& live : alive_)
      live.fitness = live.fitness * (gained[live.type] * lost[live.type]);
    return step;
  }

  void update_linear_fitness(Replacement step) {
    for (LiveType& live : alive_) {
      live.earned += (*selection_)(live.type, step.born) - (*selection_)(live.type, step.died);
      live.fitness = selection_->fitness<Number>(live.earned / (size_ - 1));
      if (selection_->needs_recomputing(live.earned)) recompute_fitness(live);
    }
  }

  const Selection* selection_;
  bool matrix_;
  bool birth_first_;
  bool pairwise_;
  std::uint32_t first_type_;
  std::uint32_t types_;
  double size_;
  /// [opponent][type]: what one more, or one fewer, of the opponent does to exponential fitness.
  std::vector<Number> gained_;
  std::vector<Number> lost_;
  std::vector<LiveType> start_;
  std::vector<LiveType> alive_;
  std::vector<Number> sums_;
  std::vector<Number> rest_;
};

}  // namespace tourney::host
