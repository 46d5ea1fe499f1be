#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

class GuardedBatch;
struct WantedMove;

/// Gets the moves of a slow player's batch through SlowCalls.
///
/// A move's key hashes all that the player was given: its plugin, parameters and setup, its match's
/// stream, every round that it has seen, and its own earlier answers. So a kept move is read back
/// only for the very question that it answered.
class SlowSeat {
 public:
  /// Keeps references to `batch` and `setup`.
  SlowSeat(GuardedBatch& batch, const tourney_setup& setup, std::string_view plugin_hash);
  SlowSeat(const SlowSeat&) = delete;
  SlowSeat& operator=(const SlowSeat&) = delete;
  ~SlowSeat();

  /// Asks for each lane's move, and says whether all are known.
  bool ready(std::uint64_t round);
  /// Waits for them.
  tourney_status act(std::uint64_t round, std::uint8_t* moves);

  void see(bool opening, const tourney_round& round);
  /// Anything else that a lane is told, and that may change its moves.
  void tell(std::uint32_t lane, std::string_view news);
  void tell_all(std::string_view news);
  void retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes);

 private:
  struct Lane {
    /// The hash of all that it has been given.
    std::string history_hash;
    std::uint8_t last_move = 0;
    std::unique_ptr<WantedMove> wanted{};
  };

  void want(std::uint32_t lane, std::uint64_t round);
  tourney_status take(std::uint32_t lane, std::uint8_t& move);
  [[nodiscard]] std::uint8_t replacement(const Lane& lane, const std::string& key) const;

  GuardedBatch& batch_;
  const tourney_setup& setup_;
  /// The meter names it as the batch is created, and not when a move is wanted.
  std::int32_t output_owner_;
  std::vector<Lane> lanes_;
};

}  // namespace tourney::host
