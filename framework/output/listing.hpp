#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "output/text_table.hpp"

namespace tourney::host {

/// The columns, after one for each swept key.
std::vector<TextTable::Column> with_sweep_keys(const Spec& spec,
                                               std::vector<TextTable::Column> columns);

/// Such as "... and 3 more rows in FILE", unless the count is 0.
void print_left_out(std::FILE* out, std::size_t count, const char* noun, const std::string& file);

/// Some rows of a result file on the terminal, with a leading column for each swept key. They are
/// the first rows of each tournament, and a long sweep is thinned evenly.
class Listing {
 public:
  Listing(const Spec& spec, std::string title, std::string file,
          std::vector<TextTable::Column> columns);

  /// `cells` is called only for a row that will be shown.
  void add(std::size_t tournament, const std::function<std::vector<std::string>()>& cells);
  /// Prints nothing if there are no rows.
  void print(std::FILE* out) const;
  /// The scale for a column of payoffs, whichever tournament a row is from.
  [[nodiscard]] double payoff_scale() const { return payoff_scale_; }

 private:
  const Spec* spec_;
  std::string title_;
  std::string file_;
  TextTable table_;
  /// How many more rows each tournament may show.
  std::vector<std::size_t> room_;
  double payoff_scale_;
  std::size_t rows_ = 0;
  std::size_t shown_ = 0;
};

/// The numbers from 0 to `count` - 1, in descending order of `figure`.
std::vector<std::size_t> falling_order(std::size_t count,
                                       const std::function<double(std::size_t)>& figure);

}  // namespace tourney::host
