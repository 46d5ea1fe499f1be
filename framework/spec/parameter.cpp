#include "spec/parameter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tourney/abi.h>

#include <cmath>
#include <limits>

namespace tourney::host {
namespace {

std::int64_t saturated(double bound) {
  using Range = std::numeric_limits<std::int64_t>;
  if (std::abs(bound) < 0x1p63) return static_cast<std::int64_t>(bound);
  return bound < 0 ? Range::min() : Range::max();
}

/// A scalar, or the items of a list with spaces between them.
std::string row_text(const Field& field) {
  std::vector<std::string> words;
  for (const Field& item : field.items()) words.push_back(item.text());
  return fmt::to_string(fmt::join(words, " "));
}

std::string flattened(const Field& field) {
  std::string rows;
  const auto add = [&](const std::string& row) { rows += rows.empty() ? row : "; " + row; };
  if (field.is_map()) {
    for (const auto& [key, value] : field.entries()) add(key.text() + " " + row_text(value));
  } else if (const auto& items = field.node()->values;
             !items.empty() && items.front()->kind == Node::Kind::list) {
    for (const Field& row : field.items()) add(row_text(row));
  } else {
    add(row_text(field));
  }
  return rows;
}

std::string read_text(const Field& field, const ParameterInfo& parameter) {
  if (!parameter.choices.empty()) {
    return parameter.choices[field.choice({parameter.choices.begin(), parameter.choices.end()})];
  }
  std::string text = flattened(field);
  if (text.find('\0') != std::string::npos) throw field.error("the text holds a NUL character");
  field.resolve_as(text);
  return text;
}

}  // namespace

Value read_value(const Field& field, const ParameterInfo& parameter) {
  Value value;
  switch (parameter.type) {
    case TOURNEY_INTEGER:
      value.integer = field.integer(saturated(std::ceil(parameter.minimum)),
                                    saturated(std::floor(parameter.maximum)));
      break;
    case TOURNEY_REAL:
      value.real = field.real(parameter.minimum, parameter.maximum);
      break;
    case TOURNEY_FLAG:
      value.integer = field.flag() ? 1 : 0;
      break;
    case TOURNEY_BIG_INTEGER:
      value.text = field.big_integer();
      break;
    default:
      value.text = read_text(field, parameter);
  }
  return value;
}

// A default need not be a value that a user could give: it may be empty, or infinite.
Value take_default(const Section& section, const ParameterInfo& parameter) {
  const std::string text = value_text(parameter.fallback, parameter);
  if (!text.empty() && std::isfinite(parameter.fallback.real)) {
    const bool quoted = parameter.type == TOURNEY_TEXT || parameter.type == TOURNEY_BIG_INTEGER;
    section.get(parameter.name, text)
        .resolve_as(text, quoted ? ResolvedNode::Kind::text : ResolvedNode::Kind::literal);
  }
  return parameter.fallback;
}

std::string value_text(const Value& value, const ParameterInfo& parameter) {
  switch (parameter.type) {
    case TOURNEY_INTEGER:
      return std::to_string(value.integer);
    case TOURNEY_REAL:
      return fmt::format("{}", value.real);
    case TOURNEY_FLAG:
      return value.integer != 0 ? "true" : "false";
    default:
      return value.text;
  }
}

std::string range_text(const ParameterInfo& parameter) {
  if (parameter.type == TOURNEY_FLAG) return "true or false";
  if (parameter.type == TOURNEY_BIG_INTEGER) return "whole, of any size";
  if (parameter.type == TOURNEY_TEXT) {
    if (parameter.choices.empty()) return "text";
    return fmt::to_string(fmt::join(parameter.choices, " or "));
  }
  const std::string kind = parameter.type == TOURNEY_INTEGER ? "whole, " : "";
  if (std::isfinite(parameter.maximum)) {
    return fmt::format("{}{:g} to {:g}", kind, parameter.minimum, parameter.maximum);
  }
  return kind + (std::isfinite(parameter.minimum) ? fmt::format("{:g} or more", parameter.minimum)
                                                  : "any");
}

std::vector<std::string_view> names_of(const std::vector<ParameterInfo>& parameters) {
  std::vector<std::string_view> names;
  names.reserve(parameters.size());
  for (const ParameterInfo& parameter : parameters) names.emplace_back(parameter.name);
  return names;
}

}  // namespace tourney::host
