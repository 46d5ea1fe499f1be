#include "os/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "model/text/printable.hpp"

namespace tourney::host {

void open_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` gives the lowest free number, which is this one.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

void print_diagnostic(std::string_view message) {
  std::fputs(("tourney: " + printable_lines(message) + "\n").c_str(), stderr);
}

}  // namespace tourney::host
