#include "output/html/combinations.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "model/suite.hpp"
#include "output/thinning.hpp"
#include "tally/interner.hpp"

namespace tourney::host {
namespace {

/// A page holds as many combinations as make `most_rows` in the first table, but at least
/// `least_combinations`.
constexpr std::size_t most_rows = 5'000;
constexpr std::size_t least_combinations = 1'000;

}  // namespace

Combinations::Combinations(std::vector<std::string> keys, const std::filesystem::path& folder,
                           const TableSchemas& tables)
    : keys_(std::move(keys)), dropped_(keys_.size()) {
  if (keys_.empty()) return;
  std::size_t rows = 0;
  for (const TableSchema* schema : tables) {
    if (schema->page.weight == 0) continue;
    CsvReader table(folder / schema->file);
    start(table);
    for (rows = 0; table.next(); ++rows) {
      if (read(table)) places_.try_emplace(last_, places_.size());
    }
    if (rows > 0 && in_table_ == keys_.size()) break;
  }
  if (rows > 0) thin(std::clamp(most_rows * places_.size() / rows, least_combinations, most_rows));
}

void Combinations::thin(std::size_t most) {
  if (places_.size() <= most) return;
  std::vector<const Values*> in_order(places_.size());
  for (const auto& [values, place] : places_) in_order[place] = &values;
  std::vector<Interner> values(keys_.size());
  std::vector<std::size_t> kept;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    for (const Values* combination : in_order) values[key].number((*combination)[key]);
    kept.push_back(values[key].texts().size());
  }
  while (std::accumulate(kept.begin(), kept.end(), 1.0, std::multiplies()) >
         static_cast<double>(most)) {
    --*std::max_element(kept.begin(), kept.end());
  }
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    const auto& texts = values[key].texts();
    dropped_[key].insert(texts.begin(), texts.end());
    for (const std::size_t i : evenly_spaced(texts.size(), kept[key]))
      dropped_[key].erase(texts[i]);
  }
}

std::size_t Combinations::start(const CsvReader& table) {
  const std::vector<std::string>& columns = table.columns();
  const bool pooled =
      has_suite(keys_) && std::count(columns.begin(), columns.end(), suite_key) == 0;
  in_table_ = keys_.size() - (pooled ? 1 : 0);
  last_.assign(keys_.size(), "");
  at_start_ = true;
  if (columns.size() <= in_table_ ||
      !std::equal(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(in_table_),
                  keys_.begin())) {
    table.refuse("its first columns are not the manifest's swept keys");
  }
  return in_table_;
}

bool Combinations::read(CsvReader& table) {
  bool changed = std::exchange(at_start_, false);
  for (std::size_t key = 0; key < in_table_; ++key) {
    const std::string_view cell = table.cell(key);
    if (cell == last_[key]) continue;
    last_[key] = cell;
    changed = true;
  }
  return changed;
}

std::optional<std::size_t> Combinations::of(CsvReader& table) {
  if (!read(table)) return last_number_;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    if (dropped_[key].contains(last_[key])) return last_number_ = std::nullopt;
  }
  if (const auto known = numbers_.find(last_); known != numbers_.end()) {
    return last_number_ = known->second;
  }
  // Only tables that disagree about the sweep get this far with so many.
  if (values_.size() == most_rows) return last_number_ = std::nullopt;
  places_.try_emplace(last_, places_.size());
  last_number_ = numbers_[last_] = values_.size();
  values_.push_back(last_);
  return last_number_;
}

nlohmann::json Combinations::json() const {
  nlohmann::json places = nlohmann::json::array();
  for (const Values& values : values_) places.push_back(places_.at(values));
  nlohmann::json dropped = nlohmann::json::array();
  for (const auto& values : dropped_) dropped.push_back(values.size());
  return {{"values", values_}, {"places", places}, {"dropped", dropped}};
}

}  // namespace tourney::host
