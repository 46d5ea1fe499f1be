#include "worker/channel.hpp"

#include <sys/socket.h>

#include <cstring>

namespace tourney::host {
namespace {

struct Header {
  Message::Kind kind;
  std::uint32_t size;
};

}  // namespace

void Channel::post(Message::Kind kind, std::string_view body) {
  const Header header{kind, static_cast<std::uint32_t>(body.size())};
  outbox_.append(reinterpret_cast<const char*>(&header), sizeof header).append(body);
  flush();
}

void Channel::flush() {
  while (sent_ < outbox_.size()) {
    const auto count = send(descriptor(), &outbox_[sent_], outbox_.size() - sent_, MSG_NOSIGNAL);
    if (count >= 0) {
      sent_ += count;
    } else if (errno == EAGAIN) {
      return;
    } else if (errno != EINTR) {
      break;  // The other end has gone, as `receive` will say.
    }
  }
  outbox_.clear();
  sent_ = 0;
}

bool Channel::receive() {
  if (taken_ > 0) std::memmove(inbox_.data(), &inbox_[taken_], filled_ - taken_);
  filled_ -= std::exchange(taken_, 0);
  constexpr std::size_t room = 64 << 10;
  if (inbox_.size() < filled_ + room) inbox_.resize(filled_ + filled_ / 2 + room);
  const auto count = recv(descriptor(), &inbox_[filled_], inbox_.size() - filled_, 0);
  if (count < 0) return errno == EAGAIN || errno == EINTR;
  filled_ += count;
  return count > 0;
}

std::optional<Message> Channel::next() {
  Header header{};
  if (filled_ - taken_ < sizeof header) return std::nullopt;
  std::memcpy(&header, &inbox_[taken_], sizeof header);
  if (filled_ - taken_ - sizeof header < header.size) return std::nullopt;
  taken_ += sizeof header + header.size;
  return Message{header.kind, {&inbox_[taken_ - header.size], header.size}};
}

}  // namespace tourney::host
