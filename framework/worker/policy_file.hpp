// The file in which a run keeps its learners, as docs/reference/results.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "match/loaded_entrant.hpp"
#include "match/match_record.hpp"
#include "model/policy_source.hpp"

struct XXH3_state_s;

namespace tourney::host {

inline constexpr const char* policy_file = "policies.bin";

/// Makes a policy file from start to end, and holds none of its learners.
class PolicyFileWriter {
 public:
  explicit PolicyFileWriter(std::function<void(std::string_view)> write);

  /// Returns its place in the file.
  std::uint64_t add_learner(const FinalPlayer& learner);
  /// `places` has a learner for each repetition.
  void add_side(RecordedSide side, const std::vector<std::uint64_t>& places);
  void finish();

 private:
  void add(std::string_view bytes);

  std::function<void(std::string_view)> write_;
  std::shared_ptr<XXH3_state_s> checksum_;
  std::uint64_t size_ = 0;
  std::vector<RecordedSide> sides_;
};

/// Checks every byte of the folder's policy file. Throws DamagedData with a message for the user if
/// it is missing, damaged or of another format.
PolicyIndex read_policy_index(const std::string& folder);

/// Fills in `saved` and `source`. They throw SpecError if the file is no longer the same.
void read_from(const PolicySource& source, Lasting& lasting);

}  // namespace tourney::host
