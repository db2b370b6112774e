#include "lists/summaries/session.hpp"

#include <algorithm>
#include <array>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "lists/summaries/separation.hpp"
#include "lists/terms/domains.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t longest_quotation = 90;
constexpr std::size_t most_constants = 8;
constexpr Work evaluation_work = 2 * work_per_millisecond;

}  // namespace

Attempt Session::attempt(const ExprPtr& premise, const ExprPtr& conclusion, const Exprs& watched) {
  if (is_false(*premise) || is_true(*conclusion)) return {.proof = ProofStep()};
  const auto ask = [&](const ExprPtr& step, const Exprs& shown) {
    return attempt_as_written(guarded(module, terms, step->args[0]), guarded(module, terms, step->args[1]), shown);
  };
  const ExprPtr step = make(Op::Implies, {premise, conclusion});
  if (!has_nonlinear_xor(step)) return ask(step, watched);

  const auto separated = [](Attempt found) {
    if (found.proof) found.proof->inference = Inference::Separation;
    return found;
  };
  const ExprPtr general = with_operands_generalised(terms, step);
  if (!has_nonlinear_xor(general)) {
    try {
      Attempt found = ask(general, {});
      if (found.proof) return separated(std::move(found));
    } catch (const Unsettled&) {  // The step itself may be easier.
    }
  }
  return separated(ask(with_operands_isolated(terms, step), concatenated(free_variables({step}), watched)));
}

Attempt Session::attempt_as_written(const ExprPtr& premise, const ExprPtr& conclusion, const Exprs& watched) {
  const Exprs variables = free_variables(concatenated({premise, conclusion}, watched));
  Claim step;
  step.name = "step";
  step.kind = ClaimKind::Lemma;
  step.where = terms.close(premise, variables).expr;
  Closed body = terms.close(conclusion, variables);
  step.variables = std::move(body.variables);
  step.body = std::move(body.expr);
  const ClaimId id = module.add(std::move(step));
  if (needs_lists(module, {Declaration::Kind::Claim, id})) throw NoProof("a list is left in one of its steps");

  Finding finding = workshop.prove_step(id, budget);
  if (finding.verdict == Verdict::Proved) {
    const bool is_evident = finding.method == Method::Arithmetic && !finding.proof->has_certificate();
    return {.proof = ProofStep{.claim = id,
                               .proof = finding.proof,
                               .lemmas = std::move(finding.lemmas),
                               .is_evident = is_evident,
                               .legend = legend_of(variables)}};
  }
  if (finding.verdict == Verdict::Refuted) return {.counterexample = {variables, std::move(finding.counterexample)}};
  budget.spend(1);  // A spent budget is the truer reason.
  if (finding.verdict == Verdict::Undefined) throw NoProof("a term may be undefined in one of its steps");
  throw Unsettled("neither Z3 nor the automata settled a step about the lists' summaries");
}

ExprPtr Session::legend_of(const Exprs& variables) const {
  Exprs equations;
  for (const ExprPtr& variable : variables) {
    const auto fold = folds.find(variable->index);
    if (fold != folds.end()) equations.push_back(make(Op::Equal, {variable, fold->second}));
  }
  if (equations.empty()) return nullptr;
  const ExprPtr legend = make(Op::And, std::move(equations));
  return terms.close(legend, free_variables(concatenated(variables, {legend}))).expr;
}

ExprPtr Session::prepare(const ExprPtr& term, const Exprs& variables) {
  return terms.close(guarded(module, terms, term), variables).expr;
}

Integer Session::evaluate(const ExprPtr& prepared, const Values& values) {
  budget.spend(1);  // Throws if the whole budget is spent, which within_limits() below would hide.
  Budget share = budget.share(evaluation_work);
  const auto value = within_limits([&] { return workshop.evaluator().evaluate(prepared, values, share); }).value;
  return value && *value ? **value : Integer();
}

std::optional<Integer> Session::value_in(const Model& model, const ExprPtr& term) {
  if (!mentions_only(term, model.variables)) return std::nullopt;
  return evaluate(prepare(term, model.variables), model.values);
}

ProofStep Session::line(Inference inference, std::string text, const ExprPtr& formula) const {
  return {.inference = inference, .text = std::move(text), .formula = formula ? terms.close(formula).expr : nullptr};
}

std::string Session::quoted(const ExprPtr& term) const {
  std::string text = language::print(module, *terms.close(term).expr);
  if (text.size() > longest_quotation) text.replace(longest_quotation, std::string::npos, " ...");
  return "`" + text + "`";
}

Values constants_in(const Exprs& formulas) {
  Values found;
  for (const ExprPtr& formula : formulas) {
    for_each_node(*formula, [&](const Expr& node) {
      if (node.op == Op::Number) add_once(found, abs(node.value));
    });
  }
  std::ranges::sort(found);
  return first_few(std::move(found), most_constants);
}

Sampler::Sampler(const Exprs& formulas) : constants_(constants_in(formulas)) {
  std::erase_if(constants_, [](const Integer& constant) { return constant < 4; });
}

void Sampler::rescale() {
  constexpr std::array<std::size_t, 12> scales = {1, 2, 2, 3, 3, 3, 4, 4, 6, 8, 8, 16};
  scale_ = scales[below(scales.size())];
  uses_constants_ = !constants_.empty() && below(3) == 0;
  offset_ = below(3) == 0 ? 1 + below(2) : 0;
}

std::size_t Sampler::length() {
  constexpr std::array<std::size_t, 16> lengths = {0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7};
  return lengths[below(lengths.size())];
}

Integer Sampler::number(bool is_signed) {
  Integer value = offset_ + below(scale_);
  if (uses_constants_ && below(2) == 0) value = constants_[below(constants_.size())] + below(4) - 1;
  return is_signed && below(4) == 0 ? -value : value;
}

Integer Sampler::list(bool is_signed, std::size_t length) {
  Values members;
  while (members.size() < length) {
    const bool repeats = !members.empty() && below(4) == 0;
    members.push_back(repeats ? members[below(members.size())] : number(is_signed));
  }
  return List(std::move(members)).boxed();
}

Values Sampler::values(const Terms& terms, const Exprs& variables) {
  rescale();
  return mapped(variables, [&](const ExprPtr& variable) {
    const Variable& declared = terms.declared(*variable);
    if (declared.is_list) return list(declared.is_signed, length());
    return below(2) == 0 ? number(declared.is_signed) : Integer(below(8));
  });
}

}  // namespace gameproof::lists
