#include "lean/lists/instances.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/folds.hpp"
#include "lean/lists/forms.hpp"
#include "lean/rules/well_formed.hpp"

namespace gameproof::lean::summaries {
namespace {

constexpr std::size_t most_instances = 32;
constexpr std::size_t most_equations = 12;

bool is_ready_call(Workspace& workspace, const Expr& node) {
  if (node.op != Op::Call || node.type == Type::List) return false;
  const auto is_exposed = [](const ExprPtr& arg) { return arg->op == Op::List || head_and_tail(arg).has_value(); };
  return workspace.development.module().definitions[node.index].is_recursive &&
         std::ranges::any_of(node.args, is_exposed);
}

/// Those that stand in no binder.
void collect_ready_calls(Workspace& workspace, const ExprPtr& expr, Exprs& calls) {
  if (is_ready_call(workspace, *expr)) lists::add_unless_alike(calls, expr);
  if (!expr->bound.empty()) return;
  for (const ExprPtr& arg : expr->args) collect_ready_calls(workspace, arg, calls);
}

struct Unfolding {
  ExprPtr condition;
  ExprPtr body;
  std::string proof;  // That the call is the body, where `inside` shows the condition.
};

Unfolding unfolding_of(Workspace& workspace, const Expr& call) {
  const Definition& def = workspace.development.module().definitions[call.index];
  const Exprs conditions = conditions_of(workspace, def, call.args);
  std::vector<std::string> arguments = workspace.texts(call.args);
  for (std::size_t i = 0; i < conditions.size(); ++i) arguments.push_back(projection("inside", i, conditions.size()));
  return {make(Op::And, conditions), reduced(workspace, workspace.open(def.body, call.args)),
          applied(equation_theorem(workspace.development, call.index), arguments)};
}

/// Each way to give the pattern's variables pieces of the subject.
void match(const Exprs& pattern, const Exprs& subject, const Exprs& variables, lists::Bindings values,
           std::vector<lists::Bindings>& found) {
  if (pattern.empty()) {
    if (subject.empty()) found.push_back(std::move(values));
    return;
  }
  const ExprPtr& piece = pattern[0];
  const bool is_open = has_alike(variables, *piece);
  const bool takes_a_run = is_open && piece->type == Type::List;
  for (std::size_t taken = takes_a_run ? 0 : 1; taken <= (takes_a_run ? subject.size() : 1); ++taken) {
    if (!takes_a_run && (subject.empty() || subject[0]->type != piece->type)) return;
    if (is_open) values[piece->index] = takes_a_run ? from_pieces(first_few(subject, taken)) : subject[0];
    match({pattern.begin() + 1, pattern.end()}, {subject.begin() + static_cast<std::ptrdiff_t>(taken), subject.end()},
          variables, values, found);
  }
}

/// Finds formulas that imply a given one. The proof of each has it in scope as `k`.
class Strengthener {
 public:
  Strengthener(Workspace& workspace, const std::vector<Guess>& guesses, Facts known)
      : workspace_(workspace), guesses_(guesses), known_(std::move(known)) {
    known_.push_back({make_truth(true), "True.intro"});
    known_.push_back({denied(make_truth(false)), "not_false"});
  }

  bool has_choice(const ExprPtr& formula) const {
    if (formula->op == Op::Exists) return workspace_.has_lists(*formula) && !list_read_by(*formula);
    const bool is_connective = formula->op == Op::And || formula->op == Op::Or;
    return is_connective && std::ranges::any_of(formula->args, [&](const ExprPtr& arg) { return has_choice(arg); });
  }

  Facts ways_to(const ExprPtr& formula) {
    for (const Fact& fact : known_) {
      if (alike(*fact.formula, *formula)) return {{make_truth(true), fact.proof}};
    }
    if (formula->op == Op::EqualLists && alike(*formula->args[0], *formula->args[1]))
      return {{make_truth(true), "rfl"}};
    if (is_false(*formula)) return {};
    if (formula->op == Op::And) return to_both(formula->args[0], after_first(*formula));
    const bool has_no_case = formula->op == Op::Or && is_false(*formula->args.back());
    if (!has_choice(formula) && !has_no_case) return {with_calls_unfolded(formula)};
    if (formula->op == Op::Exists) return to_some(*formula);
    Facts ways = ways_to(formula->args[0]);
    for (Fact& way : ways) way.proof = applied("Or.inl", {way.proof});
    for (const Fact& way : ways_to(after_first(*formula)))
      ways.push_back({way.formula, applied("Or.inr", {way.proof})});
    return first_few(std::move(ways), most_instances);
  }

 private:
  static Fact together(const Fact& first, const Fact& second) {
    if (is_true(*first.formula) || is_true(*second.formula)) {
      return {is_true(*first.formula) ? second.formula : first.formula,
              applied("And.intro", {first.proof, second.proof})};
    }
    const ExprPtr both = make(Op::And, {first.formula, second.formula});
    if (first.proof == "k" && second.proof == "k") return {both, "k"};
    return {both, fmt::format("(And.intro (have k := And.left k; {}) (have k := And.right k; {}))", first.proof,
                              second.proof)};
  }

  Facts to_both(const ExprPtr& left, const ExprPtr& right) {
    Facts ways;
    const Facts to_right = ways_to(right);
    for (const Fact& first : ways_to(left)) {
      for (const Fact& second : to_right) ways.push_back(together(first, second));
    }
    return first_few(std::move(ways), most_instances);
  }

  /// A call that depends on a quantified variable has no summary, but its body may have one.
  Fact with_calls_unfolded(const ExprPtr& formula) {
    Exprs calls;
    collect_ready_calls(workspace_, formula, calls);
    if (calls.empty()) return {formula, "k"};
    const Unfolding unfolding = unfolding_of(workspace_, *calls[0]);
    const bool is_truth = calls[0]->type == Type::Truth;
    const ExprPtr hole = terms_.fresh({.name = "hole", .is_signed = true});
    const auto with = [&](const ExprPtr& term) { return lists::with_term_replaced(formula, *calls[0], term); };
    return {make(Op::And, {unfolding.condition, with(unfolding.body)}),
            fmt::format(
                "(have inside := And.left k; Fold.transport (fun ({} : {}) => {}) (Eq.symm ({} {} :)) (And.right k))",
                workspace_.text(hole), is_truth ? "Prop" : "Int", workspace_.text(with(hole)),
                is_truth ? "propext" : "id", unfolding.proof)};
  }

  static std::vector<lists::Bindings> matches(const Exprs& conditions, const Exprs& variables) {
    for (const ExprPtr& condition : conditions) {
      for (std::size_t side = 0; condition->op == Op::EqualLists && side < 2; ++side) {
        if (mentions_any(condition->args[side], variables)) continue;
        std::vector<lists::Bindings> found;
        match(pieces_of(condition->args[1 - side]), pieces_of(condition->args[side]), variables, {}, found);
        return found;
      }
    }
    return {{}};
  }

  Facts to_some(const Expr& quantifier) {
    const Exprs variables = terms_.fresh(quantifier.bound);
    Facts ways;
    for (const lists::Bindings& matched : matches(conjuncts(matrix_of(terms_, quantifier, variables)), variables)) {
      ways = concatenated(std::move(ways), at_values(quantifier, variables, matched));
      for (const Guess& guess : guesses_) {
        lists::Bindings values = matched;
        for (const ExprPtr& variable : variables) {
          const auto value = guess.find(variable->name);
          if (value != guess.end() && value->second->type == variable->type)
            values.emplace(variable->index, value->second);
        }
        if (values.size() > matched.size())
          ways = concatenated(std::move(ways), at_values(quantifier, variables, values));
      }
    }
    return first_few(std::move(ways), most_instances);
  }

  Facts at_values(const Expr& quantifier, const Exprs& variables, const lists::Bindings& chosen) {
    const Exprs open = filtered(variables, [&](const ExprPtr& variable) { return !chosen.contains(variable->index); });
    if (has_list(terms_.declared(open))) return {};
    const Exprs values = mapped(variables, [&](const ExprPtr& variable) { return terms_.replace(variable, chosen); });
    const ExprPtr matrix = reduced(workspace_, matrix_of(terms_, quantifier, values));
    const Exprs conditions = conjuncts(matrix);
    const auto membership = std::ranges::find_if(conditions, [&](const ExprPtr& part) {
      return part->op == Op::InList && has_alike(open, *part->args[0]) && !mentions_any(part->args[1], open);
    });
    const Override outer(known_, known_);
    const ExprPtr member = membership != conditions.end() ? (*membership)->args[0] : nullptr;
    const Exprs others = filtered(open, [&](const ExprPtr& variable) { return !member || !alike(*variable, *member); });
    std::vector<std::string> ranges;  // For each of the others, the name of its range if it has one.
    for (const ExprPtr& variable : others) {
      ranges.push_back(terms_.is_natural(*variable) ? workspace_.hypothesis() : "");
      if (!ranges.back().empty()) known_.push_back({is_at_least(variable, 0), ranges.back()});
    }
    if (member) known_.push_back({*membership, workspace_.hypothesis()});

    Facts ways = ways_to(matrix);
    for (Fact& way : ways) {
      for (std::size_t i = values.size(); i-- > 0;) {
        way.proof = applied("Exists.intro", {workspace_.text(values[i]), way.proof});
      }
      for (std::size_t i = 0; i < others.size(); ++i) {
        way = for_some(others[i], ranges[i], terms_.quantify(Op::Exists, {others[i]}, make_truth(true), way.formula),
                       way.proof);
      }
      // `∃ k, k ∈ s ∧ ...` is a fold of `s`.
      if (!member) continue;
      const ExprPtr fold = terms_.fold(Op::ExistsIn, member, (*membership)->args[1], make_truth(true), way.formula);
      way = for_some(member, known_.back().proof, fold, way.proof);
    }
    return ways;
  }

  /// `range` names the condition that Lean puts before the quantifier's body, if there is one.
  Fact for_some(const ExprPtr& variable, const std::string& range, const ExprPtr& quantifier,
                const std::string& proof) {
    const std::string opening =
        range.empty() ? "" : fmt::format("have {} := And.left k; have k := And.right k; ", range);
    return {quantifier, fmt::format("(Exists.elim k fun {} k => {}{})", workspace_.text(variable), opening, proof)};
  }

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  const std::vector<Guess>& guesses_;
  Facts known_;
};

}  // namespace

Facts instances_of(Workspace& workspace, const Fact& fact, const std::vector<Guess>& guesses, const Facts& known) {
  Strengthener strengthener(workspace, guesses, known);
  if (fact.formula->op != Op::Not || !strengthener.has_choice(fact.formula->args[0])) return {fact};
  return mapped(strengthener.ways_to(fact.formula->args[0]), [&](const Fact& way) {
    return Fact{denied(way.formula),
                fmt::format("(fun (k : {}) => {} {})", workspace.text(way.formula), fact.proof, way.proof)};
  });
}

Facts equations_for(Workspace& workspace, const Facts& facts) {
  Exprs calls;
  for (const Fact& fact : facts) collect_ready_calls(workspace, fact.formula, calls);
  Facts equations;
  for (std::size_t i = 0; i < std::min(calls.size(), most_equations); ++i) {
    const ExprPtr call = calls[i];
    const Unfolding unfolding = unfolding_of(workspace, *call);
    const ExprPtr holds = make(call->type == Type::Truth ? Op::Iff : Op::Equal, {call, unfolding.body});
    equations.push_back(
        {make(Op::Implies, {unfolding.condition, holds}),
         fmt::format("(fun (inside : {}) => {})", workspace.text(unfolding.condition), unfolding.proof)});
    collect_ready_calls(workspace, unfolding.body, calls);
  }
  return equations;
}

}  // namespace gameproof::lean::summaries
