#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/shipped_specs.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"
#include "os/interruption.hpp"
#include "os/standard_streams.hpp"
#include "version.hpp"

namespace tourney::host::cli {
namespace {

namespace po = boost::program_options;

std::vector<Command>& commands() {
  static std::vector<Command> offered;
  return offered;
}

void print_overview(std::FILE* out) {
  fmt::print(out, "tourney {}.\n\n", purpose);
  fmt::print(out, "Usage: tourney COMMAND [ARGUMENTS]\n\nCommands:\n");
  for (const Command& c : listed_commands()) fmt::print(out, "  {:<11} {}\n", c.name, c.summary);
  fmt::print(out, "\nExamples:\n");
  for (const Command& c : listed_commands()) {
    if (!c.examples.empty()) fmt::print(out, "  {}\n", c.examples.front());
  }
  fmt::print(
      out,
      "\n`tourney COMMAND --help` lists a command's flags, `tourney --version` the version.\n");
  if (exists(shared_folder())) {
    fmt::print(out, "The manual and tournaments/ are in {}.\n", shared_folder().string());
  }
}

void print_help(const Command& command) {
  fmt::print("{}\n\nUsage: {}\n\nFlags:\n", command.summary, command.usage());
  for (const Flag& flag : command.flags) fmt::print("  {:<22} {}\n", flag.usage(), flag.help);
  fmt::print("  {:<22} Show this text.\n\nExamples:\n", "--help");
  for (const std::string& example : command.examples) fmt::print("  {}\n", example);
}

SpecError usage_error(const Command& command, const std::string& cause) {
  return SpecError(fmt::format("{}\nUsage: tourney {} {} (--help lists the flags)", cause,
                               command.name, command.words));
}

void check_words(const Command& command, const Arguments& arguments) {
  const auto count = [&](char c) {
    return std::count(command.words.begin(), command.words.end(), c);
  };
  const auto most = command.words.empty() ? 0 : count(' ') + 1;
  if (std::ssize(arguments.words) < most - count('[')) {
    throw usage_error(command, "an argument is missing");
  }
  if (std::ssize(arguments.words) > most && count('.') == 0) {
    throw usage_error(command, fmt::format("unexpected argument '{}'", arguments.words.at(most)));
  }
}

std::vector<po::option> read_options(const Command& command,
                                     const std::vector<std::string>& words) {
  po::options_description known;
  known.add_options()("help,h", "");
  std::vector<std::string> names;
  for (const Flag& flag : command.flags) {
    known.add_options()(flag.name.c_str(), new po::untyped_value(flag.value.empty()));
    names.push_back("--" + flag.name);
  }
  try {
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(known).style(style).run().options;
  } catch (const po::unknown_option& error) {
    throw usage_error(
        command, error.what() + suggestion(error.get_option_name(), {names.begin(), names.end()}));
  } catch (const po::invalid_command_line_syntax& error) {
    const bool extra = error.kind() == po::invalid_syntax::extra_parameter;
    throw usage_error(command,
                      error.get_option_name() + (extra ? " takes no value" : " needs a value"));
  } catch (const po::error& error) {
    throw usage_error(command, error.what());
  }
}

Arguments parse(const Command& command, const std::vector<std::string>& words) {
  Arguments arguments;
  for (const po::option& option : read_options(command, words)) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (option.position_key >= 0) {
      arguments.words.push_back(value);
    } else if (value.starts_with("--")) {
      throw usage_error(command, fmt::format("--{} needs a value", option.string_key));
    } else {
      arguments.flags[option.string_key].push_back(value);
    }
  }
  for (const Flag& flag : command.flags) {
    if (!flag.repeatable && arguments.all(flag.name).size() > 1) {
      throw usage_error(command, fmt::format("--{} is given twice", flag.name));
    }
  }
  return arguments;
}

Status run_command(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_overview(stderr);
    return bad_input;
  }
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help") {
    if (words.size() > 1) return run_command({words[1], "--help"});
    print_overview(stdout);
    return done;
  }
  if (name == "--version") {
    fmt::print("tourney {}\n", version);
    return done;
  }
  const auto command = std::find_if(commands().begin(), commands().end(),
                                    [&](const Command& c) { return c.name == name; });
  if (command == commands().end()) {
    std::vector<std::string_view> names;
    for (const Command& c : listed_commands()) names.emplace_back(c.name);
    throw SpecError(fmt::format("{} is not a command{}\n`tourney --help` lists them.", shown(name),
                                suggestion(name, names)));
  }
  const Arguments arguments = parse(*command, {words.begin() + 1, words.end()});
  if (arguments.has("help")) {
    print_help(*command);
    return done;
  }
  check_words(*command, arguments);
  return command->run(arguments);
}

}  // namespace

const Flag* Command::flag(std::string_view typed) const {
  const auto found = std::find_if(flags.begin(), flags.end(),
                                  [&](const Flag& flag) { return typed == "--" + flag.name; });
  return found != flags.end() ? &*found : nullptr;
}

std::span<const Command> listed_commands() {
  return {std::find_if(commands().begin(), commands().end(),
                       [](const Command& c) { return c.order > 0; }),
          commands().end()};
}

bool offer(Command command) {
  const auto later = std::find_if(commands().begin(), commands().end(),
                                  [&](const Command& c) { return c.order > command.order; });
  commands().insert(later, std::move(command));
  return true;
}

int dispatch(const std::vector<std::string>& arguments) {
  open_closed_streams();
  exit_on_interrupt();
  try {
    const Status status = run_command(arguments);
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return status;
  } catch (const SpecError& error) {
    print_diagnostic(error.what());
    return bad_input;
  } catch (const Interrupted& error) {
    print_diagnostic(error.what());
    return interrupted;
  } catch (const std::exception& error) {
    print_diagnostic(error.what());
    return failed;
  }
}

}  // namespace tourney::host::cli
