#include "report/figures/tikz.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/errors.hpp"
#include "report/figures/layers.hpp"
#include "report/math/tex_text.hpp"

namespace gameproof::report {
namespace {

constexpr double points_per_unit = 0.58;  // At which text of 8pt takes the room that it has on a web page.
constexpr double widest_points = 344;
constexpr double tallest_points = 499;
/// A patch takes about 40 of TeX's 5,000,000 words until its page is shipped out. Any other figure takes more.
constexpr std::size_t most_patches = 40'000;
constexpr std::size_t patches_per_figure = 8;
/// TikZ needs time by the square of a path's length.
constexpr std::size_t lines_per_path = 20;

std::string tikz_point(Point point) { return fmt::format("({},{})", decimal(point.x), decimal(point.y)); }

std::string tikz_rectangle(const Frame& frame) {
  return tikz_point(frame.corner) + " rectangle " + tikz_point({frame.right(), frame.bottom()});
}

std::string_view tikz_anchor(Anchor anchor) {
  switch (anchor) {
    case Anchor::Start: return ",anchor=base west";
    case Anchor::Middle: return "";
    case Anchor::End: return ",anchor=base east";
    case Anchor::Upward: return ",rotate=90";
  }
  return {};
}

/// Numbers and names of one letter, as in "-5" and "h[2] = 3". None of these characters is special to TeX.
bool reads_as_formula(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  char before = ' ';
  for (const char c : text) {
    const bool is_sign = std::string_view(" -=,[]").find(c) != std::string_view::npos;
    if (!is_sign && !is_digit(c) && !is_letter(c)) return false;
    if (!is_sign && (is_letter(before) || (is_letter(c) && is_digit(before)))) return false;
    if (c != ' ') before = c;
  }
  return before != ' ';
}

/// Gives the commands of each figure.
class TikzWriter {
 public:
  explicit TikzWriter(double unit) : unit_(unit) {}

  std::string operator()(const Tile& tile) {
    return fmt::format("\\fill[{}] {};\n", colour(tile.ink), tikz_rectangle(tile.frame));
  }

  std::string operator()(const Disc& disc) {
    return fmt::format("\\fill[{}] {} circle[radius={}];\n", colour(disc.ink), tikz_point(disc.centre),
                       length(disc.radius));
  }

  std::string operator()(const Lines& lines) {
    std::string text;
    for (std::size_t first = 0; first < lines.ends.size(); first += lines_per_path) {
      text += fmt::format("\\draw[{},line width={}]", colour(lines.ink), length(lines.width));
      for (std::size_t i = first; i < std::min(first + lines_per_path, lines.ends.size()); ++i) {
        text += fmt::format(" {}--{}", tikz_point(lines.ends[i].first), tikz_point(lines.ends[i].second));
      }
      text += ";\n";
    }
    return text;
  }

  std::string operator()(const Arrow& arrow) {
    std::string head;
    for (const Point corner : arrow.head()) head += tikz_point(corner) + "--";
    return fmt::format("\\draw[{0},line width={1}] {2} .. controls {3} and {4} .. {5};\n\\fill[{0}] {6}cycle;\n",
                       colour(Ink::Dim), length(Arrow::width), tikz_point(arrow.start), tikz_point(arrow.first),
                       tikz_point(arrow.second), tikz_point(arrow.tip), head);
  }

  std::string operator()(const Label& label) {
    Point base = label.point;
    (label.anchor == Anchor::Upward ? base.x : base.y) += middle_to_baseline;
    return fmt::format("\\node[text={}{}{}] at {} {{{}}};\n", colour(label.ink), tikz_anchor(label.anchor),
                       label.has_halo ? ",inner sep=1pt,fill=" + colour(Ink::Paper) : "", tikz_point(base),
                       reads_as_formula(label.text) ? '$' + label.text + '$' : tex_text(label.text));
  }

  /// By PGF's system layer, which takes a small part of the time and memory that \fill would.
  std::string operator()(const Mosaic& mosaic) {
    std::string text = fmt::format(
        "\\begin{{scope}}[shift={{{}}},xscale={},yscale=-{}]\\pgflowlevelsynccm\n"
        "\\def\\R#1 #2 #3 #4 {{\\csname pgfsys@rect\\endcsname{{#1pt}}{{#2pt}}{{#3pt}}{{#4pt}}}}\n",
        tikz_point(mosaic.frame.corner), decimal(unit_ * mosaic.frame.width / mosaic.columns),
        decimal(unit_ * mosaic.frame.height / mosaic.rows));
    for (const Layer& layer : layers_of(mosaic)) {
      text += fmt::format("\\pgfsetfillcolor{{{}}}\n", colour(layer.ink));
      std::size_t count = 0;
      for (const Patch& patch : layer.patches) {
        text += fmt::format("\\R{} {} {} {}{}", patch.column, patch.row, patch.columns, patch.rows,
                            ++count % 8 == 0 ? '\n' : ' ');
      }
      text += "\\csname pgfsys@fill\\endcsname\n";
    }
    return text + "\\end{scope}\n";
  }

  /// For the inks that have been used.
  std::string definitions() const {
    std::string text;
    for (const Ink ink : inks_) {
      text += fmt::format("\\definecolor{{gp{}}}{{HTML}}{{{:06X}}}\n", name_of(ink), colours_of(ink).light);
    }
    return text;
  }

 private:
  std::string colour(Ink ink) {
    inks_.insert(ink);
    return "gp" + name_of(ink);
  }
  std::string length(double units) const { return decimal(units * unit_) + "pt"; }

  double unit_;  // In points.
  std::set<Ink> inks_;
};

}  // namespace

bool fits_tex(const Drawing& drawing) {
  std::size_t patches = patches_per_figure * drawing.figures.size();
  for (const Figure& figure : drawing.figures) {
    if (const auto* lines = std::get_if<Lines>(&figure)) patches += 2 * lines->ends.size();
    if (const auto* mosaic = std::get_if<Mosaic>(&figure)) {
      for (const Layer& layer : layers_of(*mosaic)) patches += layer.patches.size();
    }
  }
  return patches <= most_patches;
}

std::string to_tikz(const Drawing& drawing) {
  if (!fits_tex(drawing)) {
    throw UsageError(
        "the picture has more detail than TeX's memory holds; show fewer positions, or write a .png file for "
        "\\includegraphics");
  }
  const Frame& frame = drawing.frame;
  const double unit = std::min({points_per_unit, widest_points / frame.width, tallest_points / frame.height});
  TikzWriter writer(unit);
  std::string commands;
  for (const Figure& figure : drawing.figures) commands += std::visit(writer, figure);
  return fmt::format(
      "\\begin{{tikzpicture}}[x={0}pt,y=-{0}pt,line cap=round,\n"
      "  every node/.style={{anchor=base,inner sep=0pt,outer "
      "sep=0pt,scale={1},font=\\fontsize{{8}}{{9}}\\selectfont}}]\n"
      "{2}\\useasboundingbox {3};\n{4}\\end{{tikzpicture}}\n",
      decimal(unit), decimal(unit / points_per_unit), writer.definitions(), tikz_rectangle(frame), commands);
}

}  // namespace gameproof::report
