#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/catalogue.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {

/// One value of a strategy's or a named game's parameter, checked against its type and range.
Value read_value(const Field& field, const ParameterInfo& parameter);

/// Returns the default, and adds it to the resolved spec as if it had been typed in the section.
Value take_default(const Section& section, const ParameterInfo& parameter);

/// As a spec would write it.
std::string value_text(const Value& value, const ParameterInfo& parameter);

/// The values that it takes, such as "0 to 1" or "true or false".
std::string range_text(const ParameterInfo& parameter);

std::vector<std::string_view> names_of(const std::vector<ParameterInfo>& parameters);

}  // namespace tourney::host
