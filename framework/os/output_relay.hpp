#pragma once

#include <string>

#include "os/descriptor.hpp"

namespace tourney::host {

/// A pipe for what a worker prints. The supervisor passes the text on to its own standard error,
/// in whole lines and without control characters.
class OutputRelay {
 public:
  OutputRelay();
  OutputRelay(const OutputRelay&) = delete;
  OutputRelay& operator=(const OutputRelay&) = delete;
  ~OutputRelay();

  /// For `poll`.
  [[nodiscard]] int read_end() const { return read_end_.number(); }
  /// For the worker. It stays open here too, so that the pipe never reports a hang-up.
  [[nodiscard]] int write_end() const { return write_end_.number(); }

  /// Passes on the lines that are in the pipe now, without waiting for more.
  void pass_on();
  /// The same, with a last line that is unfinished.
  void flush();

 private:
  void print(std::size_t bytes);

  Descriptor read_end_;
  Descriptor write_end_;
  std::string unprinted_;
};

}  // namespace tourney::host
