#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

namespace tourney::host {

/// A file that appears whole, on `commit`, or not at all. A failed write throws std::system_error.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path file);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  /// Larger than stdio's own, so that a large table takes fewer system calls.
  std::vector<char> buffer_ = std::vector<char>(64 << 10);
  std::FILE* stream_;
};

}  // namespace tourney::host
