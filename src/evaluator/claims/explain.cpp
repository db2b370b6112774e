// Tells why a claim fails at some values: down through the parts that decide it, then the play at its positions.
#include <fmt/core.h>

#include <algorithm>

#include "evaluator/claims/claims.hpp"
#include "evaluator/plain/walker.hpp"
#include "evaluator/play/options.hpp"
#include "evaluator/play/solver.hpp"
#include "language/printer.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_facts = 8;
constexpr std::size_t most_plays = 4;
constexpr std::size_t options_shown = 4;
constexpr std::size_t longest_term = 160;

void add_once(std::vector<std::string>& lines, std::string line) {
  if (std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
}

std::string join(const Values& values, const char* separator) {
  std::string text;
  for (const Integer& value : values) text += (text.empty() ? "" : separator) + value.to_string();
  return text;
}

class Explainer {
 public:
  Explainer(Context& context, ClaimId claim) : context_(context), claim_(context.module.claims[claim]) {
    for (const Declaration declaration : context.module.order) {
      if (declaration == Declaration{Declaration::Kind::Claim, claim}) break;
      if (declaration.kind == Declaration::Kind::Game) nearest_ = declaration.index;
    }
  }

  std::vector<std::string> run(const Values& values) {
    try {
      const Instance instance = try_claim(context_, claim_, values).instance;
      if (instance == Instance::Undefined) return {context_.walker->describe_gap(nearest_)};
      if (instance == Instance::Fails) explain(claim_.body, values, false);
      for (const Query& query : queries_) add_once(lines_, describe_play(query));
    } catch (const LimitReached&) {
      // At any limit, the lines so far are still true.
    }
    return std::move(lines_);
  }

 private:
  struct Query {
    const Expr* expr;
    Values coordinates;
  };

  /// Only terms that the claim itself evaluated come here.
  Integer value(const ExprPtr& expr, const Values& values) {
    std::optional<Integer> result = context_.walker->run(expr, values);
    if (!result) throw InternalFault("the evaluator explained a term that has no value");
    return std::move(*result);
  }

  Values coordinates(const ExprPtr& position, const Values& values) {
    Values result;
    for (const ExprPtr& arg : position->args) result.push_back(value(arg, values));
    return result;
  }

  std::string quote(const Expr& expr) const {
    const std::string text = language::print(context_.module, expr, nearest_);
    return "`" + (text.size() <= longest_term ? text : text.substr(0, text.rfind(' ', longest_term)) + " ...") + "`";
  }

  std::string state(const ExprPtr& expr, const Values& values) {
    if (expr->type == Type::Position)
      return fmt::format("{} is {}", quote(*expr), to_string(coordinates(expr, values)));
    const Integer result = value(expr, values);
    return fmt::format("{} is {}", quote(*expr),
                       expr->type == Type::Integer ? result.to_string()
                       : result == 0               ? "false"
                                                   : "true");
  }

  /// The sides of a comparison or an `iff` that are not plain numbers.
  void state_sides(const Exprs& sides, const Values& values) {
    std::string line;
    for (const ExprPtr& side : sides) {
      if (side->op != Op::Number && side->op != Op::Truth) line += (line.empty() ? "" : ", and ") + state(side, values);
    }
    if (!line.empty()) add_once(lines_, line);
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
    const bool has_sides = expr->op >= Op::Even && expr->op <= Op::InRange && !(is_stated && expr->args.size() == 1);
    const auto is_plain = [](const ExprPtr& arg) { return arg->op == Op::Number || arg->op == Op::Variable; };
    const Exprs sides = expr->op == Op::InSet ? Exprs{expr->args[0]} : expr->args;
    if (has_sides && !std::ranges::all_of(sides, is_plain)) {
      state_sides(sides, values);
    } else if (!is_stated && expr->op != Op::Truth) {
      add_once(lines_, state(expr, values));
    }
    if (expr->op == Op::Forall || expr->op == Op::Exists) return explain_witness(expr, values);
    collect_queries(expr, values);
  }

  void explain_witness(const ExprPtr& expr, const Values& values) {
    const Integer wanted = truth(expr->op == Op::Exists);
    if (value(expr, values) != wanted) return;
    const Conditions conditions = conditions_of_quantifier(*expr, context_);
    Scan scan(context_, conditions, values, unlimited_work);
    for (Scan::Step step = scan.next(); step == Scan::Step::Found || step == Scan::Step::Restart; step = scan.next()) {
      if (step == Scan::Step::Restart) continue;
      const Values& inner = scan.values();
      if (value(expr->args[0], inner) == 0 || value(expr->args[1], inner) != wanted) continue;
      const Values witness(inner.begin() + static_cast<std::ptrdiff_t>(expr->index), inner.end());
      lines_.push_back(fmt::format("it {} at {}", wanted == 0 ? "fails" : "holds", describe(expr->bound, witness)));
      return explain(expr->args[1], inner, false);
    }
  }

  /// Those that no guard or quantifier stands over.
  void collect_queries(const ExprPtr& expr, const Values& values) {
    if (expr->op == Op::If) {
      collect_queries(expr->args[0], values);
      return collect_queries(expr->args[value(expr->args[0], values) != 0 ? 1 : 2], values);
    }
    if (is_quantifier(expr->op) || expr->op == Op::And || expr->op == Op::Or || expr->op == Op::Implies) return;
    for (const ExprPtr& arg : expr->args) collect_queries(arg, values);
    if (is_game_query(expr->op) && expr->op != Op::Position && queries_.size() < most_plays) {
      queries_.push_back({expr.get(), coordinates(expr->args[0], values)});
    }
  }

  std::string describe_move(GameId game, const Option& option) const {
    const std::string parameters = option.parameters.empty() ? "" : "(" + join(option.parameters, ", ") + ")";
    return fmt::format("{}{} to {}", context_.module.games[game].moves[option.move].name, parameters,
                       describe_target(option));
  }

  /// The first few options, each with what `op` asks about it.
  std::string describe_options(GameId game, const Values& position, Op op) {
    const std::vector<Option> options =
        context_.solver->options(game, position, options_shown + 1, Solver::Pick::Moves);
    std::string text;
    for (std::size_t i = 0; i < std::min(options.size(), options_shown); ++i) {
      text += (i == 0 ? "" : ", ") + describe_move(game, options[i]);
      if (op == Op::Lose) text += " wins";
      if (op != Op::Grundy) continue;
      Values target;
      for (const Values& part : options[i].parts) target.insert(target.end(), part.begin(), part.end());
      text += " has " + context_.solver->grundy(game, target).to_string();
    }
    return options.empty() ? "there is no move" : options.size() > options_shown ? text + ", and so on" : text;
  }

  std::string describe_play(const Query& query) {
    Solver& solver = *context_.solver;
    const GameId game = query.expr->index;
    const Values& position = query.coordinates;
    const std::string place = game == nearest_ ? "" : fmt::format("in {}, ", context_.module.games[game].name);
    if (query.expr->args[0]->op == Op::Heaps) {
      Values each;
      for (const Integer& heap : position) each.push_back(solver.grundy(game, Values{heap}));
      return fmt::format("{}{} has the Grundy value {} = {}", place, join(position, " & "), join(each, " xor "),
                         solver.grundy(game, position).to_string());
    }
    const std::string subject = place + to_string(position);
    if (query.expr->op == Op::Legal) {
      if (!is_position(context_, game, position)) return subject + " is no position";
      return fmt::format("{}from {}: {}", place, to_string(position), describe_options(game, position, Op::Legal));
    }
    if (query.expr->op == Op::Grundy) {
      return fmt::format("{} has the Grundy value {}: {}", subject, solver.grundy(game, position).to_string(),
                         describe_options(game, position, Op::Grundy));
    }
    if (!solver.wins(game, position))
      return fmt::format("{} loses: {}", subject, describe_options(game, position, Op::Lose));
    const std::vector<Option> moves = solver.options(game, position, 1, Solver::Pick::Winning);
    return fmt::format("{} wins: {}", subject, moves.empty() ? "there is no move" : describe_move(game, moves[0]));
  }

  Context& context_;
  const Claim& claim_;
  std::optional<GameId> nearest_;
  std::vector<std::string> lines_;
  std::vector<Query> queries_;
};

}  // namespace

std::vector<std::string> explain_claim(Context& context, ClaimId claim, const Values& values) {
  return Explainer(context, claim).run(values);
}

}  // namespace gameproof::evaluator
