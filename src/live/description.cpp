#include "live/description.hpp"

#include "core/errors.hpp"
#include "core/vectors.hpp"

namespace gameproof::live {

template <typename Number>
void Description::add_number(Number number) {
  text_ += std::to_string(static_cast<std::int64_t>(number));
  text_ += ' ';
}

template <typename Number>
void Description::add_optional(const std::optional<Number>& number) {
  add_number(number.has_value());
  if (number) add_number(*number);
}

void Description::add_word(std::string_view word) {
  add_number(word.size());
  text_ += word;
}

void Description::add_use(Declaration used) {
  if (used == subject_) return add_word("itself");
  const auto known = keys_.find(used);
  if (known == keys_.end()) {
    // Givens that are declared together name one another. Lowering copies their conditions into whatever uses them.
    if (is_given_) return add_word("a later given");
    throw InternalFault("a declaration uses one that comes after it");
  }
  add_word("key");
  add_number(known->second);
  add_once(uses_, used);
}

void Description::add_variables(const std::vector<Variable>& variables) {
  add_number(variables.size());
  for (const Variable& variable : variables) {
    add_word(variable.name);
    add_number(variable.is_signed);
    add_number(variable.is_list);
  }
}

void Description::add_term(const ExprPtr& term) {
  if (!term) return add_number(-1);
  spans_.push_back(term->span);
  add_number(term->op);
  add_number(term->type);
  add_word(term->value.to_string());
  if (term->op == Op::Call) {
    add_use({Declaration::Kind::Definition, term->index});
  } else if (is_game_query(term->op)) {
    add_use({Declaration::Kind::Game, term->index});
  } else {
    add_number(term->index);
    add_word(term->name);
  }
  add_variables(term->bound);
  add_terms(term->args);
}

void Description::add_terms(const Exprs& terms) {
  add_number(terms.size());
  for (const ExprPtr& term : terms) add_term(term);
}

void Description::add_head(const Head& head) {
  spans_.push_back(head.span);
  add_variables(head.variables);
  add_term(head.where);
  add_number(head.givens.size());
  for (const DefinitionId given : head.givens) add_use({Declaration::Kind::Definition, given});
}

void Description::add_automaton(const DigitAutomaton& automaton) {
  add_number(automaton.numeration.base);
  add_number(automaton.numeration.p);
  add_number(automaton.numeration.q);
  add_number(automaton.states.size());
  for (const DigitAutomaton::State& state : automaton.states) {
    add_number(state.output);
    add_number(state.edges.size());
    for (const DigitAutomaton::Edge& edge : state.edges) {
      add_number(edge.target);
      add_number(edge.digits.size());
      for (const std::uint32_t digit : edge.digits) add_number(digit);
    }
  }
}

void Description::add_definition(const Definition& definition) {
  add_number(definition.type);
  add_term(definition.body);
  add_terms(definition.decreases);
  for (const bool flag : {definition.is_const, definition.is_player, definition.is_recursive,
                          definition.automaton.has_value(), definition.given.has_value()}) {
    add_number(flag);
  }
  if (definition.automaton) add_automaton(*definition.automaton);
  if (definition.given) {
    add_variables({definition.given->range});
    add_number(definition.given->continues);
  }
}

void Description::add_game(const Game& game) {
  add_number(game.moves.size());
  for (const Move& move : game.moves) {
    add_word(move.name);
    add_head(move);
    add_terms({move.target, move.score});
    add_optional(move.player);
  }
  add_number(game.endings.size());
  for (const Ending& ending : game.endings) {
    add_term(ending.condition);
    add_optional(ending.outcome);
    add_optional(ending.winner);
  }
  add_terms(game.decreases);
  add_number(game.players.size());
  for (const std::string& player : game.players) add_word(player);
  for (const bool flag : {game.is_misere, game.allows_endless_play, game.extends.has_value()}) add_number(flag);
  if (game.extends) add_use({Declaration::Kind::Game, *game.extends});
}

void Description::add_subject(const Module& module) {
  is_given_ = subject_.kind == Declaration::Kind::Definition && module.definitions[subject_.index].given;
  add_number(subject_.kind);
  add_head(module.head(subject_));
  switch (subject_.kind) {
    case Declaration::Kind::Definition: return add_definition(module.definitions[subject_.index]);
    case Declaration::Kind::Game: return add_game(module.games[subject_.index]);
    case Declaration::Kind::Claim: return add_term(module.claims[subject_.index].body);
  }
}

void Description::add_hints(const Hints& hints) {
  add_number(hints.lemmas.size());
  for (const LemmaHint& lemma : hints.lemmas) {
    spans_.push_back(lemma.span);
    add_use({Declaration::Kind::Claim, lemma.claim});
    add_terms(lemma.arguments);
  }
  add_number(hints.strategies.size());
  for (const Strategy& strategy : hints.strategies) {
    spans_.push_back(strategy.span);
    add_variables(strategy.value ? std::vector{*strategy.value} : std::vector<Variable>());
    add_number(strategy.moves.size());
    for (const MoveHint& move : strategy.moves) {
      spans_.push_back(move.span);
      add_use({Declaration::Kind::Game, move.game});
      add_number(move.move);
      add_terms(move.parameters);
    }
  }
  add_terms(hints.witnesses);
}

}  // namespace gameproof::live
