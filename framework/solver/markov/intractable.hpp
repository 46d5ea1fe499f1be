#pragma once

#include <stdexcept>

namespace tourney::host {

/// There is no exact answer within the limits. The text says why, for the user.
struct Intractable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct TooManyStates : Intractable {
  TooManyStates() : Intractable("its Markov chain has too many states") {}
};

/// A chance is too small for a double, so the work needs a `WideDouble`.
struct Underflow : Intractable {
  Underflow() : Intractable("some of its chances are too small for double precision") {}
};

}  // namespace tourney::host
