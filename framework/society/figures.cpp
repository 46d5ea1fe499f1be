#include "society/figures.hpp"

#include "model/error.hpp"

namespace tourney::host {
namespace {

struct AgentSamples {
  Sample payoff;
  Sample cooperation;

  void add(const AgentTotals& totals) {
    if (totals.rounds == 0) return;
    payoff.add(totals.payoff / totals.rounds);
    cooperation.add(totals.cooperation / totals.rounds);
  }
  [[nodiscard]] AgentFigures figures(bool has_cooperation) const {
    return {payoff.interval(), (has_cooperation ? cooperation : Sample()).interval()};
  }
};

/// [period], then the final window, then all meetings.
using Samples = std::vector<AgentSamples>;

/// Adds one society's totals of the types from `first` and before `end`.
void add(const SocietyRecord& record, std::size_t first, std::size_t end, Samples& samples) {
  const std::size_t windows = samples.size() - 1;
  const std::size_t types = record.totals.size() / windows;
  AgentTotals whole;
  for (std::size_t window = 0; window < windows; ++window) {
    AgentTotals sum;
    for (std::size_t type = first; type < end; ++type) sum += record.totals[window * types + type];
    samples[window].add(sum);
    if (window + 1 < windows) whole += sum;
  }
  samples.back().add(whole);
}

void fill(const Samples& samples, bool has_cooperation, TypeFigures& type) {
  for (const AgentSamples& window : samples) type.curve.push_back(window.figures(has_cooperation));
  type.whole = type.curve.back();
  type.curve.pop_back();
  type.final_window = type.curve.back();
  type.curve.pop_back();
}

std::vector<std::string> legend(const Rules& rules, const std::vector<TypeFigures>& types) {
  std::vector<std::string> meanings;
  for (const TypeFigures& type : types) {
    if (moves_shown(rules) == 1) {
      meanings.push_back(type.name);
      continue;
    }
    for (const std::string& move : rules.game.actions.front()) {
      meanings.push_back(type.name + " played " + move);
    }
  }
  return meanings;
}

}  // namespace

SocietyFigures society_figures(const Spec& spec, std::size_t tournament, const Results& results) {
  const Tournament& own = spec.tournaments[tournament];
  const Rules& rules = own.rules;
  SocietyFigures figures;
  for (const std::uint32_t entrant : own.pairings[0]) {
    const std::uint64_t members = rules.society.members[figures.types.size()];
    figures.types.push_back({(*own.entrants)[entrant].name, members});
  }
  figures.everyone.members = rules.society.agents();
  if (results.tallies[tournament][0].empty()) return figures;

  const std::size_t types = figures.types.size();
  const std::size_t windows = society_periods(rules) + 1;
  std::vector<Samples> samples(types + 1, Samples(windows + 1));
  results.each_match(tournament, 0, [&](const MatchRecord& match) {
    if (match.society.totals.size() != windows * types) {
      throw DamagedData(
          "the stored results of a society do not fit the spec; run again with a new --out folder");
    }
    for (std::size_t type = 0; type < types; ++type)
      add(match.society, type, type + 1, samples[type]);
    add(match.society, 0, types, samples.back());
    if (match.repetition == 0) figures.lattice.pictures = match.society.pictures;
  });
  const bool has_cooperation = rules.game.has_cooperation();
  for (std::size_t type = 0; type < types; ++type)
    fill(samples[type], has_cooperation, figures.types[type]);
  fill(samples.back(), has_cooperation, figures.everyone);
  figures.lattice.legend = legend(rules, figures.types);
  return figures;
}

}  // namespace tourney::host
