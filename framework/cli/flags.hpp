#pragma once

#include <filesystem>
#include <string_view>

#include "cli/command.hpp"
#include "output/output_folder.hpp"
#include "run/session.hpp"

/// The flags and arguments that several commands share.
namespace tourney::host::cli {

Flag out_flag();
Flag jobs_flag();
Flag set_flag();
Flag quiet_flag();

/// By the ending of its name.
bool is_plugin(std::string_view file);
bool is_source_code(std::string_view file);

/// The spec that the first word names, as a file or as a shipped spec, with `--set` and `--jobs`.
Session open_session(const Arguments& arguments, unsigned default_jobs = 0,
                     Searches searches = Searches::refused);
/// The same for a document that is to stand for `file`, and has had `--set` applied.
Session open_session(const Document& document, const std::filesystem::path& file,
                     const Arguments& arguments, unsigned default_jobs = 0,
                     Searches searches = Searches::refused);

/// `--out`, or results/runs/<the spec's name>.
std::filesystem::path out_path(const Arguments& arguments, const Spec& spec);
/// That folder, locked, with earlier results moved to previous/.
OutputFolder open_output(const Arguments& arguments, const Spec& spec);
/// Lists on standard error the entries that are disqualified before play, as `open_output` does.
void announce_faulty_files(const Spec& spec);

}  // namespace tourney::host::cli
