#pragma once

#include <string_view>

namespace tourney::host {

/// Opens /dev/null as each standard stream that is closed. Call it before any file is opened, or
/// that file would get the stream's number, and be read or written in its place.
void open_closed_streams();

/// Prints "tourney: " and the message on standard error, without its control characters.
void print_diagnostic(std::string_view message);

}  // namespace tourney::host
