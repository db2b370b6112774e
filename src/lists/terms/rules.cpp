#include "lists/terms/rules.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/value_kind.hpp"
#include "core/vectors.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_expanded_nodes = 20'000;
constexpr std::size_t deepest_expansion = 150;

Exprs with_last(Exprs items, const ExprPtr& last) {
  items.back() = last;
  return items;
}

class Expansion {
 public:
  Expansion(const Module& module, Terms& terms) : module_(module), terms_(terms) {}

  ExprPtr run(const ExprPtr& expr, std::size_t depth) {
    if (++nodes_ > most_expanded_nodes || depth > deepest_expansion) {
      throw NoProof("it is too large for the list prover once its defs are written out");
    }
    if (const ExprPtr meaning = written_out(*expr)) return run(meaning, depth + 1);
    if (expr->args.empty()) return expr;
    return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return run(arg, depth + 1); }));
  }

 private:
  /// Null for a node that stays.
  ExprPtr written_out(const Expr& node) {
    if (node.op == Op::Call) {
      const Definition& definition = module_.definitions[node.index];
      return definition.body && !definition.is_recursive ? terms_.open(definition.body, node.args) : nullptr;
    }
    if (!is_game_query(node.op)) return nullptr;
    const bool has_lists = needs_lists(module_, {Declaration::Kind::Game, node.index});
    const GameRules game(module_, terms_, node.index, GameRules::Board::OnePosition);
    if (node.op == Op::Position) return game.is_position(node.args[0]->args);
    if (node.op == Op::Legal) return has_lists || node.args[1]->op == Op::HeapList ? legal(game, node) : nullptr;
    if (node.op == Op::Draw && !has_draws(game.game())) return make_truth(false);
    if (node.op == Op::Remoteness || node.args[0]->op != Op::HeapList) return nullptr;
    if (node.op == Op::Shortest || node.op == Op::Longest) return make(Op::SumOf, {of_each_heap(node.op, node)});
    if (has_lists || game.game().is_misere) return nullptr;
    const ExprPtr value = make(Op::XorOf, {of_each_heap(Op::Grundy, node)});
    return node.op == Op::Grundy ? value : terms_.compare(node.op == Op::Win ? Op::NotEqual : Op::Equal, value, 0);
  }

  /// The list of the values that `op` gives for the heaps of a HeapList.
  ExprPtr of_each_heap(Op op, const Expr& query) {
    const Exprs& heaps = query.args[0]->args;
    const ExprPtr heap = terms_.fresh({.name = "x", .is_signed = true});
    const ExprPtr value = make_game_query(op, query.index, {make(Op::Tuple, with_last(heaps, heap))});
    return terms_.fold(Op::CollectIn, heap, heaps.back(), make_truth(true), value);
  }

  ExprPtr legal(const GameRules& game, const Expr& query) {
    if (splits_heaps(game.game()) || query.args[1]->op != Op::Tuple) {
      throw NoProof("the list prover does not know `legal` for several heaps");
    }
    const Exprs& source = query.args[0]->args;
    const Exprs& target = query.args[1]->args;
    Exprs ways;
    for (const Rule& rule : game.rules(source)) {
      Exprs conditions = rule.guards;
      for (std::size_t i = 0; i < target.size(); ++i) {
        conditions.push_back(
            make(target[i]->type == Type::List ? Op::EqualLists : Op::Equal, {target[i], rule.target[i]}));
      }
      const ExprPtr way = all_of(conditions);
      ways.push_back(rule.parameters.empty() ? way
                                             : terms_.quantify(Op::Exists, rule.parameters, make_truth(true), way));
    }
    return all_of({game.is_position(source), game.is_position(target), any_of(ways)});
  }

  const Module& module_;
  Terms& terms_;
  std::size_t nodes_ = 0;
};

/// The givens, then the list of the heaps that a Tuple, Heaps or a HeapList of a one-heap game stands for.
Exprs as_heaps(const Game& game, const Expr& target) {
  if (target.op == Op::HeapList) return target.args;
  const std::size_t width = game.variables.size();
  Exprs heaps;
  for (std::size_t i = width - 1; i < target.args.size(); i += width) heaps.push_back(target.args[i]);
  return with_last(first_few(target.args, width), make(Op::List, std::move(heaps)));
}

}  // namespace

GameRules::GameRules(const Module& module, Terms& terms, GameId id, Board board)
    : module_(&module), terms_(&terms), id_(id), board_(board) {}

std::optional<std::pair<GameRules, Exprs>> GameRules::asked_by(const Module& module, Terms& terms, const Expr& query) {
  if (!value_asked_by(query.op)) return std::nullopt;
  const Game& game = module.games[query.index];
  const Expr& target = *query.args[0];
  const bool has_lists = needs_lists(module, {Declaration::Kind::Game, query.index});
  const bool is_several = target.op != Op::Tuple;
  if (!has_lists && !(is_several && game.is_misere) && target.op != Op::HeapList) return std::nullopt;
  if (!is_several && !splits_heaps(game)) {
    return std::pair(GameRules(module, terms, query.index, Board::OnePosition), target.args);
  }
  return std::pair(GameRules(module, terms, query.index, Board::SideBySide), as_heaps(game, target));
}

ExprPtr GameRules::is_one_position(const Exprs& position) const {
  return all_of({terms_->in_range(game().variables, position), terms_->open(game().where, position)});
}

ExprPtr GameRules::is_position(const Exprs& position) const {
  if (!is_side_by_side()) return is_one_position(position);
  const ExprPtr heap = terms_->fresh({.name = "x", .is_signed = !terms_->is_natural(*position.back())});
  const ExprPtr condition = is_one_position(with_last(position, heap));
  return is_true(*condition) ? condition
                             : terms_->fold(Op::ForallIn, heap, position.back(), make_truth(true), condition);
}

ExprPtr GameRules::has_ended(const Exprs& position) const {
  GAMEPROOF_REQUIRE(!is_side_by_side());
  return terms_->open(any_of(ending_conditions(game())), position);
}

ExprPtr GameRules::ends_in(Outcome outcome, const Exprs& position) const {
  GAMEPROOF_REQUIRE(!is_side_by_side());
  Exprs ways;
  Exprs no_other;  // No earlier ending with another outcome holds.
  for (const Ending& ending : game().endings) {
    const ExprPtr holds = terms_->open(ending.condition, position);
    if (outcome_at(game(), ending) == outcome) {
      ways.push_back(all_of(concatenated(no_other, {holds})));
    } else {
      no_other.push_back(negation(holds));
    }
  }
  return any_of(ways);
}

std::vector<Rule> GameRules::rules_of_one(const Exprs& position, bool leaves_heaps) const {
  const Exprs goes_on =
      mapped(ending_conditions(game()), [&](const ExprPtr& end) { return negation(terms_->open(end, position)); });
  std::vector<Rule> found;
  for (const Move& move : game().moves) {
    for (const Branch& branch : branches(move)) {
      Rule rule = {.name = move.name, .parameters = terms_->fresh(move.variables), .guards = goes_on};
      const Exprs slots = concatenated(position, rule.parameters);
      rule.guards = concatenated(std::move(rule.guards), conjuncts(terms_->open(move.where, slots)));
      for (const ExprPtr& guard : branch.guards) rule.guards.push_back(terms_->open(guard, slots));
      const ExprPtr target = terms_->open(branch.target, slots);
      rule.target = leaves_heaps ? as_heaps(game(), *target) : target->args;
      if (move.score) rule.score = terms_->open(move.score, slots);
      found.push_back(std::move(rule));
    }
  }
  return found;
}

std::vector<Rule> GameRules::rules(const Exprs& position) const {
  if (!is_side_by_side()) return rules_of_one(position, splits_heaps(game()));
  const Variable& coordinate = game().variables.back();
  const ExprPtr before = terms_->fresh({.name = "l", .is_signed = coordinate.is_signed, .is_list = true});
  const ExprPtr heap = terms_->fresh(coordinate);
  const ExprPtr after = terms_->fresh({.name = "r", .is_signed = coordinate.is_signed, .is_list = true});
  const ExprPtr pattern = make(Op::EqualLists, {position.back(), make(Op::Concat, {before, singleton(heap), after})});
  std::vector<Rule> found = rules_of_one(with_last(position, heap), true);
  for (Rule& rule : found) {
    rule.parameters = concatenated({before, heap, after}, rule.parameters);
    rule.guards = concatenated({pattern}, rule.guards);
    rule.target.back() = make(Op::Concat, {before, rule.target.back(), after});
  }
  return found;
}

GameRules GameRules::of_targets() const {
  return {*module_, *terms_, id_, splits_heaps(game()) ? Board::SideBySide : board_};
}

ExprPtr GameRules::is_legal(const Rule& rule) const {
  return all_of(concatenated(rule.guards, {of_targets().is_position(rule.target)}));
}

ExprPtr admits(Terms& terms, const Definition& definition, const Exprs& args) {
  std::vector<Variable> variables = definition.variables;
  for (std::size_t i = definition.givens.size(); definition.automaton && i < variables.size(); ++i) {
    variables[i].is_signed = false;
  }
  return all_of({terms.in_range(variables, args), terms.open(definition.where, args)});
}

ExprPtr expand(const Module& module, Terms& terms, const ExprPtr& formula) {
  return Expansion(module, terms).run(formula, 0);
}

}  // namespace gameproof::lists
