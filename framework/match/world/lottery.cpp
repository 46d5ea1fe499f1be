#include "match/world/lottery.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace tourney::host {
namespace {

/// Past this many bytes of cuts, a look-up for each lane is quicker than one for each vector.
constexpr std::size_t most_cut_bytes = 768;
constexpr unsigned low_bits = 56;

}  // namespace

Lottery::Lottery(std::span<const std::vector<Transition>> options, std::uint64_t stream,
                 const kernels::Kernels& kernels)
    : kernels_(&kernels), stream_(stream), narrow_(kernels::outcome_bytes(options.size()) == 1) {
  for (const std::vector<Transition>& list : options) {
    std::vector<Option>& own = options_.emplace_back();
    double sum = 0;
    for (const auto& [number, chance] : list) {
      sum += chance;
      own.push_back({sum < 1 ? static_cast<std::uint64_t>(sum * 0x1p64) : UINT64_MAX,
                     static_cast<std::uint8_t>(number)});
    }
    own.back().end = UINT64_MAX;
    layers_ = std::max(layers_, own.size() - 1);
  }
  const std::size_t cut_bytes = (1 + 2 * layers_) * std::max<std::size_t>(options.size(), 16);
  if (layers_ == 0 || (narrow_ && cut_bytes <= most_cut_bytes)) {
    make_cuts();
  } else {
    make_rows();
  }
}

// A short list goes on with its last option.
void Lottery::make_cuts() {
  const auto add_table = [&](std::size_t place, bool cut) {
    for (const std::vector<Option>& list : options_) {
      const Option& option = list[std::min(place, list.size() - 1)];
      cuts_.push_back(cut ? static_cast<std::uint8_t>(option.end >> low_bits) : option.number);
    }
    cuts_ = padded_table(std::move(cuts_));
  };
  add_table(0, false);
  for (std::size_t layer = 0; layer < layers_; ++layer) {
    add_table(layer, true);
    add_table(layer + 1, false);
  }
}

void Lottery::make_rows() {
  std::map<std::array<std::uint8_t, 256>, std::uint32_t> known;
  for (const std::vector<Option>& list : options_) {
    std::array<std::uint8_t, 256> row{};
    std::size_t from = 0;
    for (const Option& option : list) {
      const std::size_t cut = option.end >> low_bits;
      const bool last = &option == &list.back();
      for (; from < cut || (last && from < row.size()); ++from) row.at(from) = option.number;
      if (!last) row.at(cut) = kernels::undecided;
      from = cut + 1;
    }
    const auto [place, added] = known.try_emplace(row, rows_.size());
    if (added) rows_.insert(rows_.end(), row.begin(), row.end());
    row_starts_.push_back(place->second);
  }
}

void Lottery::start(LaneSpan lanes) {
  if (layers_ == 0) return;
  keys_.reset(lanes.size());
  std::transform(lanes.begin(), lanes.end(), keys_.row(), [&](const Lane& lane) {
    return tourney_random_word(lane.batched->streams.world_key(lane.repetition), stream_);
  });
  bytes_.reset(lanes.size(), 8);
  undecided_.reset(lanes.size());
}

void Lottery::swap_lanes(std::size_t one, std::size_t other) {
  keys_.swap_lanes(one, other);
  bytes_.swap_lanes(one, other);
}

std::uint8_t Lottery::option(std::size_t index, std::uint64_t draw) const {
  const std::vector<Option>& list = options_[index];
  const auto passed = std::count_if(list.begin(), list.end() - 1,
                                    [=](const Option& option) { return option.end <= draw; });
  return list[passed].number;
}

template <class Index>
void Lottery::pick_from_rows(const Index* indices, const std::uint8_t* bytes, std::size_t lanes,
                             std::uint8_t* out) const {
  const std::uint8_t* const rows = rows_.data();
  const std::uint32_t* const starts = row_starts_.data();
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    out[lane] = rows[starts[indices[lane]] + bytes[lane]];
  }
}

void Lottery::draw(std::uint64_t round, const void* indices, std::size_t lanes, std::uint8_t* out) {
  if (layers_ == 0) {
    return kernels_->look_up_bytes(cuts_, indices, lanes, out);
  }
  if (round % 8 == 0) {
    kernels_->draw_bytes(keys_.row(), lanes, round / 8, bytes_.stride(), bytes_.row());
  }
  const std::uint8_t* const bytes = bytes_.row(round % 8);
  const auto* const narrow = static_cast<const std::uint8_t*>(indices);
  const auto* const wide = static_cast<const std::uint16_t*>(indices);
  if (!cuts_.empty()) {
    kernels_->pick({cuts_.data(), cuts_.size() / (1 + 2 * layers_), layers_}, narrow, bytes, lanes,
                   out);
  } else if (narrow_) {
    pick_from_rows(narrow, bytes, lanes, out);
  } else {
    pick_from_rows(wide, bytes, lanes, out);
  }

  const std::size_t count = kernels_->find_byte(out, lanes, kernels::undecided, undecided_.row());
  for (const std::size_t lane : std::span(undecided_.row(), count)) {
    const std::uint64_t rest = tourney_random_word(tourney_random_mix(keys_[lane]), round) >> 8U;
    out[lane] =
        option(narrow_ ? narrow[lane] : wide[lane], std::uint64_t{bytes[lane]} << low_bits | rest);
  }
}

}  // namespace tourney::host
