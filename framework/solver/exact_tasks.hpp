#pragma once

#include <cereal/types/optional.hpp>
#include <vector>

#include "solver/exact.hpp"
#include "worker/task.hpp"

/// The exact analysis as workers do it, since tables come from plugins. Each task fills in its
/// items and sends them back. Their entrants are indices into the task's `entrants`.
namespace tourney::host {

template <class Item>
struct ExactTask {
  static constexpr const char* name = Item::task_name;
  using Reply = std::vector<Item>;

  Rules rules;
  std::vector<TaskEntrant> entrants{};
  std::vector<Item> items{};

  void serialize(auto& archive) { archive(rules, entrants, items); }
  void perform(WorkerContext& context, const Send<Reply>& send) const;
};

}  // namespace tourney::host
