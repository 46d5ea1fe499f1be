#pragma once

#include <tourney/abi.h>
#include <tourney/outcome.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <stdexcept>

namespace tourney {

/// A move, counted from 0 in the order that the game lists them.
using Action = std::uint8_t;
inline constexpr Action cooperate = 0;
inline constexpr Action defect = 1;

namespace detail {
template <class>
class StructLanes;
}

/// One round as a player saw it. It is a small value, so it can be stored.
class Round {
 public:
  /// A round in which everyone played the first action.
  explicit Round(const tourney_setup& setup)
      : setup_(&setup),
        replies_(static_cast<int>(setup.outcomes / setup.actions[0])),
        two_players_(setup.players == 2) {}

  /// Its own executed move.
  [[nodiscard]] Action own() const { return own_; }
  /// The move that it chose, before noise.
  [[nodiscard]] Action intended() const { return intended_; }
  /// The opponent's executed move. It throws among more than two players.
  [[nodiscard]] Action other() const {
    if (!two_players_) [[unlikely]] {
      throw std::logic_error(
          "it reads `other()` in a game of more than two players. Read `others()`, or `other(i)` "
          "for one of them");
    }
    return static_cast<Action>(others_);
  }
  /// The executed move of other player `index`, from 0, in seat order.
  [[nodiscard]] Action other(int index) const {
    return tourney_move_in(setup_->actions + 1, setup_->players - 1,
                           static_cast<std::uint32_t>(others_), static_cast<std::uint32_t>(index));
  }
  /// All other players' moves as one number, below `Setup::replies()`.
  [[nodiscard]] int others() const { return others_; }
  /// The joint action as one number, below `Setup::outcomes()`: CC, CD, DC, DD in a dilemma.
  [[nodiscard]] int outcome() const { return own_ * replies_ + others_; }
  [[nodiscard]] double payoff() const { return setup_->payoffs[outcome()]; }
  /// Whether this round belongs to the random opening, which a learner must not learn from.
  [[nodiscard]] bool opening() const { return opening_; }

  /// Another round of the same game.
  [[nodiscard]] Round with(Action intended, Action own, int others, bool opening) const {
    Round round = *this;
    round.others_ = others;
    round.intended_ = intended;
    round.own_ = own;
    round.opening_ = opening;
    return round;
  }
  static Round of(const tourney_setup& setup, Action intended, int outcome, bool opening) {
    const Round blank(setup);
    return blank.with(intended, static_cast<Action>(outcome / blank.replies_),
                      outcome % blank.replies_, opening);
  }

 private:
  template <class>
  friend class detail::StructLanes;

  const tourney_setup* setup_;
  int replies_;
  int others_ = 0;
  Action intended_ = 0;
  Action own_ = 0;
  bool opening_ = false;
  bool two_players_;
  /// In place of padding, since the SDK compares the bytes of structs that store a Round.
  [[maybe_unused]] std::uint32_t zero_ = 0;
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
