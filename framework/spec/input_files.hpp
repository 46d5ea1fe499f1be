#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "model/inputs.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The files that a spec names. One that the inputs lack is read from the spec's folder, and added
/// to them.
class InputFiles {
 public:
  InputFiles(std::filesystem::path folder, Inputs& inputs)
      : folder_(std::move(folder)), inputs_(&inputs) {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] Inputs& inputs() const { return *inputs_; }

  /// The game or graph file that the field names: its plain path and its bytes.
  [[nodiscard]] const std::pair<const std::string, std::string>& file(const Field& field) const;
  /// What the policy file holds, in the run's folder that the field names.
  [[nodiscard]] const PolicyIndex& policies(const Field& run) const;

 private:
  std::filesystem::path folder_;
  Inputs* inputs_;
};

/// Whether a value of `game`, or of `graph`, is a path and not a name.
bool names_game_file(std::string_view text);
bool names_graph_file(std::string_view text);

/// Ends a message about a file that is not found. It is empty for an absolute path.
const char* relative_path_note(const Field& path);

}  // namespace tourney::host
