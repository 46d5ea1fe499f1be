#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

/// The version of the result files, which the manifest gives as `format_version`.
inline constexpr int format_version = 1;

/// How the files in a folder came about.
struct Provenance {
  /// "run", "analyse" or "evolve".
  std::string command = "run";
  bool complete = false;
  /// The matches that were played, if any were.
  const Results* results = nullptr;
  /// Time spent on top of the play.
  double seconds = 0;
  /// A JSON object of the command's own facts, which the manifest keeps as `details`.
  std::string details = "{}";

  /// Whether everything was worked out, and no match played.
  [[nodiscard]] bool exact() const;
  /// The heading of the results. That of `evolve` has no repetitions, which it sets by pairing.
  [[nodiscard]] std::string heading(const Spec& spec) const;
};

/// Writes manifest.json. With the default provenance it marks a run as started and unfinished.
void write_manifest(const std::filesystem::path& folder, const Spec& spec,
                    const Provenance& provenance = {});

/// The manifest of finished results.
struct SavedManifest {
  std::string text;
  std::vector<std::string> sweep_keys;
  /// The CSV files that belong to it.
  std::vector<std::string> tables;
};

/// Throws SpecError if it is missing, damaged, unfinished or of another format.
SavedManifest read_manifest(const std::filesystem::path& folder);

/// The name of every file that any command writes as a result.
const std::vector<std::string>& result_file_names();

}  // namespace tourney::host
