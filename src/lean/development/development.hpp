// The Lean proofs of one file while they are written: what every method of proof works in.
//
// Proofs speak of plain copies of the games and defs (syntax/term_printer.hpp), so they meet none of the user's names.
// Lean is not at hand meanwhile. A method must therefore write only what it knows that Lean will accept, and otherwise
// throw NoProof.
#pragma once

#include <any>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "checker/results.hpp"
#include "lean/development/lemmas.hpp"
#include "lean/statements/statements.hpp"

namespace gameproof::checker {
class Engines;
}

namespace gameproof::lean {

/// what() is a clause for the list of claims without a proof: "the step needs real arithmetic".
class NoProof : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Development {
 public:
  /// Finds the theorem for a claim, by any method.
  using Search = std::function<std::string(Development&, ClaimId)>;

  Development(const checker::CheckedFile& file, checker::CheckOptions options, Search search);
  ~Development();

  /// A copy of the checked module, with all that the checker discovered. Methods may append to it.
  Module& module() { return module_; }
  Statements& statements() { return statements_; }
  const checker::CheckedFile& file() const { return file_; }
  /// Over that copy. They start with no facts.
  checker::Engines& engines() { return *engines_; }
  /// That of the claim in hand, which its owner lends through budget_slot().
  Budget& budget() { return *budget_; }
  Budget*& budget_slot() { return budget_; }

  // Plain text, on one line. The games and defs in it are declared when they are first named.

  std::string name_of(Declaration game_or_definition);
  /// In brackets unless it is an atom. Slot 3 is `x3`.
  std::string term(const ExprPtr& expr);
  /// The same with these atoms or bracketed terms in the first slots. They must not mention `y0`, `y1`, ...
  std::string term(const ExprPtr& expr, const std::vector<std::string>& scope);
  /// `∀ variables, ranges → where → body`, with one range for each variable that is not signed.
  std::string proposition(const Claim& claim);
  Vocabulary vocabulary();

  // Each of these gives the name of what it adds. Lines of a text after the first need their own indentation.

  /// `signature` is what stands between the name and `:=`.
  std::string add_theorem(std::string_view stem, std::string_view signature, std::string_view proof,
                          Imports imports = {});
  std::string add_definition(std::string_view stem, std::string_view signature, std::string_view value,
                             Imports imports = {});
  /// A theorem that states the claim's proposition().
  std::string add_proof(ClaimId claim, std::string_view proof, Imports imports = {});
  /// Calls `make` only the first time for this key, and remembers a NoProof too. A key that is in hand has no proof.
  std::string once(const std::string& key, const std::function<std::string()>& make);
  Lemmas& lemmas() { return lemmas_; }
  /// What a method keeps from one claim to the next. There is one of each type.
  template <typename State>
  State& state() {
    return std::any_cast<State&>(states_.try_emplace(typeid(State), State()).first->second);
  }

  // Claims.

  /// The theorem that states the proposition() of a true claim, by any method. Definedness is no part of it.
  std::string theorem_of(ClaimId claim);
  /// The same for a new claim, which is a step of another proof. The engines are asked about it, with these facts.
  std::string prove(Claim claim, std::vector<ClaimId> facts = {});
  /// Adds it without proving it yet.
  ClaimId add_step(Claim claim, std::vector<ClaimId> facts = {});
  /// Adds a step whose proof is at hand, so that it can serve other steps as a fact.
  ClaimId add_proved(Claim claim, std::string_view proof, Imports imports = {});
  /// The checker's, or one that was noted. Null for a step that no engine has been asked about.
  const Finding* finding_of(ClaimId claim) const;
  void note_finding(ClaimId claim, Finding finding) { findings_[claim] = std::move(finding); }
  /// For a step, those that it was given. Otherwise the claims that have a theorem so far.
  std::vector<ClaimId> facts_for(ClaimId claim) const;
  /// What a prover makes of the claim and its facts_for(), in a moderate amount of work.
  Finding ask(checker::Engine prover, ClaimId claim);

 private:
  struct Outcome {
    std::string name;
    std::string reason;  // If there is no name.
  };

  std::string add(std::string_view keyword, std::string_view stem, std::string_view signature, std::string_view value,
                  Imports imports);

  const checker::CheckedFile& file_;
  Module module_;
  Statements statements_{module_};
  std::unique_ptr<checker::Engines> engines_;
  Search search_;
  Budget* budget_ = nullptr;
  Lemmas lemmas_;
  std::map<Declaration, std::string> names_;
  std::map<std::string, Outcome> outcomes_;
  std::map<std::type_index, std::any> states_;
  std::map<ClaimId, Finding> findings_;
  std::map<ClaimId, std::vector<ClaimId>> facts_of_steps_;
  std::vector<ClaimId> proved_;  // The checker's claims that have a theorem.
};

}  // namespace gameproof::lean
