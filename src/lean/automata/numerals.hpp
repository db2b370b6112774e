// What each numeration supplies: its Lean term, and the atoms of linear arithmetic.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "lean/automata/steps.hpp"

namespace gameproof::lean::machines {

enum class Relation : std::uint8_t { LessEqual, Equal, NotEqual };

/// `Automata.dot coefficients [z0, z1, ...] + constant`. There is a coefficient, and none is 0.
struct LinearForm {
  Values coefficients;
  Integer constant;
};

class Numerals {
 public:
  virtual ~Numerals() = default;

  /// The Lean term, and the modules that it needs.
  virtual std::string term() const = 0;
  virtual Imports imports() const = 0;
  /// Its statement is comparison_text().
  virtual Atom comparison(Steps& steps, const Values& coefficients, Relation relation, const Integer& bound) const = 0;
  /// An atom that tells only where its track is this constant, which is long. It may be empty.
  virtual std::optional<Atom> long_constant(Steps& /*steps*/, const Integer& /*constant*/) const {
    return std::nullopt;
  }
  /// Its statement is remainder_text(), an integer. It may be empty.
  virtual std::optional<Atom> remainder(Steps& steps, const LinearForm& form, const Integer& modulus) const = 0;
};

/// Throws NoProof if Lean's library lacks the numeration.
std::unique_ptr<Numerals> numerals_of(Numeration numeration);

/// A linear form of the digits in a column.
Integer weigh(const Values& coefficients, const Alphabet& alphabet, Column column);
bool holds(Relation relation, const Integer& value, const Integer& bound);

/// `[1, -2]`.
std::string list_text(const Values& values);
/// `Automata.Relation.le`.
std::string relation_text(Relation relation);
/// `(Automata.Relation.le.Holds (Automata.dot coefficients [z0, ...]) bound)`.
std::string comparison_text(const Values& coefficients, Relation relation, const Integer& bound);
/// `((Automata.dot coefficients [z0, ...] + constant) % modulus)`.
std::string remainder_text(const LinearForm& form, const Integer& modulus);

}  // namespace gameproof::lean::machines
