#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "environment/action_log.hpp"
#include "environment/cohort.hpp"
#include "environment/exchange.hpp"

namespace tourney::host {

/// Environments for reinforcement learning, whose requests and answers are in an Exchange.
///
/// An environment plays the repetitions that a tournament with its seed would, one after another,
/// and draws the opponents for each. So its play depends on no other environment, unless they
/// share draws. A call throws Fault if an opponent misbehaves.
class Environments {
 public:
  /// Keeps references to the last three. `guarded` says that a guard watches some opponent.
  Environments(const Rules& rules, const EnvironmentSettings& settings, bool guarded,
               std::span<const LoadedEntrant> opponents, Exchange& exchange, CallMarker& marker);

  /// Begins an episode wherever `resets` asks for one. The first call must reseed them all.
  void reset();
  /// Plays a round. An environment whose episode is over begins the next one instead.
  void step();

 private:
  struct Environment {
    /// Null unless its repetition is in play.
    Cohort* cohort = nullptr;
    std::uint64_t seed = 0;
    /// Each counts those that have begun: since it was seeded, and in this repetition.
    std::uint64_t repetitions = 0;
    std::uint64_t episodes = 0;
    /// The first step of this repetition.
    std::uint64_t first_step = 0;
    PairingMatches pairing;
    std::optional<BatchedPairing> batched;

    [[nodiscard]] Lane lane(const Rules& rules) const {
      return {&*batched, repetitions - 1, rules.rounds, true};
    }
  };

  [[nodiscard]] bool is_over(std::uint32_t number) const {
    return (exchange_->terminated[number] | exchange_->truncated[number]) != 0;
  }
  void forget_changes();
  void clear_ending(std::uint32_t number);
  /// These decide what is to be played, and call no plugin.
  void abandon(std::uint32_t number);
  void plan_episode(std::uint32_t number);
  void draw_opponents(std::uint32_t number);

  /// Calls the plugins. If a guard then finds that their play was not valid, it replays.
  template <class Play>
  void play_until_valid(Play play);
  void drop_abandoned();
  void play_round(Cohort& cohort, const std::uint8_t* actions);
  void begin_planned();
  void start_cohorts(std::span<const Lane> lanes);
  void release_done_cohorts();
  void replay(std::uint32_t number);

  Cohort::Shared shared_;
  Exchange* exchange_;
  bool guarded_;
  std::span<const LoadedEntrant> opponents_;
  std::vector<std::uint32_t> opponent_seats_;
  std::uint32_t per_draw_;
  /// The key of the last draw of opponents.
  std::uint64_t draw_ = 0;
  LoadedEntrant agent_;
  /// Every lane needs one. Nothing is tallied in it.
  PlayResult result_;
  ActionLog log_;
  std::vector<Environment> environments_;

  /// The environments that are to begin a repetition, each after a number that sorts like opponents
  /// together, and those that are to begin another episode of theirs.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> starting_;
  std::vector<std::uint32_t> continuing_;
  bool any_abandoned_ = false;
  std::vector<Lane> lanes_;

  std::vector<std::unique_ptr<Cohort>> playing_;
  std::vector<std::unique_ptr<Cohort>> spare_;
};

}  // namespace tourney::host
