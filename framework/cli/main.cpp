#include "cli/command.hpp"

int main(int argc, char** argv) { return tourney::host::cli::dispatch({argv + 1, argv + argc}); }
