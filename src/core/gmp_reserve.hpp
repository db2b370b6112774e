// Turns running out of memory inside GMP, which would abort, into std::bad_alloc outside it.
#pragma once

#include <cstddef>

namespace gameproof {

/// Call it before each GMP operation that allocates, with the size of the operands or of the result, whichever is
/// greater. Throws std::bad_alloc unless there is room for such an operation to finish.
void reserve_for_gmp(std::size_t bytes);

}  // namespace gameproof
