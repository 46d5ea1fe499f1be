#include "train/search/space.hpp"

#include <fmt/format.h>
#include <tourney/ext/structure.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/error.hpp"
#include "model/text/number.hpp"
#include "spec/training/training_reader.hpp"

namespace tourney::host::train {
namespace {

using Kind = SearchedParameter::Kind;

constexpr std::uint64_t longest_list = 65'536;
constexpr std::size_t most_moves = 255;
constexpr std::size_t most_edges = 65'536;
constexpr std::uint32_t default_states = 16;
/// A number without a range starts in one this wide.
constexpr double open_width = 2;

SpecError refusal(const SearchedParameter& searched, std::string_view cause) {
  return SpecError(fmt::format("{}: {}", searched.origin, cause));
}

/// The pupil with each value of a searched choice, or with the lower end of a searched number. Its
/// own placeholder is the upper end.
std::vector<Entrant> variants(const Entrant& pupil, const SearchedParameter& searched) {
  std::vector<Value> values = searched.choices;
  if (searched.kind == Kind::real || searched.kind == Kind::whole) {
    values = {
        number_value(searched.range.value().first, pupil.strategy->parameters[searched.index])};
  }
  std::vector<Entrant> all(values.size(), pupil);
  for (std::size_t i = 0; i < all.size(); ++i) all[i].parameters[searched.index] = values[i];
  return all;
}

Shape declared_shape(Pool& pool, const Entrant& pupil, const SearchedParameter& searched) {
  Shape shape = shape_of(pool, pupil, searched.index);
  if (!shape.failure.empty()) {
    throw refusal(searched, "the strategy failed to describe its structure: " + shape.failure);
  }
  if (shape.kind == TOURNEY_STRUCTURE_NONE) {
    throw refusal(searched,
                  fmt::format("it is a text, and {} declares no structure for it (a list of "
                              "numbers or of moves, or a machine), so it cannot be searched",
                              pupil.strategy->id));
  }
  for (const SearchedParameter& other : pupil.searched->all) {
    for (const Entrant& variant : variants(pupil, other)) {
      if (shape_of(pool, variant, searched.index) == shape) continue;
      throw refusal(searched, fmt::format("its size depends on `{}`, so search only one of them",
                                          pupil.strategy->parameters[other.index].name));
    }
  }
  return shape;
}

void check_shape(const Shape& shape, const SearchedParameter& searched) {
  const auto require = [&](bool condition, const std::string& otherwise) {
    if (!condition) throw refusal(searched, otherwise);
  };
  const bool machine = shape.kind == TOURNEY_STRUCTURE_MACHINE;
  const bool reals = shape.kind == TOURNEY_STRUCTURE_REALS;
  require(shape.kind <= TOURNEY_STRUCTURE_MACHINE,
          "its strategy declares a kind of structure that this version of tourney does not know");
  require(machine || searched.max_states == 0,
          "it is not a finite-state machine, so it takes no `max_states`");
  require(reals || !searched.range, "it holds no numbers, so write {search: all}");
  require(machine || (shape.length > 0 && shape.length <= longest_list),
          fmt::format("it has {} entries, and a search takes from 1 to {}", grouped(shape.length),
                      grouped(longest_list)));
  require(reals || (!shape.moves.empty() && shape.moves.size() <= most_moves),
          fmt::format("its strategy must name from 1 to {} moves", most_moves));
  require(!reals || shape.minimum <= shape.maximum, "its strategy gives it an empty range");
  if (!searched.range) return;
  require(searched.range->first >= shape.minimum && searched.range->second <= shape.maximum,
          fmt::format("its numbers must be from {:g} to {:g}", shape.minimum, shape.maximum));
}

/// To four decimals of `size`, so that a champion can be read.
double rounded_for(double value, double size) {
  const double units = std::pow(10.0, 4 - std::floor(std::log10(size)));
  if (!std::isfinite(value * units)) return value;
  // Adding 0 turns -0 into 0.
  return std::round(value * units) / units + 0.0;
}

}  // namespace

bool Space::Number::bounded() const { return std::isfinite(high - low); }

double Space::Number::value(double gene) const {
  if (!bounded()) {
    const double start = std::isfinite(low)    ? low
                         : std::isfinite(high) ? high - open_width
                                               : -open_width / 2;
    return std::clamp(rounded_for(start + open_width * gene, 1), low, high);
  }
  // Each whole number gets an equal share of the genes, the two ends too.
  const double from = whole ? low - 0.5 : low;
  const double to = whole ? high + 0.5 : high;
  const double number = logarithmic ? from * std::pow(to / from, gene) : from + (to - from) * gene;
  const double plain =
      whole ? std::round(number) : rounded_for(number, logarithmic ? number : high - low);
  return gene <= 0 ? low : gene >= 1 ? high : std::clamp(plain, low, high);
}

double Space::Number::gene(double value) const { return (value - low + 0.5) / (high - low + 1); }

double Space::Number::clamped(double gene) const {
  if (std::isfinite(low)) gene = std::max(gene, 0.0);
  return std::isfinite(high) ? std::min(gene, 1.0) : gene;
}

Space::Space(Pool& pool, const Entrant& pupil, bool own_moves_matter) : strategy_(pupil.strategy) {
  for (const SearchedParameter& searched : pupil.searched->all) {
    Block& block = blocks_.emplace_back(Block{searched, {}});
    if (searched.kind == Kind::structure) {
      block.shape = declared_shape(pool, pupil, searched);
      add_structure(block, own_moves_matter);
    } else if (searched.kind == Kind::choice) {
      block.first = choices_.size();
      choices_.push_back(searched.choices.size());
    } else {
      block.first = numbers_.size();
      const auto [low, high] = searched.range.value();
      numbers_.push_back({low, high, searched.kind == Kind::whole, searched.logarithmic});
    }
  }
}

void Space::add_structure(Block& block, bool own_moves_matter) {
  const Shape& shape = block.shape;
  check_shape(shape, block.searched);
  const auto moves = static_cast<std::uint32_t>(shape.moves.size());
  if (shape.kind == TOURNEY_STRUCTURE_MOVES) {
    block.first = choices_.size();
    choices_.insert(choices_.end(), shape.length, moves);
  } else if (shape.kind == TOURNEY_STRUCTURE_REALS) {
    block.first = numbers_.size();
    const auto [low, high] = block.searched.range.value_or(std::pair(shape.minimum, shape.maximum));
    numbers_.insert(numbers_.end(), shape.length, {low, high});
  } else {
    block.first = machines_.size();
    const std::uint32_t inputs = shape.sees_own_move && own_moves_matter ? moves * moves : moves;
    const std::uint32_t states =
        block.searched.max_states > 0 ? block.searched.max_states : default_states;
    if (std::size_t{inputs} * states > most_edges) {
      throw refusal(
          block.searched,
          fmt::format("it would have more than {} edges; lower `max_states`", grouped(most_edges)));
    }
    machines_.push_back({moves, inputs, states});
  }
}

bool Space::same_as(const Space& other) const {
  return strategy_ == other.strategy_ &&
         std::equal(blocks_.begin(), blocks_.end(), other.blocks_.begin(), other.blocks_.end(),
                    [](const Block& a, const Block& b) {
                      return a.searched.same_values(b.searched) && a.shape == b.shape;
                    });
}

std::size_t Space::real_dimensions() const {
  const bool any_whole =
      std::any_of(numbers_.begin(), numbers_.end(), [](const Number& one) { return one.whole; });
  return any_whole || !choices_.empty() || !machines_.empty() ? 0 : numbers_.size();
}

Genome Space::nearest(std::vector<double> numbers) const {
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = numbers_[i].clamped(numbers[i]);
  return {std::move(numbers), {}, {}};
}

Genome Space::random(Draws& draws) const {
  Genome genome;
  for (std::size_t i = 0; i < numbers_.size(); ++i) genome.numbers.push_back(draws.unit());
  for (const std::uint32_t count : choices_) genome.choices.push_back(draws.below(count));
  for (const MachineShape& shape : machines_)
    genome.machines.push_back(random_machine(shape, draws));
  return genome;
}

void Space::mutate_number(double& gene, const Number& number, Draws& draws) {
  if (number.whole && !number.logarithmic && draws.chance(0.5)) {
    // Some whole numbers stand for a table, a bit for each entry.
    const auto offset = static_cast<std::uint64_t>(number.value(gene) - number.low);
    const auto bits = std::bit_width(static_cast<std::uint64_t>(number.high - number.low));
    gene = number.gene(number.low + (offset ^ std::uint64_t{1} << draws.below(bits)));
  } else {
    // Steps of every size, from half of the range to a 500th of it.
    const double size = 0.5 * std::pow(0.004, draws.unit());
    gene += size * draws.normal();
  }
  gene = number.clamped(gene);
}

void Space::mutate(Genome& genome, Draws& draws) const {
  // A machine is changed as often as this many other genes.
  constexpr std::size_t machine_weight = 24;
  const std::size_t plain = numbers_.size() + choices_.size();
  const std::size_t gene = draws.below(plain + machine_weight * machines_.size());
  if (gene < numbers_.size()) {
    mutate_number(genome.numbers[gene], numbers_[gene], draws);
  } else if (gene < plain) {
    std::uint16_t& choice = genome.choices[gene - numbers_.size()];
    choice = draws.other_than(choice, choices_[gene - numbers_.size()]);
  } else {
    const std::size_t machine = (gene - plain) / machine_weight;
    train::mutate(genome.machines[machine], machines_[machine], draws);
  }
}

void Space::cross(Genome& genome, const Genome& other, Draws& draws) {
  for (std::size_t i = 0; i < genome.numbers.size(); ++i) {
    if (draws.chance(0.5)) genome.numbers[i] = other.numbers[i];
  }
  for (std::size_t i = 0; i < genome.choices.size(); ++i) {
    if (draws.chance(0.5)) genome.choices[i] = other.choices[i];
  }
  for (std::size_t i = 0; i < genome.machines.size(); ++i) {
    train::cross(genome.machines[i], other.machines[i], draws);
  }
}

Value Space::value(const Block& block, const Genome& genome) const {
  const auto number = [&](std::size_t i) { return numbers_[i].value(genome.numbers[i]); };
  const SearchedParameter& searched = block.searched;
  if (searched.kind == Kind::choice) return searched.choices[genome.choices[block.first]];
  if (searched.kind != Kind::structure) {
    return number_value(number(block.first), strategy_->parameters[searched.index]);
  }
  if (block.shape.kind == TOURNEY_STRUCTURE_MACHINE) {
    return {0, 0, genome.machines[block.first].trimmed().text(block.shape.moves)};
  }
  Value list;
  for (std::size_t i = block.first; i < block.first + block.shape.length; ++i) {
    if (i > block.first) list.text += ' ';
    list.text += block.shape.kind == TOURNEY_STRUCTURE_MOVES ? block.shape.moves[genome.choices[i]]
                                                             : fmt::to_string(number(i));
  }
  return list;
}

std::vector<Value> Space::values(const Genome& genome) const {
  std::vector<Value> all;
  all.reserve(blocks_.size());
  for (const Block& block : blocks_) all.push_back(value(block, genome));
  return all;
}

bool Space::is_machine(std::size_t searched) const {
  return blocks_[searched].shape.kind == TOURNEY_STRUCTURE_MACHINE;
}

Genome minimised(Genome genome) {
  for (StateMachine& machine : genome.machines) machine = machine.minimised();
  return genome;
}

std::uint32_t states_of(const Genome& genome) {
  std::size_t states = 0;
  for (const StateMachine& machine : genome.machines) states += machine.size();
  return states;
}

}  // namespace tourney::host::train
