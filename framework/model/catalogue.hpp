#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace tourney::host {

/// A parameter's value. Its type says which member counts, as in `tourney_value`.
struct Value {
  std::int64_t integer = 0;
  double real = 0;
  std::string text;
  bool operator==(const Value&) const = default;
};

/// A copy of `tourney_parameter`.
struct ParameterInfo {
  std::string name;
  std::string help;
  std::uint32_t type = 0;
  bool required = false;
  Value fallback;
  double minimum = 0;
  double maximum = 0;
  std::vector<std::string> choices;
  bool omit_default = false;
};

/// What a plugin says about a strategy, copied out so that the supervisor loads no library.
struct StrategyInfo {
  std::string id;
  std::string summary;
  std::string source;
  std::vector<std::string> tags;
  std::vector<std::string> aliases;
  std::uint32_t needs = 0;
  std::vector<ParameterInfo> parameters;
  /// The file that offers it, as an absolute path, and the hash of that file's bytes.
  std::filesystem::path plugin;
  std::string plugin_hash;

  /// The host's own bit in `needs`, for a strategy with the slow extension.
  static constexpr std::uint32_t needs_slow_calls = 1U << 31U;
  [[nodiscard]] bool slow() const { return (needs & needs_slow_calls) != 0; }
};

/// Every strategy that a spec can name.
using Catalogue = std::vector<std::shared_ptr<const StrategyInfo>>;

}  // namespace tourney::host
