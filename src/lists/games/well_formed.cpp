#include "lists/games/well_formed.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/refute.hpp"
#include "lists/terms/domains.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {
namespace {

/// Any bound that the position fixes would do. This one is linear, and generous.
constexpr int growth_factor = 16;
constexpr int growth_allowance = 1'000'000;

/// A move or a call: where it is made, and the values that it passes on.
struct Transition {
  std::string name;
  Exprs conditions;
  Exprs target;
};

ExprPtr absolute_sum(Terms& terms, const ExprPtr& term) {
  const bool is_natural = terms.is_natural(*term);
  if (term->type != Type::List) return is_natural ? term : make(Op::Abs, {term});
  if (is_natural) return make(Op::SumOf, {term});
  const ExprPtr member = terms.fresh({.name = "x", .is_signed = true});
  return terms.fold(Op::SumIn, member, term, make_truth(true), make(Op::Abs, {member}));
}

/// Tries the declared measure, or else the guessed ones.
ProofPtr show_ending(Session& session, const Head& head, const Exprs& variables, const Exprs& declared,
                     const std::vector<Transition>& transitions, Argument argument) {
  Terms& terms = session.terms;
  const Exprs own(variables.begin() + std::ssize(head.givens), variables.end());
  const Exprs written = mapped(declared, [&](const ExprPtr& term) { return terms.open(term, variables); });
  std::string reason = "no sum or length was found that falls at every step (give a measure with `decreases`)";
  for (const Exprs& measure : declared.empty() ? guessed_measures(terms, own) : std::vector<Exprs>{written}) {
    try {
      Argument parts;
      for (const Transition& transition : transitions) {
        const Bindings moved = bindings_of(variables, transition.target);
        const Exprs after = mapped(measure, [&](const ExprPtr& term) { return terms.replace(term, moved); });
        const Exprs hypotheses = concatenated(transition.conditions, {negation(is_lower(terms, after, measure))});
        append(parts,
               refute(session, hypotheses, session.line(Inference::Measure, transition.name + " lowers the measure.")));
      }
      const Exprs closed = mapped(measure, [&](const ExprPtr& term) { return terms.close(term, variables).expr; });
      return std::make_shared<ListProof>(concatenated(std::move(argument), parts), closed);
    } catch (const NoProof& failure) {
      if (!declared.empty()) reason = std::string("its `decreases` is not shown to fall: ") + failure.what();
    }
  }
  throw NoProof(reason);
}

/// Whether the rule's patterns leave its parameters only finitely many values.
bool is_fixed_by_patterns(const Rule& rule, const Exprs& position) {
  Exprs fixed;
  const std::function<void(const ExprPtr&)> add_pieces = [&](const ExprPtr& pattern) {
    if (pattern->op == Op::Variable) fixed.push_back(pattern);
    if (pattern->op == Op::Concat || pattern->op == Op::List) std::ranges::for_each(pattern->args, add_pieces);
  };
  for (const ExprPtr& guard : rule.guards) {
    if (guard->op == Op::InList && has_alike(position, *guard->args[1])) add_pieces(guard->args[0]);
    for (std::size_t side = 0; guard->op == Op::EqualLists && side < 2; ++side) {
      if (has_alike(position, *guard->args[side])) add_pieces(guard->args[1 - side]);
    }
  }
  return std::ranges::all_of(rule.parameters, [&](const ExprPtr& parameter) { return has_alike(fixed, *parameter); });
}

/// Only finitely many positions have a size below a bound. A coordinate that may not be negative is its own size.
ExprPtr size_of(Terms& terms, const std::vector<Variable>& coordinates, const Exprs& position) {
  Exprs parts;
  for (std::size_t i = 0; i < position.size(); ++i) {
    const bool is_list = position[i]->type == Type::List;
    const ExprPtr plain = is_list ? make(Op::SumOf, {position[i]}) : position[i];
    parts.push_back(coordinates[i].is_signed ? absolute_sum(terms, position[i]) : plain);
    if (is_list) parts.push_back(length_of(position[i]));
  }
  return make(Op::Add, std::move(parts));
}

Argument show_finite_options(Session& session, const GameRules& game, const Exprs& position, const Rule& rule) {
  if (is_fixed_by_patterns(rule, position)) return {};
  const std::vector<Variable>& coordinates = game.game().variables;
  const ExprPtr scaled =
      make(Op::Multiply, {make_number(growth_factor), size_of(session.terms, coordinates, position)});
  const ExprPtr bound = make(Op::Add, {scaled, make_number(growth_allowance)});
  ExprPtr size = size_of(session.terms, coordinates, rule.target);
  if (rule.score) size = make(Op::Add, {size, make(Op::Abs, {rule.score})});
  const ExprPtr is_beyond = make(Op::Greater, {size, bound});
  try {
    return refute(session, {game.is_position(position), game.is_legal(rule), is_beyond},
                  session.line(Inference::BoundedTargets, "The position bounds the targets of `" + rule.name + "`."));
  } catch (const NoProof&) {
    throw NoProof("the move `" + rule.name + "` is not shown to give finitely many options");
  }
}

}  // namespace

std::vector<Exprs> guessed_measures(Terms& terms, const Exprs& variables) {
  Exprs sums;
  Exprs lengths;
  for (const ExprPtr& variable : variables) {
    sums.push_back(absolute_sum(terms, variable));
    if (variable->type == Type::List) lengths.push_back(length_of(variable));
  }
  const ExprPtr sum = make(Op::Add, sums);
  const ExprPtr length = make(Op::Add, lengths);
  std::vector<Exprs> measures = {{sum}};
  if (!lengths.empty()) measures.insert(measures.end(), {{length}, {sum, length}, {length, sum}});
  for (std::size_t i = 0; variables.size() > 1 && i < variables.size(); ++i) {
    measures.push_back({sums[i]});
    if (variables[i]->type == Type::List)
      measures.insert(measures.end(), {{sums[i], length_of(variables[i])}, {length_of(variables[i]), sum}});
    measures.push_back({sums[i], sum});
  }
  if (variables.size() == 1 && lengths.size() == 1) {
    // Moves that keep the sum: tokens drift to the front or to the back, or heaps split.
    const ExprPtr& list = variables[0];
    const ExprPtr place = terms.fresh({.name = "i"});
    const auto weighted = [&](const ExprPtr& weight) {
      const ExprPtr member = make(Op::Multiply, {weight, make(Op::Index, {list, place})});
      return terms.quantify(Op::Sum, {place}, make(Op::Less, {place, length}), member);
    };
    const ExprPtr heap = terms.fresh({.name = "x", .is_signed = !terms.is_natural(*list)});
    const ExprPtr heaps =
        terms.fold(Op::CountIn, heap, list, make_truth(true), terms.compare(Op::GreaterEqual, heap, 1));
    measures.insert(measures.end(), {{sum, difference(sum, heaps)},
                                     {sum, heaps},
                                     {sum, weighted(place)},
                                     {sum, weighted(difference(length, place))}});
  }
  return measures;
}

ExprPtr is_lower(Terms& terms, const Exprs& after, const Exprs& before) {
  ExprPtr lower = make_truth(false);
  for (std::size_t i = before.size(); i-- > 0;) {
    const ExprPtr falls =
        all_of({terms.compare(Op::GreaterEqual, before[i], 0), make(Op::Less, {after[i], before[i]})});
    lower = any_of({falls, all_of({make(Op::Equal, {after[i], before[i]}), lower})});
  }
  return lower;
}

ProofPtr show_game_well_formed(Session& session, GameId id) {
  Terms& terms = session.terms;
  const Game& source = session.module.games[id];
  const GameRules game(session.module, terms, id, GameRules::Board::OnePosition);
  const Exprs position = terms.fresh(source.variables);
  const ExprPtr is_position = terms.open(source.where, position);
  const Exprs endings =
      mapped(ending_conditions(source), [&](const ExprPtr& ending) { return terms.open(ending, position); });
  Argument argument = show_defined(session, make(Op::And, {is_position, make(Op::Or, endings)}), {});

  std::vector<Transition> moves;
  for (const Rule& rule : game.rules(position)) {
    const ExprPtr guards = make(Op::And, rule.guards);
    append(argument, show_defined(session, guards, {is_position}));
    for (const ExprPtr& part : rule.target) append(argument, show_defined(session, part, {is_position, guards}));
    if (rule.score) append(argument, show_defined(session, rule.score, {is_position, game.is_legal(rule)}));
    append(argument, show_finite_options(session, game, position, rule));
    Transition move = {"The move `" + rule.name + "`", {is_position, game.is_legal(rule)}, rule.target};
    if (splits_heaps(source)) {  // Each heap that is left must be lower.
      move.target.back() = terms.fresh(source.variables.back());
      move.conditions.push_back(make(Op::InList, {move.target.back(), rule.target.back()}));
    }
    moves.push_back(std::move(move));
  }
  if (source.allows_endless_play) return std::make_shared<ListProof>(std::move(argument));
  return show_ending(session, source, position, source.decreases, moves, std::move(argument));
}

ProofPtr show_definition_well_formed(Session& session, DefinitionId id) {
  const Definition& definition = session.module.definitions[id];
  if (!definition.is_recursive) return no_proof();
  Terms& terms = session.terms;
  const Exprs args = terms.fresh(definition.variables);
  std::vector<Transition> calls;
  const auto add_call = [&](const ExprPtr& node, const Exprs& path) {
    if (node->op != Op::Call || node->index != id) return;
    calls.push_back({"Each call", concatenated(path, {admits(terms, definition, node->args)}), node->args});
  };
  for_each_reached(session.module, terms, terms.open(definition.body, args), {admits(terms, definition, args)},
                   add_call);
  return show_ending(session, definition, args, definition.decreases, calls, {});
}

}  // namespace gameproof::lists
