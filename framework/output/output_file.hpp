#pragma once

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace tourney::host {

/// A file that appears whole, on `commit`, or not at all. A failed write throws std::system_error.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path file);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes) {
    while (bytes.size() > block_size - held_) bytes = fill_block(bytes);
    std::copy(bytes.begin(), bytes.end(), block_.get() + held_);
    held_ += bytes.size();
  }
  void commit();

 private:
  /// The system stores a large file fastest in large, whole blocks.
  static constexpr std::size_t block_size = 256 << 10;

  /// Writes a block that ends with the first of these bytes, and returns the rest.
  std::string_view fill_block(std::string_view bytes);
  void flush();
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::unique_ptr<char[]> block_ = std::make_unique_for_overwrite<char[]>(block_size);
  std::size_t held_ = 0;
  std::FILE* stream_;
};

}  // namespace tourney::host
