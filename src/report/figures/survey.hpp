// Which values a plot has to show.
#pragma once

#include <cstdint>
#include <map>

#include "report/figures/plot.hpp"

namespace gameproof::report {

struct ValueSurvey {
  /// More values than this cannot be told apart by their colours.
  static constexpr std::size_t few = 8;

  Integer least;  // Both are 0 if no value is known.
  Integer greatest;
  std::map<Integer, std::uint64_t> counts;  // Of each value, if they are few; otherwise of one more than that.

  bool has_few() const { return counts.size() <= few; }
};

ValueSurvey survey_values(const Plot& plot, const Budget& budget);

}  // namespace gameproof::report
