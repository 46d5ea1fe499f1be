#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "run/session.hpp"
#include "tally/tally.hpp"
#include "train/objective.hpp"

namespace tourney::host::train {

/// What a request cost the workers.
struct Pace {
  double matches = 0;
  double seconds = 0;
};

/// Some of the spec's pairings, each played by every candidate of a request in the pupil's place.
/// A pairing that has been added is known by its *slot*.
class CandidateMatches {
 public:
  /// With `own_seed` the tournaments keep their seeds and their precision, and the request's
  /// repetitions are only a cap. The spec and the request must outlive it.
  CandidateMatches(Session& session, const Spec& spec, const Request& request, bool own_seed)
      : session_(session), spec_(spec), request_(request), own_seed_(own_seed) {}

  /// The rules under which a tournament's tallies are made here.
  static Rules rules_of(const Tournament& tournament);

  /// Tournaments must come in order. A pairing without the pupil is played once for all.
  std::size_t add(std::uint32_t tournament, Pairing pairing);
  [[nodiscard]] std::size_t slots() const { return slots_.size(); }
  [[nodiscard]] std::size_t candidates() const { return request_.candidates.size(); }

  /// Gives the cause for each candidate that faulted. False if it was abandoned. `pace` is that of
  /// the last request, and becomes this one's.
  bool play(Pace& pace, bool skip, const KeepGoing& keep_going, std::vector<std::string>& faults,
            Incidents& incidents);

  /// As `Tallies::kind`: it is 0 if a player of the pairing faulted in any match.
  [[nodiscard]] std::uint32_t kind(std::size_t slot, std::size_t candidate) const {
    return results_.tallies[slots_[slot].played].kind(slots_[slot].number(candidate));
  }
  [[nodiscard]] Tally tally(std::size_t slot, std::size_t candidate) const {
    return Tally::decode(results_.tallies[slots_[slot].played][slots_[slot].number(candidate)]);
  }
  /// Only societies leave records.
  void each_record(std::size_t slot, std::size_t candidate,
                   const std::function<void(const MatchRecord&)>& visit) const {
    results_.each_match(slots_[slot].played, slots_[slot].number(candidate), visit);
  }

 private:
  struct Slot {
    std::uint32_t tournament = 0;
    Pairing pairing;
    bool has_pupil = false;
    /// Its tournament and its first pairing in the spec that is played.
    std::size_t played = 0;
    std::uint64_t first = 0;

    [[nodiscard]] std::uint64_t number(std::size_t candidate) const {
      return first + (has_pupil ? candidate : 0);
    }
  };

  Tournament tournament_for(std::span<Slot> slots, std::size_t played);
  [[nodiscard]] Disqualification replayable(Disqualification fault, const Spec& played) const;

  Session& session_;
  const Spec& spec_;
  const Request& request_;
  bool own_seed_;
  std::vector<Slot> slots_;
  Results results_;
};

}  // namespace tourney::host::train
