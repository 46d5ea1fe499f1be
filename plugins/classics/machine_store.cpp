#include "machine_store.hpp"

#include <utility>

namespace classics {

std::shared_ptr<MachineStore> MachineStore::lasting() {
  constexpr std::size_t most_states = 150'000;
  constexpr std::size_t most_addresses = 20'000;
  static const auto store = std::make_shared<MachineStore>();
  if (store.use_count() > 1) return std::make_shared<MachineStore>();
  if (store->cooperation.size() > most_states || store->by_address_.size() > most_addresses) {
    store->cooperation.clear();
    store->thresholds.clear();
    store->next.clear();
    store->by_text_.clear();
    store->by_address_.clear();
  }
  return store;
}

MachineStore::Entry MachineStore::append(const Machine& machine) {
  const auto start = static_cast<PackedState>(next.size());
  const auto pack = [&](std::uint32_t state) -> PackedState {
    const double chance = machine[state].cooperation;
    return start + 4 * state + (chance == 1 ? 0 : chance == 0 ? defects_bit : uncertain_bit);
  };
  // Room comes first, so that running out of memory cannot leave the tables out of step.
  const auto make_room = [](auto& table, std::size_t more) {
    if (table.size() + more > table.capacity()) table.reserve(2 * table.size() + more);
  };
  make_room(cooperation, machine.size());
  make_room(thresholds, machine.size());
  make_room(next, 4 * machine.size());
  Entry entry{pack(0), machine.size()};
  for (const State& state : machine) {
    entry.certain &= state.cooperation == 0 || state.cooperation == 1;
    cooperation.push_back(state.cooperation);
    thresholds.push_back(static_cast<Threshold>(state.cooperation * (1 << threshold_bits)));
    for (const std::uint32_t target : state.next) next.push_back(pack(target));
  }
  return entry;
}

MachineStore::Entry MachineStore::find(std::string_view short_text, std::string_view long_text,
                                       const std::function<Machine()>& build) {
  const auto*& seen = by_address_[long_text.data()];
  if (seen == nullptr || seen->first.size() != long_text.size() + 1 + short_text.size() ||
      !seen->first.starts_with(long_text) || !seen->first.ends_with(short_text) ||
      seen->first[long_text.size()] != '\0') {
    std::string key = (std::string(long_text) += '\0') += short_text;
    const auto known = by_text_.find(key);
    seen = &*(known != by_text_.end() ? known
                                      : by_text_.emplace(std::move(key), append(build())).first);
  }
  return seen->second;
}

}  // namespace classics
