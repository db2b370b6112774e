// The syntax of hints to their written form, with claims and moves found and types checked.
#pragma once

#include "language/game/resolver.hpp"

namespace gameproof::language {

class HintReader {
 public:
  HintReader(Scope& scope, Resolver& resolver) : scope_(scope), resolver_(resolver) {}

  /// For the next claim of the module, whose variables are in scope. What has an error is left out, or is a null term.
  Hints read(const std::vector<HintSyntax>& hints, const Claim& claim);
  /// To be called at the end of the file, when it is known whether such claims come later.
  void report_unknown_claims() const;

 private:
  void add_lemma(const HintItemSyntax& item, const Claim& claim, Hints& hints);
  void add_strategy(const HintSyntax& syntax, const Claim& claim, Hints& hints);
  void add_witness(const Syntax& term, Hints& hints);
  std::optional<MoveHint> find_move(const HintItemSyntax& item, std::vector<GameId> games);
  void require_grundy_values(const HintSyntax& syntax, const Strategy& strategy) const;
  std::optional<Exprs> arguments(const HintItemSyntax& item, const Head& head);

  Scope& scope_;
  Resolver& resolver_;
  std::vector<NameSyntax> unknown_claims_;
};

}  // namespace gameproof::language
