#include "standings/tables/side_rows.hpp"

#include <algorithm>
#include <bit>
#include <cctype>

#include "tally/interner.hpp"
#include "tally/interval.hpp"

namespace tourney::host {
namespace {

/// About 20 MB.
constexpr std::size_t most_cached_rows = 160'000;

struct PairingRow {
  Side side;
  double opponent_payoff = 0;
  double mutual_cooperation = 0;
  Estimate final_mutual_cooperation;
  double settle_round = 0;
  double stable = 0;
  double mean_rounds = 0;
};

void pairing_columns(Cells& cells, const PairingRow& row) {
  const Side& side = row.side;
  cells.integer("repetitions", side.repetitions, csv_only);
  cells.number("avg_payoff", side.payoff.mean);
  cells.number("avg_payoff_se", side.payoff.se, csv_only);
  cells.number("opponent_avg_payoff", row.opponent_payoff);
  cells.number("relative_payoff", side.relative.mean);
  cells.number("payoff_margin", side.margin, csv_only);
  cells.number("cooperation", side.conduct.cooperation);
  cells.number("mutual_cooperation", row.mutual_cooperation, csv_only);
  cells.number("final_avg_payoff", side.final_payoff.mean);
  cells.number("final_mutual_cooperation", row.final_mutual_cooperation.mean);
  cells.number("relative_payoff_se", side.relative.se, csv_only);
  cells.number("final_avg_payoff_se", side.final_payoff.se, csv_only);
  cells.number("final_mutual_cooperation_se", row.final_mutual_cooperation.se, csv_only);
  cells.number("win_rate", side.wins.mean, csv_only);
  cells.number("win_rate_se", side.wins.se, csv_only);
  cells.number("settle_round", row.settle_round);
  if (!cells.with.until_stable) return;
  cells.number("stable", row.stable);
  cells.number("mean_rounds", row.mean_rounds);
}

struct EndingRow {
  std::string_view ending;
  double share = 0;
};

void ending_columns(Cells& cells, const EndingRow& row) {
  cells.text("ending", row.ending);
  cells.number("share", row.share);
}

struct ActionRow {
  std::string_view action;
  double share = 0;
  double final_share = 0;
};

void action_columns(Cells& cells, const ActionRow& row) {
  cells.text("action", row.action);
  cells.number("share", row.share);
  cells.number("final_share", row.final_share);
}

struct StateRow {
  std::string_view state;
  Estimate share;
  Estimate final_share;
};

void state_columns(Cells& cells, const StateRow& row) {
  cells.text("state", row.state);
  cells.number("share", row.share.mean);
  cells.number("share_se", row.share.se);
  cells.number("final_share", row.final_share.mean);
  cells.number("final_share_se", row.final_share.se);
}

/// Where a point of a curve or probe ends. Episodes of unequal length end at no one round.
struct PointEnd {
  std::optional<std::uint64_t> round;
  std::optional<std::uint64_t> episode;
};

PointEnd end_of(const Rules& rules, std::uint64_t point) {
  if (rules.episodes == 1) return {point, std::nullopt};
  return {rules.lengths_vary() ? std::nullopt : std::optional(point * rules.rounds), point};
}

struct CurveRow {
  PointEnd end;
  Estimate payoff;
  double opponent_payoff = 0;
  Estimate cooperation;
  Estimate mutual_cooperation;
};

void curve_columns(Cells& cells, const CurveRow& row) {
  cells.integer("round", row.end.round);
  if (cells.with.episodes) cells.integer("episode", row.end.episode);
  cells.number("avg_payoff", row.payoff.mean);
  cells.number("avg_payoff_se", row.payoff.se, csv_only);
  cells.number("opponent_avg_payoff", row.opponent_payoff, csv_only);
  cells.number("cooperation", row.cooperation.mean);
  cells.number("cooperation_se", row.cooperation.se, csv_only);
  cells.number("mutual_cooperation", row.mutual_cooperation.mean, csv_only);
  cells.number("mutual_cooperation_se", row.mutual_cooperation.se, csv_only);
  cells.number("avg_payoff_ci95", interval(row.payoff).ci95);
  cells.number("cooperation_ci95", interval(row.cooperation).ci95);
}

struct ProbeRow {
  PointEnd end;
  std::string_view probe;
  double value = 0;
};

void probe_columns(Cells& cells, const ProbeRow& row) {
  cells.integer("round", row.end.round);
  if (cells.with.episodes) cells.integer("episode", row.end.episode);
  cells.text("probe", row.probe);
  cells.number("value", row.value);
}

const Table<PairingRow> pairings("pairings.csv", pairing_columns, RowKey::side, {.weight = 7});
const Table<EndingRow> endings("endings.csv", ending_columns, RowKey::side, {.weight = 3});
const Table<ActionRow> actions("actions.csv", action_columns, RowKey::side);
const Table<StateRow> states("states.csv", state_columns, RowKey::side);
const Table<CurveRow> curves("curves.csv", curve_columns, RowKey::side, {.weight = 4});
const Table<ProbeRow> probes("probes.csv", probe_columns, RowKey::side);

/// A measure that only a game of C and D has.
Estimate cooperation(const SideReader& reader, const TallyView& tally, Seats seats, Measure measure,
                     Window window) {
  return reader.has_cooperation() ? reader.figures().estimate(tally, seats, measure, window)
                                  : Estimate{NAN, std::nullopt};
}

}  // namespace

TableSchemas tally_tables() { return {&pairings, &endings, &actions, &curves, &probes, &states}; }

std::string_view between_actions(const Game& game) {
  for (const auto& names : game.actions) {
    for (const std::string& name : names) {
      if (name.size() != 1 || std::isalpha(static_cast<unsigned char>(name[0])) == 0) return "|";
    }
  }
  return "";
}

template <class Row>
void SideRowMaker::add(SideTable number, const Table<Row>& table, const Row& row) {
  table.append(made_.cells, row, with_);
  made_.ends.emplace_back(number, made_.cells.size());
}

const SideRows& SideRowMaker::rows(const PlayedPairing& played, Seats seats, SideReader& reader) {
  if (played.kind < cached_.size()) {
    for (const SideRows& known : cached_[played.kind]) {
      if (known.seats == seats) return known;
    }
  }

  made_.seats = seats;
  made_.cells.clear();
  made_.ends.clear();
  const TallyView& tally = reader.tally(played);
  add_pairing(reader, tally, reader.side(played, seats));
  add_endings(reader.figures(), tally);
  if (with_actions_) add_actions(reader, tally);
  add_states(reader.figures(), tally);
  if (rules_.record.curves) add_curves(reader, tally);
  if (rules_.record.probes) add_probes(reader.figures(), tally);
  if (!reader.figures().random(tally) && cached_rows_ < most_cached_rows) {
    if (cached_.size() <= played.kind) cached_.resize(played.kind + 1);
    cached_[played.kind].push_back(made_);
    cached_rows_ += made_.ends.size();
  }
  return made_;
}

void SideRowMaker::add_pairing(const SideReader& reader, const TallyView& tally, const Side& side) {
  const Figures& figures = reader.figures();
  const auto mean = [&](Measure measure) { return figures.mean(tally, side.seats, measure); };
  add(pairing_rows, pairings,
      {side, mean(Measure::opponent_payoff),
       reader.has_cooperation() ? mean(Measure::mutual_cooperation) : NAN,
       cooperation(reader, tally, side.seats, Measure::mutual_cooperation, Window::last()),
       figures.settle_round(tally), figures.stable(tally),
       static_cast<double>(figures.rounds(tally)) / static_cast<double>(side.repetitions)});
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

void SideRowMaker::add_endings(const Figures& figures, const TallyView& tally) {
  const std::span<const Count> counts = figures.endings(tally);
  const auto matches = static_cast<double>(figures.repetitions(tally));
  double unsettled = matches;
  endings_.clear();
  for (const std::size_t outcome : figures.occurred(tally, counts)) {
    if (counts[outcome] == 0) continue;
    const auto count = static_cast<double>(counts[outcome]);
    unsettled -= count;
    for (Seats rest = made_.seats; rest != 0; rest &= rest - 1) {
      endings_.emplace_back(ending(outcome, std::countr_zero(rest)), count);
    }
  }
  std::sort(endings_.begin(), endings_.end());
  for (auto at = endings_.begin(); at != endings_.end();) {
    const std::string& name = at->first;
    double count = 0;
    for (; at != endings_.end() && at->first == name; ++at) count += at->second;
    add(ending_rows, endings, {name, count / (matches * std::popcount(made_.seats))});
  }
  if (unsettled > 0) add(ending_rows, endings, {"none", unsettled / matches});
}

void SideRowMaker::add_actions(const SideReader& reader, const TallyView& tally) {
  const std::vector<double> whole = reader.action_shares(tally, made_.seats, Window::whole());
  const std::vector<double> last = reader.action_shares(tally, made_.seats, Window::last());
  const std::vector<std::string>& names = rules_.game.actions[std::countr_zero(made_.seats)];
  for (std::size_t action = 0; action < names.size(); ++action) {
    add(action_rows, actions, {names[action], whole[action], last[action]});
  }
}

void SideRowMaker::add_states(const Figures& figures, const TallyView& tally) {
  for (std::size_t state = 0; state < rules_.game.states.size(); ++state) {
    add(state_rows, states,
        {rules_.game.states[state].name, figures.state_share(tally, state),
         figures.state_share(tally, state, Window::last())});
  }
}

void SideRowMaker::add_curves(const SideReader& reader, const TallyView& tally) {
  const Figures& figures = reader.figures();
  const Seats seats = made_.seats;
  for (std::size_t point = 0; point < figures.points().size(); ++point) {
    const Window window = Window::curve(point);
    if (figures.rounds(tally, window) == 0) continue;
    add(curve_rows, curves,
        {end_of(rules_, figures.points()[point]),
         figures.estimate(tally, seats, Measure::payoff, window),
         figures.mean(tally, seats, Measure::opponent_payoff, window),
         cooperation(reader, tally, seats, Measure::cooperation, window),
         cooperation(reader, tally, seats, Measure::mutual_cooperation, window)});
  }
}

void SideRowMaker::add_probes(const Figures& figures, const TallyView& tally) {
  // Names are numbered as they come, which keeps the strategy's order.
  Interner names;
  std::vector<std::vector<const ProbeSums*>> by_name;
  for (const ProbeSums& probe : tally->probes) {
    if ((made_.seats >> probe.seat & 1) == 0) continue;
    const std::size_t number = names.number(probe.name);
    by_name.resize(names.texts().size());
    by_name[number].push_back(&probe);
  }
  for (const auto& seats : by_name) {
    const std::string& name = seats.front()->name;
    for (std::size_t point = 0; point < figures.points().size(); ++point) {
      double sum = 0;
      int count = 0;
      for (const ProbeSums* probe : seats) {
        const double value = probe->mean(point);
        if (std::isnan(value)) continue;
        sum += value;
        ++count;
      }
      if (count > 0)
        add(probe_rows, probes, {end_of(rules_, figures.points()[point]), name, sum / count});
    }
  }
}

}  // namespace tourney::host
