// Edits are made on the written trees and handed back as text. A few do not read back, such as a base of 1; callers
// drop those.
#include "differential/edits.hpp"

#include <set>

#include "differential/naive.hpp"
#include "language/printer.hpp"

namespace gameproof::differential {
namespace {

/// What may stand in the place of one node.
using Rewrite = Exprs (*)(const ExprPtr&);

/// Each operator is mutated to the other of its pair.
constexpr std::pair<Op, Op> confusions[] = {
    {Op::Add, Op::Multiply},
    {Op::Add, Op::Xor},
    {Op::FloorDivide, Op::CeilDivide},
    {Op::FloorDivide, Op::Remainder},
    {Op::Min, Op::Max},
    {Op::BitAnd, Op::BitOr},
    {Op::Popcount, Op::BitLength},
    {Op::DigitSum, Op::DigitCount},
    {Op::Ctz, Op::DigitSum},
    {Op::FloorPhi, Op::LeastFib},
    {Op::Even, Op::Odd},
    {Op::Equal, Op::NotEqual},
    {Op::Equal, Op::LessEqual},
    {Op::Less, Op::LessEqual},
    {Op::Greater, Op::GreaterEqual},
    {Op::And, Op::Or},
    {Op::Implies, Op::Iff},
    {Op::Forall, Op::Exists},
    {Op::Win, Op::Lose},
    {Op::Draw, Op::Lose},
    {Op::Shortest, Op::Longest},
    {Op::Remoteness, Op::Longest},
    {Op::SumOf, Op::XorOf},
    {Op::SumOf, Op::Length},
    {Op::MexOf, Op::Length},
    {Op::MinOf, Op::MaxOf},
    {Op::Tail, Op::Sorted},
    {Op::AddLists, Op::SubtractLists},
    {Op::ForallIn, Op::ExistsIn},
};

template <typename Change>
ExprPtr changed(const ExprPtr& expr, const Change& change) {
  Expr copy = *expr;
  change(copy);
  return std::make_shared<const Expr>(std::move(copy));
}

/// The node without one of its operands, where it can do with fewer.
void add_omissions(const ExprPtr& expr, Exprs& results) {
  const Op op = expr->op;
  const bool is_set = op == Op::InSet && expr->args.size() > 2;
  const bool is_list = op == Op::List || op == Op::Concat;
  if (!is_set && !is_list && op != Op::And && op != Op::Or && op != Op::Add && op != Op::Xor) return;
  for (std::size_t i = is_set ? 1 : 0; i < expr->args.size(); ++i) {
    Exprs rest = expr->args;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    results.push_back(make(op, std::move(rest)));
  }
}

Exprs mutate(const ExprPtr& expr) {
  Exprs results;
  if (expr->op == Op::Number) {
    results.push_back(make_number(expr->value + 1));
    if (expr->value > 0) results.push_back(make_number(expr->value - 1));
  }
  if (expr->op == Op::Not || expr->op == Op::Negate || expr->op == Op::Abs) results.push_back(expr->args[0]);
  if (expr->op == Op::Tail || expr->op == Op::Sorted) results.push_back(expr->args[0]);
  if (expr->op == Op::Concat) results.push_back(make(Op::Concat, {expr->args.rbegin(), expr->args.rend()}));
  if (is_fold(expr->op) && !is_true(*expr->args[0])) {
    results.push_back(changed(expr, [](Expr& copy) { copy.args[0] = make_truth(true); }));
  }
  for (const std::pair<Op, Op>& pair : confusions) {
    if (expr->op != pair.first && expr->op != pair.second) continue;
    results.push_back(changed(expr, [&](Expr& copy) { copy.op = copy.op == pair.first ? pair.second : pair.first; }));
  }
  add_omissions(expr, results);
  return results;
}

Exprs simplify(const ExprPtr& expr) {
  Exprs results;
  if (expr->type == Type::Truth) results = {make_truth(true), make_truth(false)};
  if (expr->type == Type::Integer) results = {make_number(0), make_number(1)};
  if (expr->op == Op::Number && expr->value > 2) results.push_back(make_number(expr->value > 20 ? 20 : 2));
  if (expr->type == Type::List) results = {make(Op::List, {})};
  if (expr->op == Op::CollectIn) results.push_back(list_of_fold(*expr));
  for (const ExprPtr& arg : expr->args) {
    if (arg->type == expr->type && !is_quantifier(expr->op) && !is_fold(expr->op)) results.push_back(arg);
  }
  add_omissions(expr, results);
  return results;
}

/// Whether the argument has to stay a plain number of at least 2.
bool is_base(const Expr& expr, std::size_t argument) {
  return operator_of(expr.op).base != Base::None && argument + 1 == expr.args.size();
}

/// The tree with any one node rewritten, the outer nodes first.
Exprs rewritten(const ExprPtr& expr, Rewrite rewrite) {
  Exprs results = rewrite(expr);
  for (std::size_t i = 0; i < expr->args.size(); ++i) {
    for (const ExprPtr& arg : rewritten(expr->args[i], rewrite)) {
      if (is_base(*expr, i) && arg->value < 2) continue;
      results.push_back(changed(expr, [&](Expr& copy) { copy.args[i] = arg; }));
    }
  }
  return results;
}

class Editor {
 public:
  Editor(const Module& module, Declaration declaration) : module_(as_written(module)), declaration_(declaration) {
    seen_.insert(language::print(module_, declaration_));
  }

  std::vector<std::string> edit(Rewrite rewrite) {
    if (declaration_.kind == Declaration::Kind::Claim) {
      Claim& claim = module_.claims[declaration_.index];
      edit_guard(claim.where, rewrite);
      edit(claim.body, rewrite);
    } else if (declaration_.kind == Declaration::Kind::Game) {
      edit(module_.games[declaration_.index], rewrite);
    } else if (Definition& definition = module_.definitions[declaration_.index];
               !definition.automaton && !definition.is_player) {
      edit_guard(definition.where, rewrite);
      if (definition.body) edit(definition.body, rewrite);
    }
    return std::move(texts_);
  }

 private:
  void edit(Game& game, Rewrite rewrite) {
    // The rules that a variant inherits are changed where they are written.
    const Game nothing;
    const Game& base = game.extends ? module_.games[*game.extends] : nothing;
    drop_each(game.moves, base.moves.size());
    drop_each(game.endings, base.endings.size());
    attempt(game.is_misere, !game.is_misere);
    edit_guard(game.where, rewrite);
    if (game.allows_endless_play) attempt(game.allows_endless_play, false);
    if (!game.decreases.empty()) attempt(game.decreases, {});
    edit_verdicts(game.endings, base.endings.size());
    for (Ending& ending : game.endings) edit(ending.condition, rewrite);
    for (ExprPtr& measure : game.decreases) edit(measure, rewrite);
    for (Move& move : game.moves) {
      edit_guard(move.where, rewrite);
      edit(move.target, rewrite);
      if (move.player) attempt(move.player, {1 - *move.player});
      attempt(move.player, {});
      if (move.score) edit(move.score, rewrite);
      attempt(move.score, {});
    }
  }

  /// Who wins by each ending, and which of two comes first.
  void edit_verdicts(std::vector<Ending>& endings, std::size_t first) {
    for (std::size_t i = first; i < endings.size(); ++i) {
      const Ending ending = endings[i];
      attempt(endings[i], {ending.condition});
      if (ending.winner) attempt(endings[i].winner, {1 - *ending.winner});
      if (ending.outcome) attempt(endings[i], {ending.condition, Outcome::Win});
      if (i == first || ending.outcome == endings[i - 1].outcome) continue;
      std::vector<Ending> swapped = endings;
      std::swap(swapped[i - 1], swapped[i]);
      attempt(endings, std::move(swapped));
    }
  }

  template <typename Rules>
  void drop_each(Rules& rules, std::size_t first) {
    for (std::size_t i = first; i < rules.size(); ++i) {
      Rules rest = rules;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      attempt(rules, std::move(rest));
    }
  }

  void edit_guard(ExprPtr& guard, Rewrite rewrite) {
    attempt(guard, make_truth(true));
    edit(guard, rewrite);
  }

  void edit(ExprPtr& place, Rewrite rewrite) {
    for (ExprPtr& other : rewritten(place, rewrite)) attempt(place, std::move(other));
  }

  template <typename Part>
  void attempt(Part& place, Part other) {
    std::swap(place, other);
    std::string text = language::print(module_, declaration_);
    if (seen_.insert(text).second) texts_.push_back(std::move(text));
    std::swap(place, other);
  }

  Module module_;
  Declaration declaration_;
  std::set<std::string> seen_;
  std::vector<std::string> texts_;
};

}  // namespace

std::vector<std::string> mutants(const Module& module, Declaration declaration) {
  return Editor(module, declaration).edit(mutate);
}

std::vector<std::string> simplifications(const Module& module, Declaration declaration) {
  return Editor(module, declaration).edit(simplify);
}

std::string text_of(const Module& module, Declaration declaration) {
  if (declaration.kind == Declaration::Kind::Definition) {
    const Definition& definition = module.definitions[declaration.index];
    if (definition.is_player || (definition.given && definition.given->continues)) return "";
  }
  return language::print(module, declaration);
}

std::vector<std::string> declaration_texts(const Module& module) {
  std::vector<std::string> texts;
  texts.reserve(module.order.size());
  for (const Declaration declaration : module.order) texts.push_back(text_of(module, declaration));
  return texts;
}

}  // namespace gameproof::differential
