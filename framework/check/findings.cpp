#include "check/findings.hpp"

#include <fmt/format.h>

#include <array>

namespace tourney::host {
namespace {

struct Wording {
  const char* fault;
  const char* remedy;
};

/// In the order of Flaw.
constexpr std::array<Wording, 14> flaws{{
    {"it has a private random generator",
     "Use only tourney's random numbers, so that a seed repeats a run: take `Random&` (in Python "
     "`random`, in C tourney_draw) in `act` or `observe`. Use no rand(), std::mt19937, clock, "
     "address or uninitialised member."},
    {"state leaks between matches",
     "Move whatever changes out of static, global and class variables, into members set for each "
     "match. rand() and a static generator are such variables: use tourney's random numbers "
     "instead."},
    {"state leaks between lanes, the matches that run side by side",
     "Move whatever changes out of static, global and class variables into members, even if the "
     "constructor resets it."},
    {"reading its probes changes its moves",
     "Have `probe` write to no member and draw no random number, and play the same whether or not "
     "probes are read."},
    {"its results depend on how many matches run side by side",
     "A struct is copied for each match, so hold what changes by value, not behind a pointer. In "
     "a lane strategy, index all state by lane, and draw from that lane's own stream key."},
    {"its results change when a match moves to another lane of its batch",
     "Have `move_lane` (in C `retire`) carry all of a lane's state, with its random stream and "
     "its parameters."},
    {"its results change when matches that run side by side differ in a parameter",
     "Read that parameter for each lane, or do not declare it per-lane."},
    {"its results change when repeating rounds are skipped",
     "tourney skips rounds once a plain struct's members repeat, so hold all that changes in "
     "members, by value. In a lane strategy, have `repeats` say yes only if the lane is certain to "
     "keep to the cycle for ever."},
    {"its finite-state table does not describe its play",
     "A plain struct's table is worked out from its members, so hold all that changes in members, "
     "by value. If it exports a table of its own, that must be the one that it plays from, in a "
     "random opening too."},
    {"one of its optional functions for learning fails",
     "Fix it, or remove that function. Runs with `episodes`, `until_stable` or recorded policies "
     "call it."},
    {"reading its policy, or saving it, changes its moves",
     "Have `policy`, `remember` and `exploring` write to no member, and `learned` only name "
     "members."},
    {"its history outlasts an episode, or it learns from a random opening",
     "Learn nothing from a round of the `opening`. Keep the last rounds in the Situation's memory, "
     "with `remember`, and have `policy` read them only there. Clear any other history in "
     "`start_episode`."},
    {"it is not the same after saving and loading",
     "Name in `learned` (in Python `save_learned`) every member that play changes, counters and "
     "temperatures too, or clear it in `start_episode`. Static and global variables are not "
     "saved."},
    {"it does not stay frozen",
     "After `freeze`, learn nothing and explore no more. With a `policy` it needs no `freeze`."},
}};

constexpr const char* debugger =
    "`gdb --args tourney replay SPEC PLAYER OPPONENT --in-process` stops where it crashes.";

}  // namespace

Finding finding_of(Flaw flaw, std::string evidence) {
  const Wording& wording = flaws.at(static_cast<std::size_t>(flaw));
  return {wording.fault, std::move(evidence), wording.remedy};
}

Finding finding_of(const TaskFailure& failure, const Scenario& scenario) {
  using Kind = TaskFailure::Kind;
  std::string where = fmt::format("In round {}", failure.round + 1);
  if (const auto opponent = failure.pairing / scenario.entrants.size();
      failure.exact && !scenario.crowded) {
    const auto index = scenario.reversed ? scenario.opponents.size() - 1 - opponent : opponent;
    where +=
        fmt::format(" against an opponent that {}", description_of(scenario.opponents.at(index)));
  }
  if (scenario.rules.episodes > 1) where += fmt::format(", in episode {}", failure.episode + 1);
  if (scenario.rules.noise > 0) where += ", with noise";
  if (scenario.rules.random_opening > 0) where += " and a random opening";
  const std::string evidence = fmt::format("{}: {}", where, failure.cause);

  switch (failure.kind) {
    case Kind::crash:
      return {"it crashes", evidence,
              fmt::format("Look for an index out of range or a bad pointer. {}", debugger)};
    case Kind::exit:
      return {"it ends the process", evidence, "Throw an exception instead of calling exit."};
    case Kind::hang:
      return {"it hangs", evidence,
              "Look for a loop or a wait without end. If it is only slow, allow it longer with "
              "--set budget.seconds=60."};
    case Kind::memory:
      return {"it runs out of memory", evidence,
              "Keep running totals in place of what grows, or raise --set budget.megabytes."};
    case Kind::illegal_move:
      return {"it plays an illegal move", evidence,
              "Return a move from 0 to one less than its number of actions, on every path."};
    case Kind::fork:
    case Kind::fault:
    case Kind::refusal:
      break;
  }
  return {"it throws an exception or reports an error", evidence,
          "A tournament would disqualify it for this, so fix it."};
}

}  // namespace tourney::host
