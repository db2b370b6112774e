// From expressions to automata. A truth value becomes an automaton that gives `yes`, `no` or `undefined`.
#pragma once

#include <map>
#include <optional>

#include "automata/logic/theory.hpp"

namespace gameproof::automata {

/// The value of each variable in scope, by slot.
using Environment = Linears;

/// Stands in for the unknown answer about one position of one game, or for the value of one call of a def, to see which
/// answers a claim allows.
struct Probe {
  std::optional<GameId> game;
  std::optional<DefinitionId> definition;
  const Signature* arguments = nullptr;  // Of the def.
  ValueKind kind = ValueKind::Outcome;
  Outcome outcome = Outcome::Loss;  // The answer, if the outcome is what is unknown;
  Linear value;                     // or else this.
  bool is_outcome_known = false;
  std::optional<Linears> position;  // Set at the first question. One about another position throws Unanswered.
};

/// Automata for the parts of one claim that do not depend on games or guards, so that no part is compiled twice.
using Memo = std::map<const Expr*, Dfa>;

class Unknowns;

/// Whatever lies outside the logic throws Unsupported.
class Compiler {
 public:
  /// With `holds_powers`, a variable that is used as an exponent is held as that power.
  Compiler(Theory& theory, bool holds_powers)
      : theory_(theory), algebra_(theory.algebra), scope_(algebra_, theory.atoms), holds_powers_(holds_powers) {}

  Scope& scope() { return scope_; }
  Operators& operators() { return operators_; }
  void set_probe(Probe* probe) { probe_ = probe; }
  /// Requires the same variables, on the same tracks, as whenever this memo was used before.
  void set_memo(Memo* memo) { memo_ = memo; }
  /// While the loan lives, these stand in for terms outside the logic. Requires that there is no memo.
  [[nodiscard]] Override<Unknowns*> use(Unknowns& unknowns) { return {unknowns_, &unknowns}; }

  /// Gives the variables new tracks and adds them to `environment`. `uses` are the expressions that may mention them.
  Signature declare(const std::vector<Variable>& variables, const Exprs& uses, Environment& environment);

  Dfa truth(const Expr& expr, const Environment& environment);
  Term term(const Expr& expr, const Environment& environment);
  Terms terms(const Exprs& exprs, const Environment& environment);

  Dfa range_of(const Definition& definition, const Linears& args);
  /// The body of a def at these arguments: undefined outside its range.
  Dfa truth_of_body(const Definition& definition, const Linears& args);
  Term term_of_body(const Definition& definition, const Linears& args);

 private:
  [[nodiscard]] Override<std::size_t> descend();
  Terms operands(const Expr& expr, const Environment& environment);
  Dfa compile_truth(const Expr& expr, const Environment& environment);
  Dfa chain(const Expr& expr, const Environment& environment);
  Dfa under(const Dfa& condition, Output output, const Expr& expr, const Environment& environment);
  Dfa quantified(const Expr& expr, const Environment& environment);
  Term small_count(const Expr& expr, const Environment& environment);
  Dfa membership(const Expr& expr, const Environment& environment);
  Dfa in_constant_set(const Linears& subject, std::vector<Values> members);
  Term conditional(const Expr& expr, const Environment& environment);

  /// These are in totals.cpp. The first is empty unless the free variables of a `count` or `sum` take few values.
  std::optional<Term> total(const Expr& expr, const Environment& environment);
  std::optional<Integer> closed_total(const ExprPtr& term);
  Total work_out(const ExprPtr& term);

  Term call(const Expr& expr, const Environment& environment);
  Dfa call_truth(const Expr& expr, const Environment& environment);
  Term declared_automaton(DefinitionId id, const Linears& args);
  std::optional<Term> stated_term(DefinitionId id, const Linears& args);
  Term recursive_term(DefinitionId id, const Linears& args);

  /// Positions as the contents of their tracks.
  struct Positions {
    std::vector<Linears> parts;
    Dfa defined;  // The terms are, whether or not they make positions.
  };
  Positions positions(GameId game, const Expr& expr, const Environment& environment);
  Dfa are_positions(GameId game, const Positions& given);
  Dfa legal(const Expr& expr, const Environment& environment);
  Dfa has_outcome(Outcome asked, const Expr& expr, const Environment& environment);
  Terms grundy_of_parts(const Expr& expr, const Environment& environment);
  Term nim_sum(const Terms& values);
  Term optimum(ValueKind kind, const Expr& expr, const Environment& environment);
  bool is_probed(GameId game, const Positions& given);
  void probe_at(const std::vector<Linears>& positions);

  bool has_unknowns() const { return unknowns_ != nullptr && open_quantifiers_ == 0; }
  std::size_t dependence() const { return scope_.dependence() + game_queries_; }

  Theory& theory_;
  Algebra& algebra_;
  Scope scope_;
  Operators operators_{scope_};
  bool holds_powers_;
  Probe* probe_ = nullptr;
  Memo* memo_ = nullptr;
  Unknowns* unknowns_ = nullptr;
  std::size_t game_queries_ = 0;
  std::size_t open_quantifiers_ = 0;
  std::size_t open_calls_ = 0;
  std::size_t depth_at_start_ = theory_.depth;
};

}  // namespace gameproof::automata
