// The two checks that a recurrence passes before any of its sums is used. Each throws InternalFault if it fails.
//
// Together they cover every linear atom. The adder shows that RunningSum gives each word its place in the order of
// words. Its step is linear, so that holds for any coefficients, and modulo any number. All that an atom does besides
// is to give up on sums in the escape, and the check of that holds for any coefficients and bounds.
#pragma once

#include "automata/machine/running_sum.hpp"

namespace gameproof::automata {

/// That `adder` accepts just the x, y, z on tracks 0, 1, 2 with x + y = z: by induction, from the order of words alone.
void verify_adder(const Dfa& adder, Algebra& algebra);
/// That no column of digits leads out of `escape`, or lowers a sum in it.
void verify_escape(const Escape& escape, Numeration numeration);

}  // namespace gameproof::automata
