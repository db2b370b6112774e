// Choosing which true statements to assert.
#include "smt/instantiation/grounding.hpp"

#include <algorithm>

#include "smt/instantiation/exchanges.hpp"
#include "smt/instantiation/hints.hpp"
#include "smt/instantiation/periods.hpp"
#include "smt/terms/builtins.hpp"
#include "smt/theory/axioms.hpp"
#include "smt/theory/grundy_values.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"
#include "smt/theory/residues.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_instances = 6000;
/// Up to this modulus, the solver is left to relate two remainders by itself.
constexpr int longest_short_period = 1000;
/// It gives up sooner where the remainders are added to lengths or scores.
constexpr int longest_short_period_of_optima = 40;

bool is_extreme_length(Term term) { return is_call(term, Symbol::Shortest) || is_call(term, Symbol::Longest); }

/// Whether number theory says enough of the atom. Its recurrence would bring parities, which slow every query.
bool is_told_by_factors(Term atom, std::size_t moves_from_goal) {
  if (is_call(atom, Symbol::Power)) return moves_from_goal > 0;
  return is_call(atom, Symbol::Gcd) || is_call(atom, Symbol::Ctz) || is_call(atom, Symbol::IsPower) ||
         is_call(atom, Symbol::DigitSum);
}

/// Whether it is the remoteness of several heaps, or of a heap that may split.
bool is_compound(const Module& module, Term term) {
  if (!is_call(term, Symbol::Remoteness)) return false;
  return term->function.heaps > 1 || splits_heaps(module.games[term->function.index]);
}

bool mentions_outcome(const Problem& problem) {
  const auto has_outcome = [](const Universal& universal) {
    return std::ranges::any_of(universal.patterns, is_outcome_call);
  };
  return has_subterm(problem.goal, is_outcome_call) || std::ranges::any_of(problem.universals, has_outcome);
}

/// A lemma may repeat a quantifier of the goal, with variables of its own. Each then takes the other's witnesses.
Instances shared_witnesses(Term atom, const Terms& witnesses, const Instances& asserted) {
  Instances found;
  for (const Instance& earlier : asserted) {
    const Term other = earlier.subject;
    if (earlier.lemma != Lemma::Witness || other == atom || other->bound.size() != atom->bound.size()) continue;
    const Term body = substitute(atom[0], atom->bound, witnesses);
    if (substitute(other[0], other->bound, witnesses) != body) continue;
    found.push_back({implies(body, other), Lemma::Introduction, other, witnesses});
    const Term at_theirs = substitute(atom[0], atom->bound, earlier.arguments);
    found.push_back({implies(at_theirs, atom), Lemma::Introduction, atom, earlier.arguments});
  }
  return found;
}

}  // namespace

bool Grounding::is_full() const { return instances_.size() >= most_instances; }

bool Grounding::deepen() {
  const std::size_t before = instances_.size();
  if (std::exchange(has_started_, true)) {
    ++level_;
    for (Deferred& waiting : std::exchange(deferred_, {})) assert_at(std::move(waiting.instance), waiting.distance);
  } else {
    const auto is_valued = [](Term term) { return is_call(term, Symbol::Grundy); };
    for (const Term valued : subterms(problem_.goal, is_valued)) valued_games_.insert(valued->function.index);
    is_about_last_moves_ = asks_about_last_moves(problem_.goal);
    if (problem_.has_triggers) triggers_.emplace(theory_, problem_.universals, problem_.constants);
    needs_outcomes_ = !problem_.is_by_residues || mentions_outcome(problem_);
    scan(problem_.goal, {});
    // An induction on the remoteness needs its equation at the goal's position, though the goal does not mention it.
    const auto is_measure = [](Term term) { return is_call(term, Symbol::Remoteness) && term->has_constants; };
    for (const Universal& universal : problem_.universals) {
      if (universal.fact) continue;
      for (const Term measure : subterms(universal.statement, is_measure)) scan(measure, {});
    }
  }
  add_unmatched_instances();
  saturate();
  // These come after the goal's own terms, which must not seem further from it than they are.
  if (level_ == 0 && problem_.hints != nullptr) {
    assert_all(named_instances(theory_, problem_), {1, 0});
    saturate();
  }
  return instances_.size() > before || !deferred_.empty();
}

bool Grounding::add(Instance instance) {
  const auto found = instance.subject == Term() ? entries_.end() : entries_.find(instance.subject);
  if (!assert_at(std::move(instance), found == entries_.end() ? Distance{} : found->second.distance)) return false;
  saturate();
  return true;
}

bool Grounding::assert_at(Instance instance, Distance distance) {
  const Term formula = instance.formula;
  if (is_true(formula) || !is_ground(formula) || !asserted_.insert(formula).second) return false;
  Instances on_moves = triggers_ ? triggers_->for_moves(instance) : Instances{};
  instances_.push_back(std::move(instance));
  scan(formula, distance);
  assert_all(std::move(on_moves), {distance.moves + 1, 0});
  return true;
}

void Grounding::assert_all(Instances instances, Distance distance) {
  for (Instance& instance : instances) assert_at(std::move(instance), distance);
}

void Grounding::scan(Term term, Distance distance) {
  if (is_value(term) || !scanned_.insert(term).second) return;
  theory_.budget().spend(100);
  for (const Term arg : term->args) scan(arg, distance);
  if (is_ground(term) && term->kind == Kind::Modulo && level_ > 0) relate_to_goal(term, distance);
  if (problem_.is_by_residues && is_ground(term) && is_digit(term)) relate_digits(term);
  if (!is_ground(term) || !is_atom(term)) return;
  atoms_.push_back(term);
  entries_[term].distance = distance;
}

/// Branch and bound would try the quotients one by one.
void Grounding::relate_to_goal(Term remainder, Distance distance) {
  if (remainder->value <= longest_short_period_of_optima) return;
  const bool is_long = remainder->value > longest_short_period;
  if (!has_subterm(problem_.goal, is_long ? is_game_call : is_optimum_call)) return;
  const auto is_origin = [&](Term term) {
    return term->kind == Kind::Modulo && term->value == remainder->value && is_ground(term) && term != remainder;
  };
  for (const Term origin : subterms(problem_.goal, is_origin)) assert_all(nearby_lemmas(origin, remainder), distance);
}

/// The lemmas are not scanned: they bring digits of their own, and so would never end.
void Grounding::relate_digits(Term digit) {
  for (const Term other : digits_) {
    for (Instance& lemma : digit_lemmas(other, digit)) instances_.push_back(std::move(lemma));
  }
  digits_.push_back(digit);
}

void Grounding::add_triggered_instances(Term atom, Distance distance) {
  if (!triggers_) return;
  const auto is_it = [&](Term term) { return term == atom; };
  if (is_exists(atom) && has_subterm(problem_.goal, is_it)) assert_all(triggers_->for_witnesses(atom), distance);
  assert_all(triggers_->for_atom(atom, atoms_), {distance.moves + 1, 0});
}

void Grounding::saturate() {
  for (std::size_t i = 0; i < atoms_.size() && !is_full(); ++i) {
    theory_.budget().spend(30);
    const Term atom = atoms_[i];
    Entry& entry = entries_[atom];
    const Distance distance = entry.distance;
    if (!std::exchange(entry.is_introduced, true)) introduce(atom, distance);
    if (distance.moves <= level_ && !std::exchange(entry.is_matched, true)) {
      for (const Universal& universal : problem_.universals) {
        for (const Match& found : match(universal, atom, problem_.constants)) offer(universal, found, atom, distance);
      }
      add_triggered_instances(atom, distance);
    }
    const bool may_unfold = !is_exists(atom) && !entry.is_mirror && is_within_reach(atom, distance);
    if (may_unfold && !std::exchange(entry.is_unfolded, true)) unfold(atom, distance);
  }
}

/// Whether this level unfolds the atom. Recurrences start a level earlier than games, and products a level later.
bool Grounding::is_within_reach(Term atom, Distance distance) const {
  if (is_game_call(atom)) return distance.moves < level_;
  if (problem_.by_divisibility && is_told_by_factors(atom, distance.moves)) return false;
  if (atom->kind == Kind::Product) return distance.calls + 1 < level_;
  return distance.calls < std::max<std::size_t>(level_, 1);
}

/// Sorts the position. Each step either exchanges two symmetric coordinates or does nothing.
std::optional<Term> Grounding::mirror(Term game_call) const {
  const auto found = problem_.symmetries.find(game_call->function.index);
  if (found == problem_.symmetries.end() || game_call->function.heaps > 1) return std::nullopt;
  if (!exchanges_in(problem_.hints).empty()) return std::nullopt;  // The hypothesis holds in any order then.
  Terms position = game_call->args;
  for (const auto& [i, j] : found->second) {
    const Term a = position[i];
    const Term b = position[j];
    position[i] = found->second.size() == 1 ? b : minimum(a, b);
    position[j] = found->second.size() == 1 ? a : maximum(a, b);
  }
  return rebuild(game_call, std::move(position));
}

void Grounding::introduce(Term atom, Distance distance) {
  TermStore& store = theory_.store();
  if (atom->kind == Kind::Exists) {
    const Terms witnesses = mapped(atom->bound, [&](Term variable) { return store.constant(variable->name + "'"); });
    assert_at({implies(atom, substitute(atom[0], atom->bound, witnesses)), Lemma::Witness, atom, witnesses}, distance);
    if (level_ == 0) assert_all(shared_witnesses(atom, witnesses, instances_), distance);
    if (distance.moves == 0) assert_all(witness_instances(theory_, problem_, atom, problem_.constants), distance);
    for (const Term value : problem_.is_by_residues&& distance.moves == 0 ? run_of(atom).values : Terms{}) {
      assert_at({implies(substitute(atom[0], atom->bound, {value}), atom), Lemma::Introduction, atom, {value}},
                distance);
    }
  } else if (is_call(atom, Symbol::Remainder) && is_division_by(atom, problem_.givens)) {
    assert_all(period_lemmas(atom), distance);
    for (const Term origin : origins_of(atom, problem_.goal, problem_.givens)) {
      assert_all(order_lemmas(origin, atom), distance);
    }
  } else if (is_call(atom, Symbol::Remainder) && problem_.by_divisibility) {
    assert_all(period_lemmas(atom), distance);
  } else if (!is_user_call(atom)) {
    assert_all(range_lemmas(atom), distance);
  } else if (is_call(atom, Symbol::Definition) && theory_.established(declaration_of(atom->function)).is_nonnegative) {
    const std::optional<std::size_t> bound = theory_.established(declaration_of(atom->function)).bounding_argument;
    // A call with a negative argument is undefined, and may be taken for 0.
    const Term range = bound ? ge(atom, 0) && (le(atom, 0) || le(atom, atom[*bound])) : ge(atom, 0);
    assert_at({range, bound ? Lemma::WithinArgument : Lemma::NotNegative, atom, atom->args}, distance);
  }
  if (!is_game_call(atom)) return;
  const GameId game = atom->function.index;
  if (is_call(atom, Symbol::Grundy)) {
    valued_games_.insert(game);
    if (level_ == 0 && needs_upper_bound(problem_.goal, atom)) assert_all(option_count_lemmas(theory_, atom), distance);
    if (needs_outcomes_ && !needs_only_compared_values(game)) {
      const Term wins = theory_.wins(game, {atom->args});
      assert_at({ge(atom, 0) && iff(wins, !is_zero(atom)), Lemma::GrundyAndWin, atom, atom->args}, distance);
    } else if (!problem_.is_lean) {
      return;
    }
  } else if (is_optimum_call(atom) || has_draws(theory_.module().games[game])) {
    if (!entries_[atom].is_mirror) relate_to_outcome(atom, distance);
  } else if (valued_games_.contains(game) || std::ranges::any_of(problem_.universals, [&](const Universal& universal) {
               return std::ranges::count(universal.patterns, Function{Symbol::Grundy, game}, &Node::function) > 0;
             })) {
    scan(theory_.grundy(game, {atom->args}), distance);
  }
  if (entries_[atom].is_mirror) return;
  const bool is_exchanged = distance.moves == 0 && !exchanges_in(problem_.hints).empty();
  Terms images = is_exchanged ? exchanged_calls(problem_, atom) : Terms{};
  if (const std::optional<Term> sorted = mirror(atom)) images.push_back(*sorted);
  for (const Term image : images) {
    const bool is_new = !entries_.contains(image);
    assert_at({eq(atom, image), Lemma::Symmetry, atom, image->args}, distance);
    if (is_new) entries_[image].is_mirror = true;
  }
}

/// The other calls that this brings are about the same position, and so are as near to the goal.
void Grounding::relate_to_outcome(Term game_call, Distance distance) {
  if (is_outcome_call(game_call)) {
    assert_at(exclusion_lemma(theory_, game_call), distance);
    return;
  }
  assert_all(optimum_lemmas(theory_, game_call), distance);
  if (is_about_last_moves_ && is_length_call(game_call)) assert_at(zero_length_lemma(theory_, game_call), distance);
  if (!is_call(game_call, Symbol::Remoteness)) return;
  scan(theory_.wins(game_call->function.index, heaps_of(game_call)), distance);
  if (is_compound(theory_.module(), game_call)) add_length_order(game_call, distance);
}

/// It brings two more calls, which help only if the goal or a fact speaks of them.
void Grounding::add_length_order(Term remoteness_call, Distance distance) {
  const auto is_bound = [&](Term term) {
    return is_extreme_length(term) && term->function.index == remoteness_call->function.index;
  };
  const auto has_bound = [&](const Universal& universal) { return std::ranges::any_of(universal.patterns, is_bound); };
  if (!has_subterm(problem_.goal, is_bound) && std::ranges::none_of(problem_.universals, has_bound)) return;
  assert_at(length_order_lemma(theory_, remoteness_call), distance);
}

/// Each value that is said to be reached brings an unknown move, and its remainders. A formula for the Grundy values
/// needs none for 0 or for `win`, where the moves are too many to list.
bool Grounding::needs_only_compared_values(GameId game) const {
  if (problem_.givens.empty() && !problem_.is_lean) return false;
  const auto has_parameters = [](const Move& move) { return !move.variables.empty(); };
  const auto is_outcome = [](Term term) { return is_call(term, Symbol::Win); };
  return std::ranges::any_of(theory_.module().games[game].moves, has_parameters) &&
         !has_subterm(problem_.goal, is_outcome);
}

Term Grounding::equation_of(Term user_call) const {
  return problem_.is_by_residues ? equation_by_residues(theory_, user_call) : theory_.equation(user_call);
}

void Grounding::unfold(Term atom, Distance distance) {
  if (!is_game_call(atom)) {
    const Distance further = {distance.moves, distance.calls + 1};
    if (is_user_call(atom)) {
      assert_at({equation_of(atom), Lemma::Equation, atom, atom->args}, further);
    } else {
      assert_all(recurrences(atom), further);
      if (distance.calls == 0) assert_all(counting_lemmas(atom), distance);
    }
    return;
  }
  const Distance further = {distance.moves + 1, 0};
  if (is_call(atom, Symbol::Grundy) && !valued_games_.contains(atom->function.index)) return;
  const bool is_brief = is_call(atom, Symbol::Grundy) && needs_only_compared_values(atom->function.index);
  const Term equation =
      is_brief ? implies(theory_.domain(atom), ge(atom, 0) && !theory_.reaches(atom, atom)) : equation_of(atom);
  assert_at({equation, Lemma::Equation, atom, atom->args}, further);
  if (distance.moves == 0) assert_all(strategy_instances(theory_, problem_, atom, equation), further);
  if (is_call(atom, Symbol::Grundy) && distance.moves == 0 && !problem_.is_by_residues)
    add_compared_values(atom, further);
  // A goal that has the other lengths has their equations too, and those say more.
  if (is_call(atom, Symbol::Remoteness) && distance.moves == 0 && !has_subterm(problem_.goal, is_extreme_length)) {
    add_length_order(atom, further);
  }
}

/// Every value below a Grundy value is reached. Those that matter are the ones that the goal compares it with.
void Grounding::add_compared_values(Term grundy_call, Distance distance) {
  assert_all(smaller_value_lemmas(theory_, grundy_call, problem_.goal), distance);
  const Terms statements = concatenated({problem_.goal}, mapped(problem_.universals, &Universal::statement));
  for (Instance& lemma : small_value_lemmas(theory_, grundy_call, statements)) {
    deferred_.push_back({std::move(lemma), distance});
  }
}

/// An instance of a fact that brings new calls is a step away from the goal, and so waits for the next level.
void Grounding::offer(const Universal& universal, const Match& found, Term target, Distance distance) {
  const Lemma lemma = universal.fact ? Lemma::Claim : Lemma::Hypothesis;
  const Term formula = problem_.is_by_residues ? by_residues(found.formula) : found.formula;
  Instance instance = {formula, lemma, target, found.values, universal.fact.value_or(0)};
  const Distance further = {distance.moves + 1, 0};
  const auto is_new_call = [&](Term term) { return is_game_call(term) && !entries_.contains(term); };
  const bool must_wait =
      universal.fact ? distance.moves >= level_ && has_subterm(instance.formula, is_new_call) : level_ == 0;
  if (must_wait) {
    deferred_.push_back({std::move(instance), further});
  } else if (assert_at(std::move(instance), further) && !universal.fact && distance.moves <= 1) {
    Instances beside = named_instances_beside(problem_, found);
    for (Instance& named : beside) named.subject = target;
    assert_all(std::move(beside), further);
    assert_all(witness_instances_beside(theory_, problem_, found), further);
  }
}

/// The hypothesis one step down in each variable, and facts that have nothing to match.
void Grounding::add_unmatched_instances() {
  for (const Universal& universal : problem_.universals) {
    if (level_ < 2 && is_named(problem_.hints, universal)) continue;
    if (universal.fact && level_ == 0 && (universal.variables.empty() || universal.patterns.empty())) {
      for (const Match& found : guess(universal, problem_.constants)) {
        assert_at({found.formula, Lemma::Claim, {}, found.values, *universal.fact}, {3, 0});
      }
    }
    if (universal.fact || level_ == 0 || level_ > 2) continue;
    // Matching cannot solve `2 ^ k` for k, and an attempt by divisibility seldom gets beyond level 1.
    const auto is_shallow = [&](Term arg) { return arg->height <= 1 && !(problem_.by_divisibility && is_atom(arg)); };
    const auto is_plain = [&](Term call) { return is_user_call(call) && std::ranges::all_of(call->args, is_shallow); };
    if (!universal.patterns.empty() && std::ranges::all_of(universal.patterns, is_plain) && level_ == 1) continue;
    for (std::size_t i = 0; i < universal.variables.size(); ++i) {
      Terms values = problem_.constants;
      values[i] = values[i] - 1;
      offer(universal, {values, substitute(universal.statement, universal.variables, values)}, {}, {});
    }
  }
}

Term Grounding::known_about(Term user_call) const {
  Terms targets = {user_call};
  if (const std::optional<Term> image = is_game_call(user_call) ? mirror(user_call) : std::nullopt) {
    targets.push_back(*image);
  }
  Terms known;
  for (const Term target : targets) {
    for (const Universal& universal : problem_.universals) {
      if (universal.fact && std::ranges::count(universal.patterns, target->function, &Node::function) != 1) continue;
      for (const Match& found : match(universal, target, problem_.constants)) {
        known.push_back(replace(found.formula, target, user_call));
      }
    }
  }
  return theory_.store().all(known);
}

}  // namespace gameproof::smt
