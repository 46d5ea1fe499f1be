#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "model/spec.hpp"
#include "output/table.hpp"
#include "run/results.hpp"

namespace tourney::host {

/// The version of the result files, which the manifest gives as `format_version`.
inline constexpr int format_version = 1;

inline constexpr const char* manifest_file = "manifest.json";

/// How the files in a folder came about.
struct Provenance {
  /// "run", "analyse" or "evolve".
  std::string command = "run";
  bool complete = false;
  /// The matches that were played, if any were.
  const Results* results = nullptr;
  /// Time spent on top of the play.
  double seconds = 0;
  /// What else the command has to say: under each key, a sentence for each tournament.
  std::vector<std::pair<std::string, std::vector<std::string>>> details{};

  /// Whether all figures were calculated exactly, with no match played.
  [[nodiscard]] bool exact() const;
  /// The heading of the results. That of `evolve` has no repetitions, which it sets by pairing.
  [[nodiscard]] std::string heading(const Spec& spec) const;
};

/// Writes manifest.json, which lists those of `tables` that the folder holds. With the defaults it
/// marks a run as started and unfinished.
void write_manifest(const std::filesystem::path& folder, const Spec& spec,
                    const Provenance& provenance = {}, const TableSchemas& tables = {});

/// The manifest of finished results.
struct SavedManifest {
  std::string text;
  std::vector<std::string> sweep_keys;
  TableSchemas tables;
};

/// Throws SpecError if it is missing, damaged, unfinished or of another format, or if it lists a
/// table that is not `known`.
SavedManifest read_manifest(const std::filesystem::path& folder, const TableSchemas& known);

}  // namespace tourney::host
