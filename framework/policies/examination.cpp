#include "policies/examination.hpp"

#include <tourney/abi.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "policies/frozen/best_payoff.hpp"
#include "policies/frozen/deviations.hpp"

namespace tourney::host {
namespace {

constexpr double usual_discount = 0.95;

std::optional<double> discount_parameter(const Entrant& entrant) {
  if (entrant.rotation) return std::nullopt;
  const std::vector<ParameterInfo>& parameters = entrant.strategy->parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const double value = entrant.parameters[i].real;
    const bool named = parameters[i].name == "discount" && parameters[i].type == TOURNEY_REAL;
    if (named && value >= 0 && value < 1) return value;
  }
  return std::nullopt;
}

double others_mean(std::span<const RoundMeans> seats, std::size_t seat, double RoundMeans::*what) {
  double sum = 0;
  for (std::size_t other = 0; other < seats.size(); ++other) {
    if (other != seat) sum += seats[other].*what;
  }
  return sum / static_cast<double>(seats.size() - 1);
}

void add_reason(SeatFindings& seat, const char* missing, const std::string& cause) {
  seat.reason += std::string(seat.reason.empty() ? "" : "; ") + missing + ": " + cause;
}

class Examiner {
 public:
  explicit Examiner(RepetitionGroup& group)
      : group_(group), tables_(*group.tables), seats_(group.pairing.size()) {
    for (const MatchRecord& match : group.matches) {
      for (const FinalPlayer& player : match.players) players_.push_back(frozen(player));
    }
    group.findings.assign(group.matches.size(), std::vector<SeatFindings>(seats_));
  }

  void examine_match(std::size_t index) {
    const MatchRecord& record = group_.matches[index];
    std::vector<SeatFindings>& seats = group_.findings[index];
    for (std::size_t seat = 0; seat < seats_; ++seat) {
      const FinalPlayer& player = record.players[seat];
      seats[seat].learner = player.learner;
      seats[seat].figures.rounds = static_cast<double>(record.rounds);
      if (rules().until_stable > 0) seats[seat].figures.stable = record.stable ? 1 : 0;
      if (player.policy) {
        seats[seat].diagram = diagram_of(player.policy, tables_, seat,
                                         tables_.position(record.next_state, record.last_event));
      }
    }
    if (!group_.tournament->policy_tests.exact) return;
    const char* missing = "no figures";
    try {
      const FrozenMatch match = seated(index, 0);
      FrozenPlay play(match);
      const Path path(play);
      for (std::size_t seat = 0; seat < seats_; ++seat) {
        add_path(seats[seat].figures, path, seat);
        if (seats[seat].learner) add_regret(seats[seat], match, seat);
      }
      missing = "no forced moves";
      add_deviations(seats, Deviations(play, path), record);
    } catch (const Intractable& error) {
      for (SeatFindings& seat : seats) add_reason(seat, missing, error.what());
    }
  }

  /// Plays seat 0 of this repetition with each later seat from a later one.
  void cross_play(std::size_t first) {
    const auto findings = [&](std::size_t seat) -> SeatFindings& {
      return group_.findings[(first + seat) % group_.matches.size()][seat];
    };
    try {
      const FrozenMatch match = seated(first, 1);
      FrozenPlay play(match);
      const Path path(play);
      for (std::size_t seat = 0; seat < seats_; ++seat) {
        PolicyFigures& figures = findings(seat).figures;
        figures.stranger_payoff = path.means[seat].payoff;
        figures.stranger_cooperation = path.means[seat].cooperation;
        figures.stranger_profit_gain = tables_.game.profit_gain(figures.stranger_payoff, seat);
      }
    } catch (const Intractable& error) {
      for (std::size_t seat = 0; seat < seats_; ++seat) {
        if (std::isnan(findings(seat).figures.payoff)) continue;
        add_reason(findings(seat), "no cross-play", error.what());
      }
    }
  }

 private:
  static std::optional<FrozenPlayer> frozen(const FinalPlayer& player) {
    if (player.policy) return FrozenPlayer(player.policy);
    if (!player.table) return std::nullopt;
    std::vector<Link> present;
    for (const auto& [state, chance] : player.table_states) present.push_back({state, chance});
    return FrozenPlayer(*player.table, std::move(present));
  }

  [[nodiscard]] const Rules& rules() const { return group_.tournament->rules; }
  [[nodiscard]] const Entrant& entrant(std::size_t seat) const {
    return (*group_.tournament->entrants)[group_.pairing[seat]];
  }

  /// Each seat has the player of the repetition `stride` after that of the seat before.
  [[nodiscard]] FrozenMatch seated(std::size_t first, std::size_t stride) const {
    const MatchRecord& record = group_.matches[first];
    FrozenMatch match{&tables_, {}, record.last_event, record.next_state};
    for (std::size_t seat = 0; seat < seats_; ++seat) {
      const std::size_t index = (first + stride * seat) % group_.matches.size();
      const std::optional<FrozenPlayer>& player = players_[index * seats_ + seat];
      if (!player) {
        throw Intractable(entrant(seat).name + " has no finite-state form (" +
                          group_.matches[index].players[seat].reason + ")");
      }
      match.seats.push_back({&*player, rules().noise_of(entrant(seat).noise),
                             rules().perception_noise_of(entrant(seat).noise)});
    }
    return match;
  }

  void add_path(PolicyFigures& figures, const Path& path, std::size_t seat) const {
    figures.payoff = path.means[seat].payoff;
    figures.opponent_payoff = others_mean(path.means, seat, &RoundMeans::payoff);
    figures.cooperation = path.means[seat].cooperation;
    figures.profit_gain = tables_.game.profit_gain(figures.payoff, seat);
    figures.cycle_length = path.cycle_length;
    if (std::isnan(path.cycle_length)) return;
    figures.cycle_1 = path.cycle_length == 1 ? 1 : 0;
    figures.cycle_2 = path.cycle_length == 2 ? 1 : 0;
    figures.cycle_longer = path.cycle_length > 2 ? 1 : 0;
  }

  void add_regret(SeatFindings& found, const FrozenMatch& match, std::size_t seat) const {
    try {
      const double regret = best_payoff(match, seat) - found.figures.payoff;
      found.figures.regret = regret > tables_.seats[seat].tie_margin() ? regret : 0;
    } catch (const Intractable& error) {
      add_reason(found, "regret unknown", error.what());
    }
  }

  /// A seat's own discount if it is a learner with one, and otherwise that of the first which is.
  [[nodiscard]] double discount_of(std::size_t seat, const MatchRecord& record) const {
    std::optional<double> discount = group_.tournament->policy_tests.discount;
    if (!discount && record.players[seat].learner) discount = discount_parameter(entrant(seat));
    for (std::size_t other = 0; !discount && other < seats_; ++other) {
      if (record.players[other].learner) discount = discount_parameter(entrant(other));
    }
    const double continuing = 1 - rules().end_probability;
    return discount.value_or(continuing < 1 ? continuing : usual_discount);
  }

  [[nodiscard]] DeviationTest deviation_test(std::size_t seat, const MatchRecord& record) const {
    const PolicyTests& tests = group_.tournament->policy_tests;
    const double discount = discount_of(seat, record);
    if (tests.force.empty()) return {discount, std::nullopt, tests.rounds};
    const std::vector<std::string>& names = tables_.game.actions[seat];
    const auto named = std::find(names.begin(), names.end(), tests.force);
    if (named == names.end()) return {discount};
    return {discount, static_cast<std::uint32_t>(named - names.begin()), tests.rounds};
  }

  void add_deviations(std::vector<SeatFindings>& seats, const Deviations& deviations,
                      const MatchRecord& record) const {
    double gains = 0;
    for (std::size_t seat = 0; seat < seats_; ++seat) {
      const DeviationTest test = deviation_test(seat, record);
      const DeviationFigures found = deviations.figures(seat, test);
      PolicyFigures& figures = seats[seat].figures;
      figures.discount = test.discount;
      figures.deviation_gain = found.greatest_gain;
      figures.forced_unprofitable = found.unprofitable;
      figures.forced_rival_change = found.rival_change;
      figures.forced_rounds = found.rounds_to_settle;
      figures.forced_returns = found.returns;
      figures.forced_payoff = found.payoff_after;
      gains += found.greatest_gain;
      for (std::size_t first = 0; first < found.response.size(); first += seats_) {
        const auto round = std::span(found.response).subspan(first, seats_);
        seats[seat].response.push_back(
            {round[seat].action, others_mean(round, seat, &RoundMeans::action), round[seat].payoff,
             others_mean(round, seat, &RoundMeans::payoff), round[seat].cooperation,
             others_mean(round, seat, &RoundMeans::cooperation)});
      }
    }
    for (SeatFindings& seat : seats) {
      if (std::isnan(gains)) {
        add_reason(seat, "no test of equilibrium", "a player cannot see another's state");
      } else {
        seat.figures.equilibrium = gains == 0 ? 1 : 0;
      }
    }
  }

  RepetitionGroup& group_;
  const GameTables& tables_;
  std::size_t seats_;
  /// [match * seats + seat]
  std::vector<std::optional<FrozenPlayer>> players_;
};

}  // namespace

void examine(RepetitionGroup& group) {
  Examiner examiner(group);
  const std::size_t matches = group.matches.size();
  for (std::size_t match = 0; match < matches; ++match) examiner.examine_match(match);
  const std::vector<FinalPlayer>& players = group.matches.front().players;
  const auto learners = std::count_if(players.begin(), players.end(),
                                      [](const FinalPlayer& player) { return player.learner; });
  if (learners < 2 || matches < players.size() || !group.tournament->policy_tests.exact) return;
  for (std::size_t match = 0; match < matches; ++match) examiner.cross_play(match);
}

}  // namespace tourney::host
