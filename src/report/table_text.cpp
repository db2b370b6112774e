#include "report/table_text.hpp"

#include <fmt/core.h>

#include "core/list.hpp"
#include "core/players.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/position_text.hpp"
#include "report/table_summary.hpp"

namespace gameproof::report {
namespace {

std::string json_text(const Integer& value) {
  if (!value.is_list()) return '"' + value.to_string() + '"';
  return '[' + joined(mapped(List::unboxed(value).to_values(), json_text), ",") + ']';
}

/// As a column of CSV and a field of JSON.
std::string_view value_name(const TableLayout& layout) {
  if (layout.has_term()) return "value";
  return layout.kind == ValueKind::Grundy ? "grundy" : "outcome";
}

std::string legend(const Game& game, const TableLayout& layout) {
  if (layout.has_term()) return fmt::format("the values of {}", printable(layout.term));
  if (layout.shows_numbers()) return "the Grundy values";
  const std::string_view player = game.players.empty() ? "the player to move" : "the player who starts";
  if (!layout.is_grid()) return fmt::format("the outcome for {}\n", player);
  if (!has_draws(game)) return fmt::format("{} loses at each L and wins at each dot", player);
  return fmt::format("{} loses at each L, wins at each dot and draws at each D", player);
}

}  // namespace

TableText::TableText(const Game& game, const TableLayout& layout, TextBuffer& text)
    : game_(game), layout_(layout), text_(text) {
  if (layout.is_grid()) grid_.emplace(layout, text);
  if (layout.format == TableFormat::Grid) values_.emplace(layout);
  write_opening();
}

void TableText::add(std::size_t mover, Position position, const TableCell& cell) {
  if (layout_.only_losing && !layout_.loses(cell)) return;
  if (values_) return values_->add(mover, position, cell);
  if (grid_) return grid_->add(mover, position, mark(cell));
  if (layout_.format == TableFormat::Bfile) return write_bfile_line(position[0], cell);
  const std::string_view quote = layout_.format == TableFormat::Json ? "\"" : "";
  write_entry(mover, cell, [&](std::string_view separator) {
    for (std::size_t i = 0; i < position.size(); ++i) {
      if (i > 0) text_.write(separator);
      text_.write(quote);
      text_.write_number(position[i]);
      text_.write(quote);
    }
  });
}

void TableText::add_with_lists(std::size_t mover, const Values& position, const TableCell& cell) {
  if (layout_.only_losing && !layout_.loses(cell)) return;
  std::vector<std::string> texts =
      layout_.format == TableFormat::Json ? mapped(position, json_text) : mapped(position, &Integer::to_string);
  if (layout_.format == TableFormat::Csv) texts = mapped(texts, csv_field);
  write_entry(mover, cell, [&](std::string_view separator) { text_.write(joined(texts, separator)); });
}

void TableText::finish(const TableCounts& counts) {
  if (layout_.format == TableFormat::Json) {
    text_.write("]," + Json::object(json_counts(game_, layout_, counts)).line().substr(1));
  } else if ((layout_.is_picture() || values_) && counts.total(&Counts::positions) == 0) {
    text_.write(fmt::format("There is no position up to {}.\n", to_string(layout_.to)));
  } else if (values_) {
    values_->write(text_);
  } else if (layout_.is_picture()) {
    text_.write((grid_ ? "\n\n" : "\n") + summary_text(game_, layout_, counts));
  }
  text_.flush();
}

void TableText::write_opening() {
  if (layout_.format == TableFormat::Json) {
    const std::string head = Json::object(json_head(game_, layout_)).line();
    text_.write(head.substr(0, head.rfind('}')) + (layout_.only_losing ? ",\"losing\":[" : ",\"positions\":["));
  } else if (layout_.format == TableFormat::Csv) {
    std::vector<std::string> columns = layout_.coordinates;
    if (!layout_.movers.empty()) columns.insert(columns.begin(), "mover");
    if (!layout_.only_losing) columns.emplace_back(value_name(layout_));
    text_.write(joined(columns, ",") + '\n');
  } else if (layout_.is_picture() || values_) {
    const std::string settings = layout_.settings.empty() ? "" : ", with " + settings_text(layout_.settings);
    text_.write(fmt::format("{}({}){}{}: {}\n", game_.name, joined(layout_.coordinates),
                            game_.is_misere ? ", misere" : "", settings, legend(game_, layout_)));
  }
}

template <typename Write>
void TableText::write_entry(std::size_t mover, const TableCell& cell, const Write& write_position) {
  if (layout_.format == TableFormat::Json) return write_json(mover, cell, write_position);
  if (layout_.is_picture()) {
    text_.write(fmt::format("{:<6}", cell.state == CellState::Known ? outcome_word(cell) : mark(cell)));
    write_mover(mover, ", ");
    write_position(", ");
    return text_.write("\n");
  }
  write_mover(mover, ",");
  write_position(",");
  if (layout_.only_losing) return text_.write("\n");
  text_.write(",");
  if (layout_.shows_numbers() && cell.state == CellState::Known) {
    text_.write_number(cell.value);
  } else {
    text_.write(outcome_word(cell));
  }
  text_.write("\n");
}

template <typename Write>
void TableText::write_json(std::size_t mover, const TableCell& cell, const Write& write_position) {
  if (entries_++ > 0) text_.write(",");
  const bool is_object = !layout_.only_losing || !layout_.movers.empty();
  if (is_object) {
    text_.write(layout_.movers.empty() ? "{" : "{\"mover\":\"");
    write_mover(mover, "\",");
    text_.write("\"position\":");
  }
  text_.write("[");
  write_position(",");
  text_.write("]");
  if (!layout_.only_losing) write_json_value(cell);
  if (is_object) text_.write("}");
}

void TableText::write_json_value(const TableCell& cell) {
  const bool is_known = cell.state == CellState::Known;
  if (!layout_.has_term() || !is_known) {
    text_.write(layout_.has_term() ? R"(,"value":null,"state":")" : R"(,"outcome":")");
    text_.write(outcome_word(cell));
    text_.write("\"");
  }
  if (layout_.shows_numbers() && is_known) {
    text_.write(",\"");
    text_.write(value_name(layout_));
    text_.write("\":\"");
    text_.write_number(cell.value);
    text_.write("\"");
  }
}

void TableText::write_bfile_line(std::uint64_t position, const TableCell& cell) {
  if (cell.state != CellState::Known) return;
  if (!layout_.only_losing && entries_ > 0 && position != next_index_ && !gap_) gap_ = next_index_;
  next_index_ = position + 1;
  ++entries_;
  text_.write_number(layout_.only_losing ? entries_ : position);
  text_.write(" ");
  text_.write_number(layout_.only_losing ? Integer(position) : cell.value);
  text_.write("\n");
}

void TableText::write_mover(std::size_t mover, std::string_view separator) {
  if (layout_.movers.empty()) return;
  text_.write(layout_.movers[mover]);
  text_.write(separator);
}

std::string_view TableText::outcome_word(const TableCell& cell) const {
  if (cell.state != CellState::Known) return word_for(cell.state);
  return word_of(layout_.outcome_of(cell));
}

std::string_view TableText::mark(const TableCell& cell) const {
  if (cell.state != CellState::Known) return "?";
  switch (layout_.outcome_of(cell)) {
    case Outcome::Loss: return "L";
    case Outcome::Win: return ".";
    case Outcome::Draw: return "D";
  }
  return {};
}

}  // namespace gameproof::report
