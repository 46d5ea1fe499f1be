#pragma once

#include <new>

#include "os/shared_memory.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// A TaskMarker in memory that a worker and its supervisor both see.
class SharedCallMarker {
 public:
  /// The supervisor creates it, and the worker opens it by its descriptor.
  SharedCallMarker() : memory_("call-marker", sizeof(TaskMarker)) {
    new (memory_.address()) TaskMarker;
  }
  explicit SharedCallMarker(Descriptor memory) : memory_(std::move(memory)) {}

  [[nodiscard]] int descriptor() const { return memory_.descriptor(); }
  TaskMarker& operator*() const { return *static_cast<TaskMarker*>(memory_.address()); }

 private:
  SharedMemory memory_;
};

}  // namespace tourney::host
