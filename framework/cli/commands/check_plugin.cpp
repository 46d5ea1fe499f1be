#include "cli/commands/check_plugin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "check/conformance.hpp"
#include "model/error.hpp"
#include "model/text/number.hpp"
#include "model/text/printable.hpp"
#include "spec/document.hpp"
#include "spec/players/strategy_index.hpp"
#include "worker/discovery.hpp"

namespace tourney::host::cli {
namespace {

/// Prints a line for each strategy as its turn ends, and counts them.
class CheckSummary {
 public:
  explicit CheckSummary(const Catalogue& catalogue) {
    for (const auto& strategy : catalogue) width_ = std::max(width_, strategy->id.size());
  }

  void skip(const std::string& name, const std::string& reason) {
    ++skipped_;
    line("skip", name, reason);
  }

  void add(const std::string& name, const Conformance& result) {
    if (!result.refusal.empty()) return skip(name, "it refuses to play: " + result.refusal);
    if (result.failure) {
      ++failed_;
      return explain("FAIL", name + result.assumption, *result.failure);
    }
    ++passed_;
    if (result.slow) return line("ok", name, "it loads; it is a slow player, so no move was tried");
    std::string text = fmt::format("{:.1f} ns a move", result.seconds_per_move * 1e9);
    if (result.opponent_blind_rounds > 0) {
      text +=
          fmt::format("; it played every opponent alike for {} rounds, as if it had no `observe`",
                      grouped(result.opponent_blind_rounds));
    }
    line("ok", name + result.assumption, text);
    for (const Finding& warning : result.warnings) explain("warn", name, warning);
  }

  [[nodiscard]] Status conclude() const {
    if (passed_ + failed_ == 0) throw SpecError("no strategy could be checked");
    fmt::print(
        "\n{} passed, {} failed{}.{}\n", passed_, failed_,
        skipped_ > 0 ? fmt::format(", {} not checked", skipped_) : "",
        passed_ > 0
            ? " The time for a move includes tourney's own work and a simple opponent's move."
            : "");
    return failed_ > 0 ? failed : done;
  }

 private:
  void line(const char* verdict, const std::string& name, const std::string& text) const {
    fmt::print("{:<4}  {:<{}}  {}\n", verdict, printable(name), width_, printable_lines(text));
    std::fflush(stdout);
  }
  void explain(const char* verdict, const std::string& name, const Finding& finding) const {
    line(verdict, name,
         fmt::format("{}\n      {}\n      To mend: {}", finding.fault, finding.evidence,
                     finding.remedy));
  }

  std::size_t width_ = 0;
  int passed_ = 0;
  int failed_ = 0;
  int skipped_ = 0;
};

Catalogue chosen(const Catalogue& catalogue, const Arguments& arguments) {
  if (!arguments.has("strategy")) return catalogue;
  const StrategyIndex index(catalogue);
  Catalogue strategies;
  for (const std::string& id : arguments.all("strategy")) {
    const Catalogue matching = index.with_id(id);
    if (matching.empty()) {
      throw SpecError(fmt::format("{} offers no strategy '{}'", arguments.words[0], id));
    }
    strategies.push_back(matching.front());
  }
  return strategies;
}

/// The flags that would supply the strategy's required parameters, unless the user gave it some.
std::string missing_flags(const StrategyInfo& strategy, const std::vector<std::string>& set) {
  const std::string key = fmt::format("players.{}.", strategy.id);
  const auto gives = [&](const std::string& setting) { return setting.starts_with(key); };
  std::string flags;
  if (std::any_of(set.begin(), set.end(), gives)) return flags;
  for (const ParameterInfo& parameter : strategy.parameters) {
    if (parameter.required) flags += fmt::format(" --set {}{}=VALUE", key, parameter.name);
  }
  return flags;
}

/// A spec reads the values of --set, and gives them the same messages as anywhere else.
Document document_of(const std::string& players, const Arguments& arguments) {
  const std::string text = fmt::format(
      "{{players: [{}], pairings: [], reveal: [opponent-payoffs], budget: {{seconds: 5}}}}",
      players);
  return Document::parse(text, arguments.words[0], arguments.all("set"));
}

/// The top-level keys that --set gives or sweeps.
std::set<std::string> keys_given(const Spec& spec, const Arguments& arguments) {
  std::set<std::string> keys;
  for (const auto& settings : {arguments.all("set"), spec.sweep_keys}) {
    for (const std::string& setting : settings)
      keys.insert(setting.substr(0, setting.find_first_of(".= ")));
  }
  return keys;
}

}  // namespace

Status check_plugin(const Arguments& arguments) {
  const std::string& file = arguments.words[0];
  const Plugins plugins({file}, {}, false);
  Pool pool(plugins, 1);
  pool.set_budget(document_of("", arguments).budget());
  Catalogue catalogue;
  try {
    catalogue = discover(plugins, pool);
  } catch (const SpecError& error) {
    fmt::print("FAIL  {}\n", printable_lines(error.what()));
    return failed;
  }

  if (catalogue.empty()) {
    throw SpecError(file + " offers no strategy; each struct needs a TOURNEY_STRATEGY line");
  }
  const Catalogue strategies = chosen(catalogue, arguments);
  CheckSummary verdicts(strategies);
  std::string players;
  for (const auto& strategy : strategies) {
    if (const std::string flags = missing_flags(*strategy, arguments.all("set")); flags.empty()) {
      players += fmt::format("{{strategy: {:?}}}, ", strategy->id);
    } else {
      verdicts.skip(strategy->id, "it needs" + flags);
    }
  }
  if (players.empty()) return verdicts.conclude();

  const Spec spec = document_of(players, arguments).resolve(catalogue);
  for (const Tournament& tournament : spec.tournaments) {
    for (const Entrant& entrant : *tournament.entrants) {
      verdicts.add(entrant.name,
                   examine(pool, entrant, {tournament.rules, keys_given(spec, arguments)}));
    }
  }
  return verdicts.conclude();
}

}  // namespace tourney::host::cli
