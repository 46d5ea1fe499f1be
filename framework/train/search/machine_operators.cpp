// How a search makes new machines from old ones.
#include <algorithm>
#include <cmath>
#include <optional>

#include "train/search/state_machine.hpp"

namespace tourney::host::train {
namespace {

using Edge = StateMachine::Edge;
using Wait = StateMachine::Wait;

/// Shortens waits, the farthest first, until the machine has no more states than it may.
void fit(StateMachine& machine) {
  std::size_t size = machine.size();
  for (std::vector<std::uint16_t> live = machine.reachable(); size > machine.states();
       live.pop_back()) {
    std::uint16_t& count = machine.waits[live.back()].count;
    const std::size_t cut = std::min<std::size_t>(count, size - machine.states());
    count -= cut;
    size -= cut;
  }
}

class Mutation {
 public:
  Mutation(StateMachine& machine, const MachineShape& shape, Draws& draws)
      : machine_(machine), shape_(shape), draws_(draws), live_(machine.reachable()) {}

  void make() {
    const double pick = draws_.unit();
    if (pick < 0.4) {
      if (grow(any_state(), draws_.below(shape_.inputs))) return;
    } else if (pick < 0.48) {
      if (draws_.chance(0.3) ? change_wait() : add_wait()) return;
    } else if (pick < 0.58 && live_.size() > 1) {
      return merge_states();
    }
    change_edge(any_state());
  }

 private:
  std::uint16_t any_state() { return live_[draws_.below(live_.size())]; }

  /// Most answers should not depend on whether noise changed its own move, so a change mostly
  /// covers every input in which the opponent's move is the same.
  void set_edge(std::size_t state, std::size_t input, Edge edge) {
    const std::span<Edge> row = machine_.row(state);
    row[input] = edge;
    if (shape_.inputs == shape_.moves || draws_.chance(0.5)) return;
    for (input %= shape_.moves; input < shape_.inputs; input += shape_.moves) row[input] = edge;
  }

  void change_edge(std::size_t state) { change_edge(state, draws_.below(shape_.inputs)); }
  void change_edge(std::size_t state, std::size_t input) {
    Edge edge = machine_.row(state)[input];
    const double pick = draws_.unit();
    if (pick < 0.45) edge.move = draws_.other_than(edge.move, shape_.moves);
    if (pick > 0.25) edge.next = any_state();
    set_edge(state, input, edge);
  }

  /// Leads an edge through copies of states, and changes the last. A copy is mostly of the edge's
  /// own target, so that the change touches only the histories that come that way.
  bool grow(std::size_t state, std::size_t input) {
    const std::size_t before = live_.size();
    do {
      const std::optional<std::uint16_t> copy = free_state();
      if (!copy) break;
      const Edge edge = machine_.row(state)[input];
      copy_state(draws_.chance(0.8) ? edge.next : any_state(), *copy);
      const std::uint16_t move =
          draws_.chance(0.3) ? draws_.other_than(edge.move, shape_.moves) : edge.move;
      set_edge(state, input, {move, *copy});
      live_.push_back(*copy);
      state = *copy;
      input = draws_.below(shape_.inputs);
    } while (draws_.chance(0.5));
    if (live_.size() == before) return false;
    do {
      change_edge(state);
    } while (draws_.chance(0.3));
    return true;
  }

  /// The copy keeps its loops to itself half of the time, and waits no longer.
  void copy_state(std::uint16_t from, std::uint16_t to) {
    const std::span<Edge> row = machine_.row(to);
    std::copy(machine_.row(from).begin(), machine_.row(from).end(), row.begin());
    if (const Wait wait = machine_.waits[from]; wait.count > 0) row[wait.input] = {wait.move, from};
    machine_.waits[to] = {};
    if (draws_.chance(0.5)) return;
    for (Edge& edge : row) {
      if (edge.next == from) edge.next = to;
    }
  }

  /// Makes a loop end after some rounds, so that the machine can try something late in a match.
  bool add_wait() {
    std::vector<std::pair<std::uint16_t, std::uint16_t>> loops;
    for (const std::uint16_t state : live_) {
      for (std::uint16_t input = 0; input < shape_.inputs && machine_.waits[state].count == 0;
           ++input) {
        if (machine_.row(state)[input].next == state) loops.emplace_back(state, input);
      }
    }
    const std::size_t room = shape_.max_states - machine_.size();
    if (loops.empty() || room == 0) return false;
    // States near the start are met more often.
    const std::size_t pick = draws_.below(loops.size());
    const auto [state, input] = loops[draws_.below(pick + 1)];
    Edge& edge = machine_.row(state)[input];
    const double count =
        draws_.chance(0.5) ? 1 + draws_.below(room) : std::pow(room, draws_.unit());
    machine_.waits[state] = {static_cast<std::uint16_t>(count), input, edge.move};
    if (draws_.chance(0.7)) edge.move = draws_.other_than(edge.move, shape_.moves);
    if (draws_.chance(0.3) || !grow(state, input)) edge.next = any_state();
    return true;
  }

  bool change_wait() {
    std::vector<std::uint16_t> waiting = live_;
    std::erase_if(waiting, [&](std::uint16_t state) { return machine_.waits[state].count == 0; });
    if (waiting.empty()) return false;
    const std::uint16_t state = waiting[draws_.below(waiting.size())];
    Wait& wait = machine_.waits[state];
    if (draws_.chance(0.25)) {
      machine_.row(state)[wait.input] = {wait.move, state};
      wait.count = 0;
      return true;
    }
    const auto step = static_cast<int>(std::pow(wait.count + 1, draws_.unit()));
    wait.count = draws_.chance(0.5) ? wait.count + step : std::max(0, wait.count - step);
    return true;
  }

  std::optional<std::uint16_t> free_state() {
    if (live_.size() == shape_.max_states) return std::nullopt;
    std::uint16_t state = draws_.below(shape_.max_states);
    while (std::find(live_.begin(), live_.end(), state) != live_.end()) {
      state = (state + 1) % shape_.max_states;
    }
    return state;
  }

  /// Sends all that leads to one state to another: often one that it led to, which skips it.
  void merge_states() {
    const std::uint16_t gone = live_[draws_.other_than(0, live_.size())];
    const std::uint16_t heir =
        draws_.chance(0.5) ? machine_.row(gone)[draws_.below(shape_.inputs)].next : any_state();
    for (const std::uint16_t state : live_) {
      for (Edge& edge : machine_.row(state)) {
        if (edge.next == gone) edge.next = heir;
      }
    }
  }

  StateMachine& machine_;
  const MachineShape& shape_;
  Draws& draws_;
  std::vector<std::uint16_t> live_;
};

}  // namespace

StateMachine random_machine(const MachineShape& shape, Draws& draws) {
  const std::size_t used = 1 + draws.below(std::min(shape.max_states, 8U));
  StateMachine machine{shape.inputs, std::vector<Edge>(shape.max_states * shape.inputs),
                       std::vector<Wait>(shape.max_states)};
  for (std::size_t state = 0; state < used; ++state) {
    const std::span<Edge> row = machine.row(state);
    for (std::size_t input = 0; input < row.size(); ++input) {
      if (input >= shape.moves) {
        row[input] = row[input - shape.moves];
        continue;
      }
      row[input].move = draws.below(shape.moves);
      row[input].next = draws.below(used);
    }
  }
  return machine;
}

void mutate(StateMachine& machine, const MachineShape& shape, Draws& draws) {
  Mutation(machine, shape, draws).make();
  fit(machine);
}

// A state that only the other machine reaches comes from that one, so that an edge which is taken
// over still leads to what it led to.
void cross(StateMachine& machine, const StateMachine& other, Draws& draws) {
  std::vector<std::uint8_t> own(machine.states());
  for (const std::uint16_t state : machine.reachable()) own[state] = 1;
  for (const std::uint16_t state : other.reachable()) {
    if (own[state] != 0 && draws.chance(0.5)) continue;
    std::copy(other.row(state).begin(), other.row(state).end(), machine.row(state).begin());
    machine.waits[state] = other.waits[state];
  }
  fit(machine);
}

}  // namespace tourney::host::train
