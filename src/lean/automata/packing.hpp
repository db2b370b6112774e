// Tables and walks as Lean text, in which a list of numbers is one long number.
#pragma once

#include <cstddef>
#include <string>

#include "lean/automata/tables.hpp"

namespace gameproof::lean::machines {

/// The bits that Lean's copy of the table has for an output.
std::size_t output_width(const Table& table);
/// A term of the type `Automata.Table`.
std::string table_text(const Table& table);
/// A proof of `Automata.Follows`, in brackets. Throws NoProof if the kernel would need too much memory.
std::string follows_text(const Walk& walk);

}  // namespace gameproof::lean::machines
