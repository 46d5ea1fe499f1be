"""A hook may use a library of many templates, even where its loops are compiled for each width."""

import subprocess

SOURCE = """#include <regex>
#include <tourney/strategy.hpp>
using namespace tourney;
struct Pattern {
  char seen[3] = "CC";
  Action act() const { return std::regex_match(seen, std::regex("DD")) ? defect : cooperate; }
  void observe(const Round& last) { seen[0] = seen[1]; seen[1] = "CD"[last.other()]; }
};
TOURNEY_STRATEGY(Pattern, "pattern", "Defects after two defections.");
"""


def test_a_small_struct_may_use_regex(tourney):
    flags = ["-std=c++20", "-O3", "-shared", "-fPIC", "-ffp-contract=off", "-DTOURNEY_WIDE_LOOPS"]
    library = tourney.folder / "pattern.so"
    subprocess.run(
        ["g++", *flags, f"-I{tourney.source}/framework/include", "-o", library, "-xc++", "-"],
        input=SOURCE,
        text=True,
        check=True,
        timeout=100,
    )
    spec = {"plugins": [str(library)], "players": ["pattern", "defector"], "rounds": 10}
    # It earns 0 twice, and then 1 eight times.
    assert float(tourney.run(spec).pairing("pattern", "defector")["avg_payoff"]) == 0.8
