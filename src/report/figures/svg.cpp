#include "report/figures/svg.hpp"

#include <fmt/core.h>

#include <set>

#include "report/figures/layers.hpp"
#include "report/markup.hpp"

namespace gameproof::report {
namespace {

std::string svg_point(Point point) { return decimal(point.x) + ' ' + decimal(point.y); }

std::string_view svg_anchor(Anchor anchor) {
  if (anchor == Anchor::Start) return R"( text-anchor="start")";
  return anchor == Anchor::End ? R"( text-anchor="end")" : "";
}

/// Gives the element of each figure. Within an HTML page the classes are global, hence their prefix.
class SvgWriter {
 public:
  std::string operator()(const Tile& tile) {
    const Frame& frame = tile.frame;
    return fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" class=\"{}\"/>\n", decimal(frame.corner.x),
                       decimal(frame.corner.y), decimal(frame.width), decimal(frame.height), fill(tile.ink));
  }

  std::string operator()(const Disc& disc) {
    return fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" class=\"{}\"/>\n", decimal(disc.centre.x),
                       decimal(disc.centre.y), decimal(disc.radius), fill(disc.ink));
  }

  std::string operator()(const Lines& lines) {
    std::string data;
    for (const auto& [from, to] : lines.ends) data += fmt::format("M{} {}", svg_point(from), svg_point(to));
    return data.empty() ? "" : stroked(data, lines.ink, lines.width);
  }

  std::string operator()(const Arrow& arrow) {
    const std::string curve = fmt::format("M{}C{} {} {}", svg_point(arrow.start), svg_point(arrow.first),
                                          svg_point(arrow.second), svg_point(arrow.tip));
    std::string head;
    for (const Point corner : arrow.head()) head += (head.empty() ? "M" : " ") + svg_point(corner);
    return stroked(curve, Ink::Dim, Arrow::width) + filled(head + 'z', Ink::Dim);
  }

  std::string operator()(const Label& label) {
    std::string attributes(svg_anchor(label.anchor));
    if (label.anchor == Anchor::Upward)
      attributes += fmt::format(R"x( transform="rotate(-90 {})")x", svg_point(label.point));
    if (label.has_halo) attributes += R"( stroke-width="5" paint-order="stroke")";
    return fmt::format("<text x=\"{}\" y=\"{}\"{} class=\"{}{}\">{}</text>\n", decimal(label.point.x),
                       decimal(label.point.y + middle_to_baseline), attributes, fill(label.ink),
                       label.has_halo ? ' ' + stroke(Ink::Paper) : "", escape_markup(label.text));
  }

  std::string operator()(const Mosaic& mosaic) {
    const Point cell = {mosaic.frame.width / mosaic.columns, mosaic.frame.height / mosaic.rows};
    std::string group = fmt::format("<g transform=\"translate({}) scale({})\" data-columns=\"{}\" data-rows=\"{}\">\n",
                                    svg_point(mosaic.frame.corner), svg_point(cell), mosaic.columns, mosaic.rows);
    for (const Layer& layer : layers_of(mosaic)) {
      std::string data;
      for (const Patch& patch : layer.patches) {
        data += fmt::format("M{0} {1}h{2}v{3}h-{2}z", patch.column, patch.row, patch.columns, patch.rows);
      }
      group += filled(data, layer.ink);
    }
    return group + "</g>\n";
  }

  /// For the inks that have been used.
  std::string style_sheet() const {
    std::string light;
    std::string dark;
    const auto add_rule = [&](const std::string& name, std::string_view property, Ink ink) {
      const Colours colours = colours_of(ink);
      light += fmt::format(".{}{{{}:#{:06x}}}", name, property, colours.light);
      if (colours.dark != colours.light) dark += fmt::format(".{}{{{}:#{:06x}}}", name, property, colours.dark);
    };
    for (const Ink ink : fills_) add_rule(fill_class(ink), "fill", ink);
    for (const Ink ink : strokes_) add_rule(stroke_class(ink), "stroke", ink);
    return fmt::format("\n{}\n@media (prefers-color-scheme:dark){{{}}}\n", light, dark);
  }

 private:
  static std::string fill_class(Ink ink) { return "gp-" + name_of(ink); }
  static std::string stroke_class(Ink ink) { return "gp-line-" + name_of(ink); }

  std::string fill(Ink ink) {
    fills_.insert(ink);
    return fill_class(ink);
  }
  std::string stroke(Ink ink) {
    strokes_.insert(ink);
    return stroke_class(ink);
  }
  std::string filled(std::string_view data, Ink ink) {
    return fmt::format("<path d=\"{}\" class=\"{}\"/>\n", data, fill(ink));
  }
  std::string stroked(std::string_view data, Ink ink, double width) {
    return fmt::format("<path d=\"{}\" fill=\"none\" stroke-width=\"{}\" class=\"{}\"/>\n", data, decimal(width),
                       stroke(ink));
  }

  std::set<Ink> fills_;
  std::set<Ink> strokes_;
};

}  // namespace

std::string to_svg(const Drawing& drawing) {
  SvgWriter writer;
  std::string elements = writer(Tile{drawing.frame, Ink::Paper});
  for (const Figure& figure : drawing.figures) elements += std::visit(writer, figure);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{1}\" height=\"{2}\" viewBox=\"{0} {1} {2}\" "
      "font-family=\"system-ui,sans-serif\" font-size=\"14\" text-anchor=\"middle\" stroke-linecap=\"round\">\n"
      "<title>{3}</title>\n<style>{4}</style>\n{5}</svg>\n",
      svg_point(drawing.frame.corner), decimal(drawing.frame.width), decimal(drawing.frame.height),
      escape_markup(drawing.title), writer.style_sheet(), elements);
}

}  // namespace gameproof::report
