#include "report/latex/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "report/latex/inline_text.hpp"
#include "report/math/writers.hpp"

namespace gameproof::report {
namespace {

// Widths are in characters, with the gap after the column.
constexpr std::size_t table_width = 84;
constexpr std::size_t column_gap = 2;
constexpr std::size_t narrowest_wrapped = 16;

std::size_t phrase_width(const Phrase& phrase) {
  constexpr std::size_t number_after_link = 5;
  if (phrase.style == Style::Math) return to_tex(*phrase.formula, TexDialect::Latex).size();
  return phrase.text.size() + (phrase.style == Style::Link ? number_after_link : 0);
}

std::size_t cell_width(const Text& cell) {
  std::size_t width = 0;
  for (const Phrase& phrase : cell) width += phrase_width(phrase);
  return width;
}

/// A row cannot be broken between pages, so a cell must not be as tall as one.
Text shortened_cell(const Text& cell) {
  std::size_t room = 500;
  Text kept;
  for (Phrase phrase : cell) {
    if (phrase_width(phrase) > room) {
      while (room > 0 && room < phrase.text.size() && utf8_length(phrase.text.substr(room)) == 0) --room;
      phrase.text.resize(std::min(room, phrase.text.size()));
      if (phrase.style != Style::Math) kept.push_back(std::move(phrase));
      append(kept, "…");
      break;
    }
    room -= phrase_width(phrase);
    kept.push_back(std::move(phrase));
  }
  return kept;
}

std::vector<std::size_t> column_widths(const Grid& grid) {
  std::vector<std::size_t> widths;
  for (std::size_t i = 0; i < grid.header.size(); ++i) {
    std::size_t width = grid.header[i].size();
    for (const std::vector<Text>& row : grid.rows) width = std::max(width, cell_width(row[i]));
    widths.push_back(std::min(width + column_gap, table_width));
  }
  const std::vector<std::size_t> wanted = widths;
  // A column with more to say stays wider.
  const auto slack = [&](std::size_t i) {
    return widths[i] > narrowest_wrapped ? widths[i] * widths[i] / wanted[i] : 0;
  };
  while (std::accumulate(widths.begin(), widths.end(), std::size_t{0}) > table_width) {
    std::size_t loosest = 0;
    for (std::size_t i = 1; i < widths.size(); ++i) loosest = slack(i) > slack(loosest) ? i : loosest;
    if (slack(loosest) == 0) break;
    --widths[loosest];
  }
  return widths;
}

/// The first column, and as many of those from `next` on as fit beside it.
std::vector<std::size_t> take_columns(const std::vector<std::size_t>& widths, std::size_t& next) {
  std::vector<std::size_t> columns = {0};
  std::size_t total = widths[0];
  while (next < widths.size() && (columns.size() == 1 || total + widths[next] <= table_width)) {
    total += widths[next];
    columns.push_back(next++);
  }
  return columns;
}

}  // namespace

std::string latex_table(const Grid& grid, std::string_view page) {
  const std::vector<std::size_t> widths = column_widths(grid);
  std::vector<Text> header;
  for (const std::string& title : grid.header) header.push_back(plain(title));
  std::string tex;
  std::size_t next = 1;
  do {
    const std::vector<std::size_t> columns = take_columns(widths, next);
    const auto add_row = [&](std::string_view command, const std::vector<Text>& row) {
      std::string cells;
      for (const std::size_t i : columns)
        cells += fmt::format("\\gameproofCell{{{}}}{{{}}}", widths[i], latex_text(shortened_cell(row[i]), page));
      tex += fmt::format("{}{{{}}}\n", command, cells);
    };
    std::size_t total = 0;
    for (const std::size_t i : columns) total += widths[i];
    tex += fmt::format("\\begin{{gameproofTable}}{{{}}}\n", total);
    add_row("\\gameproofHeader", header);
    for (const std::vector<Text>& row : grid.rows) add_row("\\gameproofRow", row);
    tex += "\\end{gameproofTable}\n";
  } while (next < widths.size());
  return tex;
}

}  // namespace gameproof::report
