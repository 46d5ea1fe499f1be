#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Without the bytes that are not UTF-8.
std::string valid_utf8(const std::string& bytes);

/// In Unicode's form NFC, so that an accented letter has one spelling.
std::string composed(std::string_view name);

/// Composed, and without ASCII case, spaces, hyphens and underscores: `Tit For Tat` gives
/// `titfortat`.
std::string normalised(std::string_view name);

/// A user's text for a message: in quotes, cut short, and with invisible characters escaped.
std::string shown(std::string_view text);

/// "; did you mean 'x'?" with the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known);

/// A suggestion if there is one, and otherwise "; the choices are a, b and c" and `advice`.
std::string suggestion_or_choices(std::string_view typed,
                                  const std::vector<std::string_view>& known,
                                  std::string_view advice = "");

}  // namespace tourney::host
