// The model makes the goal and every instance true. The literals that it needs for that (an implicant) are followed
// from the goal outwards, one move deep.
#include "smt/claims/impasse.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "smt/terms/builtins.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_quoted_calls = 3;
constexpr std::size_t most_examined_calls = 12;
constexpr std::size_t most_assumptions = 32;
constexpr std::size_t most_cases = 4;
constexpr std::uint32_t tallest_literal = 9;
constexpr Work playout_effort = work_per_millisecond / 2;

Term atom_of(Term literal) { return literal->kind == Kind::Not ? literal[0] : literal; }

bool speaks_only_of(Term term, const Terms& constants) {
  return !has_subterm(term, [&](Term part) { return is_constant(part) && !is_among(part, constants); });
}

/// Whether the language has a way to write it.
bool can_be_written(Term term) {
  const auto is_internal = [](Term part) {
    if (is_constant(part)) return part->is_truth;
    return is_call(part, Symbol::IsDefined) || is_call(part, Symbol::LeastFactor) || is_call(part, Symbol::OddPart);
  };
  return term->height <= tallest_literal && !has_subterm(term, is_internal);
}

/// Such as `n >= 3`.
bool is_plain_bound(Term literal) {
  if (atom_of(literal)->kind != Kind::AtMostZero) return false;
  const Linear form = linear(atom_of(literal)[0]);
  return form.parts.size() == 1 && is_constant(form.parts[0].first);
}

/// What a call really is at the model's arguments, if a short playout tells.
std::optional<Term> real_value(Workspace& workspace, const Model& model, Term call) {
  const Term point = rebuild(call, workspace.theory.store().numbers(model.numbers(call->args)));
  return workspace.playout.evaluate(point, playout_effort);
}

std::optional<Term> value_at(Workspace& workspace, const Statement& statement, Term term, const Values& values) {
  const Term closed = substitute(term, statement.constants, workspace.theory.store().numbers(values));
  return closed->has_constants ? std::nullopt : workspace.playout.evaluate(closed, playout_effort);
}

/// True statements at the impasse's values, which its model denies.
std::vector<std::string> missed_facts(Workspace& workspace, const Statement& statement, const Impasse& impasse) {
  std::vector<std::string> found;
  if (!impasse.model) return found;
  const auto is_quotable = [&](Term atom) {
    return atom->kind == Kind::Apply && can_be_written(atom) && speaks_only_of(atom, statement.constants);
  };
  for (const Term atom : first_few(filtered(impasse.atoms, is_quotable), most_examined_calls)) {
    const Term assumed = impasse.model->evaluate(atom);
    const std::optional<Term> truth = value_at(workspace, statement, atom, impasse.values);
    if (!truth || !is_value(assumed) || *truth == assumed) continue;
    // Outside its domain a call has a value for the prover alone.
    if (is_user_call(atom)) {
      const std::optional<Term> is_inside =
          value_at(workspace, statement, workspace.theory.domain(atom), impasse.values);
      if (!is_inside || !is_true(*is_inside)) continue;
    }
    found.push_back(statement.wording.quoted(eq(atom, *truth)));
  }
  return first_few(found, most_quoted_calls);
}

/// Adds literals that are true in the model, and give the formula the value that it has there.
void add_implicant(const Model& model, Term formula, Terms& literals) {
  const Term value = model.evaluate(formula);
  if (is_value(formula) || !is_value(value)) return;
  if (formula->kind == Kind::Not || formula->kind == Kind::Iff) {
    for (const Term part : formula->args) add_implicant(model, part, literals);
    return;
  }
  if (formula->kind != Kind::And && formula->kind != Kind::Or) return add_once(literals, iff(formula, value));
  Terms reasons = filtered(formula->args, [&](Term part) { return model.evaluate(part) == value; });
  if (is_true(value) == (formula->kind == Kind::Or)) {
    // One part decides. A guard that fails is a better reason than the value that it guards.
    std::ranges::stable_sort(reasons, {}, [](Term part) { return has_subterm(part, is_user_call); });
    reasons = first_few(reasons, 1);
  }
  for (const Term part : reasons) add_implicant(model, part, literals);
}

Terms implicant(const Model& model, Term formula) {
  Terms literals;
  add_implicant(model, formula, literals);
  return literals;
}

Terms calls_in(const Terms& literals) {
  Terms calls;
  const auto is_wanted = [](Term term) {
    return is_ground(term) && (is_exists(term) || (is_user_call(term) && !is_call(term, Symbol::IsDefined)));
  };
  for (const Term literal : literals) {
    for (const Term call : subterms(literal, is_wanted)) add_once(calls, call);
  }
  return calls;
}

/// The same def or game at the same arguments, in any order, since a symmetry may stand between them.
bool is_about_the_same(Term call, Term other) {
  if (is_exists(call) || is_exists(other)) return call == other;
  return declaration_of(call->function) == declaration_of(other->function) &&
         std::ranges::is_permutation(call->args, other->args);
}

bool is_about_any(Term call, const Terms& others) {
  return std::ranges::any_of(others, [&](Term other) { return is_about_the_same(call, other); });
}

class GoalReader {
 public:
  GoalReader(Workspace& workspace, const Statement& statement, const Model& model, const Instances& instances)
      : workspace_(workspace),
        theory_(workspace.theory),
        statement_(statement),
        model_(model),
        stated_(implicant(model, statement.is_false)),
        own_calls_(calls_in(stated_)),
        literals_(stated_) {
    for (std::size_t before = 0; before != literals_.size();) {
      before = literals_.size();
      follow(instances);
    }
  }

  OpenGoal read() {
    OpenGoal goal = {.variables = statement_.claim.variables};
    const Terms assumed = assumptions();
    const std::optional<Term> uncovered = uncovered_call();
    name_constants(uncovered ? concatenated(assumed, {*uncovered}) : assumed, goal);
    goal.values = model_.numbers(constants_);
    goal.assumptions = mapped(assumed, [&](Term literal) { return written(literal); });
    goal.cases = mapped(cases(), [&](Term literal) { return written(literal); });
    if (uncovered) goal.uncovered = written(*uncovered);
    if (const std::optional<Term> call = subject()) {
      goal.subject = written(*call);
      goal.kind = kind_of(*call);
      if (goal.kind == OpenGoal::Kind::NoWinningMove) goal.move = supposed_winning_move(*call);
    }
    return goal;
  }

 private:
  /// Adds what the instances say of the calls met so far. Equations count only for the goal's own.
  void follow(const Instances& instances) {
    const Terms calls = calls_in(literals_);
    for (const Instance& instance : instances) {
      const Term call = instance.subject;
      if (call == Term() || !(is_user_call(call) || is_exists(call))) continue;
      const bool is_known = instance.lemma == Lemma::Hypothesis || instance.lemma == Lemma::Claim;
      const bool reaches_options = is_known || is_exists(call) || instance.lemma == Lemma::Symmetry;
      if (!is_about_any(call, reaches_options ? calls : own_calls_)) continue;
      const Terms needed = implicant(model_, instance.formula);
      const bool is_used = is_about_any(call, calls_in(needed));
      if (is_known && is_used) covered_.push_back(call);
      // That a lemma does not apply is nothing to rule out.
      if (is_known && !is_used) continue;
      for (const Term literal : needed) add_once(literals_, literal);
      if (literals_.size() > 4 * most_assumptions) return;
    }
  }

  bool is_own(Term term) const { return is_game_call(term) && is_about_any(term, own_calls_); }

  Terms assumptions() const {
    const auto is_out_of_place = [&](Term term) { return is_exists(term) || is_own(term); };
    Terms kept = filtered(
        literals_, [&](Term literal) { return can_be_written(literal) && !has_subterm(literal, is_out_of_place); });
    kept = first_few(kept, most_assumptions);
    const auto intricacy = [](Term literal) {
      return std::tuple(has_subterm(literal, is_game_call), has_subterm(literal, is_user_call),
                        atom_of(literal)->height);
    };
    std::ranges::stable_sort(kept, {}, intricacy);
    return kept;
  }

  /// The claim's own conditions, and those of the rules that say more than a bound.
  Terms cases() const {
    const Terms admitted = conjuncts(statement_.is_admitted);
    const auto is_case = [&](Term literal) {
      if (is_among(literal, admitted) || !can_be_written(literal) || !speaks_only_of(literal, statement_.constants)) {
        return false;
      }
      if (has_subterm(literal, [](Term part) { return is_game_call(part) || is_exists(part); })) return false;
      if (is_among(literal, stated_)) return !has_subterm(literal, is_user_call) || has_game_call();
      // What an `exists` brings in only says which witnesses have failed.
      if (std::ranges::any_of(own_calls_, is_exists) && !has_game_call()) return false;
      return !is_plain_bound(literal) && literal->height <= 4 && !has_subterm(literal, is_user_call);
    };
    return first_few(filtered(literals_, is_case), most_cases);
  }

  bool has_game_call() const { return std::ranges::any_of(own_calls_, is_game_call); }

  std::optional<Term> uncovered_call() const {
    for (const Term call : calls_in(literals_)) {
      if (is_exists(call) || is_about_any(call, own_calls_) || is_about_any(call, covered_)) continue;
      const auto is_alike = [&](Term own) {
        return !is_exists(own) && declaration_of(own->function) == declaration_of(call->function);
      };
      if (can_be_written(call) && std::ranges::any_of(own_calls_, is_alike)) return call;
    }
    return std::nullopt;
  }

  /// An `exists` that the model denies; else a call that it gets wrong; else the last that cannot be played out.
  std::optional<Term> subject() {
    std::optional<Term> doubtful;
    for (const Term call : own_calls_) {
      if (is_exists(call) && is_false(model_.evaluate(call))) return call;
    }
    for (const Term call : filtered(own_calls_, is_user_call)) {
      const std::optional<Term> truth = real_value(workspace_, model_, call);
      if (truth && *truth != model_.evaluate(call)) return call;
      if (!truth) doubtful = call;
    }
    return doubtful;
  }

  OpenGoal::Kind kind_of(Term call) {
    using enum OpenGoal::Kind;
    if (is_exists(call)) return Witness;
    const Term assumed = model_.evaluate(call);
    if (is_call(call, Symbol::Win)) return is_true(assumed) ? NoWinningMove : WinningMove;
    if (is_call(call, Symbol::Lose)) return is_true(assumed) ? SavingMove : NoSavingMove;
    const std::optional<Term> truth = real_value(workspace_, model_, call);
    if (!is_call(call, Symbol::Grundy) || !truth || !is_number(assumed)) return Value;
    return assumed->value < (*truth)->value ? SmallerValue : NoEqualValue;
  }

  std::optional<std::size_t> supposed_winning_move(Term call) {
    const GameId game = call->function.index;
    for (const Step& step : theory_.steps(game, call->args)) {
      if (is_true(model_.evaluate(can_take(step, theory_.loses(game, step.parts))))) return step.move;
    }
    return std::nullopt;
  }

  /// Gives each further constant of the terms a slot, and a name that a user could write.
  void name_constants(const Terms& terms, OpenGoal& goal) {
    for (const Term term : terms) {
      for (const Term constant : subterms(term, is_constant)) {
        if (is_among(constant, constants_)) continue;
        const std::string stem = constant->name.substr(0, constant->name.find('\''));
        std::string name = stem;
        for (int count = 2; is_among(name, mapped(goal.variables, &Variable::name)); ++count) {
          name = stem + std::to_string(count);
        }
        constants_.push_back(constant);
        renamed_.push_back(theory_.store().constant(name));
        goal.variables.push_back({name, model_.numbers({constant})[0] < 0});
      }
    }
  }

  ExprPtr written(Term term) const {
    return to_expr(theory_.module(), substitute(term, constants_, renamed_), renamed_);
  }

  Workspace& workspace_;
  Theory& theory_;
  const Statement& statement_;
  const Model& model_;
  Terms stated_;     // The implicant of the goal.
  Terms own_calls_;  // The calls and quantifiers in that.
  Terms literals_;
  Terms covered_;  // Calls of which the hypothesis or a lemma speaks.
  Terms constants_ = statement_.constants;
  Terms renamed_ = statement_.constants;
};

}  // namespace

std::string reason_for(Workspace& workspace, const Statement& statement, const Impasse& impasse) {
  constexpr const char* none_found = " (no counterexample was found)";
  std::string reason = impasse.attempt + " got stuck";
  if (impasse.values.size() != statement.constants.size()) return reason + none_found;
  const std::optional<Term> is_admitted = value_at(workspace, statement, statement.is_admitted, impasse.values);
  if (is_admitted && is_false(*is_admitted)) return reason + none_found;

  const bool has_values = !impasse.values.empty();
  if (has_values) reason += " at " + describe(statement.claim.variables, impasse.values);
  reason += has_values && impasse.claim_holds ? " (this is no counterexample: the claim holds there)" : none_found;
  const std::vector<std::string> missed = missed_facts(workspace, statement, impasse);
  if (!missed.empty()) reason += "; it could not show " + listed(missed) + (has_values ? " there" : "");
  return reason;
}

OpenGoal open_goal_at(Workspace& workspace, const Statement& statement, const Impasse& impasse) {
  GAMEPROOF_REQUIRE(impasse.model.has_value());
  const Model model = impasse.model.value_or(Model());
  return GoalReader(workspace, statement, model, impasse.instances).read();
}

}  // namespace gameproof::smt
