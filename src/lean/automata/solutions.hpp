// What games and recursive defs mean to the translator. Each is proved, when it is first asked about, to be the
// candidate that the engine found: the candidate obeys the equation, which has only one solution.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "automata/proof/proof.hpp"
#include "lean/automata/candidates.hpp"
#include "lean/automata/translator.hpp"

namespace gameproof::lean {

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
  using Step = automata::SolutionStep;
  using Texts = std::vector<std::string>;
  /// Says something of a position, from its givens and coordinates.
  using Property = std::function<ExprPtr(const Exprs&)>;

  // solutions.cpp

  Meaning by_rule(const std::string& key, const Exprs& arguments, std::size_t scope, const std::function<Rule()>& make);
  Meaning of_query(const Expr& query, std::size_t scope);
  const Step* last_step(GameId game, ValueKind kind) const;
  /// Adds the theorem `∀ slots, guard → subject = replacement`, unless it is there.
  Rule add_rule(std::size_t slots, const ExprPtr& guard, const ExprPtr& subject, const ExprPtr& replacement,
                const std::function<std::string()>& prove, const Imports& imports = {});
  std::string text(const ExprPtr& expr, const Texts& scope) const { return translator_.text(expr, scope); }

  // game_equations.cpp

  Rule outcome_rule(GameId game, Op query);
  Rule outcome_by_grundy(GameId game, Op query);
  Rule losers_rule(const Step& step);
  Rule rule_with_draws(const Step& step, Op query);
  Rule grundy_graph_rule(const Step& step);
  Rule grundy_value_rule(const Step& step);
  Rule legal_rule(GameId game);
  /// That some move leads to such a position, in a scope that starts with the game's variables.
  ExprPtr some_option(GameId game, std::size_t scope, const Property& property) const;
  /// The property as a Lean function of a position. `others` are the slots after the game's.
  std::string predicate(GameId game, const Property& property, const Texts& others = {}) const;
  /// A proof that some_option() says what it should.
  std::string options_proof(GameId game, const Property& property, const Texts& others = {});

  Development& development_;
  const automata::AutomataProof& proof_;
  Translator translator_{development_, proof_.numeration, *this};  // For text and tables. Each theorem gets its own.
  Candidates candidates_{translator_.steps()};
  std::map<std::string, Rule> rules_;
};

}  // namespace gameproof::lean
