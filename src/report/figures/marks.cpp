#include "report/figures/marks.hpp"

#include <algorithm>

namespace gameproof::report {
namespace {

using evaluator::Table;

/// Tells whether runs of cells, taken in rising order, hold one of some sort. The table finds those a word at a time.
class Lookahead {
 public:
  using Search = std::uint64_t (Table::*)(std::uint64_t) const;

  Lookahead(const Table& table, Search search) : table_(table), search_(search), next_((table.*search)(0)) {}

  bool finds(std::uint64_t first, std::uint64_t end) {
    if (next_ < first) next_ = (table_.*search_)(first);
    return next_ < end;
  }

 private:
  const Table& table_;
  Search search_;
  std::uint64_t next_;
};

/// Gives the greatest shade of some cells, which lie beyond those that it was last asked about.
class ShadeReader {
 public:
  ShadeReader(const Plot& plot, const Table& table, const Colouring& colouring)
      : table_(table),
        colouring_(colouring),
        has_only_bits_(!plot.shows_numbers() && table.count(evaluator::CellState::Undecided) == 0),
        losers_(table, &Table::next_losing),
        draws_(table, &Table::next_drawn),
        positions_(table, &Table::next_position) {}

  Shade greatest(std::uint64_t first, std::uint64_t count, std::uint64_t stride) {
    if (has_only_bits_ && stride == 1) {
      const std::uint64_t end = first + count;
      if (losers_.finds(first, end)) return shade::loses;
      if (draws_.finds(first, end)) return shade::draws;
      return positions_.finds(first, end) ? shade::wins : shade::no_position;
    }
    Shade found = shade::outside;
    for (std::uint64_t i = 0; i < count; ++i) found = std::max(found, colouring_.shade_of(table_, first + i * stride));
    return found;
  }

 private:
  const Table& table_;
  const Colouring& colouring_;
  bool has_only_bits_;
  Lookahead losers_;
  Lookahead draws_;
  Lookahead positions_;
};

}  // namespace

std::vector<Shade> marks_of(const Plot& plot, const Panel& panel, const Lattice& lattice, const Colouring& colouring,
                            const Budget& budget) {
  const auto columns = static_cast<std::size_t>(lattice.across.marks());
  std::vector<Shade> marks(columns * lattice.up.marks(), shade::outside);
  ShadeReader reader(plot, *panel.table, colouring);

  // The cells are read in the order of the table: line by line, along the direction with the shorter stride.
  const bool reads_up = plot.up && panel.stride_up < panel.stride_across;
  const Spread& along = reads_up ? lattice.up : lattice.across;
  const Spread& lines = reads_up ? lattice.across : lattice.up;
  const std::uint64_t stride = reads_up ? panel.stride_up : panel.stride_across;
  for (std::uint64_t line = 0; line < lines.places; ++line) {
    budget.check();
    std::uint64_t place = line == 0 ? lattice.lead : 0;
    std::uint64_t end = along.places;
    std::uint64_t cell = panel.first_cell + line * (reads_up ? panel.stride_across : panel.stride_up);
    if (lattice.is_folded) {
      const std::uint64_t before = line * along.places + place - lattice.lead;
      end = std::min(end, place + plot.across.count - before);
      cell = panel.first_cell + before * stride;
    }
    const std::size_t line_of_marks = line / lines.block;
    for (std::size_t block = place / along.block; place < end; ++block) {
      const std::uint64_t count = std::min((block + 1) * along.block, end) - place;
      Shade& mark = marks[reads_up ? block * columns + line_of_marks : line_of_marks * columns + block];
      mark = std::max(mark, reader.greatest(cell, count, stride));
      place += count;
      cell += count * stride;
    }
  }
  return marks;
}

}  // namespace gameproof::report
