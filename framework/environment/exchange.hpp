#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "environment/observation.hpp"
#include "model/rules.hpp"
#include "os/shared_memory.hpp"

namespace tourney::host {

/// What the caller of some environments chooses, besides the spec.
struct EnvironmentSettings {
  std::uint32_t count = 1;
  /// The seats whose moves the caller makes, which hold its *agents*. The others hold opponents.
  std::vector<std::uint32_t> agent_seats;
  /// The agents' name as entrants, from which their random streams follow.
  std::string agent_name;
  /// The rounds in an observation.
  std::uint32_t memory = 1;
  /// How many episodes that begin in the same step take their opponents from one draw.
  std::uint32_t per_draw = 1;
  /// Inherited from the caller: the socket for its requests, and the memory of the Exchange.
  int socket = -1;
  int shared_memory = -1;

  [[nodiscard]] std::vector<std::uint32_t> opponent_seats(const Game& game) const;
  void serialize(auto& archive) {
    archive(count, agent_seats, agent_name, memory, per_draw, socket, shared_memory);
  }
};

/// The arrays that environments share with their caller, which is another process. The two take
/// turns with them.
class Exchange {
 public:
  /// Tells the caller where one lies. `type` is NumPy's code for its elements.
  struct Array {
    std::string name;
    std::string type;
    std::vector<std::size_t> shape;
    std::size_t offset;
  };
  /// What a reset does with one environment.
  enum Reset : std::uint8_t { leave, restart, reseed };

  /// Sizes the memory and maps it. Throws SpecError if it would be too large.
  Exchange(const Rules& rules, const EnvironmentSettings& settings);

  std::vector<Array> arrays;
  /// [agent]
  std::vector<ObservationLayout> layouts;

  // The caller writes these.
  std::uint8_t* resets = nullptr;   ///< [environment]
  std::uint64_t* seeds = nullptr;   ///< [environment]
  std::uint8_t* actions = nullptr;  ///< [agent][environment]

  // The environments write these.
  std::vector<std::int64_t*> observations;  ///< [agent], then [environment][column]
  double* rewards = nullptr;                ///< [agent][environment]
  std::uint8_t* terminated = nullptr;       ///< [environment]
  std::uint8_t* truncated = nullptr;        ///< [environment]
  /// [environment]: whether the last request began or ended an episode there.
  std::uint8_t* changed = nullptr;
  /// Whether it did so anywhere.
  std::uint8_t* any_changed = nullptr;
  /// [environment][seat]: the entrant in each seat that holds an opponent.
  std::uint32_t* seated = nullptr;

 private:
  /// Sets `arrays`, the size and, once the memory is mapped, the pointers.
  void lay_out(const Rules& rules, const EnvironmentSettings& settings);
  template <class T>
  T* add(std::string name, const char* type, std::vector<std::size_t> shape);

  std::optional<SharedMemory> memory_;
  std::size_t size_ = 0;
};

}  // namespace tourney::host
