// What a learner keeps its estimates by, in a game with states or turns.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <tourney/strategy.hpp>
#include <vector>

namespace tourney::learning {

/// One of the games that a round can be: a state, with the standing moves of the players who do not
/// move there. It is a table, with a row for each of the learner's choices and a column for each
/// joint choice of the others. A player who does not move has one choice.
struct Stage {
  int state = 0;
  /// Its outcome in which all who move play their first action.
  int standing = 0;
  int rows = 1;
  int columns = 1;
  /// The tables of all stages are stored in one list, by rows. This one starts here.
  int first_cell = 0;
};

/// Every stage of a game. A plain game has one, whose cells are its outcomes.
class Stages {
 public:
  explicit Stages(const Setup& setup) : setup_(setup), outcomes_(setup.outcomes()) {
    for (int state = 0; state < setup.states(); ++state) {
      for (int player = 0; player < setup.players(); ++player) has_turns_ |= stands(state, player);
    }
    for (int state = 0; state < setup.states(); ++state) {
      if (has_turns_) {
        add_stages(state);
      } else {
        stages_.push_back({state, 0, setup.actions(), setup.replies(), state * outcomes_});
      }
    }
  }

  [[nodiscard]] int count() const { return static_cast<int>(stages_.size()); }
  [[nodiscard]] int cells() const { return setup_.states() * outcomes_; }
  const Stage& operator[](int stage) const { return stages_[stage]; }
  [[nodiscard]] bool has_turns() const { return has_turns_; }

  /// The stage of a state in which the moves of this outcome stand.
  [[nodiscard]] int at(int state, int outcome) const {
    return has_turns_ ? places_[state * outcomes_ + outcome].stage : state;
  }
  [[nodiscard]] int cell(int state, int outcome) const {
    const int index = state * outcomes_ + outcome;
    return has_turns_ ? places_[index].cell : index;
  }
  /// The stage that a round was played in, and the one that follows it.
  [[nodiscard]] int of(const Round& last) const { return at(last.state(), last.outcome()); }
  [[nodiscard]] int after(const Round& last) const { return at(last.next_state(), last.outcome()); }

  /// The learner's `remember`, and the stage of a situation with that memory.
  [[nodiscard]] int remember(const Round& last) const { return has_turns_ ? last.outcome() : 0; }
  [[nodiscard]] int at(Situation now) const { return at(now.state, now.memory); }

  /// How many stages, from the first, to show as probes.
  [[nodiscard]] int probed() const { return std::min(count(), 16); }
  /// A probe's name: `policy[C]` with one stage, and otherwise such as `policy[rich: C]`.
  [[nodiscard]] std::string label(std::string_view stem, int stage,
                                  std::string_view item = {}) const {
    std::string inside = count() > 1 ? name(stage) : "";
    inside.append(inside.empty() || item.empty() ? "" : ": ").append(item);
    return inside.empty() ? std::string(stem) : std::string(stem) + "[" + inside + "]";
  }
  /// A probe for each choice of each stage in which the learner moves.
  template <class Value>
  void probe_choices(Probes& out, std::string_view stem, Value value) const {
    for (int stage = 0; stage < probed(); ++stage) {
      if (stands(stages_[stage].state, 0)) continue;
      for (int own = 0; own < stages_[stage].rows; ++own) {
        out.add(label(stem, stage, setup_.action_name(own)), value(stage, own));
      }
    }
  }

 private:
  struct Place {
    int stage;
    int cell;
  };

  /// A signal is drawn anew in every round, whoever moved.
  [[nodiscard]] bool stands(int state, int player) const {
    return !setup_.moves_in(state, player) && (player == 0 || setup_.signals() == 0);
  }

  [[nodiscard]] std::string name(int stage) const {
    const tourney_setup& abi = setup_.abi();
    const Stage& named = stages_[stage];
    std::string text(setup_.state_name(named.state));
    for (int player = 0; player < setup_.players(); ++player) {
      if (!stands(named.state, player)) continue;
      const Action move = tourney_move_in(abi.actions, abi.players, named.standing, player);
      text.append(" ").append(setup_.action_name(move, player));
    }
    return text;
  }

  void add_stages(int state) {
    const int first_stage = count();
    const int first_cell = state * outcomes_;
    for (int outcome = 0; outcome < outcomes_; ++outcome) {
      // The outcome's digits are split between two numbers: the standing moves, and the choices.
      int standing = 0;
      int choices = 0;
      int size = 1;
      for (int player = 0, weight = outcomes_; player < setup_.players(); ++player) {
        const int actions = setup_.actions(player);
        weight /= actions;
        int& number = stands(state, player) ? standing : choices;
        number = number * actions + outcome / weight % actions;
        size *= stands(state, player) ? 1 : actions;
      }
      const int rows = stands(state, 0) ? 1 : setup_.actions();
      const int start = first_cell + standing * size;
      if (choices == 0) stages_.push_back({state, outcome, rows, size / rows, start});
      places_.push_back({first_stage + standing, start + choices});
    }
  }

  Setup setup_;
  int outcomes_;
  bool has_turns_ = false;
  std::vector<Stage> stages_;
  /// [state][outcome], if it has turns.
  std::vector<Place> places_;
};

/// The discount factor of a learner that plans over stages.
inline constexpr Parameter discount_parameter = Parameter::real(
    "discount", 0.9, 0, 0.999999, "The weight of the next round's value, in a game with states.");

/// With one stage, discounting would add a constant to every value and change no choice.
inline double discount_of(const Setup& setup, const Stages& stages) {
  return stages.count() > 1 ? setup.real("discount") : 0;
}

}  // namespace tourney::learning
