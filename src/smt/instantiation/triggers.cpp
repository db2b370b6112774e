#include "smt/instantiation/triggers.hpp"

#include <algorithm>

#include "smt/instantiation/roots.hpp"
#include "smt/instantiation/spelling.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_instances = 150;
constexpr std::size_t most_triggers = 6;
constexpr std::size_t most_partners = 4;
constexpr std::size_t most_permuted_factors = 3;
constexpr std::size_t most_witnesses = 12;

/// Of a fact that asks for no value of a game. The others are matched by those values.
Terms atoms_of(const Universal& fact) {
  if (has_subterm(fact.statement, is_game_call)) return {};
  const auto is_trigger = [&](Term term) {
    return is_atom(term) && !is_ground(term) && mentions_only(term, fact.variables);
  };
  Terms atoms = subterms(fact.statement, is_trigger);
  std::ranges::reverse(atoms);
  return first_few(atoms, most_triggers);
}

std::vector<std::pair<GameId, Terms>> moves_of(Theory& theory, const Universal& fact) {
  std::vector<std::pair<GameId, Terms>> moves;
  const auto is_bound = [&](const Expr& node) {
    return node.op == Op::Variable && node.index >= fact.variables.size();
  };
  const auto add_move = [&](const Expr& node) {
    if (node.op != Op::Legal || contains(node, is_bound)) return;
    const std::vector<Terms> source = theory.translate_target(node.index, *node.args[0], fact.variables);
    const std::vector<Terms> target = theory.translate_target(node.index, *node.args[1], fact.variables);
    if (target.size() == 1) moves.emplace_back(node.index, concatenated(source[0], target[0]));
  };
  const Claim& claim = theory.module().claims[fact.fact.value_or(0)];
  for (const ExprPtr& part : {claim.where, claim.body}) for_each_node(*part, add_move);
  return moves;
}

Terms differences(const Terms& patterns, const Terms& targets) {
  Terms found;
  for (std::size_t i = 0; i < patterns.size(); ++i) found.push_back(patterns[i] - targets[i]);
  return found;
}

/// The sides of the comparisons under a quantifier, with these names for its variables.
Terms sides_under(Term binder, const Terms& names) {
  Terms sides;
  for (const Term part : substitute(binder->args, binder->bound, names)) {
    for (const Term comparison : subterms(part, is_comparison)) sides.push_back(comparison[0]);
  }
  return sides;
}

/// Two quantifiers are alike where their comparisons are. Those that differ by a free term are taken to be partners.
Terms differences_under(Term pattern, Term target) {
  const auto is_free = [&](Term term) {
    return std::ranges::none_of(target->bound, [&](Term variable) { return mentions(term, variable); });
  };
  Terms found;
  Terms others = sides_under(target, target->bound);
  for (const Term side : sides_under(pattern, target->bound)) {
    const auto partner = std::ranges::find_if(
        others, [&](Term other) { return !is_free(other) && (is_free(side - other) || is_free(side + other)); });
    if (partner == others.end()) continue;
    found.push_back(is_free(side - *partner) ? side - *partner : side + *partner);
    others.erase(partner);
  }
  return found;
}

/// The ways in which the pattern might become the target: each is a list of terms to be made 0.
std::vector<Terms> alignments(Term pattern, Term target) {
  const bool is_alike = pattern->kind == target->kind && pattern->function == target->function &&
                        pattern->args.size() == target->args.size() && pattern->bound.size() == target->bound.size();
  if (!is_alike) return {};
  if (!pattern->bound.empty()) return {differences_under(pattern, target)};
  if (pattern->kind != Kind::Product || pattern->args.size() > most_permuted_factors) {
    return {differences(pattern->args, target->args)};
  }
  std::vector<Terms> ways;
  Terms factors = target->args;
  do {
    ways.push_back(differences(pattern->args, factors));
  } while (std::ranges::next_permutation(factors, older).found);
  return ways;
}

/// Whether the two are the same, but for the names of their bound variables. A free variable might be captured.
bool is_renaming(Term term, Term other) {
  if (term == other) return true;
  return is_ground(term) && !term->bound.empty() && term->kind == other->kind &&
         term->bound.size() == other->bound.size() && substitute(term->args, term->bound, other->bound) == other->args;
}

/// The values of the variables, extended from `values`, at which the pattern is the target.
std::vector<Terms> solutions(const Terms& variables, const Terms& values, Term pattern, Term target) {
  std::vector<Terms> found;
  const Term partial = substitute(pattern, variables, values);
  for (const Terms& way : alignments(partial, target)) {
    const Terms solved = solve_for(variables, way);
    const Term matched = substitute(partial, variables, solved);
    if (is_renaming(matched, target)) add_once(found, substitute(values, variables, solved));
  }
  return found;
}

bool are_ground(const Terms& terms) { return std::ranges::all_of(terms, is_ground); }

/// Where the fact holds only for one remainder of this variable, the numbers that have it.
Term in_residue_class(const Universal& fact, Term variable) {
  for (const Term condition : guards_of(fact.statement)) {
    for (const Term remainder : subterms(condition, [](Term term) { return term->kind == Kind::Modulo; })) {
      if (remainder[0] != variable) continue;
      if (condition == eq(remainder, 1)) return variable * remainder->value + 1;
      if (condition->kind != Kind::Zero || !is_number(remainder - condition[0])) continue;
      return variable * remainder->value + (remainder - condition[0]);
    }
  }
  return variable;
}

/// Whether the term has variables, and yet seems to miss most numbers.
bool is_sparse(Term term) {
  const auto takes_any_value = [](const auto& part) {
    return part.first->kind == Kind::Variable && abs(part.second) == 1;
  };
  return !is_ground(term) && std::ranges::none_of(linear(term).parts, takes_any_value);
}

/// A witness, and the values of a fact's variables that give it. Both still have those variables.
struct Family {
  Term witness;
  Terms values;
};

/// The terms at which a call under the quantifier agrees with one in the fact, in a sparse argument.
std::vector<Family> families(Term quantifier, const Universal& fact) {
  std::vector<Family> found;
  if (quantifier->bound.size() != 1) return found;
  const Term variable = quantifier->bound[0];
  const Terms calls = subterms(quantifier, [&](Term term) { return is_user_call(term) && mentions(term, variable); });
  if (calls.empty()) return found;
  const Terms values = mapped(fact.variables, [&](Term own) { return in_residue_class(fact, own); });
  for (const Term call : calls) {
    for (const Term pattern : substitute(fact.patterns, fact.variables, values)) {
      if (pattern->function != call->function) continue;
      for (std::size_t i = 0; i < call->args.size(); ++i) {
        if (!is_sparse(pattern[i]) || !mentions_only(call[i], {variable})) continue;
        Terms roots;
        if (mentions(call[i], variable)) add_roots(call[i] - pattern[i], variable, roots);
        if (!roots.empty()) found.push_back({roots[0], values});
      }
    }
  }
  return found;
}

}  // namespace

bool has_further_triggers(Theory& theory, const Universal& fact, Term goal) {
  const auto is_new = [&](Term atom) { return !is_among(atom, fact.patterns); };
  if (std::ranges::any_of(atoms_of(fact), is_new) || !moves_of(theory, fact).empty()) return true;
  return has_subterm(goal,
                     [&](Term term) { return is_exists(term) && is_ground(term) && !families(term, fact).empty(); });
}

Triggers::Triggers(Theory& theory, const std::vector<Universal>& universals, Terms spare) : spare_(std::move(spare)) {
  for (const Universal& universal : universals) {
    if (universal.fact) facts_.push_back({universal, atoms_of(universal), moves_of(theory, universal)});
  }
}

/// A quantifier that differs from `target` only in its names is made that very term.
void Triggers::add(const Fact& fact, const Terms& values, Instances& found, Term target) {
  const Universal& universal = fact.universal;
  for (const Terms& completed : complete(universal.variables, fixed_by_guards(universal, values), spare_)) {
    if (formulas_.size() >= most_instances) return;
    Term formula = substitute(universal.statement, universal.variables, completed);
    if (target != Term() && !target->bound.empty()) {
      formula =
          rewrite(formula, [&](Term at) { return is_renaming(at, target) ? std::optional(target) : std::nullopt; });
    }
    if (is_true(formula) || !formulas_.insert(formula).second) continue;
    found.push_back({formula, Lemma::Claim, {}, completed, universal.fact.value_or(0)});
  }
}

Instances Triggers::for_atom(Term atom, const Terms& atoms) {
  Instances found;
  for (const Fact& fact : facts_) {
    const Terms& variables = fact.universal.variables;
    for (const Term pattern : formulas_.size() < most_instances ? fact.atoms : Terms{}) {
      for (const Terms& values : solutions(variables, variables, pattern, atom)) {
        std::vector<Terms> extended;
        for (const Term second : are_ground(values) ? Terms{} : fact.atoms) {
          if (is_ground(substitute(second, variables, values))) continue;
          for (const Term other : atoms) {
            if (other == atom || other->kind != second->kind || extended.size() >= most_partners) continue;
            for (const Terms& more : solutions(variables, values, second, other)) add_once(extended, more);
          }
        }
        if (extended.empty()) extended.push_back(values);
        for (const Terms& chosen : extended) add(fact, chosen, found, atom);
      }
    }
  }
  return found;
}

Instances Triggers::for_moves(const Instance& instance) {
  Instances found;
  if (instance.subject == Term() || instance.lemma == Lemma::Claim || instance.lemma == Lemma::Hypothesis) return found;
  const auto known = sources_.find(instance.subject);
  const Term source = known == sources_.end() ? instance.subject : known->second;
  if (!is_game_call(source) || source->function.heaps > 1) return found;
  for (const Term quantifier : subterms(instance.formula, is_exists)) sources_.emplace(quantifier, source);
  const GameId game = source->function.index;
  const auto is_option = [&](Term term) {
    return is_game_call(term) && is_ground(term) && term->function.index == game && term->function.heaps == 1 &&
           term->args != source->args;
  };
  for (const Term option : subterms(instance.formula, is_option)) {
    for (const Fact& fact : facts_) {
      for (const auto& [of_game, move] : fact.moves) {
        if (of_game != game) continue;
        add(fact, solve_for(fact.universal.variables, differences(move, concatenated(source->args, option->args))),
            found);
      }
    }
  }
  return found;
}

/// A witness often has to exceed a variable of the goal, so each is tried with its successor.
Instances Triggers::for_witnesses(Term quantifier) {
  Instances found;
  Terms seeds;
  for (const Term constant : spare_) seeds = concatenated(seeds, {constant, constant + 1});
  Terms witnesses;
  for (std::size_t later = facts_.size(); later > 0; --later) {
    const Fact& fact = facts_[later - 1];
    for (const Family& family : families(quantifier, fact.universal)) {
      const Terms open = family.witness->variables;
      for (const Terms& chosen : complete(open, open, seeds)) {
        const Term witness = substitute(family.witness, open, chosen);
        if (witnesses.size() == most_witnesses) return found;
        add_once(witnesses, witness);
        const Term body = substitute(quantifier[0], quantifier->bound, {witness});
        found.push_back({implies(body, quantifier), Lemma::Introduction, quantifier, {witness}});
        const Terms values = substitute(family.values, open, chosen);
        if (are_ground(values)) add(fact, values, found);
      }
    }
  }
  return found;
}

}  // namespace gameproof::smt
