// The order of a case's examination, and what is done with its text as a whole.
#include "differential/judge.hpp"

#include <algorithm>

#include "checker/check.hpp"
#include "core/hint_terms.hpp"
#include "differential/bench.hpp"
#include "differential/labels.hpp"
#include "language/printer.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

/// At the default work, the stages within a method for lists have a tenth of their usual work.
constexpr double list_effort_per_millisecond = 0.1 / 12;
constexpr double whole_effort_per_millisecond = 0.01 / 12;
constexpr double family_effort_factor = 4;

bool has_family_label(const Module& module) {
  return std::ranges::any_of(module.claims,
                             [](const Claim& claim) { return label::after(label::family, claim).has_value(); });
}

double effort_of_steps(const Bench& bench) {
  const double effort = list_effort_per_millisecond * static_cast<double>(bench.plan.milliseconds);
  return bench.is_of_family ? family_effort_factor * effort : effort;
}

bool has_hints(const Module& module) {
  return std::ranges::any_of(module.claims, [](const Claim& claim) { return !claim.hints.empty(); });
}

std::string first_error(const language::Document& document) {
  const auto error = std::ranges::find(document.diagnostics, Severity::Error, &Diagnostic::severity);
  return language::render(*error, "case", document.text);
}

/// All that the expressions of two written games leave out.
bool are_alike(const Game& a, const Game& b) {
  const auto verdict = [](const Ending& ending) { return std::pair(ending.outcome, ending.winner); };
  return a.players == b.players && a.is_misere == b.is_misere && a.allows_endless_play == b.allows_endless_play &&
         std::ranges::equal(a.moves, b.moves, {}, &Move::player, &Move::player) &&
         std::ranges::equal(a.endings, b.endings, {}, verdict, verdict);
}

bool speaks_of_play(const Module& module) {
  const auto is_plain = [](const Game& game) { return admits_sums(game) && !has_scores(game); };
  const auto asks = [](const Expr& node) {
    return node.op == Op::Draw || is_optimum(value_asked_by(node.op).value_or(ValueKind::Outcome));
  };
  const auto has_question = [&](const Claim& claim) {
    return contains(*claim.where, asks) || contains(*claim.body, asks);
  };
  return !std::ranges::all_of(module.games, is_plain) || std::ranges::any_of(module.claims, has_question);
}

void read_back(Bench& bench) {
  const language::Document again = language::read_text(language::print(bench.module));
  if (again.has_errors()) return bench.fault("printer: the text does not read back", first_error(again));
  if (again.module.order != bench.module.order) return bench.fault("printer: other declarations", again.text);
  const auto are_same = [](const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); };
  for (const Declaration declaration : bench.module.order) {
    if (!std::ranges::equal(expressions(bench.module, declaration), expressions(again.module, declaration), are_same)) {
      return bench.fault("printer: the text reads back otherwise", language::print(bench.module, declaration));
    }
  }
  if (!std::ranges::equal(as_written(bench.module).games, as_written(again.module).games, are_alike)) {
    return bench.fault("printer: a game reads back otherwise", again.text);
  }
  const auto are_hinted_alike = [&](const Claim& a, const Claim& b) {
    return std::ranges::equal(terms_of(a.hints), terms_of(b.hints), are_same);
  };
  if (!std::ranges::equal(bench.module.claims, again.module.claims, are_hinted_alike)) {
    return bench.fault("printer: a hint reads back otherwise", again.text);
  }
  bench.report.count("printed texts", "read back");
}

/// One copy has every given fixed. Where there are several, another has only the first.
void add_fixed_copies(Bench& bench, const std::string& text) {
  std::vector<DefinitionId> givens;
  for (DefinitionId id = 0; id < bench.module.definitions.size(); ++id) {
    if (bench.module.definitions[id].is_open_given()) givens.push_back(id);
  }
  const std::vector<Values> settings = small_settings(bench.module, bench.naive, givens);
  if (settings.empty()) return;
  for (const std::size_t count : std::set<std::size_t>{1, givens.size()}) {
    std::map<DefinitionId, Integer> by_id;
    language::Settings by_name;
    for (std::size_t i = 0; i < count; ++i) {
      by_id[givens[i]] = by_name[bench.module.definitions[givens[i]].name] = settings.back()[i];
    }
    language::Document document = language::read_text(text, "case", by_name);
    if (document.has_errors()) return bench.fault("the text does not read under --set", first_error(document));
    bench.fixed_copies.emplace_back(std::move(by_id), std::move(document));
  }
}

void check_whole(Bench& bench, const std::string& text) {
  const double effort = whole_effort_per_millisecond * static_cast<double>(bench.plan.milliseconds);
  const checker::CheckedFile file = checker::check(language::read_text(text), {.effort = effort});
  for (const std::string& fault : file.faults) bench.fault("whole check: it contradicts itself", fault);
  for (const checker::CheckedClaim& claim : file.claims) bench.whole_check.emplace(claim.id, claim);
}

}  // namespace

Bench::Bench(Module& declarations, const Plan& asked)
    : module(declarations),
      plan(asked),
      has_lists(std::ranges::any_of(module.order, [&](Declaration any) { return needs_lists(module, any); })),
      has_givens(std::ranges::any_of(module.definitions, &Definition::is_open_given)),
      is_of_family(has_family_label(module)),
      is_about_play(speaks_of_play(module)),
      naive(module),
      plain(module, evaluator::Mode::Plain),
      fast(module),
      prover(module),
      decider(module, *this),
      list_engines(module, {.effort = effort_of_steps(*this)}) {}

bool Bench::rests_on_well_formed_rules(Declaration declaration) const {
  return std::ranges::all_of(dependencies(module, expressions(module, declaration)),
                             [&](Declaration used) { return used == declaration || well_formed.contains(used); });
}

void Bench::add_fact(ClaimId claim) {
  if (!needs_lists(module, {Declaration::Kind::Claim, claim})) facts.push_back(claim);
  if (!has_lists && !is_of_family && std::ranges::none_of(module.games, &Game::allows_endless_play)) return;
  attempt(list_work(), [&](Budget& budget) { list_engines.add_fact(claim, budget); });
}

Report judge(const std::string& text, const Plan& plan) {
  language::Document document = language::read_text(text);
  if (document.has_errors()) return {.faults = {{"the text does not read", first_error(document)}}};
  const std::vector<Declaration> declared = document.module.order;
  const std::size_t games = document.module.games.size();
  Bench bench(document.module, plan);
  if (!plan.is_for_mutants) read_back(bench);
  if (bench.has_givens && !plan.is_for_mutants) add_fixed_copies(bench, text);
  const bool is_plain = !bench.has_lists && !bench.has_givens && !bench.is_about_play && !bench.is_of_family;
  if (plan.covers_ranges && (!is_plain || has_hints(bench.module))) check_whole(bench, text);
  for (const Declaration declaration : declared) {
    if (declaration.kind == Declaration::Kind::Claim) {
      judge_claim(bench, declaration.index);
    } else if (!judge_rules(bench, declaration)) {
      return std::move(bench.report);
    }
  }
  for (const Declaration declaration : declared) {
    if (declaration.kind != Declaration::Kind::Game) continue;
    if (admits_sums(bench.module.games[declaration.index])) judge_solution(bench, declaration.index);
    if (bench.is_about_play) judge_solved_values(bench, declaration.index);
  }
  if (plan.tries_commands && bench.is_about_play && games > 0) judge_commands(bench, text, games - 1);
  return std::move(bench.report);
}

}  // namespace gameproof::differential
