#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <optional>
#include <span>
#include <tourney/probes.hpp>
#include <vector>

#include "environment/observation.hpp"
#include "python/native/object.hpp"

namespace tourney::host::python {

/// One instance of a `tourney.BatchedStrategy`, which plays consecutive lanes of a batch.
///
/// Each lane has a slot in the instance's arrays. The host's lanes move and leave, but a slot stays
/// where it is, and is shown zeros once its match is over. Only the instance's own `keep` removes
/// it.
class BatchedPlayer {
 public:
  /// `seat` is a `tourney._offer.Seat`.
  BatchedPlayer(const tourney_setup& setup, PyObject* seat, std::uint32_t first_lane,
                std::uint32_t lanes);

  /// Takes and writes the arrays of the whole batch.
  void act(std::uint64_t round, std::uint8_t* moves);
  void show(const tourney_round& round, bool opening);
  void start_episode();
  /// These count lanes from its first.
  void probe(std::uint32_t lane, Probes& out);
  void move_lane(std::uint32_t from, std::uint32_t to);
  void keep_lanes(std::uint32_t lanes);

  void set_first_lane(std::uint32_t lane) { first_lane_ = lane; }
  /// Whether it has drawn from `random` or NumPy, whose one stream is that of its first lane.
  [[nodiscard]] bool drew_from_one_stream() const { return position_ != 0; }
  /// Tells the host if a generator that must be polled has drawn.
  void poll(PyObject* poller);

  /// During a call: a bytearray of doubles by slot and column, each uniform on [0, 1).
  Object draw(std::size_t columns);

 private:
  /// Makes a call in which the instance may draw.
  template <class Call>
  Object play(Call call);
  /// Makes any other call. When those come depends on the other lanes, so they must not draw.
  template <class Call>
  Object ask(Call call);
  void number_slots(std::uint32_t lanes);
  /// Copies a value for each lane into that lane's slot.
  template <class From, class To>
  void to_slots(const From* by_lane, To* by_slot) const;
  [[nodiscard]] Object packed(const tourney_round& round) const;

  const tourney_setup* setup_;
  std::uint32_t first_lane_;
  /// [lane]
  std::vector<std::uint32_t> slots_;
  std::size_t slot_count_ = 0;
  /// Whether each lane's slot has the lane's own number.
  bool in_order_ = true;

  /// Null unless the class comes from a plugin file.
  Object scope_;
  /// A `tourney._batched.driver.Driver`, and two of its methods. The second may be null.
  Object driver_;
  Object act_;
  Object observe_;

  /// Empty unless `act` takes an observation.
  std::optional<ObservationLayout> layout_;
  /// [slot][column]
  std::vector<std::int64_t> observations_;

  /// [slot], from the first draw on.
  std::vector<std::uint64_t> keys_;
  /// The calls of this episode, and the draws of the present call.
  std::uint64_t calls_ = 0;
  std::uint64_t draws_ = 0;
  std::uint64_t position_ = 0;
};

/// The module's function that draws for a batched strategy, and an empty entry.
PyMethodDef* batched_functions();

}  // namespace tourney::host::python
