#include "train/champion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "solver/exact.hpp"
#include "train/pupil.hpp"

namespace tourney::host::train {
namespace {

/// The best machines of other sizes only give the points of a chart, so few repetitions will do.
constexpr std::uint64_t size_repetitions = 32;
/// An entrant shares batches with no other, and so costs about as much as this many candidates.
constexpr std::uint64_t candidates_for_entrant = 20;

/// The entrants that every tournament ranks beside the pupil.
std::vector<Candidate> stand_ins(const Spec& spec, const SearchRecord& record) {
  std::map<std::string, std::size_t> tournaments_with;
  for (const Tournament& tournament : spec.tournaments) {
    const Pairings& pairings = tournament.pairings;
    const std::uint32_t pupil = tournament.train->player;
    for (std::uint32_t other = 0; other < tournament.entrants->size(); ++other) {
      if (other == pupil || pairings.pool_of(other) != pairings.pool_of(pupil)) continue;
      const Entrant& entrant = (*tournament.entrants)[other];
      // A rotation, or an entrant with its own noise, cannot be an agent of a society.
      if (tournament.rules.society && (entrant.rotation || entrant.noise != OwnNoise{})) continue;
      ++tournaments_with[entrant.name];
    }
  }
  for (const Disqualification& fault : record.incidents.disqualified) {
    tournaments_with.erase(fault.entrant);
  }
  std::vector<Candidate> all;
  for (const auto& [name, count] : tournaments_with) {
    if (count == spec.tournaments.size()) all.push_back({{}, name});
  }
  if (all.size() * candidates_for_entrant > record.latest.evaluations) all.clear();
  return all;
}

std::vector<double> ceilings_of(Session& session, const std::vector<Case>& cases) {
  if (session.spec().is_society()) return std::vector<double>(cases.size(), NAN);
  Spec opponents;
  for (Tournament tournament : session.spec().tournaments) {
    auto others = std::make_shared<std::vector<Entrant>>();
    if (tournament.rules.game.seats() == 2 &&
        has_responder_noise(tournament.rules, pupil_of(tournament).noise)) {
      *others = *tournament.entrants;
      others->erase(others->begin() + tournament.train->player);
    }
    tournament.entrants = std::move(others);
    tournament.pairings = {};
    opponents.tournaments.push_back(std::move(tournament));
  }
  const std::vector<Exact> exact = analyse(session.pool(), opponents, [](auto, auto) {});

  std::vector<double> ceilings;
  for (const Case& one : cases) {
    const Tournament& tournament = opponents.tournaments[one.tournament];
    const std::uint32_t pupil = tournament.train->player;
    double& ceiling = ceilings.emplace_back(0);
    for (const Pairing& pairing : one.pairings) {
      const std::size_t seat = pairing[0] == pupil ? 1 : 0;
      const std::uint32_t other = pairing[seat];
      if (tournament.entrants->empty() || other == pupil) {
        ceiling = NAN;
        break;
      }
      const ExactPlayer& player = exact[one.tournament].player(
          other - (other > pupil ? 1 : 0), tournament.rules.game.symmetric() ? 0 : seat);
      ceiling += player.response ? player.response->responder_payoff / one.pairings.size() : NAN;
    }
  }
  return ceilings;
}

/// Plays the candidates on the spec's own seed. One that faults gives nothing, and sets `fault`.
std::vector<std::optional<Contender>> judge(Search& search, FieldObjective& objective,
                                            const std::vector<Candidate>& candidates,
                                            std::string& fault,
                                            std::uint64_t repetitions = UINT64_MAX) {
  if (candidates.empty()) return {};
  Judgement judged =
      objective.judge(candidates, search.record().incidents.disqualified, repetitions);
  search.add(judged.incidents);
  std::vector<std::optional<Contender>> all(candidates.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (judged.faults[i].empty()) {
      all[i] = {candidates[i].stand_in, 0, std::move(judged.figures[i])};
    } else {
      fault = judged.faults[i];
    }
  }
  return all;
}

}  // namespace

Champion choose_champion(Session& session, Search& search, const Space& space,
                         FieldObjective& objective) {
  const Spec& spec = session.spec();
  const Entrant& pupil = pupil_of(spec.tournaments.front());
  const SearchRecord& record = search.record();
  const std::vector<Genome> finalists = search.finish();
  const std::optional<Candidate> rival = search.best_of(stand_ins(spec, record));

  Champion champion;
  std::string fault = record.first_fault;
  for (const Genome& genome : finalists) {
    champion.values = space.values(genome);
    if (auto judged = judge(search, objective, {{champion.values}}, fault).front()) {
      champion.judged = {pupil.name, states_of(genome), std::move(judged->figures)};
      break;
    }
  }
  if (champion.judged.figures.empty()) {
    throw SpecError(fmt::format("{}: no candidate for {} could play; one was stopped because: {}",
                                pupil.origin, pupil.name, fault));
  }
  if (rival) champion.rival = judge(search, objective, {*rival}, fault).front();
  champion.first = judge(search, objective, {{record.first_leader}}, fault).front();

  std::map<std::uint32_t, const SearchRecord::Best*> by_size;
  for (const auto& [size, best] : record.by_size) {
    const SearchRecord::Best*& kept = by_size[states_of(best.genome)];
    if (kept == nullptr || kept->score < best.score) kept = &best;
  }
  std::vector<Candidate> sizes;
  sizes.reserve(by_size.size());
  for (const auto& [states, best] : by_size) sizes.push_back({space.values(best->genome)});
  auto size = by_size.begin();
  for (auto& judged : judge(search, objective, sizes, fault, size_repetitions)) {
    const std::uint32_t states = size++->first;
    if (judged) champion.by_size.push_back({pupil.name, states, std::move(judged->figures)});
  }

  // An opponent that faulted against one contender is out against all.
  const Cases left = objective.cases_without(record.incidents.disqualified);
  const auto drop = [&](Contender& contender) {
    for (std::uint32_t number = 0; number < contender.figures.size(); ++number) {
      if (!std::binary_search(left.begin(), left.end(), number)) contender.figures[number] = {};
    }
  };
  drop(champion.judged);
  if (champion.rival) drop(*champion.rival);
  if (champion.first) drop(*champion.first);
  std::for_each(champion.by_size.begin(), champion.by_size.end(), drop);

  champion.ceilings = ceilings_of(session, objective.all_cases());
  for (const Case& one : objective.all_cases()) {
    if (champion.transitions.size() > one.tournament) continue;
    const Tournament& tournament = spec.tournaments[one.tournament];
    const Pairing& seated = one.pairings.front();
    champion.transitions.push_back(transitions_of(
        session.pool(), tournament.rules, trained(pupil_of(tournament), champion.values),
        seated[0] == tournament.train->player || tournament.rules.game.symmetric() ? 0 : 1));
  }
  return champion;
}

}  // namespace tourney::host::train
