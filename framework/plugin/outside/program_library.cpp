#include "plugin/outside/program_library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tourney/ext/footprint.h>
#include <tourney/outcome.h>

#include <algorithm>
#include <set>
#include <span>
#include <string_view>

#include "model/text/names.hpp"
#include "plugin/outside/program_pool.hpp"
#include "plugin/wrapping.hpp"

namespace tourney::host {
namespace {

/// Only a society has more than one match of a program under way in a batch.
constexpr std::uint32_t most_processes = 256;
constexpr std::size_t most_transcript_rounds = 1024;

/// A name as one word of a line.
std::string protocol_name(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c <= ' '; }, '_');
  return name;
}

std::vector<std::string> protocol_names(const char* const* names, std::size_t count) {
  std::vector<std::string> words(count);
  std::transform(names, names + count, words.begin(), protocol_name);
  return words;
}

/// One seat's matches, each with a process from its first move on.
class ProgramBatch {
 public:
  explicit ProgramBatch(const tourney_setup& setup)
      : setup_(setup),
        pool_(*static_cast<ProgramPool*>(const_cast<void*>(setup.strategy->data))),
        states_(protocol_names(setup.state_names, setup.states)),
        lanes_(setup.lanes) {
    for (std::uint32_t player = 0; player < setup.players; ++player) {
      actions_.push_back(protocol_names(setup.action_names[player], setup.actions[player]));
    }
  }
  ProgramBatch(const ProgramBatch&) = delete;
  ProgramBatch& operator=(const ProgramBatch&) = delete;
  ~ProgramBatch() {
    for (Lane& lane : lanes_) end(lane);
  }

  [[nodiscard]] tourney_status create() const {
    if (lanes_.size() > most_processes) {
      return refuse(fmt::format(
          "each of its agents needs a process of its own, and the limit is {}; give it fewer "
          "agents",
          most_processes));
    }
    if (std::set(actions_[0].begin(), actions_[0].end()).size() < actions_[0].size()) {
      return refuse(
          "a program is told the actions with `_` for each space, which gives two of them the "
          "same name; rename one");
    }
    return TOURNEY_OK;
  }

  tourney_status act(std::uint64_t round, std::uint32_t lanes, std::uint8_t* moves) {
    const tourney_host& host = *setup_.host;
    try {
      for (std::uint32_t lane = 0; lane < lanes && !GuardSignals::restart; ++lane) {
        moves[lane] = move(lane, round);
      }
      return GuardSignals::restart ? TOURNEY_FAILED : TOURNEY_OK;
    } catch (const ProgramFault& fault) {
      host.explain(host.context, fault.what());
      lanes_.clear();
      return fault.status;
    }
  }

  tourney_status show(bool /*opening*/, const tourney_round& round) {
    for (std::uint32_t i = 0; i < round.lanes; ++i) {
      std::string& lines = lanes_[i].unsent += "played ";
      for (std::uint32_t player = 0; player < setup_.players; ++player) {
        (lines += actions_[player][round.moves[player][i]]) += ' ';
      }
      lines += fmt::format("{}\n", tourney_reward(&setup_, &round, i));
      if (round.next_state != nullptr) lanes_[i].state = round.next_state[i];
    }
    return TOURNEY_OK;
  }

  tourney_status retire(std::span<const tourney_lane_move> moves, std::uint32_t lanes) {
    for (const auto [from, to] : moves) std::swap(lanes_[from], lanes_[to]);
    for (; lanes_.size() > lanes; lanes_.pop_back()) end(lanes_.back());
    return TOURNEY_OK;
  }

 private:
  struct Lane {
    std::unique_ptr<ProgramProcess> process;
    /// The lines that go with the next question.
    std::string unsent;
    std::optional<std::uint8_t> state;
    Transcript transcript;
  };

  [[nodiscard]] tourney_status refuse(const std::string& reason) const {
    setup_.host->explain(setup_.host->context, reason.c_str());
    return TOURNEY_REFUSED;
  }

  [[nodiscard]] std::string opening_lines(std::uint32_t lane) const {
    const tourney_host& host = *setup_.host;
    // Nobody can tell whether a program uses its seed. Asking for the key marks the match as
    // random.
    const std::uint64_t seed = 1 + host.stream_key(host.context, lane) % INT32_MAX;
    std::string lines = fmt::format("match {}\nseat {}\nactions {}\n", seed, setup_.seat,
                                    fmt::join(actions_[0], " "));
    for (const auto& theirs : std::span(actions_).subspan(1)) {
      lines += fmt::format("opponent-actions {}\n", fmt::join(theirs, " "));
    }
    if (setup_.states > 1) lines += fmt::format("states {}\n", fmt::join(states_, " "));
    const auto add_payoffs = [&](const char* word, const double* all) {
      lines +=
          fmt::format("{} {}\n", word, fmt::join(all, all + setup_.states * setup_.outcomes, " "));
    };
    add_payoffs("payoffs", setup_.state_payoffs);
    for (std::uint32_t i = 1; setup_.all_state_payoffs != nullptr && i < setup_.players; ++i) {
      add_payoffs("opponent-payoffs", setup_.all_state_payoffs[i]);
    }
    if (setup_.rounds > 0) lines += fmt::format("rounds {}\n", setup_.rounds);
    if (setup_.noise >= 0) lines += fmt::format("noise {}\n", setup_.noise);
    return lines;
  }

  std::uint8_t move(std::uint32_t index, std::uint64_t round) {
    Lane& lane = lanes_[index];
    if (!lane.process) {
      lane.process = pool_.take();
      ++lane.process->matches;
      lane.unsent.insert(0, opening_lines(index));
      if (pool_.random()) setup_.host->note_outside_randomness(setup_.host->context);
    }
    std::string question = std::exchange(lane.unsent, {}) + "move " + std::to_string(round);
    if (setup_.states > 1) question += ' ' + states_[lane.state.value_or(setup_.start_state)];
    question += '\n';
    std::string answer = lane.process->ask(question);
    const auto action = std::find(actions_[0].begin(), actions_[0].end(), answer);
    if (action == actions_[0].end()) {
      throw ProgramFault(fmt::format(
          "it answered {} with {}, which is none of its moves ({}). All other output belongs on "
          "standard error",
          shown_question(question), shown(answer), fmt::join(actions_[0], ", ")));
    }
    lane.process->require_silence(question);
    if (round < most_transcript_rounds) {
      lane.transcript.questions.push_back(std::move(question));
      lane.transcript.answers.push_back(std::move(answer));
    }
    return static_cast<std::uint8_t>(action - actions_[0].begin());
  }

  void end(Lane& lane) {
    if (!lane.process) return;
    lane.process->tell(lane.unsent + "end\n");
    pool_.give_back(std::move(lane.process), std::move(lane.transcript));
  }

  const tourney_setup& setup_;
  ProgramPool& pool_;
  /// [player][action]
  std::vector<std::vector<std::string>> actions_;
  std::vector<std::string> states_;
  std::vector<Lane> lanes_;
};

const void* extension(const tourney_strategy* /*strategy*/, const char* id) {
  static constexpr tourney_footprint footprint{
      [](const tourney_setup*) { return one_lane_a_batch; }};
  return std::string_view(id) == TOURNEY_EXT_FOOTPRINT ? &footprint : nullptr;
}

class ProgramLibrary : public OutsideLibrary {
 public:
  ProgramLibrary(const Source& source, CallMarker& marker)
      : id_(source.name), pool_(std::make_shared<ProgramPool>(source, marker)) {
    strategy_.size = sizeof strategy_;
    strategy_.id = id_.c_str();
    strategy_.summary = "A program that plays through its standard input and output.";
    strategy_.data = pool_.get();
    route_to_batch<ProgramBatch>(strategy_);
    strategy_.extension = extension;
    // Each round's line has its payoff, and names what it saw.
    strategy_.handles = TOURNEY_HANDLES_STATES | TOURNEY_HANDLES_SIGNALS;
    list_.add(strategy_);
    also_verify([watched = std::weak_ptr(pool_)] {
      const auto pool = watched.lock();
      return !pool || pool->verify();
    });
  }

  [[nodiscard]] const tourney_library& guarded() const override { return list_.library(); }
  [[nodiscard]] const tourney_library& unguarded() const override { return list_.library(); }

 private:
  std::string id_;
  std::shared_ptr<ProgramPool> pool_;
  tourney_strategy strategy_{};
  StrategyList list_;
};

}  // namespace

std::shared_ptr<OutsideLibrary> program_library(const Source& source, CallMarker& marker) {
  return std::make_shared<ProgramLibrary>(source, marker);
}

}  // namespace tourney::host
