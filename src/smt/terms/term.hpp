// Hash-consed terms: the formulas that the prover reasons with.
//
// Every constructor simplifies lightly and folds constants, so equal polynomials are the same Term, and substituting
// numbers evaluates.
//
// All functions are total here, and theory/sites.hpp shows separately that no value outside a domain matters. Every
// simplification, axiom and circuit must still agree on those values, since the equation of a def mentions them: xor,
// bit_and and bit_or read two's complement, a power with a negative exponent is 1, and any other built-in is 0.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"
#include "core/vectors.hpp"

namespace gameproof::smt {

enum class Kind : std::uint8_t {
  Number,      // `value`
  Truth,       // `value` is 0 or 1
  Constant,    // an unknown that the solver chooses
  Variable,    // bound, or a parameter of a template; never in a query
  Apply,       // `function`
  Sum,         // `value` + coefficients[i] * args[i]
  Product,     // two or more factors
  Divide,      // rounds down; the divisor is `value` >= 2
  Modulo,      // likewise
  Choice,      // condition, then, else: integers
  Zero,        // args[0] == 0
  AtMostZero,  // args[0] <= 0
  Not,
  And,
  Or,
  Iff,
  Exists,  // `bound`; the body
  Total,   // `bound`; where, and the term that is added up
};

/// The functions that the solver does not know. A base is the last argument, and a number.
enum class Symbol : std::uint8_t {
  Win,
  Lose,  // only in a game with draws; otherwise it is the negation of Win
  Grundy,
  Shortest,
  Longest,
  Remoteness,
  Score,      // the last that belongs to a game
  IsDefined,  // whether a call of the def means anything
  Definition,
  Quotient,
  Remainder,
  Power,
  Isqrt,
  Gcd,
  Lcm,
  Xor,
  BitAnd,
  BitOr,
  Ctz,
  DigitSum,
  DigitCount,
  IsPower,
  FloorPhi,
  Fib,
  LeastFib,
  IsPrime,
  LeastFactor,  // The least divisor above 1.
  OddPart,
};

struct Function {
  Symbol symbol = Symbol::Win;
  std::size_t index = 0;  // Of the game or definition.
  std::size_t heaps = 1;  // How many positions the arguments list. More than one only for a remoteness.

  bool is_game() const { return symbol <= Symbol::Score; }
  bool is_builtin() const { return !is_game() && symbol != Symbol::IsDefined && symbol != Symbol::Definition; }
  friend auto operator<=>(const Function&, const Function&) = default;
};

struct Node;
class TermStore;

/// `==` is identity; eq() builds an equation.
class Term {
 public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}
  const Node* operator->() const { return node_; }
  const Node& operator*() const { return *node_; }
  /// An argument.
  Term operator[](std::size_t index) const;
  friend bool operator==(Term, Term) = default;

 private:
  const Node* node_ = nullptr;
};
using Terms = std::vector<Term>;

struct Node {
  Kind kind = Kind::Number;
  bool is_truth = false;
  Function function;
  Integer value;
  Terms args;
  Values coefficients;
  Terms bound;
  std::string name;

  // The store fills in the rest.
  TermStore* store = nullptr;
  std::uint32_t id = 0;  // In order of creation, so that nothing depends on addresses.
  std::uint32_t height = 0;
  bool has_constants = false;
  std::size_t hash = 0;
  Terms variables;  // The free ones.
};

inline Term Term::operator[](std::size_t index) const { return node_->args[index]; }
inline bool older(Term a, Term b) { return a->id < b->id; }

struct TermHash {
  std::size_t operator()(Term term) const { return term->id; }
};
template <typename Value>
using TermMap = std::unordered_map<Term, Value, TermHash>;
using TermSet = std::unordered_set<Term, TermHash>;

/// Owns the terms of one task, and charges their making to its budget.
class TermStore {
 public:
  explicit TermStore(Budget& budget);
  TermStore(const TermStore&) = delete;
  TermStore& operator=(const TermStore&) = delete;

  Budget& budget() const { return *budget_; }
  /// For a BudgetLoan.
  Budget*& budget_slot() { return budget_; }

  Term number(Integer value);
  Terms numbers(const Values& values);
  Term truth(bool value) const { return value ? true_ : false_; }
  /// Each call of these two makes a new symbol.
  Term constant(std::string name, bool is_truth = false);
  Term variable(std::string name);

  Term all(const Terms& parts) { return connect(Kind::And, parts); }
  Term any(const Terms& parts) { return connect(Kind::Or, parts); }
  Term sum(const Terms& parts);
  Term equal(const Terms& left, const Terms& right);
  /// The node as it is, without simplification.
  Term intern(Node node);

 private:
  struct NodeHash {
    std::size_t operator()(const Node* node) const { return node->hash; }
  };
  struct NodeEqual {
    bool operator()(const Node* a, const Node* b) const;
  };
  Term connect(Kind kind, const Terms& parts);

  Budget* budget_;
  std::deque<Node> nodes_;
  std::unordered_set<const Node*, NodeHash, NodeEqual> index_;
  Term true_;
  Term false_;
};

inline bool is_number(Term term) { return term->kind == Kind::Number; }
inline bool is_constant(Term term) { return term->kind == Kind::Constant; }
inline bool is_value(Term term) { return is_number(term) || term->kind == Kind::Truth; }
inline bool is_true(Term term) { return term->kind == Kind::Truth && term->value == 1; }
inline bool is_false(Term term) { return term->kind == Kind::Truth && term->value == 0; }
inline bool is_ground(Term term) { return term->variables.empty(); }
inline bool is_call(Term term, Symbol symbol) { return term->kind == Kind::Apply && term->function.symbol == symbol; }
/// An application of a query about a game, or of a def.
inline bool is_user_call(Term term) { return term->kind == Kind::Apply && !term->function.is_builtin(); }
inline bool is_game_call(Term term) { return term->kind == Kind::Apply && term->function.is_game(); }
inline bool is_outcome_call(Term term) { return is_call(term, Symbol::Win) || is_call(term, Symbol::Lose); }
/// Of a length of play, or a score.
inline bool is_optimum_call(Term term) {
  return is_game_call(term) && !term->is_truth && !is_call(term, Symbol::Grundy);
}
inline bool is_builtin_call(Term term) { return term->kind == Kind::Apply && term->function.is_builtin(); }
/// Arithmetic that the solver knows only through axioms.
inline bool is_opaque_arithmetic(Term term) { return term->kind == Kind::Product || is_builtin_call(term); }
inline bool is_comparison(Term term) { return term->kind == Kind::Zero || term->kind == Kind::AtMostZero; }
inline bool is_exists(Term term) { return term->kind == Kind::Exists; }
/// A term that the solver treats as uninterpreted.
inline bool is_atom(Term term) {
  return term->kind == Kind::Apply || term->kind == Kind::Product || !term->bound.empty();
}
bool are_values(const Terms& terms);
/// A new symbol for each of these, with its name.
Terms fresh_constants(const Terms& namesakes);
Terms fresh_variables(const Terms& namesakes);
bool mentions(Term term, Term variable);
/// Whether all its free variables are among these.
bool mentions_only(Term term, const Terms& variables);

/// An integer term as constant + coefficient * atom + ...
struct Linear {
  std::vector<std::pair<Term, Integer>> parts;
  Integer constant;
};
Linear linear(Term term);
Term from_linear(TermStore& store, Linear form);
/// Divides the coefficients by their gcd, and returns it.
Integer take_common_factor(Linear& form);
/// The left and right side of a Zero or AtMostZero, with positive coefficients, and the constant on the right.
std::pair<Linear, Linear> sides_of(Term comparison);
/// `term` <= 0 says the same as the literal, if that is an inequality.
std::optional<Term> inequality(Term literal);
/// Of the literals of an And, or else an Or, drops comparisons that others make redundant, as `x >= 2` does `x >= 0`.
/// False if the comparisons alone decide the whole.
bool drop_redundant_comparisons(Terms& literals, bool is_conjunction);
/// The arguments of a term of this kind, or else the term itself.
inline Terms operands_of(Kind kind, Term term) { return term->kind == kind ? term->args : Terms{term}; }
inline Terms conjuncts(Term term) { return operands_of(Kind::And, term); }
inline Terms disjuncts(Term term) { return operands_of(Kind::Or, term); }

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator+(Term a, const Integer& b);
Term operator*(Term a, const Integer& b);
inline Term operator-(Term a, const Integer& b) { return a + -b; }
inline Term operator-(Term a) { return a * -1; }
/// These two require divisor > 0.
Term divide(Term dividend, const Integer& divisor);
Term modulo(Term dividend, const Integer& divisor);
Term choose(Term condition, Term then, Term otherwise);
Term minimum(Term a, Term b);
Term maximum(Term a, Term b);
Term absolute(Term a);

Term is_zero(Term term);
Term at_most_zero(Term term);
Term operator!(Term a);
Term operator&&(Term a, Term b);
Term operator||(Term a, Term b);
Term implies(Term a, Term b);
Term iff(Term a, Term b);
/// Of integers or of truth values.
Term eq(Term a, Term b);
inline Term le(Term a, Term b) { return at_most_zero(a - b); }
inline Term lt(Term a, Term b) { return at_most_zero(a - b + 1); }
inline Term eq(Term a, const Integer& b) { return is_zero(a - b); }
inline Term le(Term a, const Integer& b) { return at_most_zero(a - b); }
inline Term ge(Term a, const Integer& b) { return !le(a, b - 1); }

/// A hook gives a replacement for a term, or nothing.
using Hook = std::function<std::optional<Term>(Term)>;
/// Rebuilds bottom-up. `before` sees a term as it was, and cuts the descent short; `after` sees it rebuilt.
Term rewrite(Term term, const Hook& before, const Hook& after = nullptr);
/// The same operator on other arguments.
Term rebuild(Term term, Terms args);
/// Replaces variables or constants, all at once, without capture.
Term substitute(Term term, const Terms& symbols, const Terms& values);
Terms substitute(const Terms& terms, const Terms& symbols, const Terms& values);
/// Replaces a subterm that has no bound variables.
Term replace(Term term, Term part, Term value);
/// The distinct subterms that pass the test, each after its own subterms.
Terms subterms(Term term, const std::function<bool(Term)>& test);
inline bool has_subterm(Term term, const std::function<bool(Term)>& test) { return !subterms(term, test).empty(); }

}  // namespace gameproof::smt
