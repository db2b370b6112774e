// Linear forms over tracks: the shape that every integer term takes.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "automata/machine/dfa.hpp"
#include "core/integer.hpp"

namespace gameproof::automata {

struct Linear {
  struct Part {
    Track track = 0;
    Integer coefficient;
    friend bool operator==(const Part&, const Part&) = default;
  };

  Integer constant;
  std::vector<Part> parts;  // By rising track; no coefficient is 0.

  bool is_constant() const { return parts.empty(); }
  /// The track, if this is one and nothing more.
  std::optional<Track> lone_track() const;
  Integer coefficient(Track track) const;
  Tracks tracks() const { return mapped(parts, &Part::track); }
  Values coefficients() const { return mapped(parts, &Part::coefficient); }
  Linear substituted(Track track, const Linear& value) const;

  friend bool operator==(const Linear&, const Linear&) = default;
};
using Linears = std::vector<Linear>;

inline Linear number(Integer value) { return {.constant = std::move(value)}; }
inline Linear on_track(Track track) { return {.parts = {{track, 1}}}; }

Linear operator+(const Linear& left, const Linear& right);
Linear operator*(const Integer& factor, const Linear& sum);
Linear operator+(Linear sum, const Integer& addend);
inline Linear operator-(const Linear& left, const Linear& right) { return left + Integer(-1) * right; }
inline Linear operator-(Linear sum, const Integer& subtrahend) { return std::move(sum) + -subtrahend; }

}  // namespace gameproof::automata
