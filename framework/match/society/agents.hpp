#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <tourney/lane_array.hpp>
#include <vector>

#include "match/seat.hpp"

namespace tourney::host {

/// The players of one society. Each agent is a lane that lives for the whole society, in a group
/// of its type. Every array here is indexed by an agent's *slot*. The slots of a type are
/// consecutive, and are padded to whole blocks of lanes.
class Agents {
 public:
  struct Slots {
    std::size_t first;
    std::size_t end;
  };

  /// `types` is by place. It keeps references to the rules, kernels, entrants and marker.
  Agents(const Rules& rules, const RefereeOptions& options, const kernels::Kernels& kernels,
         CallMarker& marker, std::span<const LoadedEntrant* const> entrants,
         std::span<const std::uint32_t> types, std::uint64_t repetition);

  /// An even number of blocks of lanes, so that an array can pass for the rows of two seats.
  [[nodiscard]] std::size_t slots() const { return intended.stride(); }
  [[nodiscard]] Slots slots_of_type(std::size_t type) const { return types_[type].slots; }
  /// [place]
  [[nodiscard]] const std::vector<std::uint32_t>& slot_of() const { return slot_of_; }
  [[nodiscard]] bool irreproducible(std::size_t type) const {
    return types_[type].played.irreproducible_seats != 0;
  }

  /// Before a meeting starts: the agent in that slot will end it as it is now.
  void sit_out(std::uint32_t slot) { playing[slot] = 0; }
  void start_meeting(std::uint64_t meeting);
  /// Shows the agents the arrays below, as a round of the opening.
  void prime();
  /// Shows them the round before this one, and fills in `intended`, as far as the meeting has those
  /// rounds. After the last it puts back those that sat out. Throws Fault on an illegal move.
  void advance_to(std::uint64_t round);
  void end_meeting();
  void finish();

  /// 1 where an agent takes part in this meeting, and else 0.
  LaneArray<std::uint8_t> playing;
  LaneArray<std::uint8_t> intended;
  /// Its executed move, and the move or signal that it sees.
  std::uint8_t* own = nullptr;
  LaneArray<std::uint8_t> other;
  /// These are filled in only where `tourney_round` has them.
  LaneArray<std::uint8_t> state;
  LaneArray<std::uint8_t> next_state;
  LaneArray<double> reward;

 private:
  struct Group {
    Group(const Rules& rules, CallMarker& marker, bool careful)
        : seat(rules, 0, live, marker, careful) {}
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group() { seat.destroy(); }

    std::uint32_t type = 0;
    std::uint32_t first_slot = 0;
    std::vector<Lane> lanes;
    LaneSpan live;
    Seat seat;
    /// The lanes that sit this meeting out.
    std::vector<std::uint32_t> resting;
    /// Whether the strategy sees to those itself. If not, `saved` has what each knew before.
    bool rests_itself = false;
    std::vector<std::string> saved;
  };

  struct Type {
    Type(const Rules& rules, const LoadedEntrant* entrant)
        : matches{{entrant, entrant}},
          batched{&matches, 0, &played, Streams(rules.seed, matches.seats, false)} {}
    PairingMatches matches;
    PlayResult played;
    BatchedPairing batched;
    Slots slots{};
  };

  void create(Group& group);
  bool takes_reward(Group& group, Sight sight);
  void start_meeting(Group& group, std::uint64_t meeting);
  static void bring_back_resting(Group& group);
  void act(Group& group, std::uint64_t round);

  const Rules* rules_;
  const kernels::Kernels* kernels_;
  CallMarker* marker_;
  std::deque<Type> types_;
  /// Unused where every move is executed as it was intended.
  LaneArray<std::uint8_t> executed_;
  std::deque<Group> groups_;
  bool backwards_ = true;
  std::vector<std::uint32_t> slot_of_;
};

}  // namespace tourney::host
