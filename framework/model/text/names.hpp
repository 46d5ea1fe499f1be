#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tourney::host {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Without the bytes that are not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// If the text has more than `most` bytes, the whole characters among its first `most`, and "...".
std::string shortened(std::string_view text, std::size_t most);

/// The parts between ASCII white space.
std::vector<std::string> words_of(std::string_view text);

/// The words, in lines of at most `width` bytes. A longer word has a line of its own.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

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
