#include "run/entries/entries.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "model/contest/fault_text.hpp"
#include "model/text/number.hpp"
#include "plugin/meter/meter.hpp"

namespace tourney::host {

std::vector<Disqualification> disqualified_before_play(const Spec& spec) {
  const EntryFiles& entries = spec.inputs.entries;
  std::vector<Disqualification> all;
  for (const auto& [name, file] : entries.by_name) {
    const auto fault = entries.faults.find(file);
    if (fault != entries.faults.end()) all.push_back({name, "", 0, 0, fault->second, ""});
  }
  return all;
}

std::vector<Disqualification> disqualifications(const Spec& spec, const Results& results) {
  std::vector<Disqualification> all = disqualified_before_play(spec);
  all.insert(all.end(), results.disqualified.begin(), results.disqualified.end());
  return all;
}

std::string short_path(const std::string& file) {
  const std::string relative =
      std::filesystem::path(file).lexically_relative(std::filesystem::current_path());
  return relative.size() < file.size() ? relative : file;
}

std::string faulty_files_text(const EntryFiles& entries) {
  constexpr std::size_t most_lines = 100;
  if (entries.faults.empty()) return "";
  std::string text = entries.faults.size() == 1 ? "1 file cannot play, and is disqualified:"
                                                : grouped(entries.faults.size()) +
                                                      " files cannot play, and are disqualified:";
  std::size_t lines = 0;
  for (const auto& [file, cause] : entries.faults) {
    if (lines++ == most_lines) return text + "\n  and more, which `tourney check` lists";
    text += fmt::format("\n  {}: {}", short_path(file), cause_in_brief(cause));
  }
  return text;
}

std::string time_a_move(const EntryLog& log) {
  if (log.moves == 0) return "";
  const double seconds = log.seconds / static_cast<double>(log.moves);
  if (seconds >= 0.9995) return fmt::format("{:.1f} s", seconds);
  return seconds >= 0.9995e-3 ? fmt::format("{:.3g} ms", seconds * 1e3)
                              : fmt::format("{:.3g} µs", seconds * 1e6);
}

EntryRecords EntryRecords::of(const Plugins& plugins) {
  EntryRecords records;
  for (std::size_t i = 0; plugins.logs() != nullptr && i < plugins.sources().size(); ++i) {
    const Source& source = plugins.sources()[i];
    if (Meter::keeps_log(source)) records.logs[source.name] = plugins.logs()->slots()[i].read();
  }
  return records;
}

void EntryRecords::append(const EntryRecords& later) {
  for (const auto& [source, log] : later.logs) logs[source].append(log);
}

}  // namespace tourney::host
