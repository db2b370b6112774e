#include "report/figures/ink.hpp"

#include <array>

namespace gameproof::report {
namespace {

struct NamedInk {
  Ink ink;
  const char* name;
  Colours colours;
};

constexpr std::array named_inks = {
    NamedInk{Ink::Paper, "back", {0xffffff, 0x12151a}},
    NamedInk{Ink::Pen, "ink", {0x1f2328, 0xe2e7ed}},
    NamedInk{Ink::Dim, "dim", {0x59636e, 0x9ba6b2}},
    NamedInk{Ink::Black, "black", {0x000000, 0x000000}},
    NamedInk{Ink::White, "white", {0xffffff, 0xffffff}},
    NamedInk{Ink::Win, "win", {0xe3e7ec, 0x2b333e}},
    NamedInk{Ink::Draw, "draw", {0xf2b632, 0x96660a}},
    NamedInk{Ink::Undefined, "undefined", {0xbcc3cc, 0x4d5763}},
    NamedInk{Ink::Undecided, "undecided", {0xa48ac4, 0x65508a}},
    NamedInk{Ink::Loss, "lose", {0x0b4fae, 0x72b2ff}},
    NamedInk{Ink::Zero, "zero", {0x061f4d, 0x2f7fe8}},
};

/// The levels run through these, at even steps of lightness.
constexpr std::array<std::uint32_t, 5> ramp = {0xfdeea8, 0xfbc154, 0xf08a2c, 0xcf4f27, 0x9c2449};
constexpr int top_level = static_cast<int>(Ink::Darkest) - static_cast<int>(Ink::Lightest);

bool is_level(Ink ink) { return ink >= Ink::Lightest && ink <= Ink::Darkest; }
int level_of(Ink ink) { return static_cast<int>(ink) - static_cast<int>(Ink::Lightest); }

std::uint32_t level_colour(int level) {
  constexpr int leg = top_level / static_cast<int>(ramp.size() - 1);
  const std::uint32_t share = level % leg;
  const std::uint32_t from = ramp[level / leg];
  if (share == 0) return from;
  const std::uint32_t to = ramp[level / leg + 1];
  std::uint32_t colour = 0;
  for (const int shift : {0, 8, 16}) {
    colour |= ((from >> shift & 0xff) * (leg - share) + (to >> shift & 0xff) * share) / leg << shift;
  }
  return colour;
}

const NamedInk& entry_for(Ink ink) {
  const NamedInk* entry = named_inks.data();
  while (entry->ink != ink) ++entry;
  return *entry;
}

}  // namespace

Ink level_ink(std::size_t index, std::size_t count) {
  const std::size_t level = count < 2 ? 0 : index * top_level / (count - 1);
  return static_cast<Ink>(static_cast<std::size_t>(Ink::Lightest) + level);
}

Ink ink_on(Ink background) {
  if (is_level(background)) return level_of(background) > top_level * 2 / 3 ? Ink::White : Ink::Black;
  if (background == Ink::Zero) return Ink::White;
  return background == Ink::Loss ? Ink::Paper : Ink::Pen;
}

Colours colours_of(Ink ink) {
  if (!is_level(ink)) return entry_for(ink).colours;
  const std::uint32_t colour = level_colour(level_of(ink));
  return {colour, colour};
}

std::string name_of(Ink ink) { return is_level(ink) ? "level" + std::to_string(level_of(ink)) : entry_for(ink).name; }

}  // namespace gameproof::report
