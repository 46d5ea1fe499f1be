#include "check/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "check/findings.hpp"

namespace tourney::analysis {
namespace {

using run::Bout;
using run::Partner;
using Pairing = run::BoutResult::Pairing;

/// A slow strategy gets fewer and shorter matches, so that a bout takes about this long.
constexpr double bout_seconds = 0.1;
/// More than two blocks of lanes, and no multiple of any vector's width.
constexpr std::uint32_t wide = 2 * TOURNEY_LANE_BLOCK + 3;
constexpr std::uint64_t calm_rounds = 100;
/// A mean length that is shorter than most learners explore for would test little of them.
constexpr std::uint64_t stormy_rounds = 150;

/// Where two plays of the same matches first part, if they do.
std::optional<std::string> difference(const std::vector<Pairing>& a,
                                      const std::vector<Pairing>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const std::string against = fmt::format("against an opponent that {}", habit(a[i].partner));
    for (std::size_t match = 0; match < std::min(a[i].moves.size(), b[i].moves.size()); ++match) {
      const std::string& moves = a[i].moves[match];
      const auto parts = std::mismatch(moves.begin(), moves.end(), b[i].moves[match].begin()).first;
      if (parts == moves.end()) continue;
      return fmt::format("its move in round {} {} changed", parts - moves.begin() + 1, against);
    }
    if (a[i].tally != b[i].tally) return fmt::format("its results {} changed", against);
  }
  return std::nullopt;
}

void expect_same(const std::vector<Pairing>& a, const std::vector<Pairing>& b, Flaw flaw,
                 std::string_view when) {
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
spec::Value nudged(const spec::ParameterInfo& parameter, spec::Value value) {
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

Trials::Trials(run::Pool& pool, const spec::Entrant& entrant, const spec::Game& game,
               std::uint32_t seat, bool thorough, GivenRules given)
    : pool_(pool), entrant_(entrant), thorough_(thorough), given_(std::move(given)) {
  plain_.rules.game = game;
  plain_.rules.reveal = {.rounds = true, .opponent_payoffs = true, .noise = true};
  plain_.rules.record.moves = true;
  plain_.entries = {run::Entry::of(entrant)};
  plain_.seat = seat;
  // The first lane leaves a batch early, for drawing a number, and the last then takes its place.
  plain_.partners = {Partner::random, Partner::last_action, Partner::copy,        Partner::contrary,
                     Partner::cycle,  Partner::sum,         Partner::first_action};
}

void Trials::hold() {
  endure();
  try_orders();
  try_watching();
  try_widths();
  if (thorough_) try_families();
  try_promises();
}

run::BoutResult Trials::play(Bout bout) {
  bout.rules = given_.imposed_on(bout.rules);
  run::BoutResult result = run::hold_bout(pool_, bout);
  if (result.mishap && result.mishap->kind == run::Mishap::Kind::fork) {
    bout.lanes = 1;  // As a tournament would play it.
    result = run::hold_bout(pool_, bout);
  }
  if (result.mishap && bout.watched && given_.keys.contains("rounds")) {
    bout.audited = false;  // Making its automaton took it beyond the given rounds.
    result = run::hold_bout(pool_, bout);
  }
  if (!result.mishap) return result;
  if (result.mishap->kind == run::Mishap::Kind::refusal) throw Declined{result.mishap->cause};
  throw finding_of(*result.mishap, bout);
}

run::BoutResult Trials::play_scenes(const Manner& manner) {
  Bout bout = plain_;
  bout.rules.rounds = calm_rounds;
  bout.repetitions = 2;
  manner(bout);
  run::BoutResult calm = play(bout);

  bout.fresh = false;
  bout.rules.noise = 0.1;
  bout.rules.random_opening = 2;
  bout.rules.end_probability = 1.0 / stormy_rounds;
  bout.rules.rounds = 4 * stormy_rounds;
  bout.rules.reveal.rounds = false;
  const bool full = thorough_ && bout.entries.size() == 1;
  bout.repetitions = affordable(stormy_rounds * bout.partners.size(), full ? 5 : 2);
  const run::BoutResult stormy = play(bout);
  calm.pairings.insert(calm.pairings.end(), stormy.pairings.begin(), stormy.pairings.end());
  if (calm.contradiction.empty()) calm.contradiction = stormy.contradiction;
  return calm;
}

std::uint64_t Trials::affordable(std::uint64_t rounds, std::uint64_t most) const {
  const double times = bout_seconds / (seconds_per_move_ * static_cast<double>(rounds));
  return static_cast<std::uint64_t>(std::clamp(times, 1.0, static_cast<double>(most)));
}

void Trials::endure() {
  long_bout_ = plain_;
  long_bout_.partners.erase(long_bout_.partners.begin());
  long_bout_.nameless = true;
  double seconds_before = bout_seconds;
  for (std::uint64_t rounds = 100;; rounds *= 10) {
    long_bout_.rules.rounds = std::min(rounds, given_.longest_trial());
    long_bout_.rules = given_.imposed_on(long_bout_.rules);
    run::BoutResult result = play(long_bout_);
    long_matches_ = std::move(result.pairings);
    seconds_per_move_ = result.cpu_seconds / static_cast<double>(result.rounds_simulated);
    // One that reads its whole history every round slows down as the match goes on.
    const double growth = std::clamp(result.cpu_seconds / seconds_before, 10.0, 100.0);
    seconds_before = result.cpu_seconds;
    const bool dear = growth * result.cpu_seconds > 10 * bout_seconds;
    if (long_bout_.rules.rounds == given_.longest_trial()) break;
    if ((dear && !given_.keys.contains("rounds")) || (!thorough_ && rounds >= 1'000)) break;
  }
  for (const Pairing& pairing : {long_matches_.front(), long_matches_.back()}) {
    if (pairing.random || !patternless(pairing.moves.front())) continue;
    throw finding_of(Flaw::private_generator,
                     fmt::format("Its moves against an opponent that {} follow no pattern, yet it "
                                 "drew no number from the host, which would play it only once.",
                                 habit(pairing.partner)));
  }
}

void Trials::try_orders() {
  const auto afresh = [&](Bout& bout) { bout.fresh = thorough_; };
  alone_ = play_scenes(afresh).pairings;
  if (!thorough_) return;
  const Pairings again = play_scenes([](Bout&) {}).pairings;
  const Pairings reversed =
      play_scenes([](Bout& bout) { bout.fresh = bout.reversed = true; }).pairings;
  if (!difference(alone_, again) && !difference(alone_, reversed)) return;

  expect_same(alone_, play_scenes(afresh).pairings, Flaw::private_generator,
              "When a new process played the same matches in the same order");
  expect_same(alone_, again, Flaw::leak_between_matches, "When the same matches were played again");
  expect_same(alone_, reversed, Flaw::leak_between_matches,
              "When the same matches were played in another order");
}

void Trials::try_watching() {
  const auto crowded = play_scenes([](Bout& bout) { bout.watched = bout.crowded = true; });
  if (difference(alone_, crowded.pairings)) {
    expect_same(alone_, play_scenes([](Bout& bout) { bout.watched = true; }).pairings, Flaw::probes,
                "When its probes and its automaton were read");
    expect_same(alone_, crowded.pairings, Flaw::leak_between_lanes,
                "When other matches were played between its rounds");
  }
  if (!crowded.contradiction.empty()) {
    throw finding_of(Flaw::false_automaton, fmt::format("In play, {}.", crowded.contradiction));
  }
}

void Trials::try_widths() {
  for (const std::uint32_t lanes : {3U, wide}) {
    expect_same(alone_, play_scenes([=](Bout& bout) { bout.lanes = lanes; }).pairings,
                Flaw::lane_width, fmt::format("When up to {} matches shared a batch", lanes));
  }
  // The scenes leave the far lanes empty.
  Bout full = plain_;
  full.rules.rounds = calm_rounds;
  full.rules.noise = 0.1;
  full.repetitions =
      affordable(calm_rounds * full.partners.size(), wide / full.partners.size() + 1);
  const Pairings singly = play(full).pairings;
  full.lanes = wide;
  expect_same(singly, play(full).pairings, Flaw::lane_width,
              fmt::format("When {} matches shared a batch", wide));

  const auto skipping = [](Bout& bout) {
    bout.lanes = wide;
    bout.skip = true;
  };
  expect_same(alone_, play_scenes(skipping).pairings, Flaw::lane_move,
              "When another match left its batch");
}

void Trials::try_families() {
  for (std::size_t i = 0; i < entrant_.parameters.size(); ++i) {
    const spec::ParameterInfo& parameter = entrant_.strategy->parameters[i];
    run::Entry sibling = plain_.entries.front();
    sibling.parameters[i] = nudged(parameter, sibling.parameters[i]);
    if (sibling.parameters == entrant_.parameters) continue;
    const auto play_both = [&](std::uint32_t lanes) {
      return play_scenes([&](Bout& bout) {
        bout.entries.push_back(sibling);
        bout.partners = {Partner::random};
        bout.lanes = lanes;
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
  Bout bout = long_bout_;
  bout.rules.record.moves = false;
  bout.skip = true;
  bout.lanes = wide;
  const Pairings together = play(bout).pairings;
  if (!difference(long_matches_, together)) return;
  const std::string when =
      fmt::format("When settled play was multiplied out to {} rounds", bout.rules.rounds);
  bout.lanes = 1;
  expect_same(long_matches_, play(bout).pairings, Flaw::false_promise, when);
  expect_same(long_matches_, together, Flaw::lane_move, when);
}

std::uint64_t Trials::heedless_rounds() const {
  const auto alike = [&](const Pairing& p) { return p.moves == long_matches_.front().moves; };
  // Moves that chance changed or cut short show nothing.
  const spec::Rules& rules = long_bout_.rules;
  if (rules.noise > 0 || rules.lengths_vary()) return 0;
  const bool heedless = std::all_of(long_matches_.begin(), long_matches_.end(), alike);
  return heedless ? long_bout_.rules.rounds : 0;
}

double Trials::cost() {
  Bout bout = plain_;
  bout.rules.record.moves = false;
  bout.rules.noise = 0.01;
  bout.rules.rounds = std::min<std::uint64_t>(long_bout_.rules.rounds, 1'000);
  bout.partners = {Partner::copy};
  bout.repetitions = affordable(bout.rules.rounds, 2 * TOURNEY_LANE_BLOCK);
  bout.lanes = 0;
  const run::BoutResult result = play(bout);
  return result.cpu_seconds / static_cast<double>(result.rounds_simulated);
}

}  // namespace tourney::analysis
