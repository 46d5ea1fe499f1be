#include "spec/policy_tests_reader.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {
namespace {

constexpr std::string_view best_reply = "best-reply";
constexpr double largest_discount = 0.999999;
constexpr std::uint32_t most_rounds = 1000;

/// The action's name, or nothing for the best reply.
std::string read_force(const Field& field, const Game& game) {
  std::vector<std::string_view> words{best_reply};
  for (const std::vector<std::string>& names : game.actions) {
    for (const std::string& name : names) {
      if (std::find(words.begin(), words.end(), name) == words.end()) words.emplace_back(name);
    }
  }
  const std::size_t chosen = field.choice(words);
  return chosen == 0 ? "" : std::string(words[chosen]);
}

}  // namespace

PolicyTests read_policy_tests(const Field& field, const Rules& rules) {
  if (!field.is_map() || !rules.record.policies) {
    throw field.error(
        "it must be a map, such as {force: D}, and needs `record: {policies: true}`, which keeps "
        "the policies to test");
  }
  const Section section(field, {"discount", "force", "rounds", "exact"});
  PolicyTests tests;
  if (const auto discount = section.find("discount")) {
    tests.discount = discount->real(0, largest_discount);
  }
  tests.force = read_force(section.get("force", std::string(best_reply)), rules.game);
  tests.rounds = static_cast<std::uint32_t>(
      section.get("rounds", std::to_string(tests.rounds)).whole(2, most_rounds));
  tests.exact = section.get("exact", "true").flag();
  return tests;
}

}  // namespace tourney::host
