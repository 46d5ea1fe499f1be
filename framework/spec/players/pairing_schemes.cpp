#include "spec/players/pairing_schemes.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <unordered_map>

namespace tourney::host::pairing_schemes {
namespace {

using Numbers = std::vector<std::uint64_t>;

Pairings without(Pairings all, Numbers dropped) {
  std::sort(dropped.begin(), dropped.end());
  // Each becomes the count of the kept pairings before it.
  for (std::size_t i = 0; i < dropped.size(); ++i) dropped[i] -= i;
  const std::uint64_t size = all.size() - dropped.size();
  return {size, [all = std::move(all), dropped = std::move(dropped)](std::uint64_t number) {
            return all[number + (std::upper_bound(dropped.begin(), dropped.end(), number) -
                                 dropped.begin())];
          }};
}

}  // namespace

void sort_by_name(Group& group, const std::vector<Entrant>& entrants) {
  std::sort(group.begin(), group.end(),
            [&](auto a, auto b) { return entrants[a].name < entrants[b].name; });
}

double count_multisets(std::size_t members, std::size_t seats) {
  double count = 1;
  for (std::size_t seat = 0; seat < seats; ++seat) count = count * (members + seat) / (seat + 1);
  return count;
}

// The combinatorial number system, counted from the end so that the last seat changes fastest.
Pairings multisets(Group members, std::size_t seats, bool self_play) {
  // ways[seat][n]: the ways to fill that seat and the later ones from the last n members.
  std::vector<Numbers> ways(seats, Numbers(members.size() + 1));
  std::iota(ways.back().begin(), ways.back().end(), 0);
  for (std::size_t seat = seats - 1; seat > 0; --seat) {
    std::partial_sum(ways[seat].begin(), ways[seat].end(), ways[seat - 1].begin());
  }
  const std::uint64_t size = ways.front().back();
  Numbers self_pairings;
  for (std::size_t n = 1; !self_play && n <= members.size(); ++n)
    self_pairings.push_back(size - ways[0][n]);
  Pairings all(size, [size, members = std::move(members), ways](std::uint64_t number) {
    Pairing pairing;
    pairing.reserve(ways.size());
    std::uint64_t later = size - 1 - number;
    for (const Numbers& counts : std::span(ways).first(ways.size() - 1)) {
      const auto n = std::upper_bound(counts.begin(), counts.end(), later) - counts.begin();
      later -= counts[n - 1];
      pairing.push_back(members[members.size() - n]);
    }
    pairing.push_back(members[members.size() - 1 - later]);
    return pairing;
  });
  return without(std::move(all), std::move(self_pairings));
}

Pairings arrangements(Group members, std::size_t seats, bool self_play) {
  std::uint64_t size = 1;
  std::uint64_t ones = 0;
  for (std::size_t seat = 0; seat < seats; ++seat, size *= members.size()) ones += size;
  Numbers self_pairings;
  for (std::size_t i = 0; !self_play && i < members.size(); ++i) self_pairings.push_back(i * ones);
  Pairings all(size, [seats, members = std::move(members)](std::uint64_t number) {
    Pairing pairing(seats);
    for (std::size_t seat = seats; seat-- > 0; number /= members.size()) {
      pairing[seat] = members[number % members.size()];
    }
    return pairing;
  });
  return without(std::move(all), std::move(self_pairings));
}

Pairings grid(Group rows, Group columns, std::size_t seats, bool self_play) {
  const bool rows_faster = rows.size() > columns.size();
  const std::uint64_t row_stride = rows_faster ? 1 : columns.size();
  const std::uint64_t column_stride = rows_faster ? rows.size() : 1;
  Numbers self_pairings;
  if (!self_play) {
    std::unordered_map<std::uint32_t, std::uint64_t> column_of;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      column_of[columns[column]] = column;
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto same = column_of.find(rows[row]);
      if (same != column_of.end())
        self_pairings.push_back(row * row_stride + same->second * column_stride);
    }
  }
  const std::uint64_t size = rows.size() * columns.size();
  Pairings all(size, [=, rows = std::move(rows), columns = std::move(columns)](std::uint64_t n) {
    Pairing pairing(seats, columns[n / column_stride % columns.size()]);
    pairing.front() = rows[n / row_stride % rows.size()];
    return pairing;
  });
  return without(std::move(all), std::move(self_pairings));
}

double count_orders(const Pairing& pairing) {
  double orders = 1;
  for (auto seat = pairing.begin(); seat != pairing.end(); ++seat) {
    orders = orders * static_cast<double>(seat - pairing.begin() + 1) /
             static_cast<double>(std::count(pairing.begin(), seat + 1, *seat));
  }
  return orders;
}

// All pairings come in one order before any comes in its next, which keeps a family's together.
Pairings in_every_order(const Pairings& pairings, std::size_t seats) {
  std::vector<Pairing> left(pairings.size());
  for (std::size_t number = 0; number < left.size(); ++number) {
    left[number] = pairings[number];
    std::sort(left[number].begin(), left[number].end());
  }
  auto all = std::make_shared<Group>();
  while (!left.empty()) {
    for (Pairing& pairing : left) {
      all->insert(all->end(), pairing.begin(), pairing.end());
      if (!std::next_permutation(pairing.begin(), pairing.end())) pairing.clear();
    }
    std::erase(left, Pairing());
  }
  return {all->size() / seats, [all, seats](std::uint64_t number) {
            return Pairing(all->begin() + number * seats, all->begin() + (number + 1) * seats);
          }};
}

Pairings joined(Pairings first, Pairings second) {
  const std::uint64_t size = first.size() + second.size();
  return {size, [first = std::move(first), second = std::move(second)](std::uint64_t number) {
            return number < first.size() ? first[number] : second[number - first.size()];
          }};
}

}  // namespace tourney::host::pairing_schemes
