// The cases are the ways in which the claim could fail. `lose(n) iff F` has two: F holds and n wins, or the reverse.
// In each, one literal is about a position whose rules the proof uses. The others are the case's conditions, and the
// argument shows that this one is false.
#include "smt/explanation/cases.hpp"

#include <algorithm>

#include "core/trace.hpp"
#include "smt/explanation/moves.hpp"
#include "smt/explanation/plays.hpp"
#include "smt/explanation/spellings.hpp"
#include "smt/theory/optima.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_cases = 10;
/// A larger proof is told from its instances alone, since each question about it would cost as much as finding it.
constexpr std::size_t most_instances = 300;

class CaseFinder {
 public:
  CaseFinder(Workspace& workspace, const StatedClaim& stated, const ProofStep& step)
      : inquiry_(workspace, stated, step), store_(workspace.theory.store()), context_(stated.is_admitted) {
    for (const Instance& instance : step.refutation.instances) {
      if (instance.lemma == Lemma::BaseCase) {
        context_ = context_ && instance.formula;
      } else {
        instances_.push_back(instance);
      }
    }
    const Terms admitted = conjuncts(stated.is_admitted);
    failure_ = store_.all(filtered(conjuncts(stated.is_false), [&](Term part) { return !is_among(part, admitted); }));
  }

  std::vector<Argument> run() {
    if (std::vector<Argument> cases = by_cases(); std::ranges::any_of(cases, uses_rules)) return cases;
    return {{.fact = !failure_, .reasons = inquiry_.reasons(context_, !failure_, instances_)}};
  }

 private:
  static bool uses_rules(const Argument& argument) { return argument.way != Argument::Way::Reasons; }

  /// Whether the proof uses the rules of the term's position.
  bool is_unfolded(Term term) const {
    const auto is_its_rule = [&](const Instance& instance) { return is_rule_of(instance, term); };
    return is_game_call(term) && std::ranges::any_of(instances_, is_its_rule);
  }
  Terms unfolded_in(Term formula) const {
    return subterms(formula, [&](Term term) { return is_unfolded(term); });
  }

  /// Formulas of which one holds just if this one does. Only the formula itself if it is not split.
  Terms alternatives_of(Term formula) const {
    const bool is_negated = formula->kind == Kind::Not;
    const Term core = is_negated ? formula[0] : formula;
    if (core->kind == Kind::Iff) {
      const Term right = is_negated ? !core[1] : core[1];
      return {core[0] && right, !core[0] && !right};
    }
    if (is_negated && core->kind == Kind::Zero && !is_call(core[0], Symbol::Grundy)) {
      return {ge(core[0], 1), le(core[0], -1)};
    }
    return disjuncts(formula);
  }

  /// The formula as a disjunction of lists of literals. Parts without an unfolded position stay whole.
  std::vector<Terms> ways_of(Term formula) const {
    if (unfolded_in(formula).empty()) return {{formula}};
    formula = opened(formula);
    if (formula->kind != Kind::And) {
      const Terms alternatives = alternatives_of(formula);
      if (alternatives == Terms{formula}) return {alternatives};
      return flattened(mapped(alternatives, [&](Term alternative) { return ways_of(alternative); }));
    }
    std::vector<Terms> ways = {{}};
    for (const Term part : formula->args) {
      std::vector<Terms> longer;
      for (const Terms& own : ways_of(part)) {
        for (const Terms& way : ways) longer.push_back(concatenated(way, own));
      }
      ways = first_few(std::move(longer), most_cases + 1);
    }
    return ways;
  }

  /// Best play is the quickest for a winner and the slowest for a loser, so those are told apart.
  std::vector<Terms> by_aims(const Terms& way) const {
    for (const Term call : unfolded_in(store_.all(way))) {
      if (!is_call(call, Symbol::Remoteness)) continue;
      const Term loses = seeks_greatest(inquiry_.theory(), call);
      if (is_among(loses, way) || is_among(!loses, way)) break;
      return {concatenated({loses}, way), concatenated({!loses}, way)};
    }
    return {way};
  }

  std::optional<Argument> refute(const Terms& way, Term literal) {
    const Term conditions = store_.all(filtered(way, [&](Term other) { return other != literal; }));
    std::optional<Argument> argument = argue(inquiry_, context_ && conditions, !literal, instances_);
    if (argument) argument->conditions = inquiry_.further_conditions(context_, conditions);
    return argument;
  }

  std::optional<Argument> case_for(const Terms& way) {
    std::optional<Argument> plain;
    for (auto literal = way.rbegin(); literal != way.rend(); ++literal) {
      if (unfolded_in(*literal).empty()) continue;
      std::optional<Argument> argument = refute(way, *literal);
      if (!argument || uses_rules(*argument)) return argument;
      if (!plain) plain = argument;
    }
    return plain ? plain : refute(way, way.back());
  }

  /// Arithmetic alone rules it out.
  bool is_idle(const Terms& way) {
    const auto is_grundy = [](Term term) { return is_call(term, Symbol::Grundy); };
    const Terms ranges = mapped(filtered(unfolded_in(failure_), is_grundy), [](Term call) { return ge(call, 0); });
    return inquiry_.follows(context_ && store_.all(ranges), !store_.all(way));
  }

  std::vector<Argument> by_cases() {
    if (unfolded_in(failure_).empty()) return {};
    const std::vector<Terms> ways =
        flattened(mapped(ways_of(failure_), [&](const Terms& way) { return by_aims(way); }));
    if (ways.size() > most_cases) return {};
    std::vector<Argument> cases;
    for (const Terms& way : ways) {
      if (is_idle(way)) continue;
      std::optional<Argument> argument = case_for(way);
      if (!argument) return {};
      cases.push_back(std::move(*argument));
    }
    std::ranges::stable_sort(cases, {}, &Argument::way);
    return cases;
  }

  Inquiry inquiry_;
  TermStore& store_;
  Term context_;  // The claim's premise, without the base cases.
  Term failure_;  // That its body is false.
  Instances instances_;
};

}  // namespace

std::shared_ptr<const Explanation> explain(Workspace& workspace, const StatedClaim& stated, const ProofStep& step) {
  const TraceStep trace(workspace.theory.budget(), "split the proof into cases");
  Explanation explanation;
  const std::size_t size = step.refutation.instances.size();
  if (step.is_played_out()) {
    explanation.plays = plays_of(workspace, step.refutation.goal);
  } else if (size > 0 && size <= most_instances) {
    explanation.cases = CaseFinder(workspace, stated, step).run();
  }
  explanation.spellings = spellings_for(workspace.theory, stated, step.refutation, explanation.cases);
  return std::make_shared<const Explanation>(std::move(explanation));
}

}  // namespace gameproof::smt
