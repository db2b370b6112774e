#include "automata/games/statements.hpp"

#include <algorithm>

namespace gameproof::automata {

Statement together(Statement first, const Statement& second, Algebra& algebra) {
  for (std::size_t i = 0; i < first.exclusions.size(); ++i) {
    first.exclusions[i] = algebra.either(first.exclusions[i], second.exclusions[i]);
  }
  for (const ClaimId source : second.sources) add_once(first.sources, source);
  first.is_direct = second.is_direct;
  return first;
}

StatementReader::StatementReader(Rules& rules, Subject subject, Coding coding, bool is_outcome_known, bool holds_powers)
    : rules_(rules),
      subject_(std::move(subject)),
      coding_(coding),
      is_outcome_known_(is_outcome_known),
      holds_powers_(holds_powers) {
  if (subject_.second == ValueKind::Outcome) answers_ = has_draws(rules.game()) ? 3 : 2;
}

Mentions MentionIndex::collect(Declaration declaration) const {
  Mentions found;
  const auto look = [&](const Expr& node) {
    if (const std::optional<ValueKind> kind = value_asked_by(node.op)) {
      found.insert({node.index, *kind});
      found.insert(family_of({node.index, *kind}));
    }
    if (node.op != Op::Call || node.index >= definitions_.size()) return;  // A def that calls itself adds nothing.
    const Mentions& called = definitions_[node.index];
    found.insert(called.begin(), called.end());
  };
  for (const ExprPtr& root : expressions(module_, declaration)) for_each_node(*root, look);
  return found;
}

const Mentions& MentionIndex::of(ClaimId claim) {
  if (const auto known = claims_.find(claim); known != claims_.end()) return known->second;
  while (definitions_.size() < module_.definitions.size()) {
    definitions_.push_back(collect({Declaration::Kind::Definition, definitions_.size()}));
  }
  const Declaration declaration = {Declaration::Kind::Claim, claim};
  const Mentions found = collect(declaration);
  return claims_[claim] = found.empty() || needs_lists(module_, declaration) ? Mentions() : found;
}

bool MentionIndex::calls(ClaimId claim, DefinitionId id) {
  const auto [entry, is_new] = dependencies_.try_emplace(claim);
  const Declaration declaration = {Declaration::Kind::Claim, claim};
  if (is_new && !needs_lists(module_, declaration)) {
    entry->second = dependencies(module_, expressions(module_, declaration));
  }
  return is_among({Declaration::Kind::Definition, id}, entry->second);
}

/// Where the clause is false if the position has that outcome; or, if other values are read, the one on the next
/// tracks.
Dfa StatementReader::excluded(const Claim& claim, const Clause& clause, Outcome outcome, Memo& memo) {
  const auto [game, kind] = subject_;
  const Probe probe = {.game = game, .kind = kind, .outcome = outcome, .is_outcome_known = is_outcome_known_};
  const std::optional<Coding> coding = kind == ValueKind::Outcome ? std::nullopt : std::optional(coding_);
  ClauseTrial trial(rules_.theory(), holds_powers_, claim, clause, probe, coding, memo);
  is_direct_ = is_direct_ || trial.is_direct();
  return rules_.theory().algebra.both(rules_.positions(), trial.excluded());
}

Statement StatementReader::read(ClaimId id, Memo& memo) {
  const Claim& claim = rules_.theory().module.claims[id];
  Algebra& algebra = rules_.theory().algebra;
  const std::vector<Clause> clauses = clauses_of(claim);
  if (clauses.size() > most_clauses) is_cut_short_ = true;
  Exclusions all = nothing().exclusions;
  is_direct_ = false;
  for (const Clause& clause : clauses) {
    try {
      for (std::size_t i = 0; i < answers_; ++i)
        all[i] = algebra.either(all[i], excluded(claim, clause, all_outcomes.at(i), memo));
    } catch (const Unanswered&) {
      continue;  // It may still be decided, once other clauses have solved the game.
    } catch (const Unsupported& refusal) {
      refusals_.push_back(refusal);
    }
  }
  if (std::ranges::all_of(all, [&](const Dfa& set) { return algebra.is_empty(set); })) return nothing();
  return {std::move(all), {id}, is_direct_};
}

}  // namespace gameproof::automata
