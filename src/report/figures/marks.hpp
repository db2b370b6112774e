// From the cells of a table to the marks of a picture, of which there may be far fewer.
#pragma once

#include <cstdint>
#include <vector>

#include "report/figures/colouring.hpp"

namespace gameproof::report {

/// One direction of a plane.
struct Spread {
  std::uint64_t places = 1;
  std::uint64_t block = 1;  // The places that share a mark.
  double size = 1;          // Of a mark.

  int marks() const { return static_cast<int>((places + block - 1) / block); }
  double length() const { return marks() * size; }
};

/// Where the cells of a panel stand.
struct Lattice {
  Spread across;
  Spread up;
  bool is_folded = false;  // One axis runs along each row in turn,
  std::uint64_t lead = 0;  // and leaves this many places of the first row empty.
};

/// The shade of each mark, in rows from the one that holds the panel's first cell.
std::vector<Shade> marks_of(const Plot& plot, const Panel& panel, const Lattice& lattice, const Colouring& colouring,
                            const Budget& budget);

}  // namespace gameproof::report
