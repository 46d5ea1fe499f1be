// The leader of Wang, Mu and Han: a fixed move for each history of the last k rounds.
#include <array>
#include <tourney/lanes.hpp>

#include "memory-k/leaders.hpp"
#include "memory-k/rule.hpp"

namespace tourney {
namespace {

class Leader {
 public:
  static constexpr std::array parameters{
      Parameter::integer("k", 2, 0, 8, "How many past rounds it remembers."),
      Parameter::big_integer(
          "index", "",
          "The rule's number, as the paper counts them. Tit For Tat is 21845 at k = 2.")
          .per_lane(),
      Parameter::text("table", "",
                      "In place of `index`: the move after each history (own move, then the "
                      "opponent's, oldest round first), as a list in order from all C to all D, or "
                      "as a map such as {\"?C\": C, \"?D\": D}, whose first match counts.")
          .per_lane()};

  static Structure structure(std::string_view /*parameter*/, const Parameters& given) {
    return Structure::moves(std::int64_t{1} << (2 * given.integer("k")));
  }

  explicit Leader(const Setup& setup)
      : k_(static_cast<int>(setup.integer("k"))), leaders_(k_, setup.lanes()) {
    for (std::uint32_t lane = 0; lane < setup.lanes(); ++lane) {
      const Setup own = setup.lane(lane);
      leaders_.rules[lane] = own.repeats_previous_lane() ? leaders_.rules[lane - 1] : add_rule(own);
      for (unsigned byte = 0; byte < 2; ++byte)
        leaders_.short_rules.row(byte)[lane] =
            leaders_.pool[leaders_.rules[lane]] >> (8 * byte) & UINT8_MAX;
    }
  }

  void prime(const tourney_round& round) { observe(round); }
  void act(std::uint64_t /*round*/, std::uint32_t lanes, Action* moves) const {
    if (lanes > 1) [[unlikely]]
      return leaders_.choose(leaders_, lanes, moves);
    moves[0] = move_in(0, state_of(0));
  }
  void observe(const tourney_round& round) {
    if (round.lanes > 1) [[unlikely]]
      return leaders_.remember(leaders_, round);
    const std::uint32_t state = after(state_of(0), 2 * round.moves[0][0] + round.moves[1][0]);
    leaders_.states.row(1)[0] = state / 256;
    leaders_.states[0] = state % 256;
  }
  void move_lane(std::uint32_t from, std::uint32_t to) {
    leaders_.states.move_lane(from, to);
    leaders_.rules.move_lane(from, to);
    leaders_.short_rules.move_lane(from, to);
  }

  [[nodiscard]] bool repeats(std::uint32_t lane, const tourney_cycle& cycle) const {
    const std::uint32_t start = state_of(lane);
    std::uint32_t state = start;
    for (const std::uint32_t outcome : std::span(cycle.outcomes, cycle.period)) {
      if (move_in(lane, state) != outcome / 2) return false;
      state = after(state, outcome);
    }
    return state == start;
  }

  [[nodiscard]] Table table(std::uint32_t max_states) const {
    if (leaders_.last_state >= max_states)
      throw Refusal("its memory has too many states for a table");
    Table table{std::vector<double>(2 * (leaders_.last_state + std::size_t{1})), {}};
    table.edges.reserve(4 * table.moves.size());
    for (std::uint32_t state = 0; state <= leaders_.last_state; ++state) {
      const Action move = move_in(0, state);
      table.moves[2 * state + move] = 1;
      for (std::uint16_t outcome = 0; outcome < 4; ++outcome) {
        table.edges.push_back({state, after(state, outcome), move, outcome, 1});
        table.edges.push_back({state, after(state, outcome), TOURNEY_OPENING_ROUND, outcome, 1});
      }
    }
    return table;
  }

 private:
  std::uint32_t add_rule(const Setup& setup) {
    const std::string_view index = setup.text("index");
    const std::string_view text = setup.text("table");
    if (index.empty() == text.empty()) throw Refusal("give it either `index` or `table`");
    const leader::Rule rule =
        text.empty() ? leader::rule_from_index(k_, index) : leader::rule_from_table(k_, text);
    leaders_.pool.insert(leaders_.pool.end(), rule.begin(), rule.end());
    return static_cast<std::uint32_t>(leaders_.pool.size() - rule.size());
  }

  [[nodiscard]] std::uint32_t state_of(std::uint32_t lane) const {
    return leaders_.states[lane] + 256U * leaders_.states.row(1)[lane];
  }
  [[nodiscard]] Action move_in(std::uint32_t lane, std::uint32_t state) const {
    const std::uint32_t word = leaders_.pool[leaders_.rules[lane] + state / 32];
    return (word >> (state % 32) & 1U) != 0 ? cooperate : defect;
  }
  [[nodiscard]] std::uint32_t after(std::uint32_t state, std::uint32_t outcome) const {
    return (state << 2U | outcome) & leaders_.last_state;
  }

  int k_;
  leader::Leaders leaders_;
};

TOURNEY_LANE_STRATEGY(
    Leader, "memory-k", "Plays a fixed move after each history of the last k rounds.",
    .source =
        "Wang, Mu and Han, What strategies can induce cooperation between heterogeneous players?",
    .needs = needs::two_by_two, .handles = handles::states);

}  // namespace
}  // namespace tourney
