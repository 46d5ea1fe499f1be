#include "output/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/suite.hpp"
#include "model/text/number.hpp"
#include "output/game_table.hpp"

namespace tourney::host {
namespace {

/// What `describe` gives for every tournament, or `otherwise` if a sweep changes it.
std::string throughout(const Spec& spec, std::string (*describe)(const Tournament&),
                       const char* otherwise = "") {
  const std::string first = describe(spec.tournaments.front());
  const bool same = std::all_of(spec.tournaments.begin(), spec.tournaments.end(),
                                [&](const Tournament& other) { return describe(other) == first; });
  return same ? first : otherwise;
}

std::string entrants(const Tournament& t) { return counted(t.entrants->size(), "entrant"); }

std::string suite_words(const Spec& spec) {
  const std::vector<SweepPoint> points = sweep_points(spec);
  const bool one_size = std::all_of(points.begin(), points.end(), [&](const SweepPoint& point) {
    return point.count == points.front().count;
  });
  return one_size ? "a suite of " + counted(points.front().count, "game") : "suites of games";
}

std::string ending(const Tournament& t) {
  const double chance = t.rules.end_probability;
  if (chance == 0) return "";
  const std::uint64_t least = t.rules.min_rounds;
  return fmt::format("end probability {:g}", chance) +
         (least > 1 ? ", at least " + counted(least, "round") : "");
}

std::string match_length(const Tournament& t) {
  if (const auto& lengths = t.rules.lengths; !lengths.empty()) {
    return fmt::format("{} lengths from {} to {}", lengths.size(),
                       *std::min_element(lengths.begin(), lengths.end()),
                       counted(t.rules.rounds, "round"));
  }
  if (t.rules.end_probability == 0) return counted(t.rules.rounds, "round");
  return ending(t) + (t.rules.rounds > 0 ? ", at most " + counted(t.rules.rounds, "round") : "");
}

std::string length(const Tournament& t) {
  const Rules& rules = t.rules;
  std::string matches =
      (rules.episodes > 1 ? counted(rules.episodes, rules.society ? "meeting" : "episode") + " of "
                          : "") +
      match_length(t);
  if (rules.until_stable == 0) return matches;
  return fmt::format("until stable for {} (else {})", counted(rules.until_stable, "round"),
                     matches);
}

std::string repetitions(const Tournament& t) {
  const std::string count = counted(t.repetitions, "repetition");
  return t.precision ? fmt::format("up to {} for precision {:g}", count, *t.precision) : count;
}

std::string noise(const Tournament& t) {
  return t.rules.noise > 0 ? fmt::format("noise {:g}", t.rules.noise) : "";
}

std::string perception(const Tournament& t) {
  const double chance = t.rules.perception_noise;
  return chance > 0 ? fmt::format("perception noise {:g}", chance) : "";
}

std::string own_noise(const Tournament& t) {
  const auto count =
      std::count_if(t.entrants->begin(), t.entrants->end(),
                    [](const Entrant& entrant) { return entrant.noise != OwnNoise{}; });
  return count > 0 ? "own noise for " + counted(count, "entrant") : "";
}

std::string rank_rule(const Tournament& t) {
  switch (t.rank_by) {
    case RankBy::final_window:
      return "Rank follows the payoff per round in each match's final window.";
    case RankBy::relative:
      return "Rank follows the relative payoff.";
    case RankBy::wins:
      return "Rank follows the share of matches won; a draw is no win.";
    case RankBy::worst_case:
      return "Rank follows the payoff per round against each player's worst opponent.";
    case RankBy::aggregate:
      return "Rank follows the average payoff per round plus that against the worst opponent.";
    case RankBy::nash_average:
      return "Rank follows the Nash average, the result against the hardest mixture of opponents.";
    case RankBy::alpha_rank:
      return "Rank follows alpha-rank, the share of time for which evolution keeps each player.";
    case RankBy::average:
      break;
  }
  return "Rank follows the average payoff per round.";
}

std::string self_play_rule(const Tournament& t) {
  return t.rank_self_play ? "Self-play is ranked, as the mean of its seats."
                          : "Self-play is left out of the ranking.";
}

/// What the heading must explain, each clause after a semicolon.
std::string explanations(const Spec& spec, bool exact) {
  constexpr std::size_t most_clashes = 5;
  std::string text;
  if (const LearningTime& time = spec.inputs.learning; time.rounds > 0 && !exact) {
    text = fmt::format("; the spec gives no `rounds`, and {} needs {}", time.needed_by,
                       counted(time.rounds, "round"));
  }
  const std::vector<std::string>& clashes = spec.name_clashes;
  for (std::size_t i = 0; i < std::min(clashes.size(), most_clashes); ++i)
    text += "; " + clashes[i];
  if (clashes.size() > most_clashes) {
    text += "; likewise " + counted(clashes.size() - most_clashes, "other name");
  }
  return text;
}

}  // namespace

std::string game_words(const Tournament& tournament) {
  const Game& game = tournament.rules.game;
  if (!game.states.empty() && game.name.empty()) return counted(game.states.size(), "state");
  if (!game.plain() || game.seats() != 2 || !game.has_cooperation() || !game.symmetric())
    return game.name;
  std::string text = "R S T P =";
  for (const double payoff : game.payoffs.front()) {
    text += ' ' + (game.fraction_of(payoff) != nullptr ? payoff_text(game, payoff)
                                                       : fmt::format("{:g}", payoff));
  }
  return text;
}

RankWords rank_words(RankBy rule) {
  switch (rule) {
    case RankBy::final_window:
      return {"final_avg_payoff", "Final-window payoff"};
    case RankBy::relative:
      return {"relative_payoff", "Relative payoff"};
    case RankBy::wins:
      return {"win_rate", "Win rate"};
    case RankBy::worst_case:
      return {"worst_case", "Worst-case payoff"};
    case RankBy::aggregate:
      return {"aggregate", "Aggregate score"};
    case RankBy::nash_average:
      return {"nash_average", "Nash average"};
    case RankBy::alpha_rank:
      return {"alpha_rank", "Alpha-rank"};
    case RankBy::average:
      break;
  }
  return {"avg_payoff", "Average payoff"};
}

std::string conditions(const Spec& spec, bool exact, bool with_repetitions) {
  std::string text;
  for (const auto describe :
       exact
           ? std::vector{entrants, game_words, ending, noise, perception, own_noise}
           : std::vector{entrants, game_words, length, repetitions, noise, perception, own_noise}) {
    if (describe == repetitions && !with_repetitions) continue;
    const std::string part =
        describe == game_words && has_suite(spec) ? suite_words(spec) : throughout(spec, describe);
    text += (text.empty() || part.empty() ? "" : ", ") + part;
  }
  return text + explanations(spec, exact);
}

std::string exploring_warning(const Spec& spec) {
  const LearningTime& time = spec.inputs.learning;
  if (time.cut_short == 0) return "";
  std::vector<std::string> names;
  names.reserve(time.first_cut_short.size() + 1);
  for (const auto& [entrant, rounds] : time.first_cut_short) {
    names.push_back(fmt::format("{} (for {})", entrant, counted(rounds, "round")));
  }
  if (time.cut_short > names.size())
    names.push_back(counted(time.cut_short - names.size(), "other"));
  std::string list = names.front();
  for (std::size_t i = 1; i < names.size(); ++i)
    list += (i + 1 < names.size() ? ", " : " and ") + names[i];
  const bool all = sweep_points(spec).size() == 1 && !spec.tournaments.front().rules.lengths_vary();
  return fmt::format("Still exploring when {} matches end: {}. {}", all ? "the" : "some", list,
                     time.cut_short == 1
                         ? "Its figures do not show what it learns; raise `rounds`."
                         : "Their figures do not show what they learn; raise `rounds`.");
}

std::vector<std::string> ranking_rules(const Spec& spec) {
  const bool rated = std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                                 [](const Tournament& t) { return t.ratings.has_value(); });
  std::vector<std::string> rules = {
      throughout(spec, rank_rule, "Rank follows `rank_by`, which the sweep varies.") +
          (rated ? " Opponents weigh equally in a mean." : " Opponents weigh equally.") +
          (has_suite(spec) ? " So do games." : ""),
      "Relative payoff is the share of rounds won less the share lost; the higher payoff wins a "
      "round.",
      throughout(spec, self_play_rule, "The sweep varies whether self-play is ranked."),
  };
  if (std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                  [](const Tournament& t) { return t.pairings.different_opponents; })) {
    rules.emplace_back(
        "These pairings give the players different opponents, so a rank also reflects whom each "
        "met.");
  }
  if (rated) {
    rules.emplace_back(
        "Nash average and alpha-rank count copies as one player. Where play has chance, they have "
        "no interval.");
  }
  rules.emplace_back(
      "± is the 95% interval. A rank such as 2 (1–3) is uncertain: the true one may be from 1 to "
      "3.");
  return rules;
}

std::string counted(std::uint64_t count, const char* noun) {
  return fmt::format("{} {}{}", grouped(static_cast<double>(count)), noun, count == 1 ? "" : "s");
}

std::string some_names(const std::vector<std::string>& names, std::size_t most) {
  const std::size_t listed = std::min(names.size(), most);
  return fmt::format(
      "{}{}", fmt::join(names.begin(), names.begin() + listed, ", "),
      listed < names.size() ? fmt::format(" and {} more", names.size() - listed) : "");
}

bool any_asymmetric(const Spec& spec) {
  return std::any_of(spec.tournaments.begin(), spec.tournaments.end(),
                     [](const Tournament& t) { return !t.rules.game.symmetric(); });
}

std::string opponents(const std::vector<Entrant>& entrants, const Pairing& pairing,
                      std::size_t seat) {
  std::string names;
  for (std::size_t other = 0; other < pairing.size(); ++other) {
    if (other != seat) names += (names.empty() ? "" : " + ") + entrants[pairing[other]].name;
  }
  return names;
}

}  // namespace tourney::host
