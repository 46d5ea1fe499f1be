#include "output/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace tourney::host {

OutputFile::OutputFile(std::filesystem::path file)
    : file_(std::move(file)),
      draft_(file_.parent_path() / ("." + file_.filename().string() + ".part")),
      stream_(std::fopen(draft_.c_str(), "we")) {
  if (stream_ == nullptr) fail();
  std::setvbuf(stream_, buffer_.data(), _IOFBF, buffer_.size());
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (fwrite_unlocked(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::commit() {
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + file_.string());
}

}  // namespace tourney::host
