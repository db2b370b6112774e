// Samples filled in by a function, so that the guessers are tested apart from the evaluator.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

using Labelling = std::function<Label(int a, int b, int c)>;

/// The variables are a, b and c; coordinates that the box lacks are 0.
inline Sample sample_from(const std::vector<Axis>& axes, const Labelling& label, ValueKind kind = ValueKind::Outcome) {
  Sample sample{.kind = kind, .axes = axes};
  std::size_t cells = 1;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    sample.variables.push_back(make_variable(i, std::string(1, static_cast<char>('a' + i))));
    cells *= static_cast<std::size_t>(axes[i].last) + 1;
  }
  std::vector<std::int32_t> point(3, 0);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    sample.labels.push_back(label(point[0], point[1], point[2]));
    sample.advance(point);
  }
  return sample;
}

}  // namespace gameproof::discovery
