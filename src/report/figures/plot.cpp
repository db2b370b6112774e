#include "report/figures/plot.hpp"

#include "report/figures/charts.hpp"
#include "report/figures/planes.hpp"

namespace gameproof::report {

DrawnPlot draw_plot(const Plot& plot, const Budget& budget) {
  const bool is_chart = plot.shows_numbers() && !plot.up && plot.wrap == 0;
  DrawnPlot drawn = is_chart ? draw_charts(plot, budget) : draw_planes(plot, budget);
  Drawing& drawing = drawn.drawing;
  if (!plot.title.empty()) {
    drawing.add(
        Label{{0, drawing.extent().corner.y - line_height + 2}, label_text(plot.title), Ink::Pen, Anchor::Start});
  }
  const std::string subject = plot.shows_numbers() ? plot.subject : "Outcomes";
  drawing.title = label_text(plot.title.empty() ? subject : plot.title + ": " + subject);
  drawing.fit_frame();
  return drawn;
}

}  // namespace gameproof::report
