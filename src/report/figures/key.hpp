// The key under a picture.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/figures/drawing.hpp"
#include "report/figures/ruler.hpp"

namespace gameproof::report {

struct Swatch {
  Ink ink = Ink::Paper;
  std::string meaning;
};

/// Equal bands of values, from light to dark.
struct ColourScale {
  Integer first;
  Integer step;
  std::size_t bands = 0;
};

struct Key {
  std::string subject;
  std::optional<ColourScale> scale;
  std::vector<Swatch> swatches;
  bool has_signs = false;  // The picture has those of add_sign(), so the swatches have them too.
  std::vector<std::string> notes;
};

/// Draws it below all that the drawing has, from x = 0 on. Its lines break at about this width.
void draw_key(Drawing& drawing, const Key& key, double width);

/// A cross for an undefined value and a slash for an undecided one, which tell them from the levels in grey print.
/// Any other ink has none.
void add_sign(Lines& signs, Ink ink, const Frame& cell);

}  // namespace gameproof::report
