// `all-neighbours` where a payoff follows from the number of neighbours that play the second
// action. On a lattice that is a sum of shifted rows of bytes, which the compiler vectorises.
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "match/society/execution.hpp"
#include "match/society/meetings.hpp"

namespace tourney::host {
namespace {

/// A place's *view* is its own move times `degree + 1`, plus the number of its neighbours that play
/// the second action.
template <std::size_t degree>
class TwoActionLattice : public Meetings {
 public:
  explicit TwoActionLattice(const SocietyParts& parts)
      : parts_(parts),
        graph_(*parts.graph),
        side_(lattice_side(graph_.size())),
        execution_(parts),
        slot_of_(parts.agents.slot_of()),
        place_of_(parts.agents.slots()),
        totals_(parts.rules.society.members.size()) {
    for (auto* bytes : {&moves_, &watched_, &by_place_, &views_}) bytes->reset(place_of_.size());
    for (std::uint32_t place = 0; place < graph_.size(); ++place)
      place_of_[slot_of_[place]] = place;
    slot_of_.resize(place_of_.size());
    const std::vector<double>& payoffs = parts.rules.game.payoffs.front();
    for (std::size_t view = 0; view < rewards_.size(); ++view) {
      const double* const row = &payoffs[view / (degree + 1) * 2];
      const auto second = static_cast<double>(view % (degree + 1));
      rewards_.at(view) = ((degree - second) * row[0] + second * row[1]) / degree;
    }
  }

  void arrange() override {
    for (std::size_t place = 0; place < graph_.size(); place += 8) {
      const std::uint64_t eight = parts_.random.word() & (degree - 1) * 0x0101010101010101U;
      std::memcpy(&watched_[place], &eight, sizeof eight);
    }
  }

  void play_round(std::uint64_t /*round*/, bool opening) override {
    Agents& agents = parts_.agents;
    execution_.play_round(opening);
    if (totals_.size() == 1) {
      // Slots are then places.
      look_around(agents.own, views_.row());
    } else {
      gather(agents.own, slot_of_, moves_.row());
      look_around(moves_.row(), by_place_.row());
      gather(by_place_.row(), place_of_, views_.row());
    }
    std::uint8_t* const views = views_.row();
    std::uint8_t* const other = agents.other.row();
    for (std::size_t slot = 0, slots = agents.slots(); slot < slots; ++slot) {
      const std::uint8_t both = views[slot];
      other[slot] = both / seen_bit;
      views[slot] = both % seen_bit;
    }
    parts_.kernels.look_up_reals(rewards_, views, agents.slots(), agents.reward.row());
    for (std::size_t type = 0; !opening && type < totals_.size(); ++type) count(type);
  }

  void collect(std::span<AgentTotals> by_type) override {
    const std::vector<double>& payoffs = parts_.rules.game.payoffs.front();
    for (std::size_t type = 0; type < totals_.size(); ++type) {
      const auto edges = std::exchange(totals_[type], {});
      for (std::size_t outcome = 0; outcome < edges.size(); ++outcome) {
        const double rounds = static_cast<double>(edges.at(outcome)) / degree;
        by_type[type] += {rounds, rounds * payoffs[outcome], outcome < 2 ? rounds : 0};
      }
    }
  }

 private:
  /// Added to a view where the watched neighbour plays the second action.
  static constexpr std::uint8_t seen_bit = 128;

  /// `neighbour(i)` is the move of the i-th.
  static std::uint8_t view_of(std::uint8_t own, std::uint8_t watched, auto neighbour) {
    std::uint8_t view = own * (degree + 1);
#pragma GCC unroll 8
    for (std::uint8_t i = 0; i < std::uint8_t{degree}; ++i) {
      const std::uint8_t move = neighbour(i);
      const std::uint8_t seen = move & static_cast<std::uint8_t>(watched == i);
      view += move + seen * seen_bit;
    }
    return view;
  }

  /// Away from the edges every place has its neighbours at the same distances. The places on the
  /// edges are then done again.
  [[gnu::noinline]] void look_around(const std::uint8_t* __restrict moves,
                                     std::uint8_t* __restrict views) const {
    const std::uint8_t* __restrict const watched = watched_.row();
    const std::size_t first = side_ + 1;
    std::array<const std::uint8_t*, degree> around{};
    for (std::size_t i = 0; i < degree; ++i) around[i] = moves + graph_[first][i];
    for (std::size_t at = 0, count = graph_.size() - 2 * first; at < count; ++at) {
      views[first + at] = view_of(moves[first + at], watched[first + at],
                                  [&](std::size_t i) { return around[i][at]; });
    }
    for (std::size_t line = 0, side = side_; line < side; ++line) {
      for (const std::size_t place :
           {line, side * (side - 1) + line, line * side, line * side + side - 1}) {
        views[place] = view_of(moves[place], watched[place],
                               [&, next = graph_[place]](std::size_t i) { return moves[next[i]]; });
      }
    }
  }

  void count(std::size_t type) {
    constexpr std::size_t block = 2048;
    const Agents::Slots slots = parts_.agents.slots_of_type(type);
    const std::uint8_t* const views = views_.row();
    auto& edges = totals_[type];
    for (std::size_t first = slots.first; first < slots.end; first += block) {
      const std::size_t end = std::min(first + block, slots.end);
      // By its own move, the neighbours that play the second action; and those that play it itself.
      std::uint16_t met_by_first = 0;
      std::uint16_t met_by_second = 0;
      std::uint16_t seconds = 0;
      for (std::size_t slot = first; slot < end; ++slot) {
        const std::uint8_t view = views[slot];
        const std::uint8_t second = view > degree ? UINT8_MAX : 0;
        met_by_first += static_cast<std::uint8_t>(view & ~second);
        met_by_second += static_cast<std::uint8_t>((view - (degree + 1)) & second);
        seconds += static_cast<std::uint8_t>(second & 1U);
      }
      edges[0] += (end - first - seconds) * degree - met_by_first;
      edges[1] += met_by_first;
      edges[2] += seconds * degree - met_by_second;
      edges[3] += met_by_second;
    }
  }

  SocietyParts parts_;
  const Graph& graph_;
  std::size_t side_;
  Execution execution_;
  /// Both are padded to the number of slots.
  std::vector<std::uint32_t> slot_of_;
  std::vector<std::uint32_t> place_of_;
  /// [place]: its move, which of its neighbours it watches in this meeting, and its view.
  LaneArray<std::uint8_t> moves_;
  LaneArray<std::uint8_t> watched_;
  LaneArray<std::uint8_t> by_place_;
  /// [slot]
  LaneArray<std::uint8_t> views_;
  /// [view]
  std::array<double, 2 * (degree + 1)> rewards_{};
  /// [type][outcome]: how often an agent and one of its neighbours played it.
  std::vector<std::array<std::uint64_t, 4>> totals_;
};

}  // namespace

std::unique_ptr<Meetings> meet_on_two_action_lattice(const SocietyParts& parts) {
  const Rules& rules = parts.rules;
  // In a smaller lattice some of a place's neighbours are the same.
  if (rules.society.network.shape != Network::Shape::lattice || parts.types.size() < 9 ||
      rules.game.actions.front().size() != 2) {
    return nullptr;
  }
  if ((*parts.graph)[0].size() == 4) return std::make_unique<TwoActionLattice<4>>(parts);
  return std::make_unique<TwoActionLattice<8>>(parts);
}

}  // namespace tourney::host
