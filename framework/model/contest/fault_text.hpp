#pragma once

#include <string>
#include <string_view>

/// The cause of a fault is one line, which a Python traceback may follow. These fit it to a reader.
namespace tourney::host {

/// With its middle left out if it is over 12,000 bytes long, which no usual traceback is.
std::string bounded_cause(std::string_view cause);

/// One short line, for the organiser: the first, with the exception's place and message.
std::string cause_in_brief(std::string_view cause);

/// One short line, for anybody: the first, with the exception's type and no absolute path.
std::string public_cause(std::string_view cause);

/// With each absolute path cut down to its last part.
std::string without_folders(std::string_view text);

}  // namespace tourney::host
