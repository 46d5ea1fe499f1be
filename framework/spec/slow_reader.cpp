#include "spec/slow_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/text/names.hpp"

namespace tourney::host {
namespace {

Section slow_section(const Field& field) {
  return {field, {"at_once", "seconds", "retries", "pause", "missed", "max_calls"}};
}

/// The section as it was typed, read apart from the resolved spec.
std::optional<Section> typed_section(const Section& spec) {
  const NodePtr node = spec.field().node()->find("slow");
  return node ? std::optional(slow_section({node, "slow"})) : std::nullopt;
}

}  // namespace

SlowSettings read_slow(const Section& spec) {
  SlowSettings slow;
  const auto section = typed_section(spec);
  if (!section) return slow;
  if (const auto field = section->find("at_once")) slow.at_once = field->whole(1, 1024);
  if (const auto field = section->find("seconds")) slow.seconds = field->real(0.001, 1e6);
  if (const auto field = section->find("retries")) slow.retries = field->whole(0, 100);
  if (const auto field = section->find("pause")) slow.pause = field->real(0, 3600);
  if (const auto field = section->find("max_calls")) slow.max_calls = field->whole(0, INT64_MAX);
  if (const auto field = section->find("missed")) slow.missed = field->text();
  if (!slow.disqualifies()) slow.missed = slow_section(spec.map("slow")).required("missed").text();
  return slow;
}

void check_missed_move(const Section& spec, const Game& game) {
  const auto section = typed_section(spec);
  const auto field = section ? section->find("missed") : std::nullopt;
  if (!field) return;
  for (const std::vector<std::string>& actions : game.actions) {
    std::vector<std::string_view> known{"disqualify", "random", "repeat"};
    known.insert(known.end(), actions.begin(), actions.end());
    if (std::find(known.begin(), known.end(), field->text()) != known.end()) continue;
    throw field->error(fmt::format("{} is neither a rule nor an action that every player has{}",
                                   shown(field->text()),
                                   suggestion_or_choices(field->text(), known)));
  }
}

}  // namespace tourney::host
