#include "train/objective.hpp"

#include <algorithm>

namespace tourney::host::train {
namespace {

/// A part is a column of cases and a row of candidates. Cases are split first, which keeps batches
/// full.
struct Grid {
  Grid(const Request& request, std::size_t count)
      : columns(std::min(count, request.cases.size())),
        rows(std::min(count / columns, request.candidates.size())) {}
  std::size_t columns;
  std::size_t rows;
};

template <class Item>
std::vector<Item> every_nth(const std::vector<Item>& all, std::size_t first, std::size_t stride) {
  std::vector<Item> some;
  for (std::size_t i = first; i < all.size(); i += stride) some.push_back(all[i]);
  return some;
}

}  // namespace

void Incidents::add(const Incidents& more) {
  for (const Disqualification& fault : more.disqualified) {
    const auto same = [&](const Disqualification& known) { return known.entrant == fault.entrant; };
    if (std::none_of(disqualified.begin(), disqualified.end(), same)) disqualified.push_back(fault);
  }
  for (const std::string& name : more.irreproducible) {
    if (std::count(irreproducible.begin(), irreproducible.end(), name) == 0) {
      irreproducible.push_back(name);
    }
  }
  rounds_played += more.rounds_played;
  rounds_simulated += more.rounds_simulated;
}

Measurement Measurement::blank(const Request& request) {
  const std::size_t cells = request.candidates.size() * request.cases.size();
  return {std::vector<double>(cells),
          std::vector<std::uint8_t>(cells),
          std::vector<std::string>(request.candidates.size()),
          {}};
}

std::vector<Request> split(const Request& request, std::size_t count) {
  const Grid grid(request, count);
  std::vector<Request> parts;
  for (std::size_t part = 0; part < grid.rows * grid.columns; ++part) {
    parts.push_back({every_nth(request.candidates, part / grid.columns, grid.rows),
                     every_nth(request.cases, part % grid.columns, grid.columns), request.sample,
                     request.repetitions});
  }
  return parts;
}

Measurement join(const Request& request, std::size_t count, const std::vector<Measurement>& parts) {
  const Grid grid(request, count);
  const std::size_t cases = request.cases.size();
  Measurement whole = Measurement::blank(request);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Measurement& part = parts[index];
    std::size_t cell = 0;
    for (std::size_t row = 0; row < part.faults.size(); ++row) {
      const std::size_t candidate = index / grid.columns + row * grid.rows;
      if (whole.faults[candidate].empty()) whole.faults[candidate] = part.faults[row];
      for (std::size_t at = index % grid.columns; at < cases; at += grid.columns, ++cell) {
        whole.figures[candidate * cases + at] = part.figures[cell];
        whole.random[candidate * cases + at] = part.random[cell];
      }
    }
    whole.incidents.add(part.incidents);
  }
  return whole;
}

}  // namespace tourney::host::train
