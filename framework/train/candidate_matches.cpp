#include "train/candidate_matches.hpp"

#include <fmt/format.h>
#include <tourney/random.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "model/suite.hpp"
#include "os/shell_word.hpp"
#include "run/evaluate.hpp"
#include "run/faults/blame.hpp"
#include "run/schedule/local_executor.hpp"
#include "spec/parameter.hpp"
#include "spec/yaml/resolved_node.hpp"
#include "train/pupil.hpp"

namespace tourney::host::train {
namespace {

/// No name in a spec holds a tab.
std::string candidate_name(std::size_t number) { return fmt::format("\t{}\t", number); }

/// The first candidate that the text names.
std::optional<std::size_t> candidate_in(const std::string& text) {
  const std::size_t tab = text.find('\t');
  return tab == std::string::npos ? std::nullopt : std::optional(std::stoul(text.substr(tab)));
}

Entrant entrant_for(const Candidate& candidate, const Tournament& tournament) {
  const Entrant& pupil = pupil_of(tournament);
  const auto named = [&](const Entrant& other) { return other.name == candidate.stand_in; };
  Entrant entrant = candidate.make               ? candidate.make(pupil)
                    : candidate.stand_in.empty() ? trained(pupil, candidate.values)
                                                 : *std::find_if(tournament.entrants->begin(),
                                                                 tournament.entrants->end(), named);
  entrant.stream_key = pupil.name;
  return entrant;
}

}  // namespace

Rules CandidateMatches::rules_of(const Tournament& tournament) {
  Rules rules = tournament.rules;
  rules.record = {};
  if (rules.society) rules.record.points = 1;
  return rules;
}

std::size_t CandidateMatches::add(std::uint32_t tournament, Pairing pairing) {
  const std::uint32_t pupil = spec_.tournaments[tournament].train->player;
  const bool has_pupil = std::count(pairing.begin(), pairing.end(), pupil) > 0;
  slots_.push_back({tournament, std::move(pairing), has_pupil});
  return slots_.size() - 1;
}

// The candidates of a slot are consecutive pairings, so that they share batches.
Tournament CandidateMatches::tournament_for(std::span<Slot> slots, std::size_t played) {
  const Tournament& original = spec_.tournaments[slots.front().tournament];
  Tournament tournament = original;
  Rules& rules = tournament.rules = rules_of(original);
  tournament.repetitions =
      std::min(original.repetitions,
               rules.rounded_up_to_lengths(std::min(original.repetitions, request_.repetitions)));
  if (!own_seed_) rules.seed = tourney_random_word(request_.sample, rules.seed);
  if (!own_seed_ || tournament.repetitions < original.repetitions) tournament.precision.reset();

  auto entrants = std::make_shared<std::vector<Entrant>>(*original.entrants);
  const auto first_candidate = static_cast<std::uint32_t>(entrants->size());
  for (std::size_t number = 0; number < candidates(); ++number) {
    entrants->push_back(entrant_for(request_.candidates[number], original));
    entrants->back().name = candidate_name(number);
  }
  tournament.entrants = std::move(entrants);

  // The slot of each pairing.
  auto slot_of = std::make_shared<std::vector<const Slot*>>();
  for (Slot& slot : slots) {
    slot.played = played;
    slot.first = slot_of->size();
    slot_of->insert(slot_of->end(), slot.has_pupil ? candidates() : 1, &slot);
  }
  const std::uint32_t pupil = original.train->player;
  tournament.pairings = {slot_of->size(), [=](std::uint64_t number) {
                           const Slot& slot = *(*slot_of)[number];
                           Pairing pairing = slot.pairing;
                           const std::uint32_t candidate = first_candidate + (number - slot.first);
                           std::replace(pairing.begin(), pairing.end(), pupil, candidate);
                           return pairing;
                         }};
  return tournament;
}

/// An opponent's fault, with a command that replays it from the spec as the user has it.
Disqualification CandidateMatches::replayable(Disqualification fault, const Spec& played) const {
  const Entrant& pupil = pupil_of(played.tournaments.front());
  const std::size_t number = candidate_in(fault.opponent).value_or(0);
  const Candidate& candidate = request_.candidates[number];
  boost::replace_all(fault.opponent, candidate_name(number),
                     candidate.stand_in.empty() ? pupil.name : candidate.stand_in);
  if (!candidate.stand_in.empty()) {
    fault.replay = "(it met " + candidate.stand_in + " in the place of " + pupil.name + ")";
    return fault;
  }
  boost::replace_all(fault.replay, shell_word(candidate_name(number)), shell_word(pupil.name));
  // The command has the swept values of its tournament already.
  const auto own = std::find_if(
      played.tournaments.begin(), played.tournaments.end() - 1, [&](const Tournament& tournament) {
        return (fault.replay + ' ').find(sweep_flags(played, tournament) + ' ') !=
               std::string::npos;
      });
  std::string flags = fmt::format(" --set seed={}", typed_seed(played, *own));
  for (std::size_t i = 0; i < candidate.values.size(); ++i) {
    const ParameterInfo& parameter = searched_parameter(pupil, i);
    const ResolvedNode text{ResolvedNode::Kind::text, "",
                            value_text(candidate.values[i], parameter)};
    flags += " --set " +
             shell_word(fmt::format("players.{}.{}={}", pupil.name, parameter.name, text.json()));
  }
  fault.replay.insert(std::min(fault.replay.find(" -- "), fault.replay.size()), flags);
  return fault;
}

bool CandidateMatches::play(Pace& pace, bool skip, const KeepGoing& keep_going,
                            std::vector<std::string>& faults, Incidents& incidents) {
  Spec spec;
  spec.sweep_keys = spec_.sweep_keys;
  for (auto first = slots_.begin(); first != slots_.end();) {
    const auto end = std::find_if(first, slots_.end(), [&](const Slot& slot) {
      return slot.tournament != first->tournament;
    });
    spec.tournaments.push_back(tournament_for({first, end}, spec.tournaments.size()));
    first = end;
  }
  const RunContext context{session_, spec, skip};
  LocalExecutor executor(context);
  Evaluation evaluation(context, executor, Progress(spec));
  // Each assignment carries all the candidates, so there should be only a few for each worker.
  constexpr double assignments = 4;
  Pace now;
  for (const Tournament& tournament : spec.tournaments) {
    now.matches += static_cast<double>(tournament.pairings.size()) * tournament.repetitions;
  }
  if (const double each = now.matches / assignments / executor.size(); pace.seconds > 0) {
    evaluation.expect(each, each * pace.seconds / pace.matches);
  }
  KeptRecords records;
  const auto receive = [&](AssignmentResult& result) {
    now.seconds += result.seconds;
    records.take(result);
  };
  while (evaluation.step(receive)) {
    if (!keep_going()) return false;
  }
  results_ = evaluation.finish();
  records.move_to(results_, spec);
  pace = now;

  for (const Disqualification& fault : results_.disqualified) {
    if (const auto candidate = candidate_in(fault.entrant)) {
      faults[*candidate] = fault.cause.empty() ? "it gave no reason" : fault.cause;
    } else {
      incidents.disqualified.push_back(replayable(fault, spec));
    }
  }
  for (const std::string& name : results_.irreproducible) {
    const auto candidate = candidate_in(name);
    if (candidate && !request_.candidates[*candidate].stand_in.empty()) continue;
    incidents.add({{}, {candidate ? pupil_of(spec.tournaments.front()).name : name}});
  }
  incidents.rounds_played += static_cast<double>(results_.rounds_played);
  incidents.rounds_simulated += static_cast<double>(results_.rounds_simulated);
  return true;
}

}  // namespace tourney::host::train
