#pragma once

#include "run/session.hpp"

namespace tourney::host {

/// What is being played, by whose workers, and whether they may skip rounds.
struct RunContext {
  Session& session;
  const Spec& spec;
  bool skip = true;
};

}  // namespace tourney::host
