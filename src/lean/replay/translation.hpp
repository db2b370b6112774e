// Three forms of one formula: the language's, Z3's normal form, and the raw one that Lean has.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "lean/development/development.hpp"
#include "lean/ground/clauses.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::lean::replay {

using ground::Fact;
using ground::Facts;
using ground::Raw;
using ground::Raws;
using ground::Shape;

/// What a question about a game is asked of.
struct Place {
  GameId game = 0;
  Raws givens;
  Raws coordinates;     // Of one position, or else heaps side by side.
  bool is_sum = false;  // As each position is, in a game that splits heaps.

  Raws values() const { return concatenated(givens, coordinates); }
  Place moved_to(Raws others) const { return {game, givens, std::move(others), is_sum}; }
};

/// What the pattern of a Call stands for.
struct Callee {
  Op op = Op::Call;       // Let for an abbreviation.
  std::size_t index = 0;  // Of the game, def or abbreviation.
  std::optional<smt::Symbol> builtin;
  bool is_sum = false;  // Of its place; for Legal, of the target.
};

class Translation {
 public:
  Translation(Development& development, smt::Theory& theory) : development_(development), theory_(theory) {}

  Development& development() { return development_; }
  const Module& module() const { return theory_.module(); }
  smt::Theory& theory() { return theory_; }
  ground::RawStore& store() { return store_; }
  /// The modules that define the built-ins met so far.
  const Imports& imports() const { return imports_; }
  /// `x0`, `x1`, ...
  Raws slots(std::size_t count);

  // From the language. The result is the plain text by definition, with `position` and plain defs written out.

  Raw of(const Expr& expr, const Raws& scope);
  /// The range of each variable that has one, and the `where` if there is one.
  Raws conditions(const Head& head, const Raws& values);
  Raw admits(const Head& head, const Raws& values) { return store_.all(conditions(head, values)); }
  /// `body` gets a new symbol for each variable.
  Raw bind(Shape shape, const std::vector<Variable>& variables, const std::function<Raw(const Raws&)>& body);
  /// Of a Tuple or Heaps.
  Place place_of(GameId game, const Expr& target, const Raws& scope);

  // To and from normal forms. Both have the same value, though it may take the Background to show it.

  Raw of(smt::Term term);
  Raws of_each(const smt::Terms& terms);
  smt::Term normal(Raw term);
  /// From now on, each stands for the other.
  void identify(smt::Term constant, Raw symbol);

  // Calls.

  Raw builtin(smt::Symbol symbol, Raws args);
  /// Min, Max, Abs, Divides or FloorRoot.
  Raw operation(Op op, Raws args);
  Raw ask(Op query, const Place& place);
  const Callee& callee(Raw call) const { return callees_.at(call->text); }
  /// Of a call of a game; for Legal, the source.
  Place place_of(Raw call) const;
  /// That the call of an abbreviation equals what it stands for.
  Fact unabbreviation(Raw call) const;

 private:
  Raw call(Callee callee, std::string pattern, Raws args, bool is_truth);
  Raw call_of_def(DefinitionId id, Raws args);
  Raw total(Raw range, Raw summand);
  std::string game_pattern(GameId game);
  Raw of_operator(const Expr& expr, const Raws& scope);
  Raw of_sum(const Expr& expr, const Raws& scope);
  Raw of_quantifier(const Expr& expr, Raws scope);
  Raw of_query(const Expr& expr, const Raws& scope);
  Raw abbreviated(Raw term);
  Raw convert(smt::Term term);
  Raw convert_call(smt::Term term);
  Raw signed_side(const smt::Linear& form, int sign);
  smt::Term normalise(Raw term);
  smt::Term normalise_call(Raw call, const smt::Terms& args);

  Development& development_;
  smt::Theory& theory_;
  ground::RawStore store_;
  Imports imports_;
  std::size_t bound_symbols_ = 0;  // Those in scope, which name the next one.
  std::size_t unfolded_calls_ = 0;
  std::map<std::string, Callee> callees_ = {{ground::product_pattern, {Op::Multiply}}};
  Raws abbreviations_;  // What each stands for. Its arguments are the free symbols of that.
  smt::TermMap<Raw> raw_forms_;
  std::unordered_map<Raw, smt::Term> normal_forms_;
};

/// `(theorem a b)`.
std::string applied_to(const std::string& theorem, const Raws& arguments);
/// ` (a b : Int)`, or nothing.
std::string binders_of(const Raws& symbols);
/// `#`, `(#, #)` or `[#, #]`.
std::string position_pattern(std::size_t count, bool is_sum);

}  // namespace gameproof::lean::replay
