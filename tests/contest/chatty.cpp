// A compiled entry, whose id is that of a bundled strategy.
#include <cstdio>
#include <tourney/strategy.hpp>

struct Chatty {
  [[nodiscard]] int act() const {
    std::fputs("said in C++;", stdout);
    return 1;
  }
};
TOURNEY_STRATEGY(Chatty, "cooperator", "Defects, and says so in an unfinished line.");
