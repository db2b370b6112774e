// The colours of pictures. Those that may stand side by side differ in lightness, and so survive grey print and
// colour blindness.
#pragma once

#include <cstdint>
#include <string>

namespace gameproof::report {

/// In the order in which a mosaic is painted: the losers come last, so that nothing covers one.
enum class Ink : std::uint8_t {
  Paper,
  Pen,
  Dim,
  Black,  // These two stay so on a dark page.
  White,
  Win,
  Draw,
  Undefined,
  Undecided,
  Lightest,  // The levels of a scale lie between these two.
  Darkest = Lightest + 60,
  Loss,
  Zero,  // A Grundy value, which is darker than any level.
};

/// Number `index` of `count` steps from light to dark.
Ink level_ink(std::size_t index, std::size_t count);
/// For text and signs on this background.
Ink ink_on(Ink background);

/// As 0xRRGGBB.
struct Colours {
  std::uint32_t light = 0;
  std::uint32_t dark = 0;  // For a dark page.
};
Colours colours_of(Ink ink);
/// Lower-case letters and digits.
std::string name_of(Ink ink);

}  // namespace gameproof::report
