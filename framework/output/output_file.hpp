#pragma once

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
    if (bytes.size() >= block_size - filled_) return write_past_block(bytes);
    filled_ += bytes.copy(&block_[filled_], bytes.size());
  }
  void commit();

 private:
  /// Linux takes whole, aligned blocks of this size half again as fast as ragged ones.
  static constexpr std::size_t block_size = 64 << 10;

  void write_past_block(std::string_view bytes);
  void flush();
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::unique_ptr<char[]> block_ = std::make_unique_for_overwrite<char[]>(block_size);
  std::size_t filled_ = 0;
  int descriptor_;
};

}  // namespace tourney::host
