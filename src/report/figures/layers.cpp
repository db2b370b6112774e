#include "report/figures/layers.hpp"

#include <array>

namespace gameproof::report {
namespace {

std::vector<Patch> patches_of(const Mosaic& mosaic, Ink ink) {
  std::vector<Patch> patches;
  std::vector<int> last_patch(mosaic.columns, -1);  // Of those that start in each column.
  for (int row = 0; row < mosaic.rows; ++row) {
    const Ink* const inks = mosaic.inks.data() + static_cast<std::size_t>(row) * mosaic.columns;
    for (int end = 0; end < mosaic.columns; ++end) {
      const int start = end;
      bool shows = false;
      for (; end < mosaic.columns && inks[end] >= ink; ++end) shows = shows || inks[end] == ink;
      if (!shows) continue;
      Patch* const above = last_patch[start] < 0 ? nullptr : &patches[last_patch[start]];
      if (above != nullptr && above->columns == end - start && above->row + above->rows == row) {
        ++above->rows;
      } else {
        last_patch[start] = static_cast<int>(patches.size());
        patches.push_back({start, row, end - start, 1});
      }
    }
  }
  return patches;
}

}  // namespace

std::vector<Layer> layers_of(const Mosaic& mosaic) {
  std::array<bool, UINT8_MAX + 1> is_used = {};
  for (const Ink ink : mosaic.inks) is_used[static_cast<std::size_t>(ink)] = true;
  std::vector<Layer> layers;
  for (std::size_t number = 0; number < is_used.size(); ++number) {
    const auto ink = static_cast<Ink>(number);
    if (is_used[number] && ink != Ink::Paper) layers.push_back({ink, patches_of(mosaic, ink)});
  }
  return layers;
}

}  // namespace gameproof::report
