#pragma once

#include "run/session.hpp"

namespace tourney::run {

/// What is being played, by whose workers, and whether they may skip rounds.
struct Venue {
  Session& session;
  const spec::Spec& spec;
  bool skip = true;
};

}  // namespace tourney::run
