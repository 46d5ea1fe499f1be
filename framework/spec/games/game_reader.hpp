#pragma once

#include <map>
#include <string>

#include "model/game.hpp"
#include "spec/input_files.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// Reads the games of one spec.
class GameReader {
 public:
  explicit GameReader(const InputFiles& files) : files_(files) {}

  /// The value of `game`: a name, a name with parameters, R, S, T and P, a table or a Gambit file.
  Game read(const Field& field);

  [[nodiscard]] const InputFiles& files() const { return files_; }

 private:
  const Game& read_gambit(const Field& field);

  const InputFiles& files_;
  /// By path, so that a sweep parses each file once.
  std::map<std::string, Game> parsed_;
};

}  // namespace tourney::host
