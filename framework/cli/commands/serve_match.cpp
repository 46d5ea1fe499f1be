#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "cli/commands/replay.hpp"
#include "cli/commands/serve.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "replay/replay_task.hpp"
#include "run/slow/kept_moves.hpp"

namespace tourney::host::cli {
namespace {

/// Each column's bytes in hexadecimal. As lists of JSON, they would take longer than the match.
template <class Number>
std::vector<std::string> packed(const std::vector<std::vector<Number>>& columns) {
  std::vector<std::string> texts;
  for (const std::vector<Number>& column : columns) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(column.data());
    const std::size_t size = column.size() * sizeof(Number);
    char* digit = texts.emplace_back(2 * size, '0').data();
    for (std::size_t i = 0; i < size; ++i) {
      *digit++ = "0123456789abcdef"[bytes[i] >> 4U];
      *digit++ = "0123456789abcdef"[bytes[i] & 15U];
    }
  }
  return texts;
}

/// The rounds of a match, as columns.
class MatchColumns {
 public:
  MatchColumns(const Game& game, bool with_probes)
      : game_(game),
        with_probes_(with_probes),
        moves_(game.seats()),
        intended_(game.seats()),
        payoffs_(game.seats()) {}

  void add(const RoundReport& round) {
    constexpr std::size_t most_values = 20'000'000;
    if (round.opening) return;
    if (rounds_ == 0 && with_probes_) probes_ = round.probes;
    if (++rounds_ * (3 * game_.seats() + probes_.size()) > most_values) {
      throw SpecError(fmt::format(
          "this match is too long to return whole: it passes {} values after {} rounds. Play fewer "
          "rounds, leave out its probes, or run a tournament that records curves",
          grouped(most_values), grouped(rounds_)));
    }
    for (std::size_t seat = 0; seat < game_.seats(); ++seat) {
      moves_[seat].push_back(round.executed[seat]);
      intended_[seat].push_back(round.intended[seat]);
      payoffs_[seat].push_back(game_.payoffs[seat][round.event]);
    }
    if (!game_.states.empty()) states_.push_back(game_.states[game_.state_of(round.event)].name);
    readings_.resize(probes_.size());
    for (std::size_t i = 0; i < probes_.size(); ++i) readings_[i].push_back(round.probes[i].value);
  }

  [[nodiscard]] std::size_t rounds() const { return rounds_; }

  [[nodiscard]] Json json() const {
    Json reply;
    reply["actions"] = game_.actions;
    reply["moves"] = packed(moves_);
    reply["intended"] = packed(intended_);
    reply["payoffs"] = packed(payoffs_);
    reply["states"] = states_;
    reply["readings"] = packed(readings_);
    Json& probes = reply["probes"] = Json::array();
    for (const ProbeReading& probe : probes_)
      probes.push_back(Json::array({probe.seat, probe.name}));
    return reply;
  }

 private:
  const Game& game_;
  bool with_probes_;
  std::size_t rounds_ = 0;
  /// [seat][round]
  std::vector<std::vector<std::uint8_t>> moves_;
  std::vector<std::vector<std::uint8_t>> intended_;
  std::vector<std::vector<double>> payoffs_;
  std::vector<std::string> states_;
  std::vector<ProbeReading> probes_;
  /// [probe][round]
  std::vector<std::vector<double>> readings_;
};

}  // namespace

Json match_reply(Session& session, const Json& request) {
  const Spec& spec = session.spec();
  if (spec.tournaments.size() > 1) {
    throw SpecError(fmt::format("a match has one set of rules, so give one value for {}",
                                fmt::join(spec.sweep_keys, " and ")));
  }
  const Tournament& tournament = spec.tournaments.front();
  ReplayRequest match =
      match_of(spec, request.at("seats").get<std::vector<std::string>>(), !request.contains("run"));
  match.promptly = false;
  match.repetition =
      parse_whole("repetition", request.at("repetition").dump(), 0, tournament.repetitions - 1);
  match.episode =
      parse_whole("episode", request.at("episode").dump(), 0, tournament.rules.episodes - 1);

  if (request.contains("run")) {
    keep_moves_in(session, request.at("run").get<std::string>(),
                  request.at("call").get<bool>() ? SlowSettings::Calls::allowed
                                                 : SlowSettings::Calls::kept_only);
  } else {
    keep_moves_in(session, {});
  }
  MatchColumns columns(tournament.rules.game, request.at("probes").get<bool>());
  const auto failure =
      watch(session, match, false, [&](const RoundReport& round) { columns.add(round); });
  if (columns.rounds() == 0 && !failure) throw SpecError(episode_not_reached);
  Json reply = columns.json();
  reply["players"] = seat_names(match);
  if (failure) reply["fault"] = fault_text(*failure, match);
  return reply;
}

}  // namespace tourney::host::cli
