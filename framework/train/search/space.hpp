#pragma once

#include <cstdint>
#include <vector>

#include "model/entrant.hpp"
#include "model/training.hpp"
#include "run/structures.hpp"
#include "train/search/draws.hpp"
#include "train/search/state_machine.hpp"

namespace tourney::host::train {

/// One point of a space, in the form that a search changes.
struct Genome {
  /// Each runs from 0 to 1 over its range. One without a range starts there, and may leave.
  std::vector<double> numbers;
  std::vector<std::uint16_t> choices;
  std::vector<StateMachine> machines;

  void serialize(auto& archive) { archive(numbers, choices, machines); }
};

/// All the values that an entrant's searched parameters can take together.
class Space {
 public:
  /// Asks the strategy for its structures, or throws SpecError. `own_moves_matter` says that an
  /// executed move may differ from the intended one.
  Space(Pool& pool, const Entrant& pupil, bool own_moves_matter);

  [[nodiscard]] bool same_as(const Space& other) const;
  /// How many real numbers it has, if it has nothing else, and otherwise 0.
  [[nodiscard]] std::size_t real_dimensions() const;
  /// The point of a space of real numbers that is nearest to these coordinates.
  [[nodiscard]] Genome nearest(std::vector<double> numbers) const;

  [[nodiscard]] Genome random(Draws& draws) const;
  void mutate(Genome& genome, Draws& draws) const;
  /// Takes about half of the other's genes.
  static void cross(Genome& genome, const Genome& other, Draws& draws);

  /// A value for each searched parameter.
  [[nodiscard]] std::vector<Value> values(const Genome& genome) const;
  /// Whether that one of the values is a machine.
  [[nodiscard]] bool is_machine(std::size_t searched) const;

 private:
  /// How a gene of `numbers` becomes a number.
  struct Number {
    double low = 0;
    double high = 1;
    bool whole = false;
    bool logarithmic = false;

    [[nodiscard]] bool bounded() const;
    [[nodiscard]] double value(double gene) const;
    /// The inverse of `value`, for a whole number on a linear scale.
    [[nodiscard]] double gene(double value) const;
    /// The nearest gene that passes no finite end of the range.
    [[nodiscard]] double clamped(double gene) const;
  };
  /// A searched parameter, and where its genes start in their list.
  struct Block {
    SearchedParameter searched;
    Shape shape;
    std::size_t first = 0;
  };

  void add_structure(Block& block, bool own_moves_matter);
  static void mutate_number(double& gene, const Number& number, Draws& draws);
  [[nodiscard]] Value value(const Block& block, const Genome& genome) const;

  std::shared_ptr<const StrategyInfo> strategy_;
  std::vector<Block> blocks_;
  std::vector<Number> numbers_;
  /// For each gene of `choices`, how many values it has.
  std::vector<std::uint32_t> choices_;
  std::vector<MachineShape> machines_;
};

/// The same, with each machine reduced to its fewest states.
Genome minimised(Genome genome);
/// The reachable states of all its machines, with the rows that waits stand for.
std::uint32_t states_of(const Genome& genome);

}  // namespace tourney::host::train
