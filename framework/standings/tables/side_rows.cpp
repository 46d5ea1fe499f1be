#include "standings/tables/side_rows.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <map>

#include "output/csv_writer.hpp"
#include "tally/interval.hpp"

namespace tourney::host {
namespace {

/// About 40 MB.
constexpr std::size_t most_kept_rows = 160'000;

double error(const Estimate& estimate) { return estimate.se.value_or(NAN); }

void append(std::string& cells, std::initializer_list<double> figures) {
  for (const double figure : figures) append_number(cells += ',', figure);
}

}  // namespace

std::string_view between_actions(const Game& game) {
  for (const auto& names : game.actions) {
    for (const std::string& name : names) {
      if (name.size() != 1 || std::isalpha(static_cast<unsigned char>(name[0])) == 0) return "|";
    }
  }
  return "";
}

SideRowMaker::SideRowMaker(const Rules& rules, bool with_actions)
    : rules_(rules),
      reader_(rules),
      figures_(reader_.figures()),
      between_actions_(between_actions(rules.game)),
      with_actions_(with_actions) {}

const SideRows& SideRowMaker::rows(const PlayedPairing& meeting, Seats seats) {
  if (meeting.kind < kept_.size()) {
    for (const SideRows& known : kept_[meeting.kind]) {
      if (known.seats == seats) return known;
    }
  }

  if (decoded_ != meeting.kind) tally_ = Tally::decode(*meeting.tally);
  decoded_ = meeting.kind;
  made_.seats = seats;
  made_.side = reader_.side(tally_, seats);
  make_pairing();
  make_endings();
  if (with_actions_) make_actions();
  if (rules_.record.curves) make_curves();
  if (rules_.record.probes) make_probes();
  if (!figures_.random(tally_) && kept_rows_ < most_kept_rows) {
    if (kept_.size() <= meeting.kind) kept_.resize(meeting.kind + 1);
    kept_[meeting.kind].push_back(made_);
    kept_rows_ +=
        1 + made_.endings.size() + made_.actions.size() + made_.curves.size() + made_.probes.size();
  }
  return made_;
}

Estimate SideRowMaker::cooperation(Measure measure, Window window) const {
  return reader_.has_cooperation() ? figures_.estimate(tally_, made_.seats, measure, window)
                                   : Estimate{NAN, std::nullopt};
}

const std::vector<std::string> SideRowMaker::pairing_columns = {"repetitions",
                                                                "avg_payoff",
                                                                "avg_payoff_se",
                                                                "opponent_avg_payoff",
                                                                "relative_payoff",
                                                                "payoff_margin",
                                                                "cooperation",
                                                                "mutual_cooperation",
                                                                "final_avg_payoff",
                                                                "final_mutual_cooperation",
                                                                "relative_payoff_se",
                                                                "final_avg_payoff_se",
                                                                "final_mutual_cooperation_se",
                                                                "win_rate",
                                                                "win_rate_se",
                                                                "settle_round"};

void SideRowMaker::make_pairing() {
  const Side& side = made_.side;
  const auto mean = [&](Measure measure) { return figures_.mean(tally_, made_.seats, measure); };
  const double mutual = reader_.has_cooperation() ? mean(Measure::mutual_cooperation) : NAN;
  const Estimate final_mutual = cooperation(Measure::mutual_cooperation, Window::last());
  made_.pairing.assign(std::to_string(side.repetitions));
  append(made_.pairing,
         {side.payoff.mean, error(side.payoff), mean(Measure::opponent_payoff), side.relative.mean,
          side.margin, side.conduct.cooperation, mutual, side.final_payoff.mean, final_mutual.mean,
          error(side.relative), error(side.final_payoff), error(final_mutual), side.wins.mean,
          error(side.wins), figures_.settle_round(tally_)});
}

// An entrant's later seat swaps places with its first, so the actions follow `opponent`'s order.
std::string SideRowMaker::ending(std::size_t outcome, std::size_t seat) const {
  const Game& game = rules_.game;
  const std::size_t first = std::countr_zero(made_.seats);
  const auto action = [&](std::size_t of) -> const std::string& {
    return game.actions[of][game.action_of(outcome, of)];
  };
  std::string name = action(seat);
  for (std::size_t other = 0; other < game.seats(); ++other) {
    if (other != first) (name += between_actions_) += action(other == seat ? first : other);
  }
  return name;
}

const std::vector<std::string> SideRowMaker::ending_columns = {"ending", "share"};

void SideRowMaker::make_endings() {
  const std::span<const Count> counts = figures_.endings(tally_);
  const auto matches = static_cast<double>(made_.side.repetitions);
  double unsettled = matches;
  endings_.clear();
  for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
    if (counts[outcome] == 0) continue;
    const auto count = static_cast<double>(counts[outcome]);
    unsettled -= count;
    for (Seats rest = made_.seats; rest != 0; rest &= rest - 1) {
      endings_.emplace_back(ending(outcome, std::countr_zero(rest)), count);
    }
  }
  std::sort(endings_.begin(), endings_.end());
  made_.endings.clear();
  for (auto at = endings_.begin(); at != endings_.end();) {
    const std::string& name = at->first;
    double count = 0;
    for (; at != endings_.end() && at->first == name; ++at) count += at->second;
    append(made_.endings.emplace_back(csv_cell(name)),
           {count / (matches * std::popcount(made_.seats))});
  }
  if (unsettled > 0) append(made_.endings.emplace_back("none"), {unsettled / matches});
}

const std::vector<std::string> SideRowMaker::action_columns = {"action", "share", "final_share"};

void SideRowMaker::make_actions() {
  const std::vector<double> whole = reader_.action_shares(tally_, made_.seats, Window::whole());
  const std::vector<double> last = reader_.action_shares(tally_, made_.seats, Window::last());
  const std::vector<std::string>& names = rules_.game.actions[std::countr_zero(made_.seats)];
  made_.actions.resize(names.size());
  for (std::size_t action = 0; action < names.size(); ++action) {
    append(made_.actions[action] = csv_cell(names[action]), {whole[action], last[action]});
  }
}

const std::vector<std::string> SideRowMaker::curve_columns = {
    "round",           "avg_payoff",      "avg_payoff_se",      "opponent_avg_payoff",
    "cooperation",     "cooperation_se",  "mutual_cooperation", "mutual_cooperation_se",
    "avg_payoff_ci95", "cooperation_ci95"};

void SideRowMaker::make_curves() {
  made_.curves.clear();
  for (std::size_t point = 0; point < figures_.points().size(); ++point) {
    const Window window = Window::curve(point);
    if (figures_.rounds(tally_, window) == 0) continue;
    const Estimate payoff = figures_.estimate(tally_, made_.seats, Measure::payoff, window);
    const double theirs = figures_.mean(tally_, made_.seats, Measure::opponent_payoff, window);
    const Estimate own = cooperation(Measure::cooperation, window);
    const Estimate mutual = cooperation(Measure::mutual_cooperation, window);
    append(made_.curves.emplace_back(std::to_string(figures_.points()[point])),
           {payoff.mean, error(payoff), theirs, own.mean, error(own), mutual.mean, error(mutual),
            interval(payoff).ci95, interval(own).ci95});
  }
}

const std::vector<std::string> SideRowMaker::probe_columns = {"round", "probe", "value"};

void SideRowMaker::make_probes() {
  std::map<std::string, std::vector<const ProbeSums*>> by_name;
  for (const ProbeSums& probe : tally_.probes) {
    if ((made_.seats >> probe.seat & 1) != 0) by_name[probe.name].push_back(&probe);
  }
  made_.probes.clear();
  for (const auto& [name, seats] : by_name) {
    const std::string cell = ',' + csv_cell(name);
    for (std::size_t point = 0; point < figures_.points().size(); ++point) {
      double sum = 0;
      int count = 0;
      for (const ProbeSums* probe : seats) {
        const double value = probe->mean(point);
        if (std::isnan(value)) continue;
        sum += value;
        ++count;
      }
      if (count == 0) continue;
      append(made_.probes.emplace_back(std::to_string(figures_.points()[point]) + cell),
             {sum / count});
    }
  }
}

}  // namespace tourney::host
