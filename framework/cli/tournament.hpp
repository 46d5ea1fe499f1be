#pragma once

#include <vector>

#include "cli/command.hpp"
#include "output/output_folder.hpp"
#include "run/play.hpp"

/// What `run`, `merge` and tourney-mpi have in common.
namespace tourney::host::cli {

/// The flags of every command that plays a whole tournament.
std::vector<Flag> tournament_flags();

/// Throws SpecError if the spec lacks a `society` section that is wanted, or has one that is not.
void require_society(const Spec& spec, bool wanted);

/// Sets aside a journal or checkpoint that cannot be resumed, and says why on standard error.
void move_to_previous(OutputFolder& folder, const char* noun, const std::filesystem::path& file,
                      const std::string& reason);

/// Marks the folder as unfinished, and plays into it with the options that the flags give.
Results play_into(OutputFolder& folder, Session& session, const Arguments& arguments,
                  PlayOptions options = {});

/// Says on standard error who cannot be reproduced, and who is disqualified, why, and how to see
/// it.
void announce(const Results& results);

/// `publish`, with the tables and the leaderboards of a tournament, or those of a society. A
/// contest needs a session for the matches on its entries' pages, and to find those that play
/// alike.
Status publish_standings(OutputFolder& folder, const Spec& spec, const Results& results,
                         const Arguments& arguments, Session* session);

}  // namespace tourney::host::cli
