#include "checker/engines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/expansions.hpp"
#include "checker/period_finder.hpp"
#include "checker/stages.hpp"
#include "checker/steps.hpp"
#include "checker/totals.hpp"
#include "core/vectors.hpp"
#include "endless/prover.hpp"
#include "lists/prover.hpp"

namespace gameproof::checker {
namespace {

/// Only direct uses: each of them answers for what it uses in turn.
std::vector<Declaration> used_by(const Module& module, Declaration declaration) {
  std::vector<Declaration> used = used_directly(expressions(module, declaration));
  std::erase(used, declaration);
  return used;
}

/// Z3 must never hold the equations of a misère game that splits heaps. A twin in normal play has the same moves.
Declaration as_z3_may_read(Module& module, GameId id) {
  if (!module.games[id].is_misere || !splits_heaps(module.games[id])) return {Declaration::Kind::Game, id};
  Game twin = module.games[id];
  twin.is_misere = false;
  return {Declaration::Kind::Game, module.add(std::move(twin))};
}

/// Whether a list stands in a game's rules or in what they use.
bool has_lists_in_rules(Engines& engines, GameId id) {
  const Game& game = engines.module().games[id];
  const Exprs rules = expressions(engines.module(), {Declaration::Kind::Game, id});
  return has_list(game.variables) || std::ranges::any_of(game.moves, has_list, &Move::variables) ||
         std::ranges::any_of(rules, [](const ExprPtr& rule) { return mentions_list(*rule); }) ||
         std::ranges::any_of(used_directly(rules), [&](Declaration used) { return engines.needs_lists(used); });
}

}  // namespace

std::optional<Integer> EvaluatorHints::value(GameId game, ValueKind kind, const Values& position) {
  if (budget == nullptr) return std::nullopt;
  Budget share = budget->share(work_for(stage::single_value, options_));
  return within_limits([&] { return evaluator_.value(game, kind, position, share); }).value;
}

Engines::Engines(Module& module, CheckOptions options)
    : module_(module),
      options_(std::move(options)),
      evaluator_(module),
      hints_(evaluator_, options_),
      prover_(module),
      decider_(module, hints_),
      expansions_(std::make_unique<Expansions>(*this)),
      periods_(std::make_unique<PeriodFinder>(*this)) {
  prover_.set_explaining(options_.is_explaining);
}

Engines::~Engines() = default;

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
  if (declaration.kind == Declaration::Kind::Definition && module_.definitions[declaration.index].is_open_given()) {
    return {.is_proved = true};
  }
  const std::string& name = module_.head(declaration).name;
  TraceStep step(budget, "rules of " + name);
  const auto probe = [&](const Stage& stage) {
    const auto look = [&](Budget& share) { return evaluator_.probe(declaration, share); };
    return run_stage(stage, options_, budget, look).value_or(std::vector<Diagnostic>());
  };
  // The evaluator goes first: what it finds is the smallest case, and checks the solver too.
  std::vector<Diagnostic> warnings = probe(stage::small_cases);

  WellFormedness result;
  const std::optional<std::string> inherited = obstacle_among(used_by(module_, declaration));
  if (inherited) {
    result.reason = *inherited;
  } else {
    StageRun run(stage::well_formedness, options_, budget);
    result = prove_well_formed(declaration, run.budget);
  }
  if (!result.is_proved) warnings = probe(stage::larger_cases);
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::Error) throw RuleFault(diagnostic);
  }
  if (result.is_proved) {
    evaluator_.assume_well_formed(declaration);
  } else {
    obstacles_[declaration] =
        inherited.value_or(fmt::format("no prover may assume the equations of `{}`: {}", name, result.reason));
  }
  if (!warnings.empty()) result.diagnostics = std::move(warnings);
  step.set_result(result.is_proved ? "well-formed" : result.reason);
  return result;
}

WellFormedness Engines::prove_well_formed(Declaration declaration, Budget& budget) {
  const bool is_game = declaration.kind == Declaration::Kind::Game;
  if (is_game ? !has_lists_in_rules(*this, declaration.index) : !needs_lists(declaration)) {
    return prover_.check_well_formedness(is_game ? as_z3_may_read(module_, declaration.index) : declaration, budget);
  }
  const std::optional<WellFormedness> written_out = expansions_->examine(declaration, budget);
  if (written_out && written_out->is_proved) return *written_out;
  const auto is_evident = [&](Budget& share) { return evaluator_.is_evidently_well_formed(declaration.index, share); };
  const bool is_evidently_so = is_game && run_stage(stage::evident_rules, options_, budget, is_evident).value_or(false);
  Workshop workshop(*this, std::nullopt);
  // Where the quick argument holds, the list prover adds only a measure to show, and a certificate.
  Budget share = budget.share(is_evidently_so ? work_for(stage::measure_to_show, options_) : unlimited_work);
  WellFormedness result = lists::check_well_formedness(workshop, declaration, share);
  if (result.is_proved) return result;
  return is_evidently_so ? WellFormedness{.is_proved = true} : written_out.value_or(result);
}

bool Engines::needs_lists(Declaration declaration) {
  // Each uses only those before it, so one pass serves, and a long chain of defs is not walked again and again.
  while (needs_lists_.size() < module_.order.size() && !needs_lists_.contains(declaration)) {
    const Declaration next = module_.order[needs_lists_.size()];
    const auto needs = [&](Declaration used) { return needs_lists_.at(used); };
    needs_lists_[next] = itself_needs_lists(module_, next) || std::ranges::any_of(used_by(module_, next), needs);
  }
  return needs_lists_.at(declaration);
}

std::optional<std::string> Engines::obstacle_among(const std::vector<Declaration>& examined) const {
  for (const Declaration declaration : examined) {
    if (!well_formedness_.at(declaration).is_proved) return obstacles_.at(declaration);
  }
  return std::nullopt;
}

std::optional<std::string> Engines::obstacle(ClaimId claim, Budget& budget) {
  const std::vector<Declaration> used = used_by(module_, {Declaration::Kind::Claim, claim});
  for (const Declaration declaration : used) well_formedness(declaration, budget);
  return obstacle_among(used);
}

Finding Engines::ask(Engine prover, ClaimId claim, Budget& budget) {
  breach_.reset();
  if (const std::optional<std::string> reason = obstacle(claim, budget)) return {.reason = *reason};
  if (needs_lists({Declaration::Kind::Claim, claim})) {
    return expansions_->ask(claim, budget, [&](ClaimId part) { return ask(prover, part, budget); });
  }
  const auto start = Budget::Clock::now();
  Finding finding = prover == Engine::Smt ? ask_z3(claim, budget) : ask_automata(claim, budget);
  seconds_[prover] += seconds_since(start);
  return finding;
}

Finding Engines::ask_z3(ClaimId claim, Budget& budget) {
  const bool is_list_provers = steps_.contains(claim) && !expansions_->is_case(claim);
  const std::vector<ClaimId> facts = integer_facts_for(claim);
  return is_list_provers ? prover_.prove_step(claim, facts, budget) : prover_.prove(claim, facts, budget);
}

Finding Engines::ask_automata(ClaimId claim, Budget& budget) {
  const BudgetLoan loan(hints_.budget, &budget);
  const std::size_t known_totals = decider_.totals().size();
  Finding finding = decider_.decide(claim, integer_facts_for(claim), budget);
  cross_check(std::span(decider_.totals()).subspan(known_totals), *this, budget);
  const std::optional<GameId> game = decider_.broken_game();
  const std::optional<Values> position = decider_.broken_position();
  if (!game || !position) return finding;
  breach_ = {*game, *position};
  const lists::fixed::ExpandedGame* expanded = expander_.expansion(*game);
  // The solution of an expansion that was guessed for its own sake speaks of its coordinates.
  if (expanded != nullptr && is_step(claim))
    breach_ = {expanded->source, lists::fixed::gathered(expanded->layout, *position)};
  return finding;
}

Finding Engines::ask_about_lists(ListMethod method, ClaimId claim, Budget& budget) {
  if (const std::optional<std::string> reason = obstacle(claim, budget)) return {.reason = *reason};
  if (method == ListMethod::EachLength) return expansions_->try_each_length(claim, budget);
  Workshop workshop(*this, claim);
  return lists::prove(workshop, claim, budget);
}

Finding Engines::ask_for_rank(ClaimId claim, Budget& budget) {
  if (const std::optional<std::string> reason = obstacle(claim, budget)) return {.reason = *reason};
  if (needs_lists({Declaration::Kind::Claim, claim})) {
    return expansions_->ask(claim, budget, [&](ClaimId part) { return ask_for_rank(part, budget); });
  }
  Workshop workshop(*this, claim);
  // Writing out may have left a case that asks about no game.
  if (!endless::endless_game_of(module_, module_.claims[claim]))
    return ask(options_.engine.value_or(Engine::Smt), claim, budget);
  return endless::prove(workshop, claim, budget);
}

void Engines::add_fact(ClaimId claim, Budget& budget) {
  if (!obstacle(claim, budget)) facts_.push_back(claim);
}

void Engines::add_step(ClaimId step, std::optional<ClaimId> claim, const std::vector<ClaimId>& further) {
  steps_[step].claim = claim;
  for (const ClaimId fact : further) add_once(steps_[step].further_facts, fact);
}

bool Engines::is_fact(ClaimId claim) const { return is_among(claim, facts_); }

std::vector<ClaimId> Engines::facts_for(ClaimId claim) const {
  if (const auto found = steps_.find(claim); found != steps_.end()) {
    const Step& step = found->second;
    return concatenated(step.claim ? facts_for(*step.claim) : std::vector<ClaimId>(), step.further_facts);
  }
  std::vector<ClaimId> usable = facts_;
  std::erase_if(usable, [&](ClaimId fact) { return fact > claim && fact < declared_claims_; });
  return usable;
}

std::vector<ClaimId> Engines::integer_facts_for(ClaimId claim) {
  return filtered(facts_for(claim), [&](ClaimId fact) { return !needs_lists({Declaration::Kind::Claim, fact}); });
}

}  // namespace gameproof::checker
