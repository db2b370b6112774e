#include "differential/labels.hpp"

#include "differential/grammar.hpp"

namespace gameproof::differential::label {

std::optional<std::string> after(std::string_view opening, const Head& head) {
  for (const std::string& line : split(head.documentation, '\n')) {
    if (line.starts_with(opening)) return line.substr(opening.size());
  }
  return std::nullopt;
}

}  // namespace gameproof::differential::label
