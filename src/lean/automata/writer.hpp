// Proofs by automata. The engine's proof supplies only the numeration and the candidates for solutions: the automata
// are built again here, each with a theorem in which Lean's kernel checks it.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

std::optional<std::string> write_by_automata(Development& development, ClaimId claim, const Finding& finding);

}  // namespace gameproof::lean
