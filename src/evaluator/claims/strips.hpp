// Beyond the shells of a claim about lists: short lists of large heaps, and long lists of small ones.
#pragma once

#include <functional>

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// Undecided ends a strip, and Failed ends them all.
enum class Trial : std::uint8_t { Passed, Excluded, Undecided, Failed };

/// Shares the work that is left among a few strips, each of which grows for as long as its share lasts. All tuples up
/// to the radius `covered` have passed already. Gives what was covered beyond those, where it holds an instance.
std::vector<ListRange> cover_strips(Interpreter& interpreter, const Conditions& conditions, const Box& hull,
                                    const Integer& covered, const std::function<Trial(const Values&)>& attempt);

}  // namespace gameproof::evaluator
