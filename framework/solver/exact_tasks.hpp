#pragma once

#include <cereal/types/optional.hpp>
#include <vector>

#include "solver/exact.hpp"
#include "worker/task.hpp"

/// The exact analysis as workers do it, since tables come from plugins. Each task fills in its
/// items and sends them back. Their entrants are indices into the task's `entries`.
namespace tourney::host {

void serialize(auto& archive, BestResponse& response) {
  auto& [responder, best, worst] = response;
  archive(responder, best, worst);
}
void serialize(auto& archive, ExactPlayer& player) {
  auto& [entrant, seat, states, response, reason] = player;
  archive(entrant, seat, states, response, reason);
}
void serialize(auto& archive, ExactSide& side) {
  auto& [payoff, opponent, relative, cooperation, mutual] = side;
  archive(payoff, opponent, relative, cooperation, mutual);
}
void serialize(auto& archive, ExactPairing& pairing) {
  auto& [seating, sides, reason] = pairing;
  archive(seating, sides, reason);
}
void serialize(auto& archive, TablePlayer& player) {
  auto& [entrant, random, reason] = player;
  archive(entrant, random, reason);
}
void serialize(auto& archive, TablePairing& pairing) {
  auto& [seating, payoffs, reason] = pairing;
  archive(seating, payoffs[0], payoffs[1], reason);
}

template <class Item>
struct ExactTask {
  static constexpr const char* name = Item::task_name;
  using Reply = std::vector<Item>;

  Rules rules;
  std::vector<TaskEntrant> entries{};
  std::vector<Item> items{};

  void serialize(auto& archive) { archive(rules, entries, items); }
  void perform(WorkerContext& context, const Send<Reply>& send) const;
};

}  // namespace tourney::host
