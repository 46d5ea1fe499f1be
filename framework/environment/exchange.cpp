#include "environment/exchange.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "model/error.hpp"
#include "model/seat_view.hpp"
#include "os/descriptor.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_megabytes = 1024;
constexpr std::size_t cache_line = 64;

}  // namespace

std::vector<std::uint32_t> EnvironmentSettings::opponent_seats(const Game& game) const {
  std::vector<std::uint32_t> seats;
  for (std::uint32_t seat = 0; seat < game.seats(); ++seat) {
    if (std::count(agent_seats.begin(), agent_seats.end(), seat) == 0) seats.push_back(seat);
  }
  return seats;
}

Exchange::Exchange(const Rules& rules, const EnvironmentSettings& settings) {
  for (const std::uint32_t seat : settings.agent_seats) {
    const SeatView view(rules.game, seat);
    std::vector<std::uint32_t> counts(view.actions.size());
    std::transform(view.actions.begin(), view.actions.end(), counts.begin(),
                   [](const auto& names) { return static_cast<std::uint32_t>(names.size()); });
    layouts.emplace_back(counts, settings.memory, rules.game.state_count(), rules.game.start,
                         rules.reveal.rounds ? rules.rounds : 0);
  }
  lay_out(rules, settings);
  if (size_ >> 20U >= most_megabytes) {
    throw SpecError(fmt::format(
        "the observations would take {} MB, and the limit is {}; lower `num_envs` or `memory`",
        size_ >> 20U, most_megabytes));
  }
  constexpr const char* failure = "cannot share memory with the caller";
  checked(ftruncate(settings.shared_memory, static_cast<off_t>(size_)), failure);
  memory_.emplace(Descriptor(checked(fcntl(settings.shared_memory, F_DUPFD_CLOEXEC, 0), failure)));
  lay_out(rules, settings);
}

template <class T>
T* Exchange::add(std::string name, const char* type, std::vector<std::size_t> shape) {
  std::size_t bytes = sizeof(T);
  for (const std::size_t length : shape) bytes *= length;
  const std::size_t offset = size_;
  size_ += (bytes + cache_line - 1) / cache_line * cache_line;
  arrays.push_back({std::move(name), type, std::move(shape), offset});
  return memory_ ? reinterpret_cast<T*>(static_cast<char*>(memory_->address()) + offset) : nullptr;
}

void Exchange::lay_out(const Rules& rules, const EnvironmentSettings& settings) {
  const std::size_t count = settings.count;
  const std::size_t agents = layouts.size();
  size_ = 0;
  arrays.clear();
  resets = add<std::uint8_t>("resets", "u1", {count});
  seeds = add<std::uint64_t>("seeds", "u8", {count});
  actions = add<std::uint8_t>("actions", "u1", {agents, count});
  observations.resize(agents);
  for (std::size_t agent = 0; agent < agents; ++agent) {
    observations[agent] = add<std::int64_t>(fmt::format("observations {}", agent), "i8",
                                            {count, layouts[agent].columns()});
  }
  rewards = add<double>("rewards", "f8", {agents, count});
  terminated = add<std::uint8_t>("terminated", "?", {count});
  truncated = add<std::uint8_t>("truncated", "?", {count});
  changed = add<std::uint8_t>("changed", "?", {count});
  any_changed = add<std::uint8_t>("any changed", "?", {1});
  seated = add<std::uint32_t>("seated", "u4", {count, rules.game.seats()});
}

}  // namespace tourney::host
