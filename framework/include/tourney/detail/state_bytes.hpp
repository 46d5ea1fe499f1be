// What the bytes of a plain struct show about its state. The SDK copies and compares structs to
// save work, and checks here that their copy constructor and `operator==` cover all of the state.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <tourney/setup.hpp>
#include <type_traits>
#include <vector>

namespace tourney::detail {

template <class S>
concept TakesSetup = std::is_constructible_v<S, const Setup&> && !std::is_aggregate_v<S>;

template <class S>
std::array<char, sizeof(S)> bytes_of(S player) {
#if __has_builtin(__builtin_clear_padding)
  __builtin_clear_padding(&player);
#endif
  std::array<char, sizeof(S)> bytes{};
  if constexpr (!std::is_empty_v<S>) std::memcpy(bytes.data(), &player, sizeof(S));
  return bytes;
}

/// A struct built in zeroed memory, so that what its constructor leaves alone reads as zero.
template <class S>
class Zeroed {
 public:
  static constexpr std::size_t words = (sizeof(S) + 7) / 8;

  template <class... Args>
  __attribute__((noinline)) explicit Zeroed(const Args&... arguments) {
    // The barrier stops the compiler from dropping the zeros as dead stores.
    asm volatile("" : : "r"(storage_.get()) : "memory");
    player_ = new (storage_.get()) S(arguments...);
  }
  Zeroed(const Zeroed&) = delete;
  Zeroed& operator=(const Zeroed&) = delete;
  ~Zeroed() { player_->~S(); }

  S& operator*() const { return *player_; }
  [[nodiscard]] std::vector<std::uint64_t> read() const {
    std::vector<std::uint64_t> values(words);
    if constexpr (std::is_trivially_copyable_v<S>) {
      std::memcpy(values.data(), bytes_of(*player_).data(), sizeof(S));
    } else {
      std::memcpy(values.data(), storage_->bytes, sizeof(S));
    }
    return values;
  }

 private:
  struct Storage {
    alignas(S) std::byte bytes[sizeof(S)];
  };
  std::unique_ptr<Storage> storage_ = std::make_unique<Storage>();
  S* player_;
};

/// Whether a copy of the struct shares something that a second construction would have of its own:
/// memory behind a pointer, or a random seed.
template <class S>
bool copies_share_state(const Setup& setup) {
  if constexpr (alignof(S) < alignof(void*) || !std::is_copy_constructible_v<S>) {
    return false;
  } else {
    const auto construct = [](const Setup& from) {
      if constexpr (TakesSetup<S>) {
        return Zeroed<S>(from);
      } else {
        return Zeroed<S>();
      }
    };
    Setup::Kept kept;
    const Zeroed<S> first = construct(setup.keeping_in(kept));
    kept.next = 0;
    const auto second = construct(setup.keeping_in(kept)).read();
    const auto copy = Zeroed<S>(*first).read();
    const auto original = first.read();
    for (std::size_t i = 0; i < original.size(); ++i) {
      if (copy[i] == original[i] && second[i] != original[i]) return true;
    }
    return false;
  }
}

/// Whether two structs differ in a plain member or in the length of a vector. The words in which
/// two copies of one struct differ are its owning pointers, and are not compared.
template <class S>
bool visibly_differ(const S& a, const S& b) {
  const Zeroed<S> kept_alive(a);
  const auto one = kept_alive.read();
  const auto twin = Zeroed<S>(a).read();
  const auto other = Zeroed<S>(b).read();
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] == twin[i] && one[i] != other[i]) return true;
    // A freshly copied vector is three pointers: begin, end, and a capacity equal to end.
    const bool vector = i + 2 < one.size() && one[i] < one[i + 1] && one[i + 1] == one[i + 2] &&
                        one[i] != twin[i] && one[i + 1] - one[i] == twin[i + 1] - twin[i];
    if (vector && one[i + 1] - one[i] != other[i + 1] - other[i]) return true;
  }
  return false;
}

template <class S>
bool same_state(const S& a, const S& b) {
  if constexpr (std::is_trivially_copyable_v<S>) {
    return bytes_of(a) == bytes_of(b);
  } else {
    return a == b && !visibly_differ(a, b);
  }
}

}  // namespace tourney::detail
