#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <tourney/detail/policy_tracker.hpp>
#include <tourney/lanes.hpp>
#include <tourney/learning.hpp>
#include <vector>

#include "learners/scores/batch.hpp"

namespace tourney::scores {

/// The lane interface that the score learners share. Each adds its parameters, and what it saves.
class Learner {
 public:
  static tourney_lane_bytes footprint(const Setup& setup) {
    return {sizeof(double) * (row::score(setup.actions()) + 1), 0};
  }

  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;
  virtual ~Learner() = default;

  void prime(const tourney_round& round) { remember(round); }
  void act(std::uint64_t /*round*/, std::uint32_t lanes, Action* moves) {
    kernels_.choose(batch_, lanes, moves);
  }
  void observe(const tourney_round& round) {
    kernels_.learn(batch_, round);
    tracker_.watching() ? note_changes(round) : remember(round);
  }
  void move_lane(std::uint32_t from, std::uint32_t to);
  void start_episode();

  void watch_changes(std::uint64_t window) { tracker_.watch(window); }
  void last_changes(std::uint32_t lanes, std::uint64_t* rounds) const {
    tracker_.last_changes(lanes, rounds);
  }
  tourney_policy policy(std::uint32_t lane) { return tracker_.describe(lane, memories_[lane]); }

  /// The chance of each action.
  void probe(std::uint32_t lane, Probes& out) {
    names_.add_shares(out, by_action(row::weight, lane));
  }

 protected:
  using RowOf = std::size_t (*)(std::size_t action);

  /// All numbers start at 0. `remembers` says that the policy depends on its own last move.
  Learner(const Setup& setup, Rule rule, std::span<const double> payoffs, std::string_view probe,
          bool remembers = false);

  /// `start(setup, lane)` sets a lane's numbers from its parameters. Its weights then follow.
  template <class Start>
  void start_lanes(const Setup& setup, Start start) {
    for (std::uint32_t lane = 0; lane < lanes(); ++lane) {
      setup.lane(lane).repeats_previous_lane() ? copy_numbers(lane - 1, lane)
                                               : start(setup.lane(lane), lane);
    }
    weigh_all();
  }

  [[nodiscard]] std::size_t lanes() const { return batch_.setup->lanes; }
  [[nodiscard]] std::size_t actions() const { return batch_.setup->actions[0]; }
  double& at(std::size_t row, std::size_t lane) { return batch_.at(row, lane); }
  std::vector<double> by_action(RowOf row_of, std::size_t lane);
  void archive_by_action(RowOf row_of, std::size_t lane, Archive& archive);
  void weigh(std::size_t lane) { kernels_.weigh(batch_, lane); }
  void weigh_all();
  [[nodiscard]] const learning::ActionProbes& names() const { return names_; }

  /// A policy's memory is its own last move plus 1, or 0 if it has none.
  virtual void policy_at(std::size_t lane, int memory, double* weights);

 private:
  tourney_policy_hooks hooks();
  void copy_numbers(std::size_t from, std::size_t to);
  void remember(const tourney_round& round) {
    for (std::size_t lane = 0; remembers_ && lane < round.lanes; ++lane)
      memories_[lane] = round.moves[0][lane] + 1;
  }
  void note_changes(const tourney_round& round);

  Batch batch_;
  Kernels kernels_;
  learning::ActionProbes names_;
  bool remembers_;
  std::vector<int> memories_;
  std::vector<int> played_;
  detail::PolicyTracker tracker_;
};

}  // namespace tourney::scores
