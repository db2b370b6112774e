// Which claims are read for the solution of a recursive def, and with which codings of its values.
#include <fmt/core.h>

#include "automata/games/def_solver.hpp"
#include "automata/games/game_solver.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::size_t most_defs_in_one_inquiry = 32;
constexpr std::size_t most_facts_about_a_def = 16;

}  // namespace

bool GameSolver::has_solved_a_def_of(ClaimId claim) {
  return std::ranges::any_of(theory_.stated,
                             [&](const auto& known) { return mentions_.calls(claim, known->instance.id); });
}

void GameSolver::solve_def(const Instance& call) {
  if (inquiry_ == nullptr || inquiry_->tried_defs.size() == most_defs_in_one_inquiry) return;
  const Instance instance = without_changing_constants(call, theory_.module);
  if (!inquiry_->tried_defs.insert(instance).second) return;
  const Isolation isolation(theory_);
  const Definition& definition = theory_.module.definitions[instance.id];
  Algebra& algebra = theory_.algebra;
  TraceStep step(algebra.budget(), fmt::format("solve `{}` as claims state it", definition.name));
  bool is_solved = false;
  const auto try_codings = [&] {
    DefSolver plain(theory_, instance, Coding::Natural, inquiry_->holds_powers);
    is_solved = solve_def_from_claims(instance.id, plain);
    if (is_solved || definition.type == Type::Truth) return;
    const bool may_be_negative = !plain.is_consistent();
    const bool may_be_a_count = !plain.refusals().empty() && has_powers(algebra.numeration());
    if (!may_be_negative && !may_be_a_count) return;
    DefSolver coded(theory_, instance, may_be_negative ? Coding::Signed : Coding::Power, inquiry_->holds_powers);
    is_solved = solve_def_from_claims(instance.id, coded);
  };
  // The def may yet be unrolled or guessed.
  try {
    algebra.attempt(algebra.budget().remaining() / 4 * 3, try_codings);
    step.set_result(is_solved ? "solved" : "not solved");
  } catch (const Unsupported& refusal) {
    if (refusal.wanted) throw;
    step.set_result(refusal.what());
  }
}

/// The facts alone, since the claim may be false; then with the claim.
bool GameSolver::solve_def_from_claims(DefinitionId id, DefSolver& solver) {
  Algebra& algebra = theory_.algebra;
  const auto keeps_solution = [&] {
    std::optional<DefSolution> found = solver.solve();
    if (found) theory_.stated.push_back(std::make_shared<const DefSolution>(std::move(*found)));
    return found.has_value();
  };
  std::vector<ClaimId> facts = filtered(inquiry_->facts, [&](ClaimId fact) { return mentions_.calls(fact, id); });
  std::ranges::reverse(facts);
  bool has_news = false;
  for (const ClaimId fact : first_few(facts, most_facts_about_a_def)) {
    Memo memo;
    algebra.attempt(algebra.budget().remaining() / 3, [&] { has_news = solver.read(fact, memo) || has_news; });
  }
  for (const Unsupported& refusal : solver.refusals()) {
    if (refusal.wanted) inquiry_->wanted.push_back(*refusal.wanted);
  }
  if (has_news && keeps_solution()) return true;

  const std::size_t refusals_of_facts = solver.refusals().size();
  has_news = mentions_.calls(inquiry_->claim, id) && solver.read(inquiry_->claim, inquiry_->memo);
  for (std::size_t i = refusals_of_facts; i < solver.refusals().size(); ++i) {
    if (solver.refusals()[i].wanted) throw Unsupported(solver.refusals()[i]);
  }
  if (has_news && keeps_solution()) return true;
  if (solver.breach() && !inquiry_->broken_def) inquiry_->broken_def = {id, *solver.breach()};
  return false;
}

}  // namespace gameproof::automata
