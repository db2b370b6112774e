#include "language/line_breaks.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"

namespace gameproof::language {
namespace {

/// Where the first line of `marked` should end if it has `room` columns: the last of the lowest-ranked marks that fit.
std::size_t choose_break(std::string_view marked, std::size_t room) {
  constexpr std::size_t shortest_line = 30;
  std::size_t best = std::string_view::npos;
  char best_rank = std::numeric_limits<char>::max();
  std::size_t column = 0;
  for (std::size_t i = 0; i < marked.size(); ++i, ++column) {
    i += std::max<std::size_t>(utf8_length(marked.substr(i)), 1) - 1;
    if (column > room && best != std::string_view::npos) return best;
    if (marked[i] != break_mark) continue;
    const char rank = marked[i + 1];
    const bool counts = column >= shortest_line || rank == soft_space(0)[1];
    if (rank <= best_rank) {
      best = i;
      if (counts) best_rank = rank;
    }
    ++i;
  }
  return column > room ? best : std::string_view::npos;
}

}  // namespace

std::string soft_space(std::size_t rank) {
  return {break_mark, static_cast<char>(std::min<std::size_t>(rank, 100) + 2)};
}

std::string on_one_line(std::string_view marked) {
  std::string text;
  for (std::size_t i = 0; i < marked.size(); ++i) {
    text += marked[i] == break_mark ? ' ' : marked[i];
    if (marked[i] == break_mark) ++i;
  }
  return text;
}

std::string wrap(std::string_view marked, std::size_t indent) {
  std::string text;
  for (std::size_t margin = indent;; margin = indent + 2) {
    const std::size_t end = choose_break(marked, line_width - margin);
    text += std::string(margin, ' ') + on_one_line(marked.substr(0, end)) + "\n";
    if (end == std::string_view::npos) return text;
    marked.remove_prefix(end + 2);
  }
}

}  // namespace gameproof::language
