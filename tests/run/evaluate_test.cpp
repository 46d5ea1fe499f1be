#include "run/evaluate.hpp"

#include <gmock/gmock.h>

#include "support/matches.hpp"
#include "support/places.hpp"

namespace tourney::host {
namespace {

Session session_of(const std::string& text) {
  return {Document::parse(text, "spec.yaml", {}), "spec.yaml", {}, 2};
}

/// The session's tournament, in which each of `entrants` but the first meets the first.
Tournament against_first(const Session& session, std::vector<Entrant> entrants) {
  Tournament tournament = session.spec().tournaments[0];
  tournament.pairings = {entrants.size() - 1, [](std::uint32_t i) { return Pairing{0, i + 1}; }};
  tournament.entrants = std::make_shared<const std::vector<Entrant>>(std::move(entrants));
  return tournament;
}

Entrant renamed(Entrant entrant, std::string name, std::string stream_key = {}) {
  entrant.name = std::move(name);
  entrant.stream_key = std::move(stream_key);
  return entrant;
}

const std::string noisy = "players: [tit-for-tat, random]\nnoise: 0.1\nrounds: 20\n";

TEST(Evaluate, GivesTheRefereesTalliesForNewEntrantsCallAfterCall) {
  Session session = session_of(noisy + "repetitions: 700");
  const Tournament& own = session.spec().tournaments[0];
  const auto& entrants = *own.entrants;
  for (const std::string name : {"x", "y", "z"}) {
    const Results results =
        evaluate(session, against_first(session, {entrants[0], renamed(entrants[1], name)}));
    EXPECT_EQ(
        results.tallies.at(0)[0],
        support::play(own.rules, {{"tit-for-tat"}, {"random", {}, name}}, 700).tally.encode());
  }
}

TEST(Evaluate, EntrantsWithOneStreamKeyDrawTheSameNumbers) {
  Session session = session_of(noisy);
  const auto& entrants = *session.spec().tournaments[0].entrants;
  const Entrant& random = entrants[1];
  // The names lie on both sides of the opponent's, whose order counts with several seatings.
  Tournament tournament =
      against_first(session, {entrants[0], random, renamed(random, "a", "random"),
                              renamed(random, "z", "random"), renamed(random, "other")});
  for (const bool several_seat_orders : {false, true}) {
    tournament.rules.several_seat_orders = several_seat_orders;
    const Tallies tallies = evaluate(session, tournament).tallies.at(0);
    EXPECT_EQ(tallies[1], tallies[0]);
    EXPECT_EQ(tallies[2], tallies[0]);
    EXPECT_NE(tallies[3], tallies[0]);
  }
}

TEST(Evaluate, ReturnsRecordedMovesInOrder) {
  Session session = session_of(noisy + "repetitions: 700\nrecord: {moves: true}");
  const Tournament& own = session.spec().tournaments[0];
  const auto expected = support::play(own.rules, {{"tit-for-tat"}, {"random"}}, 700).records;
  std::size_t seen = 0;
  evaluate(session, against_first(session, *own.entrants))
      .each_match(0, 0, [&](const MatchRecord& match) {
        EXPECT_EQ(match.moves, expected.at(seen++).moves);
      });
  EXPECT_EQ(seen, 700U);
}

TEST(Evaluate, NamesAFaultyEntrantSilentlyAndPlaysOn) {
  Session session = session_of("plugins: ['" + support::test_plugin("mischief").string() +
                               "']\nplayers: [tit-for-tat, random, "
                               "{strategy: mischief, params: {deed: illegal}, name: bad}]");
  const auto& entrants = *session.spec().tournaments[0].entrants;
  ::testing::internal::CaptureStderr();
  const Results faulty = evaluate(session, against_first(session, entrants));
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  ASSERT_EQ(faulty.disqualified.size(), 1U);
  EXPECT_EQ(faulty.disqualified[0].entrant, "bad");
  EXPECT_EQ(faulty.tallies.at(0)[1], "");

  const Results sound = evaluate(session, against_first(session, {entrants[0], entrants[1]}));
  EXPECT_THAT(sound.disqualified, ::testing::IsEmpty());
  EXPECT_NE(sound.tallies.at(0)[0], "");
  EXPECT_EQ(sound.tallies.at(0)[0], faulty.tallies.at(0)[0]);
}

}  // namespace
}  // namespace tourney::host
