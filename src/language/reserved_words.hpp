// The words that can never be names, in sorted order.
#pragma once

#include <array>
#include <string_view>

namespace gameproof::language {

inline constexpr auto reserved_words = std::to_array<std::string_view>(
    {"and",      "automaton", "ceil",    "conjecture", "const",  "decreases", "def",    "divides", "else", "ends",
     "exists",   "fallacy",   "false",   "floor",      "forall", "game",      "grundy", "if",      "iff",  "implies",
     "in",       "int",       "legal",   "lemma",      "lose",   "misere",    "move",   "not",     "or",   "phi",
     "position", "then",      "theorem", "true",       "when",   "where",     "win",    "with",    "xor"});

}  // namespace gameproof::language
