#pragma once

#include "cli/command.hpp"

namespace tourney::host::cli {

/// `tourney check FOLDER [SPEC]`, or one file with a spec: says of each entry whether it loads and
/// plays some matches without a fault, under the rules of the contest.
Status check_entries(const Arguments& arguments);

}  // namespace tourney::host::cli
