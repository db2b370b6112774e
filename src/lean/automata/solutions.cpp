#include "lean/automata/solutions.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::machines {
namespace {

Meaning instance_of(const Rewriting& rule, const Exprs& arguments, std::size_t scope) {
  if (!rule.replacement) return {};
  return Rewriting{substitute(rule.replacement, arguments, scope), rule.theorem, arguments,
                   rule.guard ? substitute(rule.guard, arguments, scope) : nullptr};
}

/// The givens once, and then the coordinates of each position in the query.
Exprs arguments_of(const Game& game, const Expr& query) {
  Exprs arguments = first_few(query.args[0]->args, game.givens.size());
  for (const ExprPtr& target : query.args) {
    for (std::size_t i = 0; i < target->args.size(); ++i) {
      if (i % game.variables.size() >= game.givens.size()) arguments.push_back(target->args[i]);
    }
  }
  return arguments;
}

}  // namespace

std::string Solutions::decide(const std::vector<Variable>& variables, const ExprPtr& where, const ExprPtr& body) {
  const ExprPtr formula = make_quantifier(Op::Forall, 0, variables, where, body);
  return Translator(development_, cost_, proof_.numeration, *this).prove(formula);
}

std::string Solutions::decide_inside(std::size_t slots, const ExprPtr& guard, const ExprPtr& formula) {
  const std::string theorem = decide(std::vector<Variable>(slots, {.name = "x", .is_signed = true}), guard, formula);
  return applied(theorem, concatenated(slot_names(slots), is_true(*guard) ? Texts() : Texts{"inside"}));
}

Meaning Solutions::meaning_of(const ExprPtr& expr, std::size_t scope) {
  if (is_game_query(expr->op)) return of_query(*expr, scope);
  if (expr->op == Op::Equal) return of_graph(*expr->args[0], expr->args[1], scope);
  if (expr->op != Op::Call) return {};
  if (std::optional<Match> match = candidates_.match(*expr)) return *match;
  if (call_rules_.contains(expr->index)) return instance_of(call_rules_.at(expr->index), expr->args, scope);
  return development_.module().definitions[expr->index].is_recursive ? of_recursion(*expr, scope) : Meaning();
}

Meaning Solutions::of_graph(const Expr& term, const ExprPtr& value, std::size_t scope) {
  if (term.op == Op::Call && graph_rules_.contains(term.index)) {
    return instance_of(graph_rules_.at(term.index), concatenated(term.args, {value}), scope);
  }
  if (term.op != Op::Grundy || term.args[0]->op != Op::Tuple) return {};
  const Subject subject(translator_, term.index);
  const Solved* solved = last_solved(subject.id, ValueKind::Grundy);
  if (solved == nullptr || splits_heaps(subject.game)) return {};
  return by_rule(fmt::format("graph {}", subject.id), concatenated(term.args[0]->args, {value}), scope,
                 [&] { return grundy_graph_rule(subject, *solved); });
}

Meaning Solutions::of_query(const Expr& query, std::size_t scope) {
  const Subject subject(translator_, query.index);
  const std::size_t heaps = query.args.back()->args.size() / subject.width;
  const bool splits = splits_heaps(subject.game);
  const auto make = [&]() -> Rule {
    if (query.op == Op::Legal) return splits || heaps != 1 ? Rule() : legal_rule(subject);
    if (heaps != 1 || (splits && query.op != Op::Grundy)) return heaps_rule(subject, query.op, heaps);
    if (outcome_asked_by(query.op)) return outcome_rule(subject, query.op);
    const Solved* solved = last_solved(subject.id, value_asked_by(query.op).value());
    if (solved == nullptr || query.op == Op::Score) return {};
    if (query.op != Op::Grundy) return length_rule(subject, *solved);
    return splits ? split_heap_rule(subject, *solved) : grundy_value_rule(subject, *solved);
  };
  const std::string key = fmt::format("{} {} {}", operator_of(query.op).name, subject.id, heaps);
  return by_rule(key, arguments_of(subject.game, query), scope, make);
}

Meaning Solutions::by_rule(const std::string& key, const Exprs& arguments, std::size_t scope,
                           const std::function<Rule()>& make) {
  if (!rules_.contains(key)) rules_.emplace(key, make());
  return instance_of(rules_.at(key), arguments, scope);
}

const Solutions::Solved* Solutions::last_solved(GameId game, ValueKind kind) const {
  const Solved* last = nullptr;
  for (const auto& solved : proof_.solutions) {
    if (solved->game == game && solved->kind == kind) last = solved.get();
  }
  if (last != nullptr && last->check.bracket)
    throw NoProof("automata in Lean cannot bracket a rule that is not linear");
  return last;
}

Solutions::Rule Solutions::add_rule(std::size_t slots, const ExprPtr& guard, const ExprPtr& subject,
                                    const ExprPtr& replacement, const std::function<std::string()>& prove,
                                    const Imports& imports) {
  const Texts names = slot_names(slots);
  const ExprPtr equation = make(subject->type == Type::Truth ? Op::Iff : Op::Equal, {subject, replacement});
  const std::string premise = guard ? fmt::format(" (inside : {})", text(guard, names)) : "";
  const std::string signature =
      fmt::format("{}{} : {}", slot_binders(std::vector<Variable>(slots)), premise, text(equation, names));
  const std::string theorem = development_.once(signature, [&] {
    return development_.add_theorem("solution", signature, prove(),
                                    concatenated({"Gameproof.Automata.Solutions"}, imports));
  });
  return {.replacement = replacement, .theorem = theorem, .guard = guard};
}

Property Solutions::set_of(const automata::Dfa& set, const automata::Signature& variables) {
  const DefinitionId id = candidates_.set(set, variables.width());
  return [this, id, &variables](const Exprs& at) { return candidates_.call(id, on_tracks(variables, at)); };
}

Property Solutions::function_of(const automata::Dfa& graph, automata::Coding coding,
                                const automata::Signature& variables, const ExprPtr& domain) {
  const std::vector<Property> parts =
      mapped(candidates_.code_graphs(graph, coding, variables.width()),
             [&](const automata::Dfa& part) { return natural_function(part, variables, domain); });
  return [parts, coding, base = make_number(proof_.numeration.base)](const Exprs& at) {
    if (coding == automata::Coding::Natural) return parts[0](at);
    if (coding == automata::Coding::Power) return make(Op::Ctz, {parts[0](at), base});
    return make(Op::Add, {parts[0](at), make(Op::Negate, {parts[1](at)})});
  };
}

Property Solutions::natural_function(const automata::Dfa& graph, const automata::Signature& variables,
                                     const ExprPtr& domain) {
  if (const std::optional<DefinitionId> table = candidates_.function(graph, variables.width())) {
    return [this, id = *table, &variables](const Exprs& at) { return candidates_.call(id, on_tracks(variables, at)); };
  }
  const std::size_t width = variables.slots().size();
  const Exprs values = mapped(first_tracks(width), slot);
  const DefinitionId relation = candidates_.set(graph, variables.width() + 1);
  const auto gives = [&](std::size_t value) {
    return candidates_.call(relation, concatenated(on_tracks(variables, values), {slot(value)}));
  };
  const ExprPtr is_value = make(Op::And, {make(Op::LessEqual, {make_number(0), slot(width)}), gives(width)});
  const Texts names = slot_names(width + 1);
  const DefinitionId id = candidates_.define(
      Type::Integer, width, fmt::format("the fun {} : Int => {}", names.back(), text(is_value, names)));

  const ExprPtr equation = make(Op::Equal, {candidates_.call(id, values), slot(width)});
  graph_rules_[id] = add_rule(width + 1, deepen(domain, width, 1), equation, is_value, [&] {
    const ExprPtr is_only = make_quantifier(Op::Forall, width + 1, {{.name = "w"}}, gives(width + 1),
                                            make(Op::Equal, {slot(width + 1), slot(width)}));
    const ExprPtr has_one = make_quantifier(Op::Exists, width, {{.name = "v"}}, gives(width), is_only);
    return fmt::format("Automata.the_eq_iff {} {}", decide_inside(width, domain, has_one), names.back());
  });
  return [this, id](const Exprs& at) { return candidates_.call(id, at); };
}

}  // namespace gameproof::lean::machines
