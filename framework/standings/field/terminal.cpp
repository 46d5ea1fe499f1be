#include "standings/field/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/text_table.hpp"

namespace tourney::host {

void print_ratings(std::FILE* out, const Tournament& tournament,
                   std::span<const Standing* const> shown) {
  if (!tournament.ratings) return;
  double scale = 0;
  bool copied = false;
  for (const Standing* standing : shown) {
    scale = std::max(scale, standing->size);
    copied |= standing->copies > 1;
  }
  TextTable table({{"Player", TextTable::Align::left},
                   {"Average payoff"},
                   {"Nash average"},
                   {"Nash weight"},
                   {"Alpha-rank"},
                   {copied ? "Copies" : ""}});
  for (const Standing* standing : shown) {
    table.add({(*tournament.entrants)[standing->entrant].name,
               rounded(standing->payoff.mean, scale), rounded(standing->nash_average.mean, scale),
               rounded(standing->nash_weight, 1), rounded(standing->alpha_rank.mean, 1),
               standing->copies > 1 ? std::to_string(standing->copies) : ""});
  }
  fmt::print(out, "\n");
  table.print(out);
}

}  // namespace tourney::host
