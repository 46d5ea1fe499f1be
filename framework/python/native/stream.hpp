// Python code draws from the stream of whichever player is being called, so one generator object,
// even a global one, serves every match.
#pragma once

#include <Python.h>

#include <cstdint>
#include <tourney/random.hpp>

namespace tourney::host::python {

/// While it lives, draws come from the stream of the match in `lane`. `position` is that stream's.
class ActiveStream {
 public:
  ActiveStream(std::uint64_t& position, const tourney_host& host, std::uint32_t lane);
  ActiveStream(const ActiveStream&) = delete;
  ActiveStream& operator=(const ActiveStream&) = delete;
  ~ActiveStream();

  [[nodiscard]] Random& random() { return random_; }
  [[nodiscard]] std::uint64_t& position() const { return *position_; }
  [[nodiscard]] const tourney_host& host() const { return *host_; }

 private:
  std::uint64_t* position_;
  const tourney_host* host_;
  Random random_;
  ActiveStream* outer_;
};

/// From now on no thread but this one draws from a match's stream, or changes which one is active.
/// The threads of a slow player run while other players are being called.
void keep_other_threads_apart();

/// The module's functions that draw, ending with an empty entry.
PyMethodDef* stream_functions();

}  // namespace tourney::host::python
