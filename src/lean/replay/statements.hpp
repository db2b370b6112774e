// Reads the statements of the library's theorems on integers, so that each is written once, and in Lean.
#pragma once

#include <string_view>

#include "lean/replay/translation.hpp"

namespace gameproof::lean::replay {

/// What the theorem of that name in library_text() says of these arguments. It must have the form
/// `theorem name (a b : Int) : ...` or `theorem name : ∀ a b : Int, ...`, with no other quantifier.
Raw statement_at(Translation& translation, std::string_view name, const Raws& arguments);

}  // namespace gameproof::lean::replay
