#include "output/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "model/error.hpp"
#include "output/csv_writer.hpp"

namespace tourney::host {

CsvReader::CsvReader(std::filesystem::path file)
    : file_(std::move(file)), stream_(file_, std::ios::binary), buffer_(64 << 10, '\0') {
  if (!next()) throw SpecError(file_.string() + ": the file is missing or empty");
  // A spreadsheet may have saved it with a byte-order mark.
  if (row_.starts_with("\xEF\xBB\xBF")) unsplit_ = 3;
  while (split_one()) columns_.emplace_back(cells_.back());
}

std::optional<std::size_t> CsvReader::find(std::string_view column) const {
  const auto found = std::find(columns_.begin(), columns_.end(), column);
  if (found == columns_.end()) return std::nullopt;
  return found - columns_.begin();
}

std::size_t CsvReader::require(std::string_view column) const {
  const std::optional<std::size_t> found = find(column);
  if (!found) refuse(fmt::format("the column {} is missing", column));
  return *found;
}

bool CsvReader::refill() {
  const std::size_t kept = unread_.size();
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  if (2 * kept > buffer_.size()) buffer_.resize(2 * kept);
  stream_.read(&buffer_[kept], static_cast<std::streamsize>(buffer_.size() - kept));
  unread_ = {buffer_.data(), kept + stream_.gcount()};
  has_quotes_ = unread_.find('"') != std::string_view::npos;
  return unread_.size() > kept;
}

std::size_t CsvReader::line_end(std::size_t from) {
  std::size_t end = unread_.find('\n', from);
  while (end == std::string_view::npos && refill()) end = unread_.find('\n', from);
  return std::min(end, unread_.size());
}

bool CsvReader::next() {
  cells_.clear();
  unsplit_ = 0;
  do {
    std::size_t end = line_end(0);
    if (unread_.empty()) return false;
    ++line_;
    const auto quotes_from = [&](std::size_t from) {
      return std::count(unread_.begin() + from, unread_.begin() + end, '"');
    };
    for (auto quotes = has_quotes_ ? quotes_from(0) : 0; quotes % 2 == 1; ++line_) {
      const std::size_t from = end + 1;
      end = line_end(from);
      if (from >= unread_.size()) refuse("a quote is not closed");
      quotes += quotes_from(from);
    }
    row_ = unread_.substr(0, end);
    unread_.remove_prefix(std::min(end + 1, unread_.size()));
    if (row_.ends_with('\r')) row_.remove_suffix(1);
  } while (row_.empty());
  return true;
}

// A quoted cell only gets shorter, so it is unescaped where it stands.
bool CsvReader::split_one() {
  if (unsplit_ > row_.size()) return false;
  const std::size_t start = unsplit_;
  std::size_t end = start;
  if (row_.substr(start).starts_with('"')) {
    char* const row = &buffer_[row_.data() - buffer_.data()];
    for (++unsplit_; unsplit_ < row_.size(); row[end++] = row[unsplit_++]) {
      if (row[unsplit_] == '"' && !row_.substr(++unsplit_).starts_with('"')) break;
    }
    if (unsplit_ < row_.size() && row[unsplit_] != ',') refuse("text follows a closing quote");
  } else {
    end = unsplit_ = std::min(row_.find(',', start), row_.size());
  }
  ++unsplit_;
  std::string_view text(row_.data() + start, end - start);
  if (text.starts_with('\'')) text.remove_prefix(1);
  cells_.push_back(text);
  return true;
}

std::string_view CsvReader::cell(std::size_t column) {
  while (cells_.size() <= column) {
    if (!split_one()) refuse("the row has too few cells");
  }
  return cells_[column];
}

double CsvReader::number(std::size_t column) {
  const std::optional<double> value = csv_number(cell(column));
  if (!value) refuse(fmt::format("{} is not a number", columns_[column]));
  return *value;
}

void CsvReader::refuse(const std::string& cause) const {
  throw SpecError(fmt::format("{}:{}: {}", file_.string(), line_, cause));
}

}  // namespace tourney::host
