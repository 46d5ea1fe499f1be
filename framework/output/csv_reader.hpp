#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

/// Reads back what CsvWriter wrote, a row at a time. Damage throws SpecError.
class CsvReader {
 public:
  explicit CsvReader(std::filesystem::path file);
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader() = default;

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;
  [[nodiscard]] std::size_t require(std::string_view column) const;

  bool next();
  /// Valid until `next`. A row is split only as far as it is read, so passing over one is cheap.
  std::string_view cell(std::size_t column);
  double number(std::size_t column);

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  /// Where the first unread line ends that ends at `from` or later. The file's end will do.
  std::size_t line_end(std::size_t from);
  /// Moves the unread bytes to the buffer's start, and reads more. False if there are none.
  bool refill();
  bool split_one();

  std::filesystem::path file_;
  std::ifstream stream_;
  std::string buffer_;
  /// The bytes of the buffer that no row has taken.
  std::string_view unread_;
  /// Whether the buffer holds any quote. Most tables have none.
  bool has_quotes_ = false;
  std::vector<std::string> columns_;
  std::size_t line_ = 0;
  std::string_view row_;
  std::size_t unsplit_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace tourney::host
