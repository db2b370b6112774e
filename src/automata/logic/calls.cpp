// The compiler's treatment of names: defs, declared automata, and questions about games.
#include <algorithm>

#include "automata/logic/compiler.hpp"
#include "automata/logic/def_solution.hpp"

namespace gameproof::automata {
namespace {

Instance instance_at(DefinitionId id, const Linears& args) {
  return {id, mapped(args,
                     [](const Linear& arg) { return arg.is_constant() ? std::optional(arg.constant) : std::nullopt; })};
}

Linears open_arguments(Linears args) {
  std::erase_if(args, [](const Linear& arg) { return arg.is_constant(); });
  return args;
}

const DefSolution* solution_for(const Instance& call, const Theory& theory) {
  if (theory.assumed != nullptr && theory.assumed->covers(call)) return theory.assumed;
  const auto known = std::ranges::find_if(theory.stated, [&](const auto& solution) { return solution->covers(call); });
  return known == theory.stated.end() ? nullptr : known->get();
}

}  // namespace

Dfa Compiler::range_of(const Definition& definition, const Linears& args) {
  Dfas signs;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!definition.variables[i].is_signed) signs.push_back(scope_.is_natural(args[i]));
  }
  const Dfa typed = algebra_.all(std::move(signs));
  return algebra_.where(algebra_.both(typed, under(typed, yes, *definition.where, args)), yes);
}

Dfa Compiler::truth_of_body(const Definition& definition, const Linears& args) {
  const Override open(open_calls_, open_calls_ + 1);
  const Dfa range = range_of(definition, args);
  return algebra_.within(range, under(range, yes, *definition.body, args), undefined);
}

Term Compiler::term_of_body(const Definition& definition, const Linears& args) {
  const Override open(open_calls_, open_calls_ + 1);
  const Dfa range = range_of(definition, args);
  const Scope::Guard guard(scope_, range);
  Term body = range->is_always(no) ? operators_.total({}) : term(*definition.body, args);
  body.defined = algebra_.both(range, body.defined);
  return body;
}

Term Compiler::declared_automaton(DefinitionId id, const Linears& args) {
  const Definition& definition = theory_.module.definitions[id];
  Table& table = theory_.declared[id];
  if (!table.dfa) table.dfa = theory_.atoms.declared(definition.automaton.value(), args.size(), table.values);
  const Override open(open_calls_, open_calls_ + 1);
  const Dfa defined = algebra_.both(scope_.are_natural(args), range_of(definition, args));
  return {scope_.tabulated({scope_.apply(table.dfa, args, 0), table.values}), defined};
}

/// Empty unless the def is probed, or claims state its solution. A truth value is 1 for true.
std::optional<Term> Compiler::stated_term(DefinitionId id, const Linears& args) {
  const Definition& definition = theory_.module.definitions[id];
  if (!definition.is_recursive) return std::nullopt;
  if (probe_ != nullptr && probe_->definition == id) {
    ++game_queries_;
    probe_at({probe_->arguments->spread(args, scope_)});
    const Override open(open_calls_, open_calls_ + 1);
    return Term{probe_->value, range_of(definition, args)};
  }
  const Instance call = instance_at(id, args);
  if (theory_.unfolded.contains(call)) return std::nullopt;
  if (solution_for(call, theory_) == nullptr) theory_.games.solve_def(call);
  const DefSolution* solution = solution_for(call, theory_);
  if (solution == nullptr) return std::nullopt;
  const Linears tracks = solution->arguments.spread(args, scope_);
  return Term{solution->values.at(tracks, scope_), scope_.apply(solution->values.domain(), tracks, no)};
}

Term Compiler::recursive_term(DefinitionId id, const Linears& args) {
  const Instance instance = instance_at(id, args);
  const Unfolded found = unfold_call(theory_, instance, open_arguments(args), scope_);
  const Linears tracks = found.arguments.spread(open_arguments(args), scope_);
  const Dfa defined = scope_.apply(found.function.domain, tracks, no);
  if (!found.is_counter) return {found.function.at(tracks, scope_), defined};
  const auto reduced = [this, instance, tracks](Reduction reduction) {
    return unfold(theory_, {instance.id, instance.constants, reduction}).function.at(tracks, scope_);
  };
  return {scope_.counted({.name = "`" + theory_.module.definitions[id].name + "`", .reduced = reduced}), defined};
}

Term Compiler::call(const Expr& expr, const Environment& environment) {
  const Definition& definition = theory_.module.definitions[expr.index];
  const Terms given = terms(expr.args, environment);
  const Linears args = values_of(given);
  const Dfa defined = operators_.defined(given);
  if (defined->is_always(no)) return {{}, defined};
  const Scope::Guard guard(scope_, defined);
  Term result;
  if (definition.automaton) {
    result = declared_automaton(expr.index, args);
  } else if (const std::optional<Term> stated = stated_term(expr.index, args)) {
    result = *stated;
  } else if (std::ranges::all_of(args, &Linear::is_constant)) {
    std::pair<DefinitionId, Values> key = {expr.index, mapped(args, &Linear::constant)};
    const auto known = theory_.constant_calls.find(key);
    if (known != theory_.constant_calls.end()) return {number(known->second), defined};
    const std::size_t before = dependence();
    result = term_of_body(definition, args);
    if (result.value.is_constant() && result.defined->is_always(yes) && dependence() == before &&
        !theory_.is_guessing) {
      theory_.constant_calls.emplace(std::move(key), result.value.constant);
    }
  } else if (definition.is_recursive) {
    result = recursive_term(expr.index, args);
  } else {
    result = term_of_body(definition, args);
  }
  result.defined = algebra_.both(defined, result.defined);
  return result;
}

Dfa Compiler::call_truth(const Expr& expr, const Environment& environment) {
  const Definition& definition = theory_.module.definitions[expr.index];
  if (definition.automaton) {
    return operators_.test(Op::NotEqual, {call(expr, environment), operators_.total({})});
  }
  const Terms given = terms(expr.args, environment);
  const Dfa defined = operators_.defined(given);
  if (defined->is_always(no)) return constant(undefined);
  const Scope::Guard guard(scope_, defined);
  if (!definition.is_recursive) return algebra_.within(defined, truth_of_body(definition, values_of(given)), undefined);
  const Linears args = values_of(given);
  if (const std::optional<Term> stated = stated_term(expr.index, args)) {
    return algebra_.within(algebra_.both(defined, stated->defined), scope_.equal(stated->value, number(1)), undefined);
  }
  const Unfolded found = unfold_call(theory_, instance_at(expr.index, args), open_arguments(args), scope_);
  const Linears tracks = found.arguments.spread(open_arguments(args), scope_);
  return algebra_.within(defined, scope_.apply(found.function.graph, tracks, undefined), undefined);
}

Compiler::Positions Compiler::positions(GameId game, const Expr& expr, const Environment& environment) {
  ++game_queries_;
  const Terms given = terms(expr.args, environment);
  const Signature& coordinates = theory_.games.coordinates(game);
  Positions found = {.defined = operators_.defined(given)};
  for (const Linears& part : coordinates.parts_of(values_of(given)))
    found.parts.push_back(coordinates.spread(part, scope_));
  return found;
}

Dfa Compiler::are_positions(GameId game, const Positions& given) {
  Dfas sets = {given.defined};
  for (const Linears& part : given.parts) sets.push_back(scope_.apply(theory_.games.positions(game), part, no));
  return algebra_.all(std::move(sets));
}

bool Compiler::is_probed(GameId game, const Positions& given) {
  if (probe_ == nullptr || probe_->game != game) return false;
  probe_at(given.parts);
  return true;
}

void Compiler::probe_at(const std::vector<Linears>& positions) {
  if (open_quantifiers_ > 0 || positions.size() != 1 || (probe_->position && *probe_->position != positions[0])) {
    throw Unanswered("it speaks of several positions at once");
  }
  probe_->position = positions[0];
}

Dfa Compiler::legal(const Expr& expr, const Environment& environment) {
  const Positions source = positions(expr.index, *expr.args[0], environment);
  const Positions target = positions(expr.index, *expr.args[1], environment);
  Linears tracks = source.parts[0];
  for (const Linears& part : target.parts) tracks.insert(tracks.end(), part.begin(), part.end());
  const Dfa is_legal = scope_.apply(theory_.games.legal(expr.index, target.parts.size()), tracks, no);
  return algebra_.within(algebra_.both(source.defined, target.defined), is_legal, undefined);
}

Dfa Compiler::has_outcome(Outcome asked, const Expr& expr, const Environment& environment) {
  const GameId game = expr.index;
  const auto from_losing = [&](const Dfa& loses) { return asked == Outcome::Loss ? loses : algebra_.negation(loses); };
  const bool is_impossible = asked == Outcome::Draw && !has_draws(theory_.module.games[game]);
  if (expr.args[0]->op == Op::Heaps && !is_impossible) {
    // Two values that are counts have no xor, but they can be compared.
    Terms values = grundy_of_parts(expr, environment);
    if (values.size() != 2) values = {nim_sum(values), operators_.total({})};
    return from_losing(operators_.test(Op::Equal, values));
  }

  const Positions given = positions(game, *expr.args[0], environment);
  const bool may_be_probed = probe_ != nullptr && !is_optimum(probe_->kind) && !probe_->is_outcome_known;
  Dfa holds;
  if (is_impossible) {
    holds = algebra_.truth(false);
  } else if (may_be_probed && is_probed(game, given)) {
    const bool is_by_value = probe_->kind == ValueKind::Grundy;
    holds = is_by_value ? from_losing(scope_.equal(probe_->value, {})) : algebra_.truth(probe_->outcome == asked);
  } else {
    const Outcomes known = theory_.games.outcomes(game);
    const auto is_in = [&](const Dfa& set) { return scope_.apply(set, given.parts[0], no); };
    switch (asked) {
      case Outcome::Loss: holds = is_in(known.losing); break;
      case Outcome::Draw: holds = is_in(known.drawing); break;
      case Outcome::Win: holds = algebra_.negation(is_in(algebra_.either(known.losing, known.drawing))); break;
    }
  }
  return algebra_.within(are_positions(game, given), holds, undefined);
}

/// Of the argument of any question about a game.
Terms Compiler::grundy_of_parts(const Expr& expr, const Environment& environment) {
  const GameId game = expr.index;
  const Positions given = positions(game, *expr.args[0], environment);
  const Dfa defined = are_positions(game, given);
  if (probe_ != nullptr && !is_optimum(probe_->kind) && is_probed(game, given)) {
    if (probe_->kind != ValueKind::Grundy) throw Unanswered("it speaks of Grundy values");
    return {Term{probe_->value, defined}};
  }
  const auto value_of_part = [&](const Linears& part) {
    return Term{theory_.games.grundy(game, part, scope_), defined};
  };
  return mapped(given.parts, value_of_part);
}

Term Compiler::nim_sum(const Terms& values) {
  return values.size() == 1 ? values[0] : operators_.integer(Op::Xor, values);
}

Term Compiler::optimum(ValueKind kind, const Expr& expr, const Environment& environment) {
  const GameId game = expr.index;
  const Positions given = positions(game, *expr.args[0], environment);
  if (given.parts.size() != 1 && kind != ValueKind::Shortest && kind != ValueKind::Longest) {
    throw Unsupported("`" + std::string(operator_of(expr.op).name) +
                      "` of several heaps is outside the logic of automata");
  }
  Term sum = {{}, are_positions(game, given)};
  if (probe_ != nullptr && probe_->kind == kind && is_probed(game, given)) return {probe_->value, sum.defined};
  const Optimum& values = theory_.games.optimum(game, kind);
  for (const Linears& part : given.parts) sum.value = sum.value + values.at(part, scope_);
  if (kind == ValueKind::Remoteness && has_draws(theory_.module.games[game])) {
    sum.defined = algebra_.both(sum.defined, scope_.apply(values.domain(), given.parts[0], no));
  }
  return sum;
}

}  // namespace gameproof::automata
