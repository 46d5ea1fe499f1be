// An entrant's `from`: which learners of an earlier run it stands for.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/policy_source.hpp"
#include "model/spec.hpp"
#include "spec/input_files.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// The `from` of one item of `players`. It narrows down the recorded sides as the item is read.
class SourceReader {
 public:
  SourceReader(const Field& from, const Entrant& prototype, const InputFiles& files);

  /// The recorded value of a parameter that the item leaves out, as a spec would write it.
  [[nodiscard]] std::optional<std::string> recorded(const std::string& parameter) const;
  /// The source of an entrant with all its parameters.
  [[nodiscard]] std::shared_ptr<const PolicySource> source_of(const Entrant& entrant) const;

 private:
  template <class Value>
  void narrow(const Field& key, Value value_of);
  [[nodiscard]] SpecError ambiguous(const std::vector<RecordedSide>& sides) const;

  Field field_;
  std::string run_;
  PolicySource source_;
};

/// Throws SpecError unless every `from` suits the tournament's game, seats and repetitions, and
/// every rotation has episodes to rotate in.
void check_lasting_entrants(const Tournament& tournament);

}  // namespace tourney::host
