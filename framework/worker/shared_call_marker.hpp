#pragma once

#include <sys/mman.h>

#include <new>

#include "os/descriptor.hpp"
#include "worker/task_failure.hpp"

namespace tourney::run {

/// Whereabouts in memory that a worker and its supervisor both see.
class SharedWhereabouts {
 public:
  /// The supervisor makes them, and the worker opens them.
  SharedWhereabouts() : memory_(checked(memfd_create("whereabouts", MFD_CLOEXEC), failure)) {
    checked(ftruncate(descriptor(), sizeof *whereabouts_), failure);
    whereabouts_ = new (map()) Trail;
  }
  explicit SharedWhereabouts(Descriptor memory)
      : memory_(std::move(memory)), whereabouts_(static_cast<Trail*>(map())) {}
  ~SharedWhereabouts() { munmap(whereabouts_, sizeof *whereabouts_); }

  [[nodiscard]] int descriptor() const { return memory_.number(); }
  Trail& operator*() const { return *whereabouts_; }

 private:
  static constexpr const char* failure = "cannot share memory with a worker";

  [[nodiscard]] void* map() const {
    void* address =
        mmap(nullptr, sizeof *whereabouts_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor(), 0);
    checked(address == MAP_FAILED ? -1 : 0, failure);
    return address;
  }

  Descriptor memory_;
  Trail* whereabouts_ = nullptr;
};

}  // namespace tourney::run
