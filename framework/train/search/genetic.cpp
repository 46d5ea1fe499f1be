// A genetic algorithm: the best of each generation are the parents of the next, and are measured
// again beside their children, so that none stays on the strength of one lucky score.
//
// A population soon settles where every single change costs more than it gains. So a challenger
// takes some of the generations. It starts as a copy of the main population, and is at first
// rewarded for doing better than that in any one case, such as against one opponent. Where there is
// only one case, it starts at random instead. When its time is up the two are merged.
#include <algorithm>
#include <cereal/types/optional.hpp>
#include <cmath>
#include <optional>
#include <unordered_set>

#include "train/search/optimiser.hpp"
#include "worker/wire_spec.hpp"

namespace tourney::host::train {
namespace {

/// The generations before the first challenger.
constexpr std::uint64_t generations_alone = 100;
/// The part of a challenger's time over which its reward for novelty fades.
constexpr double novelty_span = 0.7;
constexpr std::size_t candidates_for_parent = 8;
/// The share of its score that each edge costs a machine. States that earn nothing would otherwise
/// fill it, and draw the mutations away from those that matter.
constexpr double edge_cost = 2e-5;

/// Small at first, so that a short search has several generations, and then enough to fill batches.
std::size_t generation_size(std::uint64_t evaluations) {
  return std::clamp<std::uint64_t>(evaluations / 128 * 16, 32, 128);
}

double handicap(const Genome& genome) {
  // A wait is one gene, however many states it stands for.
  constexpr double waiting_state = 0.05;
  double edges = 0;
  for (const StateMachine& machine : genome.machines) {
    const auto distinct = static_cast<double>(machine.reachable().size());
    edges += machine.inputs * (distinct + waiting_state * (machine.size() - distinct));
  }
  return edge_cost * edges;
}

/// Best first.
using Parents = std::vector<Genome>;

struct Challenger {
  Parents parents;
  /// As in a Bias, at its start. It is 0 for one that starts at random.
  double novelty = 0;
  std::vector<double> reference;
  /// The generations that it has had.
  std::uint64_t age = 0;
  void serialize(auto& archive) { archive(parents, novelty, reference, age); }
};

class GeneticAlgorithm : public Optimiser {
 public:
  explicit GeneticAlgorithm(const Space& space) : space_(space) {}

  [[nodiscard]] Generation ask(std::uint64_t evaluations, Draws draws) const override {
    // A copy gets two generations in three, and a random start one.
    const bool of_challenger = challenger_ && (generations_ % 3 != 0) == (challenger_->novelty > 0);
    Generation generation =
        bred(of_challenger ? challenger_->parents : main_, generation_size(evaluations), draws);
    generation.of_challenger = of_challenger;
    if (of_challenger) {
      const double left =
          1 - static_cast<double>(challenger_->age) / (novelty_span * challenger_span_);
      generation.bias = {challenger_->novelty * std::max(left, 0.0), challenger_->reference};
    }
    for (const Genome& genome : generation.genomes)
      generation.bias.handicaps.push_back(handicap(genome));
    return generation;
  }

  void tell(const Generation& generation, const RaceResult& result, Draws draws) override {
    ++generations_;
    const bool of_challenger = generation.of_challenger && challenger_;
    Parents& parents = of_challenger ? challenger_->parents : main_;
    if (!result.order.empty()) parents.clear();
    for (std::size_t i = 0; i < std::min(generation.keep, result.order.size()); ++i) {
      parents.push_back(generation.genomes[result.order[i]]);
    }
    if (of_challenger && ++challenger_->age == challenger_span_) {
      main_ = finalists();
      challenger_.reset();
      challenger_span_ += challenger_span_ / 20;
    } else if (!challenger_ && generations_ >= generations_alone && !result.order.empty()) {
      challenger_.emplace();
      if (result.leader.size() > 1)
        challenger_ = {main_, 0.4 * std::pow(4, draws.unit()), result.leader};
    }
  }

  [[nodiscard]] std::vector<Genome> finalists() const override {
    Parents both = main_;
    if (!challenger_) return both;
    const Parents& others = challenger_->parents;
    both.insert(both.end(), others.begin(), others.begin() + (std::ssize(others) + 3) / 4);
    return both;
  }

  [[nodiscard]] std::string save() const override {
    Packer out;
    out(main_, challenger_, generations_, challenger_span_);
    return std::move(out.bytes);
  }
  void load(std::string_view bytes) override {
    Unpacker in(bytes);
    in(main_, challenger_, generations_, challenger_span_);
  }

 private:
  Generation bred(const Parents& parents, std::size_t size, Draws& draws) const {
    Generation generation{{}, {}, size / candidates_for_parent};
    std::unordered_set<std::string> seen;
    const auto add = [&](Genome genome) {
      std::vector<Value> values = space_.values(genome);
      if (!seen.insert(pack(values)).second) return;
      generation.genomes.push_back(std::move(genome));
      generation.values.push_back(std::move(values));
    };
    std::for_each(parents.begin(), parents.end(), add);
    const auto kept = std::ssize(generation.genomes);
    // A small space may not have enough different children.
    for (std::size_t tries = 0; generation.genomes.size() < size && tries < 4 * size; ++tries) {
      add(parents.empty() ? space_.random(draws) : child(parents, draws));
    }
    // Parents come last, so that a child that scores the same takes their place, and the search
    // can drift among equal scores.
    std::rotate(generation.genomes.begin(), generation.genomes.begin() + kept,
                generation.genomes.end());
    std::rotate(generation.values.begin(), generation.values.begin() + kept,
                generation.values.end());
    return generation;
  }

  Genome child(const Parents& parents, Draws& draws) const {
    const auto parent = [&]() -> const Genome& {
      const std::size_t one = draws.below(parents.size());
      return parents[std::min<std::size_t>(one, draws.below(parents.size()))];
    };
    Genome genome = parent();
    const bool crossed = draws.chance(0.5);
    if (crossed) Space::cross(genome, parent(), draws);
    if (!crossed || draws.chance(0.5)) {
      do {
        space_.mutate(genome, draws);
      } while (draws.chance(0.4));
    }
    return genome;
  }

  const Space& space_;
  Parents main_;
  std::optional<Challenger> challenger_;
  std::uint64_t generations_ = 0;
  /// The generations that a challenger gets.
  std::uint64_t challenger_span_ = 80;
};

}  // namespace

std::unique_ptr<Optimiser> genetic_algorithm(const Space& space) {
  return std::make_unique<GeneticAlgorithm>(space);
}

}  // namespace tourney::host::train
