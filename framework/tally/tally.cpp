#include "tally/tally.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/error.hpp"

namespace tourney::host {
namespace {

__extension__ using Bits = unsigned __int128;

// A probe's value is summed as a whole part and a fraction of this many bits. A billion of either
// fit in a cell.
constexpr int fraction_bits = 90;
constexpr double largest_probe = 0x1p90;
constexpr std::size_t most_cells = std::size_t{1} << 23U;

[[noreturn]] void damaged() { throw DamagedData("a stored tally is damaged"); }

/// The whole part of digits * 2^power, modulo 2^128.
Bits shifted(std::uint64_t digits, int power) {
  if (power >= 128) return 0;
  return power >= 0 ? Bits{digits} << power : digits >> std::min(-power, 63);
}

void add(std::vector<Count>& sums, const std::vector<Count>& more) {
  if (sums.size() != more.size()) damaged();
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (__builtin_add_overflow(sums[i], more[i], &sums[i])) damaged();
  }
}

// The stored form is LEB128 numbers. Cells carry their sign in the low bit, and a 0 is followed by
// how many more zeros there are.
template <class Unsigned>
char* write(char* out, Unsigned number) {
  for (; number >= 0x80; number >>= 7U) *out++ = static_cast<char>(number | 0x80U);
  *out = static_cast<char>(number);
  return out + 1;
}

char* write(char* out, const std::vector<Count>& cells) {
  out = write(out, cells.size());
  for (const Count *cell = cells.data(), *end = cell + cells.size(); cell != end;) {
    const Count value = *cell++;
    if (value == 0) {
      const Count* const first = cell;
      while (end - cell >= 4 && (cell[0] | cell[1] | cell[2] | cell[3]) == 0) cell += 4;
      while (cell != end && *cell == 0) ++cell;
      *out = 0;
      out = write(out + 1, static_cast<std::size_t>(cell - first));
    } else if (static_cast<Bits>(value) < 1ULL << 63U) {
      out = write(out, 2 * static_cast<std::uint64_t>(value));
    } else {
      out = write(out, static_cast<Bits>(value) << 1U ^ static_cast<Bits>(value >> 127));
    }
  }
  return out;
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  Bits number() {
    // Most numbers have a byte or two, and need no wide arithmetic.
    if (rest_.size() >= 2) {
      const auto first = static_cast<unsigned char>(rest_[0]);
      const auto second = static_cast<unsigned char>(rest_[1]);
      if ((first & second & 0x80U) == 0) {
        const unsigned more = first >> 7U;
        rest_.remove_prefix(1 + more);
        return (first & 0x7FU) | (second << 7U) * more;
      }
    }
    Bits number = 0;
    for (unsigned shift = 0; shift < 128 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      number |= static_cast<Bits>(byte & 0x7FU) << shift;
      if (byte < 0x80) return number;
    }
    damaged();
  }

  std::size_t size(std::size_t most) {
    const Bits size = number();
    if (size > most) damaged();
    return static_cast<std::size_t>(size);
  }

  std::vector<Count> cells() {
    std::vector<Count> cells(size(cells_left_), 0);
    cells_left_ -= cells.size();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Bits bits = number();
      cells[i] = static_cast<Count>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U);
      if (bits == 0) i += size(cells.size() - i - 1);
    }
    return cells;
  }

  std::string text() {
    const std::size_t length = size(rest_.size());
    if (length > rest_.size()) damaged();
    std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return text;
  }

  [[nodiscard]] bool done() const { return rest_.empty(); }

 private:
  std::string_view rest_;
  std::size_t cells_left_ = most_cells;
};

}  // namespace

void ProbeSums::add(std::size_t point, double value) {
  if (!(std::abs(value) < largest_probe)) return;
  // Read from its bits, since converting a double to 128 bits takes a slow library call.
  const auto bits = std::bit_cast<std::uint64_t>(std::abs(value));
  const std::uint64_t digits = bits % (1ULL << 52U) + (1ULL << 52U);
  const int power = static_cast<int>(bits >> 52U) - 1075;
  const auto whole = static_cast<Count>(shifted(digits, power));
  const auto fraction =
      static_cast<Count>(shifted(digits, power + fraction_bits) % (Bits{1} << fraction_bits));
  Count* const sums = &cells[point * cells_per_point];
  sums[0] += 1;
  sums[1] += value < 0 ? -whole : whole;
  sums[2] += value < 0 ? -fraction : fraction;
}

double ProbeSums::mean(std::size_t point) const {
  const Count* const sums = &cells[point * cells_per_point];
  const long double fraction = std::ldexp(static_cast<long double>(sums[2]), -fraction_bits);
  return static_cast<double>((static_cast<long double>(sums[1]) + fraction) / sums[0]);
}

Tally& Tally::operator+=(const Tally& other) {
  if (other.cells.empty()) return *this;
  if (cells.empty()) return *this = other;
  if (probes.size() != other.probes.size()) damaged();
  add(cells, other.cells);
  for (std::size_t i = 0; i < probes.size(); ++i) add(probes[i].cells, other.probes[i].cells);
  return *this;
}

Tally& Tally::operator*=(std::uint64_t times) {
  for (Count& cell : cells) cell *= times;
  for (ProbeSums& probe : probes) {
    for (Count& cell : probe.cells) cell *= times;
  }
  return *this;
}

std::string Tally::encode() const {
  constexpr std::size_t longest_number = 19;
  std::size_t most = longest_number * (1 + cells.size());
  for (const ProbeSums& probe : probes)
    most += longest_number * (3 + probe.cells.size()) + probe.name.size();
  thread_local std::vector<char> buffer;
  if (buffer.size() < most) buffer.resize(most);
  char* out = write(buffer.data(), cells);
  for (const ProbeSums& probe : probes) {
    out = write(write(out, probe.seat), probe.name.size());
    out = write(std::copy(probe.name.begin(), probe.name.end(), out), probe.cells);
  }
  return {buffer.data(), out};
}

Tally Tally::decode(std::string_view bytes) {
  Reader reader(bytes);
  Tally tally{reader.cells(), {}};
  while (!reader.done()) {
    tally.probes.push_back(
        {static_cast<std::uint32_t>(reader.size(UINT32_MAX)), reader.text(), reader.cells()});
  }
  return tally;
}

}  // namespace tourney::host
