#include <fmt/format.h>

#include "cli/publish.hpp"

namespace tourney::host::cli {
namespace {

/// `tourney.load` asks for these, so that pandas keeps a name such as 007 as text.
Status print_text_columns(const Arguments& /*arguments*/) {
  for (const TableSchema* table : result_tables()) {
    fmt::print("{}", table->file);
    for (const Column& column : table->columns()) {
      if (column.type != ColumnType::number) fmt::print(" {}", column.name);
    }
    fmt::print("\n");
  }
  return done;
}

const bool offered = offer({.name = "text-columns",
                            .summary = "List each result table with its columns of text.",
                            .run = print_text_columns});

}  // namespace
}  // namespace tourney::host::cli
