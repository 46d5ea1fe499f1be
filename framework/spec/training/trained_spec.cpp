#include "spec/training/trained_spec.hpp"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/emittermanip.h>

#include <algorithm>

#include "spec/input_files.hpp"
#include "spec/training/training_reader.hpp"

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// The last part of a dotted key.
std::string last_part(const std::string& key) { return key.substr(key.rfind('.') + 1); }

class SpecRewriter {
 public:
  SpecRewriter(const FoundValues& found, fs::path folder)
      : found_(found), folder_(std::move(folder)) {}

  /// `path` is the keys that lead to the node, joined by dots. Lists add nothing to it.
  [[nodiscard]] NodePtr rewritten(const NodePtr& node, const std::string& path) const {
    const auto value = found_.find(last_part(path));
    if (value != found_.end() && is_search(*node, value->second.text)) {
      return value->second.node;
    }
    if (node->kind == Node::Kind::scalar) {
      if (path.ends_with("players.files") ||
          (path.ends_with("players.except") && node->text.find('/') != std::string::npos))
        return Node::scalar(folder_ / node->text, node->location);
      if (!names_file(path, node->text)) return node;
      return Node::scalar(fs::weakly_canonical(folder_ / node->text), node->location);
    }
    // A program's paths start at its folder.
    if (path.find("players") != std::string::npos && node->find("command")) {
      const NodePtr own = node->find("folder");
      const fs::path folder = fs::weakly_canonical(own ? folder_ / own->text : folder_);
      return node->with("folder", Node::scalar(folder, node->location));
    }
    Node copy = *node;
    for (std::size_t i = 0; i < copy.values.size(); ++i) {
      // A series has a `from` too, which is a number.
      if (node->find("to") && copy.keys[i]->text == "from") continue;
      copy.values[i] =
          rewritten(copy.values[i], copy.keys.empty() ? path : path + '.' + copy.keys[i]->text);
    }
    return std::make_shared<const Node>(std::move(copy));
  }

 private:
  [[nodiscard]] bool names_file(const std::string& path, const std::string& text) const {
    std::error_code absent;
    const std::string key =
        last_part(path.ends_with(".each") ? path.substr(0, path.size() - 5) : path);
    // These pick among the values that an earlier run swept, as that run wrote them.
    if (path.find(".from.sweep.") != std::string::npos) return false;
    if (path.starts_with(".plugins") || path.ends_with("players.data")) return true;
    if (key == "suite" || key == "games" || (key == "game" && !path.ends_with(".suite.game")))
      return names_game_file(text);
    if (path.find(".params.") != std::string::npos) return false;
    if (key == "graph") return names_graph_file(text);
    if (key == "plugin") return fs::is_regular_file(folder_ / text, absent);
    return (key == "from" || path.ends_with(".from.run")) &&
           fs::is_directory(folder_ / text, absent);
  }

  const FoundValues& found_;
  fs::path folder_;
};

NodePtr without_training(NodePtr spec) {
  const auto remove = [](NodePtr map) {
    for (const NodePtr& key : std::vector(map->keys)) {
      if (key->text == "train" || key->text.starts_with("train."))
        map = map->with(key->text, nullptr);
    }
    return map;
  };
  if (const NodePtr sweep = spec->find("sweep")) {
    const NodePtr left = remove(sweep);
    spec = spec->with("sweep", left->keys.empty() ? nullptr : left);
  }
  return remove(spec);
}

/// Whether it is short enough for one line.
bool fits_line(const Node& node) {
  constexpr std::size_t most_bytes = 70;
  const auto scalar = [](const NodePtr& item) { return item->kind == Node::Kind::scalar; };
  return node.expanded_size() <= most_bytes ||
         (node.kind == Node::Kind::list &&
          std::all_of(node.values.begin(), node.values.end(), scalar));
}

void emit(YAML::Emitter& out, const Node& node, bool top = false) {
  if (node.kind == Node::Kind::null) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    out << node.text;
  } else {
    const bool map = node.kind == Node::Kind::map;
    out << (!top && fits_line(node) ? YAML::Flow : YAML::Block)
        << (map ? YAML::BeginMap : YAML::BeginSeq);
    for (std::size_t i = 0; i < node.values.size(); ++i) {
      if (map) out << YAML::Key << node.keys[i]->text << YAML::Value;
      emit(out, *node.values[i]);
    }
    out << (map ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string trained_spec(const NodePtr& spec, const FoundValues& found, const fs::path& folder) {
  YAML::Emitter out;
  emit(out, *SpecRewriter(found, folder).rewritten(without_training(spec), ""), true);
  return std::string(out.c_str()) + '\n';
}

}  // namespace tourney::host
