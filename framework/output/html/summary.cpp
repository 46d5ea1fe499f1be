#include "output/html/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "tally/interner.hpp"

namespace tourney::host {
namespace {

using Json = nlohmann::json;

constexpr std::size_t large_group = 40;
/// A field of up to `whole_field` is shown whole, and of a larger one `top_of_field`.
constexpr std::size_t whole_field = 300;
constexpr std::size_t top_of_field = 100;
/// Up to this many learners come first whatever their rank, since the curves are about them.
constexpr std::size_t most_leading_learners = 16;
constexpr std::size_t most_cells = 25'000;
constexpr double most_bins = 64;

struct Point {
  std::size_t player;
  std::size_t combination;
  std::array<double, 3> figures;
};

/// Each large family is a group, and the other players are group 0.
struct Groups {
  explicit Groups(const std::deque<std::string>& players) {
    const auto family = [](std::string_view name) {
      return name.ends_with(']') ? name.substr(0, name.find('[')) : "";
    };
    std::map<std::string_view, std::size_t> members;
    for (const std::string& player : players) ++members[family(player)];
    names.number("");
    for (const std::string& player : players) {
      of.push_back(names.number(members[family(player)] > large_group ? family(player) : ""));
    }
  }

  Interner names;
  std::vector<std::size_t> of;
};

/// `best[order][player]` is the lowest key that the player has in any tournament.
ShownPlayers pick_players(const std::deque<std::string>& players, const Groups& groups,
                          const std::vector<std::vector<double>>& best,
                          const std::set<std::string>& learners) {
  std::vector<std::size_t> turn(players.size(), SIZE_MAX);
  std::vector<std::size_t> sorted(players.size());
  for (std::size_t order = best.size(); order-- > 0;) {
    std::iota(sorted.begin(), sorted.end(), 0);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](std::size_t a, std::size_t b) { return best[order][a] < best[order][b]; });
    std::vector<std::size_t> ahead(groups.names.texts().size());
    for (const std::size_t player : sorted) {
      turn[player] = std::min(turn[player], ahead[groups.of[player]]++ * best.size() + order);
    }
  }
  std::stable_sort(sorted.begin(), sorted.end(),
                   [&](std::size_t a, std::size_t b) { return turn[a] < turn[b]; });
  if (learners.size() <= most_leading_learners) {
    std::stable_partition(sorted.begin(), sorted.end(),
                          [&](std::size_t player) { return learners.contains(players[player]); });
  }
  ShownPlayers shown;
  for (const std::size_t player : sorted) {
    if (players.size() <= whole_field || shown.names.size() < top_of_field) {
      shown.names.push_back(players[player]);
    } else {
      shown.left_out.number(players[player]);
    }
  }
  return shown;
}

/// Bins whose width is 1, 2 or 5 times a power of ten.
struct Axis {
  Axis(const std::vector<Point>& points, std::size_t figure) {
    const auto [low, high] = std::minmax_element(
        points.begin(), points.end(),
        [&](const Point& a, const Point& b) { return a.figures[figure] < b.figures[figure]; });
    const double least = low->figures[figure];
    const double most = high->figures[figure];
    const double size = std::max(std::abs(least), std::abs(most));
    const double span = most / most_bins - least / most_bins;
    const double narrowest = span > size * 1e-14 && span > 1e-300 ? span : std::max(size, 1.0) / 50;
    const double power = std::pow(10, std::floor(std::log10(narrowest)));
    step = power * (narrowest <= 2 * power ? 2 : narrowest <= 5 * power ? 5 : 10);
    first = edge(least);
  }

  [[nodiscard]] double edge(double value) const { return std::floor(value / step + 1e-9); }
  [[nodiscard]] std::size_t bin(double value) const {
    return static_cast<std::size_t>(edge(value) - first);
  }

  double step;
  double first;
};

Json grid(const std::string& family, std::size_t members, const std::vector<Point>& points,
          const std::vector<std::string>& figures, std::size_t& room) {
  std::vector<Axis> axes;
  Json described = Json::array();
  for (const std::string& figure : figures) {
    const Axis& axis = axes.emplace_back(points, axes.size());
    described.push_back({{"column", figure}, {"first", axis.first}, {"step", axis.step}});
  }
  std::map<std::size_t, std::map<std::array<std::size_t, 3>, std::size_t>> counts;
  for (const Point& point : points) {
    std::array<std::size_t, 3> bins{};
    for (std::size_t i = 0; i < axes.size(); ++i) bins.at(i) = axes[i].bin(point.figures.at(i));
    ++counts[point.combination][bins];
  }
  Json cells = Json::array();
  for (const auto& [combination, filled] : counts) {
    if (filled.size() > room) break;
    room -= filled.size();
    for (const auto& [bins, count] : filled) {
      cells.push_back({combination, count, bins[0], bins[1], bins[2]});
    }
  }
  return {{"family", family}, {"members", members}, {"axes", described}, {"cells", cells}};
}

Json grids(const Groups& groups, const std::vector<Point>& points,
           const std::vector<std::string>& figures, bool with_the_rest) {
  std::vector<std::vector<Point>> by_group(groups.names.texts().size());
  for (const Point& point : points) by_group[groups.of[point.player]].push_back(point);
  std::vector<std::size_t> members(by_group.size());
  for (const std::size_t group : groups.of) ++members[group];
  Json all = Json::array();
  std::size_t room = most_cells;
  for (std::size_t group = with_the_rest ? 0 : 1; group < by_group.size(); ++group) {
    if (members[group] <= large_group) continue;
    all.push_back(
        grid(groups.names.texts()[group], members[group], by_group[group], figures, room));
  }
  return all;
}

}  // namespace

Json summarise(const std::filesystem::path& file, const PagePlan& plan, Combinations& combinations,
               const std::set<std::string>& learners, ShownPlayers& shown) {
  const std::vector<SortOrder>& orders = plan.orders;
  const std::vector<std::string>& figures = plan.histograms;
  CsvReader table(file);
  combinations.start(table);
  const std::size_t player_column = table.require("player");
  std::vector<std::size_t> columns;
  columns.reserve(orders.size() + figures.size());
  for (const SortOrder& order : orders) columns.push_back(table.require(order.column));
  for (const std::string& figure : figures) columns.push_back(table.require(figure));

  Interner players;
  std::vector<std::vector<double>> best(orders.size());
  std::vector<Point> points;
  while (table.next()) {
    const std::optional<std::size_t> combination = combinations.of(table);
    const auto empty = [&](std::size_t column) { return table.cell(column).empty(); };
    if (!combination || std::any_of(columns.begin(), columns.end(), empty)) continue;
    Point point{players.number(table.cell(player_column)), *combination, {}};
    for (std::size_t i = 0; i < orders.size(); ++i) {
      const double key = table.number(columns[i]) * (orders[i].descending ? -1 : 1);
      best[i].resize(players.texts().size(), key);
      best[i][point.player] = std::min(best[i][point.player], key);
    }
    for (std::size_t i = 0; i < figures.size(); ++i) {
      point.figures.at(i) = table.number(columns[orders.size() + i]);
    }
    points.push_back(point);
  }

  const Groups groups(players.texts());
  shown = pick_players(players.texts(), groups, best, learners);
  return {{"players", players.texts().size()},
          {"groups", grids(groups, points, figures, players.texts().size() > whole_field)}};
}

}  // namespace tourney::host
