#include "run/faults/blame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "os/shell_word.hpp"

namespace tourney::host {
namespace {

std::string replay_command(const Session& session, const Tournament& tournament,
                           const Pairing& seating, std::uint64_t repetition) {
  std::string words = " " + shell_word(session.file().native());
  for (const std::uint32_t entrant : seating) {
    words += " " + shell_word((*tournament.entrants)[entrant].name);
  }
  std::string flags = fmt::format(" --repetition {}", repetition);
  for (const std::string& setting : session.overrides()) flags += " --set " + shell_word(setting);
  for (std::size_t i = 0; i < tournament.sweep_values.size(); ++i) {
    flags +=
        " --set " + shell_word(session.spec().sweep_keys[i] + "=" + tournament.sweep_values[i]);
  }
  const bool looks_like_flag =
      words.find(" -") != std::string::npos || words.find(" '-") != std::string::npos;
  return "tourney replay" + (looks_like_flag ? flags + " --" + words : words + flags);
}

}  // namespace

Blame blame_for(const RunContext& context, const MatchRange& unit, std::size_t seat,
                const TaskFailure& failure) {
  const Tournament& tournament = context.spec.tournaments[unit.tournament];
  const Pairing seating = tournament.pairings[unit.first_pairing];
  Blame verdict{unit.tournament, unit.first_pairing, {}, {}};
  Disqualification& account = verdict.account;
  account.entrant = (*tournament.entrants)[seating.at(seat)].name;
  for (std::size_t other = 0; other < seating.size(); ++other) {
    if (other == seat) continue;
    const std::string& name = (*tournament.entrants)[seating[other]].name;
    account.opponent += (account.opponent.empty() ? "" : ", ") + name;
    if (name != account.entrant) verdict.opponents.push_back(name);
  }
  account.repetition = failure.repetition;
  account.round = failure.round + 1;
  account.cause = failure.cause;
  account.replay = replay_command(context.session, tournament, seating, failure.repetition);
  return verdict;
}

std::vector<Blame> upheld(const std::vector<Blame>& verdicts) {
  EntrantNames undecided = entrants_of(verdicts);
  EntrantNames out;
  const auto any_in = [](const EntrantNames& names, const Blame& verdict) {
    return std::any_of(verdict.opponents.begin(), verdict.opponents.end(),
                       [&](const std::string& name) { return names.contains(name); });
  };
  std::map<std::string, const Blame*> first;
  const auto cite = [&](const Blame& verdict) {
    const auto place = [](const Blame& v) {
      return std::tie(v.tournament, v.pairing, v.account.repetition);
    };
    const Blame*& cited = first[verdict.account.entrant];
    if (cited == nullptr || place(verdict) < place(*cited)) cited = &verdict;
  };

  for (std::size_t before = 0; before != undecided.size();) {
    before = undecided.size();
    EntrantNames still_accused;
    for (const Blame& verdict : verdicts) {
      if (any_in(out, verdict)) continue;
      if (any_in(undecided, verdict)) {
        still_accused.insert(verdict.account.entrant);
      } else {
        cite(verdict);
        out.insert(verdict.account.entrant);
      }
    }
    std::erase_if(undecided, [&](const std::string& name) {
      return out.contains(name) || !still_accused.contains(name);
    });
  }
  // Those who are left faulted against each other in a ring.
  for (const Blame& verdict : verdicts) {
    if (undecided.contains(verdict.account.entrant) && !any_in(out, verdict)) cite(verdict);
  }
  std::vector<Blame> result;
  result.reserve(first.size());
  for (const auto& [name, verdict] : first) result.push_back(*verdict);
  return result;
}

EntrantNames entrants_of(const std::vector<Blame>& verdicts) {
  EntrantNames names;
  for (const Blame& verdict : verdicts) names.insert(verdict.account.entrant);
  return names;
}

}  // namespace tourney::host
