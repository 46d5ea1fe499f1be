#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include <cstddef>

#include "os/descriptor.hpp"

namespace tourney::host {

/// A file in memory that a supervisor and its workers both map.
class SharedMemory {
 public:
  /// Creates it, full of zeros. Nothing can shorten it, which would crash those that map it.
  SharedMemory(const char* name, std::size_t bytes)
      : file_(checked(memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING), failure)), size_(bytes) {
    checked(ftruncate(descriptor(), static_cast<off_t>(bytes)), failure);
    checked(fcntl(descriptor(), F_ADD_SEALS, F_SEAL_SHRINK), failure);
    map();
  }
  /// Opens one that was inherited.
  explicit SharedMemory(Descriptor file)
      : file_(std::move(file)), size_(checked(lseek(descriptor(), 0, SEEK_END), failure)) {
    map();
  }
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory() { munmap(address_, size_); }

  [[nodiscard]] int descriptor() const { return file_.number(); }
  [[nodiscard]] void* address() const { return address_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr const char* failure = "cannot share memory with a worker";

  void map() {
    address_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor(), 0);
    checked(address_ == MAP_FAILED ? -1 : 0, failure);
  }

  Descriptor file_;
  std::size_t size_;
  void* address_ = nullptr;
};

}  // namespace tourney::host
