// Makes three things of a term in normal form: a program for Lean's kernel, the proof that the program computes the
// term, and the same program for a Rehearsal. The lemmas are in lean/Gameproof/Evaluation.
//
// Every program is right everywhere, but the kernel can run it only where the tables have entries. So a claim is
// compiled twice: first to be rehearsed, and then, with the tables, to be written.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lean/evaluation/context.hpp"
#include "lean/evaluation/packing.hpp"
#include "lean/evaluation/rehearsal.hpp"

namespace gameproof::lean::evaluation {

/// All texts here are atoms, or in brackets.
struct Code {
  /// What the proof says of the term t: `IsNat t program`, `Is t program negative`, `t = program` or `Tests t program`.
  enum class Form : std::uint8_t { Natural, Difference, Whole, Truth };
  Form form = Form::Whole;
  std::string proof;
  std::string program;
  std::string negative;
  bool is_light = false;                // It is only primitives, so it may be run where it is not needed.
  std::function<Integer(Values&)> run;  // Among the values of the slots. It may change those beyond its scope.
};

/// Visits things in the kernel's order until the visitor gives false, and then gives false itself.
template <typename Thing>
using Scan = std::function<bool(Values&, const std::function<bool(const Thing&)>&)>;

/// Candidates for a term, and the proof that it is among them.
struct Cover {
  std::string proof;
  std::string program;
  Scan<Integer> scan;
  bool is_rising = false;  // Then the program is `Eval.upward`.
};

/// What the list of a position's options holds for each.
enum class View : std::uint8_t { Key, KeysOfHeaps, Itself, KeyAndGain };

/// `Adds option statement program`.
struct Generator {
  std::string statement;
  std::string proof;
  std::string program;
  Scan<Target> scan;
};

/// Names of a def and of the theorem about it.
struct Proved {
  std::string program;
  std::string theorem;
};

class Compiler {
 public:
  explicit Compiler(Rehearsal& rehearsal) : rehearsal_(rehearsal), development_(rehearsal.development()) {}

  /// Takes it that the formula is true, so that a `forall` in it is hopeless without a cover.
  void assert_true(const ExprPtr& formula);
  Code compile(const ExprPtr& expr, const Context& context);
  /// `∃ bound, ∀ x, ... → x ≤ bound`. Empty for any other formula, or without a cover.
  std::optional<std::string> prove_finite_range(const ExprPtr& formula, const Context& context);

  /// Gives each question that was asked an entry that the entries before it justify. What is compiled afterwards has
  /// the tables, and is for Lean.
  void complete_tables();
  /// These two add what is not there yet, with the modules that its text needs.
  std::string add_theorem(const std::string& stem, const std::string& signature, const std::string& proof);
  std::string add_definition(const std::string& stem, const std::string& signature, const std::string& value);

 private:
  friend class TableBuilder;
  friend class TableWriter;

  /// A function from keys to codes, and the proof of `∀ givens position, Knows ...` about it.
  struct Lookup {
    std::string codes;
    std::string knows;
  };
  struct Spanning {
    Code solutions;  // Without `run`.
    Scan<Integer> scan;
  };

  // numbers.cpp
  std::string text(const ExprPtr& expr) { return development_.term(expr); }
  Code compile_node(const ExprPtr& expr, const Context& context);
  Code whole(const ExprPtr& expr, const Context& context);
  Code difference(const ExprPtr& expr, const Context& context);
  static Code as_whole(Code code);
  static Code as_difference(Code code);
  Code arithmetic(const ExprPtr& expr, const Context& context);
  Code by_library(const ExprPtr& expr, const Context& context);
  /// Of a term that the kernel cannot work out. That is no harm unless it is reached.
  Code opaque(const ExprPtr& expr, const std::string& reason);
  std::function<Integer(Values&)> strictly(Op op, const std::vector<Code>& args, double microseconds);

  // formulas.cpp
  Code comparison(const ExprPtr& expr, const Context& context);
  Code connective(const ExprPtr& expr, const Context& context);
  Code conditional(const ExprPtr& expr, const Context& context);
  Code predicate(const ExprPtr& expr, const Context& context);
  Code list_function(const ExprPtr& expr, const Context& context);

  // binders.cpp
  Code quantifier(const ExprPtr& expr, const Context& context);
  Code witnessed(const ExprPtr& expr, const std::string& variable, const Code& body);
  Code fold(const ExprPtr& expr, const Context& context);
  Code total(const ExprPtr& expr, const Context& context);
  std::optional<Spanning> spanning(const ExprPtr& expr, std::size_t place, const Context& context);
  std::optional<std::string> eventually(const ExprPtr& formula, std::size_t slot, const Context& context);

  // covers.cpp and list_covers.cpp
  /// For the next variable, where the formula holds. The proof is a function of both.
  std::optional<Cover> cover_for(const Variable& variable, const ExprPtr& formula, Context context,
                                 bool is_falling = false);
  std::optional<Cover> cover(const ExprPtr& term, Context context, bool is_falling);
  std::optional<Cover> listed(const ExprPtr& term, const Context& context);
  std::optional<Cover> listed_by(const ExprPtr& term, const Fact& fact, const Context& context);
  std::optional<Cover> interval(const ExprPtr& term, Context context, bool is_falling);
  std::optional<Cover> by_cases(std::size_t place, Context context,
                                const std::function<std::optional<Cover>(const Context&)>& in_case);
  void add_list_facts(Context& context);
  std::optional<Cover> part_of_pattern(const ExprPtr& term, const Fact& fact, const Context& context);
  std::optional<Cover> fitting(const ExprPtr& list, Context context);

  // moves.cpp
  Generator moves(const Subject& subject, View view);
  Generator generator(const ExprPtr& formula, const Context& context, const Subject& subject, View view);
  Generator guarded(const ExprPtr& formula, const Context& context, const Subject& subject, View view);
  Generator target(const Expr& marker, const Context& context, const Subject& subject, View view);
  /// The def takes the game's variables and `[]`.
  Proved options(const Subject& subject, View view);
  /// That a question `legal` is the same as a formula, and the proof.
  Fact written_out(const ExprPtr& legal, const Context& context);

  // queries.cpp, keys.cpp and table_writer.cpp
  Code query(const ExprPtr& expr, const Context& context);
  Code call(const ExprPtr& expr, const Context& context);
  Code leaves(const ExprPtr& expr, const Context& context);
  Code knowledge(const Subject& subject, const Expr& source, const Context& context);
  Code key(const Subject& subject, const Exprs& args, const Context& context);
  Code keys_of_heaps(const Subject& subject, const Expr& heaps, const Context& context);
  std::vector<std::string> givens_of(GameId game, const Expr& position);
  bool has_entries(const Subject& subject);
  const Coding& coding(const Subject& subject);
  std::string coding_name(const Subject& subject);
  /// For the values of a def that gives lists.
  const Coding& value_coding(const Subject& subject);
  /// From a position, or from a heap of a board, to its key.
  std::string key_function(const Subject& subject, const std::vector<std::string>& givens);
  /// The options of one heap as lists of heaps, and the test for a position. Both take the game's variables.
  Proved heap_moves(GameId id);
  Proved position_test(GameId id);
  Lookup lookup(const Subject& subject);

  Rehearsal& rehearsal_;
  Development& development_;
  bool is_writing_ = false;
  std::set<const Expr*> asserted_;
  std::set<ExprPtr> witnessed_;
  bool may_guess_ = false;  // Whether the provers are asked for a bound that is not found otherwise.
  std::size_t splits_left_ = 0;
  std::map<Subject, Coding> codings_;
  std::map<Subject, Coding> value_codings_;
  std::map<Subject, Lookup> lookups_;
};

/// `(fun name => body)`.
std::string function(const std::string& name, const std::string& body);
/// `(term : type)`.
std::string typed(const std::string& term, const std::string& type);
/// The components of a tuple of this size: `q.1`, `q.2.1`, `q.2.2`.
std::vector<std::string> components(std::string tuple, std::size_t size);
/// Of a Tuple, Heaps or a HeapList in a game of one heap.
ExprPtr heaps_of(const Game& game, const Expr& target);
/// The `HeapGame` at these givens.
std::string heap_rules(Development& development, GameId id, const std::vector<std::string>& givens);
/// The body of a recursive def as a test of the value that follows its variables, after the tests of those.
ExprPtr equation_test(const Module& module, DefinitionId id);
Context equation_context(const Definition& def);
void set(Values& slots, std::size_t slot, const Integer& value);

}  // namespace gameproof::lean::evaluation
