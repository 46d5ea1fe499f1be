#include "output/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/game_table.hpp"
#include "output/thinning.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

constexpr std::size_t most_rows = 24;

}  // namespace

std::vector<TextTable::Column> with_sweep_keys(const Spec& spec,
                                               std::vector<TextTable::Column> columns) {
  auto place = columns.begin();
  for (const std::string& key : spec.sweep_keys) place = columns.insert(place, {key}) + 1;
  return columns;
}

void print_left_out(std::FILE* out, std::size_t count, const char* noun, const std::string& file) {
  if (count > 0) fmt::print(out, "  ... and {} in {}\n", counted(count, noun), file);
}

Listing::Listing(const Spec& spec, std::string title, std::string file,
                 std::vector<TextTable::Column> columns)
    : spec_(&spec),
      title_(std::move(title)),
      file_(std::move(file)),
      table_(with_sweep_keys(spec, std::move(columns))),
      room_(spec.tournaments.size()) {
  const std::vector<std::size_t> shown = evenly_spaced(room_.size(), most_rows);
  std::vector<double> scales;
  for (const std::size_t tournament : shown) {
    room_[tournament] = most_rows / shown.size();
    scales.push_back(largest_payoff(spec.tournaments[tournament].rules.game));
  }
  payoff_scale_ = shared_scale(scales);
}

void Listing::add(std::size_t tournament, const std::function<std::vector<std::string>()>& cells) {
  ++rows_;
  if (room_[tournament] == 0) return;
  --room_[tournament];
  std::vector<std::string> row = spec_->tournaments[tournament].sweep_values;
  for (std::string& cell : cells()) row.push_back(std::move(cell));
  table_.add(std::move(row));
  ++shown_;
}

void Listing::print(std::FILE* out) const {
  if (shown_ == 0) return;
  fmt::print(out, "\n{}\n", title_);
  table_.print(out);
  print_left_out(out, rows_ - shown_, "more row", file_);
}

std::vector<std::size_t> falling_order(std::size_t count,
                                       const std::function<double(std::size_t)>& figure) {
  // Single precision, so that figures which differ only by rounding keep their order.
  std::vector<std::pair<float, std::size_t>> keys;
  keys.reserve(count);
  for (std::size_t i = 0; i < count; ++i) keys.emplace_back(-figure(i), i);
  std::sort(keys.begin(), keys.end());
  std::vector<std::size_t> order;
  order.reserve(count);
  for (const auto& key : keys) order.push_back(key.second);
  return order;
}

}  // namespace tourney::host
