#include "automata/games/clauses.hpp"

#include <algorithm>
#include <set>

namespace gameproof::automata {
namespace {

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

void cut(Clause clause, std::vector<Clause>& clauses) {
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

}  // namespace

std::vector<Clause> clauses_of(const Claim& claim) {
  std::vector<Clause> clauses;
  cut({claim.variables, {{claim.where, yes, claim.variables.size()}}, claim.body}, clauses);
  return clauses;
}

ClauseTrial::ClauseTrial(Theory& theory, bool holds_powers, const Claim& claim, const Clause& clause, Probe probe,
                         std::optional<Coding> coding, Memo& memo)
    : compiler_(theory, holds_powers), probe_(std::move(probe)) {
  Algebra& algebra = theory.algebra;
  Scope& scope = compiler_.scope();
  Environment environment;
  failing_ = compiler_.declare(clause.variables, {claim.where, claim.body}, environment).domain();
  if (coding) {
    failing_ = algebra.both(failing_, valid_codes(*coding, scope.track_count(), theory));
    while (code_.size() < width_of(*coding)) code_.push_back(on_track(scope.new_track()));
    probe_.value = decoded(*coding, code_, scope);
  }
  compiler_.set_probe(&probe_);
  const bool has_no_further_variables = clause.variables.size() == claim.variables.size();
  if (has_no_further_variables) compiler_.set_memo(&memo);

  std::vector<Clause::Premise> conditions = clause.premises;
  conditions.push_back({clause.body, no, environment.size()});
  for (const Clause::Premise& premise : conditions) {
    const Scope::Guard guard(scope, failing_);
    const Environment visible(environment.begin(), environment.begin() + static_cast<int>(premise.scope));
    failing_ = algebra.both(failing_, algebra.where(compiler_.truth(*premise.condition, visible), premise.output));
  }
  is_direct_ = has_no_further_variables && probe_.position == environment;
}

Dfa ClauseTrial::excluded() {
  Scope& scope = compiler_.scope();
  if (!probe_.position) return scope.algebra().truth(false);
  return image_of(failing_, concatenated(*probe_.position, code_), scope);
}

}  // namespace gameproof::automata
