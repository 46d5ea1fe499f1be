#include "os/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

namespace tourney::host {

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

std::string read_file(const std::filesystem::path& file, std::size_t limit) {
  constexpr std::size_t block = 64 << 10;
  const std::string failure = "cannot read " + file.string();
  const Descriptor opened(checked(open(file.c_str(), O_RDONLY | O_CLOEXEC), failure));
  std::string bytes;
  for (std::size_t got = 1; got > 0 && bytes.size() <= limit;) {
    const std::size_t had = bytes.size();
    bytes.resize(had + std::min(block, limit + 1 - had));
    got = checked(read(opened.number(), &bytes[had], bytes.size() - had), failure);
    bytes.resize(had + got);
  }
  return bytes;
}

std::optional<Descriptor> try_lock(const std::filesystem::path& file) {
  const std::string folder = file.parent_path();
  while (true) {
    Descriptor held(checked(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                            "cannot write to " + folder));
    const int result = flock(held.number(), LOCK_EX | LOCK_NB);
    if (result != 0 && errno == EWOULDBLOCK) return std::nullopt;
    checked(result, "cannot lock " + folder);
    // Its last holder may have deleted it since it was opened.
    struct stat status {};
    if (fstat(held.number(), &status) != 0 || status.st_nlink > 0) return held;
  }
}

Descriptor file_in_memory(std::string_view bytes) {
  Descriptor file(checked(memfd_create("tourney", MFD_CLOEXEC), "cannot copy"));
  if (!write_all(file.number(), bytes)) checked(-1, "cannot copy");
  return file;
}

void wait_for_disk(const std::filesystem::path& file) {
  const std::string failure = "cannot write " + file.string();
  const Descriptor opened(checked(open(file.c_str(), O_RDONLY | O_CLOEXEC), failure));
  // Some file systems cannot sync a folder.
  if (fsync(opened.number()) != 0 && errno != EINVAL) checked(-1, failure);
}

}  // namespace tourney::host
