#pragma once

#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

/// The figure behind `rank`, as the files, the terminal and the page name it.
struct RankWords {
  const char* column;
  const char* title;
};
RankWords rank_words(RankBy rule);

/// Such as "prisoners-dilemma, 200 rounds, 100 repetitions, noise 0.05". It leaves out what a
/// sweep changes, and for `exact` results the rounds and repetitions. Then it says why the length
/// is not the usual one, and which plugin plays under a name that two offer.
std::string conditions(const Spec& spec, bool exact = false, bool with_repetitions = true);

/// Names the learners whose matches end before they stop exploring. Empty if there are none.
std::string exploring_warning(const Spec& spec);

/// How to read the leaderboards, a sentence or two each.
std::vector<std::string> ranking_rules(const Spec& spec);

/// Such as "1 round" or "65,536 entrants".
std::string counted(std::uint64_t count, const char* noun);

/// Such as "ann, bob and 3 more", with at most that many names.
std::string some_names(const std::vector<std::string>& names, std::size_t most);

/// Whether rows need a `seat` column.
bool any_asymmetric(const Spec& spec);

/// The names in the other seats, in seat order and joined by " + ".
std::string opponents(const std::vector<Entrant>& entrants, const Pairing& pairing,
                      std::size_t seat);

/// The game as a heading names it.
std::string game_words(const Tournament& tournament);

}  // namespace tourney::host
