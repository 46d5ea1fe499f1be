#include "match/scoring/scorer.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace tourney::host {
namespace {

enum EndingRow : std::size_t { winner, ending, verdicts };

/// With so few lanes and outcomes, a vector counts more if it holds one match's rounds.
constexpr std::size_t most_along_time = 3;
constexpr std::size_t most_outcomes_along_time = 16;

/// As `Kernels::add_products`, for numbers of any size and sign.
void add_wide_products(const kernels::Counts counts, Count* cells) {
  for (std::size_t i = 0; i < counts.rows; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const std::uint64_t* const left = counts.first + i * counts.stride;
      const std::uint64_t* const right = counts.first + j * counts.stride;
      Count sum = 0;
      for (std::size_t lane = 0; lane < counts.lanes; ++lane)
        sum +=
            Count{static_cast<std::int64_t>(left[lane])} * static_cast<std::int64_t>(right[lane]);
      *cells++ += sum;
    }
  }
}

}  // namespace

Scorer::Scorer(const Rules& rules, const Layout& layout, const kernels::Kernels& kernels,
               const Episodes& episodes)
    : rules_(&rules), layout_(&layout), kernels_(&kernels), episodes_(&episodes) {
  if (!layout.small) largest_step_ = std::ranges::max(layout.largest_steps);
  occurred_.resize(layout.sparse ? 0 : layout.events);
  std::iota(occurred_.begin(), occurred_.end(), 0);
}

void Scorer::clear(LaneArray<std::uint64_t>& table, std::size_t lanes) {
  if (!layout_->sparse || lanes > table.stride() || lanes + TOURNEY_LANE_BLOCK <= table.stride()) {
    return table.reset(lanes, layout_->events);
  }
  for (const std::uint32_t event : occurred_) std::fill_n(table.row(event), table.stride(), 0);
}

void Scorer::note_events(Ring& events, std::size_t lanes, std::uint64_t from, std::uint64_t to) {
  const auto known = std::ssize(occurred_);
  for (std::uint64_t round = from; round < to && occurred_.size() < layout_->events; ++round) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::uint32_t event = std::min<std::size_t>(events.at(round, lane), layout_->events);
      if (std::exchange(has_occurred_[event], 1) == 0) occurred_.push_back(event);
    }
  }
  std::sort(occurred_.begin() + known, occurred_.end());
  std::inplace_merge(occurred_.begin(), occurred_.begin() + known, occurred_.end());
}

void Scorer::start(LaneSpan lanes) {
  point_ = 0;
  episode_start_ = counted_ = 0;
  one_pairing_ = std::all_of(lanes.begin(), lanes.end(), [&](const Lane& lane) {
    return lane.batched == lanes.front().batched;
  });
  narrow_ = lanes.front().length < kernels::narrow_limit / largest_step_;
  clear(whole_, lanes.size());
  clear(final_, lanes.size());
  if (layout_->curves) clear(in_point_, lanes.size());
  if (layout_->sparse) {
    occurred_.clear();
    has_occurred_.assign(layout_->events, 0);
    has_occurred_.push_back(1);
  }
  replies_.reset(lanes.size(), layout_->dilemma ? 8 : 0);
  marks_.reset(lanes.size(), marks);
  std::fill_n(marks_.row(previous), lanes.size(), layout_->outcomes);
  std::fill_n(marks_.row(no_outcome), lanes.size(), layout_->outcomes);
  before_episode_.reset(lanes.size(), rules_->keeps_scores() ? layout_->events : 0);
  stable_.reset(lanes.size(), layout_->until_stable ? layout_->events : 0);
  stable_start_.reset(lanes.size(), layout_->until_stable ? 1 : 0);
  since_.reset(lanes.size());
  verdicts_.reset(lanes.size(), verdicts);
  settle_rounds_.reset(lanes.size());
  features_.reset(lanes.size(), layout_->small ? 0 : layout_->features + 1);
  good_partners_.reset(lanes.size(), layout_->dilemma ? 2 : 0);

  const auto final_start = [this](const Lane& lane) { return episodes_->final_start(lane.length); };
  final_start_.reset(lanes.size(), 1, final_start(lanes.front()));
  if (lanes.front().length == lanes.back().length) return;
  std::transform(lanes.begin(), lanes.end(), final_start_.row(), final_start);
}

template <class Visit>
void Scorer::each_group(LaneSpan lanes, std::size_t first, Visit visit) const {
  for (std::size_t end = one_pairing_ ? lanes.size() : first; first < lanes.size(); first = end) {
    while (end < lanes.size() && lanes[end].batched == lanes[first].batched) ++end;
    visit(Group{lanes[first].played().tally.cells.data(), first, end - first});
  }
}

void Scorer::count(LaneSpan lanes, Ring& ring, Ring& events, std::uint64_t from, std::uint64_t to) {
  if (from == 0) {
    ring.read(0, lanes.size(), marks_.row(first_outcome));
    ring.read(0, lanes.size(), marks_.row(dominant));
  } else if (from == episode_start_) {
    count_episode_start(lanes, ring, from);
  }
  counted_ = to;
  if (layout_->sparse) note_events(events, lanes.size(), from, to);
  if (lanes.size() <= most_along_time && from > episode_start_ && lanes.back().length >= to &&
      layout_->events == layout_->outcomes && layout_->outcomes <= most_outcomes_along_time) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) count_along_time(ring, lane, from, to);
  } else {
    count_across_lanes(lanes, ring, events, from, to);
  }
  if (layout_->until_stable) count_stable(lanes, events, from, to);
  if (layout_->curves) count_curves(lanes, events, from, to);

  if (lanes.back().length <= to) tally(lanes, outlasting(lanes, to).size(), to);
}

void Scorer::count_across_lanes(LaneSpan lanes, Ring& ring, Ring& events, std::uint64_t from,
                                std::uint64_t to) {
  const kernels::OutcomeRows rows = ring.rows(from, to, lanes.size());
  kernels_->count_events(events.rows(from, to, lanes.size()), layout_->events, nullptr,
                         whole_.row());
  // The longer a match, the later its final window starts.
  const std::uint64_t* const starts = final_start_.row();
  const std::uint64_t final_from = std::max(from, starts[lanes.size() - 1]);
  if (final_from < to) {
    kernels_->count_events(events.rows(final_from, to, lanes.size()), layout_->events,
                           starts[0] > final_from ? starts : nullptr, final_.row());
  }
  if (layout_->dilemma) {
    kernels_->count_replies(rows, marks_.row(from == episode_start_ ? no_outcome : previous),
                            replies_.row());
  }
  kernels_->follow_runs(rows, runs());
}

void Scorer::tally(LaneSpan lanes, std::size_t first, std::uint64_t rounds_played) {
  if (rules_->keeps_scores()) keep_scores(lanes, first);
  kernels_->judge(
      *layout_,
      {whole_.stride(), occurred_, whole_.row(), final_.row(), final_start_.row(), runs(),
       verdicts_.row(winner), verdicts_.row(ending), settle_rounds_.row(), good_partners_.row()},
      first, lanes.size());
  each_group(lanes, first, [&](const Group& group) { add_matches(lanes, group, rounds_played); });
}

void Scorer::count_curves(LaneSpan lanes, Ring& ring, std::uint64_t from, std::uint64_t to) {
  const std::vector<std::uint64_t>& points = episodes_->points();
  while (from < to && point_ < points.size()) {
    const std::uint64_t end = std::min(to, points[point_]);
    kernels_->count_events(ring.rows(from, end, lanes.size()), layout_->events, nullptr,
                           in_point_.row());
    const bool closes = end == points[point_];
    const LaneSpan going_on = outlasting(lanes, end);
    each_group(lanes, closes ? 0 : going_on.size(), [&](const Group& group) {
      add_window(in_point_, group, Layout::first_point + point_);
    });
    if (closes) {
      for (const std::uint32_t event : occurred_)
        std::fill_n(in_point_.row(event), in_point_.stride(), 0);
      ++point_;
    }
    lanes = going_on;
    from = end;
  }
}

void Scorer::add_outcomes(LaneSpan lanes, const std::uint16_t* outcomes, std::size_t cell) {
  each_group(lanes, 0, [&](const Group& group) {
    kernels_->add_histogram({outcomes + group.first, group.count}, layout_->outcomes,
                            group.cells + cell);
  });
}

void Scorer::count_episode_start(LaneSpan lanes, Ring& ring, std::uint64_t round) {
  // `marks_` holds the first outcome of one episode, and `add_matches` adds that of the last.
  add_outcomes(lanes, marks_.row(first_outcome), Layout::first_outcomes);
  ring.read(round, lanes.size(), marks_.row(first_outcome));
}

void Scorer::end_episode(LaneSpan lanes, std::uint64_t round) {
  episode_start_ = round;
  if (layout_->dilemma) add_outcomes(lanes, marks_.row(previous), layout_->last_outcomes());
  if (rules_->keeps_scores()) keep_scores(lanes, 0);
}

void Scorer::finish_with(LaneSpan lanes, std::size_t lane, const Cycle& cycle) {
  const std::uint64_t length = lanes[lane].length;
  const auto add = [&](LaneArray<std::uint64_t>& table, std::uint64_t from, std::uint64_t to) {
    cycle.share(from, to, [&](std::size_t step, std::uint64_t times) {
      table.row(cycle.outcomes[step])[lane] += times;
    });
  };
  std::size_t before = cycle.outcomes.back();
  cycle.share(0, length, [&](std::size_t step, std::uint64_t times) {
    const std::size_t outcome = cycle.outcomes[step];
    whole_.row(outcome)[lane] += times;
    if (!layout_->dilemma) return;
    replies_.row(2 * before)[lane] += times * (1 - outcome / 2);
    replies_.row(2 * before + 1)[lane] += times * (1 - outcome % 2);
    before = outcome;
  });
  add(final_, final_start_[lane], length);
  OutcomeRun run{marks_.row(previous)[lane], marks_.row(run_length)[lane],
                 marks_.row(dominant)[lane], since_[lane]};
  run.follow(cycle, length);
  marks_.row(previous)[lane] = run.previous;
  marks_.row(dominant)[lane] = run.dominant;
  since_[lane] = run.since;

  for (std::size_t point = point_; layout_->curves && point < layout_->points.size(); ++point) {
    const std::uint64_t from = point > 0 ? layout_->points[point - 1] : 0;
    if (from >= length) break;
    add(in_point_, from, std::min(length, layout_->points[point]));
    close_point(lanes, lane, point);
  }
}

void Scorer::close_point(LaneSpan lanes, std::size_t lane, std::size_t point) {
  add_window(in_point_, {lanes[lane].played().tally.cells.data(), lane, 1},
             Layout::first_point + point);
  for (const std::uint32_t event : occurred_) in_point_.row(event)[lane] = 0;
}

void Scorer::swap_lanes(std::size_t one, std::size_t other) {
  for (auto* table : {&whole_, &final_, &in_point_, &replies_, &final_start_, &since_,
                      &before_episode_, &stable_, &stable_start_}) {
    table->swap_lanes(one, other);
  }
  marks_.swap_lanes(one, other);
}

kernels::Runs Scorer::runs() {
  return {marks_.row(previous), marks_.row(run_length), marks_.row(dominant), since_.row()};
}

void Scorer::add_matches(LaneSpan lanes, const Group& group, std::uint64_t rounds_played) {
  const Layout& layout = *layout_;
  Count* const cells = group.cells;
  std::uint64_t random = 0;
  std::uint64_t simulated = 0;
  for (const Lane& lane : lanes.subspan(group.first, group.count)) {
    random += lane.random ? 1 : 0;
    simulated += std::min(lane.length, rounds_played);
  }
  lanes[group.first].played().rounds_simulated += simulated;
  cells[Layout::matches] += group.count;
  cells[Layout::random_matches] += random;
  for (std::size_t i = 0; layout.until_stable && i < group.count; ++i) {
    cells[layout.stable_matches()] += lanes[group.first + i].stable ? 1 : 0;
  }
  add_window(whole_, group, Layout::whole_window);
  add_window(final_, group, Layout::final_window);

  const auto histogram = [&](const std::uint16_t* row, std::size_t bins, std::size_t cell) {
    kernels_->add_histogram({row + group.first, group.count}, bins, cells + cell);
  };
  const auto sums = [&](const LaneArray<std::uint64_t>& table, std::size_t rows, std::size_t cell) {
    kernels_->add_sums({&table[group.first], rows, table.stride(), group.count}, cells + cell);
  };
  histogram(marks_.row(first_outcome), layout.outcomes, Layout::first_outcomes);
  histogram(verdicts_.row(winner), layout.seats, layout.wins());
  histogram(verdicts_.row(ending), layout.outcomes, layout.endings());
  sums(settle_rounds_, 1, Layout::settle_rounds);
  if (!layout.dilemma) return;
  sums(good_partners_, 2, layout.good_partners());
  sums(replies_, 8, layout.replies());
  histogram(marks_.row(previous), layout.outcomes, layout.last_outcomes());
}

void Scorer::add_window(const LaneArray<std::uint64_t>& table, const Group& group,
                        std::size_t window) {
  const std::size_t events = layout_->events;
  Count* const cells = group.cells + layout_->window(window);
  cells[0] += group.count;
  const kernels::Counts counts{&table[group.first], events, table.stride(), group.count};
  if (!layout_->sparse) kernels_->add_sums(counts, cells + 1);
  for (std::size_t i = 0; layout_->sparse && i < occurred_.size(); ++i) {
    const std::uint64_t* const row = table.row(occurred_[i]) + group.first;
    cells[1 + occurred_[i]] += std::accumulate(row, row + group.count, std::uint64_t{0});
  }
  Count* const products = cells + 1 + events;
  kernels::Counts features = counts;
  if (!layout_->small) {
    kernels_->weigh(*layout_, occurred_, table.row(), table.stride(), group.first,
                    group.first + group.count, narrow_, features_.row());
    features = {&features_[group.first], layout_->features, table.stride(), group.count};
  }
  if (narrow_ && group.count >= 8) {
    kernels_->add_products(features, products);
  } else {
    add_wide_products(features, products);
  }
  if (layout_->small || layout_->states == 1) return;
  kernels_->add_state_products(counts, layout_->states,
                               features_.row(Layout::rounds_feature) + group.first, narrow_,
                               features_.row(layout_->features), cells + layout_->state_products());
}

}  // namespace tourney::host
