// Numbers and truth values, calls, and defs. A def gets a copy for each choice of lengths, so a recursion on `tail`
// ends in a chain of plain defs, and one that keeps the lengths stays a recursion.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/vectors.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {
namespace {

constexpr std::size_t deepest_recursion = 600;
constexpr Work term_work = 400;
/// A def's calls of itself, until it has an id: the defs that it uses must be appended first.
constexpr DefinitionId own_id = std::numeric_limits<DefinitionId>::max();

bool calls_itself(const Expr& node) { return node.op == Op::Call && node.index == own_id; }

ExprPtr with_own_id(const ExprPtr& expr, DefinitionId id) {
  if (expr->args.empty() && !calls_itself(*expr)) return expr;
  Expr copy = *expr;
  if (calls_itself(copy)) copy.index = id;
  for (ExprPtr& arg : copy.args) arg = with_own_id(arg, id);
  return std::make_shared<const Expr>(std::move(copy));
}

}  // namespace

Override<std::size_t> Writer::descend() {
  budget_.spend(term_work);
  if (depth_ >= deepest_recursion) decline("a recursion in it does not end once the lengths are known");
  return {depth_, depth_ + 1};
}

ExprPtr Writer::term(const ExprPtr& expr, const Scope& scope) {
  const Expr& node = *expr;
  const auto level = descend();
  if (node.op == Op::Number) return make_number(node.value, node.span);
  if (node.op == Op::Truth) return make_truth(is_true(node), node.span);
  if (node.op == Op::Variable) {
    const Binding& binding = scope.bindings[node.index];
    return deepen(binding.terms[0], binding.scope, scope.box.size() - binding.scope);
  }
  if (node.op == Op::Call) return call(node, scope);
  if (node.op == Op::If) {
    return choice(term(node.args[0], scope), scope.box,
                  [&](bool holds) { return term(node.args[holds ? 1 : 2], scope); });
  }
  if (is_game_query(node.op)) return query(node, scope);
  if (is_quantifier(node.op)) return quantifier(node, scope);
  return is_list_operator(node.op) || is_fold(node.op) ? list_function(node, scope) : plain_term(node, scope);
}

/// What a constant guard rules out is not looked at. That is what ends a recursion.
ExprPtr Writer::plain_term(const Expr& node, const Scope& scope) {
  const Guard guard = operator_of(node.op).guard;
  Exprs args;
  for (const ExprPtr& arg : node.args) {
    args.push_back(term(arg, scope));
    const Expr& last = *args.back();
    if (!(guard == Guard::IfTrue && is_false(last)) && !(guard == Guard::IfFalse && is_true(last))) continue;
    if (node.op == Op::Implies && args.size() == 1) return make_truth(true);
    break;
  }
  return folder_.fold(make(node.op, std::move(args), node.span), scope.box);
}

ExprPtr Writer::choice(const ExprPtr& condition, const Box& box, const std::function<ExprPtr(bool)>& branch) {
  if (condition->op == Op::Truth) return branch(is_true(*condition));
  const ExprPtr then = branch(true);
  return folder_.make(Op::If, {condition, then, branch(false)}, box);
}

ExprPtr Writer::with_arguments(const Exprs& args, const Scope& scope, const Use<Bindings>& use, const Bindings& done) {
  if (done.size() == args.size()) return use.make(done);
  const ExprPtr& next = args[done.size()];
  const auto go_on = [&](const Exprs& terms) {
    return with_arguments(args, scope, use, concatenated(done, {{terms, next->type == Type::List, scope.box.size()}}));
  };
  const auto level = descend();
  return next->type == Type::List ? with_list(next, scope, {use.type, go_on}) : go_on({term(next, scope)});
}

/// Whether the arguments lie in the ranges of the variables and meet the `where`. Undefined where one of them is.
ExprPtr Writer::admits(const Head& head, const Bindings& arguments, const Box& box) {
  Exprs conditions = {folder_.all_defined(all_terms(arguments), box)};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (head.variables[i].is_signed) continue;
    for (const ExprPtr& value : arguments[i].terms) {
      conditions.push_back(folder_.make(Op::GreaterEqual, {value, make_number(0)}, box));
    }
  }
  conditions.push_back(term(head.where, {arguments, box}));
  return folder_.make(Op::And, std::move(conditions), box);
}

ExprPtr Writer::call(const Expr& node, const Scope& scope) {
  const Definition& called = module_.definitions[node.index];
  if (called.variables.empty() && !called.is_recursive && is_true(*called.where)) {
    // Lengths often depend on a const.
    const auto value = within_limit(Limit::Size, [&] { return term(called.body, {}); });
    if (value && (*value)->args.empty()) return *value;
  }
  const bool has_lists = needs_lists(module_, {Declaration::Kind::Definition, node.index});
  const auto make_the_call = [&](const Bindings& arguments) {
    const Layout layout = has_lists ? layout_of(called, arguments) : Layout(arguments.size());
    const DefinitionId id = has_lists ? definition(node.index, layout) : node.index;
    return folder_.fold(make_call(id, node.type, spread(layout, arguments), node.span), scope.box);
  };
  return with_arguments(node.args, scope, {node.type, make_the_call});
}

DefinitionId Writer::definition(DefinitionId source, const Layout& layout) {
  const Definition& original = module_.definitions[source];
  const auto is_game = [](Declaration used) { return used.kind == Declaration::Kind::Game; };
  const bool asks_games = std::ranges::any_of(dependencies(module_, {make_call(source, original.type, {})}), is_game);
  const Catalogue::DefinitionKey key = {source, layout, asks_games ? preferred_ : std::vector<GameId>()};
  if (const auto known = catalogue_.definitions.find(key); known != catalogue_.definitions.end()) return known->second;
  if (!open_definitions_.empty() && open_definitions_.back() == key) return own_id;
  if (is_among(key, open_definitions_)) decline(fmt::format("`{}` goes back and forth between lengths", original.name));

  const Override open(open_definitions_, concatenated(open_definitions_, {key}));
  const Scope scope = Scope().with(original.variables, layout);
  Definition copy = {expanded_head(original, layout), original.type, nullptr, original.automaton};
  copy.where = term(original.where, scope);
  if (original.body) copy.body = is_false(*copy.where) ? undefined(original.type) : term(original.body, scope);
  copy.is_recursive = copy.body && contains(*copy.body, calls_itself);
  if (copy.is_recursive) {
    if (copy.variables.empty()) decline(fmt::format("`{}` calls itself with the same arguments", original.name));
    for (const ExprPtr& measure : original.decreases) copy.decreases.push_back(term(measure, scope));
    copy.body = with_own_id(copy.body, module_.definitions.size());
  }
  return catalogue_.definitions[key] = module_.add(std::move(copy));
}

}  // namespace gameproof::lists::fixed
