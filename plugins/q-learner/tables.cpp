#include "q-learner/tables.hpp"

#include <tourney/random.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>
#include <numeric>

namespace tourney::q_learning {
namespace {

constexpr double most_values = 1 << 22;
constexpr std::size_t most_probed_values = 256;
/// Random first values take the words of a lane's stream from here on, which no round reaches.
constexpr std::uint64_t first_initial_word = std::uint64_t{1} << 63U;

/// [game state][action]
std::vector<double> first_rows(const Batch& batch, const Setup& setup) {
  std::vector<double> rows(std::size_t{batch.game_states} * batch.actions, setup.real("initial_q"));
  if (!setup.flag("informed_start")) return rows;
  if (batch.discount == 1) throw Refusal("`informed_start` needs a `discount` below 1");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double* const payoffs = &batch.payoffs[i * batch.replies];
    rows[i] += batch.setup->mean_payoffs != nullptr
                   ? batch.setup->mean_payoffs[i] / (1 - batch.discount)
                   : std::accumulate(payoffs, payoffs + batch.replies, 0.0) /
                         (static_cast<double>(batch.replies) * (1 - batch.discount));
  }
  return rows;
}

double* stored_values(Batch& batch, std::size_t row) {
  return &batch.q[batch.ranked ? row * (batch.width / 2) : row];
}

void fill_tables(Batch& batch, std::size_t lanes, const std::vector<double>& rows, double spread) {
  for (std::size_t situation = 0; situation < batch.situations(); ++situation) {
    const double* const first = &rows[situation % batch.game_states * batch.actions];
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::size_t row = batch.row_of(lane, situation);
      double* const values = stored_values(batch, row);
      std::copy_n(first, batch.actions, values);
      for (std::size_t a = 0; spread > 0 && a < batch.actions; ++a) {
        const std::uint64_t word = first_initial_word + situation * batch.actions + a;
        values[a] += spread * tourney_random_unit(tourney_random_word(batch.keys[lane], word));
      }
      if (batch.ranked) rank_row(batch, row);
    }
  }
}

/// Copies rows of two values, for which a call to memmove would be slow.
void copy_pairs(const double* from, std::size_t from_pitch, double* to, std::size_t to_pitch,
                std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    std::memcpy(to + row * to_pitch, from + row * from_pitch, 2 * sizeof(double));
  }
}

void copy_cells(const double* __restrict table, const std::int32_t* __restrict cells,
                std::size_t lanes, double* __restrict values) {
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < lanes; ++lane) values[lane] = table[cells[lane]];
}

std::vector<std::string> concatenations(const std::vector<std::string>& heads,
                                        const std::vector<std::string>& tails) {
  std::vector<std::string> all;
  for (const std::string& head : heads) {
    for (const std::string& tail : tails) all.push_back(head + tail);
  }
  return all;
}

std::vector<std::string> situation_names(const Shape& shape, const tourney_setup& setup) {
  std::vector<std::string> all{""};
  const std::uint32_t first_player = shape.remembers_own_move ? 0 : 1;
  for (std::uint32_t round = 0; round < shape.memory; ++round) {
    if (round > 0) all = concatenations(all, {" "});
    for (std::uint32_t player = first_player; player < setup.players; ++player) {
      const char* const* const actions = setup.action_names[player];
      const std::vector<std::string> names(actions, actions + setup.actions[player]);
      if (player > first_player && names[0].size() > 1) all = concatenations(all, {"/"});
      all = concatenations(all, names);
    }
  }
  if (shape.game_states == 1) return all;
  if (shape.memory > 0) all = concatenations(all, {" in "});
  return concatenations(
      all, std::vector<std::string>(setup.state_names, setup.state_names + setup.states));
}

}  // namespace

Shape shape_of(const Setup& setup) {
  const tourney_setup& game = setup.abi();
  Shape shape{};
  shape.actions = game.actions[0];
  shape.replies = game.outcomes / shape.actions;
  shape.remembers_own_move = setup.text("state") == "all";
  shape.symbols = shape.remembers_own_move ? game.outcomes : shape.replies;
  shape.memory = static_cast<std::uint32_t>(setup.integer("memory"));
  shape.game_states = game.states;
  const double histories = std::pow(shape.symbols, shape.memory);
  if (histories * shape.game_states * shape.actions > most_values) {
    throw Refusal("in this game that `memory` needs more than 4,194,304 Q-values");
  }
  shape.histories = static_cast<std::uint32_t>(histories);
  shape.two_bits = game.players == 2 && shape.actions == 2 && shape.replies == 2 &&
                   shape.remembers_own_move && game.states == 1;
  // Shorter rows are faster unranked.
  shape.ranked = setup.text("exploration") == "epsilon-greedy" && shape.actions >= 6;
  shape.width = shape.ranked ? (shape.actions + 7) / 8 * 8 : shape.actions;
  return shape;
}

void start_tables(Batch& batch, const Setup& setup) {
  const std::size_t lanes = setup.lanes();
  // A few spare tables keep the situations from competing for the same sets of the cache.
  const std::size_t tables = lanes + (lanes >= 32 ? 4 : 0);
  const std::size_t rows = tables * batch.situations();
  if (rows * batch.width > INT32_MAX) throw std::bad_alloc();
  const std::size_t row_size = batch.ranked ? 2 : batch.width;
  batch.pitch = static_cast<std::int32_t>(tables * row_size);
  for (auto* scratch :
       {&batch.table, &batch.row, &batch.played, &batch.last_row, &batch.cell, &batch.cell_offset})
    scratch->reset(lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane)
    batch.table[lane] = static_cast<std::int32_t>(lane * row_size);
  batch.values.reset(lanes, row_size);
  batch.last_change.reset(lanes);
  batch.updated.reset(lanes, 2);
  batch.marks.reset(lanes / 64 + 1, 2);
  batch.strayed.room.reset(lanes);
  // A lane may be listed both before and after the update of a move that strayed.
  batch.doubtful.room.reset(lanes, 2);
  batch.weights.reset(16 * batch.actions);

  const std::vector<double> first = first_rows(batch, setup);
  const double spread = setup.real("initial_q_spread");
  // Rows are read two values at a time.
  batch.q.reset(rows * batch.width + 1, 1, batch.ranked ? -Ranking::huge : first[0]);
  batch.rankings.reset(batch.ranked ? 2 * rows : 0);
  if (batch.ranked || spread > 0 || setup.flag("informed_start"))
    fill_tables(batch, lanes, first, spread);
  forget_history(batch);
}

void forget_history(Batch& batch) {
  const std::size_t lanes = batch.setup->lanes;
  batch.history.reset(lanes);
  batch.remembered.reset(lanes, std::max(batch.memory, 1U));
  batch.oldest = 0;
  const std::int32_t start = static_cast<std::int32_t>(batch.setup->start_state) * batch.pitch;
  std::int32_t* const rows = batch.row.row();
  std::transform(batch.table.row(), batch.table.row() + lanes, rows,
                 [start](std::int32_t table) { return table + start; });
  const double* const source = (batch.ranked ? batch.rankings : batch.q).row();
  for (std::size_t i = 0; i < (batch.ranked ? 2 : batch.actions); ++i) {
    copy_cells(source + i, rows, lanes, batch.values.row(i));
  }
  batch.any_due = true;
  // Only turns change these.
  if (!batch.has_turns && batch.due.stride() > 0) return;
  batch.rewards.reset(lanes);
  batch.discounts.reset(lanes, 1, batch.discount);
  batch.rates.reset(lanes, 1, batch.alpha);
  batch.due.reset(lanes, 1, 1);
}

void move_lane(Batch& batch, std::size_t from, std::size_t to) {
  const auto move = [&](auto&... arrays) { (arrays.move_lane(from, to), ...); };
  move(batch.history, batch.table, batch.row, batch.remembered, batch.values, batch.keys);
  if (batch.watched) move(batch.last_change);
  if (batch.has_turns) move(batch.rewards, batch.discounts, batch.rates, batch.due);
  move(batch.exploration.epsilons, batch.exploration.inverse_temperatures);
}

void rank_row(Batch& batch, std::size_t row) {
  const Ranking ranking = Ranking::of({stored_values(batch, row), batch.actions});
  batch.rankings[row] = ranking.highest;
  batch.rankings[row + 1] = ranking.bound;
}

void copy_row(Batch& batch, std::size_t lane) {
  const double* const source = &(batch.ranked ? batch.rankings : batch.q)[batch.row[lane]];
  for (std::size_t i = 0; i < (batch.ranked ? 2 : batch.actions); ++i)
    batch.values.row(i)[lane] = source[i];
}

void read_table(const Batch& batch, std::size_t lane, std::span<double> values) {
  if (batch.actions == 2) {
    return copy_pairs(&batch.q[batch.table[lane]], batch.pitch, values.data(), 2,
                      values.size() / 2);
  }
  for (std::size_t situation = 0; situation < batch.situations(); ++situation) {
    const std::span<const double> row = batch.q_values(batch.row_of(lane, situation));
    std::copy(row.begin(), row.end(), &values[situation * batch.actions]);
  }
}

void write_table(Batch& batch, std::size_t lane, std::span<const double> values) {
  if (batch.actions == 2) {
    copy_pairs(values.data(), 2, &batch.q[batch.table[lane]], batch.pitch, values.size() / 2);
    return copy_row(batch, lane);
  }
  for (std::size_t situation = 0; situation < batch.situations(); ++situation) {
    const std::size_t row = batch.row_of(lane, situation);
    std::copy_n(&values[situation * batch.actions], batch.actions, stored_values(batch, row));
    if (batch.ranked) rank_row(batch, row);
  }
  copy_row(batch, lane);
}

void find_best_actions(std::span<const double> values, std::vector<std::uint8_t>& best) {
  const double highest = *std::max_element(values.begin(), values.end());
  best.clear();
  for (std::size_t a = 0; a < values.size(); ++a) {
    if (Ranking::tie(highest, values[a])) best.push_back(static_cast<std::uint8_t>(a));
  }
}

std::vector<std::string> probe_names(const Shape& shape, const Setup& setup) {
  std::vector<std::string> situations;
  if (shape.situations() > 1 && shape.situations() * shape.actions <= most_probed_values) {
    situations = situation_names(shape, setup.abi());
  }
  situations.insert(situations.begin(), "now");
  std::vector<std::string> names;
  for (const std::string& situation : situations) {
    for (int a = 0; a < setup.actions(); ++a) {
      names.push_back("Q[" + situation + "][" + std::string(setup.action_name(a)) + "]");
    }
  }
  return names;
}

}  // namespace tourney::q_learning
