// Sorts positions into the shades of a plot, and says what each means.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "report/figures/key.hpp"
#include "report/figures/plot.hpp"

namespace gameproof::report {

/// A mark that stands for several positions shows the greatest of their shades.
using Shade = std::uint8_t;

namespace shade {
inline constexpr Shade outside = 0;  // The axis begins or ends within a folded row.
inline constexpr Shade no_position = 1;
// Of outcomes. A loser comes first, then what might be one.
inline constexpr Shade wins = 2;
inline constexpr Shade draws = 3;
inline constexpr Shade open = 4;
inline constexpr Shade loses = 5;
// Of numbers.
inline constexpr Shade undefined = 2;
inline constexpr Shade undecided = 3;
inline constexpr Shade first_value = 4;
}  // namespace shade

class Colouring {
 public:
  Colouring(const Plot& plot, const Budget& budget);

  Shade shade_of(const evaluator::Table& table, std::uint64_t cell) const;
  Ink ink_of(Shade shade) const { return swatches_[shade].ink; }
  /// Whether each value can be written within this width.
  bool fits_numbers(double width) const;
  /// For a picture that has these shades.
  Key key(const std::set<Shade>& used) const;
  /// What a mark shows of several positions, as a sentence.
  std::string rule_of_marks(const std::set<Shade>& used) const;

 private:
  void colour_few(const std::map<Integer, std::uint64_t>& counts);
  void colour_many();

  const Plot& plot_;
  std::vector<Swatch> swatches_;  // By shade. Those that the scale explains have no meaning.
  Values floors_;                 // The least value of each band, rising.
  std::vector<Shade> shades_;     // Of each band.
  std::optional<ColourScale> scale_;
  Integer least_;
  Integer greatest_;
};

}  // namespace gameproof::report
