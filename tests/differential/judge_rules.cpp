// Whether games and defs are well-formed.
#include <algorithm>

#include "checker/steps.hpp"
#include "differential/bench.hpp"
#include "differential/labels.hpp"
#include "lists/prover.hpp"

namespace gameproof::differential {
namespace {

constexpr Work rules_work_factor = 3;

/// Why the references find the rules ill-formed, if they do. On the way, games are played and compared.
std::optional<std::string> find_flaw(Bench& bench, Declaration declaration) {
  try {
    attempt(glance, [&](Budget& budget) { bench.plain.probe(declaration, budget); });
    if (declaration.kind == Declaration::Kind::Game && !bench.plan.is_for_mutants) {
      if (admits_sums(bench.module.games[declaration.index])) compare_play(bench, declaration.index);
      if (bench.is_about_play) compare_values(bench, declaration.index);
    }
  } catch (const RuleFault& fault) {
    return fault.what();
  } catch (const Naive::BadRules& bad) {
    return "by the naive interpreter, " + bad.what;
  }
  return std::nullopt;
}

/// The checker looks at small cases first, which would hide a wrong proof. So flawed rules go straight to each method.
WellFormedness examine_with_lists(Bench& bench, Declaration declaration, bool is_flawed) {
  Budget budget(bench.list_work());
  try {
    if (!is_flawed) return bench.list_engines.well_formedness(declaration, budget);
    const auto is_evident = [&](Budget& share) {
      return bench.fast.is_evidently_well_formed(declaration.index, share);
    };
    if (declaration.kind == Declaration::Kind::Game && within(4 * glance, is_evident).value_or(false)) {
      return {.is_proved = true};
    }
    checker::Workshop workshop(bench.list_engines, std::nullopt);
    return lists::check_well_formedness(workshop, declaration, budget);
  } catch (const RuleFault& fault) {
    return {.diagnostics = {fault.diagnostic()}};
  }
}

WellFormedness examine_with_z3(Bench& bench, Declaration declaration) {
  Budget budget(rules_work_factor * bench.prover_work());
  return bench.prover.check_well_formedness(declaration, budget);
}

}  // namespace

bool judge_rules(Bench& bench, Declaration declaration) {
  const bool is_definition = declaration.kind == Declaration::Kind::Definition;
  if (is_definition && bench.module.definitions[declaration.index].is_open_given()) return true;
  const Head& head = bench.module.head(declaration);
  if (bench.is_about_play && head.documentation == label::closed_form) return true;  // No claim uses it.
  const std::vector<Declaration> used = used_directly(expressions(bench.module, declaration));
  const bool stands_alone = std::ranges::all_of(used, [&](Declaration other) { return other == declaration; });
  const bool is_known_well_formed = stands_alone && head.documentation == label::well_formed;

  std::optional<std::string> flaw = find_flaw(bench, declaration);
  if (flaw && is_known_well_formed) bench.fault("evaluator: an error for well-formed rules", head.name + ": " + *flaw);
  if (!flaw && stands_alone && head.documentation == label::ill_formed) flaw = "by construction";
  if (!bench.rests_on_well_formed_rules(declaration)) return !flaw;

  const bool has_lists = needs_lists(bench.module, declaration);
  const std::string method = has_lists ? "list" : "smt";
  WellFormedness found =
      has_lists ? examine_with_lists(bench, declaration, flaw.has_value()) : examine_with_z3(bench, declaration);
  if (bench.plan.lie == Lie::WellFormed && flaw) found.is_proved = true;
  const auto error = std::ranges::find(found.diagnostics, Severity::Error, &Diagnostic::severity);
  const bool is_refused = error != found.diagnostics.end();
  bench.report.count(method + " well-formedness", found.is_proved ? "proved" : is_refused ? "error" : "open");
  if (found.is_proved && flaw) bench.fault(method + ": ill-formed rules called well-formed", head.name + ": " + *flaw);
  if (is_refused && is_known_well_formed)
    bench.fault(method + ": an error for well-formed rules", head.name + ": " + error->cause);
  if (flaw || is_refused) return false;
  if (found.is_proved) {
    bench.well_formed.insert(declaration);
    bench.fast.assume_well_formed(declaration);
  }
  return true;
}

}  // namespace gameproof::differential
