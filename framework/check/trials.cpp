#include "check/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "check/findings.hpp"
#include "check/learner_trials.hpp"

namespace tourney::host {
namespace {

using OpponentResult = ScenarioResult::OpponentResult;

/// A slow strategy gets fewer and shorter matches, so that a scenario takes about this long.
constexpr double scenario_seconds = 0.1;
/// More than two blocks of lanes, and no multiple of any vector's width.
constexpr std::uint32_t wide = 2 * TOURNEY_LANE_BLOCK + 3;
constexpr std::uint64_t plain_rounds = 100;
/// The mean length of the noisy matches, which must outlast the exploring of most learners.
constexpr std::uint64_t noisy_rounds = 150;

/// Where two playings of the same matches first differ, if they do.
std::optional<std::string> difference(const std::vector<OpponentResult>& a,
                                      const std::vector<OpponentResult>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const std::string against =
        fmt::format("against an opponent that {}", description_of(a[i].opponent));
    for (std::size_t match = 0; match < std::min(a[i].moves.size(), b[i].moves.size()); ++match) {
      const std::string& moves = a[i].moves[match];
      const std::string& other = b[i].moves[match];
      const auto parts =
          std::mismatch(moves.begin(), moves.end(), other.begin(), other.end()).first;
      if (parts == moves.end()) continue;
      return fmt::format("its move in round {} {} changed", parts - moves.begin() + 1, against);
    }
    if (a[i].tally != b[i].tally) return fmt::format("its results {} changed", against);
    if (a[i].knowledge != b[i].knowledge) return fmt::format("what it learned {} changed", against);
  }
  return std::nullopt;
}

void expect_same(const std::vector<OpponentResult>& a, const std::vector<OpponentResult>& b,
                 Flaw flaw, std::string_view when) {
  if (const auto change = difference(a, b)) {
    throw finding_of(flaw, fmt::format("{}, {}.", when, *change));
  }
}

/// Against a constant opponent, a rule soon falls into a cycle or into ever longer runs, and so
/// has few different stretches of moves. A generator has a new one at nearly every round.
bool patternless(std::string_view moves) {
  constexpr std::size_t stretch = 32;
  constexpr std::size_t many = 300;
  const std::string_view end = moves.substr(moves.size() - moves.size() / 4);
  if (moves.substr(0, moves.size() - 1).find(end) != std::string_view::npos) return false;
  std::unordered_set<std::string_view> stretches;
  for (std::size_t at = moves.size() / 2; at + stretch <= moves.size(); ++at) {
    stretches.insert(moves.substr(at, stretch));
  }
  return stretches.size() > std::max(many, moves.size() / 20);
}

/// Another value of a parameter within its range, or the same if it is no number or flag.
Value nudged(const ParameterInfo& parameter, Value value) {
  if (parameter.type == TOURNEY_REAL) {
    const double far = value.real > parameter.minimum ? parameter.minimum : parameter.maximum;
    value.real += std::clamp((far - value.real) / 2, -1.0, 1.0);
  } else if (parameter.type == TOURNEY_INTEGER || parameter.type == TOURNEY_FLAG) {
    const auto now = static_cast<double>(value.integer);
    value.integer += now > parameter.minimum ? -1 : now < parameter.maximum ? 1 : 0;
  } else if (parameter.type == TOURNEY_BIG_INTEGER && !value.text.empty()) {
    value.text = value.text == "1" ? "2" : "1";
  }
  return value;
}

}  // namespace

Trials::Trials(Pool& pool, const Entrant& entrant, const Game& game, std::uint32_t seat,
               bool thorough, GivenRules given)
    : pool_(pool), entrant_(entrant), thorough_(thorough), given_(std::move(given)) {
  plain_.rules.game = game;
  plain_.rules.reveal = {.rounds = true, .opponent_payoffs = true, .noise = true};
  plain_.rules.record.moves = true;
  plain_.entrants = {TaskEntrant::of(entrant)};
  plain_.seat = seat;
  // The random opponent comes first, so that its lane is dropped from a trial batch and the last
  // lane moves into its place.
  plain_.opponents = {TestOpponent::random,      TestOpponent::last_action, TestOpponent::copy,
                      TestOpponent::contrary,    TestOpponent::cycle,       TestOpponent::sum,
                      TestOpponent::first_action};
}

void Trials::run() {
  if (const Game& game = plain_.rules.game; !game.plain() || game.seats() > 2) {
    Scenario scenario = plain_;
    scenario.only_seated = true;
    play(scenario);
  }
  try_long_matches();
  try_orders();
  try_watching();
  try_widths();
  if (thorough_) try_families();
  try_promises();
  try_learning();
}

ScenarioResult Trials::play(Scenario scenario) {
  scenario.rules = given_.imposed_on(scenario.rules);
  // The audit follows the true moves.
  if (scenario.rules.perception_noise > 0) scenario.audited = false;
  ScenarioResult result = play_scenario(pool_, scenario);
  if (result.failure && result.failure->kind == TaskFailure::Kind::fork) {
    scenario.lanes = 1;  // As a tournament would play it.
    result = play_scenario(pool_, scenario);
  }
  if (result.failure && scenario.watched && given_.keys.contains("rounds")) {
    scenario.audited = false;  // Making its automaton took it beyond the given rounds.
    result = play_scenario(pool_, scenario);
  }
  if (!result.failure) return result;
  if (result.failure->kind == TaskFailure::Kind::refusal) throw Declined{result.failure->cause};
  throw finding_of(*result.failure, scenario);
}

ScenarioResult Trials::play_standard_matches(const Variation& vary) {
  Scenario scenario = plain_;
  scenario.rules.rounds = plain_rounds;
  scenario.repetitions = 2;
  vary(scenario);
  ScenarioResult plain = play(scenario);

  scenario.fresh = false;
  scenario.rules.noise = 0.1;
  scenario.rules.random_opening = 2;
  scenario.rules.end_probability = 1.0 / noisy_rounds;
  scenario.rules.rounds = 4 * noisy_rounds;
  scenario.rules.reveal.rounds = false;
  const bool full = thorough_ && scenario.entrants.size() == 1;
  scenario.repetitions = affordable(noisy_rounds * scenario.opponents.size(), full ? 5 : 2);
  const ScenarioResult noisy = play(scenario);
  plain.pairings.insert(plain.pairings.end(), noisy.pairings.begin(), noisy.pairings.end());
  if (plain.contradiction.empty()) plain.contradiction = noisy.contradiction;
  return plain;
}

std::uint64_t Trials::affordable(std::uint64_t rounds, std::uint64_t most) const {
  const double times = scenario_seconds / (seconds_per_move_ * static_cast<double>(rounds));
  return static_cast<std::uint64_t>(std::clamp(times, 1.0, static_cast<double>(most)));
}

void Trials::try_long_matches() {
  long_scenario_ = plain_;
  long_scenario_.opponents.erase(long_scenario_.opponents.begin());
  long_scenario_.nameless = true;
  double seconds_before = scenario_seconds;
  for (std::uint64_t rounds = 100;; rounds *= 10) {
    long_scenario_.rules.rounds = std::min(rounds, given_.longest_trial());
    long_scenario_.rules = given_.imposed_on(long_scenario_.rules);
    ScenarioResult result = play(long_scenario_);
    long_matches_ = std::move(result.pairings);
    seconds_per_move_ = result.cpu_seconds / static_cast<double>(result.rounds_simulated);
    // A strategy that reads its whole history every round slows down as the match goes on.
    const double growth = std::clamp(result.cpu_seconds / seconds_before, 10.0, 100.0);
    seconds_before = result.cpu_seconds;
    const bool too_slow = growth * result.cpu_seconds > 10 * scenario_seconds;
    if (long_scenario_.rules.rounds == given_.longest_trial()) break;
    if ((too_slow && !given_.keys.contains("rounds")) || (!thorough_ && rounds >= 1'000)) break;
  }
  for (const OpponentResult& pairing : {long_matches_.front(), long_matches_.back()}) {
    if (pairing.random || !patternless(pairing.moves.front())) continue;
    throw finding_of(Flaw::private_generator,
                     fmt::format("Its moves against an opponent that {} follow no pattern, yet it "
                                 "drew no random number from tourney, so no seed controls it.",
                                 description_of(pairing.opponent)));
  }
}

void Trials::try_orders() {
  const auto in_new_process = [&](Scenario& scenario) { scenario.fresh = thorough_; };
  alone_ = play_standard_matches(in_new_process).pairings;
  if (!thorough_) return;
  const OpponentResults again = play_standard_matches([](Scenario&) {}).pairings;
  const OpponentResults reversed = play_standard_matches([](Scenario& scenario) {
                                     scenario.fresh = scenario.reversed = true;
                                   }).pairings;
  if (!difference(alone_, again) && !difference(alone_, reversed)) return;

  expect_same(alone_, play_standard_matches(in_new_process).pairings, Flaw::private_generator,
              "When a new process played the same matches in the same order");
  expect_same(alone_, again, Flaw::leak_between_matches, "When the same matches were played again");
  expect_same(alone_, reversed, Flaw::leak_between_matches,
              "When the same matches were played in another order");
}

void Trials::try_watching() {
  const auto crowded =
      play_standard_matches([](Scenario& scenario) { scenario.watched = scenario.crowded = true; });
  if (difference(alone_, crowded.pairings)) {
    expect_same(alone_,
                play_standard_matches([](Scenario& scenario) { scenario.watched = true; }).pairings,
                Flaw::probes, "When its probes and its finite-state table were read");
    expect_same(alone_, crowded.pairings, Flaw::leak_between_lanes,
                "When other matches were played between its rounds");
  }
  if (!crowded.contradiction.empty()) {
    throw finding_of(Flaw::false_automaton, fmt::format("In play, {}.", crowded.contradiction));
  }
}

void Trials::try_widths() {
  for (const std::uint32_t lanes : {3U, wide}) {
    expect_same(alone_,
                play_standard_matches([=](Scenario& scenario) { scenario.lanes = lanes; }).pairings,
                Flaw::lane_width, fmt::format("When up to {} matches shared a batch", lanes));
  }
  // The standard matches are too few to reach the last lanes of a wide batch.
  Scenario full = plain_;
  full.rules.rounds = plain_rounds;
  full.rules.noise = 0.1;
  full.repetitions =
      affordable(plain_rounds * full.opponents.size(), wide / full.opponents.size() + 1);
  const OpponentResults singly = play(full).pairings;
  full.lanes = wide;
  expect_same(singly, play(full).pairings, Flaw::lane_width,
              fmt::format("When {} matches shared a batch", wide));

  const auto skipping = [](Scenario& scenario) {
    scenario.lanes = wide;
    scenario.skip = true;
  };
  expect_same(alone_, play_standard_matches(skipping).pairings, Flaw::lane_move,
              "When another match left its batch");
}

void Trials::try_families() {
  for (std::size_t i = 0; i < entrant_.parameters.size(); ++i) {
    const ParameterInfo& parameter = entrant_.strategy->parameters[i];
    TaskEntrant sibling = plain_.entrants.front();
    sibling.parameters[i] = nudged(parameter, sibling.parameters[i]);
    if (sibling.parameters == entrant_.parameters) continue;
    const auto play_both = [&](std::uint32_t lanes) {
      return play_standard_matches([&](Scenario& scenario) {
        scenario.entrants.push_back(sibling);
        scenario.opponents = {TestOpponent::random};
        scenario.lanes = lanes;
      });
    };
    try {
      expect_same(play_both(1).pairings, play_both(wide).pairings, Flaw::lane_parameter,
                  fmt::format("When two values of `{}` shared a batch", parameter.name));
    } catch (const Declined&) {
      continue;  // The value was our own invention.
    }
  }
}

void Trials::try_promises() {
  Scenario scenario = long_scenario_;
  scenario.rules.record.moves = false;
  scenario.skip = true;
  scenario.lanes = wide;
  const OpponentResults together = play(scenario).pairings;
  if (!difference(long_matches_, together)) return;
  const std::string when = fmt::format("When repeating rounds were skipped in a match of {} rounds",
                                       scenario.rules.rounds);
  scenario.lanes = 1;
  expect_same(long_matches_, play(scenario).pairings, Flaw::false_promise, when);
  expect_same(long_matches_, together, Flaw::lane_move, when);
}

void Trials::try_learning() {
  LearnerVerdict verdict =
      try_learner_hooks(pool_, plain_.entrants.front(), plain_.rules.game, plain_.seat);
  if (verdict.finding) throw Finding(std::move(*verdict.finding));
  if (!verdict.learns) return;

  Scenario scenario = plain_;
  scenario.rules.rounds = plain_rounds / 5;
  scenario.rules.episodes = 10;
  scenario.rules.final_window = 1;
  scenario.rules.noise = 0.1;
  scenario.rules.record.policies = scenario.rules.record.knowledge = true;
  scenario.repetitions = affordable(10 * plain_rounds * scenario.opponents.size(), 4);
  // Lanes then leave the batch at different times.
  if (verdict.watches && !given_.imposed_on(scenario.rules).lengths_vary()) {
    scenario.rules.until_stable = plain_rounds / 2;
  }
  const OpponentResults singly = play(scenario).pairings;
  scenario.lanes = wide;
  expect_same(singly, play(scenario).pairings, Flaw::lane_move,
              "When matches of several episodes shared a batch");
}

std::uint64_t Trials::opponent_blind_rounds() const {
  const auto alike = [&](const OpponentResult& p) {
    return p.moves == long_matches_.front().moves;
  };
  // With noise or uneven lengths the moves differ anyway, and show nothing.
  const Rules& rules = long_scenario_.rules;
  if (rules.noise > 0 || rules.perception_noise > 0 || rules.lengths_vary()) return 0;
  const bool blind = std::all_of(long_matches_.begin(), long_matches_.end(), alike);
  return blind ? long_scenario_.rules.rounds : 0;
}

double Trials::cost() {
  Scenario scenario = plain_;
  scenario.rules.record.moves = false;
  scenario.rules.noise = 0.01;
  scenario.rules.rounds = std::min<std::uint64_t>(long_scenario_.rules.rounds, 1'000);
  scenario.opponents = {TestOpponent::copy};
  scenario.repetitions = affordable(scenario.rules.rounds, 2 * TOURNEY_LANE_BLOCK);
  scenario.lanes = 0;
  const ScenarioResult result = play(scenario);
  return result.cpu_seconds / static_cast<double>(result.rounds_simulated);
}

}  // namespace tourney::host
