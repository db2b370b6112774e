// From some bound on, the claim says at n what it says one common period earlier. Evaluation shows it below the bound.
#include "lean/reductions/periods.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "lean/arithmetic/linear.hpp"
#include "lean/deduction/equalities.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/reductions/guy_smith.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/operator_sets.hpp"
#include "periods/repetition.hpp"

namespace gameproof::lean {
namespace {

constexpr int greatest_bound = 20'000;

bool is_question(const Expr& node) { return is_one_of(node.op, {Op::Win, Op::Lose, Op::Grundy}); }

/// Null unless it asks for the value of one heap.
ExprPtr heap_of(const Expr& node) {
  return is_question(node) && node.args[0]->op == Op::Tuple ? node.args[0]->args[0] : nullptr;
}

/// Whether the variable stands outside all remainders, questions and conditions.
bool grows(const ExprPtr& term) {
  if (term->op == Op::Remainder || term->type == Type::Truth || is_question(*term)) return false;
  return term->op == Op::Variable || std::ranges::any_of(term->args, grows);
}

/// Lean can work it out.
bool is_numeral(const Expr& term) {
  return !contains(term, [](const Expr& node) {
    return !is_one_of(node.op, {Op::Number, Op::Negate, Op::Add, Op::Multiply, Op::Power});
  });
}

class Consequence {
 public:
  Consequence(Development& development, ClaimId id) : development_(development), id_(id) {}

  std::string run() {
    const ExprPtr body = unfolded(development_.module(), claim_.body, scope_);
    if (const std::optional<std::string> proof = at_once(body)) return development_.add_proof(id_, *proof);
    const ExprPtr where = unfolded(development_.module(), claim_.where, scope_);
    const Rewritten statement = nearer(has_where_ ? make(Op::Implies, {where, body}) : body);
    if (scope_ == 0) {
      const Claim near = step_claim(claim_.name, {}, make_truth(true), statement.expr);
      return development_.add_proof(id_, backwards(statement.proof, prove_by_evaluation(development_, near)));
    }
    return development_.add_proof(id_, "fun x0 natural => " + backwards(statement.proof, by_repetition(statement.expr)),
                                  {"Gameproof.Periods.GuySmith"});
  }

 private:
  /// That two heaps have the same value. `congruent` proves that they lie whole periods apart, and not before the
  /// start.
  std::string same_value(const ExprPtr& question, const ExprPtr& other,
                         const std::function<std::string(const ExprPtr&)>& congruent) {
    const ProvedPeriod proved = period_of(development_, question->index, question->op);
    const Exprs heaps = {heap_of(*question), heap_of(*other)};
    const auto is_late = [&](const ExprPtr& heap) {
      return make(Op::LessEqual, {make_number(proved.period.start), heap});
    };
    const ExprPtr distance = make(Op::Add, {heaps[0], make(Op::Negate, {heaps[1]})});
    const ExprPtr is_whole =
        make(Op::Equal, {make(Op::Remainder, {distance, make_number(proved.period.length)}), make_number(0)});
    return equality(development_, question, other,
                    applied("Window.Repeats.at_congruent",
                            {proved.proof, development_.term(heaps[0]), development_.term(heaps[1]), "(by decide)",
                             congruent(make(Op::And, {is_late(heaps[0]), is_late(heaps[1]), is_whole}))}));
  }

  /// A claim that states the period needs no second table.
  std::optional<std::string> at_once(const ExprPtr& body) {
    if (scope_ == 0 || (body->op != Op::Equal && body->op != Op::Iff)) return std::nullopt;
    const ExprPtr& left = body->args[0];
    const ExprPtr& right = body->args[1];
    if (!heap_of(*left) || !heap_of(*right) || left->op != right->op || left->index != right->index)
      return std::nullopt;
    const auto congruent = [&](const ExprPtr& goal) {
      const std::string theorem = development_.prove(step_claim(claim_.name, claim_.variables, claim_.where, goal));
      return applied(theorem, {has_where_ ? "x0 natural h" : "x0 natural"});
    };
    try {
      return fmt::format("fun x0 natural{} => {}{}", has_where_ ? " h" : "", body->op == Op::Iff ? "Iff.of_eq " : "",
                         same_value(left, right, congruent));
    } catch (const NoProof&) {
      return std::nullopt;
    }
  }

  /// With each constant heap moved into the first period.
  Rewritten nearer(const ExprPtr& term) {
    if (!term->bound.empty() || !contains(*term, is_question)) return {term};
    const ExprPtr heap = heap_of(*term);
    if (!heap || !is_numeral(*heap))
      return rewrite_operands(development_, term, scope_, [&](const ExprPtr& part) { return nearer(part); });
    const periods::Period period = period_of(development_, term->index, term->op).period;
    const Integer size =
        development_.engines().evaluator().evaluate(heap, {}, development_.budget()).value_or(Integer());
    if (size < Integer(period.end())) return {term};
    const Integer first = Integer(period.start) + floor_remainder(size - Integer(period.start), Integer(period.length));
    const ExprPtr near = with_arguments(*term, {make(Op::Tuple, {make_number(first)})});
    return {near, same_value(term, near, [](const ExprPtr& /*goal*/) { return "(by decide +kernel)"; })};
  }

  periods::Repetition repetition_of(const ExprPtr& statement) {
    const periods::PeriodOf periods = [&](GameId game, ValueKind kind) {
      return period_of(development_, game, facts_of(kind).query).period;
    };
    const std::optional<periods::Repetition> found = periods::repetition_of(
        development_.module(), development_.engines().evaluator(), statement, periods, development_.budget());
    if (!found) throw NoProof("it is not shown in Lean to repeat with the period");
    return *found;
  }

  std::string by_repetition(const ExprPtr& statement) {
    const periods::Repetition repetition = repetition_of(statement);
    const Integer bound = repetition.deciding_stretches().back().last + 1;
    if (bound > greatest_bound) throw NoProof("it starts to repeat too late for Lean to try the values before");
    const ExprPtr n = make_variables(claim_.variables)[0];
    const Hypotheses known(development_, {"x0"}, make(Op::LessEqual, {make_number(bound), n}), "late");
    const std::string repeats =
        earlier(statement, make(Op::Add, {n, make(Op::Negate, {make_number(repetition.length)})}), known).proof;
    const Claim early = step_claim(claim_.name, claim_.variables, make(Op::Less, {n, make_number(bound)}), statement);
    return fmt::format("(by_repetition (fun x0 => {}) {} {} (by decide) {}\n    (fun x0 late => {}) x0 natural)",
                       development_.term(statement), bound.to_string(), repetition.length.to_string(),
                       prove_by_evaluation(development_, early), repeats.empty() ? "rfl" : repeats);
  }

  /// The term at the variable's value one period before.
  Rewritten earlier(const ExprPtr& term, const ExprPtr& before, const Hypotheses& known) {
    if (!mentions_slot(*term, 0)) return {term};
    if (const ExprPtr longer = unabbreviated(*term)) return earlier(longer, before, known);
    const ExprPtr result = substitute(term, {before}, 1);
    const auto prove = [&](const ExprPtr& goal) { return known.prove(goal); };
    if (heap_of(*term) && grows(heap_of(*term))) return {result, same_value(term, result, prove)};
    if ((term->op == Op::Remainder || is_comparison(term->op)) && std::ranges::any_of(term->args, grows)) {
      if (term->type == Type::Truth)
        return {result, equality(development_, term, result, "propext " + prove(make(Op::Iff, {term, result})))};
      return {result, equality(development_, term, result, prove(make(Op::Equal, {term, result})))};
    }
    if (term->op == Op::Variable || !term->bound.empty()) {
      throw NoProof("a quantifier, or several heaps, are not shown in Lean to repeat with the period");
    }
    return rewrite_operands(development_, term, 1, [&](const ExprPtr& part) { return earlier(part, before, known); });
  }

  Development& development_;
  ClaimId id_;
  const Claim& claim_ = development_.module().claims[id_];
  std::size_t scope_ = claim_.variables.size();
  bool has_where_ = !is_true(*claim_.where);
};

/// `n + length` has the value of `n`, as a fact for the provers.
ClaimId recurrence_fact(Development& development, GameId game, ValueKind kind) {
  const bool is_grundy = kind == ValueKind::Grundy;
  const ProvedPeriod proved = period_of(development, game, is_grundy ? Op::Grundy : Op::Lose);
  const std::vector<Variable>& variables = development.module().games[game].variables;
  const ExprPtr heap = make_variables(variables)[0];
  const ExprPtr where = make(Op::And, {make(Op::LessEqual, {make_number(proved.period.start), heap}),
                                       make_game_query(Op::Position, game, {make(Op::Tuple, {heap})})});
  return development.add_proved(
      step_claim("period", variables, where,
                 periods::recurrence(development.module(), game, kind, proved.period.length)),
      fmt::format("fun x0 _ h => {}({} x0 h.1)", is_grundy ? "" : "Iff.of_eq ", proved.proof));
}

/// For a claim that is not seen to repeat, such as one about several heaps.
std::string from_recurrences(Development& development, const Claim& claim) {
  const Module& module = development.module();
  std::set<std::pair<GameId, ValueKind>> asked;
  for_each_node(
      *unfolded(module, make(Op::Implies, {claim.where, claim.body}), claim.variables.size()), [&](const Expr& node) {
        if (!is_question(node)) return;
        const bool needs_grundy = node.op == Op::Grundy || splits_heaps(module.games[node.index]) || !heap_of(node);
        asked.emplace(node.index, needs_grundy ? ValueKind::Grundy : ValueKind::Outcome);
      });
  std::vector<ClaimId> facts;
  facts.reserve(asked.size());
  for (const auto& [game, kind] : asked) facts.push_back(recurrence_fact(development, game, kind));
  return development.prove(step_claim(claim.name, claim.variables, claim.where, claim.body), facts);
}

}  // namespace

std::optional<std::string> write_periodicity(Development& development, ClaimId claim, const Finding& finding) {
  if (finding.method != Method::Periodicity) return std::nullopt;
  const Claim& stated = development.module().claims[claim];
  if (stated.variables.size() > 1) return std::nullopt;
  try {
    return Consequence(development, claim).run();
  } catch (const NoProof& failure) {
    try {
      return from_recurrences(development, stated);
    } catch (const NoProof&) {
      throw NoProof(failure);
    }
  }
}

}  // namespace gameproof::lean
