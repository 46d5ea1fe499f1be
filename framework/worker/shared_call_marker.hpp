#pragma once

#include <sys/mman.h>

#include <new>

#include "os/descriptor.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// A TaskMarker in memory that a worker and its supervisor both see.
class SharedCallMarker {
 public:
  /// The supervisor creates it, and the worker opens it by its descriptor.
  SharedCallMarker() : memory_(checked(memfd_create("call-marker", MFD_CLOEXEC), failure)) {
    checked(ftruncate(descriptor(), sizeof *marker_), failure);
    marker_ = new (map()) TaskMarker;
  }
  explicit SharedCallMarker(Descriptor memory)
      : memory_(std::move(memory)), marker_(static_cast<TaskMarker*>(map())) {}
  ~SharedCallMarker() { munmap(marker_, sizeof *marker_); }

  [[nodiscard]] int descriptor() const { return memory_.number(); }
  TaskMarker& operator*() const { return *marker_; }

 private:
  static constexpr const char* failure = "cannot share memory with a worker";

  [[nodiscard]] void* map() const {
    void* address =
        mmap(nullptr, sizeof *marker_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor(), 0);
    checked(address == MAP_FAILED ? -1 : 0, failure);
    return address;
  }

  Descriptor memory_;
  TaskMarker* marker_ = nullptr;
};

}  // namespace tourney::host
