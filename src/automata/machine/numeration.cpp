#include "automata/machine/numeration.hpp"

namespace gameproof::automata {

Unsupported out_of_work(const std::string& what) {
  return Unsupported(what + " with the allowed work (raise it with --effort)", std::nullopt, Limit::Work);
}

std::uint32_t small_base(const Integer& base) {
  if (base > greatest_base) throw Unsupported("a base above 1024 is too large for automata");
  return static_cast<std::uint32_t>(base.small());
}

Numeration simplest(Numeration numeration) {
  if (numeration.is_recurrence()) return numeration;
  for (std::uint32_t root = 2; root * root <= numeration.base; ++root) {
    std::uint64_t power = root;
    while (power < numeration.base) power *= root;
    if (power == numeration.base) return {.base = root};
  }
  return numeration;
}

}  // namespace gameproof::automata
