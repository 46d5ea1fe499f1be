#pragma once

#include <string>
#include <vector>

#include "mpi/mailbox.hpp"
#include "run/identity.hpp"
#include "run/schedule/local_executor.hpp"

/// Rank 0 coordinates. Every rank, that one too, passes assignments to workers of its own.
namespace tourney::mpi {

/// What each rank first tells rank 0.
struct Greeting {
  /// Why it could not open the spec, or empty.
  std::string error;
  run::Identity identity;
  std::uint32_t workers = 0;
  void serialize(auto& archive) { archive(error, identity, workers); }
};

/// All the ranks, as rank 0 sees them.
class Cluster : public run::Crew {
 public:
  /// Waits for every greeting. Throws spec::Error unless they agree with this rank's.
  Cluster(Mailbox& mailbox, const run::Venue& venue);

  [[nodiscard]] unsigned size() const override { return size_; }
  void give(const run::Assignment& assignment) override;
  std::vector<run::Outcome> collect(double seconds) override;

  [[nodiscard]] std::uint64_t units() const { return units_; }
  /// Lets the other ranks go, and ends MPI.
  void dismiss();

 private:
  struct Rank {
    unsigned workers = 0;
    unsigned assignments = 0;
  };
  void admit(const Letter& letter, const run::Identity& identity);

  Mailbox& mailbox_;
  run::LocalCrew own_;
  std::vector<Rank> ranks_;
  unsigned size_ = 0;
  std::uint64_t units_ = 0;
};

/// The life of any other rank, until it is dismissed.
void follow(Mailbox& mailbox, const run::Venue& venue);
/// Or, if it has no spec to play: rank 0 reports the error, once, and ends the job.
[[noreturn]] void excuse(Mailbox& mailbox, const std::string& error);

}  // namespace tourney::mpi
