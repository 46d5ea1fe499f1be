#include "compare/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "model/suite.hpp"
#include "output/wording.hpp"

namespace tourney::host {
namespace {

/// The size of a figure, down to the second digit of its interval's half-width.
std::string amount(double value, double half_width) {
  if (!(half_width > 0)) return fmt::format("{:.4g}", std::abs(value));
  const int decimals = 1 - static_cast<int>(std::floor(std::log10(half_width)));
  return fmt::format("{:.{}f}", std::abs(value), std::max(decimals, 0));
}

/// Such as "where noise is 0, 0.01 or 0.05", or "at (noise=0, rounds=10) and 7 more points".
std::string where(const Spec& spec, const std::vector<const SweepPoint*>& points) {
  constexpr std::size_t most = 6;
  const bool one_key = points.front()->values.size() == 1;
  std::vector<std::string> items;
  items.reserve(most + 1);
  for (std::size_t i = 0; i < std::min(points.size(), most); ++i) {
    std::vector<std::string> values = points[i]->values;
    for (std::size_t key = 0; !one_key && key < values.size(); ++key) {
      values[key] = spec.sweep_keys[key] + "=" + values[key];
    }
    items.push_back(one_key ? values.front() : fmt::format("({})", fmt::join(values, ", ")));
  }
  if (points.size() > most) {
    items.push_back(counted(points.size() - most, one_key ? "other value" : "more point"));
  }
  std::string list = items.front();
  for (std::size_t i = 1; i < items.size(); ++i) {
    const char* const last = one_key ? " or " : " and ";
    list += (i + 1 < items.size() ? ", " : last) + items[i];
  }
  return one_key ? fmt::format("where {} is {}", spec.sweep_keys.front(), list) : "at " + list;
}

}  // namespace

std::string verdict(const std::array<std::string, 2>& names, const Difference& field) {
  const auto& [a, b] = names;
  const double mean = field.figure.mean;
  const double half = field.figure.ci95;
  if (std::isnan(mean)) {
    return fmt::format("Disqualification has left no match in which to compare {} and {}.", a, b);
  }
  if (std::isnan(half)) {
    return fmt::format(
        "One repetition cannot tell {} from {}, since the matches are random; raise `repetitions`.",
        a, b);
  }
  if (const auto better = field.better()) {
    const std::string doubt =
        half > 0 ? fmt::format("95% interval {} to {}", amount(std::abs(mean) - half, half),
                               amount(std::abs(mean) + half, half))
                 : "with no sampling error";
    return fmt::format("{} is better than {} against this field: it earns {} more per round ({}).",
                       names.at(*better), names.at(1 - *better), amount(mean, half), doubt);
  }
  if (half == 0) return fmt::format("{} and {} earn exactly the same against this field.", a, b);
  return fmt::format(
      "These matches cannot tell {0} from {1} against this field: {0} earns between {2} less and "
      "{3} more per round (95% interval).",
      a, b, amount(mean - half, half), amount(mean + half, half));
}

std::string overall_verdict(const ComparisonPlan& plan, const std::vector<Comparison>& all) {
  const auto unplayed = [](const Comparison& one) { return one.by_opponent.empty(); };
  if (all.size() == 1 || std::all_of(all.begin(), all.end(), unplayed)) {
    return verdict(plan.names, all.front().field);
  }
  const auto& [a, b] = plan.names;
  const std::array findings{fmt::format("{} is better than {}", a, b),
                            fmt::format("{} is better than {}", b, a),
                            fmt::format("{} and {} earn exactly the same", a, b),
                            fmt::format("{} cannot be told from {}", a, b),
                            std::string("disqualification has left no match")};
  const std::vector<SweepPoint> points = sweep_points(plan.matches);
  std::map<std::size_t, std::vector<const SweepPoint*>> by_finding;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Difference& field = all[i].field;
    const std::size_t if_neither_is_better = unplayed(all[i]) ? 4 : field.figure.ci95 == 0 ? 2 : 3;
    by_finding[field.better().value_or(if_neither_is_better)].push_back(&points[i]);
  }
  std::vector<std::string> clauses;
  clauses.reserve(by_finding.size());
  for (const auto& [finding, found_at] : by_finding) {
    clauses.push_back(
        findings.at(finding) + " " +
        (by_finding.size() == 1 ? "at every point of the sweep" : where(plan.matches, found_at)));
  }
  return fmt::format("{}.", fmt::join(clauses, "; "));
}

}  // namespace tourney::host
