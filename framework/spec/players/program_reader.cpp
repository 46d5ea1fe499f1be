#include "spec/players/program_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tourney::host {

Section program_section(const Field& item) {
  return {item,
          {"name", "command", "folder", "data", "noise", "perception_noise"},
          "key",
          ". A program takes its settings as words of its `command`"};
}

Program read_program(const Section& item, const std::filesystem::path& folder) {
  const Field command = item.required("command");
  Program program{"", {}, folder.lexically_normal(), {}, command.node()->location.text()};
  std::vector<std::string> parts;
  for (const Field& word : command.items()) {
    if (word.text().find('\0') != std::string::npos)
      throw word.error("a word of the command holds a NUL character");
    program.words.push_back(word.text());
    const bool plain = word.text().find_first_of(",;\"") == std::string::npos;
    parts.push_back(plain ? word.text() : fmt::format("{:?}", word.text()));
  }
  if (program.words.empty())
    throw command.error("the list is empty; write it as [Rscript, mine.R]");
  std::string more;
  if (const auto own = item.find("folder")) {
    program.folder = (folder / own->text()).lexically_normal();
    more += "; in " + own->text();
  }
  if (const auto data = item.find("data")) {
    for (const Field& file : data->items()) {
      program.data.push_back((program.folder / file.text()).lexically_normal());
      more += "; " + file.text();
    }
  }
  // The bracket keeps it from ending like the name of a plugin.
  program.id = fmt::format("{}[{}{}]", Program::prefix, fmt::join(parts, ", "), more);
  return program;
}

}  // namespace tourney::host
