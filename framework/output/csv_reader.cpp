#include "output/csv_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "output/csv_writer.hpp"

namespace tourney::host {
namespace {

bool odd_quotes(const std::string& line) {
  const std::size_t first = line.find('"');
  return first != std::string::npos &&
         std::count(line.data() + first, line.data() + line.size(), '"') % 2 == 1;
}

}  // namespace

CsvReader::CsvReader(std::filesystem::path file) : file_(std::move(file)), block_(64 << 10) {
  stream_.rdbuf()->pubsetbuf(block_.data(), std::ssize(block_));
  stream_.open(file_, std::ios::binary);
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

bool CsvReader::next() {
  cells_.clear();
  unsplit_ = 0;
  do {
    if (!std::getline(stream_, row_)) return false;
    ++line_;
  } while (row_.empty() || row_ == "\r");
  for (bool open = odd_quotes(row_); open; ++line_) {
    std::string more;
    if (!std::getline(stream_, more)) refuse("a quote is not closed");
    open = !odd_quotes(more);
    (row_ += '\n') += more;
  }
  if (row_.ends_with('\r')) row_.pop_back();
  return true;
}

// A quoted cell only gets shorter, so it is unescaped where it stands.
bool CsvReader::split_one() {
  if (unsplit_ > row_.size()) return false;
  const std::size_t start = unsplit_;
  std::size_t end = start;
  if (row_[start] == '"') {
    for (++unsplit_; unsplit_ < row_.size(); row_[end++] = row_[unsplit_++]) {
      if (row_[unsplit_] == '"' && row_[++unsplit_] != '"') break;
    }
    if (unsplit_ < row_.size() && row_[unsplit_] != ',') refuse("text follows a closing quote");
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
