#pragma once

#include "run/context.hpp"
#include "run/schedule/executor.hpp"

namespace tourney::run {

/// A session's own workers.
class LocalCrew : public Crew {
 public:
  explicit LocalCrew(const Venue& venue) : venue_(venue) {}
  ~LocalCrew() override { venue_.session.pool().abandon(); }

  [[nodiscard]] unsigned size() const override { return venue_.session.pool().jobs(); }
  void give(const Assignment& assignment) override;
  std::vector<Outcome> collect(double seconds) override;

 private:
  Venue venue_;
  std::vector<Outcome> outcomes_;
};

}  // namespace tourney::run
