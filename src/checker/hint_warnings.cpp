#include "checker/hint_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/expansions.hpp"
#include "checker/hint_trials.hpp"
#include "checker/stages.hpp"
#include "core/hint_terms.hpp"
#include "core/reach.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_points = 200;

bool is_to_value(const Strategy& strategy) { return strategy.value.has_value(); }

bool has_quantifier(const Module& module, const Claim& claim) {
  const auto takes_witness = [](const Expr& node) {
    return node.op == Op::Exists || node.op == Op::Forall || node.op == Op::Legal;
  };
  return std::ranges::any_of(terms_through_definitions(module, claim),
                             [&](const ExprPtr& term) { return contains(*term, takes_witness); });
}

/// What an induction may lower: each variable, and the gap in each comparison of the `where`.
Exprs quantities_of(const Claim& claim) {
  Exprs quantities = make_variables(claim.variables);
  for (const ExprPtr& condition : conjuncts(claim.where)) {
    if (!is_comparison(condition->op) || condition->args[0]->type != Type::Integer) continue;
    quantities.push_back(make(Op::Add, {condition->args[0], make(Op::Negate, {condition->args[1]})}));
  }
  return mapped(quantities, [](const ExprPtr& quantity) { return make(Op::Abs, {quantity}); });
}

class HintReview {
 public:
  HintReview(Engines& engines, const CheckedClaim& checked, Hints hints, Budget& budget)
      : engines_(engines),
        id_(checked.id),
        is_proved_(checked.finding.verdict == Verdict::Proved),
        hints_(std::move(hints)),
        budget_(budget) {}

  std::vector<Diagnostic> run() {
    std::erase_if(hints_.lemmas, [&](const LemmaHint& lemma) { return !is_usable(lemma); });
    if (needs_lists(id_)) {
      review_with_lists();
    } else {
      hints_ = with_terms_that(std::move(hints_), [&](const ExprPtr& term) { return is_usable(term); });
      drop_idle_witnesses();
      within_limits([&] { evaluate(); });
    }
    std::ranges::stable_sort(warnings_, comes_before_in_file, &Diagnostic::span);
    return warnings_;
  }

 private:
  void warn(Span span, std::string cause, std::string mend) {
    warnings_.push_back({Severity::Warning, span, std::move(cause), std::move(mend)});
  }

  bool needs_lists(ClaimId claim) { return engines_.needs_lists({Declaration::Kind::Claim, claim}); }

  bool is_usable(const LemmaHint& lemma) {
    if (lemma.claim == id_) return true;
    const std::string& name = module_.claims[lemma.claim].name;
    if (const std::optional<std::string> obstacle = engines_.obstacle(lemma.claim, budget_)) {
      warn(lemma.span, fmt::format("`{}` is not used, since {}", name, *obstacle), "mend those rules first");
    } else if (!engines_.is_fact(lemma.claim)) {
      warn(lemma.span, fmt::format("`{}` is not proved, so it is not used", name), "prove it first, or leave it out");
    } else if (needs_lists(lemma.claim) && !needs_lists(id_)) {
      warn(lemma.span, fmt::format("`{}` is about lists, and is not used for a claim about integers", name),
           "state the case that is needed as a lemma without lists");
    } else {
      return true;
    }
    return false;
  }

  bool is_usable(const ExprPtr& term) {
    const std::vector<Declaration> used = used_directly({term});
    const auto has_lists = [&](Declaration declaration) { return engines_.needs_lists(declaration); };
    if (!is_plain_hint(module_, *term) || std::ranges::any_of(used, has_lists)) {
      warn(term->span, "this term is not used, since it has a list, several misère heaps, a `count` or a `sum`",
           "write it with integers alone; a `count` or a `sum` may go into a def");
      return false;
    }
    const auto doubtful = std::ranges::find_if(
        used, [&](Declaration declaration) { return !engines_.well_formedness(declaration, budget_).is_proved; });
    if (doubtful == used.end()) return true;
    warn(term->span,
         fmt::format("this term is not used, since `{}` is not known to be well-formed", module_.head(*doubtful).name),
         "add a `decreases` there, or write the term without it");
    return false;
  }

  /// Expander::hints() tells which carry over to a claim that is written out in coordinates.
  void review_with_lists() {
    const bool is_written_out = engines_.expansions().fixed_length(id_, budget_).has_value();
    const auto refuse = [&](Span span, std::string_view cause) {
      warn(span, std::string(cause), "state the hard step as a lemma about integers, and give the hint there");
    };
    for (const Strategy& strategy : hints_.strategies)
      refuse(strategy.span, "a `strategy` is not used in a claim about lists or misère heaps");
    for (const LemmaHint& lemma : hints_.lemmas) {
      if (lemma.arguments.empty()) continue;
      if (needs_lists(lemma.claim)) {
        refuse(lemma.span, "these terms are not used, since the named claim is about lists");
      } else if (!is_written_out) {
        refuse(lemma.span, "these terms are not used, since the claim's lists have no fixed length");
      }
    }
    drop_idle_witnesses();
    for (const ExprPtr& witness : hints_.witnesses) {
      if (!is_written_out) return refuse(witness->span, "a `witness` is not used where lists have no fixed length");
      if (witness->type == Type::List) warn(witness->span, "a list is not used as a witness", "name its members");
    }
  }

  void drop_idle_witnesses() {
    if (hints_.witnesses.empty() || has_quantifier(module_, claim_)) return;
    warn(hints_.witnesses[0]->span, fmt::format("`{}` has no `exists`, so this witness is not used", claim_.name),
         games_of(module_, claim_).empty() ? "leave it out" : "leave it out, or name a move with `strategy:`");
    hints_.witnesses.clear();
  }

  /// Each part has a share of its own, so that a costly one does not silence the others.
  void evaluate() {
    const auto with_share = [&](const auto& part) {
      Budget share = budget_.share(budget_.remaining() / 2);
      within_limits([&] {
        discovery::Subject subject(module_, claim_, engines_.evaluator(), nullptr, share);
        part(subject);
      });
    };
    with_share([&](discovery::Subject& subject) {
      points_ = subject.first_points(most_points);
      std::ranges::sort(points_, comes_before);
    });
    if (points_.empty()) return;
    with_share([&](discovery::Subject& subject) {
      drop_undefined_terms(subject.budget);
      for (const LemmaHint& lemma : hints_.lemmas) review_instance(lemma, subject);
    });
    with_share([&](discovery::Subject& subject) {
      const std::vector<Values> sorted =
          filtered(points_, [&](const Values& point) { return !is_left_to_its_mirror(point, subject); });
      for (Diagnostic& warning : HintTrial(subject, hints_, sorted).try_strategies())
        warnings_.push_back(std::move(warning));
    });
    with_share([&](discovery::Subject& subject) {
      if (std::optional<Diagnostic> warning = HintTrial(subject, hints_, points_).try_witnesses(is_proved_))
        warnings_.push_back(std::move(*warning));
    });
  }

  /// With `using t(b, a)`, the strategy need serve only where `a <= b`.
  bool is_left_to_its_mirror(const Values& point, discovery::Subject& subject) const {
    return std::ranges::any_of(hints_.lemmas, [&](const LemmaHint& lemma) {
      if (lemma.claim != id_ || lemma.arguments.empty()) return false;
      const std::optional<Values> image = subject.values(lemma.arguments, point);
      return image && *image < point && std::ranges::is_permutation(*image, point);
    });
  }

  std::string at_all_points() const {
    if (claim_.variables.empty()) return "";
    return fmt::format(" at {}, and at all other values tried", describe(claim_.variables, points_[0]));
  }

  void drop_undefined_terms(Budget& budget) {
    const Exprs with_value = terms_of({.strategies = filtered(hints_.strategies, is_to_value)});
    const auto is_ever_defined = [&](const ExprPtr& term) {
      const auto is_defined_at = [&](const Values& scope) {
        return engines_.evaluator().evaluate(term, scope, budget).has_value();
      };
      // A `strategy to` has its own trial, at the values that must be reached.
      if (is_among(term, with_value) || std::ranges::any_of(points_, is_defined_at)) return true;
      warn(term->span, "this term is undefined" + at_all_points(), "correct it, or leave it out");
      return false;
    };
    hints_ = with_terms_that(hints_, is_ever_defined);
  }

  /// The terms of a proved claim may matter only in a case that turns out not to occur.
  void review_instance(const LemmaHint& lemma, discovery::Subject& subject) {
    if (lemma.arguments.empty()) return;
    const Claim& used = module_.claims[lemma.claim];
    const auto are_same = [](const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); };
    if (lemma.claim == id_ && std::ranges::equal(lemma.arguments, make_variables(claim_.variables), are_same)) {
      return warn(lemma.span, fmt::format("`{}` cannot use itself at its own variables", used.name),
                  "give the terms of a smaller case");
    }
    if (is_proved_) return;
    std::optional<std::pair<Values, Values>> outside;
    std::optional<std::pair<Values, Values>> not_smaller;
    for (const Values& point : points_) {
      const std::optional<Values> image = subject.values(lemma.arguments, point);
      if (!image) continue;
      const bool is_inside = are_in_range(*image, used.variables) && subject.holds(used.where, *image);
      if (is_inside && (lemma.claim != id_ || is_smaller(*image, point, subject))) return;
      auto& first = is_inside ? not_smaller : outside;
      if (!first) first = {point, *image};
    }
    const auto example = [&](const std::pair<Values, Values>& use) {
      const std::string place = use.first.empty() ? "" : fmt::format("at {} ", describe(claim_.variables, use.first));
      return fmt::format("{}they give {}", place, describe(used.variables, use.second));
    };
    if (not_smaller) {
      warn(lemma.span, "these terms are no smaller case at any values tried: " + example(*not_smaller),
           "a claim may use itself only where a measure falls");
    } else if (outside) {
      warn(lemma.span, fmt::format("`{}` covers these terms at no values tried: {}", used.name, example(*outside)),
           "give terms that meet its `where`, and are not negative unless a variable is an `int`");
    }
  }

  bool is_smaller(const Values& image, const Values& point, discovery::Subject& subject) const {
    return std::ranges::any_of(quantities_of(claim_), [&](const ExprPtr& quantity) {
      return subject.value(quantity, image) < subject.value(quantity, point);
    });
  }

  Engines& engines_;
  const Module& module_ = engines_.module();
  ClaimId id_;
  const Claim& claim_ = module_.claims[id_];
  bool is_proved_;
  Hints hints_;  // Those that have had no warning yet.
  Budget& budget_;
  std::vector<Values> points_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace

std::vector<Diagnostic> hint_warnings(Engines& engines, const CheckedClaim& checked, const Hints& hints,
                                      Budget& budget) {
  if (hints.empty() || has_counterexample(checked.finding.verdict) || !engines.options().allows(Engine::Smt)) return {};
  if (engines.obstacle(checked.id, budget)) return {};
  StageRun run(stage::hint_check, engines.options(), budget);
  return HintReview(engines, checked, hints, run.budget).run();
}

}  // namespace gameproof::checker
