#pragma once

#include <memory>
#include <optional>

#include "model/spec.hpp"
#include "model/training.hpp"
#include "spec/players/entrant_index.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Whether a parameter's value is `{search: ...}`. A text may also be a machine that has a state
/// named `search`.
bool is_search(const Node& value, bool text);

/// Adds parameter `index` to those of the entrant that are searched, and returns its placeholder.
Value read_search(const Field& field, std::size_t index, Entrant& entrant);

/// The `train` section, with its defaults. The pupil is the entrant with searched parameters, or
/// else `stand_in`. Null if there is neither.
std::shared_ptr<const Training> read_training(const Section& spec, const EntrantIndex& index,
                                              std::uint64_t seed,
                                              std::optional<std::uint32_t> stand_in = {});

/// A whole or real number as a parameter of any numeric type holds it.
Value number_value(double number, const ParameterInfo& parameter);

}  // namespace tourney::host
