#pragma once

#include "run/context.hpp"
#include "run/schedule/executor.hpp"

namespace tourney::host {

/// A session's own workers.
class LocalExecutor : public Executor {
 public:
  explicit LocalExecutor(const RunContext& context) : context_(context) {}
  ~LocalExecutor() override { context_.session.pool().abandon(); }

  [[nodiscard]] unsigned size() const override { return context_.session.pool().jobs(); }
  void give(const Assignment& assignment) override;
  std::vector<AssignmentResult> collect(double seconds) override;

 private:
  RunContext context_;
  std::vector<AssignmentResult> results_;
};

}  // namespace tourney::host
