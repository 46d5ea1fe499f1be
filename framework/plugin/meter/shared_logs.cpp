#include "plugin/meter/shared_logs.hpp"

#include <algorithm>

namespace tourney::host {
namespace {

constexpr std::size_t kept = EntryLog::kept_bytes;

}  // namespace

void EntryLog::append(const EntryLog& later) {
  seconds += later.seconds;
  moves += later.moves;
  printed += later.printed;
  const std::size_t room = kept - std::min(kept, head.size());
  head += later.head.substr(0, room);
  tail += later.head.substr(std::min(room, later.head.size())) + later.tail;
  tail.erase(0, tail.size() - std::min(kept, tail.size()));
}

void SharedLogs::Slot::print(std::string_view text, std::uint64_t lost) {
  const std::uint64_t start = printed.fetch_add(lost + text.size()) + lost;
  for (std::size_t i = 0; i < text.size() && start + i < kept; ++i) head[start + i] = text[i];
  for (std::size_t i = text.size() - std::min(kept, text.size()); i < text.size(); ++i) {
    tail[(start + i) % kept] = text[i];
  }
}

EntryLog SharedLogs::Slot::read() const {
  EntryLog log{static_cast<double>(nanoseconds) / 1e9, moves, printed, {}, {}};
  log.head.assign(head.data(), std::min<std::uint64_t>(kept, log.printed));
  const std::uint64_t last = std::min<std::uint64_t>(kept, log.printed - log.head.size());
  for (std::uint64_t i = log.printed - last; i < log.printed; ++i) log.tail += tail[i % kept];
  return log;
}

void SharedLogs::show_output() const {
  for (Slot& slot : slots()) slot.to_terminal = true;
}

}  // namespace tourney::host
