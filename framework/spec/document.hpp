#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/spec.hpp"

namespace tourney::host {

struct Program;
struct Node;

/// A spec that has been parsed. It names the plugins whose strategies `resolve` then needs.
/// Every failure is a SpecError.
class Document {
 public:
  /// `overrides` are the KEY=VALUE texts of `--set`.
  static Document load(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides);
  /// As if `file` held `text`.
  static Document parse(const std::string& text, const std::filesystem::path& file,
                        const std::vector<std::string>& overrides);

  /// The bytes as they were read.
  [[nodiscard]] const std::string& text() const;
  /// Where its paths start.
  [[nodiscard]] const std::filesystem::path& folder() const;

  /// The existing files under `plugins:` and `plugin:`, as canonical paths, each once.
  [[nodiscard]] std::vector<std::filesystem::path> plugin_files() const;
  /// The data files that `plugins:` lists for each of them.
  [[nodiscard]] std::multimap<std::filesystem::path, std::filesystem::path> plugin_data() const;
  /// The files that each pattern of `files:` matches now. It has no faults or names yet.
  [[nodiscard]] EntryFiles entry_files() const;
  /// The ids with a provider's prefix, such as `axelrod:EvolvedANN`, as typed, each once.
  [[nodiscard]] std::vector<std::string> provided_ids() const;
  /// Is available before `resolve`, since loading the plugins is already subject to it.
  [[nodiscard]] Budget budget() const;
  /// The programs of the `command:` entrants (model/contest/program.hpp).
  [[nodiscard]] std::vector<Program> programs() const;
  /// Whether the spec says `isolate: true`.
  [[nodiscard]] bool isolates() const;

  /// The whole spec with every `--set` written into it, as a file could hold it.
  [[nodiscard]] std::shared_ptr<const Node> with_overrides() const;
  /// The same file, as if it held this tree.
  [[nodiscard]] Document rewritten(std::shared_ptr<const Node> root,
                                   const std::vector<std::string>& overrides) const;

  /// Validates and expands the spec. The result keeps `inputs`, plus any game files that were read.
  [[nodiscard]] Spec resolve(const Catalogue& catalogue, Inputs inputs = {}) const;

 private:
  static Document of(std::shared_ptr<const Node> root, const std::string& text,
                     const std::filesystem::path& file, const std::vector<std::string>& overrides);

  struct Parsed;
  std::shared_ptr<const Parsed> parsed_;
};

}  // namespace tourney::host
