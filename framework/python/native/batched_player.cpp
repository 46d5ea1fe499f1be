#include "python/native/batched_player.hpp"

#include <tourney/random.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <stdexcept>
#include <string>
#include <tourney/refusal.hpp>
#include <utility>

#include "python/native/lanes.hpp"
#include "python/native/scope.hpp"
#include "python/native/stream.hpp"

namespace tourney::host::python {
namespace {

/// Each call has a stretch of the stream to itself, of 2 to this power. A draw that the instance
/// makes only because some lane needs it then shifts no other lane's numbers in later calls.
constexpr unsigned draw_bits = 24;

/// The rows of `tourney._batched.rounds.BatchedRound`. Each player's moves have one.
enum Row : std::size_t { intended_row, outcome_row, state_row, next_state_row, first_move_row };

BatchedPlayer* drawing = nullptr;

/// A new bytearray of zeros, which NumPy can wrap.
template <class T>
struct Array {
  explicit Array(std::size_t count)
      : object(checked(
            PyByteArray_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(count * sizeof(T))))),
        values(reinterpret_cast<T*>(PyByteArray_AsString(object.get()))) {
    std::fill_n(values, count, T{});
  }
  template <class From>
  explicit Array(const std::vector<From>& from) : Array(from.size()) {
    std::copy(from.begin(), from.end(), values);
  }

  Object object;
  T* values;
};

PyObject* draw_for_lanes(PyObject* columns) {
  if (drawing == nullptr) {
    throw std::runtime_error("`random` draws only in __init__, act, observe and start_episode");
  }
  const long long count = integer_of(columns);
  if (count < 0) throw std::invalid_argument("cannot draw a negative number of columns");
  return drawing->draw(count).release();
}

}  // namespace

template <class Call>
Object BatchedPlayer::play(Call call) {
  enter_scope(scope_);
  const ActiveStream stream(position_, *setup_->host, first_lane_);
  ++calls_;
  draws_ = 0;
  drawing = this;
  PyObject* const answer = call();
  drawing = nullptr;
  return checked(answer);
}

template <class Call>
Object BatchedPlayer::ask(Call call) {
  enter_scope(scope_);
  std::uint64_t spare_position = 1;
  const ActiveStream stream(spare_position, *setup_->host, first_lane_);
  return checked(call());
}

template <class From, class To>
void BatchedPlayer::to_slots(const From* by_lane, To* by_slot) const {
  if (by_lane == nullptr) return;
  by_lane += first_lane_;
  if (in_order_) {
    std::copy_n(by_lane, slots_.size(), by_slot);
  } else {
    for (const std::uint32_t slot : slots_) by_slot[slot] = *by_lane++;
  }
}

BatchedPlayer::BatchedPlayer(const tourney_setup& setup, PyObject* seat, std::uint32_t first_lane,
                             std::uint32_t lanes)
    : setup_(&setup), first_lane_(first_lane), scope_(unless_none(call_method(seat, "borrow"))) {
  number_slots(lanes);
  const tourney_value* const* const parameters = setup.parameters + first_lane;
  Object values;
  const Object by_lane = tuple_of(lanes, [&](auto lane) {
    if (lane == 0 || parameters[lane] != parameters[lane - 1]) {
      values = values_of(*setup.strategy, parameters[lane]);
    }
    return shared(values.get());
  });
  driver_ = play([&] { return PyObject_CallMethod(seat, "driver", "(O)", by_lane.get()); });
  act_ = attribute(driver_.get(), "act");
  if (has(driver_.get(), "observes")) observe_ = attribute(driver_.get(), "observe");

  const Object memory = unless_none(attribute(driver_.get(), "memory"));
  if (!memory) return;
  const long long rounds = integer_of(memory.get());
  if (rounds < 1 || rounds > ObservationLayout::most_memory) {
    throw Refusal("its `memory`, the rounds in an observation, must be from 1 to " +
                  std::to_string(ObservationLayout::most_memory));
  }
  layout_.emplace(std::span(setup.actions, setup.players), rounds, setup.states, setup.start_state,
                  setup.rounds);
  observations_.resize(lanes * layout_->columns());
  layout_->start(slots_, observations_.data());
}

void BatchedPlayer::number_slots(std::uint32_t lanes) {
  slots_.resize(lanes);
  std::iota(slots_.begin(), slots_.end(), 0);
  slot_count_ = lanes;
  in_order_ = true;
  keys_.clear();
}

void BatchedPlayer::act(std::uint64_t round, std::uint8_t* moves) {
  const Object turn = checked(PyLong_FromUnsignedLongLong(round));
  const Object observation = layout_ ? Array<std::int64_t>(observations_).object : nullptr;
  const Object answer = play([&] {
    return PyObject_CallFunctionObjArgs(act_.get(), turn.get(), observation.get(), nullptr);
  });
  const auto* const by_slot =
      reinterpret_cast<const std::uint64_t*>(PyBytes_AsString(answer.get()));
  const std::size_t lanes = slots_.size();
  moves += first_lane_;
  if (in_order_) {
    // Compilers vectorise this loop, and not the next.
    std::uint64_t all_bits = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      all_bits |= by_slot[lane];
      moves[lane] = static_cast<std::uint8_t>(by_slot[lane]);
    }
    if (all_bits <= UINT8_MAX) return;
  }
  // The referee refuses 255, which stands for any move that is negative or too large for a byte.
  for (const std::uint32_t slot : slots_) {
    *moves++ = static_cast<std::uint8_t>(std::min<std::uint64_t>(by_slot[slot], UINT8_MAX));
  }
}

Object BatchedPlayer::packed(const tourney_round& round) const {
  const std::size_t width = slot_count_;
  Array<std::uint16_t> rows((first_move_row + setup_->players) * width);
  to_slots(round.intended, rows.values + intended_row * width);
  to_slots(round.state, rows.values + state_row * width);
  to_slots(round.next_state, rows.values + next_state_row * width);
  std::uint16_t* const outcomes = rows.values + outcome_row * width;
  for (std::uint32_t player = 0; player < setup_->players; ++player) {
    std::uint16_t* const moves = rows.values + (first_move_row + player) * width;
    to_slots(round.moves[player], moves);
    const auto actions = static_cast<std::uint16_t>(setup_->actions[player]);
    for (std::size_t slot = 0; slot < width; ++slot) {
      outcomes[slot] = static_cast<std::uint16_t>(outcomes[slot] * actions + moves[slot]);
    }
  }
  return std::move(rows.object);
}

void BatchedPlayer::show(const tourney_round& round, bool opening) {
  if (layout_) layout_->add(round, opening, first_lane_, slots_, observations_.data());
  if (!observe_) return;
  const Object turn = checked(PyLong_FromUnsignedLongLong(round.number));
  const Object rows = packed(round);
  Object rewards;
  if (round.reward != nullptr) {
    Array<double> by_slot(slot_count_);
    to_slots(round.reward, by_slot.values);
    rewards = std::move(by_slot.object);
  }
  play([&] {
    return PyObject_CallFunctionObjArgs(observe_.get(), turn.get(), opening ? Py_True : Py_False,
                                        rows.get(), rewards.get(), nullptr);
  });
}

void BatchedPlayer::start_episode() {
  keys_.clear();
  calls_ = position_ = 0;
  if (layout_) layout_->start(slots_, observations_.data());
  play([&] { return PyObject_CallMethod(driver_.get(), "start_episode", nullptr); });
}

void BatchedPlayer::probe(std::uint32_t lane, Probes& out) {
  add_probes(
      ask([&] { return PyObject_CallMethod(driver_.get(), "probes", "I", slots_[lane]); }).get(),
      out);
}

void BatchedPlayer::move_lane(std::uint32_t from, std::uint32_t to) {
  slots_[to] = slots_[from];
  in_order_ = false;
}

void BatchedPlayer::keep_lanes(std::uint32_t lanes) {
  slots_.resize(lanes);
  if (2 * slots_.size() > slot_count_ || !has(driver_.get(), "keeps")) return;
  const Object kept = Array<std::int64_t>(slots_).object;
  ask([&] { return PyObject_CallMethod(driver_.get(), "keep", "(O)", kept.get()); });
  const std::vector<std::int64_t> all = std::exchange(observations_, {});
  const std::size_t columns = layout_ ? layout_->columns() : 0;
  for (const std::uint32_t slot : slots_) {
    std::copy_n(all.data() + slot * columns, columns, std::back_inserter(observations_));
  }
  number_slots(lanes);
}

void BatchedPlayer::poll(PyObject* poller) {
  ask([&] { return PyObject_CallObject(poller, nullptr); });
}

Object BatchedPlayer::draw(std::size_t columns) {
  if (columns > (1U << draw_bits) - draws_) {
    throw std::invalid_argument("one call can draw at most 16,777,216 numbers for a lane");
  }
  if (keys_.empty()) {
    keys_.resize(slot_count_);
    const tourney_host& host = *setup_->host;
    for (std::uint32_t lane = 0; lane < slots_.size(); ++lane) {
      keys_[slots_[lane]] = host.stream_key(host.context, first_lane_ + lane);
    }
  }
  const std::uint64_t first = (calls_ << draw_bits) + std::exchange(draws_, draws_ + columns);
  Array<double> units(slot_count_ * columns);
  double* out = units.values;
  for (const std::uint64_t key : keys_) {
    for (std::size_t column = 0; column < columns; ++column) {
      *out++ = tourney_random_unit(tourney_random_word(key, first + column));
    }
  }
  return std::move(units.object);
}

PyMethodDef* batched_functions() {
  static PyMethodDef functions[] = {
      {"draw_for_lanes", guarded<draw_for_lanes>, METH_O, "That many uniform numbers a lane."}, {}};
  return functions;
}

}  // namespace tourney::host::python
