#include "spec/populations/society_reader.hpp"

#include <fmt/format.h>

#include <numeric>

#include "model/limits.hpp"
#include "model/population/evolution.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/populations/population_reader.hpp"

namespace tourney::host {
namespace {

constexpr std::uint64_t most_agents = 20'000'000;
constexpr std::size_t most_types = 1000;

Section society_section(const Section& spec) {
  return {spec.required("society"), {"population", "graph", "placement", "meetings", "play"}};
}

void check_rules(const Section& spec, const Rules& rules, const Society& society) {
  const auto refuse = [&](bool wrong, std::string_view key, std::string_view cause) {
    if (wrong) throw spec.map(key).error(cause);
  };
  const auto given = [&](std::string_view key) {
    return spec.field().node()->find(key) != nullptr;
  };
  refuse(rules.game.seats() != 2 || !rules.game.symmetric(), "game",
         "any agent may meet any other, so a society needs a symmetric game of two");
  refuse(rules.lengths_vary(), rules.lengths.empty() ? "end_probability" : "rounds",
         "all of a society's matches end at the same time, so a meeting needs one fixed length");
  refuse(given("episodes"), "episodes", "a society counts `society.meetings` instead");
  refuse(rules.until_stable > 0, "until_stable", "a society lasts for `society.meetings`");
  refuse(given("precision"), "precision", "set a number of societies with `repetitions` instead");
  refuse(given("pairings"), "pairings", "in a society, `society.graph` says who meets whom");
  refuse(given("evolve"), "evolve", "a spec is for `evolve` or for `society`, and not both");
  const Record& record = rules.record;
  refuse(record.moves || record.probes || record.matches || record.policies, "record",
         "a society keeps no single agent's moves, probes, matches or policies");
  if (!society.all_neighbours) return;
  refuse(!rules.game.plain(), "game",
         "an agent plays one move against all its neighbours, and in this game each of those "
         "matches could be in another state; use `society.play: pairs`");
  refuse(rules.perception_noise > 0, "perception_noise", "it needs `society.play: pairs`");
}

void check_type(const Entrant& entrant) {
  const char* cause = nullptr;
  if (entrant.noise != OwnNoise{}) cause = "has a noise of its own, and a society has one for all";
  if (entrant.rotation) cause = "is another player in each episode, and an agent is one player";
  if (cause == nullptr) return;
  throw SpecError(fmt::format("{}: {} {}", entrant.origin, shown(entrant.name), cause));
}

/// Numbers the entrants that have members as types, and returns each type's entrant.
Pairing keep_present(const std::vector<std::uint64_t>& members, Society& society) {
  Pairing entrants;
  std::vector<std::uint32_t> type_of(members.size());
  std::vector<Network::Placing> placings;
  for (std::uint32_t entrant = 0; entrant < members.size(); ++entrant) {
    if (members[entrant] == 0) continue;
    type_of[entrant] = static_cast<std::uint32_t>(entrants.size());
    entrants.push_back(entrant);
    society.members.push_back(members[entrant]);
    if (!society.network.placings.empty()) placings.push_back(society.network.placings[entrant]);
  }
  society.network.placings = std::move(placings);
  for (std::uint32_t& type : society.network.types) type = type_of[type];
  return entrants;
}

}  // namespace

std::uint64_t read_meetings(const Section& spec) {
  return society_section(spec).get("meetings", "1000").whole(1, limits::episodes);
}

void read_society(const Section& spec, const EntrantIndex& index, const InputFiles& files,
                  Tournament& tournament) {
  const Section section = society_section(spec);

  Society society;
  society.all_neighbours = section.get("play", "pairs").choice({"pairs", "all-neighbours"}) == 1;
  check_rules(spec, tournament.rules, society);

  const auto population = section.find("population");
  const std::vector<std::uint64_t> members =
      population ? read_population(*population, index, society.network)
                 : even_population(index.size());
  const Field& field = population ? *population : section.field();
  const std::uint64_t agents = std::accumulate(members.begin(), members.end(), std::uint64_t{0});
  if (agents < 2 || agents > most_agents) {
    throw field.error(fmt::format("a society has from 2 to {} agents, not {}", grouped(most_agents),
                                  grouped(agents)));
  }
  read_network(section, index, agents, files, society.network);

  Pairing types = keep_present(members, society);
  if (types.size() > most_types) {
    throw field.error(fmt::format("a society has at most {} types, not {}", grouped(most_types),
                                  grouped(types.size())));
  }
  for (const std::uint32_t entrant : types) check_type((*index.entrants())[entrant]);
  tournament.pairings = {1, [types = std::move(types)](std::uint64_t) { return types; }};
  tournament.rules.society = std::move(society);
}

}  // namespace tourney::host
