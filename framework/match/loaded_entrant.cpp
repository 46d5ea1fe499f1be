#include "match/loaded_entrant.hpp"

#include <tourney/ext/automaton.h>
#include <tourney/ext/learner.h>
#include <xxhash.h>

#include <utility>

#include "model/compared.hpp"

namespace tourney::host {

LoadedEntrant::LoadedEntrant(const tourney_strategy& strategy, std::string_view name,
                             std::vector<Value> parameters, std::string_view stream_key,
                             OwnNoise noise)
    : strategy_(&strategy),
      name_(name),
      parameters_(std::move(parameters)),
      stream_key_(stream_key.empty() ? name : stream_key),
      stream_hash_(XXH64(stream_key_.data(), stream_key_.size(), 0)),
      noise_(noise) {
  values_.reserve(parameters_.size());
  for (const Value& value : parameters_) {
    values_.push_back({value.integer, value.real, value.text.c_str()});
  }
}

void LoadedEntrant::set(Lasting lasting) {
  lasting_ = std::move(lasting);
  if (stream_key_ == compared_stream_key) return;
  stream_hash_ = XXH64(stream_key_.data(), stream_key_.size(), lasting_.source);
}

bool LoadedEntrant::is_learner() const {
  return lasting_.members.empty() && extension<tourney_learner>(TOURNEY_EXT_LEARNER) != nullptr;
}

bool LoadedEntrant::may_be_finite_state() const {
  return extension<tourney_automaton>(TOURNEY_EXT_AUTOMATON) != nullptr && !is_learner();
}

bool LoadedEntrant::batches_with(const LoadedEntrant& other) const {
  if (this == &other) return true;
  if (!lasting_.plain() || !other.lasting_.plain()) return false;
  if (strategy_ != other.strategy_ || noise_ != other.noise_) return false;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const bool may_differ = (strategy_->parameters[i]->flags & TOURNEY_PER_LANE) != 0;
    if (!may_differ && parameters_[i] != other.parameters_[i]) return false;
  }
  return true;
}

}  // namespace tourney::host
