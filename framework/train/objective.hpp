#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/results.hpp"
#include "worker/wire_spec.hpp"

namespace tourney::host {
void serialize(auto& archive, Disqualification& fault) {
  auto& [entrant, opponent, repetition, round, cause, replay] = fault;
  archive(entrant, opponent, repetition, round, cause, replay);
}
}  // namespace tourney::host

namespace tourney::host::train {

/// Who takes the pupil's place: the pupil with these values of its searched parameters, or else
/// the entrant that `stand_in` names.
struct Candidate {
  std::vector<Value> values;
  std::string stand_in{};
  /// If this is set, it makes the candidate from the pupil. It stays on this machine.
  std::function<Entrant(const Entrant& pupil)> make{};
  void serialize(auto& archive) { archive(values, stand_in); }
};

/// Numbers of an objective's cases, in rising order.
using Cases = std::vector<std::uint32_t>;

/// Every candidate is to be measured in every case, on the same random numbers.
struct Request {
  std::vector<Candidate> candidates;
  Cases cases;
  /// Picks the random numbers, which are never those of the spec's own seed.
  std::uint64_t sample = 0;
  std::uint64_t repetitions = 1;
  void serialize(auto& archive) { archive(candidates, cases, sample, repetitions); }
};

/// What play has shown apart from its figures.
struct Incidents {
  /// Opponents that faulted. No candidate has a figure in their cases.
  std::vector<Disqualification> disqualified;
  std::vector<std::string> irreproducible;
  double rounds_played = 0;
  double rounds_simulated = 0;

  void add(const Incidents& more);
  void serialize(auto& archive) {
    archive(disqualified, irreproducible, rounds_played, rounds_simulated);
  }
};

struct Measurement {
  /// [candidate * cases + case]: the figure, and whether chance had a part in it.
  std::vector<double> figures;
  std::vector<std::uint8_t> random;
  /// [candidate]: why it has no figures, or empty.
  std::vector<std::string> faults;
  Incidents incidents;

  static Measurement blank(const Request& request);
  void serialize(auto& archive) { archive(figures, random, faults, incidents); }
};

/// Is called often during play. False abandons it.
using KeepGoing = std::function<bool()>;

/// What a search makes as large as it can. A score follows from a figure for each of some *cases*,
/// such as opponents, which can be measured apart and on any machine.
class Objective {
 public:
  Objective() = default;
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  /// Those that a search may see, once these entrants are out.
  [[nodiscard]] virtual Cases cases(const std::vector<Disqualification>& out) const = 0;
  /// The most repetitions that a request should have.
  [[nodiscard]] virtual std::uint64_t most_repetitions() const = 0;
  /// Nothing if it was abandoned.
  virtual std::optional<Measurement> measure(const Request& request,
                                             const KeepGoing& keep_going) = 0;
  /// From one candidate's figures in these cases: its score in each tournament of the spec.
  [[nodiscard]] virtual std::vector<double> scores(const Cases& cases,
                                                   std::span<const double> figures) const = 0;
  /// The score over all tournaments.
  [[nodiscard]] virtual double overall(const std::vector<double>& scores) const = 0;
};

/// `Objective::measure`, here or on many machines.
using Measurer = std::function<std::optional<Measurement>(const Request&, const KeepGoing&)>;

/// A request cut into at most `count` parts of about equal work.
std::vector<Request> split(const Request& request, std::size_t count);
/// The measurement of the whole request, from those of the parts that `split` gave for `count`.
Measurement join(const Request& request, std::size_t count, const std::vector<Measurement>& parts);

}  // namespace tourney::host::train
