#include "report/pages/canvas.hpp"

#include <fmt/core.h>

#include "report/markup.hpp"

namespace gameproof::report {
namespace {

// Within an HTML page these rules are global, hence the prefix.
constexpr std::string_view style_sheet = R"css(
.gp{--back:#fdfdfc;--pen:#1f2328;--dim:#59636e;--win:#e7eaee;--lose:#0b5cc4}
@media (prefers-color-scheme:dark){.gp{--back:#12151a;--pen:#e2e7ed;--dim:#9ba6b2;--win:#272e38;--lose:#72b2ff}}
.gp text{font:14px system-ui,sans-serif;text-anchor:middle}
.gp-back{fill:var(--back,#fff)}.gp-ink{fill:var(--pen,#000)}.gp-dim{fill:var(--dim,#666)}
.gp-win{fill:var(--win,#eee)}.gp-lose{fill:var(--lose,#05c)}
.gp-line{fill:none;stroke:var(--dim,#666);stroke-width:1.3}
.gp-halo{stroke:var(--back,#fff);stroke-width:5;paint-order:stroke}
)css";

/// Only the pictures that use these carry them.
constexpr std::string_view style_sheet_for_draws = R"css(.gp{--draw:#f2b632}
@media (prefers-color-scheme:dark){.gp{--draw:#96660a}}
.gp-draw{fill:var(--draw,#fb3)}
.gp-open{fill:none;stroke:var(--dim,#666);stroke-width:.7}
)css";

}  // namespace

void Canvas::box(Point corner, int width, int height, std::string_view classes) {
  shapes_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"2\" class=\"{}\"/>\n", corner.x,
                         corner.y, width, height, classes);
}

void Canvas::circle(Point centre, int radius, std::string_view classes) {
  shapes_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" class=\"{}\"/>\n", centre.x, centre.y, radius, classes);
}

void Canvas::path(std::string_view data, std::string_view classes) {
  if (!data.empty()) shapes_ += fmt::format("<path d=\"{}\" class=\"{}\"/>\n", data, classes);
}

void Canvas::label(Point centre, std::string_view text, std::string_view classes) {
  constexpr int centre_to_baseline = 5;
  shapes_ += fmt::format("<text x=\"{}\" y=\"{}\" class=\"{}\">{}</text>\n", centre.x, centre.y + centre_to_baseline,
                         classes, escape_markup(text));
}

std::string Canvas::svg(Point corner, int width, int height, std::string_view title) const {
  const auto uses = [&](std::string_view name) { return shapes_.find(name) != std::string::npos; };
  std::string styles(style_sheet);
  if (uses("gp-draw") || uses("gp-open")) styles += style_sheet_for_draws;
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="gp" role="img" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">
<title>{4}</title>
<style>{5}</style>
<rect x="{0}" y="{1}" width="{2}" height="{3}" rx="6" class="gp-back"/>
{6}</svg>
)",
      corner.x, corner.y, width, height, escape_markup(title), styles, shapes_);
}

}  // namespace gameproof::report
