// Strategies that look their move up by the last few moves of each player.
#include <algorithm>
#include <string>

#include "machine.hpp"
#include "notation.hpp"

namespace classics {
namespace {

struct LookupTable : MachineLanes {
  static constexpr std::array parameters{
      Parameter::integer("own", 1, 0, 6, "How many of its own moves it looks back on."),
      Parameter::integer("other", 1, 0, 6, "How many of the opponent's moves it looks back on."),
      Parameter::text("table", "",
                      "C, D or a chance of C for each history. A history is its own moves and then "
                      "the opponent's, oldest first, and the histories come in alphabetical order.")
          .required()
          .per_lane(),
      Parameter::text(
          "first", "",
          "Moves to open with. Without them, it plays as if all moves before the match were C.")
          .per_lane()};

  static Structure structure(std::string_view parameter, const Parameters& given) {
    const std::int64_t own = given.integer("own");
    const std::int64_t other = given.integer("other");
    if (parameter == "table") return Structure::chances(std::int64_t{1} << (own + other));
    return Structure::moves(std::max<std::int64_t>({own, other, 1}));
  }

  explicit LookupTable(const Setup& setup) : MachineLanes(setup, build) {}
  static Machine build(const Setup& setup) {
    const std::uint32_t own_pasts = 1U << setup.integer("own");
    const std::uint32_t other_pasts = 1U << setup.integer("other");
    const std::uint32_t histories = own_pasts * other_pasts;
    const std::vector<double> table = read_moves(setup, "table");
    if (table.size() != histories) {
      throw Refusal("`table` has " + std::to_string(table.size()) + " moves, but `own` and " +
                    "`other` make " + std::to_string(histories) + " histories");
    }
    Machine machine(histories);
    for (std::uint32_t history = 0; history < histories; ++history) {
      machine[history].cooperation = table[history];
      for (std::uint32_t outcome = 0; outcome < 4; ++outcome) {
        const std::uint32_t own = (history / other_pasts * 2 + outcome / 2) % own_pasts;
        const std::uint32_t other = (history * 2 + outcome % 2) % other_pasts;
        machine[history].next[outcome] = own * other_pasts + other;
      }
    }
    return opening_with(read_first_moves(setup), machine);
  }
};
TOURNEY_LANE_STRATEGY(LookupTable, "lookup-table",
                      "Looks its move up by the last few moves of each player.",
                      .source = "Knight and others (2016)", .needs = needs::two_by_two,
                      .handles = handles::states);

std::vector<Setting> lookup(int own, int other, const char* table, const char* first = "") {
  return {{"own", own}, {"other", other}, {"table", table}, {"first", first}};
}

CLASSIC_PRESET(LookupTable, "tit-for-2-tats",
               "Defects only after the opponent has defected twice in a row.",
               also_called("tf2t tit-for-two-tats", {"Axelrod (1984)"}), lookup(0, 2, "CCCD"));
CLASSIC_PRESET(LookupTable, "two-tits-for-tat", "Answers each defection with two Ds.",
               "Axelrod (1984)", lookup(0, 2, "CDDD"));
CLASSIC_PRESET(LookupTable, "hard-tit-for-tat", "Answers each defection with three Ds.",
               "prisoners-dilemma.com (2017)", lookup(0, 3, "CDDD DDDD"));
CLASSIC_PRESET(LookupTable, "hard-tit-for-2-tats",
               "Defects if the opponent's last three moves include two Ds in a row.",
               "Stewart and Plotkin (2012)", lookup(0, 3, "CCCD CCDD"));
CLASSIC_PRESET(
    LookupTable, "slow-tit-for-two-tats-2",
    "Cooperates twice, then keeps its move until the opponent plays the other move twice in a row.",
    "LIFL PRISON (1998)", lookup(1, 2, "CCCD CDDD", "CC"));
CLASSIC_PRESET(LookupTable, "aon-2",
               "All or none: cooperates twice, then only if the players moved alike in both of the "
               "last two rounds.",
               "Hilbe and others (2017)", lookup(2, 2, "CDDD DCDD DDCD DDDC", "CC"));
CLASSIC_PRESET(LookupTable, "delayed-aon-1",
               "As aon-2, but also cooperates after any round of mutual defection.",
               "Hilbe and others (2017)", lookup(2, 2, "CDDD DCDC DDCD DCDC", "CC"));
CLASSIC_PRESET(LookupTable, "winner-12",
               "Cooperates twice. Then it copies the opponent after its own C, and after its own D "
               "cooperates only if the opponent played C and then D.",
               "Mathieu and Delahaye (2015)", lookup(1, 2, "CDCD DCDD", "CC"));
CLASSIC_PRESET(
    LookupTable, "winner-21",
    "Opens D, C. Then it copies the opponent, but needs two Cs in a row to stop defecting.",
    "Mathieu and Delahaye (2015)", lookup(1, 2, "CDCD CDDD", "DC"));
CLASSIC_PRESET(LookupTable, "zd-mem-2",
               "A zero-determinant strategy that remembers two rounds. Its chances are fixed for "
               "the payoffs R, S, T, P = 3, 0, 5, 1.",
               "S. Li (2014)",
               lookup(2, 2,
                      "11/12 4/11 7/9 1/10; 5/6 3/11 7/9 1/10; "
                      "2/3 1/11 7/9 1/10; 3/4 2/11 7/9 1/10",
                      "CC"));
CLASSIC_PRESET(LookupTable, "capri",
               "Remembers three rounds. It keeps up mutual cooperation, punishes a lone D once, "
               "accepts that punishment for its own slip, and joins an opponent that leaves mutual "
               "defection. Otherwise it defects.",
               "Murase and Baek (2020)",
               lookup(3, 3,
                      "CDDDCDDD CDCDDDDD DCDDCDDD DDDDDDDD CDCDCDCD DDDDDDDD DDDDCDCC DDDDDDCD"));
CLASSIC_PRESET(LookupTable, "second-by-leyvraz",
               "After two Ds in a row, it defects with chance 3/4. After a lone D, it defects with "
               "chance 1/2 at once, and for certain a round later.",
               second_tournament, lookup(0, 3, "C 1/2 D 1/4 C C C 1/4"));
CLASSIC_PRESET(LookupTable, "second-by-black",
               "Cooperates five times. Then, with n Ds in the opponent's last five moves, it "
               "defects with chance (n^2 - 1) / 25, or 0 if n is 0.",
               second_tournament,
               lookup(0, 5,
                      "1 1 1 .88 1 .88 .88 .68; 1 .88 .88 .68 .88 .68 .68 .4; "
                      "1 .88 .88 .68 .88 .68 .68 .4; .88 .68 .68 .4 .68 .4 .4 .04",
                      "CCCCC"));

}  // namespace
}  // namespace classics
