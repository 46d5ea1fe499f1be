// Strategies that are a few named states, each with a move and a next state for what it then sees.
#include <string>
#include <unordered_map>

#include "machine.hpp"
#include "notation.hpp"
#include "trained.hpp"

namespace classics {
namespace {

using Row = std::vector<std::string_view>;

std::string quoted(std::string_view name) { return "'" + std::string(name) + "'"; }

std::vector<Row> read_rows(std::string_view text) {
  constexpr std::size_t most = 4096;
  std::vector<Row> rows;
  for (const std::string_view line : split(text, ";\n")) {
    Row row = split(line, word_breaks);
    if (row.empty()) continue;
    if (row.size() != 3 && row.size() != 5 && row.size() != 9) {
      throw Refusal("the state " + quoted(row[0]) + " needs a move and a next state, once for " +
                    "any outcome, twice for C and D, or four times for CC, CD, DC and DD");
    }
    rows.push_back(std::move(row));
  }
  if (rows.empty() || rows.size() > most) {
    throw Refusal("`states` must list from 1 to " + std::to_string(most) + " states");
  }
  return rows;
}

/// Users put moves on the edges, and a Machine has them in its states. So each pair of a move and
/// the state that it leads to becomes one state.
Machine moves_into_states(const std::vector<Row>& rows) {
  std::unordered_map<std::string_view, std::uint32_t> row_named(rows.size());
  for (const Row& row : rows) {
    if (!row_named.emplace(row[0], row_named.size()).second) {
      throw Refusal("the state " + quoted(row[0]) + " is listed twice");
    }
  }
  struct Arrival {
    double move;
    std::uint32_t row;
    /// The arrival before it that leads to the same row.
    std::uint32_t earlier;
  };
  constexpr std::uint32_t none = UINT32_MAX;
  std::vector<Arrival> arrivals{{1, 0, none}};
  std::vector<std::uint32_t> last_arrival(rows.size(), none);
  last_arrival[0] = 0;
  const auto number_of = [&](double move, std::uint32_t row) {
    std::uint32_t number = last_arrival[row];
    while (number != none && arrivals[number].move != move) number = arrivals[number].earlier;
    if (number != none) return number;
    arrivals.push_back({move, row, last_arrival[row]});
    return last_arrival[row] = arrivals.size() - 1;
  };
  std::vector<std::array<std::uint32_t, 4>> exits;
  for (const Row& row : rows) {
    auto& exit = exits.emplace_back();
    const std::size_t pairs = row.size() / 2;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      const double move = read_move(row[1 + 2 * pair], "states");
      const auto target = row_named.find(row[2 + 2 * pair]);
      if (target == row_named.end()) {
        throw Refusal("the state " + quoted(row[0]) + " leads to " + quoted(row[2 + 2 * pair]) +
                      ", which `states` does not list");
      }
      exit[pair] = number_of(move, target->second);
    }
    for (std::size_t outcome = pairs; outcome < 4; ++outcome) exit[outcome] = exit[outcome - pairs];
  }
  Machine machine;
  machine.reserve(arrivals.size());
  for (const Arrival& arrival : arrivals) machine.push_back({arrival.move, exits[arrival.row]});
  return machine;
}

struct StateMachine : MachineLanes {
  static constexpr std::array parameters{
      Parameter::text("states", "",
                      "For each state, from the starting one: a move and a next state after the "
                      "opponent's C, and the same after its D.")
          .required()
          .per_lane(),
      Parameter::text("first", "C", "Moves to open with, while the states follow the play.")
          .per_lane(),
      Parameter::integer("final_defections", 0, 0, 1e9,
                         "Rounds at the end in which it defects, if `rounds` is revealed.")};

  static Structure structure(std::string_view parameter, const Parameters& /*given*/) {
    return parameter == "states" ? Structure::machine("C D", true) : Structure::moves(1);
  }

  explicit StateMachine(const Setup& setup)
      : MachineLanes(setup, build, setup.integer("final_defections"), {"first", "states"}) {}
  static Machine build(const Setup& setup) {
    return opening_with(read_first_moves(setup),
                        moves_into_states(read_rows(setup.text("states"))));
  }
};
TOURNEY_LANE_STRATEGY(StateMachine, "finite-state-machine",
                      "A machine that you define: its state and the opponent's last move decide "
                      "its next move and its next state.",
                      .source = "Knight and others (2016)", .needs = needs::two_by_two,
                      .handles = handles::states);

std::vector<Setting> machine(const char* first, const char* states, int final_defections = 0) {
  return {{"first", first}, {"states", states}, {"final_defections", final_defections}};
}

// Fixed rhythms.

CLASSIC_PRESET(StateMachine, "cycler-ccd", "Repeats C, C, D.", "Mittal and Deb (2009)",
               machine("C", "1 C 2; 2 D 3; 3 C 1"));
CLASSIC_PRESET(StateMachine, "cycler-ddc", "Repeats D, D, C.", "Mittal and Deb (2009)",
               machine("D", "1 D 2; 2 C 3; 3 D 1"));
CLASSIC_PRESET(StateMachine, "self-steem",
               "Repeats a cycle of ten rounds: random, copy, D, D, copy, random, copy, C, C, copy. "
               "To copy is to play the opponent's last move.",
               "Andre and others (2013)",
               machine("0.5",
                       "1 C 2 D 2; 2 D 3; 3 D 4; 4 C 5 D 5; 5 0.5 6; 6 C 7 D 7; 7 C 8; "
                       "8 C 9; 9 C 10 D 10; 10 0.5 1"));

// Grudges.

constexpr const char* grudge = "calm C calm D angry; angry D angry";

CLASSIC_PRESET(StateMachine, "grudger",
               "Cooperates until the opponent's first defection, then defects for good. Friedman "
               "entered it in Axelrod's first tournament.",
               also_called("grim grim-trigger", first_tournament), machine("C", grudge));
CLASSIC_PRESET(StateMachine, "spiteful-cc", "A grudger that cooperates in the first two rounds.",
               "Mathieu and Delahaye (2015)", machine("CC", grudge));
CLASSIC_PRESET(StateMachine, "first-by-davis", "A grudger that cooperates in the first ten rounds.",
               first_tournament, machine("CCCCC CCCCC", grudge));
CLASSIC_PRESET(StateMachine, "fool-me-once",
               "Cooperates until the second defection, then defects for good.",
               "Knight and others (2016)", machine("C", "0 C 0 C 1; 1 C 1 D 2; 2 D 2"));
CLASSIC_PRESET(StateMachine, "back-stabber",
               "Cooperates until the fourth defection, then defects for good. Defects in the last "
               "two rounds if it knows the match's length.",
               "Knight and others (2016)",
               machine("C", "0 C 0 C 1; 1 C 1 C 2; 2 C 2 C 3; 3 C 3 D 4; 4 D 4", 2));
CLASSIC_PRESET(StateMachine, "soft-grudger", "Answers a defection with D, D, D, D, C, C.",
               "Li, Hingston and Kendall (2011)",
               machine("C", "calm C calm D 1; 1 D 2; 2 D 3; 3 D 4; 4 C 5; 5 C calm"));
CLASSIC_PRESET(StateMachine, "grudger-alternator",
               "Cooperates until the first defection, then alternates for good.",
               "LIFL PRISON (1998)",
               machine("C", "calm C calm D flip C calm C flip; flip D flip D flip C flip C flip"));
CLASSIC_PRESET(StateMachine, "easy-go",
               "Defects until the opponent's first defection, then cooperates for good.",
               "LIFL PRISON (1998)", machine("D", "bold D bold C meek; meek C meek"));
CLASSIC_PRESET(StateMachine, "spiteful-tit-for-tat",
               "Tit For Tat until the opponent defects twice in a row, then defects for good.",
               "LIFL PRISON (1998)",
               machine("C", "calm C calm D wary; wary C calm D angry; angry D angry"));
CLASSIC_PRESET(StateMachine, "alexei",
               "Tit For Tat that defects in the last round if it knows the match's length.",
               "LessWrong tournament (2011)", machine("C", "copy C copy D copy", 1));
CLASSIC_PRESET(StateMachine, "eugine-nier",
               "As alexei, but defects for good after the fifth defection.",
               "LessWrong tournament (2011)",
               machine("C", "0 C 0 D 1; 1 C 1 D 2; 2 C 2 D 3; 3 C 3 D 4; 4 C 4 D 5; 5 D 5", 1));
CLASSIC_PRESET(StateMachine, "second-by-colbert",
               "Cooperates in the first eight rounds, except for a D in round 6. Then it answers a "
               "defection with D, D, C, C.",
               second_tournament,
               machine("C",
                       "1 C 2; 2 C 3; 3 C 4; 4 C 5; 5 D 6; 6 C 7; 7 C calm; "
                       "calm C calm D a; a D b; b C c; c C calm"));

// Handshakes and probes. Numbered states read the opponent's move of that round.

CLASSIC_PRESET(StateMachine, "handshake",
               "Opens C, D. Cooperates for good if the opponent did too, and otherwise defects.",
               "Robson (1990)", machine("CD", "1 D 2 D foe; 2 D foe C kin; kin C kin; foe D foe"));
CLASSIC_PRESET(StateMachine, "collective-strategy",
               "Opens C, D. Plays as a grudger if the opponent did too, and otherwise defects.",
               "Li and Kendall (2009)",
               machine("CD", "1 D 2 D foe; 2 D foe C kin; kin C kin D foe; foe D foe"));
CLASSIC_PRESET(StateMachine, "detective",
               "Opens C, D, C, C. Defects for good if the opponent cooperated in all four, and "
               "otherwise plays Tit For Tat.",
               "Case (2017)",
               machine("CDCC",
                       "1 D 2 D copy; 2 C 3 C copy; 3 C 4 C copy; 4 D prey D copy; "
                       "prey D prey; copy C copy D copy"));

constexpr const char* probe =
    "1 C 2; 2 C 3 C copy; 3 D prey D copy; prey D prey; copy C copy D copy";

CLASSIC_PRESET(StateMachine, "prober",
               "Opens D, C, C. Defects for good if the opponent cooperated in rounds 2 and 3, and "
               "otherwise plays Tit For Tat.",
               "Li, Hingston and Kendall (2011)", machine("DCC", probe));
CLASSIC_PRESET(StateMachine, "hard-prober", "As prober, but opens D, D, C, C.",
               "LIFL PRISON (1998)", machine("DDCC", probe));
CLASSIC_PRESET(StateMachine, "prober-2",
               "Opens D, C, C. Cooperates for good if the opponent played D and then C in rounds 2 "
               "and 3, and otherwise plays Tit For Tat.",
               "LIFL PRISON (1998)",
               machine("DCC",
                       "1 C 2; 2 C copy C 3; 3 C kin D copy; kin C kin; copy C copy D copy"));
CLASSIC_PRESET(StateMachine, "prober-3",
               "Opens D, C. Defects for good if the opponent cooperated in round 2, and otherwise "
               "plays Tit For Tat.",
               "LIFL PRISON (1998)",
               machine("DC", "1 C 2; 2 D prey D copy; prey D prey; copy C copy D copy"));
CLASSIC_PRESET(StateMachine, "gradual-killer",
               "Opens with five Ds and two Cs. Defects for good if the opponent defected against "
               "both Cs, and otherwise cooperates.",
               "LIFL PRISON (1998)",
               machine("DDDDDCC",
                       "1 D 2; 2 D 3; 3 D 4; 4 D 5; 5 C 6; 6 C kin C 7; 7 C kin D foe; "
                       "kin C kin; foe D foe"));
CLASSIC_PRESET(StateMachine, "second-by-tester",
               "Opens D, C, C and then alternates. At the opponent's first defection it cooperates "
               "once and turns to Tit For Tat.",
               second_tournament,
               machine("D",
                       "1 C 2 C copy; 2 C flip C copy; flip D flip C copy C flip C copy; "
                       "copy C copy D copy"));

// Machines that arose in evolutionary runs.

CLASSIC_PRESET(StateMachine, "fortress-3",
               "Defects until the opponent plays two Ds in a row, which it takes as a password. "
               "Then it cooperates until the opponent's next D.",
               "Ashlock and Ashlock (2006)", machine("D", "1 D 1 D 2; 2 D 1 C 3; 3 C 3 D 1"));
CLASSIC_PRESET(StateMachine, "fortress-4", "As fortress-3, with the password D, D, D.",
               "Ashlock and Ashlock (2006)",
               machine("D", "1 D 1 D 2; 2 D 1 D 3; 3 D 1 C 4; 4 C 4 D 1"));
CLASSIC_PRESET(StateMachine, "predator",
               "An evolved machine of nine states that opens with C and then mostly defects.",
               "Ashlock and Ashlock (2006)",
               machine("C",
                       "0 D 0 D 1; 1 D 2 D 3; 2 C 4 D 3; 3 D 5 C 4; 4 C 2 D 6; 5 D 7 D 3; "
                       "6 C 7 D 7; 7 D 8 D 7; 8 D 8 D 6"));
CLASSIC_PRESET(StateMachine, "pun-1",
               "Defects, then cooperates in even rounds and copies the opponent in odd ones.",
               "Ashlock, Kim and Leahy (2006)", machine("D", "1 C 2; 2 C 1 D 1"));
CLASSIC_PRESET(
    StateMachine, "raider",
    "Defects, and looks only at every second move of the opponent. If that is a D it tries a C. If "
    "the opponent defects against that too, it cooperates once more and turns to Tit For Tat.",
    "Ashlock, Tsang and Ashlock (2014)", machine("D", "0 D 2; 1 C 1 D 1; 2 D 0 C 3; 3 D 0 C 1"));
CLASSIC_PRESET(StateMachine, "ripoff",
               "Alternates D and C until the opponent's first defection, then cooperates once and "
               "turns to Tit For Tat.",
               "Ashlock and Kim (2008)", machine("D", "1 C 2 C 3; 2 D 1 C 3; 3 C 3 D 3"));
CLASSIC_PRESET(StateMachine, "thumper",
               "Answers a defection with two Ds, and ignores the opponent's move in the first of "
               "those rounds.",
               "Ashlock and Kim (2008)", machine("C", "1 C 1 D 2; 2 D 1"));
CLASSIC_PRESET(StateMachine, "usually-cooperates",
               "Cooperates, but plays one D when the opponent returns to C after an odd number of "
               "Ds in a row.",
               "Ashlock, Kim and Ashlock (2009)", machine("C", "1 C 1 C 2; 2 D 1 C 1"));
CLASSIC_PRESET(
    StateMachine, "usually-defects",
    "Defects, but plays one C when the opponent returns to D after an odd number of Cs in a row.",
    "Ashlock, Kim and Ashlock (2009)", machine("D", "1 D 2 D 1; 2 D 1 C 1"));
CLASSIC_PRESET(
    StateMachine, "solution-b-1",
    "Defects until a round after the opponent first cooperates, then cooperates for good.",
    "Ashlock, Brown and Hingston (2015)", machine("D", "1 D 2 D 1; 2 C 2"));
CLASSIC_PRESET(StateMachine, "solution-b-5",
               "An evolved machine of six states that opens with D, and keeps up cooperation if "
               "the opponent opens with C.",
               "Ashlock, Brown and Hingston (2015)",
               machine("D", "1 C 2 D 6; 2 C 2 D 3; 3 C 6 D 1; 4 C 3 D 6; 5 D 5 D 4; 6 C 3 D 5"));

// Found by `tourney train`. They are no classics, and have a tag of their own.

constexpr Citation trained{
    "tourney train tournaments/train/classics.yaml, seed 0, 800,000 evaluations", "trained"};
constexpr Citation trained_for_noise{
    "tourney train tournaments/train/classics.yaml, noise 0.05, seed 1, 200,000 evaluations",
    "trained"};

CLASSIC_PRESET(
    StateMachine, "trained-fsm",
    "A machine that was trained against the classics in matches of 200 rounds. It keeps the peace "
    "for about half of a match, and then tests whether the opponent puts up with defection.",
    trained, machine("C", trained_states));
CLASSIC_PRESET(
    StateMachine, "trained-fsm-noise-05",
    "A machine that was trained against the classics in matches of 200 rounds, with noise 0.05.",
    trained_for_noise, machine("C", trained_for_noise_states));

}  // namespace
}  // namespace classics
