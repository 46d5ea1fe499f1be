#include "spec/games/state_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "spec/games/benchmark_reader.hpp"
#include "spec/games/game_builders.hpp"
#include "spec/games/game_check.hpp"
#include "spec/games/table_reader.hpp"

namespace tourney::host {
namespace {

using Names = std::vector<std::string_view>;

/// The names of a map's keys, which the map keeps alive.
Names keys_of(const std::vector<std::pair<Field, Field>>& entries) {
  Names names;
  for (const auto& entry : entries) names.emplace_back(entry.first.label());
  return names;
}

/// Scales away the rounding of chances such as 1/3.
template <class Item>
void require_total_of_one(std::vector<Item>& items, const Field& field) {
  double total = 0;
  for (const Item& item : items) total += item.chance;
  if (std::abs(total - 1) > 1e-9) {
    throw field.error(fmt::format(
        "these chances add up to {:.10g}, not to 1{}", total,
        std::abs(total - 1) < 0.011 ? "; a chance may be a fraction, such as 1/3" : ""));
  }
  for (Item& item : items) item.chance /= total;
}

class StateReader {
 public:
  explicit StateReader(const Field& field)
      : section_(field, {"name", "actions", "payoffs", "matrices", "signals", "shocks", "start",
                         "states", "competitive_payoff", "monopoly_payoff"}),
        shared_payoffs_(find_payoffs(section_)) {}

  Game read() {
    if (const auto shocks = section_.find("shocks")) read_shocks(*shocks);
    if (const auto states = section_.find("states")) {
      open_states(*states);
    } else if (const auto start = section_.find("start")) {
      throw start->error("the game has no `states`");
    }
    start_tables();
    for (std::size_t state = 0; state < game_.state_count(); ++state) read_state(state);
    game_.fractions = tables_->game().fractions;
    number_signals();
    if (!states_.empty()) check_states();
    check_game(game_, section_.field());
    read_benchmarks(section_, game_);
    return std::move(game_);
  }

 private:
  void read_shocks(const Field& field) {
    const auto entries = field.entries();
    shock_names_ = keys_of(entries);
    for (const auto& [name, chance] : entries)
      game_.shocks.push_back({name.text(), chance.real(0, 1)});
    require_total_of_one(game_.shocks, field);
  }

  void open_states(const Field& field) {
    const auto entries = field.entries();
    if (entries.empty()) throw field.error("a game has at least one state");
    check_events(entries.size(), 1, 1, field);
    state_names_ = keys_of(entries);
    for (const auto& [name, state] : entries) {
      if (is_shock(name.text())) throw name.error(shown(name.text()) + " also names a shock");
      game_.states.push_back({name.text()});
      state_keys_.push_back(name);
      states_.emplace_back(state, Names{"movers", "payoffs", "matrices", "signals", "next"});
    }
    if (const auto start = section_.find("start")) game_.start = state_named(*start);
  }

  void start_tables() {
    NodePtr table = payoffs_in(0).table.node();
    if (table->kind == Node::Kind::map && !table->values.empty()) table = table->values.front();
    const Game& plain = tables_.emplace(section_.required("actions"), *table, false).game();
    if (const auto name = section_.find("name")) game_.name = name->label();
    game_.actions = plain.actions;
    game_.cooperation_in_words = plain.cooperation_in_words;
    game_.payoffs.resize(game_.seats());
    for (const auto& names : game_.actions) outcomes_ *= names.size();
    check_events(game_.state_count(), game_.shock_count(), outcomes_, section_.field());
  }

  [[nodiscard]] bool is_shock(std::string_view name) const {
    return std::find(shock_names_.begin(), shock_names_.end(), name) != shock_names_.end();
  }

  [[nodiscard]] std::uint32_t state_named(const Field& name) const {
    const auto found = std::find(state_names_.begin(), state_names_.end(), name.text());
    if (found != state_names_.end())
      return static_cast<std::uint32_t>(found - state_names_.begin());
    throw name.error(fmt::format("the state {} is unknown{}", shown(name.text()),
                                 suggestion_or_choices(name.text(), state_names_)));
  }

  [[nodiscard]] PayoffField payoffs_in(std::size_t state) const {
    if (const auto own = states_.empty() ? std::nullopt : find_payoffs(states_[state])) return *own;
    if (shared_payoffs_) return *shared_payoffs_;
    return {(states_.empty() ? section_ : states_[state]).required("payoffs")};
  }

  /// The table for each shock. A map gives one for each, and anything else serves for all.
  [[nodiscard]] std::vector<Field> by_shock(const Field& field, bool is_by_shock) const {
    if (!is_by_shock) return {game_.shock_count(), field};
    if (game_.shocks.empty())
      throw field.error("a map gives a table for each shock, and the game has no `shocks`");
    const Section section(field, shock_names_, "shock");
    std::vector<Field> tables;
    for (const std::string_view shock : shock_names_) tables.push_back(section.required(shock));
    return tables;
  }

  void read_state(std::size_t state) {
    const auto [payoffs, matrices] = payoffs_in(state);
    for (const Field& table : by_shock(payoffs, payoffs.is_map())) {
      builders::append_payoffs(game_, tables_->read(table, matrices));
    }
    auto signals = states_.empty() ? std::nullopt : states_[state].find("signals");
    if (!signals) signals = section_.find("signals");
    if (signals) read_signals(*signals);
    if (!signals_.empty() && signals_.size() != game_.payoffs.front().size() * game_.seats()) {
      throw state_keys_[signals ? 0 : state].error(
          "this state has no `signals`, and another has; give them for every state");
    }
    if (states_.empty()) return;
    game_.states[state].movers = read_movers(states_[state]);
    read_next(states_.size() > 1 ? states_[state].required("next")
                                 : states_[state].get("next", game_.states[state].name));
  }

  [[nodiscard]] std::uint32_t read_movers(const Section& state) const {
    const auto field = state.find("movers");
    if (!field) return (1U << game_.seats()) - 1;
    std::uint32_t movers = 0;
    for (const Field& seat : field->items()) {
      const std::uint32_t bit = 1U << seat.whole(0, game_.seats() - 1);
      if ((movers & bit) != 0) throw seat.error("this seat is repeated");
      movers |= bit;
    }
    return movers;
  }

  void read_next(const Field& field) {
    const auto& keys = field.node()->keys;
    for (const Field& table : by_shock(field, !keys.empty() && is_shock(keys.front()->text))) {
      if (!table.is_list()) {
        game_.next.insert(game_.next.end(), outcomes_, read_transition(table));
        continue;
      }
      for (const Field& cell : tables_->cells(table)) game_.next.push_back(read_transition(cell));
    }
  }

  [[nodiscard]] std::vector<Transition> read_transition(const Field& field) const {
    if (!field.is_map()) return {{state_named(field), 1}};
    std::vector<Transition> next;
    for (const auto& [name, chance] : field.entries())
      next.push_back({state_named(name), chance.real(0, 1)});
    std::erase_if(next, [](const Transition& to) { return to.chance == 0; });
    std::sort(next.begin(), next.end(),
              [](const Transition& a, const Transition& b) { return a.state < b.state; });
    require_total_of_one(next, field);
    return next;
  }

  /// A cell is one signal for all, or a list with one for each seat.
  void read_signals(const Field& field) {
    for (const Field& table : by_shock(field, field.is_map())) {
      for (const Field& cell :
           table.is_scalar() ? std::vector(outcomes_, table) : tables_->cells(table)) {
        for (const Field& signal :
             cell.is_list() ? tables_->list_of(cell, game_.seats(), "signal for each seat")
                            : std::vector(game_.seats(), cell)) {
          const std::string name = composed(signal.label());
          const auto known = std::find(signal_names_.begin(), signal_names_.end(), name);
          signals_.push_back(known - signal_names_.begin());
          if (known == signal_names_.end()) signal_names_.push_back(name);
          if (signal_names_.size() > limits::signals) {
            throw signal.error(fmt::format("the limit is {} signals", limits::signals));
          }
        }
      }
    }
  }

  /// A seat's signals are its opponent's actions if each is named as one. Otherwise they are those
  /// that it can get, in the order in which the game first names them.
  void number_signals() {
    const std::size_t seats = game_.seats();
    for (std::size_t seat = 0; !signals_.empty() && seat < seats; ++seat) {
      std::vector<bool> occurs(signal_names_.size());
      for (std::size_t at = seat; at < signals_.size(); at += seats) occurs[signals_[at]] = true;
      Signals& own = game_.signals.emplace_back();
      for (std::size_t i = 0; i < occurs.size(); ++i) {
        if (occurs[i]) own.names.push_back(signal_names_[i]);
      }
      const std::vector<std::string>& moves = game_.actions[seat == 0 ? 1 : 0];
      const auto is_move = [&](const std::string& name) {
        return std::find(moves.begin(), moves.end(), name) != moves.end();
      };
      if (seats == 2 && std::all_of(own.names.begin(), own.names.end(), is_move)) own.names = moves;
      for (std::size_t at = seat; at < signals_.size(); at += seats) {
        const auto place =
            std::find(own.names.begin(), own.names.end(), signal_names_[signals_[at]]);
        own.by_event.push_back(static_cast<std::uint8_t>(place - own.names.begin()));
      }
    }
  }

  void check_states() const {
    std::vector<bool> reached(states_.size());
    reached[game_.start] = true;
    std::uint32_t movers = 0;
    const std::size_t per_state = game_.events() / states_.size();
    for (std::vector<std::size_t> open{game_.start}; !open.empty();) {
      const std::size_t state = open.back();
      open.pop_back();
      movers |= game_.states[state].movers;
      for (std::size_t event = state * per_state; event < (state + 1) * per_state; ++event) {
        for (const Transition& to : game_.next[event]) {
          if (!reached[to.state]) open.push_back(to.state);
          reached[to.state] = true;
        }
      }
    }
    if (const auto lost = std::find(reached.begin(), reached.end(), false); lost != reached.end()) {
      const Field& name = state_keys_[lost - reached.begin()];
      throw name.error(fmt::format("the state {} is unreachable: no `next` leads there from {}",
                                   shown(name.text()), shown(state_names_[game_.start])));
    }
    if (const auto idle = static_cast<std::size_t>(std::countr_one(movers)); idle < game_.seats()) {
      throw section_.required("states").error(
          fmt::format("seat {} is among the `movers` of no state", idle));
    }
  }

  Section section_;
  std::optional<PayoffField> shared_payoffs_;
  Names shock_names_;
  Names state_names_;
  std::vector<Field> state_keys_;
  std::vector<Section> states_;
  std::optional<TableReader> tables_;
  std::size_t outcomes_ = 1;
  /// [event][seat], as places in `signal_names_`.
  std::vector<std::size_t> signals_;
  std::vector<std::string> signal_names_;
  Game game_;
};

}  // namespace

bool is_state_game(const Node& game) {
  const bool named = game.find("name") && !game.find("actions");
  return !named &&
         (game.find("states") || game.find("shocks") || game.find("signals") || game.find("start"));
}

Game read_state_game(const Field& field) { return StateReader(field).read(); }

}  // namespace tourney::host
