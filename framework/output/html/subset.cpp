#include "output/html/subset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "output/csv_writer.hpp"
#include "output/json_text.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_combinations = 5'000;
constexpr std::size_t most_names = 2'000;

enum class Kind { name, text, figure };

struct Column {
  std::size_t index;
  Kind kind;
};

Kind kind_of(std::string_view column) {
  if (column == "player" || column == "opponent") return Kind::name;
  constexpr std::array<std::string_view, 7> texts = {"ending",   "action", "probe",  "reason",
                                                     "resident", "mutant", "invader"};
  return std::count(texts.begin(), texts.end(), column) > 0 ? Kind::text : Kind::figure;
}

/// Names come first, so that a row can be passed over before its figures are read.
std::vector<Column> choose(const CsvReader& table, std::size_t first,
                           const std::vector<std::string>& wanted) {
  std::vector<Column> chosen;
  for (std::size_t index = first; index < table.columns().size(); ++index) {
    const std::string& name = table.columns()[index];
    const Kind kind = kind_of(name);
    if (wanted.empty() || kind == Kind::name || name == "seat" || name == "pool" ||
        std::count(wanted.begin(), wanted.end(), name) > 0) {
      chosen.push_back({index, kind});
    }
  }
  std::stable_partition(chosen.begin(), chosen.end(),
                        [](const Column& column) { return column.kind == Kind::name; });
  return chosen;
}

/// Six digits are plenty for a chart, but large numbers keep theirs: they may be counts.
void append_figure(std::string& json, std::string_view cell) {
  const std::optional<double> value = csv_number(cell);
  if (!value) {
    json += cell.empty() ? "null" : json_string(cell);
    return;
  }
  std::array<char, 32> text{};
  const int digits = std::abs(*value) < 1000 ? 6 : 15;
  json.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), *value,
                                         std::chars_format::general, digits)
                               .ptr);
}

/// Rows, filed under the less prominent of their players.
class Shelves {
 public:
  Shelves(std::size_t bytes, std::size_t names) : room_(bytes), limit_(names) {}

  [[nodiscard]] std::size_t limit() const { return limit_; }
  /// The first pair of players is never given up, so it is cut short instead.
  [[nodiscard]] bool full() const { return used_ > room_; }

  void add(std::size_t player, const std::string& row) {
    if (shelves_.size() <= player) shelves_.resize(player + 1);
    shelves_[player] += row;
    used_ += row.size();
    while (full() && shelves_.size() > 2) {
      used_ -= shelves_.back().size();
      shelves_.pop_back();
      limit_ = shelves_.size();
    }
  }

  [[nodiscard]] std::string json() const {
    std::string rows;
    for (const std::string& shelf : shelves_) rows += shelf;
    if (!rows.empty()) rows.pop_back();
    return "[" + rows + "]";
  }

 private:
  std::size_t room_;
  std::size_t limit_;
  std::size_t used_ = 0;
  std::vector<std::string> shelves_;
};

void file_row(CsvReader& table, const std::vector<Column>& columns, std::size_t combination,
              Interner& names, Shelves& shelves) {
  std::string row;
  std::size_t least_prominent = 0;
  for (const Column& column : columns) {
    const std::string_view cell = table.cell(column.index);
    row += ',';
    if (column.kind == Kind::name) {
      const std::size_t player = names.number(cell, shelves.limit());
      if (player == Interner::none) return;
      least_prominent = std::max(least_prominent, player);
      row += std::to_string(player);
    } else if (column.kind == Kind::text) {
      row += json_string(cell);
    } else {
      append_figure(row, cell);
    }
  }
  table.cell(table.columns().size() - 1);
  shelves.add(least_prominent, fmt::format("[{}{}],", combination, row));
}

}  // namespace

void Combinations::check(const CsvReader& table) const {
  if (table.columns().size() <= keys_.size() ||
      !std::equal(keys_.begin(), keys_.end(), table.columns().begin())) {
    table.refuse("its first columns are not the manifest's swept keys");
  }
}

std::optional<std::size_t> Combinations::of(CsvReader& table) {
  bool same = last_.has_value();
  for (std::size_t key = 0; same && key < keys_.size(); ++key) {
    same = table.cell(key) == last_values_[key];
  }
  if (same) return last_;
  last_values_.clear();
  std::vector<std::string> values;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    values.push_back(json_string(last_values_.emplace_back(table.cell(key))));
  }
  const std::size_t number = known_.number(json_array(values), most_combinations);
  return last_ = number == Interner::none ? std::nullopt : std::optional(number);
}

std::string Combinations::json() const {
  return json_array({known_.texts().begin(), known_.texts().end()});
}

std::string excerpt(const std::filesystem::path& file, const std::vector<std::string>& columns,
                    std::size_t bytes, const ShownPlayers& cast, Combinations& combinations) {
  CsvReader table(file);
  combinations.check(table);
  const std::vector<Column> chosen = choose(table, combinations.keys(), columns);
  Interner names;
  for (const std::string& name : cast.names) names.number(name);
  Shelves shelves(bytes, cast.closed ? cast.names.size() : most_names);
  std::size_t total = 0;
  for (; table.next(); ++total) {
    if (shelves.full()) continue;
    if (const auto combination = combinations.of(table)) {
      file_row(table, chosen, *combination, names, shelves);
    }
  }

  std::vector<std::string> titles;
  titles.reserve(chosen.size());
  for (const Column& column : chosen) titles.push_back(json_string(table.columns()[column.index]));
  std::vector<std::string> shown;
  for (const std::string& name : names.texts()) {
    if (shown.size() < shelves.limit()) shown.push_back(json_string(name));
  }
  return fmt::format(R"({{"columns":{},"names":{},"total":{},"rows":{}}})", json_array(titles),
                     json_array(shown), total, shelves.json());
}

}  // namespace tourney::host
