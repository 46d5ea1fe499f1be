#include "match/loaded_entrant.hpp"

#include <xxhash.h>

#include <utility>

namespace tourney::match {

Contestant::Contestant(const tourney_strategy& strategy, std::string_view name,
                       std::vector<spec::Value> parameters)
    : strategy_(&strategy),
      name_(name),
      parameters_(std::move(parameters)),
      identity_(XXH64(name.data(), name.size(), 0)) {
  values_.reserve(parameters_.size());
  for (const spec::Value& value : parameters_) {
    values_.push_back({value.integer, value.real, value.text.c_str()});
  }
}

bool Contestant::batches_with(const Contestant& other) const {
  if (this == &other) return true;
  if (strategy_ != other.strategy_) return false;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const bool may_differ = (strategy_->parameters[i]->flags & TOURNEY_PER_LANE) != 0;
    if (!may_differ && parameters_[i] != other.parameters_[i]) return false;
  }
  return true;
}

}  // namespace tourney::match
