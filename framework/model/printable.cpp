#include "model/printable.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace tourney::host {
namespace {

struct Character {
  char32_t code;
  std::size_t bytes;
};

/// A byte that starts no valid UTF-8 sequence reads as NUL.
Character first_character(std::string_view text) {
  constexpr Character invalid{0, 1};
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return invalid;
  char32_t code = lead & (0x7fU >> bytes);
  for (const unsigned char next : text.substr(1, bytes - 1)) {
    if (std::countl_one(next) != 1) return invalid;
    code = code << 6U | (next & 0x3fU);
  }
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least[bytes] || code > 0x10ffff || surrogate ? invalid : Character{code, bytes};
}

bool steers_terminal(char32_t code) {
  const bool direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < ' ' || (code >= 0x7f && code <= 0x9f) || direction;
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    const bool replaced =
        steers_terminal(code) && kept.find(text.front()) == std::string_view::npos;
    result += replaced ? "?" : text.substr(0, bytes);
    text.remove_prefix(bytes);
  }
  return result;
}

}  // namespace tourney::host
