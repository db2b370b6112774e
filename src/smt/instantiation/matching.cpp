// E-matching modulo linear arithmetic: the arguments of a pattern are solved for the variables. Any values give a true
// instance, so a wrong solution can lose a proof, but cannot make a false one.
#include "smt/instantiation/matching.hpp"

#include <algorithm>

#include "smt/instantiation/spelling.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_patterns = 8;
constexpr std::size_t most_guesses = 6;

/// Calls of games if there are any, or else of defs, or else of built-ins.
Terms patterns_of(Term statement, const Terms& variables) {
  const Terms calls = subterms(statement, [&](Term term) {
    return term->kind == Kind::Apply && !is_ground(term) && mentions_only(term, variables);
  });
  for (const auto is_preferred : {is_game_call, is_user_call}) {
    if (std::ranges::any_of(calls, is_preferred)) return first_few(filtered(calls, is_preferred), most_patterns);
  }
  return first_few(calls, most_patterns);
}

/// Whether none of the variables is left in the values.
bool are_fixed(const Terms& variables, const Terms& values) {
  const auto is_left = [&](Term variable) {
    return std::ranges::any_of(values, [&](Term value) { return mentions(value, variable); });
  };
  return std::ranges::none_of(variables, is_left);
}

class Matcher {
 public:
  Matcher(const Terms& variables, Terms differences)
      : variables_(variables), values_(variables), differences_(std::move(differences)) {}

  /// Tries to make each difference zero.
  Terms solve() {
    for (std::size_t round = 0; round < 4 * variables_.size(); ++round) {
      if (!solve_one() && !take_apart()) break;
    }
    return values_;
  }

  /// Goes on where solve() has stopped, with rougher guesses.
  Terms solve_loosely() {
    for (std::size_t round = 0; round < 2 * variables_.size() && !are_fixed(variables_, values_) && loosen(); ++round)
      solve();
    return values_;
  }

 private:
  bool is_open(Term term) const {
    return std::ranges::any_of(variables_, [&](Term variable) { return mentions(term, variable); });
  }

  bool solve_one() {
    for (const Term difference : differences_) {
      for (const auto& [atom, factor] : linear(difference).parts) {
        if (!is_among(atom, variables_)) continue;
        const Term rest = difference - atom * factor;
        if (mentions(rest, atom) || (is_open(rest) && abs(factor) != 1)) continue;
        const Term value = divide(rest * -factor.sign(), abs(factor));
        values_ = substitute(values_, {atom}, {value});
        differences_ = substitute(differences_, {atom}, {value});
        return true;
      }
    }
    return false;
  }

  /// 2 ^ x against 2 ^ j, x * x against k * k, or floor(x / 2) against anything.
  bool take_apart() {
    for (Term& difference : differences_) {
      const Linear form = linear(difference);
      for (const auto& [atom, factor] : form.parts) {
        if (!is_open(atom)) continue;
        if (atom->kind == Kind::Divide && factor == 1 && !is_open(difference - atom)) {
          difference = atom[0] + (difference - atom) * atom->value;
          return true;
        }
        for (const auto& [other, other_factor] : form.parts) {
          if (is_open(other) || other_factor != -factor || !is_alike(atom, other)) continue;
          difference = atom[0] - other[0];
          for (std::size_t i = 1; i < atom->args.size(); ++i) differences_.push_back(atom[i] - other[i]);
          return true;
        }
      }
    }
    return false;
  }

  /// Takes the first branch of a choice, as of min(a, b), and undoes a multiple of a quotient.
  bool loosen() {
    for (Term& difference : differences_) {
      for (const auto& [atom, factor] : linear(difference).parts) {
        if (!is_open(atom)) continue;
        const Term rest = difference - atom * factor;
        if (atom->kind == Kind::Choice) {
          difference = rest + atom[1] * factor;
          return true;
        }
        if (atom->kind == Kind::Divide && !is_open(rest)) {
          difference = atom[0] - divide(rest * -factor.sign(), abs(factor)) * atom->value;
          return true;
        }
      }
    }
    return false;
  }

  static bool is_alike(Term a, Term b) {
    return (a->kind == Kind::Apply || a->kind == Kind::Product || a->kind == Kind::Modulo) && a->kind == b->kind &&
           a->function == b->function && a->args.size() == b->args.size() && !a->args.empty();
  }

  const Terms& variables_;
  Terms values_;
  Terms differences_;
};

}  // namespace

Terms solve_for(const Terms& variables, Terms differences) {
  return Matcher(variables, std::move(differences)).solve();
}

std::vector<Terms> complete(const Terms& variables, const Terms& values, const Terms& spare) {
  std::vector<Terms> found = {values};
  for (const Term variable : variables) {
    if (std::ranges::none_of(values, [&](Term value) { return mentions(value, variable); })) continue;
    Terms choices = spare;
    std::stable_partition(choices.begin(), choices.end(), [&](Term choice) { return choice->name == variable->name; });
    std::vector<Terms> extended;
    for (const Term choice : choices) {
      for (const Terms& partial : found) {
        if (extended.size() < most_guesses) extended.push_back(substitute(partial, {variable}, {choice}));
      }
    }
    found = std::move(extended);
  }
  return found;
}

Universal universal_of(Theory& theory, ClaimId claim) {
  const Claim& stated = theory.module().claims[claim];
  const Terms variables = theory.variables(stated.variables);
  const Term where = theory.admits(stated, variables);
  const Term body = theory.translate(*stated.body, variables);
  Terms patterns = patterns_of(body && where, variables);
  return {claim, variables, implies(where, body), std::move(patterns)};
}

std::vector<Match> match(const Universal& universal, Term target, const Terms& spare) {
  std::vector<Match> instances;
  if (target->kind != Kind::Apply) return instances;
  TermStore& store = *target->store;
  for (const Term pattern : universal.patterns) {
    if (pattern->function != target->function) continue;
    Terms differences;
    for (std::size_t i = 0; i < target->args.size(); ++i) differences.push_back(pattern[i] - target[i]);
    Matcher matcher(universal.variables, std::move(differences));
    std::vector<Terms> choices = complete(universal.variables, fixed_by_guards(universal, matcher.solve()), spare);
    const Terms loose = matcher.solve_loosely();
    if (are_fixed(universal.variables, loose)) add_once(choices, loose);
    for (const Terms& values : choices) {
      // Where the match is exact, the instance speaks of the target itself. Elsewhere it is of no interest.
      const Term is_exact = store.equal(substitute(pattern->args, universal.variables, values), target->args);
      if (is_false(is_exact)) continue;
      const Term statement = substitute(universal.statement, universal.variables, values);
      const Term matched = substitute(pattern, universal.variables, values);
      instances.push_back(
          {values, implies(is_exact, matched == target ? statement : replace(statement, matched, target))});
    }
  }
  return instances;
}

std::vector<Match> guess(const Universal& universal, const Terms& spare) {
  return mapped(complete(universal.variables, universal.variables, spare), [&](const Terms& values) {
    return Match{values, substitute(universal.statement, universal.variables, values)};
  });
}

}  // namespace gameproof::smt
