// Fills the holes of patterns with random .game text, left to right.
//
// A hole is `$` or `@` and a letter. `$a` is filled anew each time; every `@a` of one pattern gets the same text.
//   a b e   a term that is not negative     p     a positive term          i j h   any integer term
//   s t u   a formula                       v     a variable               r       a comparison sign
//   c d     a number in 0..9                k l   a number in 1..5         m       a number in 2..7
//   B       the case's base                 F     a number far from 0      X       a number in -9..9
//   Y Z     a new variable of a quantifier or a `let`, natural or `int`
//   A I T   as a, i and t, where the pattern's Y and Z are in scope
//   L M     a list of natural numbers       N     any list                 n     a formula that fails only far out
//   f o     a natural term in Y alone       g w   a formula in Y alone
//   G       a length far from 0             W     a heap far from 0
// Where a term is wanted and the variable picked is a list, one of its folds stands in.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"
#include "differential/random.hpp"

namespace gameproof::differential {

/// A case keeps to one dialect, since no prover decides a mixture. Each includes Linear, and Everything includes all.
enum class Dialect : std::uint8_t { Linear, Binary, Digits, Fibonacci, Nonlinear, Everything };

struct Pattern {
  Dialect dialect;
  std::string_view text;
};

using Scope = std::vector<Variable>;

class Grammar {
 public:
  explicit Grammar(Random& random);
  Grammar(Random& random, Dialect dialect) : random_(random), dialect_(dialect), base_(2) {}

  /// A pattern of the case's dialect.
  std::string choose(std::span<const Pattern> patterns);
  /// Terms and formulas nest `depth` levels at most.
  std::string fill(std::string_view pattern, const Scope& scope, int depth);

  /// Makes a declared function or game available to later holes.
  void offer(Type type, std::string pattern);
  /// While careless, a hole that asks for a term in some range now and then gets any term, which may be undefined;
  /// and any built-in may be called, whatever its domain is.
  void set_careless(bool careless) { is_careless_ = careless; }
  Numeration numeration() const;

 private:
  std::string hole(char letter, const Scope& scope, int depth);
  std::string any_builtin(Type type);
  std::string natural(const Scope& scope, int depth);
  std::string integer(const Scope& scope, int depth);
  std::string formula(const Scope& scope, int depth);
  std::string far_number();
  std::string list(const Scope& scope, int depth, bool may_be_signed);
  std::string fold_of(const Variable& list);
  std::string list_formula(const Scope& scope, int depth);
  std::string about_member(Type type, const std::string& member);
  std::string needle(const Scope& scope);
  bool speaks(Dialect dialect) const;

  Random& random_;
  Dialect dialect_;
  int base_;
  bool is_careless_ = false;
  int bound_variables_ = 0;
  std::map<Type, std::vector<std::string>> offered_;
};

/// "x, y: int, h: list".
std::string declare(const Scope& scope);
/// "x, y".
std::string names(const Scope& scope);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string> split(std::string_view text, char separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

}  // namespace gameproof::differential
