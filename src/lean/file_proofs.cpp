#include "lean/file_proofs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <new>
#include <stdexcept>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/search.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

constexpr double milliseconds_for_a_claim = 30'000;
constexpr double largest_plain_size = 1e6;

/// Tells in the reason what the theorem was wanted for.
template <typename Prove>
std::string for_purpose(const std::string& purpose, const Prove& prove) {
  try {
    return prove();
  } catch (const NoProof& failure) {
    throw NoProof(fmt::format("it is not shown in Lean that {}: {}", purpose, failure.what()));
  }
}

std::string rules_are_defined(Development& development, Declaration rules) {
  std::vector<std::string> parts;
  if (rules.kind == Declaration::Kind::Definition) parts.push_back(termination_theorem(development, rules.index));
  const Claim own_terms = development.statements().definedness().of(rules);
  if (!is_true(*own_terms.body)) parts.push_back(development.prove(own_terms));
  return conjunction_proof(parts);
}

std::string is_defined(Development& development, ClaimId claim, const Preconditions& needed) {
  const Module& module = development.module();
  std::vector<std::string> parts;
  for (const Declaration rules : needed.rules) {
    parts.push_back(for_purpose(fmt::format("`{}` is defined", module.head(rules).name),
                                [&] { return rules_are_defined(development, rules); }));
  }
  for (const GameDemand& demand : needed.demands) {
    parts.push_back(for_purpose(fmt::format("the values of `{}` exist", module.games[demand.game].name),
                                [&] { return theorem_of(development, demand); }));
  }
  if (!is_true(*needed.own_terms.body)) {
    parts.push_back(for_purpose("its terms are defined",
                                [&] { return development.prove(needed.own_terms, development.facts_for(claim)); }));
  }
  return conjunction_proof(parts);
}

/// Of the plain text, in which a built-in such as `in` repeats an argument.
double plain_size(const Expr& expr) {
  const bool repeats = unabbreviated(expr) != nullptr;
  double size = 1;
  for (const ExprPtr& arg : expr.args) size += plain_size(*arg);
  return repeats ? 2 * size : size;
}

void require_moderate_size(const Module& module, ClaimId claim) {
  const Declaration own = {Declaration::Kind::Claim, claim};
  for (const Declaration used : concatenated(dependencies(module, expressions(module, own)), {own})) {
    const auto is_huge = [](const ExprPtr& expr) { return plain_size(*expr) > largest_plain_size; };
    if (std::ranges::none_of(expressions(module, used), is_huge)) continue;
    throw NoProof(fmt::format("`{}` is too large with its built-ins written out", module.head(used).name));
  }
}

/// Lean itself checks here that the plain copies, which the proofs speak of, are the statement.
void write_proof(Development& development, const Finding& finding, const std::string& statements, ClaimProof& result) {
  const std::string stated = statements + "." + result.name;
  require_moderate_size(development.module(), result.claim);
  std::string statement = stated;
  std::string proof;
  if (finding.verdict == Verdict::Refuted) {
    statement = "¬ " + stated;
    proof = find_refutation(development, result.claim, finding.counterexample);
  } else if (finding.verdict == Verdict::Proved) {
    proof = development.theorem_of(result.claim);
    if (const Preconditions needed = development.statements().preconditions(result.claim); !needed.empty()) {
      statement = fmt::format("{0}.defined ∧ {0}", stated);
      proof = conjunction_proof({is_defined(development, result.claim, needed), proof});
    }
  } else {
    throw NoProof(fmt::format("its verdict is `{}`", to_string(finding.verdict)));
  }
  result.theorem = development.add_theorem("verdict", ": " + statement, proof);
  result.statement = statement;
}

}  // namespace

std::string FileProofs::proofs() const {
  std::vector<std::string> theorems;
  for (const ClaimProof& claim : claims) {
    if (!claim.theorem.empty()) theorems.push_back(claim.theorem);
  }
  const std::vector<const Lemma*> needed = lemmas.needed_for(theorems);
  std::string text = opening_of_proofs(needed, statements_module(), proofs_module());
  for (const Lemma* lemma : needed) text += '\n' + lemma->text;
  return text + fmt::format("\nend {}\n", proofs_module());
}

FileProofs write_proofs(const checker::CheckedFile& file, const checker::CheckOptions& options,
                        const std::string& name) {
  Development development(file, options, find_proof);
  FileProofs result = {.name = name};
  result.statements = development.statements().file(result.statements_module(), file.document->path);
  for (const checker::CheckedClaim& claim : file.claims) {
    ClaimProof proof = {claim.id, development.statements().name_of({Declaration::Kind::Claim, claim.id})};
    Budget budget(options.work(milliseconds_for_a_claim), options.timeout, options.memory, options.run);
    const BudgetLoan loan(development.budget_slot(), &budget);
    TraceStep step(budget, "Lean proof of " + development.module().claims[claim.id].name);
    try {
      write_proof(development, claim.finding, result.statements_module(), proof);
    } catch (const NoProof& failure) {
      proof.reason = failure.what();
    } catch (const LimitReached& stop) {
      proof.reason = stop.what();
    } catch (const RuleFault& fault) {
      proof.reason = fault.what();
    } catch (const std::bad_alloc&) {
      proof.reason = "the machine ran out of memory";
    } catch (const std::logic_error& fault) {
      proof.reason = fmt::format("a fault in gameproof, please report it: {}", fault.what());
    }
    step.set_result(proof.theorem.empty() ? proof.reason : "written");
    result.claims.push_back(std::move(proof));
  }
  result.lemmas = std::move(development.lemmas());
  return result;
}

}  // namespace gameproof::lean
