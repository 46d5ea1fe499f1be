#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/training.hpp"
#include "run/session.hpp"
#include "tally/figures.hpp"
#include "train/candidate_matches.hpp"
#include "train/cases.hpp"
#include "train/objective.hpp"

namespace tourney::host::train {

/// The chance that one mutant takes over a population of residents, in that tournament of the spec.
/// The payoffs are the mutant's against itself and a resident, then a resident's against the two.
using FixationChance =
    std::function<double(std::size_t tournament, const std::array<double, 4>& payoffs)>;

/// One candidate in one case: an estimate for each pairing, or none if the opponent is out.
struct CaseFigures {
  std::vector<Estimate> score;
  std::vector<Estimate> payoff;
};

struct Judgement {
  /// [candidate][case]
  std::vector<std::vector<CaseFigures>> figures;
  std::vector<std::string> faults;
  Incidents incidents;
};

/// The spec's `train.objective`, from the pupil's pairings in each of its tournaments.
class FieldObjective : public Objective {
 public:
  /// Throws SpecError as `cases_of` does. `fixation` may be empty unless it
  /// is the objective. `skip` is false for `--no-skip`. The spec must outlive it.
  FieldObjective(Session& session, const Spec& spec, FixationChance fixation, bool skip);

  [[nodiscard]] Cases cases(const std::vector<Disqualification>& out) const override;
  [[nodiscard]] std::uint64_t most_repetitions() const override { return most_repetitions_; }
  std::optional<Measurement> measure(const Request& request, const KeepGoing& keep_going) override;
  [[nodiscard]] std::vector<double> scores(const Cases& cases,
                                           std::span<const double> figures) const override;
  [[nodiscard]] double overall(const std::vector<double>& scores) const override;

  [[nodiscard]] const std::vector<Case>& all_cases() const { return cases_; }
  /// As `cases`, with those that are held out.
  [[nodiscard]] Cases cases_without(const std::vector<Disqualification>& out) const;
  /// Plays the candidates in every case, held out or not, as `run` would play them: with the spec's
  /// own seed and repetitions, though with no more than `most_repetitions`.
  Judgement judge(std::vector<Candidate> candidates, const std::vector<Disqualification>& out,
                  std::uint64_t most_repetitions = UINT64_MAX);

 private:
  class Trial;
  [[nodiscard]] bool involves(const Case& one, const std::vector<Disqualification>& out) const;

  Session& session_;
  const Spec& spec_;
  const Training& training_;
  FixationChance fixation_;
  bool skip_;
  Pace pace_;
  std::vector<Case> cases_;
  /// [tournament]
  std::vector<Figures> figures_;
  std::uint64_t most_repetitions_ = 1;
};

}  // namespace tourney::host::train
