#include "checker/engines.hpp"

#include <fmt/core.h>

namespace gameproof::checker {
namespace {

constexpr double first_probe_milliseconds = 0.5;
constexpr double long_probe_milliseconds = 100;
constexpr double well_formedness_milliseconds = 3000;

/// Only direct uses: each of them answers for what it uses in turn.
std::vector<Declaration> used_by(const Module& module, Declaration declaration) {
  std::vector<Declaration> used = used_directly(expressions(module, declaration));
  std::erase(used, declaration);
  return used;
}

}  // namespace

std::optional<Integer> EvaluatorHints::value(GameId game, ValueKind kind, const Values& position) {
  if (budget == nullptr) return std::nullopt;
  Budget share = budget->share(options_.work(200));
  return within_limits([&] { return evaluator_.value(game, kind, position, share); }).value;
}

Engines::Engines(Module& module, CheckOptions options)
    : module_(module),
      options_(std::move(options)),
      evaluator_(module),
      hints_(evaluator_, options_),
      prover_(module),
      decider_(module, hints_) {
  prover_.set_explaining(options_.is_explaining);
}

const WellFormedness& Engines::well_formedness(Declaration declaration, Budget& budget) {
  std::vector<Declaration> pending = {declaration};
  while (!pending.empty()) {
    const Declaration next = pending.back();
    if (well_formedness_.contains(next)) {
      pending.pop_back();
      continue;
    }
    const std::size_t waiting = pending.size();
    for (const Declaration used : used_by(module_, next)) {
      if (!well_formedness_.contains(used)) pending.push_back(used);
    }
    if (pending.size() == waiting) well_formedness_.emplace(next, examine(next, budget));
  }
  return well_formedness_.at(declaration);
}

WellFormedness Engines::examine(Declaration declaration, Budget& budget) {
  const auto probe = [&](double milliseconds) {
    Budget share = budget.share(options_.work(milliseconds));
    return within_limits([&] { return evaluator_.probe(declaration, share); })
        .value.value_or(std::vector<Diagnostic>());
  };
  // The evaluator goes first: what it finds is the smallest case, and checks the solver too.
  std::vector<Diagnostic> warnings = probe(first_probe_milliseconds);

  WellFormedness result;
  if (const std::optional<std::string> reason = first_unsound(used_by(module_, declaration))) {
    result.reason = *reason;
  } else {
    Budget share = budget.share(options_.work(well_formedness_milliseconds));
    result = prover_.check_well_formedness(declaration, share);
  }
  if (!result.is_proved) warnings = probe(long_probe_milliseconds);
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::Error) throw RuleFault(diagnostic);
  }
  if (result.is_proved) evaluator_.assume_well_formed(declaration);
  if (!warnings.empty()) result.diagnostics = std::move(warnings);
  return result;
}

std::optional<std::string> Engines::first_unsound(const std::vector<Declaration>& examined) const {
  for (const Declaration declaration : examined) {
    const WellFormedness& found = well_formedness_.at(declaration);
    if (found.is_proved) continue;
    if (found.reason.starts_with("no prover may assume")) return found.reason;
    return fmt::format("no prover may assume the equations of `{}`: {}", module_.head(declaration).name, found.reason);
  }
  return std::nullopt;
}

std::optional<std::string> Engines::obstacle(ClaimId claim, Budget& budget) {
  const std::vector<Declaration> used = used_by(module_, {Declaration::Kind::Claim, claim});
  for (const Declaration declaration : used) well_formedness(declaration, budget);
  return first_unsound(used);
}

Finding Engines::ask(Engine prover, ClaimId claim, Budget& budget) {
  if (const std::optional<std::string> reason = obstacle(claim, budget)) return {.reason = *reason};
  if (prover == Engine::Smt) return prover_.prove(claim, facts_, budget);
  const BudgetLoan loan(hints_.budget, &budget);
  return decider_.decide(claim, facts_, budget);
}

void Engines::add_fact(ClaimId claim, Budget& budget) {
  if (!obstacle(claim, budget)) facts_.push_back(claim);
}

}  // namespace gameproof::checker
