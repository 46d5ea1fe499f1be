#include "os/output_relay.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "model/text/printable.hpp"

namespace tourney::host {

OutputRelay::OutputRelay() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot start a worker");
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
}

OutputRelay::~OutputRelay() { flush(); }

void OutputRelay::pass_on() {
  constexpr std::size_t longest_line = 64 << 10;
  int waiting = 0;
  if (ioctl(read_end(), FIONREAD, &waiting) != 0 || waiting == 0) return;
  const std::size_t before = unprinted_.size();
  unprinted_.resize(before + waiting);
  unprinted_.resize(before + std::max<ssize_t>(read(read_end(), &unprinted_[before], waiting), 0));
  print(unprinted_.rfind('\n') + 1);
  if (unprinted_.size() > longest_line) print(unprinted_.size());
}

void OutputRelay::flush() {
  pass_on();
  print(unprinted_.size());
}

void OutputRelay::print(std::size_t bytes) {
  if (bytes == 0) return;
  std::fputs(printable_lines({unprinted_.data(), bytes}).c_str(), stderr);
  unprinted_.erase(0, bytes);
}

}  // namespace tourney::host
