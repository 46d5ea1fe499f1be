#pragma once

#include <cereal/cereal.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <string>
#include <string_view>

#include "model/error.hpp"

/// Structs as bytes, for workers, ranks and the journal. A struct takes part through cereal's
/// `void serialize(auto& archive) { archive(members...); }`.
namespace tourney::host {

/// cereal's own binary archives go through iostreams, and trust any length that they read.
struct Packer : cereal::OutputArchive<Packer, cereal::AllowEmptyClassElision> {
  Packer() : OutputArchive(this) {}
  std::string bytes;
};

struct Unpacker : cereal::InputArchive<Unpacker, cereal::AllowEmptyClassElision> {
  explicit Unpacker(std::string_view input) : InputArchive(this), bytes(input) {}
  void expect(std::uint64_t size) const {
    if (size > bytes.size()) throw DamagedData("a record is cut short");
  }
  std::string_view take(std::size_t size) {
    expect(size);
    bytes.remove_prefix(size);
    return {bytes.data() - size, size};
  }
  void read(void* to, std::size_t size) { take(size).copy(static_cast<char*>(to), size); }
  std::string_view bytes;
};

template <class T>
concept Number = std::is_arithmetic_v<T>;

template <Number T>
void save(Packer& out, const T& value) {
  out.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}
template <Number T>
void load(Unpacker& in, T& value) {
  std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T> raw{};
  in.read(&raw, sizeof raw);
  value = raw;
}
template <class T>
void save(Packer& out, const cereal::BinaryData<T>& block) {
  out.bytes.append(static_cast<const char*>(block.data), block.size);
}
template <class T>
void load(Unpacker& in, cereal::BinaryData<T>& block) {
  in.read(block.data, block.size);
}
template <class T>
void save(Packer& out, const cereal::SizeTag<T>& tag) {
  out(static_cast<std::uint32_t>(tag.size));
}
template <class T>
void load(Unpacker& in, cereal::SizeTag<T>& tag) {
  std::uint32_t size = 0;
  in(size);
  in.expect(size);
  tag.size = size;
}
template <class T>
void save(Packer& out, const cereal::NameValuePair<T>& pair) {
  out(pair.value);
}
template <class T>
void load(Unpacker& in, cereal::NameValuePair<T>& pair) {
  in(pair.value);
}

}  // namespace tourney::host

CEREAL_SETUP_ARCHIVE_TRAITS(tourney::host::Unpacker, tourney::host::Packer)

namespace tourney::host {

template <class T>
std::string pack(const T& value) {
  Packer out;
  out(value);
  return std::move(out.bytes);
}

/// Throws DamagedData if the bytes run out.
template <class T>
T unpack(std::string_view bytes) {
  T value{};
  Unpacker in(bytes);
  in(value);
  return value;
}

}  // namespace tourney::host
