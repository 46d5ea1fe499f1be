#include "match/kernels/simd.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>
#include <strings.h>

#include "match/kernels/kernels.hpp"
#include "model/error.hpp"

namespace tourney::host {
namespace {

// Highway reports only the chosen target once one is forced, so the list is read first and kept.
const std::vector<std::int64_t>& targets() {
  static const std::vector<std::int64_t> all = hwy::SupportedAndGeneratedTargets();
  return all;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_instruction_set(std::string_view name) {
  std::string known;
  for (const std::int64_t target : targets()) {
    if (strcasecmp(std::string(name).c_str(), hwy::TargetName(target)) == 0) {
      return hwy::SetSupportedTargetsForTest(target);
    }
    known += fmt::format(" {}", hwy::TargetName(target));
  }
  throw SpecError(fmt::format("there is no instruction set '{}' here, only:{}", name, known));
}

std::uint32_t vector_bits() {
  const std::int64_t target = kernels::Kernels::target();
  return target == HWY_AVX3 ? 512 : target == HWY_AVX2 ? 256 : 0;
}

std::string instruction_set() { return hwy::TargetName(kernels::Kernels::target()); }

}  // namespace tourney::host
