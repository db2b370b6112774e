// The build defines this: see cmake/LeanStatements.cmake.
#pragma once

#include <string_view>

namespace gameproof::lean::replay {

/// The opening lines of each theorem in lean/Gameproof/Axioms, and in Laws.lean and NimSums.lean of the replay.
std::string_view library_text();

}  // namespace gameproof::lean::replay
