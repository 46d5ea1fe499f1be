#include "run/schedule/schedule.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "model/error.hpp"
#include "run/faults/blame.hpp"
#include "run/schedule/precision.hpp"
#include "run/schedule/progress.hpp"

namespace tourney::host {
namespace {

host::Spec spec_of(std::uint64_t pairings, std::uint64_t repetitions, std::size_t tournaments = 1) {
  host::Tournament tournament;
  tournament.rules.noise = 0.1;
  tournament.repetitions = repetitions;
  tournament.pairings = {pairings, nullptr};
  host::Spec spec;
  spec.tournaments.assign(tournaments, tournament);
  return spec;
}

/// Its tallies count its repetitions, and nothing else.
RangeResult result_of(const MatchRange& range) {
  return {range, {host::Tally{{range.repetitions}, {}}.encode()}, {}, 0,
          0,     std::vector<std::uint32_t>(range.pairings)};
}

double matches_in(const std::vector<MatchRange>& ranges) {
  return std::accumulate(ranges.begin(), ranges.end(), 0.0,
                         [](double sum, const MatchRange& range) { return sum + range.matches(); });
}

/// Workers that finish in any order, hand back any part, and are now and then all killed.
void play_erratically(const host::Spec& spec, Progress& progress, std::mt19937& random) {
  const DroppedPairings dropped(spec);
  for (auto ranges = progress.missing(dropped); !ranges.empty();
       ranges = progress.missing(dropped)) {
    Schedule schedule(spec, true, 1 + random() % 9);
    schedule.add(ranges);
    std::vector<MatchRange> assigned;
    while (!schedule.finished() && random() % 30 != 0) {
      while (const auto next = schedule.next(dropped, 1)) assigned.push_back(next->range);
      std::swap(assigned[random() % assigned.size()], assigned.back());
      const MatchRange range = assigned.back();
      assigned.pop_back();
      const std::uint64_t cut = 1 + random() % range.repetitions;
      schedule.complete({range,
                         {result_of(range.some_repetitions(0, cut))},
                         {range.some_repetitions(cut, range.repetitions)},
                         {},
                         0.01});
      progress.add(result_of(range.some_repetitions(0, cut)));
    }
  }
}

TEST(Schedule, PlaysEveryMatchOnceWhateverTheWorkersDo) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const std::uint64_t repetitions = 1 + random() % (trial % 2 == 0 ? 5 : 5000);
    const host::Spec spec = spec_of(1 + random() % 20, repetitions, 1 + random() % 3);
    Progress progress(spec);
    play_erratically(spec, progress, random);
    for (const auto& tallies : progress.close({}).tallies) {
      for (std::size_t pairing = 0; pairing < tallies.size(); ++pairing) {
        ASSERT_TRUE(host::Tally::decode(tallies[pairing]).cells[0] == repetitions);
      }
    }
  }
}

TEST(Schedule, SharesOnePairingEvenlyInWholeBlocks) {
  const host::Spec spec = spec_of(1, 256);
  Schedule schedule(spec, true, 2);
  schedule.add(Progress(spec).missing(DroppedPairings(spec)));
  std::vector<std::uint64_t> shares;
  while (const auto next = schedule.next(DroppedPairings(spec), 0))
    shares.push_back(next->range.repetitions);
  EXPECT_EQ(shares, (std::vector<std::uint64_t>{128, 128}));
}

TEST(Progress, RefusesOverlapsAndForeignWork) {
  const host::Spec spec = spec_of(2, 100);
  Progress progress(spec);
  progress.add(result_of({0, 0, 1, 0, 10}));
  progress.add(result_of({0, 0, 1, 50, 10}));
  for (const MatchRange& range : std::vector<MatchRange>{{0, 0, 1, 9, 2},
                                                         {0, 0, 1, 45, 6},
                                                         {0, 0, 1, 59, 2},
                                                         {0, 0, 1, 99, 2},
                                                         {0, 1, 2, 0, 1},
                                                         {1, 0, 1, 0, 1}}) {
    EXPECT_THROW(progress.add(result_of(range)), DamagedData);
  }
  EXPECT_EQ(matches_in(progress.missing(DroppedPairings(spec))), 180);
}

TEST(Progress, GivesEachPairingTheTallyThatItPicks) {
  const host::Spec spec = spec_of(3, 1);
  RangeResult played{{0, 0, 3, 0, 1}, {"a", "b"}, {}, 0, 0, {1, 0, 1}};
  Progress progress(spec);
  progress.add(played);
  const Tallies tallies = progress.close({}).tallies.at(0);
  EXPECT_EQ(tallies[0] + tallies[1] + tallies[2], "bab");
  played.picks.back() = 2;
  EXPECT_THROW(Progress(spec).add(played), DamagedData);
}

TEST(Interner, KeepsItsNumbersAsItGrows) {
  Interner numbering;
  for (std::uint32_t i = 0; i < 2000; ++i)
    ASSERT_EQ(numbering.number(std::to_string(i % 1000)), i % 1000);
  EXPECT_EQ(numbering.number("999", 999), Interner::none);
  EXPECT_EQ(numbering.number("new", 1000), Interner::none);
  EXPECT_EQ(numbering.texts().size(), 1000U);
}

TEST(Interner, ACopyOutlivesItsOriginal) {
  const std::string text(100, 'a');
  auto original = std::make_unique<Interner>();
  original->number(text);
  Interner copy = *original;
  original.reset();
  EXPECT_EQ(copy.number("b"), 1U);
  EXPECT_EQ(copy.number(text), 0U);
}

TEST(ShardPortion, ShardsAreBalanced) {
  for (const auto& [pairings, repetitions] :
       {std::pair{1, 1000}, {15, 100}, {65536, 500}, {999, 1}}) {
    const host::Spec spec = spec_of(pairings, repetitions);
    const double even = 1.0 * pairings * repetitions / 7;
    for (std::uint32_t index = 0; index < 7; ++index) {
      EXPECT_NEAR(matches_in(Progress(spec, {index, 7}).missing(DroppedPairings(spec))), even,
                  0.06 * even);
    }
  }
}

TEST(ShardPortion, NoShardGetsEveryPairingOfOneColumn) {
  const ShardPortion portion(spec_of(8 * 400, 1), {3, 8});
  int own = 0;
  for (std::uint64_t row = 0; row < 400; ++row) own += portion.has(0, 8 * row + 3) ? 1 : 0;
  EXPECT_NEAR(own, 50, 20);
}

TEST(Precision, Checkpoints) {
  EXPECT_EQ(checkpoint_from(0), 64U);
  EXPECT_EQ(checkpoint_from(64), 64U);
  EXPECT_EQ(checkpoint_from(65), 128U);
  EXPECT_EQ(checkpoint_from(321), 448U);
}

/// Each text is an entrant's letter and then its opponents'.
std::string out_after(const std::vector<std::string>& faults) {
  std::vector<Blame> blames(faults.size());
  for (std::size_t i = 0; i < faults.size(); ++i) {
    blames[i].disqualification.entrant = faults[i].substr(0, 1);
    for (const char opponent : faults[i].substr(1)) blames[i].opponents.emplace_back(1, opponent);
  }
  const EntrantNames out = entrants_of(upheld(blames));
  return std::accumulate(out.begin(), out.end(), std::string());
}

TEST(Verdicts, OnlyFaultsAgainstThoseWhoStayCount) {
  EXPECT_EQ(out_after({"ab"}), "a");
  EXPECT_EQ(out_after({"ab", "bc"}), "b");
  EXPECT_EQ(out_after({"ab", "bc", "cd"}), "ac");
  EXPECT_EQ(out_after({"ab", "bc", "a"}), "ab");
  EXPECT_EQ(out_after({"ab", "bc", "ca"}), "abc");
}

}  // namespace
}  // namespace tourney::host
