// The man page, from the same text as `--help`. The build saves it as tourney.1.
#include <fmt/format.h>

#include "cli/command.hpp"
#include "version.hpp"

namespace tourney::host::cli {
namespace {

/// Text that roff will print as it is, even at the start of a line.
std::string escaped(std::string_view text) {
  static const std::map<char, std::string> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                   {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"}};
  std::string result = "\\&";
  for (const char c : text) result += escapes.contains(c) ? escapes.at(c) : std::string(1, c);
  return result;
}

void print_section(const Command& command) {
  fmt::print(".SS\n{}\n{}\n", escaped(command.usage()), escaped(command.summary));
  for (const Flag& flag : command.flags) {
    fmt::print(".TP\n\\fB{}\\fR\n{}\n", escaped(flag.usage()), escaped(flag.help));
  }
  fmt::print(".PP\nExamples:\n.RS\n.EX\n");
  for (const std::string& example : command.examples) fmt::print("{}\n", escaped(example));
  fmt::print(".EE\n.RE\n");
}

Status print_man_page(const Arguments& /*arguments*/) {
  fmt::print(R"(.TH TOURNEY 1 "" "tourney {}"
.nh
.ad l
.SH NAME
tourney \- {}
.SH SYNOPSIS
.B tourney
COMMAND [ARGUMENTS]
.br
.B tourney
[COMMAND] \-\-help
.br
.B tourney
\-\-version
.SH COMMANDS
)",
             version, purpose);
  for (const Command& command : listed_commands()) print_section(command);
  fmt::print(R"(.SH EXIT STATUS
{} when done, {} after a failure, {} for bad input, {} if an entrant was disqualified, and {} after
an interruption.
.SH SEE ALSO
The manual, whose folder
.B tourney \-\-help
names.
)",
             int{done}, int{failed}, int{bad_input}, int{disqualified}, int{interrupted});
  return done;
}

const bool offered =
    offer({.name = "man-page", .summary = "Print the man page's source.", .run = print_man_page});

}  // namespace
}  // namespace tourney::host::cli
