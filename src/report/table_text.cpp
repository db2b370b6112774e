// Tables run to hundreds of millions of lines, so the text goes through one buffer, with no allocation for a line.
#include "report/table_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/json.hpp"
#include "report/position_text.hpp"
#include "report/row.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t buffer_bytes = 1 << 16;
constexpr std::size_t longest_number = 20;
/// One coordinate is folded into rows of this length.
constexpr std::uint64_t folded_row = 20;
/// Wider grids have their column numbers written downwards, to save room.
constexpr std::uint64_t widest_roomy_grid = 24;

Json json_head(const Game& game, const TableLayout& layout) {
  return Json::object({{"schema", json_schema},
                       {"game", game.name},
                       {"misere", game.is_misere},
                       {"variables", names_of(game.variables)},
                       {"to", layout.to},
                       {"settings", to_json(layout.settings)}});
}

/// An object that is still open, and ends in a comma.
std::string json_opening(const Game& game, const TableLayout& layout) {
  const std::string text = json_head(game, layout).line();
  return text.substr(0, text.rfind('}')) + ',';
}

std::string json_text(const Integer& value) {
  if (!value.is_list()) return '"' + value.to_string() + '"';
  return '[' + joined(mapped(List::unboxed(value).to_values(), json_text), ",") + ']';
}

std::string json_closing(std::uint64_t losing) { return fmt::format("\"losing_count\":\"{}\"}}\n", losing); }

std::string_view value_name(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return "outcome";
    case GAMEPROOF_OPTIMA:
    case ValueKind::Grundy: return operator_of(facts_of(kind).query).name.data();
  }
  return {};
}

}  // namespace

TableText::TableText(const Game& game, TableLayout layout, Sink sink)
    : game_(game),
      layout_(std::move(layout)),
      sink_(std::move(sink)),
      value_name_(value_name(layout_.kind)),
      is_number_(facts_of(layout_.kind).type == Type::Integer),
      buffer_(buffer_bytes) {
  write_opening();
}

void TableText::add(Position position, std::uint32_t value) {
  if (layout_.only_losing && value != 0) return;
  if (is_grid()) {
    write_cell(position, value);
  } else if (layout_.format == TableFormat::Json) {
    write_json(position, value);
  } else {
    write_line(position, value);
  }
  ++positions_;
  losing_ += value == 0 ? 1 : 0;
}

void TableText::add_with_lists(const Values& position, std::uint32_t value) {
  if (layout_.only_losing && value != 0) return;
  const std::vector<std::string> texts =
      layout_.format == TableFormat::Json ? mapped(position, json_text) : mapped(position, &Integer::to_string);
  if (layout_.format == TableFormat::Json) {
    if (positions_ > 0) write(",");
    write(fmt::format("{}[{}]", layout_.only_losing ? "" : "{\"position\":", joined(texts, ",")));
    if (!layout_.only_losing) write_json_value(value);
  } else if (is_picture()) {
    write(fmt::format("{}{}\n", value == 0 ? "lose  " : "win   ", joined(texts)));
  } else {
    write(joined(layout_.format == TableFormat::Csv ? mapped(texts, csv_field) : texts, ","));
    if (!layout_.only_losing) write_value(value);
    write("\n");
  }
  ++positions_;
  losing_ += value == 0 ? 1 : 0;
}

void TableText::flush_lines() {
  const std::size_t last_break = std::string_view(buffer_.data(), buffered_).rfind('\n');
  if (last_break != std::string_view::npos) flush(last_break + 1);
}

void TableText::finish() {
  if (layout_.format == TableFormat::Json) write("]," + json_closing(losing_));
  if (is_picture() && positions_ == 0) {
    write(fmt::format("There is no position up to {}.\n", layout_.to.to_string()));
  } else if (is_picture()) {
    const std::string_view verb = positions_ == 1 || losing_ == 1 ? "loses" : "lose";
    write(fmt::format("{}\n{} of {} {}.\n", is_grid() ? "\n" : "", losing_, counted(positions_, "position"), verb));
  }
  flush(buffered_);
}

void TableText::flush(std::size_t bytes) {
  is_wanted_ = is_wanted_ && sink_({buffer_.data(), bytes});
  buffered_ -= bytes;
  std::memmove(buffer_.data(), buffer_.data() + bytes, buffered_);
}

void TableText::write(std::string_view text) {
  for (const char letter : text) {
    if (buffered_ == buffer_bytes) flush(buffered_);
    buffer_[buffered_++] = letter;
  }
}

void TableText::write(std::uint64_t number) {
  if (buffered_ + longest_number > buffer_bytes) flush(buffered_);
  buffered_ = std::to_chars(buffer_.data() + buffered_, buffer_.data() + buffer_bytes, number).ptr - buffer_.data();
}

void TableText::write(Position position, std::string_view separator) {
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (i > 0) write(separator);
    write(position[i]);
  }
}

void TableText::write_padded(std::string_view text, std::size_t width) {
  for (; width > text.size(); --width) write(" ");
  write(text);
}

void TableText::write_opening() {
  if (layout_.format == TableFormat::Json) {
    write(json_opening(game_, layout_) + (layout_.only_losing ? "\"losing\":[" : "\"positions\":["));
  } else if (layout_.format == TableFormat::Csv) {
    std::vector<std::string> columns = names_of(game_.variables);
    if (!layout_.only_losing) columns.emplace_back(value_name_);
    write(joined(columns, ",") + '\n');
  } else if (is_picture()) {
    const std::string settings = layout_.settings.empty() ? "" : ", with " + settings_text(layout_.settings);
    write(fmt::format("{}({}){}{}: {}\n", game_.name, joined(names_of(game_.variables)),
                      game_.is_misere ? ", misere" : "", settings,
                      is_grid() ? "the player to move loses at each L and wins at each dot"
                                : "the outcome for the player to move\n"));
  }
}

void TableText::write_json(Position position, std::uint32_t value) {
  if (positions_ > 0) write(",");
  write(layout_.only_losing ? "[\"" : "{\"position\":[\"");
  write(position, "\",\"");
  write("\"]");
  if (!layout_.only_losing) write_json_value(value);
}

void TableText::write_json_value(std::uint32_t value) {
  write(value == 0 ? ",\"outcome\":\"lose\"" : ",\"outcome\":\"win\"");
  if (is_number_) {
    write(",\"");
    write(value_name_);
    write("\":\"");
    write(value);
    write("\"");
  }
  write("}");
}

void TableText::write_line(Position position, std::uint32_t value) {
  const bool is_bfile = layout_.format == TableFormat::Bfile;
  if (is_picture()) {
    write(value == 0 ? "lose  " : "win   ");
    write(position, ", ");
  } else if (layout_.only_losing) {
    if (is_bfile) {
      write(positions_ + 1);
      write(" ");
    }
    write(position, ",");
  } else {
    if (is_bfile && positions_ > 0 && position[0] != next_index_ && !gap_) gap_ = next_index_;
    if (is_bfile) next_index_ = position[0] + 1;
    write(position, ",");
    write_value(value);
  }
  write("\n");
}

void TableText::write_value(std::uint32_t value) {
  const bool is_bfile = layout_.format == TableFormat::Bfile;
  write(is_bfile ? " " : ",");
  if (is_bfile || is_number_) {
    write(value);
  } else {
    write(value == 0 ? "lose" : "win");
  }
}

void TableText::write_cell(Position position, std::uint32_t value) {
  const bool is_folded = position.size() == 1;
  const std::uint64_t column = is_folded ? position[0] % folded_row : position.back();
  const std::uint64_t row = is_folded ? position[0] - column : position[position.size() - 2];
  const bool is_new_grid = positions_ == 0 || (position.size() == 3 && position[0] != layer_);
  if (is_new_grid) start_grid(position);
  if (is_new_grid || row != row_) {
    write("\n");
    write_padded(std::to_string(row) + (is_folded ? "+" : ""), label_width_);
    row_ = row;
    column_ = 0;
  }
  write_padded(value == 0 ? "L" : ".", (column + 1 - column_) * cell_width_);
  column_ = column + 1;
}

void TableText::start_grid(Position position) {
  const std::vector<Variable>& variables = game_.variables;
  const std::size_t count = position.size();
  write(positions_ == 0 ? "\n" : "\n\n");
  layer_ = position[0];
  if (count == 3) write(fmt::format("{} = {}\n", variables[0].name, layer_));

  const std::string corner =
      count == 1 ? variables[0].name : variables[count - 2].name + " \\ " + variables.back().name;
  const std::uint64_t last_row = layout_.last[count == 1 ? 0 : count - 2];
  const std::uint64_t last_column = count == 1 ? std::min(last_row, folded_row - 1) : layout_.last.back();
  label_width_ = std::max(corner.size(), std::to_string(last_row).size() + 1);
  cell_width_ = last_column <= widest_roomy_grid ? 3 : 2;
  if (last_column <= widest_roomy_grid) {
    write_padded(corner, label_width_);
    for (std::uint64_t column = 0; column <= last_column; ++column) write_padded(std::to_string(column), cell_width_);
    return;
  }
  std::uint64_t unit = 1;
  while (unit <= last_column / 10) unit *= 10;
  for (; unit > 0; unit /= 10) {
    write_padded(unit == 1 ? corner : "", label_width_);
    for (std::uint64_t column = 0; column <= last_column && is_wanted_; ++column) {
      write_padded(column < unit && unit > 1 ? "" : std::to_string(column / unit % 10), cell_width_);
    }
    if (unit > 1) write("\n");
  }
}

Json count_json(const Game& game, const TableLayout& layout, std::uint64_t losing) {
  return json_head(game, layout).with("losing_count", std::to_string(losing));
}

}  // namespace gameproof::report
