#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "evolve/moran/random_stream.hpp"
#include "evolve/selection.hpp"
#include "model/evolution.hpp"

namespace tourney::host {

/// A population in which everyone meets everyone else. A step takes time in proportion to the types
/// alive, whatever the size. Under birth-death, an offspring may replace its own parent.
template <class Number>
class WellMixed {
 public:
  WellMixed(const Selection& selection, const Evolution& evolution)
      : selection_(&selection),
        birth_first_(evolution.update == Evolution::Update::birth_death),
        size_(std::accumulate(evolution.population.begin(), evolution.population.end(), 0.0)),
        sums_(selection.types()),
        rest_(selection.types()) {
    for (std::uint32_t opponent = 0; opponent < selection.types(); ++opponent) {
      for (std::uint32_t type = 0; !selection.linear() && type < selection.types(); ++type) {
        gained_.push_back(selection.fitness<Number>(selection(type, opponent) / (size_ - 1)));
        lost_.push_back(Number(1) / gained_.back());
      }
      const auto count = static_cast<double>(evolution.population[opponent]);
      if (count > 0) alive_.push_back({opponent, count, Number(0)});
    }
    for (LiveType& live : alive_) recompute_fitness(live);
    start_ = alive_;
  }

  void restart(RandomStream& /*random*/) { alive_ = start_; }

  /// The chance that a step without mutation changes the counts.
  double change_probability() {
    const Number total = weigh_changes().back();
    if (!birth_first_) return static_cast<double>(total) / size_;
    Number fitness(0);
    for (const LiveType& live : alive_) fitness += live.fitness * Number(live.count);
    return static_cast<double>(total / fitness) / size_;
  }

  /// A step without mutation, given that it changes the counts.
  Replacement change(RandomStream& random) {
    const std::size_t first = random.pick(weigh_changes());
    const double all = alive_[first].count;
    if (birth_first_) return replace(first, any_member(random, first, all));
    return replace(fit_member(random, first, all), first);
  }

  Replacement mutate(RandomStream& random) {
    const std::size_t dying = any_member(random, 0, 0);
    const std::size_t parent = fit_member(random, dying, birth_first_ ? 0 : 1);
    const std::uint32_t type = mutant_of(alive_[parent].type, selection_->types(), random);
    const std::size_t born = std::find_if(alive_.begin(), alive_.end(),
                                          [&](const LiveType& live) { return live.type == type; }) -
                             alive_.begin();
    if (born < alive_.size()) return replace(born, dying);
    alive_.push_back({type, 0, Number(1)});
    const Replacement step = replace(born, dying);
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

  /// Running sums of each live type's chance of starting a step that changes the counts.
  std::span<const Number> weigh_changes() {
    Number sum(0);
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
    if (selection_->linear()) {
      update_linear_fitness(step);
      return step;
    }
    const Number* gained = &gained_[step.born * selection_->types()];
    const Number* lost = &lost_[step.died * selection_->types()];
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
  bool birth_first_;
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
