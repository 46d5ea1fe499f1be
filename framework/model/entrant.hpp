#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/catalogue.hpp"
#include "model/own_noise.hpp"

namespace tourney::host {

struct PolicySource;
struct Rotation;
struct SearchedParameters;

/// A strategy with its parameters. Its name is unique.
struct Entrant {
  std::string name;
  /// The name of the family that it belongs to, or empty.
  std::string family;
  std::shared_ptr<const StrategyInfo> strategy;
  /// One for each of the strategy's parameters, in its order.
  std::vector<Value> parameters;
  /// "file:line" of its item in `players`, for messages.
  std::string origin;
  /// Seeds its random streams, or is empty if the name does. Entrants with one key draw the same
  /// numbers against an opponent, so that they can be compared with less noise.
  std::string stream_key{};
  OwnNoise noise{};
  /// Null unless `tourney train` is to find some of its parameters (model/training.hpp). Such an
  /// entrant cannot play, since those of `parameters` are only placeholders.
  std::shared_ptr<const SearchedParameters> searched{};
  /// False for a learner that only plays its greedy policy.
  bool learning = true;
  /// The run that it takes its learning from, or null (model/policy_source.hpp).
  std::shared_ptr<const PolicySource> from{};
  /// If this is set, its members play, and `strategy` and `parameters` are those of the first.
  std::shared_ptr<const Rotation> rotation{};
};

/// The players of an entrant that is another one in each episode.
struct Rotation {
  std::vector<Entrant> members;
  /// Whether each episode draws one, or they take turns.
  bool at_random = false;
};

/// Visits each entrant, or its members if it is a rotation.
template <class Visit>
void each_player(const std::vector<Entrant>& entrants, const Visit& visit) {
  for (const Entrant& entrant : entrants) {
    if (entrant.rotation) {
      each_player(entrant.rotation->members, visit);
    } else {
      visit(entrant);
    }
  }
}

}  // namespace tourney::host
