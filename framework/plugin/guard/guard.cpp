#include "plugin/guard/guard.hpp"

#include "match/abi_size.hpp"
#include "plugin/guard/outside_calls.hpp"
#include "plugin/guard/proxy.hpp"

namespace tourney::host {

const tourney_strategy& Guard::original() const { return *library->original().strategies[index]; }

tourney_lane_bytes Guard::footprint(tourney_setup setup) const {
  const auto* functions = extension<tourney_footprint>(TOURNEY_EXT_FOOTPRINT);
  setup.strategy = &original();
  setup.lanes = 1;
  return functions != nullptr ? functions->measure(&setup) : tourney_lane_bytes{};
}

void Guard::separate(Separation least) {
  if (!library->can_copy()) least = Separation::own_batch;
  if (least <= separation) return;
  separation = least;
  batches = 0;
  GuardSignals::restart = true;
}

void Guard::count_as_random() {
  if (!std::exchange(always_random, true)) GuardSignals::restart = true;
}

GuardedLibrary::GuardedLibrary(LibraryImage image) : image_(std::move(image)) {
  const std::uint64_t calls = outside_calls();
  first_ = shared_ = fresh_copy();
  original_ = &first_->library();
  make_guards();
  // What it drew as it loaded, such as a seed, must be drawn again for each match.
  const bool drew = outside_calls() != calls;
  for (Guard& guard : guards_) {
    guard.always_random = drew || image_->names_random_device;
    if (guard.always_random)
      guard.separation = drew ? Separation::own_library : Separation::own_batch;
  }
}

GuardedLibrary::GuardedLibrary(const tourney_library& original) : original_(&original) {
  make_guards();
}

void GuardedLibrary::make_guards() {
  for (std::uint32_t i = 0; i < original_->strategy_count; ++i) {
    Guard& guard = guards_.emplace_back(Guard{known_members(*original_->strategies[i]), this, i});
    guard.proxy.data = &guard;
    route_through_guard(guard.proxy);
    proxies_.add(guard.proxy);
  }
}

const tourney_library& GuardedLibrary::unguarded() {
  if (!can_copy()) return *original_;
  if (!unwatched_) unwatched_ = std::make_shared<LibraryCopy>(*image_, false);
  return unwatched_->library();
}

std::shared_ptr<LibraryCopy> GuardedLibrary::witness_copy(bool renew) {
  if (renew || (witness_ && witness_->initialised_late)) witness_.reset();
  return unchanged(witness_);
}

std::shared_ptr<LibraryCopy> GuardedLibrary::fresh_copy() const {
  return can_copy() ? std::make_shared<LibraryCopy>(*image_) : nullptr;
}

std::shared_ptr<LibraryCopy> GuardedLibrary::unchanged(std::shared_ptr<LibraryCopy>& copy) const {
  if (!copy || copy->memory.changed()) copy = fresh_copy();
  return copy;
}

}  // namespace tourney::host
