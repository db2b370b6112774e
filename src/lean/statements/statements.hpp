// The one Lean file that a reader must check: the rules and claims of a .game file, without any proof.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lean/statements/definedness.hpp"
#include "lean/syntax/declaration_printer.hpp"

namespace gameproof::lean {

/// What `CLAIM.defined` says, part by part.
struct Preconditions {
  std::vector<Declaration> rules;  // The games and recursive defs that have a `.defined` of their own.
  std::vector<GameDemand> demands;
  Claim own_terms;

  bool empty() const { return rules.empty() && demands.empty() && is_true(*own_terms.body); }
};

/// `(game k).Short`, for all values of the givens.
Phrase demand_text(const Module& module, const GameDemand& demand, TermPrinter terms, const std::string& game_name);
/// `Terminates fun n n' => ...`, where `calls` is from Definedness::calls_of().
Phrase termination_text(const Definition& def, const Expr& calls, TermPrinter terms);

class Statements {
 public:
  /// Of all that the file declares. It appends the defs of Definedness to the module.
  explicit Statements(Module& module);

  /// As it stands within the file's namespace.
  const std::string& name_of(Declaration declaration) const { return names_.at(declaration); }
  Definedness& definedness() { return definedness_; }
  Preconditions preconditions(ClaimId claim);

  /// The lines that state one game, def or claim; and those of its `.defined`, which are empty if it needs none.
  std::string declaration(Declaration declaration) const;
  std::string definedness_of(Declaration declaration);
  /// The whole file, as the module and namespace `name`. `source` is the path of the .game file.
  std::string file(const std::string& name, const std::string& source);

 private:
  void choose_name(Declaration declaration);
  Vocabulary vocabulary() const;
  DeclarationPrinter printer() const { return {module_, Style::Readable, vocabulary()}; }
  TermPrinter terms() const { return {module_, Style::Readable, vocabulary()}; }
  bool has_rules_to_check(Declaration declaration);

  Module& module_;
  Definedness definedness_{module_};
  std::vector<Declaration> declared_;  // Without the open givens, which are parameters.
  std::map<Declaration, std::string> names_;
  Identifiers taken_;
};

}  // namespace gameproof::lean
