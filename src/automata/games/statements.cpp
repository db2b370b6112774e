#include "automata/games/statements.hpp"

#include <algorithm>

namespace gameproof::automata {
namespace {

constexpr std::size_t most_clauses = 512;

/// The values that `coordinates` take on `set`, on the tracks from 0.
Dfa image_of(const Dfa& set, const Linears& coordinates, Scope& scope) {
  Dfas sets = {set};
  Tracks kept;
  for (const Linear& coordinate : coordinates) {
    Track track = scope.track_for(coordinate, sets);
    if (is_among(track, kept)) {
      track = scope.new_track();
      sets.push_back(scope.equal(on_track(track), coordinate));
    }
    kept.push_back(track);
  }
  const auto place = [&](Track track) { return static_cast<Track>(std::ranges::find(kept, track) - kept.begin()); };
  std::set<Track> hidden;
  for (const Dfa& part : sets) hidden.insert(part->tracks.begin(), part->tracks.end());
  for (const Track track : kept) hidden.erase(track);
  Algebra& algebra = scope.algebra();
  return rename_tracks(algebra.exists(Tracks(hidden.begin(), hidden.end()), std::move(sets)), place, algebra.budget());
}

}  // namespace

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

void StatementReader::cut(Clause clause, std::vector<Clause>& clauses) const {
  const ExprPtr whole = clause.body;
  const Exprs& args = whole->args;
  const auto go_on = [&](const ExprPtr& body, Output output) {
    Clause part = clause;
    part.premises.push_back({args[0], output, clause.variables.size()});
    part.body = body;
    cut(std::move(part), clauses);
  };
  if (clauses.size() > most_clauses) return;
  if (whole->op == Op::And) {
    for (const ExprPtr& part : args) cut({clause.variables, clause.premises, part}, clauses);
  } else if (whole->op == Op::Forall || whole->op == Op::Implies) {
    clause.variables.insert(clause.variables.end(), whole->bound.begin(), whole->bound.end());
    go_on(args[1], yes);
  } else if (whole->op == Op::If) {
    go_on(args[1], yes);
    go_on(args[2], no);
  } else {
    clauses.push_back(std::move(clause));
  }
}

/// Where the clause is false if the position has that outcome; or, if other values are read, the one on the next
/// tracks.
Dfa StatementReader::excluded(const Claim& claim, const Clause& clause, Outcome outcome, Memo& memo) {
  Algebra& algebra = rules_.theory().algebra;
  Compiler compiler(rules_.theory(), holds_powers_);
  Environment environment;
  Dfa failing = compiler.declare(clause.variables, {claim.where, claim.body}, environment).domain();
  const auto [game, kind] = subject_;
  Probe probe = {.game = game, .kind = kind, .outcome = outcome, .is_outcome_known = is_outcome_known_};
  Linears code;
  if (kind != ValueKind::Outcome) {
    failing = algebra.both(failing, valid_codes(coding_, compiler.scope().track_count(), rules_.theory()));
    while (code.size() < width_of(coding_)) code.push_back(on_track(compiler.scope().new_track()));
    probe.value = decoded(coding_, code, compiler.scope());
  }
  compiler.set_probe(&probe);
  if (clause.variables.size() == claim.variables.size()) compiler.set_memo(&memo);

  std::vector<Premise> conditions = clause.premises;
  conditions.push_back({clause.body, no, environment.size()});
  for (const Premise& premise : conditions) {
    const Scope::Guard guard(compiler.scope(), failing);
    const Environment visible(environment.begin(), environment.begin() + static_cast<int>(premise.scope));
    failing = algebra.both(failing, algebra.where(compiler.truth(*premise.condition, visible), premise.output));
  }
  if (!probe.position) return algebra.truth(false);
  const Linears& coordinates = *probe.position;
  is_direct_ = is_direct_ || (coordinates == environment && environment.size() == claim.variables.size());
  return algebra.both(rules_.positions(), image_of(failing, concatenated(coordinates, code), compiler.scope()));
}

Statement StatementReader::read(ClaimId id, Memo& memo) {
  const Claim& claim = rules_.theory().module.claims[id];
  Algebra& algebra = rules_.theory().algebra;
  std::vector<Clause> clauses;
  cut({claim.variables, {{claim.where, yes, claim.variables.size()}}, claim.body}, clauses);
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
