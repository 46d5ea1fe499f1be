#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "os/descriptor.hpp"

namespace tourney::host {

struct Message {
  enum class Kind : std::uint32_t {
    init,  ///< To a worker, once: what it may load.
    request,
    reply,
    done,
    failure,
    error  ///< The text of a SpecError.
  };
  Kind kind;
  /// Valid until the next `receive`.
  std::string_view body;
};

/// Messages over a stream socket. A worker's end blocks, and the supervisor's does not.
class Channel {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  [[nodiscard]] int descriptor() const { return socket_.number(); }

  void post(Message::Kind kind, std::string_view body);
  /// Sends as much of what was posted as the socket takes.
  void flush();
  [[nodiscard]] bool flushed() const { return outbox_.empty(); }

  /// Reads once. False if the other end has gone.
  bool receive();
  /// The next message that has arrived whole.
  std::optional<Message> next();

 private:
  Descriptor socket_;
  std::string outbox_;
  std::size_t sent_ = 0;
  std::string inbox_;
  std::size_t taken_ = 0;
  std::size_t filled_ = 0;
};

}  // namespace tourney::host
