#include "automata/logic/linear.hpp"

#include <algorithm>

namespace gameproof::automata {

std::optional<Track> Linear::lone_track() const {
  if (parts.size() != 1 || parts[0].coefficient != 1 || constant != 0) return std::nullopt;
  return parts[0].track;
}

Integer Linear::coefficient(Track track) const {
  const auto part = std::ranges::find(parts, track, &Part::track);
  return part == parts.end() ? 0 : part->coefficient;
}

Linear Linear::substituted(Track track, const Linear& value) const {
  return *this + coefficient(track) * (value - on_track(track));
}

Linear operator+(const Linear& left, const Linear& right) {
  Linear sum = left + right.constant;
  for (const Linear::Part& part : right.parts) {
    const auto place = std::ranges::lower_bound(sum.parts, part.track, {}, &Linear::Part::track);
    if (place == sum.parts.end() || place->track != part.track) {
      sum.parts.insert(place, part);
    } else if ((place->coefficient += part.coefficient) == 0) {
      sum.parts.erase(place);
    }
  }
  return sum;
}

Linear operator*(const Integer& factor, const Linear& sum) {
  if (factor == 0) return {};
  Linear scaled = sum;
  scaled.constant *= factor;
  for (Linear::Part& part : scaled.parts) part.coefficient *= factor;
  return scaled;
}

Linear operator+(Linear sum, const Integer& addend) {
  sum.constant += addend;
  return sum;
}

}  // namespace gameproof::automata
