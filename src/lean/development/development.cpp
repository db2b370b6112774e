#include "lean/development/development.hpp"

#include <fmt/core.h>

#include "checker/engines.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"

namespace gameproof::lean {
namespace {

using language::on_one_line;

constexpr double milliseconds_for_a_prover = 3000;

}  // namespace

Development::Development(const checker::CheckedFile& file, checker::CheckOptions options, Search search)
    : file_(file), module_(file.document->module), search_(std::move(search)) {
  options.is_explaining = false;
  engines_ = std::make_unique<checker::Engines>(module_, std::move(options));
  for (const checker::CheckedClaim& claim : concatenated(file.supporting, file.claims))
    findings_[claim.id] = claim.finding;
}

Development::~Development() = default;

Vocabulary Development::vocabulary() {
  return {[this](Declaration declaration) { return name_of(declaration); }};
}

std::string Development::name_of(Declaration game_or_definition) {
  if (const auto known = names_.find(game_or_definition); known != names_.end()) return known->second;
  // In order, so that a long chain of defs needs no deep recursion.
  std::vector<Declaration> needed = dependencies(module_, expressions(module_, game_or_definition));
  add_once(needed, game_or_definition);
  const DeclarationPrinter printer(module_, Style::Plain, vocabulary());
  for (const Declaration declaration : needed) {
    if (names_.contains(declaration)) continue;
    const bool is_game = declaration.kind == Declaration::Kind::Game;
    const std::string& name = names_[declaration] = lemmas_.fresh_name(is_game ? "game" : "function");
    lemmas_.add(name, is_game ? printer.game(declaration.index) : printer.definition(declaration.index), {});
  }
  return names_.at(game_or_definition);
}

std::string Development::term(const ExprPtr& expr) {
  return on_one_line(
      with_type(TermPrinter(module_, Style::Plain, vocabulary()).print(*expr), expr->type).at(Level::Atom));
}

std::string Development::term(const ExprPtr& expr, const std::vector<std::string>& scope) {
  TermPrinter printer(module_, Style::Plain, vocabulary());
  printer.assign(scope);
  return on_one_line(with_type(printer.print(*expr), expr->type).at(Level::Atom));
}

std::string Development::proposition(const Claim& claim) {
  return on_one_line(DeclarationPrinter(module_, Style::Plain, vocabulary()).proposition(claim).text);
}

std::string Development::add(std::string_view keyword, std::string_view stem, std::string_view signature,
                             std::string_view value, Imports imports) {
  std::string name = lemmas_.fresh_name(stem);
  lemmas_.add(name, fmt::format("{} {} {} :=\n  {}\n", keyword, name, signature, value), std::move(imports));
  return name;
}

std::string Development::add_theorem(std::string_view stem, std::string_view signature, std::string_view proof,
                                     Imports imports) {
  return add("theorem", stem, signature, proof, std::move(imports));
}

std::string Development::add_definition(std::string_view stem, std::string_view signature, std::string_view value,
                                        Imports imports) {
  return add("def", stem, signature, value, std::move(imports));
}

std::string Development::add_proof(ClaimId claim, std::string_view proof, Imports imports) {
  return add_theorem("claim", ": " + proposition(module_.claims[claim]), proof, std::move(imports));
}

std::string Development::once(const std::string& key, const std::function<std::string()>& make) {
  const auto [entry, is_new] = outcomes_.try_emplace(key, Outcome{.reason = "its proof would rest on itself"});
  Outcome& outcome = entry->second;
  if (!is_new && outcome.name.empty()) throw NoProof(outcome.reason);
  if (!is_new) return outcome.name;
  try {
    return outcome.name = make();
  } catch (const NoProof& failure) {
    outcome.reason = failure.what();
    throw;
  } catch (const LimitReached&) {
    outcomes_.erase(entry);  // The next claim has a budget of its own.
    throw;
  }
}

std::string Development::theorem_of(ClaimId claim) {
  std::string name = once(fmt::format("claim {}", claim), [&] { return search_(*this, claim); });
  if (!facts_of_steps_.contains(claim)) add_once(proved_, claim);
  return name;
}

ClaimId Development::add_step(Claim claim, std::vector<ClaimId> facts) {
  const ClaimId id = module_.add(std::move(claim));
  facts_of_steps_[id] = std::move(facts);
  return id;
}

ClaimId Development::add_proved(Claim claim, std::string_view proof, Imports imports) {
  const ClaimId id = add_step(std::move(claim));
  outcomes_[fmt::format("claim {}", id)].name = add_proof(id, proof, std::move(imports));
  return id;
}

std::string Development::prove(Claim claim, std::vector<ClaimId> facts) {
  std::string key = "step " + proposition(claim);
  for (const ClaimId fact : facts) key += fmt::format(" {}", fact);
  return once(key, [&] { return theorem_of(add_step(std::move(claim), std::move(facts))); });
}

const Finding* Development::finding_of(ClaimId claim) const {
  const auto found = findings_.find(claim);
  return found == findings_.end() ? nullptr : &found->second;
}

std::vector<ClaimId> Development::facts_for(ClaimId claim) const {
  const auto found = facts_of_steps_.find(claim);
  if (found != facts_of_steps_.end()) return found->second;
  return filtered(proved_, [&](ClaimId fact) { return fact != claim; });
}

Finding Development::ask(checker::Engine prover, ClaimId claim) {
  Budget share = budget().share(engines_->options().work(milliseconds_for_a_prover));
  const std::vector<ClaimId> facts =
      filtered(facts_for(claim), [&](ClaimId fact) { return !engines_->obstacle(fact, share); });
  engines_->add_step(claim, std::nullopt, facts);
  return engines_->ask(prover, claim, share);
}

}  // namespace gameproof::lean
