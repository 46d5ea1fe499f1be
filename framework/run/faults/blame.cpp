#include "run/faults/blame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "model/compared.hpp"
#include "model/contest/fault_text.hpp"
#include "model/slow_settings.hpp"
#include "os/shell_word.hpp"

namespace tourney::host {
namespace {

std::string replay_command(Session& session, const Tournament& tournament, const Pairing& seated,
                           const TaskFailure& failure) {
  std::string words = " " + shell_word(session.file().native());
  std::string flags;
  // A society has no match to replay, so its command plays it all again.
  const bool society = bool{tournament.rules.society};
  if (!society) {
    for (const std::uint32_t entrant : seated) {
      words += " " + shell_word((*tournament.entrants)[entrant].name);
    }
    flags = fmt::format(" --repetition {}", failure.repetition);
    for (const std::uint32_t number : seated) {
      const Entrant& entrant = (*tournament.entrants)[number];
      if (entrant.stream_key == compared_stream_key)
        flags += " " + shell_word("--compared=" + entrant.name);
    }
    if (tournament.rules.episodes > 1) flags += fmt::format(" --episode {}", failure.episode);
  }
  for (const std::string& setting : session.overrides()) flags += " --set " + shell_word(setting);
  flags += sweep_flags(session.spec(), tournament);
  const auto slow = [&](std::uint32_t entrant) { return is_slow((*tournament.entrants)[entrant]); };
  if (std::any_of(seated.begin(), seated.end(), slow)) {
    flags += " --out " + shell_word(session.pool().budget().slow->folder);
  }
  const bool looks_like_flag =
      words.find(" -") != std::string::npos || words.find(" '-") != std::string::npos;
  return (society ? "tourney society" : "tourney replay") +
         (looks_like_flag ? flags + " --" + words : words + flags);
}

}  // namespace

std::string sweep_flags(const Spec& spec, const Tournament& tournament) {
  std::string flags;
  for (std::size_t i = 0; i < tournament.sweep_values.size(); ++i) {
    flags += " --set " + shell_word(spec.sweep_keys[i] + "=" + tournament.sweep_values[i]);
  }
  return flags;
}

Blame blame_for(const RunContext& context, const MatchRange& range, std::size_t seat,
                const TaskFailure& failure) {
  const Tournament& tournament = context.spec.tournaments[range.tournament];
  const Pairing seated = tournament.pairings[range.first_pairing];
  Blame blame{range.tournament, range.first_pairing, {}, {}};
  Disqualification& disqualification = blame.disqualification;
  disqualification.entrant = (*tournament.entrants)[seated.at(seat)].name;
  for (std::size_t other = 0; other < seated.size(); ++other) {
    if (other == seat) continue;
    const std::string& name = (*tournament.entrants)[seated[other]].name;
    disqualification.opponent += (disqualification.opponent.empty() ? "" : ", ") + name;
    if (name != disqualification.entrant) blame.opponents.push_back(name);
  }
  disqualification.repetition = failure.repetition;
  disqualification.round = failure.round + 1;
  disqualification.cause = bounded_cause(failure.cause);
  // A search finds its candidate among the names.
  if (tournament.rules.society && !tournament.train) disqualification.opponent = "the society";
  if (tournament.rules.episodes > 1) {
    const char* unit = tournament.rules.society ? "meeting" : "episode";
    disqualification.cause.insert(0, fmt::format("in {} {}, ", unit, failure.episode));
  }
  disqualification.replay = replay_command(context.session, tournament, seated, failure);
  return blame;
}

std::vector<Blame> upheld(const std::vector<Blame>& blames) {
  EntrantNames undecided = entrants_of(blames);
  EntrantNames out;
  const auto any_in = [](const EntrantNames& names, const Blame& blame) {
    return std::any_of(blame.opponents.begin(), blame.opponents.end(),
                       [&](const std::string& name) { return names.contains(name); });
  };
  std::map<std::string, const Blame*> first;
  const auto cite = [&](const Blame& blame) {
    const auto place = [](const Blame& v) {
      return std::tie(v.tournament, v.pairing, v.disqualification.repetition);
    };
    const Blame*& cited = first[blame.disqualification.entrant];
    if (cited == nullptr || place(blame) < place(*cited)) cited = &blame;
  };

  for (std::size_t before = 0; before != undecided.size();) {
    before = undecided.size();
    EntrantNames still_accused;
    for (const Blame& blame : blames) {
      if (any_in(out, blame)) continue;
      if (any_in(undecided, blame)) {
        still_accused.insert(blame.disqualification.entrant);
      } else {
        cite(blame);
        out.insert(blame.disqualification.entrant);
      }
    }
    std::erase_if(undecided, [&](const std::string& name) {
      return out.contains(name) || !still_accused.contains(name);
    });
  }
  // The entrants that are still undecided faulted against each other in a cycle.
  for (const Blame& blame : blames) {
    if (undecided.contains(blame.disqualification.entrant) && !any_in(out, blame)) cite(blame);
  }
  std::vector<Blame> result;
  result.reserve(first.size());
  for (const auto& [name, blame] : first) result.push_back(*blame);
  return result;
}

EntrantNames entrants_of(const std::vector<Blame>& blames) {
  EntrantNames names;
  for (const Blame& blame : blames) names.insert(blame.disqualification.entrant);
  return names;
}

}  // namespace tourney::host
