#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalogue.hpp"
#include "model/game.hpp"
#include "model/own_noise.hpp"
#include "model/policy.hpp"

namespace tourney::host {

class LoadedEntrant;

/// What one repetition of an earlier run left of a learner.
struct SavedLearner {
  Policy policy;
  /// Why there is no policy.
  std::string reason;
  std::string knowledge;
  /// Whether another repetition is given another learner.
  bool varies = false;
};

/// An entrant's `learning`, `from` and rotation.
struct Lasting {
  bool learning = true;
  /// Empty without `from`. It may leave out the knowledge unless that is wanted.
  std::function<SavedLearner(const Game&, std::size_t seat, std::uint64_t repetition,
                             bool knowledge)>
      saved{};
  /// A hash of its file. It enters the streams, which would otherwise repeat those of the training.
  std::uint64_t source = 0;
  std::vector<LoadedEntrant> members;
  bool at_random = false;

  [[nodiscard]] bool plain() const { return learning && !saved && members.empty(); }
};

/// An entrant whose strategy is loaded in this process.
class LoadedEntrant {
 public:
  /// `parameters` has a value for each of the strategy's, in its order. An empty `stream_key`
  /// stands for the name.
  LoadedEntrant(const tourney_strategy& strategy, std::string_view name,
                std::vector<Value> parameters, std::string_view stream_key = {},
                OwnNoise noise = {});
  LoadedEntrant(const LoadedEntrant&) = delete;
  LoadedEntrant(LoadedEntrant&&) = default;
  LoadedEntrant& operator=(const LoadedEntrant&) = delete;
  LoadedEntrant& operator=(LoadedEntrant&&) = default;
  ~LoadedEntrant() = default;

  [[nodiscard]] const tourney_strategy& strategy() const { return *strategy_; }
  [[nodiscard]] const tourney_value* values() const { return values_.data(); }
  [[nodiscard]] const std::vector<Value>& parameters() const { return parameters_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& stream_key() const { return stream_key_; }
  [[nodiscard]] std::uint64_t stream_hash() const { return stream_hash_; }
  [[nodiscard]] const OwnNoise& noise() const { return noise_; }
  [[nodiscard]] const Lasting& lasting() const { return lasting_; }
  void set(Lasting lasting);
  /// Whether it offers the learner extension, and whether it also has learning on.
  [[nodiscard]] bool is_learner() const;
  [[nodiscard]] bool learns() const { return lasting_.learning && is_learner(); }
  /// Whether it offers the automaton extension, and is no learner.
  [[nodiscard]] bool may_be_finite_state() const;
  /// Whether the two can take one seat in different lanes of a batch.
  [[nodiscard]] bool batches_with(const LoadedEntrant& other) const;

  /// The function table of an extension, or null.
  template <class Functions>
  [[nodiscard]] const Functions* extension(const char* id) const {
    if (strategy_->extension == nullptr) return nullptr;
    return static_cast<const Functions*>(strategy_->extension(strategy_, id));
  }

 private:
  const tourney_strategy* strategy_;
  std::string name_;
  std::vector<Value> parameters_;
  std::vector<tourney_value> values_;
  std::string stream_key_;
  std::uint64_t stream_hash_;
  OwnNoise noise_;
  Lasting lasting_;
};

}  // namespace tourney::host
