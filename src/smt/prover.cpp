// The facade: what is remembered between calls, and how limits and failures become answers.
#include "smt/prover.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "smt/claims/bounded.hpp"
#include "smt/claims/prove.hpp"
#include "smt/claims/relevance.hpp"
#include "smt/theory/sites.hpp"
#include "smt/well_formed/examine.hpp"

namespace gameproof::smt {
namespace {

/// `Result` has a `reason`, and says "not known" by default.
template <typename Result, typename Action>
Result or_reason(const Action& action) {
  try {
    return action();
  } catch (const LimitReached& limit) {
    Result result = {.reason = limit.what()};
    if constexpr (std::is_same_v<Result, Finding>) result.limit = limit.limit();
    return result;
  } catch (const SolverFailure& failure) {
    return {.reason = failure.what()};
  }
}

/// Whether it may need lists by itself. That is all that matters of one whose parts were found well-formed, and it
/// saves a walk down every chain of defs.
bool may_need_lists(const Module& module, Declaration declaration) {
  if (declaration.kind == Declaration::Kind::Game || has_list(module.head(declaration).variables)) return true;
  return std::ranges::any_of(expressions(module, declaration), [](const ExprPtr& expr) {
    return mentions_list(*expr) || contains(*expr, [](const Expr& node) { return node.op == Op::Heaps; });
  });
}

}  // namespace

struct Prover::State {
  State(const Module& checked, Backend& backend) : module(checked), index(checked), solver(backend) {}

  /// The equations here would read misère heaps by the Sprague-Grundy rule, which is false of them.
  bool is_beyond_integers(Declaration declaration) {
    const auto [known, is_new] = beyond_integers.try_emplace(declaration);
    if (is_new) known->second = may_need_lists(module, declaration) && needs_lists(module, declaration);
    return known->second;
  }

  /// Why the declaration is not known to mean anything that is made of integers, if so.
  std::optional<std::string> obstacle(Declaration declaration) {
    if (is_beyond_integers(declaration)) return "lists, and several heaps in misère play, are outside the logic of Z3";
    for (const Declaration used : used_directly(expressions(module, declaration))) {
      const auto found = knowledge.find(used);
      if (used == declaration || (found != knowledge.end() && found->second.is_well_formed)) continue;
      return fmt::format("`{}` is not known to have exactly one meaning", module.head(used).name);
    }
    return std::nullopt;
  }

  Finding with_statement(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget,
                         const std::function<Finding(Workspace&, const Statement&)>& action) {
    if (const std::optional<std::string> reason = obstacle({Declaration::Kind::Claim, claim}))
      return {.reason = *reason};
    return or_reason<Finding>([&] {
      const auto is_usable = [&](ClaimId fact) { return !obstacle({Declaration::Kind::Claim, fact}); };
      const std::vector<ClaimId> relevant = index.relevant(claim, facts);
      Workspace workspace(module, knowledge, solver, budget);
      Statement statement(workspace.theory, claim, filtered(relevant, is_usable));
      for (const ClaimId fact : filtered(index.relevant_to_rules(claim, facts, relevant), is_usable)) {
        statement.facts_on_rules.push_back(universal_of(workspace.theory, fact));
      }
      Finding finding = action(workspace, statement);
      if (workspace.is_short_of_work && !finding.reason.empty() && !finding.limit) {
        finding.reason = workspace.with_cause(finding.reason);
        finding.limit = Limit::Work;
      }
      return finding;
    });
  }

  const Module& module;
  std::map<Declaration, bool> beyond_integers;
  Knowledge knowledge;
  FactIndex index;
  Solver solver;
  bool is_explaining = false;
};

Prover::Prover(const Module& module, Backend& backend) : state_(std::make_unique<State>(module, backend)) {}
Prover::~Prover() = default;

void Prover::set_explaining(bool explaining) { state_->is_explaining = explaining; }

WellFormedness Prover::check_well_formedness(Declaration game_or_definition, Budget& budget) {
  if (const std::optional<std::string> reason = state_->obstacle(game_or_definition)) return {.reason = *reason};
  return or_reason<WellFormedness>(
      [&] { return examine(state_->module, state_->knowledge, state_->solver, game_or_definition, budget); });
}

Finding Prover::prove(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
  return state_->with_statement(claim, facts, budget, [&](Workspace& workspace, const Statement& statement) {
    return prove_statement(workspace, statement, state_->is_explaining ? Purpose::Outline : Purpose::Verdict);
  });
}

Finding Prover::prove_step(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
  return state_->with_statement(claim, facts, budget, [](Workspace& workspace, const Statement& statement) {
    return prove_statement(workspace, statement, Purpose::Step);
  });
}

Finding Prover::unroll(ClaimId claim, const Integer& up_to, Budget& budget) {
  return state_->with_statement(claim, {}, budget, [&](Workspace& workspace, const Statement& statement) {
    return unroll_statement(workspace, statement, up_to);
  });
}

Finding Prover::check_bit_vectors(ClaimId claim, const std::vector<ClaimId>& facts, unsigned bits, Budget& budget) {
  return state_->with_statement(claim, facts, budget, [&](Workspace& workspace, const Statement& statement) {
    return check_in_bit_vectors(workspace, statement, bits);
  });
}

bool Prover::is_vacuous(ClaimId claim, const std::vector<ClaimId>& facts, Budget& budget) {
  const Finding finding =
      state_->with_statement(claim, facts, budget, [](Workspace& workspace, const Statement& statement) {
        Theory& theory = workspace.theory;
        const Term undefined =
            is_undefined(theory.store(), sites_of(theory, statement.claim, nullptr, statement.constants));
        InstantiationLoop loop(workspace,
                               {"vacuity", statement.constants, statement.is_admitted || undefined, statement.facts});
        return Finding{.verdict = loop.run(1) == Conclusion::Impossible ? Verdict::Proved : Verdict::Unknown};
      });
  return finding.verdict == Verdict::Proved;
}

}  // namespace gameproof::smt
