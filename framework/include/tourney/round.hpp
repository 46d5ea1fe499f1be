#pragma once

#include <tourney/abi.h>
#include <tourney/outcome.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <tourney/refusal.hpp>

namespace tourney {

/// A move, counted from 0 in the order that the game lists them.
using Action = std::uint8_t;
inline constexpr Action cooperate = 0;
inline constexpr Action defect = 1;

namespace detail {

template <class>
class StructLanes;

/// What the source of this library does, as far as the SDK can tell. See misnamed_hook.hpp.
struct __attribute__((visibility("hidden"))) SourceFacts {
  static inline bool reads_other = false;
  static inline bool is_told_rounds = false;
  /// Instantiated by any function that calls `Round::other()`, even one that is never called.
  template <class>
  static inline const bool reads_other_noted = (reads_other = true);
};

/// The setup of imagined rounds, which note what a strategy reads of them.
struct TracedSetup : tourney_setup {
  enum Part : unsigned { state = 1, payoff = 2 };
  mutable unsigned read = 0;
};

}  // namespace detail

/// One round as a player saw it. It is a small value, so it can be stored.
class Round {
 public:
  /// A round in which everyone played the first action.
  explicit Round(const tourney_setup& setup)
      : setup_(&setup),
        payoff_(setup.payoffs[0]),
        replies_(static_cast<int>(setup.outcomes / setup.actions[0])),
        has_other_(setup.players == 2 && !has_foreign_signals(setup)) {}

  /// Its own executed move.
  [[nodiscard]] Action own() const { return own_; }
  /// The move that it chose, before noise.
  [[nodiscard]] Action intended() const { return intended_; }
  /// The opponent's executed move, as it saw it. It throws among more than two players, and where
  /// the game gives signals that are no moves.
  template <class T = void>
  [[nodiscard]] Action other() const {
    static_cast<void>(&detail::SourceFacts::reads_other_noted<T>);
    if (!has_other_) refuse_other(*setup_);
    return static_cast<Action>(others_);
  }
  /// The executed move of other player `index`, from 0, in seat order.
  [[nodiscard]] Action other(int index) const {
    refuse_foreign_signals(*setup_);
    return tourney_move_in(setup_->actions + 1, setup_->players - 1,
                           static_cast<std::uint32_t>(others_), static_cast<std::uint32_t>(index));
  }
  /// All other players' moves as one number, below `Setup::replies()`.
  [[nodiscard]] int others() const { return others_; }
  /// What it saw of the others: its signal, in a game that gives signals, and else `others()`.
  [[nodiscard]] int signal() const { return others_; }
  /// Its own move and `signal()` as one number, below `Setup::outcomes()`: CC, CD, DC, DD in a
  /// dilemma.
  [[nodiscard]] int outcome() const { return own_ * replies_ + others_; }
  /// Its reward for the round as it saw it.
  [[nodiscard]] double payoff() const { return noting(detail::TracedSetup::payoff, payoff_); }
  /// Whether this round belongs to the random opening, which a learner must not learn from.
  [[nodiscard]] bool opening() const { return opening_; }

  /// The state of the game in which the round was played, and the one that it led to.
  [[nodiscard]] int state() const { return noting(detail::TracedSetup::state, state_); }
  [[nodiscard]] int next_state() const { return noting(detail::TracedSetup::state, next_state_); }
  /// Whether it was this player's turn. If not, `own()` is its last move, which stood.
  [[nodiscard]] bool moved() const { return noting(detail::TracedSetup::state, moved_); }

  /// Another round of the same game, with the payoff of its start state.
  [[nodiscard]] Round with(Action intended, Action own, int others, bool opening) const {
    Round round = *this;
    round.others_ = others;
    round.intended_ = intended;
    round.own_ = own;
    round.opening_ = opening;
    round.payoff_ = setup_->payoffs[round.outcome()];
    return round;
  }
  /// The same moves, played in another state.
  [[nodiscard]] Round in(std::uint32_t state, std::uint32_t next_state, double payoff,
                         bool moved) const {
    Round round = *this;
    round.state_ = static_cast<std::uint8_t>(state);
    round.next_state_ = static_cast<std::uint8_t>(next_state);
    round.payoff_ = payoff;
    round.moved_ = moved;
    return round;
  }
  static Round of(const tourney_setup& setup, Action intended, int outcome, bool opening) {
    const Round blank(setup);
    return blank.with(intended, static_cast<Action>(outcome / blank.replies_),
                      outcome % blank.replies_, opening);
  }
  static Round traced(const detail::TracedSetup& setup, Action intended, int outcome,
                      bool opening) {
    Round round = of(setup, intended, outcome, opening);
    round.traced_ = true;
    return round;
  }

 private:
  template <class>
  friend class detail::StructLanes;

  static bool has_foreign_signals(const tourney_setup& setup) {
    return (setup.traits & TOURNEY_GAME_FOREIGN_SIGNALS) != 0;
  }
  static void refuse_foreign_signals(const tourney_setup& setup) {
    if (!has_foreign_signals(setup)) return;
    throw Refusal(
        "it reads the opponent's move with `other`, and this game shows only a signal. Read "
        "`signal()`");
  }
  [[noreturn, gnu::noinline]] static void refuse_other(const tourney_setup& setup) {
    refuse_foreign_signals(setup);
    throw std::logic_error(
        "it reads `other()` in a game of more than two players. Read `others()`, or `other(i)` "
        "for one of them");
  }
  template <class T>
  T noting(detail::TracedSetup::Part part, T value) const {
    if (traced_) [[unlikely]] {
      static_cast<const detail::TracedSetup*>(setup_)->read |= part;
    }
    return value;
  }

  // The members leave no padding, since the SDK compares the bytes of structs that store a Round.
  const tourney_setup* setup_;
  double payoff_;
  int replies_;
  int others_ = 0;
  Action intended_ = 0;
  Action own_ = 0;
  std::uint8_t state_ = 0;
  std::uint8_t next_state_ = 0;
  bool opening_ = false;
  bool moved_ = true;
  bool traced_ = false;
  bool has_other_;
};

/// What a player knows as it chooses a move.
struct Situation {
  /// What its `remember` has made of the rounds so far. It starts at 0.
  int memory = 0;
  /// The state of the game.
  int state = 0;
  /// Whether it is this player's turn. If not, its choice is ignored.
  bool moves = true;

  bool operator==(const Situation&) const = default;
};

/// The most rounds that a match lasts. It reads as a number if the spec reveals it, and otherwise
/// throws, so ask `known()` first. Comparing it with 0 asks the same.
class Length {
 public:
  Length() = default;
  explicit Length(const tourney_setup& setup) : rounds_(static_cast<std::int64_t>(setup.rounds)) {}

  [[nodiscard]] bool known() const { return rounds_ != 0; }
  explicit operator bool() const { return known(); }
  operator std::int64_t() const {
    if (known()) return rounds_;
    throw std::logic_error(
        "it reads `turn.length`, which this spec hides. Ask `turn.length.known()` first, or add "
        "`reveal: [rounds]` to the spec");
  }
  std::strong_ordering operator<=>(std::same_as<int> auto number) const {
    return (number == 0 ? rounds_ : operator std::int64_t()) <=> number;
  }
  bool operator==(std::same_as<int> auto number) const { return std::is_eq(*this <=> number); }

 private:
  std::int64_t rounds_ = 0;
};

/// Where the match stands. A strategy that asks for it is not finite-state.
struct Turn {
  /// The round being played or observed, from 0. It stays 0 through a random opening.
  std::int64_t round = 0;
  Length length{};
};

}  // namespace tourney
