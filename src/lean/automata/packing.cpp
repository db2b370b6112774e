#include "lean/automata/packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/development.hpp"

namespace gameproof::lean::machines {
namespace {

/// The time to read a numeral grows with the square of its length.
constexpr std::size_t digits_in_a_piece = 2048;
/// The kernel keeps all that it works out until a theorem ends.
constexpr std::size_t transitions_in_a_part = 8192;
constexpr std::size_t most_nodes_in_a_part = 1024;
/// Each look-up of a node copies half of them.
constexpr double most_copied_bytes = 1.5e9;

class Bits {
 public:
  void add(const Integer& value, std::size_t width) {
    for (std::size_t bit = 0; bit < width; ++bit, ++size_) {
      if (size_ % 4 == 0) digits_.push_back(0);
      if (value.bit(bit)) digits_.back() |= static_cast<std::uint8_t>(1U << (size_ % 4));
    }
  }

  std::string text() const {
    std::vector<std::string> pieces;
    for (std::size_t first = 0; first < digits_.size(); first += digits_in_a_piece) {
      std::string& piece = pieces.emplace_back("0x");
      for (std::size_t i = std::min(first + digits_in_a_piece, digits_.size()); i-- > first;) {
        piece += "0123456789abcdef"[digits_[i]];
      }
    }
    if (pieces.size() <= 1) return pieces.empty() ? "0" : pieces[0];
    return fmt::format("(Automata.glue {} [{}])", 4 * digits_in_a_piece, joined(pieces));
  }

 private:
  std::vector<std::uint8_t> digits_;
  std::size_t size_ = 0;
};

template <typename Numbers>
std::string packed(const Numbers& numbers, std::size_t width) {
  Bits bits;
  for (const auto& number : numbers) bits.add(number, width);
  return bits.text();
}

}  // namespace

std::size_t output_width(const Table& table) {
  return table.size() == 1 ? table.outputs[0] : std::bit_width(std::ranges::max(table.outputs));
}

std::string table_text(const Table& table) {
  if (table.size() == 1) return fmt::format("(Automata.Table.constant {})", table.outputs[0]);
  return fmt::format("Automata.Table.of {} {} {} {} {}", table.columns, table.width(),
                     packed(table.targets, table.width()), output_width(table),
                     packed(table.outputs, output_width(table)));
}

std::string follows_text(const Walk& walk) {
  const std::size_t size = walk.nodes.size();
  const std::size_t columns = walk.table.columns;
  const std::size_t states = std::size_t{1} << walk.table.width();
  const Values nodes = mapped(
      walk.nodes, [&](const Walk::Node& node) { return (node.key * states + node.state) * columns + node.context; });
  const std::size_t width = std::ranges::max(nodes).bit_length();
  const std::size_t place_width = std::bit_width(size);
  const std::size_t nodes_in_a_part =
      std::clamp<std::size_t>(transitions_in_a_part * size / walk.transitions, 1, most_nodes_in_a_part);
  if (static_cast<double>(size * width) / 8 * static_cast<double>(std::min(size, 3 * nodes_in_a_part)) >
      most_copied_bytes) {
    throw NoProof(too_large);
  }

  std::string text = fmt::format("(Automata.Follows.of ⟨{}, {}, {}, {}, {}⟩", size, width, packed(nodes, width),
                                 place_width, walk.rest.value_or(states));
  std::size_t parts = 0;
  for (std::size_t first = 0; first < size; first += nodes_in_a_part, ++parts) {
    const std::size_t last = std::min(size, first + nodes_in_a_part);
    const auto places = std::span(walk.places).subspan(first * columns, (last - first) * columns);
    text += fmt::format("{} {} {} (by decide +kernel)", first == 0 ? "" : "\n    (Automata.Walk.From.more", last,
                        packed(places, place_width));
  }
  return text + " Automata.Walk.From.done" + std::string(parts, ')');
}

}  // namespace gameproof::lean::machines
