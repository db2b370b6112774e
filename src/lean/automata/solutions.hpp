// What games and recursive defs mean to the translator. Each is proved, when it is first asked about, to be the
// candidate that the engine found: the candidate obeys the equation, which has only one solution.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "automata/proof/proof.hpp"
#include "lean/automata/candidates.hpp"
#include "lean/automata/subject.hpp"

namespace gameproof::lean::machines {

class Solutions final : public Meanings {
 public:
  Solutions(Development& development, const automata::AutomataProof& proof)
      : development_(development), proof_(proof) {}

  Meaning meaning_of(const ExprPtr& expr, std::size_t scope) override;
  Vocabulary vocabulary() override { return candidates_.vocabulary(); }

  /// A theorem that states the formula, over all values of its variables.
  std::string decide(const std::vector<Variable>& variables, const ExprPtr& where, const ExprPtr& body);

 private:
  /// A Rewriting whose arguments are the slots from 0. Its replacement is null if there is none.
  using Rule = Rewriting;
  using Solved = automata::SolutionStep;
  using Texts = std::vector<std::string>;

  // solutions.cpp

  Meaning by_rule(const std::string& key, const Exprs& arguments, std::size_t scope, const std::function<Rule()>& make);
  Meaning of_query(const Expr& query, std::size_t scope);
  Meaning of_graph(const Expr& term, const ExprPtr& value, std::size_t scope);
  /// Null if the engine did not need these values.
  const Solved* last_solved(GameId game, ValueKind kind) const;
  /// Adds the theorem `∀ slots, guard → subject = replacement`, unless it is there. Its proof calls the guard `inside`.
  Rule add_rule(std::size_t slots, const ExprPtr& guard, const ExprPtr& subject, const ExprPtr& replacement,
                const std::function<std::string()>& prove, const Imports& imports = {});
  /// A proof of the formula over these slots, for a place where `inside` proves the guard.
  std::string decide_inside(std::size_t slots, const ExprPtr& guard, const ExprPtr& formula);
  /// The integer that a graph gives, wherever the domain holds. That is a formula over a slot for each variable.
  Property function_of(const automata::Dfa& graph, automata::Coding coding, const automata::Signature& variables,
                       const ExprPtr& domain);
  Property natural_function(const automata::Dfa& graph, const automata::Signature& variables, const ExprPtr& domain);
  Property set_of(const automata::Dfa& set, const automata::Signature& variables);
  std::string text(const ExprPtr& expr, const Texts& scope) const { return translator_.text(expr, scope); }

  // outcome_equations.cpp

  Rule outcome_rule(const Subject& subject, Op query);
  Rule losers_rule(const Subject& subject, const Solved& solved);
  Rule rule_with_draws(const Subject& subject, const Solved& solved, Op query);
  Rule legal_rule(const Subject& subject);

  // value_equations.cpp

  Rule grundy_graph_rule(const Subject& subject, const Solved& solved);
  Rule grundy_value_rule(const Subject& subject, const Solved& solved);
  Rule split_heap_rule(const Subject& subject, const Solved& solved);
  Rule heaps_rule(const Subject& subject, Op query, std::size_t heaps);
  Rule length_rule(const Subject& subject, const Solved& solved);
  /// A proof that every option `is_no_better`, and that one `attains` the value unless it is 0 for want of a move.
  std::string best_option_proof(const Subject& subject, const ExprPtr& guard, const ExprPtr& value,
                                const Property& is_no_better, const Property& attains);

  // def_equations.cpp

  Meaning of_recursion(const Expr& call, std::size_t scope);
  bool has_constants(const Expr& call, const automata::Instance& instance) const;
  /// That the def is the candidate, at the arguments that meet the condition.
  Rule def_rule(DefinitionId id, const ExprPtr& condition,
                const std::function<Property(const ExprPtr& domain)>& make_candidate);

  Development& development_;
  const automata::AutomataProof& proof_;
  LeanCost cost_;
  Translator translator_{development_, cost_, proof_.numeration,
                         *this};  // For text and tables. Each theorem gets its own.
  Candidates candidates_{translator_.steps()};
  std::map<std::string, Rule> rules_;
  std::map<DefinitionId, Rule> call_rules_;   // For a call of one of the candidates that have no table.
  std::map<DefinitionId, Rule> graph_rules_;  // For an equation with such a call on its left.
};

}  // namespace gameproof::lean::machines
