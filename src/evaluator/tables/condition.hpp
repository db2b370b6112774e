// Conditions on ranges and remainders of linear terms. Unlike an expression, a condition is defined everywhere.
#pragma once

#include <cstdint>
#include <vector>

#include "evaluator/tables/word_linear.hpp"

namespace gameproof::evaluator::tables {

/// Built by the functions below, which flatten nests and fold constants. The default is true.
struct Condition {
  enum class Kind : std::uint8_t {
    All,          // of `parts`
    Any,          // of `parts`
    NotNegative,  // term >= 0
    Residue,      // term % modulus < width
    Member,       // term is among `members`
    NotMember,
  };
  Kind kind = Kind::All;
  std::vector<Condition> parts;
  WordLinear term;
  std::int64_t modulus = 1;
  std::int64_t width = 0;
  std::vector<std::int64_t> members;  // Ascending.

  bool is_atom() const { return kind != Kind::All && kind != Kind::Any; }
  bool is_true() const { return kind == Kind::All && parts.empty(); }
  bool is_false() const { return kind == Kind::Any && parts.empty(); }
  bool holds(const Point& point) const;
  bool mentions(std::size_t slot) const;
  /// The number of atoms and connectives.
  std::size_t size() const;

  bool operator==(const Condition& other) const;
};

Condition truth(bool value);
Condition not_negative(WordLinear term);
/// low <= term % modulus <= high.
Condition residue_between(const WordLinear& term, std::int64_t modulus, std::int64_t low, std::int64_t high);
Condition member(WordLinear term, std::vector<std::int64_t> members);
Condition all_of(std::vector<Condition> parts);
Condition any_of(std::vector<Condition> parts);
Condition negation(Condition condition);
Condition substitute(Condition condition, const std::vector<WordLinear>& values);
/// The parts that must all hold.
std::vector<Condition> conjuncts(const Condition& condition);

/// Bounds propagation: shrinks the range of each slot without losing a point where the condition holds. False if it
/// holds nowhere. Slots beyond `bounds` may have any value. Analysis::confine() cannot serve here: it needs an
/// expression, which a derived condition lacks, and it is too slow for a Region, which narrows once for each row.
bool narrow(const Condition& condition, std::vector<WordRange>& bounds);

}  // namespace gameproof::evaluator::tables
