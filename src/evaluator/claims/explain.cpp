// Tells why a claim fails at some values: down through the parts that decide it, then the play at its positions.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/claims/claims.hpp"
#include "evaluator/claims/plays.hpp"
#include "evaluator/list_text.hpp"
#include "language/printer.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_facts = 8;
constexpr std::size_t most_plays = 4;
constexpr std::size_t longest_term = 160;

/// A number, a truth value or a list of numbers, which says its own value.
bool is_written_out(const ExprPtr& expr) {
  return is_literal(expr) || (expr->op == Op::List && std::ranges::all_of(expr->args, is_literal));
}

class Explainer {
 public:
  Explainer(Interpreter& interpreter, ClaimId claim)
      : interpreter_(interpreter), claim_(interpreter.module.claims[claim]) {
    for (const Declaration declaration : interpreter.module.order) {
      if (declaration == Declaration{Declaration::Kind::Claim, claim}) break;
      if (declaration.kind == Declaration::Kind::Game) nearest_ = declaration.index;
    }
  }

  std::vector<std::string> run(const Values& values) {
    within_limits([&] {  // At any limit, the lines so far are still true.
      const Instance instance = evaluate_claim(interpreter_, claim_, values).instance;
      if (instance == Instance::Undefined) lines_.push_back(interpreter_.walker.describe_gap(nearest_));
      if (instance == Instance::Fails) explain(claim_.body, values, false);
      for (const Query& query : queries_) explain_play(query);
    });
    return std::move(lines_);
  }

 private:
  struct Query {
    const Expr* expr;
    Values coordinates;
  };

  /// Only terms that the claim itself evaluated come here.
  Integer value(const ExprPtr& expr, const Values& values) {
    std::optional<Integer> result = interpreter_.walker.run(expr, values);
    if (!result) throw InternalFault("the evaluator explained a term that has no value");
    return std::move(*result);
  }

  Values coordinates(const ExprPtr& position, const Values& values) {
    Values result;
    for (const ExprPtr& arg : position->args) result.push_back(value(arg, values));
    return result;
  }

  std::string quote(const Expr& expr) const {
    const std::string text = language::print(interpreter_.module, expr, nearest_);
    return "`" + (text.size() <= longest_term ? text : text.substr(0, text.rfind(' ', longest_term)) + " ...") + "`";
  }

  std::string state(const ExprPtr& expr, const Values& values) {
    if (expr->type == Type::Position)
      return fmt::format("{} is {}", quote(*expr), to_string(coordinates(expr, values)));
    const Integer result = value(expr, values);
    if (expr->type == Type::Truth) return fmt::format("{} is {}", quote(*expr), result != 0);
    return fmt::format("{} is {}", quote(*expr), abridged(result));
  }

  /// The sides of a comparison or an `iff` that are not plain numbers.
  void state_sides(const Exprs& sides, const Values& values) {
    std::vector<std::string> statements;
    for (const ExprPtr& side : sides) {
      if (!is_written_out(side)) statements.push_back(state(side, values));
    }
    if (!statements.empty()) add_once(lines_, joined(statements, ", and "));
  }

  void state_difference(const Integer& one, const Integer& other) {
    if (one == other || !is_longer_than(one, longest_glanced_list) || !is_longer_than(other, longest_glanced_list))
      return;
    const List a = List::unboxed(one);
    const List b = List::unboxed(other);
    const std::size_t place = common_start(a, b);
    if (place == std::min(a.length(), b.length())) {
      return add_once(lines_, fmt::format("the lists differ only in their lengths, {} and {}", a.length(), b.length()));
    }
    add_once(lines_, fmt::format("the lists first differ at index {}, where they have {} and {}", place,
                                 a[place].to_string(), b[place].to_string()));
  }

  /// `is_stated` if a line gives its value already.
  void explain(const ExprPtr& expr, const Values& values, bool is_stated) {
    if (lines_.size() >= most_facts) return;
    const Exprs& args = expr->args;
    if (expr->op == Op::And || expr->op == Op::Or) {
      const auto decisive = std::ranges::find_if(
          args, [&](const ExprPtr& arg) { return value(arg, values) == truth(expr->op == Op::Or); });
      if (decisive != args.end()) return explain(*decisive, values, false);
      for (const ExprPtr& arg : args) explain(arg, values, false);
    } else if (expr->op == Op::Implies) {
      explain(args[0], values, false);
      if (value(args[0], values) != 0) explain(args[1], values, false);
    } else if (expr->op == Op::If) {
      explain(args[0], values, false);
      explain(args[value(args[0], values) != 0 ? 1 : 2], values, false);
    } else if (expr->op == Op::Not) {
      explain(args[0], values, is_stated);
    } else if (expr->op == Op::Iff) {
      state_sides(args, values);
      for (const ExprPtr& arg : args) explain(arg, values, true);
    } else {
      explain_atom(expr, values, is_stated);
    }
  }

  void explain_atom(const ExprPtr& expr, const Values& values, bool is_stated) {
    const Role role = role_of(expr->op);
    const bool is_test =
        (role == Role::Strict || role == Role::ListFunction) && operator_of(expr->op).base == Base::None;
    const bool has_sides = (is_test || expr->op == Op::InSet) && !(is_stated && expr->args.size() == 1);
    const auto is_plain = [](const ExprPtr& arg) {
      return (is_written_out(arg) && arg->op != Op::Truth) || arg->op == Op::Variable;
    };
    const Exprs sides = expr->op == Op::InSet ? Exprs{expr->args[0]} : expr->args;
    if (has_sides && !std::ranges::all_of(sides, is_plain)) {
      state_sides(sides, values);
    } else if (!is_stated && expr->op != Op::Truth) {
      add_once(lines_, state(expr, values));
    }
    if (expr->op == Op::EqualLists) state_difference(value(expr->args[0], values), value(expr->args[1], values));
    if (expr->op == Op::Forall || expr->op == Op::Exists) return explain_witness(expr, values);
    if (expr->op == Op::ForallIn || expr->op == Op::ExistsIn) return explain_member(expr, values);
    collect_queries(expr, values);
  }

  /// `inner` holds the values of the bound variables too. False if they decide nothing.
  bool explain_if_witness(const ExprPtr& expr, const Integer& wanted, const Values& inner) {
    if (value(expr->args[0], inner) == 0 || value(expr->args[1], inner) != wanted) return false;
    const Values witness(inner.begin() + static_cast<std::ptrdiff_t>(expr->index), inner.end());
    lines_.push_back(fmt::format("it {} at {}", wanted == 0 ? "fails" : "holds", describe(expr->bound, witness)));
    explain(expr->args[1], inner, false);
    return true;
  }

  void explain_member(const ExprPtr& expr, const Values& values) {
    const Integer wanted = truth(expr->op == Op::ExistsIn);
    if (value(expr, values) != wanted) return;
    Values inner = values;
    inner.resize(expr->index + 1);
    for (const Integer& member : List::unboxed(value(expr->args[2], inner))) {
      inner.back() = member;
      if (explain_if_witness(expr, wanted, inner)) return;
    }
  }

  void explain_witness(const ExprPtr& expr, const Values& values) {
    const Integer wanted = truth(expr->op == Op::Exists);
    if (value(expr, values) != wanted) return;
    const Conditions conditions = conditions_of_quantifier(*expr, interpreter_.simplifier);
    Scan scan(interpreter_.analysis, conditions, values, unlimited_work);
    for (Scan::Step step = scan.next(); step == Scan::Step::Found || step == Scan::Step::Restart; step = scan.next()) {
      if (step == Scan::Step::Found && explain_if_witness(expr, wanted, scan.values())) return;
    }
  }

  /// Those that no guard, quantifier or fold stands over.
  void collect_queries(const ExprPtr& expr, const Values& values) {
    if (expr->op == Op::If) {
      collect_queries(expr->args[0], values);
      return collect_queries(expr->args[value(expr->args[0], values) != 0 ? 1 : 2], values);
    }
    if (operator_of(expr->op).guard != Guard::None || is_fold(expr->op)) return;
    for (const ExprPtr& arg : expr->args) collect_queries(arg, values);
    if (is_game_query(expr->op) && expr->op != Op::Position && queries_.size() < most_plays) {
      queries_.push_back({expr.get(), coordinates(expr->args[0], values)});
    }
  }

  void explain_play(const Query& query) {
    const GameId game = query.expr->index;
    const std::string place = game == nearest_ ? "" : fmt::format("in {}, ", interpreter_.module.games[game].name);
    for (const std::string& line : describe_play(interpreter_, *query.expr, query.coordinates)) {
      add_once(lines_, place + line);
    }
  }

  Interpreter& interpreter_;
  const Claim& claim_;
  std::optional<GameId> nearest_;
  std::vector<std::string> lines_;
  std::vector<Query> queries_;
};

}  // namespace

std::vector<std::string> explain_claim(Interpreter& interpreter, ClaimId claim, const Values& values) {
  return Explainer(interpreter, claim).run(values);
}

}  // namespace gameproof::evaluator
