// The options of a position, and the equations that give grundy and defs their meaning.
#include "smt/theory/theory.hpp"

#include <algorithm>

#include "smt/terms/builtins.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"
#include "smt/theory/sites.hpp"

namespace gameproof::smt {
namespace {

/// Puts values for `symbols` into the step, and writes out the parameters that then have few values.
void add_cases(const Step& step, const Terms& symbols, const Terms& values, std::vector<Step>& steps) {
  for (const Case& at : split_cases(step.variables, substitute(step.is_legal, symbols, values))) {
    const Terms from = concatenated(symbols, step.variables);
    const Terms to = concatenated(values, at.values);
    const auto fix = [&](const Terms& terms) { return substitute(terms, from, to); };
    const Term score = is_number(step.score) ? step.score : substitute(step.score, from, to);
    steps.push_back({step.move, fix(step.parameters), at.variables, at.condition, mapped(step.parts, fix), score});
  }
}

/// Heaps match in any order: each occurs as often on both sides.
Term same_parts(const std::vector<Terms>& left, const std::vector<Terms>& right, TermStore& store) {
  if (left.size() != right.size()) return store.truth(false);
  if (left.size() == 1) return store.equal(left[0], right[0]);
  if (left.size() == 2) {
    const Terms both = concatenated(left[0], left[1]);
    const Term straight = store.equal(both, concatenated(right[0], right[1]));
    return straight || store.equal(both, concatenated(right[1], right[0]));
  }
  const auto occurrences = [&](const Terms& heap, const std::vector<Terms>& heaps) {
    Terms ones;
    for (const Terms& other : heaps) ones.push_back(choose(store.equal(heap, other), store.number(1), store.number(0)));
    return store.sum(ones);
  };
  Terms conditions;
  for (const Terms& heap : left) {
    const Term here = occurrences(heap, left);
    conditions.push_back(eq(here, occurrences(heap, right)));
  }
  return store.all(conditions);
}

}  // namespace

const Established& Theory::established(Declaration declaration) const {
  static const Established nothing;
  const auto found = knowledge_.find(declaration);
  return found == knowledge_.end() ? nothing : found->second;
}

const Theory::Rules& Theory::rules(GameId id) {
  if (const auto found = rules_.find(id); found != rules_.end()) return found->second;
  const Game& game = module_.games[id];
  Rules made = {variables(game.variables), {}, splits_heaps(game)};
  const Term goes_on = !store_.any(translate(ending_conditions(game), made.coordinates));
  for (std::size_t index = 0; index < game.moves.size(); ++index) {
    const Move& move = game.moves[index];
    const Terms parameters = variables(move.variables);
    const Terms scope = concatenated(made.coordinates, parameters);
    const Term allowed = store_.all({goes_on, in_range(move.variables, parameters), translate(*move.where, scope)});
    const Term score = move.score ? translate(*move.score, scope) : store_.number(0);
    for (const Branch& branch : branches(move)) {
      Terms conditions = translate(branch.guards, scope);
      conditions.push_back(allowed);
      const std::vector<Terms> parts = translate_target(id, *branch.target, scope);
      for (const Terms& part : parts) conditions.push_back(admits(game, part));
      add_cases({index, parameters, parameters, store_.all(conditions), parts, score}, {}, {}, made.steps);
    }
  }
  return rules_.emplace(id, std::move(made)).first->second;
}

std::vector<Step> Theory::steps(GameId game, const Terms& position) {
  const Rules& general = rules(game);
  std::vector<Step> found;
  for (const Step& step : general.steps) add_cases(step, general.coordinates, position, found);
  return found;
}

std::vector<Step> Theory::steps(Term game_call) {
  const std::vector<Terms> heaps = heaps_of(game_call);
  std::vector<Step> found;
  for (auto heap = heaps.begin(); heap != heaps.end(); ++heap) {
    for (Step& step : steps(game_call->function.index, *heap)) {
      step.parts.insert(step.parts.begin(), heaps.begin(), heap);
      step.parts.insert(step.parts.end(), heap + 1, heaps.end());
      found.push_back(std::move(step));
    }
  }
  return found;
}

Term Theory::wins(GameId game, const std::vector<Terms>& parts) {
  if (parts.size() > 1 || rules(game).splits_heaps) return !is_zero(grundy(game, parts));
  return call(store_, {Symbol::Win, game}, parts[0], true);
}

Term Theory::loses(GameId game, const std::vector<Terms>& parts) {
  if (!has_draws(module_.games[game])) return !wins(game, parts);
  GAMEPROOF_REQUIRE(parts.size() == 1);
  return call(store_, {Symbol::Lose, game}, parts[0], true);
}

Term Theory::draws(GameId game, const std::vector<Terms>& parts) {
  const Term does_not_win = !wins(game, parts);
  return has_draws(module_.games[game]) ? does_not_win && !loses(game, parts) : store_.truth(false);
}

Term Theory::optimum(Function function, const std::vector<Terms>& parts) {
  if (function.symbol == Symbol::Remoteness && !parts.empty()) {
    Terms args;
    for (const Terms& part : parts) args.insert(args.end(), part.begin(), part.end());
    return call(store_, {function.symbol, function.index, parts.size()}, std::move(args), false);
  }
  GAMEPROOF_REQUIRE(function.symbol != Symbol::Score || (parts.size() == 1 && !rules(function.index).splits_heaps));
  GAMEPROOF_REQUIRE(!module_.games[function.index].allows_endless_play);
  return store_.sum(mapped(parts, [&](const Terms& part) { return call(store_, function, part, false); }));
}

Term Theory::grundy(GameId game, const std::vector<Terms>& parts) {
  Term sum = store_.number(0);
  for (const Terms& part : parts) sum = builtin(Symbol::Xor, {sum, call(store_, {Symbol::Grundy, game}, part, false)});
  return sum;
}

Term Theory::legal(GameId game, const Terms& from, const std::vector<Terms>& parts, std::optional<Term> score) {
  const Rules& general = rules(game);
  const auto at_source = [&](const auto& terms) { return substitute(terms, general.coordinates, from); };
  Terms ways;
  for (const Step& step : general.steps) {
    // The parameters are bound last, when the target has fixed them. `from` and `parts` never mention them.
    const std::vector<Terms> reached = mapped(step.parts, at_source);
    Term is_legal = at_source(step.is_legal);
    if (score) is_legal = is_legal && eq(at_source(step.score), *score);
    ways.push_back(exists(step.variables, is_legal && same_parts(reached, parts, store_)));
  }
  const Term is_position = admits(module_.games[game], from);
  return is_position && store_.any(ways);
}

Term Theory::reaches(Term grundy_call, Term value) {
  const GameId game = grundy_call->function.index;
  return store_.any(mapped(steps(game, grundy_call->args), [&](const Step& step) {
    return exists(step.variables, step.is_legal && eq(grundy(game, step.parts), value));
  }));
}

Term Theory::definition_body(DefinitionId id, const Terms& args) {
  auto found = bodies_.find(id);
  if (found == bodies_.end()) {
    const Terms parameters = variables(module_.definitions[id].variables);
    found = bodies_.emplace(id, Template{parameters, translate(*module_.definitions[id].body, parameters)}).first;
  }
  return substitute(found->second.term, found->second.variables, args);
}

Term Theory::definedness(DefinitionId id, const Terms& args) {
  auto found = definedness_.find(id);
  if (found == definedness_.end()) {
    const Definition& definition = module_.definitions[id];
    const Terms parameters = variables(definition.variables);
    const Term fails = is_undefined(store_, sites_of(*this, definition, definition.body, parameters));
    found = definedness_.emplace(id, Template{parameters, admits(definition, parameters) && !fails}).first;
  }
  return substitute(found->second.term, found->second.variables, args);
}

Term Theory::is_defined(DefinitionId id, const Terms& args) {
  const Established& known = established(definition_declaration(id));
  if (known.is_total) return admits(module_.definitions[id], args);
  return known.inline_depth > 0 ? definedness(id, args) : call(store_, {Symbol::IsDefined, id}, args, true);
}

Term Theory::domain(Term user_call) {
  const Declaration declaration = declaration_of(user_call->function);
  if (!established(declaration).is_well_formed) return store_.truth(false);
  if (is_call(user_call, Symbol::IsDefined)) return store_.truth(true);
  const Head& head = module_.head(declaration);
  if (user_call->function.heaps == 1) return admits(head, user_call->args);
  return store_.all(mapped(heaps_of(user_call), [&](const Terms& heap) { return admits(head, heap); }));
}

std::optional<Term> Theory::body(Term definition_call) {
  const DefinitionId id = definition_call->function.index;
  const Terms& args = definition_call->args;
  if (is_call(definition_call, Symbol::IsDefined)) return definedness(id, args);
  const std::optional<DigitAutomaton>& automaton = module_.definitions[id].automaton;
  if (!automaton) return definition_body(id, args);
  if (!are_values(args) || std::ranges::any_of(args, [](Term arg) { return arg->value < 0; })) return std::nullopt;
  const std::int64_t output = run_automaton(*automaton, args);
  return definition_call->is_truth ? store_.truth(output != 0) : store_.number(output);
}

Term Theory::mex_equation(Term grundy_call, std::size_t highest) {
  const std::vector<Step> options = steps(grundy_call->function.index, grundy_call->args);
  Terms laws = {ge(grundy_call, 0), !reaches(grundy_call, grundy_call)};
  const bool is_listed = std::ranges::all_of(options, [](const Step& step) { return step.variables.empty(); });
  if (is_listed) laws.push_back(le(grundy_call, options.size()));
  const std::size_t count = is_listed ? std::min(options.size(), highest + 1) : 1;
  for (std::size_t value = 0; value < count; ++value) {
    const Term is_reached = reaches(grundy_call, store_.number(value));
    laws.push_back(le(grundy_call, value) || is_reached);
  }
  return store_.all(laws);
}

Term Theory::equation(Term user_call, std::size_t highest) {
  const Term guard = domain(user_call);
  if (is_false(guard)) return !guard;
  if (is_outcome_call(user_call)) return implies(guard, outcome_equation(*this, user_call));
  if (is_optimum_call(user_call)) return implies(guard, optimum_equation(*this, user_call));
  if (is_call(user_call, Symbol::Grundy)) return implies(guard, mex_equation(user_call, highest));
  const std::optional<Term> value = body(user_call);
  return value ? implies(guard, eq(user_call, *value)) : store_.truth(true);
}

std::vector<Terms> heaps_of(Term user_call) {
  std::vector<Terms> heaps(user_call->function.heaps);
  const std::size_t width = user_call->args.size() / heaps.size();
  for (std::size_t i = 0; i < user_call->args.size(); ++i) heaps[i / width].push_back(user_call[i]);
  return heaps;
}

Terms without_givens(const Head& head, const Terms& values) {
  return {values.begin() + static_cast<std::ptrdiff_t>(head.givens.size()), values.end()};
}

Terms coordinates_of(const Module& module, Declaration declaration, const Terms& values) {
  Terms coordinates = without_givens(module.head(declaration), values);
  const bool has_mover =
      declaration.kind == Declaration::Kind::Game && !module.games[declaration.index].players.empty();
  if (has_mover) coordinates.erase(coordinates.begin());
  return coordinates;
}

Terms sizes_of(const Head& head, Terms values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (head.variables[i].is_signed) values[i] = absolute(values[i]);
  }
  return values;
}

Term is_smaller(const Terms& measure, const Terms& than, TermStore& store) {
  Term smaller = store.truth(false);
  for (std::size_t i = measure.size(); i-- > 0;) {
    const Term falls = store.all({lt(measure[i], than[i]), ge(than[i], 0)});
    smaller = falls || (le(measure[i], than[i]) && smaller);
  }
  return smaller;
}

}  // namespace gameproof::smt
