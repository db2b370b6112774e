#include "checker/second_opinion.hpp"

#include <fmt/core.h>

namespace gameproof::checker {
namespace {

constexpr const char* program = "cvc5";

}  // namespace

SecondSolver::SecondSolver(Engines& engines) : engines_(engines) {
  if (engines.options().asks_second_solver) smt::find_second_solver(program);
}

void SecondSolver::add_opinions(const std::string& owner, const std::vector<Obligation>& obligations,
                                OpinionTally& total) {
  for (const Obligation& obligation : obligations) {
    const auto [known, is_new] = opinions_.try_emplace(obligation.smtlib);
    if (is_new) known->second = smt::ask_second_solver(program, obligation, engines_.options().budget()).opinion;
    if (known->second == smt::Opinion::Confirmed) {
      ++total.confirmed;
    } else {
      (known->second == smt::Opinion::Contradicted ? total.contradicted : total.unconfirmed)
          .push_back(owner + '.' + obligation.name);
    }
  }
}

void SecondSolver::review(CheckedClaim& claim, CheckedFile& file) {
  const Module& module = engines_.module();
  const std::string& name = module.claims[claim.id].name;
  const Foundations basis = foundations(file, claim);
  OpinionTally total;
  for (const Declaration rule : basis.rules) {
    add_opinions(module.head(rule).name, engines_.examined().at(rule).proof->obligations(module), total);
  }
  std::vector<std::string> uncertified;
  for (const CheckedClaim* lemma : basis.lemmas) {
    add_opinions(module.claims[lemma->id].name, lemma->finding.proof->obligations(module), total);
    if (!lemma->finding.proof->has_certificate()) uncertified.push_back(module.claims[lemma->id].name);
  }
  add_opinions(name, claim.finding.proof->obligations(module), total);

  if (!total.contradicted.empty()) {
    file.faults.push_back(fmt::format("cvc5 contradicts Z3 on {}, on which `{}` rests", total.contradicted[0], name));
    claim.finding = {.reason = file.faults.back(), .proof = claim.finding.proof};
  } else if (!claim.finding.proof->has_certificate()) {
    if (claim.finding.verdict == Verdict::Proved) claim.notes.emplace_back("it has no certificate for cvc5 to check");
    return;
  }
  for (const std::string& lemma : uncertified)
    claim.notes.push_back("it uses `" + lemma + "`, which has no certificate");
  claim.second_opinion = std::move(total);
}

}  // namespace gameproof::checker
