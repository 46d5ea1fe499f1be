#include "run/faults/isolation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "match/test_opponent.hpp"
#include "os/standard_streams.hpp"
#include "run/faults/blame.hpp"
#include "run/journal/recorded_moves.hpp"
#include "run/schedule/play_task.hpp"
#include "worker/task.hpp"

namespace tourney::run {
namespace {

using Kind = Mishap::Kind;

/// No batch is wider.
constexpr std::uint64_t most_lanes = 4096;

/// A match between the host's own players, which shows what memory the rules alone need.
struct ControlMatch {
  static constexpr const char* name = "control-match";
  using Reply = std::string;

  spec::Rules rules;
  std::uint64_t repetition = 0;

  void serialize(auto& archive) { archive(rules, repetition); }
  void perform(Bench& bench, const Send<Reply>& send) const {
    // Only recorded moves take memory that grows with the match.
    constexpr std::uint64_t enough_rounds = 100'000;
    spec::Rules played = rules;
    if (!rules.record.moves && (rules.rounds == 0 || rules.rounds > enough_rounds)) {
      played.rounds = enough_rounds;
      played.final_window = 0;
    }
    const match::Contestant player = sparring_partner(Partner::first_action, "control");
    const match::Fixture fixture{std::vector(rules.game.seats(), &player), repetition, 1};
    match::Played result = std::move(bench.referee(played, 1).play({&fixture, 1})[0]);
    send(result.tally.encode() + pack_moves(std::move(result.moves), rules.game));
  }
};
const bool offered = offer_task<ControlMatch>();

/// The plugin that was running may be the victim of another that damaged or used up the memory,
/// and a batch holds many matches. So the suspects play again in fresh workers, one match at a
/// time, until the mishap comes in the first pairing that a worker plays.
class Inquiry : public std::enable_shared_from_this<Inquiry> {
 public:
  Inquiry(const Venue& venue, const Unit& unit, std::function<void(Outcome&&)> conclude)
      : venue_(venue),
        tournament_(venue.spec.tournaments[unit.tournament]),
        unit_(unit),
        suspects_(unit),
        conclude_(std::move(conclude)) {}

  void follow(const Mishap& mishap) {
    mishap_ = mishap;
    const std::uint64_t first = std::min(mishap.fixture, suspects_.pairings - 1);
    const std::uint64_t limit = std::min(suspects_.pairings, first + most_lanes);
    std::uint64_t end = first + 1;
    while (!mishap.exact && end < limit && same_strategies(first, end)) ++end;
    const std::uint64_t before = repetitions_before(mishap);
    suspects_ = suspects_.some_pairings(first, end)
                    .some_repetitions(0, std::min(suspects_.repetitions, before + most_lanes));
    replay(true, &Inquiry::after_narrow_play);
  }

 private:
  using Step = void (Inquiry::*)(const std::optional<Mishap>&);

  [[nodiscard]] spec::Seating seating(std::uint64_t suspect = 0) const {
    return tournament_.pairings[suspects_.first_pairing + suspect];
  }

  [[nodiscard]] std::uint64_t repetitions_before(const Mishap& mishap) const {
    return std::max(mishap.repetition, suspects_.first_repetition) - suspects_.first_repetition;
  }

  [[nodiscard]] bool same_strategies(std::uint64_t a, std::uint64_t b) const {
    const spec::Seating these = seating(a);
    const auto& entrants = *tournament_.entrants;
    return std::equal(these.begin(), these.end(), seating(b).begin(),
                      [&](auto i, auto j) { return entrants[i].strategy == entrants[j].strategy; });
  }

  void replay(bool narrow, Step next, const spec::Pairings* seatings = nullptr) {
    submit(stint(
               tournament_, {suspects_, std::numeric_limits<double>::infinity()},
               {venue_.skip, narrow}, [this](Outcome&& outcome) { played_ = std::move(outcome); },
               seatings),
           next);
  }

  void submit(Job job, Step next) {
    const auto self = shared_from_this();
    job.place = Job::Place::fresh;
    job.done = [self, next](const std::optional<Mishap>& mishap) { (*self.*next)(mishap); };
    venue_.session.pool().submit(std::move(job));
  }

  void after_narrow_play(const std::optional<Mishap>& mishap) {
    if (mishap && mishap->fixture > 0) return follow(*mishap);
    if (mishap) {
      mishap_ = *mishap;
      suspects_ = suspects_.some_pairings(0, 1);
      if (mishap_.kind == Kind::memory) return isolate_memory();
      return could_be_anothers_doing() ? examine_next() : convict(mishap_.seat);
    }
    // The budgets hold for one match, which has now kept to them.
    if (mishap_.kind == Kind::memory || mishap_.kind == Kind::hang) return acquit();
    if (mishap_.kind == Kind::fork) return acquit();
    if (mishap_.seat < 0 || suspects_.pairings > 1) return acquit_with_warning();
    if (mishap_.kind == Kind::crash) return replay(false, &Inquiry::after_wide_play);
    convict_of_unsteadiness();
  }

  void after_wide_play(const std::optional<Mishap>& mishap) {
    if (!mishap || mishap->seat < 0) return acquit_with_warning();
    mishap_ = *mishap;
    convict_of_unsteadiness();
  }

  /// Earlier matches may have leaked the memory, so only a match that is alone in its worker
  /// counts. That also makes the verdict the same however the run was cut into units.
  void isolate_memory() {
    if (suspects_.repetitions == 1) {
      const ControlMatch control{tournament_.rules, suspects_.first_repetition};
      return submit(job_of(control, [](std::string&&) {}), &Inquiry::after_control_match);
    }
    const std::uint64_t fewer = std::min(repetitions_before(mishap_), suspects_.repetitions / 2);
    suspects_ = suspects_.some_repetitions(0, std::max<std::uint64_t>(fewer, 1));
    replay(true, &Inquiry::after_narrow_play);
  }

  void after_control_match(const std::optional<Mishap>& mishap) {
    if (mishap) return convict(Trail::host);
    mishap_.repetition = suspects_.first_repetition;
    examine_next();
  }

  [[nodiscard]] bool could_be_anothers_doing() const {
    return mishap_.seat < 0 || mishap_.kind == Kind::crash;
  }

  /// Each seat's entrant plays itself, starting with the one that was running.
  void examine_next() {
    const spec::Seating entrants = seating();
    if (examined_ == entrants.size()) return convict(mishap_.seat);
    const spec::Pairings itself(
        0, [&](std::uint64_t) { return spec::Seating(entrants.size(), entrants[examinee()]); });
    replay(true, &Inquiry::after_self_play, &itself);
  }

  [[nodiscard]] std::int32_t examinee() const {
    return (std::max(mishap_.seat, 0) + examined_) % seating().size();
  }

  void after_self_play(const std::optional<Mishap>& mishap) {
    if (mishap && (mishap->kind == mishap_.kind || mishap->kind == Kind::crash)) {
      return convict(examinee());
    }
    ++examined_;
    examine_next();
  }

  void convict_of_unsteadiness() {
    mishap_.cause +=
        "; this does not happen in a match on its own, so run `tourney check` on the plugin";
    convict(mishap_.seat);
  }

  void convict(std::int32_t seat) {
    if (seat < 0) {
      throw std::runtime_error(fmt::format(
          "no strategy is to blame, but the worker that played {} {}", who(), mishap_.cause));
    }
    // The memory is looked at only now and then, so the call that took it is not known for sure.
    if (seat != mishap_.seat && mishap_.kind != Kind::memory) {
      mishap_.cause += "; not in its own call, but it also fails against itself";
    }
    conclude_({unit_, {}, {unit_}, {verdict_on(venue_, suspects_, seat, mishap_)}});
  }

  [[nodiscard]] std::string who() const {
    std::string names;
    for (const std::uint32_t entrant : seating()) {
      names += (names.empty() ? "" : " against ") + (*tournament_.entrants)[entrant].name;
    }
    return names;
  }

  void acquit_with_warning() {
    print_diagnostic(
        fmt::format("a worker failed in {}: {}. A fresh one played it without fault. If this "
                    "recurs, run `tourney check` on your plugins.",
                    who(), mishap_.cause));
    acquit();
  }

  void acquit() {
    const std::uint64_t first = suspects_.first_pairing - unit_.first_pairing;
    const std::uint64_t end = first + suspects_.pairings;
    played_.unit = unit_;
    played_.left.push_back(unit_.some_pairings(0, first));
    played_.left.push_back(
        unit_.some_pairings(first, end).some_repetitions(suspects_.repetitions, unit_.repetitions));
    played_.left.push_back(unit_.some_pairings(end, unit_.pairings));
    conclude_(std::move(played_));
  }

  Venue venue_;
  const spec::Tournament& tournament_;
  Unit unit_;
  Unit suspects_;
  std::function<void(Outcome&&)> conclude_;
  Mishap mishap_;
  Outcome played_;
  std::size_t examined_ = 0;
};

}  // namespace

void inquire(const Venue& venue, const Unit& unit, const Mishap& mishap,
             std::function<void(Outcome&&)> conclude) {
  std::make_shared<Inquiry>(venue, unit, std::move(conclude))->follow(mishap);
}

}  // namespace tourney::run
