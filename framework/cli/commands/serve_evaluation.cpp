#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "cli/commands/serve.hpp"
#include "cli/training.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"
#include "run/entries/entries.hpp"
#include "run/slow/kept_moves.hpp"
#include "spec/parameter.hpp"
#include "spec/players/needs.hpp"
#include "spec/players/player_reader.hpp"
#include "spec/training/training_reader.hpp"
#include "train/pupil.hpp"
#include "train/summaries.hpp"

namespace tourney::host::cli {
namespace {

NodePtr node_of(const Json& value, const SpecLocation& location) {
  Node node{.location = location};
  if (value.is_structured()) {
    node.kind = value.is_array() ? Node::Kind::list : Node::Kind::map;
    for (const auto& item : value.items()) {
      if (value.is_object()) node.keys.push_back(Node::scalar(item.key(), location));
      node.values.push_back(node_of(item.value(), location));
    }
  } else if (!value.is_null()) {
    return Node::scalar(value.is_string() ? value.get<std::string>() : value.dump(), location);
  }
  return std::make_shared<const Node>(std::move(node));
}

/// The session's spec, with a pupil in each tournament. `named` is the caller's choice, or empty.
Spec with_pupil(const Session& session, const Document& document, std::string named) {
  const NodePtr root = document.with_overrides();
  const NodePtr train = root->find("train");
  if (named.empty() && train && train->find("player")) named = train->find("player")->text;
  const NodePtr sections =
      Node::empty_map(root->location)->with("train", train)->with("society", root->find("society"));
  Spec spec = session.spec();
  for (Tournament& tournament : spec.tournaments) {
    if (named.empty() && tournament.train) continue;
    if (named.empty()) {
      throw SpecError(
          "say whose place the candidates take: name an entrant with `player=`, or give one "
          "entrant's parameters as {search: [LOW, HIGH]}");
    }
    const EntrantIndex index(tournament.entrants);
    const std::uint32_t pupil = index.entrant(named);
    tournament.train = read_training({{sections, "the spec"}, {"train", "society"}}, index,
                                     tournament.rules.seed, pupil);
    if (tournament.train->player != pupil) {
      throw SpecError(fmt::format("the entrant with `search` in its parameters is {}, not {}",
                                  shown(train::pupil_of(tournament).name), shown(named)));
    }
  }
  return spec;
}

/// Adds the names of the parameters that have `search`, in the order in which they were typed.
void add_searched(const Node& node, std::vector<std::string>& names) {
  for (std::size_t i = 0; i < node.values.size(); ++i) {
    if (node.kind == Node::Kind::map && node.values[i]->find("search")) {
      const std::string& key = node.keys[i]->text;
      names.push_back(key.substr(key.rfind('.') + 1));
    }
    add_searched(*node.values[i], names);
  }
}

/// A list of values as a map from the pupil's searched parameters, in the order of `typed`.
NodePtr by_name(const NodePtr& list, const Entrant& pupil, const std::vector<std::string>& typed) {
  if (!pupil.searched) {
    throw list->location.error("name its parameters in a dict, since the spec has no `search`");
  }
  const std::vector<SearchedParameter>& all = pupil.searched->all;
  std::multimap<std::ptrdiff_t, std::string> by_place;
  for (const SearchedParameter& one : all) {
    const std::string& name = pupil.strategy->parameters[one.index].name;
    by_place.emplace(std::find(typed.begin(), typed.end(), name) - typed.begin(), name);
  }
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const auto& [place, name] : by_place) names.push_back(name);

  NodePtr map = Node::empty_map(list->location);
  if (all.size() == 1 && all[0].kind == SearchedParameter::Kind::structure) {
    return map->with(names[0], list);
  }
  if (list->values.size() != names.size()) {
    throw list->location.error(fmt::format("it needs one value for each of {}, and has {}",
                                           fmt::join(names, ", "), list->values.size()));
  }
  for (std::size_t i = 0; i < names.size(); ++i) map = map->with(names[i], list->values[i]);
  return map;
}

/// The pupil with these values. Those that are searched must all be given.
Entrant with_parameters(const Entrant& pupil, const NodePtr& map) {
  const std::vector<ParameterInfo>& parameters = pupil.strategy->parameters;
  if (pupil.rotation)
    throw map->location.error(
        "an entrant with `in_turn` or `at_random` has no parameters of its own");

  const Section section({map, pupil.name}, names_of(parameters), "parameter");
  Entrant entrant = pupil;
  entrant.searched = nullptr;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (const auto value = section.find(parameters[i].name)) {
      entrant.parameters[i] = read_value(*value, parameters[i]);
    }
  }
  for (std::size_t i = 0; pupil.searched && i < pupil.searched->all.size(); ++i) {
    std::ignore = section.required(parameters[pupil.searched->all[i].index].name);
  }
  return entrant;
}

/// The entrant of one item of `players`.
Entrant entrant_of(const NodePtr& item, const PlayerSources& sources) {
  const NodePtr list = Node::list({item}, item->location);
  const EntrantIndex read =
      read_players({list, "players"}, list_players(list, sources), 1, sources.files);
  if (read.size() == 1 && !read.entrants()->front().searched) return read.entrants()->front();
  throw item->location.error("a candidate is one player, with one value for each parameter");
}

std::vector<train::Candidate> candidates_of(const Session& session, const Document& document,
                                            const Json& given) {
  std::vector<std::string> typed;
  add_searched(*document.with_overrides(), typed);
  Inputs inputs = session.spec().inputs;
  std::optional<PlayerSources> sources;
  std::vector<train::Candidate> candidates;
  for (const Json& one : given) {
    const SpecLocation location{
        std::make_shared<std::string>(fmt::format("candidate {}", one.at("number").dump()))};
    auto& make = candidates.emplace_back().make;
    if (one.contains("params")) {
      make = [values = node_of(one.at("params"), location), typed](const Entrant& pupil) {
        const bool is_list = values->kind == Node::Kind::list;
        return with_parameters(pupil, is_list ? by_name(values, pupil, typed) : values);
      };
      continue;
    }
    if (!sources) sources.emplace(session.catalogue(), InputFiles(document.folder(), inputs));
    Entrant entrant = entrant_of(node_of(one.at("player"), location), *sources);
    for (const Tournament& tournament : session.spec().tournaments) {
      check_needs({entrant}, tournament.rules);
    }
    make = [entrant](const Entrant& /*pupil*/) { return entrant; };
  }
  return candidates;
}

}  // namespace

Json evaluation_reply(Session& session, const Document& document, const Json& request) {
  const Spec spec = with_pupil(session, document, request.at("player").get<std::string>());
  train::FieldObjective objective(session, spec, fixation_in(spec), true);
  const std::vector<double> no_ceilings(objective.all_cases().size(), NAN);
  const train::Summaries summaries(spec, objective.all_cases(), no_ceilings);
  std::vector<train::Candidate> candidates =
      candidates_of(session, document, request.at("candidates"));
  keep_moves_in(session, {});
  train::Judgement judged;
  if (!candidates.empty()) judged = objective.judge(std::move(candidates), {});

  Json reply;
  reply["faults"] = judged.faults;
  reply["holds_out"] = summaries.parts().size() > 1;
  Json& scores = reply["scores"] = Json::array();
  for (std::vector<train::CaseFigures>& figures : judged.figures) {
    const train::Contender contender{"", 0, std::move(figures)};
    Json& row = scores.emplace_back(Json::array());
    for (const train::Part part : summaries.parts()) {
      if (part == train::Part::all) continue;
      const Interval score = summaries.overall(contender, part);
      for (const double figure : {score.mean, score.se, score.ci95}) row.push_back(figure);
    }
  }
  Json& disqualified = reply["disqualified"] = Json::object();
  Results results;
  results.disqualified = std::move(judged.incidents.disqualified);
  for (const Disqualification& fault : disqualifications(spec, results)) {
    disqualified[fault.entrant] = fault.cause;
  }
  return reply;
}

}  // namespace tourney::host::cli
