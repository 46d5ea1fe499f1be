#pragma once

#include <cereal/types/map.hpp>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "train/objective.hpp"
#include "train/search/optimiser.hpp"
#include "train/search/race.hpp"
#include "train/search/space.hpp"

namespace tourney::host::train {

/// The leader of a generation. Its scores come from the random numbers that made it the leader.
struct Milestone {
  std::uint64_t generation = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t matches = 0;
  std::uint32_t states = 0;
  double score = 0;
  /// [tournament]
  std::vector<double> scores;
  void serialize(auto& archive) {
    archive(generation, evaluations, matches, states, score, scores);
  }
};

/// All that a search has found, apart from its optimiser's state.
struct SearchRecord {
  struct Best {
    Genome genome;
    double score = 0;
    void serialize(auto& archive) { archive(genome, score); }
  };

  /// The last generation, whose `scores` are empty while no candidate has played without a fault.
  Milestone latest;
  /// Some earlier generations.
  std::vector<Milestone> history;
  /// The leader of the first generation that had one.
  std::vector<Value> first_leader;
  /// The best machine of each size, or of each range of large sizes. `finish` reduces them.
  std::map<std::uint32_t, Best> by_size;
  /// The leader of a last generation that was cut short.
  std::vector<Genome> latecomers;
  std::uint64_t faulty_candidates = 0;
  std::string first_fault;
  Incidents incidents;

  void serialize(auto& archive) {
    archive(latest, history, first_leader, by_size, latecomers, faulty_candidates, first_fault,
            incidents);
  }
};

/// A search, a generation at a time. Its course follows from the seed alone, so that one which is
/// stopped after some evaluations, for whatever reason, ends as one that was asked for that many.
class Search {
 public:
  /// The space and the objective must outlive it.
  Search(const Space& space, const Objective& objective, Measurer measure, std::uint64_t seed);

  /// Plays a generation of at most that many candidates. False, with nothing changed, if
  /// `keep_going` abandoned it.
  bool step(std::uint64_t most_candidates, const KeepGoing& keep_going);
  /// The finalists that play without a fault, reduced, after a last and longer race. Best first.
  std::vector<Genome> finish();
  /// The best of these candidates after such a race, or nothing if all fault.
  std::optional<Candidate> best_of(const std::vector<Candidate>& candidates);

  [[nodiscard]] const SearchRecord& record() const { return record_; }
  /// Takes note of play outside the search.
  void add(const Incidents& incidents) { record_.incidents.add(incidents); }

  [[nodiscard]] std::string save() const;
  /// Throws DamagedData.
  void load(std::string_view bytes);

 private:
  using Plan = std::function<std::vector<Stage>(std::size_t cases)>;

  std::optional<RaceResult> run_race(const std::vector<Candidate>& candidates, const Plan& plan,
                                     const Bias& bias, const Draws& draws,
                                     const KeepGoing& keep_going);
  std::vector<std::uint32_t> final_order(const std::vector<Candidate>& candidates,
                                         const Plan& plan);
  void note(const Generation& generation, const RaceResult& result);

  const Space& space_;
  const Objective& objective_;
  Measurer measure_;
  std::uint64_t seed_;
  std::unique_ptr<Optimiser> optimiser_;
  SearchRecord record_;
};

}  // namespace tourney::host::train
