#pragma once

#include <tourney/abi.h>

#include <any>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tourney/about.hpp>
#include <utility>
#include <vector>

namespace tourney {

/// Thrown from a constructor, it rejects the spec with this reason before any play.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A player's parameters and its view of the game. Players are numbered from its side: 0 is
/// itself. Spans and text from here stay valid for the whole match.
class Setup {
 public:
  /// The constants that `keep` has stored. Resetting `next` makes later calls reuse them in order.
  struct Kept {
    std::vector<std::any> constants;
    std::size_t next = 0;
  };

  Setup(const tourney_setup& abi, const About& about, Kept& kept, std::uint32_t lane = 0)
      : abi_(&abi), about_(&about), kept_(&kept), lane_(lane) {}

  [[nodiscard]] std::int64_t integer(std::string_view name) const {
    return value(name, TOURNEY_INTEGER).integer;
  }
  [[nodiscard]] double real(std::string_view name) const { return value(name, TOURNEY_REAL).real; }
  [[nodiscard]] bool flag(std::string_view name) const {
    return value(name, TOURNEY_FLAG).integer != 0;
  }
  [[nodiscard]] std::string_view text(std::string_view name) const {
    return value(name, TOURNEY_TEXT).text;
  }

  [[nodiscard]] int seat() const { return static_cast<int>(abi_->seat); }
  [[nodiscard]] int players() const { return static_cast<int>(abi_->players); }
  [[nodiscard]] int actions(int player = 0) const {
    return static_cast<int>(abi_->actions[player]);
  }
  [[nodiscard]] std::string_view action_name(int action, int player = 0) const {
    return abi_->action_names[player][action];
  }
  /// How many joint actions the other players have.
  [[nodiscard]] int replies() const { return outcomes() / actions(); }
  [[nodiscard]] int outcomes() const { return static_cast<int>(abi_->outcomes); }

  /// Its own payoffs by outcome: R, S, T, P in a dilemma.
  [[nodiscard]] std::span<const double> payoffs() const { return {abi_->payoffs, abi_->outcomes}; }
  [[nodiscard]] double payoff(int own, int others) const {
    return abi_->payoffs[own * replies() + others];
  }
  /// A player's payoffs, by outcome from this player's side. Empty unless the spec reveals them.
  [[nodiscard]] std::span<const double> payoffs_of(int player) const {
    if (abi_->all_payoffs == nullptr) return {};
    return {abi_->all_payoffs[player], abi_->outcomes};
  }
  [[nodiscard]] std::optional<std::int64_t> rounds() const {
    if (abi_->rounds == 0) return std::nullopt;
    return static_cast<std::int64_t>(abi_->rounds);
  }
  [[nodiscard]] std::optional<double> noise() const {
    if (abi_->noise < 0) return std::nullopt;
    return abi_->noise;
  }

  /// Stores a constant, such as a table, for the whole match. A struct that holds the pointer
  /// stays small and finite-state.
  template <class T>
  [[nodiscard]] const T* keep(T constant) const {
    using Stored = std::shared_ptr<const T>;
    std::vector<std::any>& constants = kept_->constants;
    if (kept_->next == constants.size()) constants.emplace_back();
    std::any& slot = constants[kept_->next++];
    if (std::any_cast<Stored>(&slot) == nullptr)
      slot = std::make_shared<const T>(std::move(constant));
    return std::any_cast<Stored&>(slot).get();
  }
  /// The same setup, with another store for `keep`.
  [[nodiscard]] Setup keeping_in(Kept& kept) const { return {*abi_, *about_, kept, lane_}; }

  /// For lane strategies: how many lanes there are, and the setup with one lane's parameters.
  [[nodiscard]] std::uint32_t lanes() const { return abi_->lanes; }
  [[nodiscard]] Setup lane(std::uint32_t index) const { return {*abi_, *about_, *kept_, index}; }
  /// Whether this lane belongs to the same entrant as the one before it.
  [[nodiscard]] bool repeats_previous_lane() const {
    return lane_ > 0 && abi_->parameters[lane_] == abi_->parameters[lane_ - 1];
  }
  [[nodiscard]] const tourney_setup& abi() const { return *abi_; }

 private:
  [[nodiscard]] const tourney_value& value(std::string_view name, std::uint32_t type) const {
    for (const Setting& setting : about_->fixed) {
      if (name == setting.name) return setting.value;
    }
    for (std::uint32_t i = 0; i < abi_->strategy->parameter_count; ++i) {
      const tourney_parameter& parameter = *abi_->strategy->parameters[i];
      const auto held =
          parameter.type == TOURNEY_BIG_INTEGER ? std::uint32_t{TOURNEY_TEXT} : parameter.type;
      if (name == parameter.name && held == type) return abi_->parameters[lane_][i];
    }
    throw std::logic_error("it reads the parameter '" + std::string(name) +
                           "', which its `parameters` table lacks or gives another type");
  }

  const tourney_setup* abi_;
  const About* about_;
  Kept* kept_;
  std::uint32_t lane_;
};

}  // namespace tourney
