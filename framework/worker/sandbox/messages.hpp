// What a worker and a sandbox say to each other. Each request gets one answer, but the sandbox may
// first ask for keys. The worker trusts nothing that it reads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "model/error.hpp"

namespace tourney::host::sandbox {

/// The variable that makes `serve` a sandbox's process, or a fork server.
inline constexpr const char* role_variable = "TOURNEY_SANDBOX";

enum class Call : std::uint8_t {
  load,
  verify,
  // These are about a strategy.
  measure,
  ask_rounds,
  ask_structure,
  create,
  // These are about a batch.
  prime,
  act,
  observe,
  observe_and_act,
  retire,
  destroy,
  validate,
  describe_table,
  name_probes,
  read_probes,
  screen,
  repeats,
  start_episode,
  watch_changes,
  last_changes,
  describe_policy,
  freeze,
  save,
  load_lane
};

/// A request starts with this. It has no padding, which would carry the worker's memory along.
struct RequestHead {
  Call call;
  /// These three are the worker's GuardSignals.
  bool restart;
  bool witnesses;
  /// Whether the strategy is to be taken without its guard.
  bool unguarded;
  /// The strategy's place in its library, or the batch's number.
  std::uint32_t subject;
  std::uint64_t longest_match;
};

struct AnswerHead {
  enum Kind : std::uint8_t {
    /// The reason follows, and then what the call gives back.
    done,
    /// `value` is a lane. The worker sends its key, with no frame round it.
    needs_key,
    /// The process has ended, and `value` is its status.
    ended,
    over_memory
  };
  Kind kind = done;
  std::uint8_t restart = 0;
  std::uint8_t outside_randomness = 0;
  /// In `observe_and_act`: whether the first of the two failed.
  std::uint8_t observe_failed = 0;
  /// A `tourney_status`.
  std::int32_t value = 0;
};

/// Which functions of the extensions a strategy has, as bits by their Call.
struct Offered {
  std::uint32_t bits = 0;
  std::uint32_t learner = 0;
  [[nodiscard]] bool has(Call call) const { return (bits >> static_cast<int>(call) & 1U) != 0; }
  void add(Call call, bool present) { bits |= (present ? 1U : 0U) << static_cast<int>(call); }
};

/// A Writer and a Reader have the same functions, so that one function in abi_transfer.hpp serves
/// both ways. A message is framed by its length.
class Writer {
 public:
  Writer& start() {
    bytes_.assign(sizeof(std::uint32_t), '\0');
    return *this;
  }
  std::string_view frame() {
    const std::uint32_t size = bytes_.size() - sizeof size;
    std::memcpy(bytes_.data(), &size, sizeof size);
    return bytes_;
  }
  [[nodiscard]] std::string_view body() const {
    return std::string_view(bytes_).substr(sizeof(std::uint32_t));
  }

  void raw(const void* bytes, std::size_t size) {
    if (size > 0) bytes_.append(static_cast<const char*>(bytes), size);
  }
  template <class... T>
  void values(const T&... value) {
    (raw(&value, sizeof value), ...);
  }
  void string(std::string_view text) {
    values(static_cast<std::uint32_t>(text.size()));
    raw(text.data(), text.size());
  }
  /// Each of these pointers may be null.
  void text(const char* text) {
    if (present(text)) string(text);
  }
  template <class T>
  void array(const T* items, std::size_t count) {
    if (present(items)) raw(items, count * sizeof(T));
  }
  template <class T, class Transfer>
  void each(const T* items, std::size_t count, Transfer transfer) {
    if (!present(items)) return;
    for (std::size_t i = 0; i < count; ++i) {
      T item = items[i];
      transfer(item, i);
    }
  }

 private:
  bool present(const void* pointer) {
    bytes_ += static_cast<char>(pointer != nullptr);
    return pointer != nullptr;
  }

  std::string bytes_;
};

/// Throws DamagedData if the bytes run out. Its arrays and texts are in `memory`, and have a block
/// of spare zeros at their end.
class Reader {
 public:
  Reader(std::string_view bytes, std::pmr::memory_resource& memory)
      : bytes_(bytes), memory_(&memory) {}

  /// What is read from now on is to last as long as this memory.
  void keep_in(std::pmr::memory_resource& memory) { memory_ = &memory; }

  void raw(void* to, std::size_t size) { take(size).copy(static_cast<char*>(to), size); }
  template <class... T>
  void values(T&... value) {
    (raw(&value, sizeof value), ...);
  }
  template <class T>
  T value() {
    T read{};
    values(read);
    return read;
  }
  std::string_view string() { return take(value<std::uint32_t>()); }
  void text(const char*& text) {
    text = nullptr;
    if (present()) text = copy<char>(string());
  }
  template <class T>
  void array(const T*& items, std::size_t count) {
    items = nullptr;
    if (present()) items = copy<T>(take(at_most_left(count) * sizeof(T)));
  }
  template <class T, class Transfer>
  void each(const T*& items, std::size_t count, Transfer transfer) {
    items = nullptr;
    if (!present()) return;
    T* const made = zeros<T>(at_most_left(count));
    for (std::size_t i = 0; i < count; ++i) transfer(made[i], i);
    items = made;
  }

 private:
  bool present() { return take(1)[0] != 0; }
  [[nodiscard]] std::size_t at_most_left(std::size_t count) const {
    if (count > bytes_.size()) throw DamagedData("a message is cut short");
    return count;
  }
  std::string_view take(std::size_t size) {
    bytes_.remove_prefix(at_most_left(size));
    return {bytes_.data() - size, size};
  }
  template <class T>
  T* zeros(std::size_t count, std::size_t spare = 0) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some of the arrays hold pointers.
    const std::size_t size = std::max<std::size_t>(count + spare, 1) * sizeof(T);
    return static_cast<T*>(
        std::memset(memory_->allocate(size, alignof(std::max_align_t)), 0, size));
  }
  template <class T>
  T* copy(std::string_view bytes) {
    constexpr std::size_t lane_block = 64;
    T* const made = zeros<T>(bytes.size() / sizeof(T), lane_block);
    std::memcpy(made, bytes.data(), bytes.size());
    return made;
  }

  std::string_view bytes_;
  std::pmr::memory_resource* memory_;
};

/// The length of the frame that these bytes start with, once it has arrived.
inline std::optional<std::size_t> frame_size(std::string_view bytes) {
  std::uint32_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  return sizeof size + std::size_t{size};
}

}  // namespace tourney::host::sandbox
