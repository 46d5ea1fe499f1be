#include "cli/commands/serve.hpp"

#include <fmt/format.h>
#include <tourney/abi.h>

#include <cstdio>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "cli/shipped_specs.hpp"
#include "model/error.hpp"
#include "model/text/printable.hpp"
#include "spec/games/named_games.hpp"
#include "spec/parameter.hpp"

namespace tourney::host::cli {
namespace {

/// Each parameter's name, default, range and meaning. A required one has no default.
Json parameters_of(const std::vector<ParameterInfo>& parameters) {
  Json all = Json::array();
  for (const ParameterInfo& parameter : parameters) {
    const Value& value = parameter.fallback;
    Json fallback = value_text(value, parameter);
    if (parameter.type == TOURNEY_REAL) fallback = value.real;
    if (parameter.type == TOURNEY_INTEGER) fallback = value.integer;
    if (parameter.type == TOURNEY_FLAG) fallback = value.integer != 0;
    if (parameter.required) fallback = nullptr;
    all.push_back(Json::array({parameter.name, fallback, range_text(parameter), parameter.help}));
  }
  return all;
}

Json catalogue_reply(const Session& session) {
  Json reply;
  for (const auto& strategy : session.catalogue()) {
    Json& row = reply["strategies"].emplace_back();
    row["id"] = strategy->id;
    row["summary"] = strategy->summary;
    row["tags"] = strategy->tags;
    row["aliases"] = strategy->aliases;
    row["parameters"] = parameters_of(strategy->parameters);
    row["source"] = strategy->source;
    row["plugin"] = strategy->plugin.string();
  }
  for (const NamedGame& game : named_games()) {
    Json& row = reply["games"].emplace_back();
    row["id"] = game.id;
    row["summary"] = game.summary;
    row["parameters"] = parameters_of(game.parameters);
  }
  return reply;
}

/// The files that were loaded, and whether watching them is enough to know that nothing is stale.
Json sources_reply(const Session& session, const Document& document) {
  std::vector<std::string> files;
  bool reusable = true;
  for (const Source& source : session.plugins().sources()) {
    if (!source.provided) files.push_back(source.name);
    reusable &= source.command.empty() && !source.isolated && !source.entry;
  }
  for (const auto& [plugin, data] : document.plugin_data()) files.push_back(data);
  Json reply;
  reply["files"] = files;
  reply["reusable"] = reusable;
  return reply;
}

/// A spec as a request gives it. One that has a text need not be on the disk.
struct GivenSpec {
  std::filesystem::path file;
  std::vector<std::string> settings;
  Document document;

  static GivenSpec of(const Json& request) {
    const auto typed = request.at("file").get<std::string>();
    const auto settings = request.at("settings").get<std::vector<std::string>>();
    if (request.contains("text")) {
      return {typed, settings,
              Document::parse(request.at("text").get<std::string>(), typed, settings)};
    }
    const std::filesystem::path file = find_spec(typed);
    return {file, settings, Document::load(file, settings)};
  }
};

/// A session whose plugins are those of the first request, and whose spec is that of the latest.
class Server {
 public:
  Json answer(const Json& request) {
    const auto kind = request.at("request").get<std::string>();
    if (kind == "catalogue") return catalogue_reply(session_.value());
    const GivenSpec given = GivenSpec::of(request);
    if (kind == "load") {
      session_.emplace(given.document, request.at("jobs").get<unsigned>());
      return sources_reply(*session_, given.document);
    }
    Session& session = session_.value();
    read(session, given, kind == "match" ? Searches::refused : Searches::allowed);
    return kind == "match" ? match_reply(session, request)
                           : evaluation_reply(session, given.document, request);
  }

 private:
  /// An optimiser sends one spec many times. It is read once, unless it depends on other files.
  void read(Session& session, const GivenSpec& given, Searches searches) {
    if (std::exchange(read_with_, std::nullopt) != searches || given.file != session.file() ||
        given.document.text() != session.text() || given.settings != session.overrides()) {
      session.read(given.document, given.file, given.settings, searches);
    }
    const Inputs& inputs = session.spec().inputs;
    if (inputs.game_files.empty() && inputs.policy_files.empty()) read_with_ = searches;
  }

  std::optional<Session> session_;
  /// Empty unless the session's spec may be used again.
  std::optional<Searches> read_with_;
};

/// Answers each line of JSON with one. Any failure but bad input ends the process.
Status serve_requests(const Arguments& /*arguments*/) {
  std::ios::sync_with_stdio(false);
  Server server;
  for (std::string line; std::getline(std::cin, line);) {
    Json reply;
    try {
      reply = server.answer(Json::parse(line));
    } catch (const SpecError& error) {
      reply["error"] = printable_lines(error.what());
    }
    tell_caller(reply);
  }
  return done;
}

const bool offered = offer({.name = "serve",
                            .summary = "Keep workers warm for the Python package that started it.",
                            .run = serve_requests});

}  // namespace

void tell_caller(const Json& message) {
  fmt::print("{}\n", message.dump(-1, ' ', false, Json::error_handler_t::replace));
  std::fflush(stdout);
}

}  // namespace tourney::host::cli
