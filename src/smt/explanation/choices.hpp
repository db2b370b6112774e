// The moves that a proof speaks of, in their simplest terms.
#pragma once

#include "smt/explanation/inquiry.hpp"

namespace gameproof::smt {

/// The step with these values for its variables.
Step at_values(const Step& step, const Terms& values);

/// A move, and instances that speak of it in the same terms.
struct ChosenMove {
  Step move;
  Instances instances;
};

/// The same move within the context, such as `take(n % 4)` for `take((n - 1) % 4 + 1)`. The instances hold there.
ChosenMove simplified(Inquiry& inquiry, Term context, ChosenMove chosen);

}  // namespace gameproof::smt
