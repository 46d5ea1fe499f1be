#include "spec/yaml/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <sstream>
#include <utility>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/yaml/syntax_hint.hpp"

namespace tourney::host {
namespace {

using Kind = Node::Kind;

std::string lacks_value(const std::string& key) {
  std::string cause = shown(key) + " has no value";
  if (key.find_first_not_of("0123456789") == std::string::npos) {
    return cause + "; a comma ends a value here, so write a decimal point, as in 0.5";
  }
  return key.find(':') != std::string::npos ? cause + "; put a space after the colon" : cause;
}

/// Sorts the alternating keys and values of a finished map, and does its `<<` merges.
void pair_up(Node& map) {
  const std::vector<NodePtr> parts = std::exchange(map.values, {});
  std::map<std::string_view, int> lines;
  NodePtr merged;
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
    const NodePtr& key = parts[i];
    if (key->kind != Kind::scalar) throw key->location.error("a key must be a word");
    if (parts[i + 1]->kind == Kind::null) throw key->location.error(lacks_value(key->text));
    if (const auto [first, inserted] = lines.emplace(key->text, key->location.line); !inserted) {
      throw key->location.error(fmt::format("the key {} is repeated; it is first on line {}",
                                            shown(key->text), std::max(first->second, 1)));
    }
    if (key->text == "<<") {
      merged = parts[i + 1];
    } else {
      map.keys.push_back(key);
      map.values.push_back(parts[i + 1]);
    }
  }
  for (const NodePtr& source : one_or_many(merged)) {
    if (source->kind != Kind::map) throw map.location.error("<< takes a map, or a list of maps");
    for (std::size_t i = 0; i < source->keys.size(); ++i) {
      if (!lines.emplace(source->keys[i]->text, 0).second) continue;
      map.keys.push_back(source->keys[i]);
      map.values.push_back(source->values[i]);
    }
  }
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(SpecLocation start) : start_(std::move(start)) {}

  NodePtr root;
  bool ends_in_quotes = false;

  [[nodiscard]] SpecLocation location(int line) const {
    return {start_.source, start_.line > 0 ? line : 0};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(Kind::null, mark, anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    const bool after_bare_comma = mark.pos == end_of_scalar_ + 1;
    Node& node = open(Kind::scalar, mark, anchor);
    node.text = text;
    node.require_utf8();
    node.after_bare_comma = after_bare_comma;
    expanded_size_ += text.size();
    close();
    end_of_scalar_ = mark.pos + std::ssize(text);
    ends_in_quotes = tag == "!";
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      throw location(mark.line + 1).error("an alias is inside its anchor");
    expanded_size_ += found->second.expanded_size;
    add(found->second, location(mark.line + 1));
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Kind::list, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Kind::map, mark, anchor);
  }
  void OnMapEnd() override {
    pair_up(*open_.back().node);
    close();
  }

 private:
  struct Part {
    std::shared_ptr<Node> node;
    YAML::anchor_t anchor;
    /// Its size with aliases expanded or, while it is open, the size of all that came before it.
    std::size_t expanded_size;
    std::size_t depth;
  };

  void check_nesting(std::size_t depth, const SpecLocation& where) const {
    if (open_.size() + depth <= limits::nesting) return;
    throw where.error(fmt::format("this is nested past the limit of {} levels", limits::nesting));
  }

  Node& open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    auto node = std::make_shared<Node>(Node{.kind = kind, .location = location(mark.line + 1)});
    check_nesting(1, node->location);
    open_.push_back({std::move(node), anchor, expanded_size_, 1});
    expanded_size_ += 2;
    return *open_.back().node;
  }

  void close() {
    Part part = std::move(open_.back());
    open_.pop_back();
    part.expanded_size = expanded_size_ - part.expanded_size;
    if (part.anchor != YAML::NullAnchor) anchors_[part.anchor] = part;
    add(part, part.node->location);
  }

  void add(const Part& part, const SpecLocation& where) {
    check_nesting(part.depth, where);
    if (expanded_size_ > limits::expanded_bytes) {
      throw where.error(fmt::format("written out in full, the spec passes the limit of {} bytes",
                                    grouped(limits::expanded_bytes)));
    }
    if (open_.empty()) {
      root = part.node;
    } else {
      open_.back().node->values.push_back(part.node);
      open_.back().depth = std::max(open_.back().depth, part.depth + 1);
    }
  }

  SpecLocation start_;
  std::vector<Part> open_;
  std::map<YAML::anchor_t, Part> anchors_;
  std::size_t expanded_size_ = 0;
  std::ptrdiff_t end_of_scalar_ = -2;
};

/// yaml-cpp lets an open quote run to the end of a file whose last line is complete.
void refuse_open_quote(const std::string& bytes, const SpecLocation& start) {
  std::istringstream stream(bytes + "\n# end");
  TreeBuilder scratch(start);
  try {
    YAML::Parser(stream).HandleNextDocument(scratch);
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) throw;
  } catch (const SpecError&) {
    return;  // In UTF-16 the added bytes are noise.
  }
}

void check_bytes(const std::string& bytes, const SpecLocation& file) {
  const auto count = [&](char c) -> std::size_t {
    return std::count(bytes.begin(), bytes.end(), c);
  };
  if (bytes.size() > limits::spec_bytes) {
    throw file.error(
        fmt::format("the spec is past the limit of {} bytes; a family can stand for many players",
                    grouped(limits::spec_bytes)));
  }
  if (count('[') + count('{') > limits::brackets) {
    throw file.error(fmt::format("the spec is past the limit of {} opening brackets",
                                 grouped(limits::brackets)));
  }
  if (count('\n') == 0 && count('\r') > 0) {
    throw file.error("lines end in a bare carriage return; save the file with LF or CRLF");
  }
}

/// The value of the escape \uXXXX that the text starts with, or 0.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() >= 6 && text.starts_with("\\u"))
    std::from_chars(&text[2], &text[5] + 1, unit, 16);
  return unit;
}

/// JSON escapes a character past U+FFFF as a surrogate pair. yaml-cpp takes only YAML's \U.
std::string with_surrogates_joined(std::string_view text) {
  std::string joined;
  while (!text.empty()) {
    const unsigned high = escaped_unit(text) - 0xD800;
    const unsigned low = high < 0x400 ? escaped_unit(text.substr(6)) - 0xDC00 : 0x400;
    const std::size_t size = low < 0x400 ? 12 : text.starts_with("\\\\") ? 2 : 1;
    if (low < 0x400) {
      joined += fmt::format("\\U{:08X}", 0x10000 + high * 0x400 + low);
    } else {
      joined += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return joined;
}

}  // namespace

NodePtr parse_yaml(const std::string& bytes, const SpecLocation& start) {
  check_bytes(bytes, {start.source});
  std::istringstream stream(bytes);
  TreeBuilder first(start);
  TreeBuilder later(start);
  try {
    YAML::Parser parser(stream);
    if (!parser.HandleNextDocument(first)) return std::make_shared<Node>(Node{.location = start});
    if (first.ends_in_quotes) refuse_open_quote(bytes, start);
    // A closing `---` is an empty document. A stray comma is a run of them without end.
    if (parser.HandleNextDocument(later) &&
        (later.root->kind != Kind::null || parser.HandleNextDocument(later))) {
      throw later.root->location.error(
          "a second document starts here, and a spec is one; look for a ---, a stray comma, or "
          "an indented first line");
    }
  } catch (const YAML::Exception& error) {
    if (error.msg.starts_with(YAML::ErrorMsg::INVALID_UNICODE)) {
      const std::string joined = with_surrogates_joined(bytes);
      if (joined != bytes) return parse_yaml(joined, start);
    }
    const SyntaxHint hint = explain_syntax_error(bytes, error.mark.line + 1, error.msg);
    throw first.location(hint.line).error(hint.cause);
  }
  return first.root;
}

std::string opening_comment(std::string_view bytes) {
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::istringstream stream{std::string(bytes)};
  std::string comment;
  for (std::string line; std::getline(stream, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (comment.empty() && (line.empty() || line == "---" || line.starts_with('%'))) continue;
    if (!line.starts_with('#')) break;
    comment += line.erase(0, line.find_first_not_of("# ")) + '\n';
  }
  return valid_utf8(comment.erase(comment.find_last_not_of('\n') + 1));
}

}  // namespace tourney::host
