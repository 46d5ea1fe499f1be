#include "spec/training/training_reader.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>
#include <tourney/random.h>

#include <algorithm>
#include <cmath>

#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/parameter.hpp"

namespace tourney::host {
namespace {

using Kind = SearchedParameter::Kind;

/// Doubles hold every whole number up to here.
constexpr double largest_whole = 0x1p53;
constexpr double largest_real = 1e100;
constexpr std::uint64_t most_states = 1024;
constexpr std::uint64_t default_evaluations = 20'000;

bool is_number(const NodePtr& node) try {
  parse_real("", node->text, -INFINITY, INFINITY);
  return true;
} catch (const SpecError&) {
  return false;
}

/// Whether it is `all`, which is all that the strategy allows. A list is the other form.
bool searches_all(const Field& field) {
  if (field.is_list()) return false;
  const std::string word = field.is_scalar() ? normalised(field.text()) : "";
  if (word != "all" && word != "true") {
    throw field.error("write `all`, a range such as [0, 1], or a list of the values to try");
  }
  field.resolve_as("all");
  return true;
}

double read_bound(const Field& field, const ParameterInfo& parameter) {
  if (parameter.type == TOURNEY_TEXT) return field.real(-largest_real, largest_real);
  const Value value = read_value(field, parameter);
  if (parameter.type == TOURNEY_REAL) return value.real;
  if (parameter.type == TOURNEY_INTEGER) return static_cast<double>(value.integer);
  return value.text.size() > 17 ? INFINITY : static_cast<double>(std::stoull(value.text));
}

std::pair<double, double> read_range(const Field& field, const ParameterInfo& parameter) {
  const bool whole = parameter.type == TOURNEY_INTEGER || parameter.type == TOURNEY_BIG_INTEGER;
  std::pair range(parameter.minimum, parameter.maximum);
  if (!searches_all(field)) {
    const std::vector<Field> ends = field.items();
    if (ends.size() != 2) throw field.error("a range is its two ends, such as [0, 1]");
    range = {read_bound(ends[0], parameter), read_bound(ends[1], parameter)};
  } else if (parameter.type == TOURNEY_BIG_INTEGER || !std::isfinite(range.second - range.first)) {
    throw field.error("its values are unbounded, so give a range, such as [0, 10]");
  }
  if (whole) range = {std::ceil(range.first), std::floor(range.second)};
  if (range.first > range.second) throw field.error("a range has its lower end first");
  const double limit = whole ? largest_whole : largest_real;
  if (std::max(-range.first, range.second) >= limit) {
    throw field.error(whole ? "a range of whole numbers must end below 2^53. If the number stands "
                              "for a table, search the table itself"
                            : "a range must lie between -1e100 and 1e100");
  }
  return range;
}

std::vector<Value> read_choices(const Field& field, const ParameterInfo& parameter) {
  std::vector<Value> values;
  if (searches_all(field)) {
    if (parameter.type == TOURNEY_FLAG) return {{0, 0, ""}, {1, 0, ""}};
    for (const std::string& word : parameter.choices) values.push_back({0, 0, word});
    return values;
  }
  for (const Field& item : field.items()) {
    const Value& value = values.emplace_back(read_value(item, parameter));
    if (std::count(values.begin(), values.end(), value) > 1) {
      throw item.error(shown(value_text(value, parameter)) + " is repeated");
    }
  }
  if (values.empty()) throw field.error("the list is empty");
  return values;
}

void read_scale(const Field& field, SearchedParameter& searched) {
  searched.logarithmic = field.choice({"linear", "log"}) == 1;
  if (searched.kind != Kind::real && searched.kind != Kind::whole) {
    throw field.error("only a number has a scale");
  }
  if (searched.logarithmic && searched.range.value().first <= 0) {
    throw field.error("a log scale needs a range above 0");
  }
}

/// The entrant that has searched parameters, if any has.
std::optional<std::uint32_t> find_pupil(const std::vector<Entrant>& entrants) {
  std::optional<std::uint32_t> pupil;
  for (std::uint32_t i = 0; i < entrants.size(); ++i) {
    const Entrant& entrant = entrants[i];
    if (!entrant.searched) continue;
    if (!entrant.family.empty()) {
      throw SpecError(fmt::format(
          "{}: {} has `search`, so it must be one entrant and not a family. To train it under "
          "several values of a parameter, put that in `sweep`",
          entrant.origin, shown(entrant.family)));
    }
    if (pupil) {
      throw SpecError(fmt::format("{}: both {} and {} have `search`; train one entrant at a time",
                                  entrant.origin, shown(entrants[*pupil].name),
                                  shown(entrant.name)));
    }
    pupil = i;
  }
  return pupil;
}

/// That share of the others, drawn by their names and the seed, so that their order plays no part.
Group draw_share(const std::vector<Entrant>& entrants, std::uint32_t pupil, double share,
                 std::uint64_t seed) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> drawn;
  for (std::uint32_t i = 0; i < entrants.size(); ++i) {
    std::uint64_t word = seed;
    for (const unsigned char letter : entrants[i].name) word = tourney_random_word(word, letter);
    if (i != pupil) drawn.emplace_back(word, i);
  }
  std::sort(drawn.begin(), drawn.end());
  drawn.resize(static_cast<std::size_t>(std::ceil(share * drawn.size() - 1e-9)));
  Group group;
  for (const auto& one : drawn) group.push_back(one.second);
  return group;
}

void read_held_out(const Field& field, const EntrantIndex& index, std::uint64_t seed,
                   Training& training) {
  const auto hold = [&](const Group& group) {
    for (const std::uint32_t entrant : group) training.held_out[entrant] = true;
  };
  if (field.is_scalar() && is_number(field.node())) {
    return hold(draw_share(*index.entrants(), training.player, field.real(0, 1), seed));
  }
  for (const Field& name : field.items()) {
    const Group group = index.group(name);
    if (group == Group{training.player}) {
      throw name.error("this is the entrant that is trained; hold out some of its opponents");
    }
    hold(group);
  }
  training.held_out[training.player] = false;
}

Training::Goal read_goal(const Field& field, bool society) {
  using Goal = Training::Goal;
  const auto goal =
      static_cast<Goal>(field.choice({"avg_payoff", "relative_payoff", "worst_case", "payoff_sum",
                                      "fixation", "others_cooperation", "others_payoff"}));
  const bool of_others = goal == Goal::others_cooperation || goal == Goal::others_payoff;
  if (goal == Goal::avg_payoff || of_others == society) return goal;
  throw field.error(society
                        ? "in a society it must be avg_payoff, others_cooperation or others_payoff"
                        : "this is a figure of a society, and the spec has no `society`");
}

}  // namespace

bool is_search(const Node& value, bool text) {
  const NodePtr what = value.kind == Node::Kind::map ? value.find("search") : nullptr;
  if (!what || !text) return what != nullptr;
  if (what->kind == Node::Kind::scalar) return what->text.find(' ') == std::string::npos;
  return value.keys.size() == 1 && std::all_of(what->values.begin(), what->values.end(), is_number);
}

Value number_value(double number, const ParameterInfo& parameter) {
  if (parameter.type == TOURNEY_REAL) return {0, number, ""};
  const std::int64_t whole = std::llround(number);
  return parameter.type == TOURNEY_INTEGER ? Value{whole, 0, ""}
                                           : Value{0, 0, std::to_string(whole)};
}

Value read_search(const Field& field, std::size_t index, Entrant& entrant) {
  const ParameterInfo& parameter = entrant.strategy->parameters[index];
  const Section section(field, {"search", "scale", "max_states"});
  const Field what = section.required("search");
  SearchedParameter searched{index};
  searched.origin = field.node()->location.text() + ": " + field.name();
  Value placeholder;
  if (parameter.type == TOURNEY_FLAG || !parameter.choices.empty()) {
    searched.kind = Kind::choice;
    searched.choices = read_choices(what, parameter);
    placeholder = searched.choices.front();
  } else if (parameter.type == TOURNEY_TEXT) {
    searched.kind = Kind::structure;
    if (!searches_all(what)) searched.range = read_range(what, parameter);
  } else {
    searched.kind = parameter.type == TOURNEY_REAL ? Kind::real : Kind::whole;
    placeholder =
        number_value(searched.range.emplace(read_range(what, parameter)).second, parameter);
  }
  if (const auto scale = section.find("scale")) read_scale(*scale, searched);
  if (const auto states = section.find("max_states")) {
    if (searched.kind != Kind::structure) throw states->error("only a machine has states");
    searched.max_states = states->whole(1, most_states);
  }
  SearchedParameters all = entrant.searched ? *entrant.searched : SearchedParameters{};
  all.all.push_back(std::move(searched));
  entrant.searched = std::make_shared<const SearchedParameters>(std::move(all));
  return placeholder;
}

std::shared_ptr<const Training> read_training(const Section& spec, const EntrantIndex& index,
                                              std::uint64_t seed,
                                              std::optional<std::uint32_t> stand_in) {
  const std::vector<Entrant>& entrants = *index.entrants();
  const std::optional<std::uint32_t> searched = find_pupil(entrants);
  const std::optional<std::uint32_t> pupil = searched ? searched : stand_in;
  if (!pupil && !spec.find("train")) return nullptr;
  const Section section(spec.map("train"), {"player", "objective", "over_sweep", "evaluations",
                                            "seconds", "hold_out"});
  Training training{.player = pupil.value_or(0), .held_out = std::vector<bool>(entrants.size())};
  if (const auto player = section.find("player")) {
    const Group named = index.group(*player);
    if (searched && named != Group{*searched}) {
      throw player->error(fmt::format("the entrant with `search` in its parameters is {}, not {}",
                                      shown(entrants[*searched].name),
                                      shown(player->node()->text)));
    }
  }
  const bool society = spec.field().node()->find("society") != nullptr;
  training.goal = read_goal(section.get("objective", "avg_payoff"), society);
  training.worst_of_sweep = section.get("over_sweep", "mean").choice({"mean", "worst"}) == 1;
  if (const auto seconds = section.find("seconds")) training.seconds = seconds->real(0.001, 1e9);
  if (!training.seconds || section.find("evaluations")) {
    training.evaluations =
        section.get("evaluations", std::to_string(default_evaluations)).whole(1, 1'000'000'000'000);
  }
  if (!pupil) return nullptr;
  if (const auto held = section.find("hold_out")) {
    if (society) throw held->error("a society is played whole, so nobody can be held out of it");
    read_held_out(*held, index, seed, training);
  }
  return std::make_shared<const Training>(std::move(training));
}

}  // namespace tourney::host
