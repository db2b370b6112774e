#include "lean/ground/prover.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "core/vectors.hpp"
#include "lean/ground/arithmetic.hpp"
#include "lean/ground/cases.hpp"

namespace gameproof::lean::ground {
namespace {

/// Instances may bring new quantifiers, and so never end.
constexpr std::size_t most_instances = 4000;
constexpr Work work_per_visit = 120;

class Prover {
 public:
  Prover(Raw goal, Background& background, Steps& steps, Budget& budget)
      : background_(background),
        steps_(steps),
        budget_(budget),
        cases_(goal, steps, budget),
        arithmetic_(*goal->store, steps, budget),
        roots_{goal} {}

  void assume(StepId step) {
    for (const Literal literal : steps_[step].clause) {
      roots_.push_back(literal.formula);
      known_.insert(literal.formula);
    }
    cases_.add(step);
  }

  std::optional<StepId> run() {
    for (;;) {
      if (const std::optional<StepId> step = cases_.solve()) return step;
      visited_.clear();
      comparisons_.clear();
      unknowns_.clear();
      quantifiers_.clear();
      for (const Raw root : roots_) visit(root);
      if (const std::optional<StepId> step = arithmetic_.refute(comparisons_)) {
        cases_.add(*step);
      } else if (!refine()) {
        return std::nullopt;
      }
    }
  }

 private:
  /// Gathers the atoms that give the formula its value, and the unknowns in them.
  void visit(Raw term) {
    if (!visited_.insert(term).second) return;
    budget_.spend(work_per_visit);
    if (is_connective(term)) {
      for (const Raw part : deciding_parts(term)) visit(part);
      return;
    }
    if (is_quantifier(term)) quantifiers_.push_back({term, cases_.holds(term)});
    if (is_comparison(term)) comparisons_.push_back({term, cases_.holds(term)});
    if (term->shape == Shape::Call || term->shape == Shape::Choice) unknowns_.push_back(term);
    if (!term->bound.empty() || term->shape == Shape::Choice) return;
    for (const Raw arg : term->args) visit(arg);
  }

  Raws deciding_parts(Raw connective) const {
    const Raws& args = connective->args;
    const Shape shape = connective->shape;
    if (shape == Shape::Choice) return {args[0], args[cases_.holds(args[0]) ? 1 : 2]};
    if (shape != Shape::And && shape != Shape::Or && shape != Shape::Implies) return args;
    const bool first_decides = cases_.holds(args[0]) == (shape == Shape::Or);
    const bool second_decides = cases_.holds(args[1]) == (shape != Shape::And);
    if (!first_decides && !second_decides) return args;
    const bool takes_first = first_decides && (!second_decides || cases_.rank(args[0]) < cases_.rank(args[1]));
    return {args[takes_first ? 0 : 1]};
  }

  /// Whether any is new.
  bool assume_all(const Facts& facts) {
    const std::size_t before = roots_.size();
    for (const Fact& fact : facts) {
      if (!known_.contains(fact.formula)) assume(steps_.given(fact));
    }
    return roots_.size() > before;
  }

  Facts about_unknowns(Facts (Background::*ask)(Raw), std::unordered_set<Raw>& asked) {
    Facts facts;
    for (const Raw unknown : unknowns_) {
      if (asked.insert(unknown).second) facts = concatenated(std::move(facts), (background_.*ask)(unknown));
    }
    return facts;
  }

  Facts broken_congruences() {
    const auto value_of = [&](Raw term) {
      return term->is_truth ? Integer(cases_.holds(term) ? 1 : 0) : arithmetic_.value_of(term);
    };
    const auto is_function = [](Raw arg) { return arg->shape == Shape::Function; };
    std::map<std::pair<std::string, Values>, Raw> points;
    Facts facts;
    for (const Raw call : unknowns_) {
      if (call->shape != Shape::Call || std::ranges::any_of(call->args, is_function)) continue;
      const Raw first = points.try_emplace({call->text, mapped(call->args, value_of)}, call).first->second;
      if (value_of(first) != value_of(call)) facts.push_back(background_.congruence(first, call));
    }
    return facts;
  }

  /// A function has no value to go by, so any two calls of one may have to agree.
  Facts congruences_of_functions() {
    const auto takes_function = [](Raw call) { return !call->args.empty() && call->args[0]->shape == Shape::Function; };
    const Raws calls = filtered(unknowns_, takes_function);
    Facts facts;
    for (const Raw a : calls) {
      for (const Raw b : calls) {
        const bool is_pair = a->id < b->id && a->args[0]->bound.size() == b->args[0]->bound.size();
        if (is_pair && arithmetic_.value_of(a) != arithmetic_.value_of(b))
          facts.push_back(background_.congruence(a, b));
      }
    }
    return facts;
  }

  bool refine_quantifiers() {
    Raws witnessed;
    Raws others;
    for (const auto [formula, holds] : quantifiers_) {
      (holds == (formula->shape == Shape::Exists) ? witnessed : others).push_back(formula);
    }
    const auto witness = [&](Raw quantifier) { return background_.witness(quantifier); };
    if (assume_all(flattened(mapped(witnessed, witness)))) return true;
    const auto instances = [&](Raw quantifier) { return background_.instances(quantifier, witnessed); };
    const std::size_t before = roots_.size();
    const bool has_new = assume_all(flattened(mapped(others, instances)));
    instances_ += roots_.size() - before;
    return has_new && instances_ <= most_instances;
  }

  bool refine() {
    return assume_all(about_unknowns(&Background::definitions, defined_)) || assume_all(broken_congruences()) ||
           refine_quantifiers() || assume_all(congruences_of_functions()) ||
           assume_all(about_unknowns(&Background::properties, described_));
  }

  Background& background_;
  Steps& steps_;
  Budget& budget_;
  Cases cases_;
  Arithmetic arithmetic_;
  Raws roots_;
  std::unordered_set<Raw> known_;
  std::unordered_set<Raw> defined_;
  std::unordered_set<Raw> described_;
  std::size_t instances_ = 0;

  // Of the assignment in hand.
  std::unordered_set<Raw> visited_;
  Literals comparisons_;
  Literals quantifiers_;
  Raws unknowns_;
};

}  // namespace

std::optional<StepId> derive(Raw goal, const std::vector<StepId>& premises, Background& background, Steps& steps,
                             Budget& budget) {
  Prover prover(goal, background, steps, budget);
  for (const StepId premise : premises) prover.assume(premise);
  return prover.run();
}

}  // namespace gameproof::lean::ground
