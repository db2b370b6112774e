#include "checker/hint_trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/text.hpp"
#include "core/tuples.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_shown_moves = 3;
constexpr std::size_t most_options = 200;
constexpr std::size_t most_tuples = 1000;

/// Each node outside all binders for which `replacement` is not null gives way to that.
ExprPtr with_replaced(const ExprPtr& term, const std::function<ExprPtr(const Expr&)>& replacement) {
  if (ExprPtr other = replacement(*term)) return other;
  if (!term->bound.empty() || term->args.empty()) return term;
  return with_arguments(*term, mapped(term->args, [&](const ExprPtr& arg) { return with_replaced(arg, replacement); }));
}

/// Those outside all binders.
template <typename Test>
void collect(const ExprPtr& term, const Test& is_wanted, Exprs& found) {
  if (is_wanted(*term)) found.push_back(term);
  if (!term->bound.empty()) return;
  for (const ExprPtr& arg : term->args) collect(arg, is_wanted, found);
}

/// The outcome or the Grundy value of a single position.
bool is_playable(const Expr& node) {
  const std::optional<ValueKind> kind = value_asked_by(node.op);
  return kind && !is_optimum(*kind) && node.args[0]->op == Op::Tuple;
}

bool is_quantifier(const Expr& node) { return node.op == Op::Exists || node.op == Op::Forall; }

/// The statement as if the position of `query` had this Grundy value. For an outcome, 0 is a loss.
ExprPtr as_if(const ExprPtr& statement, const Expr& query, const Integer& value) {
  return with_replaced(statement, [&](const Expr& node) -> ExprPtr {
    if (!is_playable(node) || node.index != query.index || !same(*node.args[0], *query.args[0])) return nullptr;
    if (node.op == Op::Grundy) return make_number(value);
    return make_truth(node.op == (value == 0 ? Op::Lose : Op::Win));
  });
}

}  // namespace

std::string move_text(const Move& move, const Values& parameters) {
  if (parameters.empty()) return '`' + move.name + '`';
  return fmt::format("`{}({})`", move.name, joined(mapped(parameters, &Integer::to_string)));
}

bool are_in_range(const Values& values, const std::vector<Variable>& variables) {
  const auto is_in_range = [](const Integer& value, const Variable& variable) {
    return variable.is_signed || value >= 0;
  };
  return std::ranges::equal(values, variables, is_in_range);
}

HintTrial::HintTrial(discovery::Subject& subject, const Hints& hints, const std::vector<Values>& points)
    : subject_(subject), hints_(hints), points_(points), statement_(make(Op::Implies, {subject.where, subject.body})) {}

std::optional<Integer> HintTrial::value(const ExprPtr& term, const Values& values) {
  return evaluator_.evaluate(term, values, budget_);
}

std::optional<Values> HintTrial::values(const Exprs& terms, const Values& values) {
  Values results;
  for (const ExprPtr& term : terms) {
    std::optional<Integer> result = value(term, values);
    if (!result) return std::nullopt;
    results.push_back(std::move(*result));
  }
  return results;
}

std::string HintTrial::at(const Values& point) const {
  return point.empty() ? "" : " at " + describe(subject_.claim.variables, point);
}

std::optional<Diagnostic> HintTrial::common_failure(const std::vector<Result>& results) {
  const std::vector<Result> needed = filtered(results, &Result::was_needed);
  const auto has_failed = [](const Result& result) { return result.failure.has_value(); };
  return !needed.empty() && std::ranges::all_of(needed, has_failed) ? needed[0].failure : std::nullopt;
}

std::vector<Diagnostic> HintTrial::try_strategies() {
  Exprs queries;
  collect(statement_, is_playable, queries);
  std::vector<Diagnostic> warnings;
  std::vector<GameId> games;
  for (const ExprPtr& query : queries) add_once(games, query->index);
  for (const GameId game : games) {
    if (!has_strategy(game, 0)) continue;
    const Exprs asked = filtered(queries, [&](const ExprPtr& query) { return query->index == game; });
    const auto results = mapped(asked, [&](const ExprPtr& query) { return try_at_position(*query); });
    if (std::optional<Diagnostic> failure = common_failure(results)) warnings.push_back(std::move(*failure));
  }
  return warnings;
}

bool HintTrial::has_strategy(GameId game, const Integer& value) const {
  return std::ranges::any_of(hints_.strategies, [&](const Strategy& strategy) {
    return (strategy.value || value == 0) && is_among(game, mapped(strategy.moves, &MoveHint::game));
  });
}

HintTrial::Result HintTrial::try_at_position(const Expr& query) {
  Result result;
  for (const Values& point : points_) {
    const std::optional<Values> position = values(query.args[0]->args, point);
    if (!position || !evaluator_.is_position(query.index, *position, budget_)) continue;
    for (const Integer& needed : needed_values(query, point, *position)) {
      result = {true, play(query, point, *position, needed)};
      if (result.failure) return result;
    }
  }
  return result;
}

/// Those to which a move must be shown.
std::vector<Integer> HintTrial::needed_values(const Expr& query, const Values& point, const Values& position) {
  const GameId game = query.index;
  if (!evaluator_.wins(game, position, budget_) || evaluator_.options(game, position, 1, budget_).empty()) return {};
  const Integer own = query.op == Op::Grundy ? evaluator_.grundy(game, position, budget_) : Integer(1);
  std::vector<Integer> needed;
  for (Integer smaller = 0; smaller < own && has_strategy(game, smaller); smaller = smaller + 1) {
    if (subject_.value(as_if(statement_, query, smaller), point) == Integer(0)) needed.push_back(smaller);
  }
  return needed;
}

std::optional<Diagnostic> HintTrial::play(const Expr& query, const Values& point, const Values& position,
                                          const Integer& value) {
  const GameId game = query.index;
  std::vector<std::string> faults;
  const Strategy* first = nullptr;
  for (const Strategy& strategy : hints_.strategies) {
    if (!strategy.value && value != 0) continue;
    const Values scope = strategy.value ? concatenated(point, {value}) : point;
    for (const MoveHint& hint : strategy.moves) {
      if (hint.game != game) continue;
      const std::optional<std::string> fault = fault_of(hint, scope, position, value);
      if (!fault) return std::nullopt;
      add_once(faults, *fault);
      if (first == nullptr) first = &strategy;
    }
  }
  if (first == nullptr) return std::nullopt;

  std::vector<Option> good = evaluator_.winning_moves(game, position, 1, budget_).moves;
  if (value != 0) {
    good = filtered(evaluator_.options(game, position, most_options, budget_), [&](const Option& option) {
      return evaluator_.grundy(game, flattened(option.parts), budget_) == value;
    });
  }
  const std::string aim = first->value ? "reach the value " + value.to_string() : "win";
  std::string mend = "add a move for such positions";
  if (!good.empty())
    mend += fmt::format("; there {} does", move_text(module_.games[game].moves[good[0].move], good[0].parameters));
  return Diagnostic{Severity::Warning, first->span,
                    fmt::format("this strategy does not {}{}: {}", aim, at(point), listed(faults, most_shown_moves)),
                    mend};
}

/// Nothing if the move reaches the value.
std::optional<std::string> HintTrial::fault_of(const MoveHint& hint, const Values& scope, const Values& position,
                                               const Integer& value) {
  const Move& move = module_.games[hint.game].moves[hint.move];
  const std::optional<Values> parameters = values(hint.parameters, scope);
  if (!parameters) return fmt::format("a term of `{}` is undefined", move.name);
  const std::string played = move_text(move, *parameters);
  const std::optional<Values> target = target_of(hint, position, *parameters);
  if (!target) return played + " is not legal";
  if (value != 0) {
    const Integer reached = evaluator_.grundy(hint.game, *target, budget_);
    if (reached == value) return std::nullopt;
    return fmt::format("{} reaches {}", played, reached.to_string());
  }
  const Outcome outcome = evaluator_.outcome(hint.game, *target, budget_);
  if (outcome == Outcome::Loss) return std::nullopt;
  return played + (outcome == Outcome::Win ? " lets the other player win" : " only draws");
}

/// The coordinates of its heaps in a row; nothing if the move is not legal. Requires a position that meets no ending.
std::optional<Values> HintTrial::target_of(const MoveHint& hint, const Values& position, const Values& parameters) {
  const Move& move = module_.games[hint.game].moves[hint.move];
  const Values scope = concatenated(position, parameters);
  if (!are_in_range(parameters, move.variables) || !holds(move.where, scope)) return std::nullopt;
  ExprPtr target = move.target;
  while (target->op == Op::If) target = target->args[holds(target->args[0], scope) ? 1 : 2];
  std::optional<Values> coordinates = values(target->args, scope);
  if (!coordinates) return std::nullopt;
  for (auto heap = coordinates->begin(); heap != coordinates->end(); heap += std::ssize(position)) {
    if (!evaluator_.is_position(hint.game, Values(heap, heap + std::ssize(position)), budget_)) return std::nullopt;
  }
  return coordinates;
}

std::optional<Diagnostic> HintTrial::try_witnesses(bool is_proved) {
  if (hints_.witnesses.empty()) return std::nullopt;
  Exprs quantifiers;
  collect(statement_, is_quantifier, quantifiers);
  const auto asks_about_a_game = [](const ExprPtr& quantifier) {
    return contains(*quantifier, [](const Expr& node) { return is_game_query(node.op); });
  };
  if (is_proved && std::ranges::any_of(quantifiers, asks_about_a_game)) return std::nullopt;
  return common_failure(mapped(quantifiers, [&](const ExprPtr& quantifier) { return try_at_quantifier(*quantifier); }));
}

HintTrial::Result HintTrial::try_at_quantifier(const Expr& quantifier) {
  const ExprPtr without_witness = with_replaced(statement_, [&](const Expr& node) {
    return &node == &quantifier ? make_truth(quantifier.op == Op::Forall) : nullptr;
  });
  Result result;
  for (const Values& point : points_) {
    if (subject_.value(without_witness, point) != Integer(0)) continue;
    result = {true, fit(quantifier, point)};
    if (result.failure) break;
  }
  return result;
}

/// A witness for a `forall` is a value at which it fails.
std::optional<Diagnostic> HintTrial::fit(const Expr& quantifier, const Values& point) {
  Values offered;
  for (const ExprPtr& term : hints_.witnesses) {
    if (const std::optional<Integer> result = value(term, point)) add_once(offered, *result);
  }
  const Integer wanted = quantifier.op == Op::Exists ? 1 : 0;
  const std::optional<std::vector<Values>> tuples = tuples_of(offered, quantifier.bound.size(), most_tuples);
  if (!tuples) throw LimitReached(Limit::Size, "there are too many witnesses");
  for (const Values& tuple : *tuples) {
    const Values scope = concatenated(point, tuple);
    if (!are_in_range(tuple, quantifier.bound) || !holds(quantifier.args[0], scope)) continue;
    if (value(quantifier.args[1], scope) == wanted) return std::nullopt;
  }
  const Span span = hints_.witnesses[0]->span;
  if (offered.empty())
    return Diagnostic{Severity::Warning, span, "this witness is undefined" + at(point), "add a term for such values"};
  return Diagnostic{
      Severity::Warning, span,
      fmt::format("no witness fits `{}`{}, where the hint gives {}", joined(mapped(quantifier.bound, &Variable::name)),
                  at(point), listed(mapped(offered, &Integer::to_string), most_shown_moves + 1)),
      "correct it, or add a term for such values"};
}

}  // namespace gameproof::checker
