#include "core/numeration.hpp"

#include <cmath>

namespace gameproof {

Values place_values(Numeration numeration, std::size_t count) {
  const Integer p = numeration.is_recurrence() ? Integer(numeration.p) : Integer(numeration.base);
  Values places = {1, numeration.base};
  while (places.size() < count) places.push_back(p * places.back() + numeration.q * places[places.size() - 2]);
  places.resize(count);
  return places;
}

double growth_rate(Numeration numeration) {
  if (!numeration.is_recurrence()) return numeration.base;
  return (numeration.p + std::sqrt(numeration.p * numeration.p + 4 * numeration.q)) / 2;
}

std::string describe(Numeration numeration) {
  if (numeration == recurrence(1, 1)) return "Fibonacci numeration";
  return (numeration.is_recurrence() ? "numeration " : "base ") + base_text(numeration);
}

std::string base_text(Numeration numeration) {
  if (!numeration.is_recurrence()) return std::to_string(numeration.base);
  if (numeration == recurrence(1, 1)) return "fibonacci";
  return "recurrence(" + std::to_string(numeration.p) + ", " + std::to_string(numeration.q) + ")";
}

}  // namespace gameproof
