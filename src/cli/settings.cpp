// Lowering already knows which conditions bear on a given: it puts them in the `where` of any claim that uses it. So
// the conditions are read off one such claim, whose variables are the ranges and the givens that stay open.
#include "cli/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checker/settings.hpp"
#include "checker/stages.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/lowering/lowering.hpp"
#include "language/printer.hpp"
#include "report/position_text.hpp"

namespace gameproof::cli {
namespace {

using evaluator::Box;
using evaluator::Interval;

bool is_fixed_given(const Definition& definition) { return definition.given && definition.body; }

/// A true condition that uses the given, so that lowering brings in its `where`.
ExprPtr mention(DefinitionId id, Type type) {
  const ExprPtr call = make_call(id, type, {});
  return make(type == Type::List ? Op::EqualLists : Op::Equal, {call, call});
}

/// Only the givens, what their conditions use, and the claim. Empty if they cannot be lowered with the ranges open.
std::optional<Module> conditions_of(const Module& written, const std::vector<Range>& ranges) {
  Module module{.definitions = written.definitions};
  Exprs mentions;
  for (DefinitionId id = 0; id < module.definitions.size(); ++id) {
    Definition& definition = module.definitions[id];
    module.order.push_back({Declaration::Kind::Definition, id});
    const bool is_ranged = std::ranges::find(ranges, definition.name, &Range::name) != ranges.end();
    if (is_ranged && checker::is_settable(definition)) {
      if (!definition.given) definition.given = Given{{.name = definition.name, .is_signed = true}};
      definition.body = nullptr;
    }
    if (definition.given && (definition.body || is_ranged)) mentions.push_back(mention(id, definition.type));
  }
  Claim claim;
  claim.body = make(Op::And, mentions);

  Exprs roots;
  for (const Definition& definition : module.definitions) {
    if (definition.given) roots.push_back(definition.where);
  }
  const std::vector<Declaration> used = dependencies(module, roots);
  const std::set<Declaration> needed(used.begin(), used.end());
  for (const Declaration declaration : module.order) {
    Definition& definition = module.definitions[declaration.index];
    if (definition.given || needed.contains(declaration)) continue;
    // A blank in its place keeps the ids, and cannot fail to be lowered.
    definition = {};
    definition.body = make_number(0);
  }
  module.add(std::move(claim));

  std::vector<Diagnostic> diagnostics;
  language::Reporter reporter(diagnostics);
  try {
    module = language::lower(std::move(module), reporter);
  } catch (const language::TooManyErrors&) {
    return std::nullopt;
  }
  if (reporter.errors() > 0) return std::nullopt;
  return module;
}

/// "--set a=3 --set b=2".
std::string flags_text(const Module& module, const std::vector<DefinitionId>& givens, const Options& options) {
  std::vector<std::string> flags;
  for (const DefinitionId given : givens) {
    const auto setting = options.settings.find(module.definitions[given].name);
    if (setting == options.settings.end()) continue;
    flags.push_back(fmt::format("--set {}={}", setting->first, report::value_text(setting->second)));
  }
  return joined(flags, " ");
}

std::optional<Diagnostic> unmet_condition(const Module& module, const Options& options, Budget& budget) {
  const std::optional<checker::BrokenCondition> broken = checker::broken_condition(module, budget);
  if (!broken) return std::nullopt;
  const SettingCondition& rule = broken->rule;
  return Diagnostic{
      .span = rule.condition->span,
      .cause = fmt::format("{} {}", flags_text(module, rule.givens, options),
                           broken->is_undefined ? "makes this condition undefined" : "breaks this condition"),
      .mend = fmt::format("give {} where {}", rule.givens.size() == 1 ? "a value" : "values",
                          language::print(module, *rule.condition))};
}

std::optional<Diagnostic> condition_without_values(const Module& written, const Options& options, Budget& budget) {
  const std::optional<Module> module = conditions_of(written, {});
  if (!module || module->claims[0].variables.empty()) return std::nullopt;
  const Claim& claim = module->claims[0];
  Box box = evaluator::extend({}, 0, claim.variables);
  if (evaluator::Evaluator(*module).narrow(claim.where, Interval::point(1), box, budget)) return std::nullopt;

  std::vector<DefinitionId> givens;
  Span span;
  std::vector<std::string> conditions;
  for (DefinitionId id = 0; id < written.definitions.size(); ++id) {
    const Definition& definition = written.definitions[id];
    if (!definition.given) continue;
    givens.push_back(id);
    if (is_true(*definition.where)) continue;
    if (id <= claim.givens.back() || span.line == 0) span = definition.where->span;
    conditions.push_back(language::print(written, *definition.where));
  }
  return Diagnostic{.span = span,
                    .cause = fmt::format("{} leaves no value for `{}`", flags_text(written, givens, options),
                                         joined(mapped(claim.variables, &Variable::name), "`, `")),
                    .mend = "give values where " + joined(conditions, " and ")};
}

/// Fixes one range after another, and narrows the rest by the conditions, so that few combinations are tried in vain.
class Sieve {
 public:
  Sieve(const Module& module, const std::vector<Range>& ranges, std::size_t most, Budget& budget)
      : claim_(module.claims[0]), evaluator_(module), most_(most), budget_(budget) {
    box_ = evaluator::extend({}, 0, claim_.variables);
    for (const Range& range : ranges) {
      const auto variable = std::ranges::find(claim_.variables, range.name, &Variable::name);
      slots_.push_back(static_cast<std::size_t>(variable - claim_.variables.begin()));
      box_[slots_.back()] = intersect(box_[slots_.back()], {range.first, range.last});
    }
  }

  std::vector<Values> run() {
    if (std::ranges::none_of(box_, &Interval::is_empty)) visit(box_, 0);
    return std::move(found_);
  }

 private:
  void visit(Box box, std::size_t fixed) {
    constexpr Work visit_work = 200;
    budget_.spend(visit_work);
    if (fixed == slots_.size()) return keep_if_met(box);
    if (!evaluator_.narrow(claim_.where, Interval::point(1), box, budget_)) return;
    const Interval range = box[slots_[fixed]];
    for (Integer value = range.low.value; value <= range.high.value; value = value + 1) {
      box[slots_[fixed]] = Interval::point(value);
      visit(box, fixed + 1);
    }
  }

  void keep_if_met(Box& box) {
    if (box.size() == slots_.size()) {
      const Values values = mapped(box, [](const Interval& point) { return point.low.value; });
      if (evaluator_.evaluate(claim_.where, values, budget_) != Integer(1)) return;
    } else if (!evaluator_.narrow(claim_.where, Interval::point(1), box, budget_)) {
      return;
    }
    if (found_.size() == most_) {
      throw UsageError(
          fmt::format("the ranges of --set give more than the limit of {} rows; narrow them", limits::settings));
    }
    found_.push_back(mapped(slots_, [&](std::size_t slot) { return box[slot].low.value; }));
  }

  const Claim& claim_;
  evaluator::Evaluator evaluator_;
  std::size_t most_;
  Budget& budget_;
  Box box_;
  std::vector<std::size_t> slots_;  // Of each range.
  std::vector<Values> found_;
};

Module without_conditions(const std::vector<Range>& ranges) {
  Claim claim;
  for (const Range& range : ranges) claim.variables.push_back({.name = range.name, .is_signed = true});
  claim.body = make_truth(true);
  Module module;
  module.add(std::move(claim));
  return module;
}

}  // namespace

language::Settings declared_settings(const Module& module, const language::Settings& settings) {
  language::Settings declared;
  for (const std::string& name : checker::settable_names(module)) {
    if (const auto setting = settings.find(name); setting != settings.end()) declared.insert(*setting);
  }
  return declared;
}

void hold_settings_to_givens(language::Document& document, const Options& options) {
  const Module& module = document.module;
  if (document.has_errors() || std::ranges::none_of(module.definitions, is_fixed_given)) return;
  Budget budget = options.check.budget();
  std::optional<Diagnostic> error;
  try {
    error = unmet_condition(module, options, budget);
    if (!error && std::ranges::any_of(module.definitions, &Definition::is_open_given)) {
      const auto look = [&](Budget& share) { return condition_without_values(*module.written, options, share); };
      error = run_stage(checker::stage::open_givens, options.check, budget, look).value_or(std::nullopt);
    }
  } catch (const RuleFault& fault) {
    error = fault.diagnostic();
  } catch (const LimitReached& stop) {
    error = {.cause = fmt::format("--set could not be held to the `where` of each given: {}", stop.what()),
             .mend = "give smaller values, or raise --timeout"};
  }
  if (error) document.diagnostics.push_back(std::move(*error));
}

std::vector<Values> combinations(const Module& module, const std::vector<Range>& ranges, std::size_t most,
                                 const Options& options) {
  // Without the conditions, a row that breaks one is an error of that row.
  const Module conditions = conditions_of(*module.written, ranges).value_or(without_conditions(ranges));
  Budget budget = options.check.budget();
  const auto sift = [&](Budget& share) { return Sieve(conditions, ranges, most, share).run(); };
  if (auto found = run_stage(checker::stage::combinations, options.check, budget, sift)) return std::move(*found);
  throw UsageError(
      "the ranges of --set have too many combinations to hold each to the givens' `where`; "
      "narrow them, or raise --effort");
}

}  // namespace gameproof::cli
