#include "spec/ratings_reader.hpp"

#include <fmt/format.h>

#include <set>
#include <string>

#include "model/ratings/copies.hpp"
#include "model/text/number.hpp"

namespace tourney::host {
namespace {

void check_field(const Field& asker, const Tournament& tournament) {
  const auto refuse = [&](std::string_view cause) {
    throw asker.error(fmt::format("Nash averaging and alpha-rank {}", cause));
  };
  if (const std::size_t seats = tournament.rules.game.seats(); seats != 2) {
    refuse(fmt::format("rate games of two players, and this one has {}", seats));
  }
  if (tournament.pairings.different_opponents) {
    refuse(
        "need every two entrants to meet, as in a round robin, or else `pairings: {rows: [...], "
        "columns: [...]}` with no entrant in both");
  }
  const std::vector<std::uint32_t> original = first_copies(*tournament.entrants);
  std::set<std::uint32_t> rows;
  std::set<std::uint32_t> others;
  for (std::uint64_t number = 0; number < tournament.pairings.size(); ++number) {
    for (const std::uint32_t entrant : tournament.pairings[number]) {
      const bool is_row = tournament.pairings.pool_of(entrant) == RankingPool::rows;
      (is_row ? rows : others).insert(original[entrant]);
    }
    if (rows.size() + others.size() > most_rated) {
      refuse(fmt::format("take at most {} entrants, not counting copies", grouped(most_rated)));
    }
  }
  if (tournament.rank_by == RankBy::alpha_rank && rows.size() * others.size() > most_rated) {
    throw asker.error(fmt::format("alpha-rank takes at most {} pairs of a row and a column, not {}",
                                  grouped(most_rated), grouped(rows.size() * others.size())));
  }
}

}  // namespace

std::optional<FieldRatings> read_ratings(const Section& spec, const Tournament& tournament) {
  const bool ranks =
      tournament.rank_by == RankBy::nash_average || tournament.rank_by == RankBy::alpha_rank;
  const std::optional<Field> field = spec.find("ratings");
  const bool wanted = field && (field->is_map() || field->flag());
  if (!ranks && !wanted) return std::nullopt;
  if (field && !wanted) throw field->error("it is false, and `rank_by` needs these ratings");
  const Field asker = ranks ? spec.required("rank_by") : *field;
  if (spec.find("society")) throw asker.error("a society has no leaderboard to rate");
  check_field(asker, tournament);

  FieldRatings ratings;
  if (!field || !field->is_map()) return ratings;
  const Section section(*field, {"alpha", "population"});
  ratings.alpha = section.get("alpha", fmt::format("{}", ratings.alpha)).real(0, 1e18);
  ratings.population = static_cast<std::uint32_t>(
      section.get("population", std::to_string(ratings.population)).whole(2, 1'000'000'000));
  return ratings;
}

}  // namespace tourney::host
