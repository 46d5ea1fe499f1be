#include "spec/series.hpp"

#include <fmt/format.h>
#include <tourney/random.h>

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <limits>
#include <set>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"

namespace tourney::host {
namespace {

using SeriesInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                    boost::multiprecision::et_off>;

/// A sample of reals is drawn from a grid with at least ten to this power of points.
constexpr std::int64_t sample_digits = 9;

SeriesInteger in_units(const Decimal& number, std::int64_t exponent) {
  if (number.digits.empty()) return 0;
  const SeriesInteger size(number.digits + std::string(number.exponent - exponent, '0'));
  return number.negative ? -size : size;
}

std::string text_of(const SeriesInteger& units, std::int64_t exponent) {
  std::string digits = abs(units).str();
  if (const std::size_t places = -exponent; places > 0) {
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    digits.insert(digits.size() - places, 1, '.');
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
  }
  return units < 0 ? "-" + digits : digits;
}

Decimal read_decimal(const Field& field) {
  const std::string& text = field.text();
  try {
    Decimal number = Decimal::parse(field.name(), text);
    const std::int64_t exponent = std::min<std::int64_t>(number.exponent, 0);
    // Readers of JSON would round a long number.
    const std::string plain = text_of(in_units(number, exponent), exponent);
    field.resolve_as(plain,
                     plain.size() > 15 ? ResolvedNode::Kind::text : ResolvedNode::Kind::literal);
    return number;
  } catch (const SpecError& cause) {
    throw field.node()->location.error(cause.what());
  }
}

/// Evenly spaced numbers, held exactly as multiples of ten to the `exponent`.
struct Grid {
  SeriesInteger first;
  SeriesInteger step;
  SeriesInteger size;
  std::int64_t exponent = 0;
  /// About the length of the longest.
  std::size_t digits = 0;
};

Grid read_grid(const Section& range, bool continuous) {
  const Decimal from = read_decimal(range.required("from"));
  const Decimal to = read_decimal(range.required("to"));
  const std::int64_t finest = std::min({from.exponent, to.exponent, std::int64_t{0}});
  const SeriesInteger span = in_units(to, finest) - in_units(from, finest);
  Decimal step{false, "1"};
  if (const auto given = range.find("step")) {
    step = read_decimal(*given);
    if (step.digits.empty()) throw given->error("it cannot be 0");
  } else if (range.find("sample") && (continuous || finest < 0)) {
    step.exponent = finest + std::ssize(abs(span).str()) - 1 - sample_digits;
  } else if (finest < 0) {
    throw range.field().error("'step' is missing; only a range of whole numbers can leave it out");
  }
  if (span != 0 && (span < 0) != step.negative) {
    throw range.field().error("steps from 'from' never reach 'to'");
  }
  const std::int64_t exponent = std::min(finest, step.exponent);
  const SeriesInteger first = in_units(from, exponent);
  const SeriesInteger last = in_units(to, exponent);
  const SeriesInteger stride = in_units(step, exponent);
  return {first, stride, (last - first) / stride + 1, exponent,
          std::max({first.str().size(), last.str().size(), static_cast<std::size_t>(-exponent)})};
}

/// `count` distinct numbers below `size`, uniformly. A larger sample with the same seed holds the
/// smaller one.
std::set<SeriesInteger> draw(std::size_t count, const SeriesInteger& size, std::uint64_t seed) {
  const std::size_t bits = msb(size) + 1;
  const std::uint64_t key = tourney_random_mix(seed);
  std::set<SeriesInteger> drawn;
  for (std::uint64_t word = 0; drawn.size() < count;) {
    SeriesInteger candidate = tourney_random_word(key, word++) >> (63 - (bits - 1) % 64);
    for (std::size_t filled = 64; filled < bits; filled += 64) {
      candidate <<= 64;
      candidate |= tourney_random_word(key, word++);
    }
    if (candidate < size) drawn.insert(std::move(candidate));
  }
  return drawn;
}

std::vector<Field> read_range(const Field& field, const SeriesOptions& options) {
  const Section range(field, {"sample", "from", "to", "step", "seed"});
  const Grid grid = read_grid(range, options.continuous);
  const auto sample = range.find("sample");
  constexpr auto any = std::numeric_limits<std::uint64_t>::max();
  const SeriesInteger wanted = sample ? SeriesInteger(sample->whole(1, any)) : grid.size;
  if (wanted > options.most_values) throw field.error(options.limit_message);
  const auto count = wanted.convert_to<std::size_t>();
  // Each is kept as a parameter, and again in a name.
  if (2 * count * grid.digits > limits::entrant_bytes) {
    throw field.error(
        fmt::format("the values pass the limit of {} bytes", grouped(limits::entrant_bytes)));
  }
  std::vector<Field> values;
  values.reserve(count);
  const auto add = [&](const SeriesInteger& index) {
    values.emplace_back(Node::scalar(text_of(grid.first + grid.step * index, grid.exponent),
                                     field.node()->location),
                        field.name());
  };
  if (sample) {
    if (wanted > grid.size) {
      throw sample->error(
          fmt::format("the range has only {} values; widen it, or give a 'step'", grid.size.str()));
    }
    for (const SeriesInteger& index : draw(count, grid.size, range.get("seed", "0").whole(0, any)))
      add(index);
  } else {
    if (const auto seed = range.find("seed")) throw seed->error("only a 'sample' has a seed");
    for (std::size_t index = 0; index < count; ++index) add(index);
  }
  return values;
}

/// YAML reads `[1,5, 2,5]` as four numbers, where the user may have meant 1.5 and 2.5.
void refuse_decimal_commas(const Field& list) {
  const std::vector<NodePtr>& items = list.node()->values;
  if (items.empty() || std::all_of(items.begin() + 1, items.end(),
                                   [](const NodePtr& item) { return item->after_bare_comma; })) {
    return;
  }
  for (std::size_t i = 1; i < items.size(); ++i) {
    const std::string joined = items[i - 1]->text + "," + items[i]->text;
    if (items[i]->after_bare_comma && joined.find_first_not_of("-0123456789,") == joined.npos) {
      throw list.as(items[i]).error(shown(joined) +
                                    " is ambiguous: write a decimal point for one number, or a "
                                    "space after the comma for two");
    }
  }
}

}  // namespace

bool is_series(const Node& node) {
  constexpr std::array keys{"each", "from", "to", "step", "sample"};
  return std::any_of(keys.begin(), keys.end(), [&](const char* key) { return node.find(key); });
}

std::vector<Field> read_series(const Field& field, const SeriesOptions& options) {
  if (field.is_map() && !field.node()->find("each")) return read_range(field, options);
  const Field list =
      field.is_map() ? Section(field, {"each"}).required("each").named(field.name()) : field;
  std::vector<Field> values = list.items();
  if (values.empty()) throw list.error("the list is empty");
  if (values.size() > options.most_values) throw list.error(options.limit_message);
  refuse_decimal_commas(list);
  return values;
}

}  // namespace tourney::host
