#include "standings/tables/move_rows.hpp"

#include <algorithm>

#include "standings/tables/side_rows.hpp"

namespace tourney::host {
namespace {

struct MovesRow {
  std::uint64_t repetition = 0;
  std::uint64_t episode = 0;
  /// Both are finished CSV cells.
  std::string_view own;
  std::string_view others;
  std::string_view states;
  std::string_view shocks;
  std::string_view seen;
};

void moves_columns(Cells& cells, const MovesRow& row) {
  cells.integer("repetition", row.repetition);
  if (cells.with.episodes) cells.integer("episode", row.episode);
  cells.add("moves", ColumnType::text, csv_only, row.own);
  cells.add("opponent_moves", ColumnType::text, csv_only, row.others);
  if (cells.with.states) cells.text("states", row.states, csv_only);
  if (cells.with.shocks) cells.text("shocks", row.shocks, csv_only);
  if (cells.with.seen) cells.text("seen", row.seen, csv_only);
}

const Table<MovesRow> moves("moves.csv", moves_columns, RowKey::side, {.weight = 0});

/// Actions of one letter each. The choice between two, unlike a look-up, runs on vectors.
void append_letters(std::string& text, const std::vector<std::string>& names,
                    std::string_view row) {
  text.resize(text.size() + row.size());
  const auto spell = [&](auto letter) {
    std::transform(row.begin(), row.end(), text.end() - std::ssize(row), letter);
  };
  if (names.size() == 2) {
    spell([first = names[0][0], second = names[1][0]](char move) {
      return move == 0 ? first : second;
    });
  } else {
    spell([&](unsigned char move) { return names.at(move)[0]; });
  }
}

std::string words(const std::vector<std::string>& names, std::string_view row) {
  std::string text;
  for (std::size_t round = 0; round < row.size(); ++round) {
    (text += round > 0 ? "|" : "") += names.at(static_cast<unsigned char>(row[round]));
  }
  return text;
}

}  // namespace

const TableSchema& moves_table = moves;

MoveRows::MoveRows(CsvWriter& file, std::string_view key, OptionalColumns with, const Game& game,
                   std::size_t seat)
    : file_(file),
      key_(key),
      with_(with),
      game_(game),
      seat_(seat),
      rows_(game),
      between_(between_actions(game)) {
  for (const GameState& state : game.states) state_names_.push_back(state.name);
  for (const Shock& shock : game.shocks) shock_names_.push_back(shock.name);
}

void MoveRows::write(const MatchRecord& played) {
  played_ = &played;
  first_round_ = 0;
  for (std::size_t episode = 0; episode < std::max<std::size_t>(1, played.lengths.size());
       ++episode) {
    rounds_ = played.lengths.empty() ? played.moves.at(0).size() : played.lengths[episode];
    write_episode(episode);
    first_round_ += rounds_;
  }
}

std::string_view MoveRows::row(std::size_t number) const {
  return std::string_view(played_->moves.at(number)).substr(first_round_, rounds_);
}

void MoveRows::add_moves(std::string& text, std::size_t seat, std::size_t row_number) const {
  if (!text.empty()) text += " + ";
  if (between_.empty()) return append_letters(text, game_.actions[seat], row(row_number));
  text += words(game_.actions[seat], row(row_number));
}

std::string MoveRows::signals() const {
  const std::vector<std::size_t> ranges = rows_.ranges();
  std::vector<std::size_t> events(row(0).size());
  // The state and the shock are the leading digits of an event.
  for (std::size_t digit = 0; digit < rows_.first_seen; ++digit) {
    const std::size_t number = (rows_.state + digit) % rows_.first_seen;
    std::transform(
        events.begin(), events.end(), row(number).begin(), events.begin(),
        [&](std::size_t event, unsigned char value) { return event * ranges[number] + value; });
  }
  const Signals& own = game_.signals[seat_];
  std::string got;
  for (const std::size_t event : events) got += static_cast<char>(own.by_event[event]);
  return words(own.names, got);
}

void MoveRows::write_episode(std::uint64_t episode) {
  own_.clear();
  others_.clear();
  std::string seen = game_.signals.empty() ? "" : signals();
  const bool perceived = played_->moves.size() > rows_.first_seen;
  for (std::size_t seat = 0; seat < game_.seats(); ++seat) {
    add_moves(seat == seat_ ? own_ : others_, seat, seat);
    if (!with_.seen || seat == seat_ || !game_.signals.empty()) continue;
    add_moves(seen, seat, perceived ? rows_.seen(seat_, seat < seat_ ? seat : seat - 1) : seat);
  }
  // Letters need no escaping.
  if (!between_.empty()) {
    own_ = csv_cell(own_);
    others_ = csv_cell(others_);
  }
  const std::string states = state_names_.empty() ? "" : words(state_names_, row(rows_.state));
  const std::string shocks = shock_names_.empty() ? "" : words(shock_names_, row(rows_.shock));
  cells_.clear();
  moves.append(cells_, {played_->repetition, episode, own_, others_, states, shocks, seen}, with_);
  file_.row(key_, cells_);
}

}  // namespace tourney::host
