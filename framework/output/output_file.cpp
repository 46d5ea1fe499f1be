#include "output/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace tourney::host {

OutputFile::OutputFile(std::filesystem::path file)
    : file_(std::move(file)),
      draft_(file_.parent_path() / ("." + file_.filename().string() + ".part")),
      descriptor_(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::write_past_block(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t count = bytes.copy(&block_[filled_], block_size - filled_);
    bytes.remove_prefix(count);
    filled_ += count;
    if (filled_ == block_size) flush();
  }
}

void OutputFile::flush() {
  for (std::string_view bytes(block_.get(), std::exchange(filled_, 0)); !bytes.empty();) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::commit() {
  flush();
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + file_.string());
}

}  // namespace tourney::host
