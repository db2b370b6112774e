// Raw terms: integer terms and formulas just as Lean has them, symbol for symbol. Nothing here simplifies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/integer.hpp"

namespace gameproof::lean::ground {

enum class Shape : std::uint8_t {
  Number,  // `value`, which is not negative
  Symbol,  // `text`
  Call,    // `text`, with a `#` for each argument
  Negate,
  Add,
  Subtract,
  Scale,   // a product in which one of the two factors is a Number
  Choice,  // condition, then, else: of either type
  Truth,   // `value` is 0 or 1
  Not,
  And,
  Or,
  Implies,
  Iff,
  AtMost,
  Less,
  Equal,
  Exists,  // in these three: `bound`; the body
  Forall,
  Function,  // of a tuple; only an argument of a Call
};

struct RawNode;
class RawStore;
/// Equal terms of one store are the same pointer.
using Raw = const RawNode*;
using Raws = std::vector<Raw>;

struct RawNode {
  Shape shape = Shape::Number;
  bool is_truth = false;
  Raws args;
  Integer value;
  std::string text;
  std::string label;  // What the user calls a bound Symbol.
  Raws bound;

  // The store fills in the rest.
  RawStore* store = nullptr;
  std::size_t id = 0;    // In order of creation, so that nothing depends on addresses.
  std::size_t size = 0;  // As a tree, and so as text.
};

struct Older {
  bool operator()(Raw a, Raw b) const { return a->id < b->id; }
};

class RawStore {
 public:
  RawStore() = default;
  RawStore(const RawStore&) = delete;
  RawStore& operator=(const RawStore&) = delete;

  /// A negative number is the negation of a Number.
  Raw number(const Integer& value);
  Raw truth(bool value);
  Raw symbol(std::string text, std::string label = "");
  /// The pattern is an atom or in brackets.
  Raw call(std::string pattern, Raws args, bool is_truth);
  /// Grouped to the right.
  Raw all(const Raws& parts) { return connect(Shape::And, parts); }
  Raw any(const Raws& parts) { return connect(Shape::Or, parts); }
  /// Throws NoProof if the term is too large for Lean to read.
  Raw intern(RawNode node);

 private:
  Raw connect(Shape shape, const Raws& parts);

  std::deque<RawNode> nodes_;
  std::unordered_map<std::string, Raw> index_;
};

/// A shape that needs only its arguments.
Raw make(Shape shape, Raws args);
/// Exists, Forall or Function. A quantifier without variables is its body.
Raw bind(Shape shape, Raws symbols, Raw body);
/// A Scale, or else a Call of `product_pattern`.
Raw times(Raw a, Raw b);
inline constexpr const char* product_pattern = "(# * #)";
inline Raw negation(Raw formula) { return make(Shape::Not, {formula}); }
inline Raw implies(Raw a, Raw b) { return make(Shape::Implies, {a, b}); }
inline Raw equal(Raw a, Raw b) { return make(a->is_truth ? Shape::Iff : Shape::Equal, {a, b}); }
/// `a → b → conclusion`.
Raw under(const Raws& premises, Raw conclusion);

bool is_comparison(Raw term);
bool is_quantifier(Raw term);
/// A formula whose arguments are formulas that a circuit looks into.
bool is_connective(Raw term);
/// An integer term whose arguments count linearly, or a Number.
bool is_linear_operator(Raw term);

/// In the order of their first appearance.
Raws free_symbols(Raw term);
/// The same operator on other arguments.
Raw rebuild(Raw term, Raws args);
/// Replaces all at once. No quantifier in the term may bind a symbol of the values.
Raw substitute(Raw term, const Raws& parts, const Raws& values);
/// An atom, or in brackets.
std::string text_of(Raw term);
/// Each after a space.
std::string arguments_text(const Raws& terms);

}  // namespace gameproof::lean::ground
