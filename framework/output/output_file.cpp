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
  std::setvbuf(stream_, nullptr, _IONBF, 0);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

std::string_view OutputFile::fill_block(std::string_view bytes) {
  const std::size_t room = block_size - held_;
  write(bytes.substr(0, room));
  flush();
  return bytes.substr(room);
}

void OutputFile::flush() {
  if (std::fwrite(block_.get(), 1, held_, stream_) != held_) fail();
  held_ = 0;
}

void OutputFile::commit() {
  flush();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (std::rename(draft_.c_str(), file_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + file_.string());
}

}  // namespace tourney::host
