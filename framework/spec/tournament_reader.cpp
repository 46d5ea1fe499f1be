#include "spec/tournament_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "model/limits.hpp"
#include "model/records/recorded_rows.hpp"
#include "model/seats.hpp"
#include "model/suite.hpp"
#include "model/text/names.hpp"
#include "spec/games/named_games.hpp"
#include "spec/lasting_reader.hpp"
#include "spec/players/needs.hpp"
#include "spec/players/pairing_reader.hpp"
#include "spec/players/source_reader.hpp"
#include "spec/policy_tests_reader.hpp"
#include "spec/populations/evolution_reader.hpp"
#include "spec/populations/society_reader.hpp"
#include "spec/ratings_reader.hpp"
#include "spec/series.hpp"
#include "spec/slow_reader.hpp"
#include "spec/training/training_reader.hpp"

namespace tourney::host {
namespace {

Reveal read_reveal(const Field& field) {
  std::array<bool, 3> revealed{};
  for (const Field& item : field.items()) {
    revealed[item.choice({"rounds", "opponent-payoffs", "noise"})] = true;
  }
  return {revealed[0], revealed[1], revealed[2]};
}

Record read_record(const Field& field) {
  const Section section(field, {"moves", "curves", "probes", "points", "matches", "policies"});
  const Field points = section.get("points", std::to_string(Record{}.points));
  Record record{section.get("moves", "false").flag(), section.get("curves", "false").flag(),
                section.get("probes", "false").flag(),
                static_cast<std::uint32_t>(points.whole(1, limits::points))};
  if (const auto matches = section.find("matches")) record.matches = matches->flag();
  if (const auto policies = section.find("policies")) {
    const std::size_t choice = policies->choice({"false", "true", "greedy"});
    if (choice < 2)
      policies->resolve_as(choice == 1 ? "true" : "false", ResolvedNode::Kind::literal);
    record.policies = choice > 0;
    record.knowledge = choice == 1;
  }
  return record;
}

/// Reads `rounds`, which is one length or a list. The rules must have their `end_probability`.
void read_rounds(const Field& field, Rules& rules) {
  if (!field.is_list()) {
    rules.rounds = field.whole(1, limits::rounds);
    return;
  }
  constexpr std::size_t most_lengths = 1000;
  const std::string limit_message = fmt::format("the limit is {} lengths", most_lengths);
  for (const Field& length : read_series(field, {false, most_lengths, limit_message})) {
    rules.lengths.push_back(length.whole(1, limits::rounds));
  }
  rules.rounds = *std::max_element(rules.lengths.begin(), rules.lengths.end());
  if (rules.lengths.size() == 1) rules.lengths.clear();
  if (!rules.lengths.empty() && rules.end_probability > 0) {
    throw field.error("with `end_probability` it is a cap, so it cannot be a list of lengths");
  }
}

/// Reads `min_rounds`. The rules must have their `rounds`.
void read_min_rounds(const Section& spec, Rules& rules) {
  const auto field = spec.find("min_rounds");
  if (!field) return;
  const std::uint64_t least = field->whole(1, limits::rounds);
  if (!spec.find("end_probability") || !rules.lengths.empty()) {
    throw field->error(
        "it delays a random ending, so it needs `end_probability`; `rounds` sets a fixed length");
  }
  if (rules.rounds > 0 && least > rules.rounds) {
    throw field->error(fmt::format("{} is more than `rounds`, which is {}", least, rules.rounds));
  }
  if (rules.end_probability > 0) rules.min_rounds = least;
}

/// Reads `repetitions`, which must give each length of a list as many matches as the others.
std::uint64_t read_repetitions(const Section& spec, const Rules& rules, std::uint64_t fallback) {
  const Field field =
      spec.get("repetitions", std::to_string(rules.rounded_up_to_lengths(fallback)));
  const std::uint64_t repetitions = field.whole(1, limits::repetitions);
  if (rules.rounded_up_to_lengths(repetitions) != repetitions) {
    throw field.error(
        fmt::format("matches take the {0} lengths of `rounds` in turn, so it must be a multiple "
                    "of {0}, such as {1}",
                    rules.lengths.size(), rules.rounded_up_to_lengths(repetitions)));
  }
  return repetitions;
}

Rules read_rules(const Section& spec, GameReader& games, const SuiteGame* member) {
  Rules rules;
  read_lasting(spec, rules, games.files().inputs().learning.rounds);
  rules.game =
      member != nullptr ? member->game : games.read(spec.get("game", named_games().front().id));
  const Field end = spec.get("end_probability", "0");
  rules.end_probability = end.real(0, 1);
  if (rules.end_probability == 0 || spec.find("rounds")) {
    read_rounds(spec.get("rounds", std::to_string(rules.rounds)), rules);
  } else if (rules.end_probability >= limits::smallest_end_probability) {
    rules.rounds = 0;
  } else {
    throw end.error(fmt::format(
        "with a chance below {:g}, a match could last too long, so it needs `rounds` as a cap",
        limits::smallest_end_probability));
  }
  read_min_rounds(spec, rules);
  rules.noise = spec.get("noise", "0").real(0, 1);
  if (const auto noise = spec.find("perception_noise")) rules.perception_noise = noise->real(0, 1);
  rules.random_opening = spec.get("random_opening", "0").whole(0, limits::random_opening);
  read_final_window(spec, rules);
  rules.seed = spec.get("seed", "0").whole(0, std::numeric_limits<std::uint64_t>::max());
  if (member != nullptr) rules.seed += seed_offset(member->label);
  rules.reveal = read_reveal(spec.list("reveal"));
  if (rules.reveal.rounds && !rules.lengths.empty()) {
    throw spec.list("reveal").error(
        "players cannot be told a length that changes from match to match; sweep `rounds` instead");
  }
  rules.record = read_record(spec.map("record"));
  return rules;
}

void check_record(const Field& field, const Tournament& tournament, std::size_t tournaments) {
  const Rules& rules = tournament.rules;
  const double pairings = static_cast<double>(tournament.pairings.size()) * tournaments;
  const auto episodes = static_cast<double>(rules.episodes);
  const double length = rules.mean_length() * episodes;
  if (rules.record.moves) {
    const double longest =
        rules.lengths.empty() ? length : static_cast<double>(rules.rounds) * episodes;
    field.check_limit(longest, limits::recorded_rounds, "recorded rounds in a match");
    const std::size_t rows = RecordedRows(rules.game).count(can_misperceive(tournament));
    // The cap of `until_stable` is seldom reached, so only the rounds that are sure to be played
    // count.
    const double sure =
        rules.until_stable > 0 ? std::min<double>(length, rules.until_stable) : length;
    field.check_limit(pairings * tournament.repetitions * sure * rows,
                      limits::in_all::recorded_moves, "recorded moves");
  }
  if (rules.keeps_scores()) {
    field.check_limit(pairings * tournament.repetitions * episodes,
                      limits::in_all::recorded_matches, "recorded matches");
  }
  if (rules.record.curves || rules.record.probes) {
    field.check_limit(pairings * rules.record.points, limits::in_all::recorded_points,
                      "recorded points (pairings times `points`)");
  }
}

/// Axelrod-Python has other names for some keys.
void refuse_axelrod_keys(const Node& spec) {
  constexpr std::array<std::array<std::string_view, 2>, 5> ours{{{"turns", "`rounds`"},
                                                                 {"probend", "`end_probability`"},
                                                                 {"edges", "`pairings`"},
                                                                 {"matchattributes", "`reveal`"},
                                                                 {"processes", "the flag --jobs"}}};
  for (const NodePtr& key : spec.keys) {
    const std::string plain = normalised(key->text);
    for (const auto& [theirs, own] : ours) {
      if (plain != theirs) continue;
      throw key->location.error(fmt::format("unknown key {}; that is Axelrod-Python's name for {}",
                                            shown(key->text), own));
    }
  }
}

}  // namespace

Section top_level(const NodePtr& spec, ResolvedNode* resolved) {
  refuse_axelrod_keys(*spec);
  return {Field(spec, "", resolved),
          {"game",         "rounds",          "repetitions",  "precision",      "seed",
           "noise",        "end_probability", "min_rounds",   "random_opening", "self_play",
           "pairings",     "reveal",          "final_window", "rank_by",        "record",
           "budget",       "plugins",         "players",      "evolve",         "episodes",
           "until_stable", "sweep",           "train",        "policies",       "perception_noise",
           "society",      "ratings",         "slow",         "suite",          "isolate"},
          "key",
          ". In `sweep` and --set, a strategy's parameter is players.NAME.PARAMETER"};
}

Tournament read_tournament(const Section& spec, const EntrantIndex& index, std::size_t tournaments,
                           GameReader& games, const SuiteGame* member) {
  Tournament tournament;
  tournament.rules = read_rules(spec, games, member);
  tournament.default_rounds = !spec.find("rounds") && tournament.rules.end_probability == 0 &&
                              (tournament.rules.until_stable == 0 || tournament.rules.episodes > 1);
  const Game& game = tournament.rules.game;
  spec.map(member != nullptr ? "suite" : "game")
      .check_limit(static_cast<double>(game.seats() * game.events()) * tournaments,
                   limits::in_all::payoffs, "payoffs over the sweep");
  if (const auto precision = spec.find("precision")) {
    tournament.precision = precision->real(0, INFINITY);
    if (*tournament.precision == 0) throw precision->error("it must be more than 0");
    tournament.repetitions = 100'000;
  }
  if (const auto recorded = recorded_repetitions(*index.entrants(), game)) {
    tournament.repetitions = *recorded;
  }
  const bool society = spec.find("society").has_value();
  if (society) tournament.repetitions = 10;
  tournament.repetitions = read_repetitions(spec, tournament.rules, tournament.repetitions);
  tournament.rank_by =
      static_cast<RankBy>(spec.get("rank_by", "average")
                              .choice({"average", "final", "relative", "wins", "worst-case",
                                       "aggregate", "nash-average", "alpha-rank"}));
  tournament.entrants = index.entrants();
  check_needs(*tournament.entrants, tournament.rules);
  check_missed_move(spec, game);
  check_signals(spec, *tournament.entrants, tournament.rules);
  read_pairings(spec, index, tournaments, tournament);
  tournament.ratings = read_ratings(spec, tournament);
  check_record(spec.map("record"), tournament, tournaments);
  if (const auto tests = spec.find("policies")) {
    tournament.policy_tests = read_policy_tests(*tests, tournament.rules);
  }
  if (society) read_society(spec, index, games.files(), tournament);
  check_lasting_entrants(tournament);
  if (const auto evolve = spec.find("evolve")) {
    tournament.evolve = read_evolution(*evolve, index, game, games.files());
  }
  tournament.train = read_training(spec, index, tournament.rules.seed);
  return tournament;
}

bool read_isolate(const Section& spec) {
  const auto isolate = spec.find("isolate");
  return isolate && isolate->flag();
}

Budget read_budget(const Section& spec) {
  const Section section(spec.map("budget"), {"seconds", "megabytes", "match_seconds"});
  const Budget usual;
  Budget budget{section.get("seconds", fmt::format("{}", usual.seconds)).real(0.001, 1e7),
                section.get("megabytes", std::to_string(usual.megabytes)).whole(16, 100'000'000),
                std::make_shared<SlowSettings>(read_slow(spec))};
  if (const auto match = section.find("match_seconds"))
    budget.match_seconds = match->real(0.001, 1e7);
  return budget;
}

}  // namespace tourney::host
