#include "model/text/printable.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstddef>

namespace tourney::host {
namespace {

/// Also true of -1, which utf8proc gives for bytes that are not UTF-8.
bool steers_terminal(utf8proc_int32_t code) {
  const bool direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < ' ' || (code >= 0x7f && code <= 0x9f) || direction;
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const auto bytes =
        std::max<utf8proc_ssize_t>(utf8proc_iterate(start, std::ssize(text), &code), 1);
    const bool replaced =
        steers_terminal(code) && kept.find(text.front()) == std::string_view::npos;
    result += replaced ? "?" : text.substr(0, bytes);
    text.remove_prefix(bytes);
  }
  return result;
}

}  // namespace tourney::host
