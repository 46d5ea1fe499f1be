#pragma once

#include <cereal/types/optional.hpp>
#include <vector>

#include "solver/exact.hpp"
#include "worker/task.hpp"

/// The exact analysis as workers do it, since tables come from plugins. Each task fills in its
/// items and sends them back. Their entrants are indices into the task's `entries`.
namespace tourney::host {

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
