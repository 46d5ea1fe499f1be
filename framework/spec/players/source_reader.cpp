#include "spec/players/source_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/limits.hpp"
#include "model/seats.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/parameter.hpp"

namespace tourney::host {
namespace {

/// Whether two texts are the same, or the same number.
bool same_value(const std::string& typed, const std::string& recorded) {
  const auto number = plain_number<double>(typed);
  return typed == recorded || (number && number == plain_number<double>(recorded));
}

std::string first_few(const std::set<std::string>& texts, std::string_view between) {
  constexpr std::size_t most = 6;
  std::vector<std::string> first(texts.begin(), texts.end());
  if (first.size() > most) {
    first.resize(most);
    first.push_back(fmt::format("and {} more", texts.size() - most));
  }
  return fmt::to_string(fmt::join(first, between));
}

/// The keys of `from` that pick this side.
std::string keys_of(const RecordedSide& side) {
  std::vector<std::string> values;
  for (const auto& [key, value] : side.sweep) values.push_back(fmt::format("{}: {}", key, value));
  return fmt::format("player: \"{}\", opponent: \"{}\"{}", side.player, side.opponent,
                     values.empty() ? "" : fmt::format(", sweep: {{{}}}", fmt::join(values, ", ")));
}

void check_source(const Entrant& entrant, const Tournament& tournament, Seats seats) {
  const auto refuse = [&](const std::string& cause) {
    return SpecError(fmt::format("{}: {} cannot play: {}", entrant.origin, entrant.name, cause));
  };
  const PolicySource& source = *entrant.from;
  const Game& game = tournament.rules.game;
  const auto& sides = source.index.sides;
  if (std::none_of(
          sides.begin(), sides.end(),
          [wanted = fingerprint(game)](const RecordedSide& side) { return side.game == wanted; })) {
    throw refuse(
        fmt::format("it learned in another game, {}; `game` must have the same actions and payoffs "
                    "as in that run",
                    sides.front().game_name));
  }
  for (std::size_t seat = 0; seat < game.seats(); ++seat) {
    if ((seats >> seat & 1U) == 0) continue;
    const RecordedSide* side = source.side_for(game, seat);
    if (side == nullptr) {
      throw refuse(
          fmt::format("it learned in another seat, and this game's seats differ; use `pairings` to "
                      "keep it out of seat {}",
                      seat));
    }
    if (entrant.learning && !side->knowledge) {
      throw refuse("that run kept only its greedy policy, so it needs `learning: false`");
    }
    if (source.repetition >= side->repetitions) {
      throw refuse(fmt::format("that run has the repetitions 0 to {}", side->repetitions - 1));
    }
    // A society's agents share the recorded learners, however many there are.
    if (tournament.rules.society) continue;
    if (!source.repetition && side->repetitions > 1 && tournament.repetitions > side->repetitions) {
      throw refuse(fmt::format(
          "that run has {0} repetitions, one for each of this run's, so `repetitions` is at most "
          "{0}. To play one of them more often, write `from: {{run: FOLDER, repetition: 0}}`",
          side->repetitions));
    }
  }
}

}  // namespace

template <class Value>
void SourceReader::narrow(const Field& key, Value value_of) {
  std::set<std::string> known;
  std::erase_if(source_.index.sides, [&](const RecordedSide& side) {
    return !same_value(key.text(), *known.insert(value_of(side)).first);
  });
  if (!source_.index.sides.empty()) return;
  throw key.error(fmt::format("{} is not in {}, which has {}", shown(key.text()), run_,
                              first_few(known, ", ")));
}

SourceReader::SourceReader(const Field& from, const Entrant& prototype, const InputFiles& files)
    : field_(from.named("players." + prototype.name + ".from")) {
  const Section section(field_.as(long_form(from.node(), "run")),
                        {"run", "player", "opponent", "seat", "sweep", "repetition", "shift"});
  const Field run = section.required("run").named(field_.name());
  run_ = run.text();
  source_.index = files.policies(run);
  std::vector<RecordedSide>& sides = source_.index.sides;
  if (sides.empty()) throw field_.error(run_ + " has no learner");
  if (const auto key = section.find("player")) narrow(*key, [](auto& side) { return side.player; });
  if (const auto key = section.find("opponent"))
    narrow(*key, [](auto& side) { return side.opponent; });
  if (const auto key = section.find("seat"))
    narrow(*key, [](auto& side) { return std::to_string(side.seat); });
  for (const auto& [key, value] : section.map("sweep").entries()) {
    const std::string& name = key.text();
    if (!sides.front().sweep.contains(name))
      throw key.error(fmt::format("{} did not sweep {}", run_, shown(name)));
    narrow(value, [&](auto& side) { return side.sweep.at(name); });
  }

  std::set<std::string> strategies;
  std::erase_if(sides, [&](const RecordedSide& side) {
    return *strategies.insert(side.strategy).first != prototype.strategy->id;
  });
  if (sides.empty()) {
    throw field_.error(fmt::format("{} holds another strategy: {}, not {}", run_,
                                   first_few(strategies, ", "), prototype.strategy->id));
  }
  const auto is_other = [&](const RecordedSide& side) { return side.player != prototype.name; };
  if (!std::all_of(sides.begin(), sides.end(), is_other)) std::erase_if(sides, is_other);

  const auto repetition = section.find("repetition");
  if (repetition) source_.repetition = repetition->whole(0, limits::repetitions);
  if (const auto shift = section.find("shift")) {
    if (repetition)
      throw shift->error(
          "`repetition` picks one learner for all matches, so there is nothing to shift");
    source_.shift = shift->whole(0, limits::repetitions);
  }
}

SpecError SourceReader::ambiguous(const std::vector<RecordedSide>& sides) const {
  std::set<std::string> choices;
  for (const RecordedSide& side : sides)
    choices.insert(fmt::format("from: {{run: \"{}\", {}}}", run_, keys_of(side)));
  return field_.error(fmt::format("{} holds several such learners; pick one:\n  {}", run_,
                                  first_few(choices, "\n  ")));
}

std::optional<std::string> SourceReader::recorded(const std::string& parameter) const {
  std::set<std::string> values;
  for (const RecordedSide& side : source_.index.sides) {
    if (side.parameters.contains(parameter)) values.insert(side.parameters.at(parameter));
  }
  if (values.size() > 1) throw ambiguous(source_.index.sides);
  return values.empty() ? std::nullopt : std::optional(*values.begin());
}

std::shared_ptr<const PolicySource> SourceReader::source_of(const Entrant& entrant) const {
  PolicySource source = source_;
  std::vector<RecordedSide>& sides = source.index.sides;
  for (std::size_t i = 0; i < entrant.parameters.size(); ++i) {
    const ParameterInfo& parameter = entrant.strategy->parameters[i];
    const std::string own = value_text(entrant.parameters[i], parameter);
    std::set<std::string> known;
    // A parameter that is newer than the file had its default then.
    std::erase_if(sides, [&](const RecordedSide& side) {
      const auto found = side.parameters.find(parameter.name);
      const std::string learned = found != side.parameters.end()
                                      ? found->second
                                      : value_text(parameter.fallback, parameter);
      known.insert(learned);
      return learned != own;
    });
    if (!sides.empty()) continue;
    throw field_.error(
        fmt::format("in {} it learned with other parameters: {} was {}, and here it is {}. Leave "
                    "{} out, and it takes the recorded value",
                    run_, parameter.name, first_few(known, ", "), own, parameter.name));
  }
  std::map<std::uint64_t, std::string> by_game;
  for (const RecordedSide& side : sides) {
    if (by_game.try_emplace(side.game, keys_of(side)).first->second != keys_of(side))
      throw ambiguous(sides);
  }
  return std::make_shared<const PolicySource>(std::move(source));
}

void check_lasting_entrants(const Tournament& tournament) {
  const std::vector<Entrant>& entrants = *tournament.entrants;
  std::vector<Seats> seats;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    if (!entrants[i].from && !entrants[i].rotation) continue;
    if (entrants[i].rotation && tournament.rules.episodes == 1) {
      throw SpecError(fmt::format(
          "{}: {} is played by another of its members in each episode, so it needs `episodes`",
          entrants[i].origin, entrants[i].name));
    }
    if (seats.empty()) {
      // Every agent of a society is in the first seat.
      seats = tournament.rules.society ? std::vector<Seats>(entrants.size(), 1)
                                       : seats_held(tournament);
    }
    each_player({entrants[i]}, [&](const Entrant& player) {
      if (player.from) check_source(player, tournament, seats[i]);
    });
  }
}

}  // namespace tourney::host
