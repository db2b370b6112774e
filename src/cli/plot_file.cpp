#include "cli/plot_file.hpp"

#include <fmt/core.h>
#include <png.h>

#include <cctype>
#include <filesystem>

#include "report/figures/raster.hpp"
#include "report/figures/svg.hpp"
#include "report/figures/tikz.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

constexpr std::string_view tikz_mark = "% Written by gameproof plot.";
constexpr double coarsest_mark = 6;

std::string png_bytes(const report::Raster& raster) {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = raster.width;
  image.height = raster.height;
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;  // No filters, which gain nothing on flat colours.
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, raster.bytes.data(), 0, nullptr) == 0) {
    throw InternalFault(fmt::format("libpng could not encode the picture: {}", image.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

PlotFormat choose_plot_format(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension();
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (ending == ".svg") return PlotFormat::Svg;
  if (ending == ".png") return PlotFormat::Png;
  if (ending != ".tex") {
    throw UsageError(fmt::format("--output {} does not tell the format; end it in .svg, .png, or .tex for TikZ", path));
  }
  // One slip of the name would otherwise replace the paper with its figure.
  const std::string start = report::is_stream(path) ? "" : report::read_start(path, tikz_mark.size());
  if (start.empty() || start == tikz_mark) return PlotFormat::Tikz;
  throw UsageError(fmt::format(
      "cannot write {}: it is a TeX file that `plot` did not write; give --output another name, or remove it", path));
}

std::string_view name_of(PlotFormat format) {
  switch (format) {
    case PlotFormat::Svg: return "svg";
    case PlotFormat::Png: return "png";
    case PlotFormat::Tikz: return "tikz";
  }
  return {};
}

PlotFile make_plot_file(report::Plot plot, PlotFormat format, const Budget& budget) {
  plot.is_for_pixels = format == PlotFormat::Png;
  report::DrawnPlot drawn = report::draw_plot(plot, budget);
  while (format == PlotFormat::Tikz && plot.least_mark < coarsest_mark && !report::fits_tex(drawn.drawing)) {
    plot.least_mark += 1;
    drawn = report::draw_plot(plot, budget);
  }
  PlotFile file = {"", drawn.block_across, drawn.block_up, plot.least_mark > 1};
  switch (format) {
    case PlotFormat::Svg: file.bytes = report::to_svg(drawn.drawing); break;
    case PlotFormat::Png: file.bytes = png_bytes(report::to_raster(drawn.drawing)); break;
    case PlotFormat::Tikz:
      file.bytes = fmt::format("{} To \\input it, load these:\n% \\usepackage{{tikz,amsmath,amssymb}}\n{}", tikz_mark,
                               report::to_tikz(drawn.drawing));
      break;
  }
  return file;
}

}  // namespace gameproof::cli
