// Building, testing and bounding conditions.
#include "evaluator/tables/condition.hpp"

#include <algorithm>

namespace gameproof::evaluator::tables {
namespace {

using Kind = Condition::Kind;
using Wide = __int128;
constexpr Wide unbounded = Wide{1} << 100;  // It outweighs any sum of bounded terms, even after a division.

Condition join(Kind kind, std::vector<Condition> parts) {
  Condition whole{.kind = kind};
  for (Condition& part : parts) {
    if (part.kind == kind) {
      for (Condition& inner : part.parts) whole.parts.push_back(std::move(inner));
    } else if (part.is_true() || part.is_false()) {
      return std::move(part);
    } else {
      whole.parts.push_back(std::move(part));
    }
  }
  if (whole.parts.size() == 1) return std::move(whole.parts.front());
  return whole;
}

Condition folded(Condition atom) {
  if (atom.term.is_constant()) return truth(atom.holds({}));
  return atom;
}

std::int64_t clamped(Wide value) { return static_cast<std::int64_t>(std::clamp<Wide>(value, -endless, endless)); }

/// For sign * term >= least: each slot must make up what the others cannot, even at their greatest.
bool narrow_sum(const WordLinear& term, std::int64_t sign, std::int64_t least, std::vector<WordRange>& bounds) {
  const auto greatest = [&](std::size_t slot) {
    const WordRange range = slot < bounds.size() ? bounds[slot] : WordRange();
    const Wide factor = sign * term.factors[slot];
    const Word value = factor > 0 ? range.high : range.low;
    return factor != 0 && std::abs(value) == endless ? unbounded : factor * value;
  };
  Wide slack = Wide{sign} * term.constant - least;
  for (std::size_t slot = 0; slot < term.factors.size(); ++slot) slack += greatest(slot);
  for (std::size_t slot = 0; slot < std::min(term.factors.size(), bounds.size()); ++slot) {
    const Wide factor = sign * term.factors[slot];
    if (factor == 0) continue;
    const Wide others = slack - greatest(slot);
    WordRange& range = bounds[slot];
    if (factor > 0) {
      range.low = std::max(range.low, clamped(round_up(-others, factor)));
    } else {
      range.high = std::min(range.high, clamped(round_down(others, -factor)));
    }
    if (range.is_empty()) return false;
  }
  return true;
}

bool narrow_to_hull(const std::vector<Condition>& choices, std::vector<WordRange>& bounds) {
  std::vector<WordRange> hull(bounds.size(), {endless, -endless});
  bool is_possible = false;
  for (const Condition& choice : choices) {
    std::vector<WordRange> own = bounds;
    if (!narrow(choice, own)) continue;
    is_possible = true;
    for (std::size_t i = 0; i < own.size(); ++i) {
      hull[i] = {std::min(hull[i].low, own[i].low), std::max(hull[i].high, own[i].high)};
    }
  }
  bounds = std::move(hull);
  return is_possible;
}

}  // namespace

bool Condition::holds(const Point& point) const {
  const auto part_holds = [&](const Condition& part) { return part.holds(point); };
  switch (kind) {
    case Kind::All: return std::all_of(parts.begin(), parts.end(), part_holds);
    case Kind::Any: return std::any_of(parts.begin(), parts.end(), part_holds);
    case Kind::NotNegative: return term.at(point) >= 0;
    case Kind::Residue: return residue(term.at(point), modulus) < width;
    case Kind::Member: return std::ranges::binary_search(members, term.at(point));
    case Kind::NotMember: return !std::ranges::binary_search(members, term.at(point));
  }
  return false;
}

bool Condition::mentions(std::size_t slot) const {
  const auto part_mentions = [&](const Condition& part) { return part.mentions(slot); };
  return term.factor(slot) != 0 || std::ranges::any_of(parts, part_mentions);
}

std::size_t Condition::size() const {
  std::size_t sum = 1;
  for (const Condition& part : parts) sum += part.size();
  return sum;
}

// Written out, because clang 14 crashes on a defaulted comparison of a recursive type.
bool Condition::operator==(const Condition& other) const {
  return kind == other.kind && parts == other.parts && term == other.term && modulus == other.modulus &&
         width == other.width && members == other.members;
}

Condition truth(bool value) { return {.kind = value ? Kind::All : Kind::Any}; }

Condition not_negative(WordLinear term) { return folded({.kind = Kind::NotNegative, .term = std::move(term)}); }

Condition residue_between(const WordLinear& term, std::int64_t modulus, std::int64_t low, std::int64_t high) {
  low = std::max<std::int64_t>(low, 0);
  const std::int64_t width = std::min(high, modulus - 1) - low + 1;
  if (width <= 0 || width == modulus) return truth(width > 0);
  return folded({.kind = Kind::Residue, .term = term + -low, .modulus = modulus, .width = width});
}

Condition member(WordLinear term, std::vector<std::int64_t> members) {
  if (members.empty()) return truth(false);
  std::sort(members.begin(), members.end());
  return folded({.kind = Kind::Member, .term = std::move(term), .members = std::move(members)});
}

Condition all_of(std::vector<Condition> parts) { return join(Kind::All, std::move(parts)); }

Condition any_of(std::vector<Condition> parts) { return join(Kind::Any, std::move(parts)); }

Condition negation(Condition condition) {
  switch (condition.kind) {
    case Kind::NotNegative: return not_negative(condition.term * -1 + -1);
    case Kind::Residue: return residue_between(condition.term, condition.modulus, condition.width, condition.modulus);
    case Kind::Member: return {.kind = Kind::NotMember, .term = condition.term, .members = condition.members};
    case Kind::NotMember: return member(condition.term, condition.members);
    case Kind::All:
    case Kind::Any: break;
  }
  for (Condition& part : condition.parts) part = negation(std::move(part));
  return join(condition.kind == Kind::All ? Kind::Any : Kind::All, std::move(condition.parts));
}

Condition substitute(Condition condition, const std::vector<WordLinear>& values) {
  condition.term = substitute(condition.term, values);
  for (Condition& part : condition.parts) part = substitute(std::move(part), values);
  return condition.is_atom() ? folded(std::move(condition)) : join(condition.kind, std::move(condition.parts));
}

std::vector<Condition> conjuncts(const Condition& condition) {
  return condition.kind == Kind::All ? condition.parts : std::vector<Condition>{condition};
}

bool narrow(const Condition& condition, std::vector<WordRange>& bounds) {
  switch (condition.kind) {
    case Kind::All:
      // Twice, so that a bound stated late helps the parts before it. Nested choices get one try each.
      for (const bool is_first_round : {true, false}) {
        for (const Condition& part : condition.parts) {
          if ((is_first_round || part.kind != Kind::Any) && !narrow(part, bounds)) return false;
        }
      }
      return true;
    case Kind::Any: return narrow_to_hull(condition.parts, bounds);
    case Kind::NotNegative: return narrow_sum(condition.term, 1, 0, bounds);
    case Kind::Member:
      return narrow_sum(condition.term, 1, condition.members.front(), bounds) &&
             narrow_sum(condition.term, -1, -condition.members.back(), bounds);
    case Kind::Residue:
    case Kind::NotMember: break;
  }
  return true;
}

}  // namespace gameproof::evaluator::tables
