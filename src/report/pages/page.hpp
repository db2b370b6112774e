// What a page says, apart from its format. Every string here is plain text, which the renderers escape.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/finding.hpp"
#include "report/figures/drawing.hpp"
#include "report/math/tree.hpp"

namespace gameproof::report {

/// Raise, Lower and their ends have no text, and nest like brackets.
enum class Style : std::uint8_t { Plain, Strong, Code, Variable, Link, Math, Raise, EndRaise, Lower, EndLower };

struct Phrase {
  Style style = Style::Plain;
  std::string text;
  std::string target;                       // Of a Link: a relative address, already encoded.
  std::shared_ptr<const MathNode> formula;  // Of Math, which has no text.
};
using Text = std::vector<Phrase>;

/// How a verdict is coloured. Wrong is any verdict that is not as declared.
enum class Tone : std::uint8_t { Proved, Refuted, Open, Wrong };

struct Block;
using Blocks = std::vector<Block>;

struct Heading {
  std::string text;
  std::string game;  // The name of the game whose rules follow, if any.
};
struct Paragraph {
  Text text;
};
struct Formula {
  Text premise;  // "For all n with n ≥ 2:", or nothing.
  Text statement;
};
/// A formula from `##` text, on a line of its own.
struct Display {
  MathNode formula;
};
struct Source {
  std::string text;
};
struct Bullets {
  struct Item {
    std::size_t depth = 0;  // At most one more than that of the item before.
    Text text;
  };
  std::vector<Item> items;
};
struct Facts {
  struct Item {
    std::string label;
    Text text;
  };
  std::vector<Item> items;
};
struct Grid {
  std::vector<std::string> header;
  std::vector<std::vector<Text>> rows;
};
struct Picture {
  Drawing drawing;
  std::string caption;
};
/// A table, and a drawing of the same for a format that needs no further file to hold it.
struct IllustratedGrid {
  std::optional<Picture> picture;
  Grid grid;
};
/// Blocks behind a line that opens and closes them.
struct Fold {
  std::string summary;
  bool is_open = false;
  Blocks blocks;
};
/// A claim or a definition. Links reach a claim as "#" + anchor.
struct Card {
  std::string kind;
  std::string name;
  std::string anchor;
  std::string badge;
  Tone tone = Tone::Open;
  std::optional<Verdict> verdict;  // Of a claim.
  Blocks blocks;
};

struct Block {
  std::variant<Heading, Paragraph, Formula, Display, Source, Bullets, Facts, Grid, Picture, IllustratedGrid, Fold, Card>
      content;
};

struct Page {
  std::string title;
  std::string index;  // The address of the index; empty on the index itself.
  Blocks blocks;
};

Text plain(std::string text);
void append(Text& text, std::string_view more);
void append(Text& text, const Text& more);
/// One line of prose, in which what stands between backticks is code.
Text prose(std::string_view line);
/// Percent-encodes a relative path or an anchor.
std::string encode_address(std::string_view path);

}  // namespace gameproof::report
