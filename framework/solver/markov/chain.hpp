#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "solver/markov/intractable.hpp"
#include "solver/markov/jagged_array.hpp"
#include "solver/markov/panel.hpp"

namespace tourney::host {

/// A finite Markov chain, periodic or not and with any number of recurrent classes, solved by
/// removing one state after another (Grassmann, Taksar and Heyman, 1985). Nothing is subtracted,
/// so a rare transition keeps its precision, which it would lose in an LU decomposition of I - P.
/// The last state of each recurrent class has nowhere left to go, and stays as the class's anchor.
///
/// States are removed `height` at a time, which changes no bit, and pays where the rows grow long.
template <class Number, std::size_t height = 1>
class Chain {
 public:
  /// `links(state)` lists that state's transitions, each with `to` and `chance`.
  template <class Links>
  [[gnu::flatten]] void reduce(const std::vector<std::uint32_t>& order, Links links) {
    const std::size_t size = order.size();
    order_ = order;
    column_.resize(size);
    for (std::uint32_t place = 0; place < size; ++place) column_[order[place]] = place;
    panel_.resize(2 * size);
    visits_.resize(size);
    for (JaggedArray<Transition>* rows : {&to_earlier_, &to_later_}) {
      rows->clear();
      rows->reserve(size, 4 * size);
    }
    later_columns_.reserve(size);
    for (std::vector<Transition>& entries : bypassed_) entries.reserve(size);
    for (std::uint32_t first = 0; first < size; first += height) {
      const auto end = static_cast<std::uint32_t>(std::min(first + height, size));
      for (std::uint32_t place = first; place < end; ++place) {
        for (const auto& link : links(order[place])) {
          panel_.add(column_[link.to], place - first, Number(link.chance));
        }
      }
      remove(first, end);
    }
  }

  /// Turns each state's reward for one round into the expected total until play reaches an
  /// anchor, or, for an anchor, returns to it.
  template <class Value>
  void total_to_anchor(std::vector<Value>& values) const {
    total_to_later(values);
    for (std::size_t place = order_.size(); place-- > 0;) {
      for (const Transition& next : to_later_[place]) {
        if (!anchor(next.state)) values[order_[place]] += values[next.state] * next.chance;
      }
    }
  }

  /// Like `total_to_anchor`, but right for the anchors alone.
  template <class Value>
  void total_to_later(std::vector<Value>& values) const {
    for (std::size_t place = 0; place < order_.size(); ++place) {
      Value total = values[order_[place]];
      for (const Transition& via : to_earlier_[place]) total += values[via.state] * via.chance;
      values[order_[place]] = total * visits_[place];
    }
  }

  /// Gives every other state the expected value of the anchor that play will reach from it.
  template <class Value>
  void spread_from_anchors(std::vector<Value>& values) const {
    for (std::size_t place = order_.size(); place-- > 0;) {
      if (to_later_[place].empty()) continue;
      Value mean{};
      for (const Transition& next : to_later_[place]) mean += values[next.state] * next.chance;
      values[order_[place]] = mean;
    }
  }

  /// From how often each anchor is visited, with 0 elsewhere, to how often every state is.
  void complete_visits(std::vector<Number>& visits) const {
    for (std::size_t place = order_.size(); place-- > 0;) {
      Number& here = visits[order_[place]];
      here = here * visits_[place];
      for (const Transition& via : to_earlier_[place]) visits[via.state] += here * via.chance;
    }
  }

  /// The share of all rounds that play from `start` spends in each state, in the long run.
  [[nodiscard]] std::vector<double> shares(std::uint32_t start) const {
    std::vector<Number> cycle(order_.size(), Number(1));
    total_to_later(cycle);
    std::vector<Number> visits(order_.size(), Number(0));
    visits[start] = Number(1);
    for (std::size_t place = 0; place < order_.size(); ++place) {
      for (const Transition& next : to_later_[place]) {
        visits[next.state] += visits[order_[place]] * next.chance;
      }
    }
    for (const std::uint32_t state : order_) {
      if (anchor(state)) require_normal(Number(1) / cycle[state]);
      visits[state] = anchor(state) ? visits[state] / cycle[state] : Number(0);
    }
    complete_visits(visits);
    std::vector<double> shares;
    shares.reserve(visits.size());
    for (const Number& share : visits) shares.push_back(static_cast<double>(share));
    return shares;
  }

  [[nodiscard]] bool anchor(std::uint32_t state) const { return column_[state] >= order_.size(); }

 private:
  using Column = typename Panel<Number, height>::Column;
  struct Transition {
    std::uint32_t state;
    Number chance;
  };
  /// The limit on multiplications, over all the reductions of one object.
  static constexpr std::uint64_t most_work = 2'000'000'000;

  static void require_normal(const Number& chance) {
    if constexpr (std::is_same_v<Number, double>) {
      if (!(chance > 1e-250)) throw Underflow();
    }
  }

  /// Removes the states of the panel's rows, at places `first` up to `end` of the order.
  /// Transitions into states that were removed before are redirected first, earliest state first.
  void remove(std::uint32_t first, std::uint32_t end) {
    later_columns_.clear();
    panel_.sweep([&](std::uint32_t column) {
      if (column < first) bypass(column, panel_.take(column));
      if (column >= end) later_columns_.push_back(column);
    });
    for (std::uint32_t place = first; place < end; ++place) {
      if (work_ > most_work) throw Intractable("its Markov chain is too large to solve");
      close_row(place, place - first, end);
      Column entering = panel_.take(place);
      entering.rows &= ~1U << (place - first);
      if (anchor(order_[place])) {
        later_columns_.push_back(column_[order_[place]]);
        panel_.add(later_columns_.back(), entering, Number(1));
      } else if (entering.rows != 0) {
        bypass(place, entering);
      }
    }
    for (const std::uint32_t column : later_columns_) panel_.take(column);
  }

  /// Redirects the transitions into a removed state to that state's successors.
  void bypass(std::uint32_t place, const Column entering) {
    for (std::uint32_t rows = entering.rows; rows != 0; rows &= rows - 1) {
      const int row = std::countr_zero(rows);
      bypassed_[row].push_back({order_[place], entering.values[row]});
      work_ += to_later_[place].size();
    }
    for (const Transition& next : to_later_[place])
      panel_.add(column_[next.state], entering, next.chance);
  }

  /// Stores a row of the panel that no longer leads to a removed state.
  void close_row(std::uint32_t place, std::size_t row, std::uint32_t end) {
    const auto size = static_cast<std::uint32_t>(order_.size());
    const auto each_exit = [&](auto visit) {
      for (std::uint32_t column = place + 1; column < end; ++column) {
        if (panel_.has(column, row)) visit(column, panel_.at(column, row));
      }
      for (const std::uint32_t column : later_columns_) {
        if (panel_.has(column, row))
          visit(column < size ? column : column - size, panel_.at(column, row));
      }
    };
    Number leaving(0);
    bool leaves = false;
    each_exit([&](std::uint32_t /*to*/, Number chance) {
      leaving += chance;
      leaves = true;
    });
    if (!leaves) {
      column_[order_[place]] += size;
      leaving = Number(1);
    }
    require_normal(leaving);
    const Number visits = visits_[place] = Number(1) / leaving;
    each_exit([&](std::uint32_t to, Number chance) {
      to_later_.add({order_[to], chance * visits});
    });
    to_later_.end_row();
    for (const Transition& via : bypassed_[row]) to_earlier_.add(via);
    to_earlier_.end_row();
    bypassed_[row].clear();
  }

  std::vector<std::uint32_t> order_;  ///< [place]: the state
  /// [state]: its place in the order. An anchor is never removed, and has its place plus the size.
  std::vector<std::uint32_t> column_;
  /// [place]: the chances of entering each earlier state, the expected visits to this one before
  /// play reaches a later state or an anchor, and the chances of which one it reaches.
  JaggedArray<Transition> to_earlier_;
  std::vector<Number> visits_;
  JaggedArray<Transition> to_later_;

  Panel<Number, height> panel_;
  std::array<std::vector<Transition>, height>
      bypassed_;                              ///< [row of the panel]: its `to_earlier_` so far
  std::vector<std::uint32_t> later_columns_;  ///< The panel's columns past its own places, in order
  std::uint64_t work_ = 0;
};

}  // namespace tourney::host
