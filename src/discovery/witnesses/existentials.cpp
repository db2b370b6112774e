// A term that fits the table need not be one that a proof can use. So three kinds go before a fitted one: the root of a
// comparison, a term that a lemma speaks of, and a position that loses unless one of its options will do as well.
#include "discovery/witnesses/existentials.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "discovery/witnesses/algebra.hpp"
#include "discovery/witnesses/cover.hpp"
#include "discovery/witnesses/seeds.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t enough_solutions = 40;
constexpr std::size_t most_options = 200;
constexpr std::size_t most_terms_from_lemmas = 3;
constexpr std::size_t points_for_lemmas = 4;
/// Few, since a table must reach their witnesses.
constexpr std::size_t points_with_games = 60;
constexpr std::size_t most_points = 300;

enum class Polarity : std::uint8_t { Shown, Assumed, Both };

Polarity flipped(Polarity polarity) {
  if (polarity == Polarity::Both) return polarity;
  return polarity == Polarity::Shown ? Polarity::Assumed : Polarity::Shown;
}

void collect(const ExprPtr& formula, Polarity polarity, std::vector<Existential>& found) {
  const Op op = formula->op;
  if (!formula->bound.empty()) {
    const bool needs_value = (op == Op::Exists && polarity != Polarity::Assumed) ||  //
                             (op == Op::Forall && polarity != Polarity::Shown);
    if (needs_value) found.push_back({formula, polarity == Polarity::Both});
    return;
  }
  for (std::size_t i = 0; i < formula->args.size(); ++i) {
    Polarity inner = Polarity::Both;
    if (op == Op::And || op == Op::Or || ((op == Op::Implies || op == Op::If) && i > 0)) inner = polarity;
    if (op == Op::Not || (op == Op::Implies && i == 0)) inner = flipped(polarity);
    collect(formula->args[i], inner, found);
  }
}

bool speaks_of_games(const Expr& formula) {
  return contains(formula, [](const Expr& node) { return value_asked_by(node.op).has_value(); });
}

/// What the values of a quantifier's variables must meet, with the parts that need no game first.
Exprs conditions_of(const Expr& quantifier) {
  const ExprPtr body = quantifier.op == Op::Exists ? quantifier.args[1] : negation(quantifier.args[1]);
  Exprs conditions = concatenated(conjuncts(quantifier.args[0]), conjuncts(body));
  std::ranges::stable_sort(conditions, {}, [](const ExprPtr& part) { return speaks_of_games(*part); });
  return conditions;
}

ExprPtr without_games(const Exprs& conditions) {
  return all_of(filtered(conditions, [](const ExprPtr& part) { return !speaks_of_games(*part); }));
}

Exprs unknowns_of(const Expr& quantifier) {
  Exprs unknowns;
  for (const Variable& variable : quantifier.bound) {
    unknowns.push_back(make_variable(quantifier.index + unknowns.size(), variable.name));
  }
  return unknowns;
}

/// Values that meet a condition.
class ValueDemand : public Demand {
 public:
  ValueDemand(Subject& subject, const Expr& quantifier, ExprPtr condition)
      : subject_(subject), bound_(quantifier.bound), condition_(std::move(condition)) {
    ways = {{unknowns_of(quantifier)}};
  }

  bool is_met(const Values& point, const Solution& solution) override {
    for (std::size_t i = 0; i < bound_.size(); ++i) {
      if (solution.values[i] < 0 && !bound_[i].is_signed) return false;
    }
    const Integer size = magnitude(solution.values);
    if (out_of_reach_ && size >= *out_of_reach_) return false;
    const Values scope = concatenated(point, solution.values);
    const auto value =
        subject_.briefly([&](Budget& share) { return subject_.evaluator.evaluate(condition_, scope, share); });
    if (!value) out_of_reach_ = size;
    return value && *value == Integer(1);
  }

  std::optional<std::vector<Solution>> solutions(const Values& point, std::size_t most_tries) override {
    std::size_t side = bound_.size() == 1 ? most_tries : 1;
    while (power(side + 1, bound_.size()) <= most_tries) ++side;
    std::vector<Solution> found;
    for (std::size_t number = 0; number < most_tries && found.size() < enough_solutions; ++number) {
      Solution solution;
      std::size_t digits = number;
      for (const Variable& variable : bound_) {
        const auto digit = static_cast<Word>(digits % side);
        digits /= side;
        solution.values.emplace_back(!variable.is_signed ? digit : digit % 2 == 0 ? digit / 2 : -(digit + 1) / 2);
      }
      if (digits == 0 && is_met(point, solution)) found.push_back(std::move(solution));
    }
    if (found.empty()) return std::nullopt;
    return found;
  }

 protected:
  Subject& subject_;

 private:
  const std::vector<Variable>& bound_;
  ExprPtr condition_;
  std::optional<Integer> out_of_reach_;
};

/// For `exists m where c: lose(m)`: an `m` that meets `c`, as do all its options. It or one of them loses.
class ClosureDemand final : public ValueDemand {
 public:
  /// The quantifier has one variable, which stands at `place` in the query's position.
  ClosureDemand(Subject& subject, const Expr& quantifier, const Expr& query, std::size_t place)
      : ValueDemand(subject, quantifier, without_games(conditions_of(quantifier))), query_(query), place_(place) {}

  bool is_met(const Values& point, const Solution& solution) override {
    if (!ValueDemand::is_met(point, solution)) return false;
    const std::optional<Values> position = subject_.values(query_.args[0]->args, concatenated(point, solution.values));
    if (!position || !subject_.evaluator.is_position(query_.index, *position, subject_.budget)) return false;
    const auto list = [&](Budget& share) {
      return subject_.evaluator.options(query_.index, *position, most_options, share);
    };
    const std::optional<std::vector<Option>> options = subject_.briefly(list);
    if (!options || options->size() == most_options) return false;
    subject_.budget.spend(option_work * options->size());
    return std::all_of(options->rbegin(), options->rend(), [&](const Option& option) {
      return option.parts.size() == 1 && ValueDemand::is_met(point, {0, {option.parts[0][place_]}});
    });
  }

 private:
  const Expr& query_;
  std::size_t place_;
};

class TermGuesser {
 public:
  TermGuesser(Subject& subject, const Existential& existential, Grammar& grammar)
      : subject_(subject),
        existential_(existential),
        quantifier_(*existential.quantifier),
        grammar_(grammar),
        unknowns_(unknowns_of(quantifier_)),
        conditions_(conditions_of(quantifier_)),
        condition_(all_of(conditions_)),
        demand_(subject, quantifier_, condition_),
        points_(points_that_need_a_value()) {}

  Exprs run(const std::vector<ClaimId>& lemmas) {
    if (points_.empty()) return {};
    if (unknowns_.size() > 1) return fitted(demand_, grammar_);
    if (!speaks_of_games(*condition_)) {
      Exprs roots = by_root();
      return roots.empty() ? fitted(demand_, grammar_) : roots;
    }
    Exprs terms = concatenated(from_lemmas(lemmas), by_closure());
    return terms.empty() ? fitted(demand_, grammar_) : terms;
  }

 private:
  std::vector<Values> points_that_need_a_value() {
    const bool has_games = speaks_of_games(quantifier_);
    std::vector<Values> points = subject_.spread_points();
    if (!has_games) scramble(points);
    const ExprPtr without_value = make_truth(quantifier_.op == Op::Forall);
    const ExprPtr rest = replaced(subject_.body, quantifier_, without_value);
    const auto needs_value = [&](const Values& point) {
      if (!existential_.is_assumed_too && !speaks_of_games(*rest)) return !subject_.holds(rest, point);
      return subject_.value(existential_.quantifier, point) == Integer(quantifier_.op == Op::Exists ? 1 : 0);
    };
    return filtered(first_few(std::move(points), has_games ? points_with_games : most_points), needs_value);
  }

  Exprs fitted(Demand& demand, const Grammar& grammar) {
    Cover cover(subject_, demand);
    cover.add_points(points_);
    cover.search(grammar);
    if (!cover.is_complete()) return {};
    cover.prune();
    return flattened(mapped(cover.witnesses(), &Witness::terms));
  }

  bool always_serves(Demand& demand, const ExprPtr& term) {
    return std::ranges::all_of(points_, [&](const Values& point) {
      const std::optional<Integer> value = subject_.value(term, point);
      return value && demand.is_met(point, {0, {*value}});
    });
  }

  /// The last value before a comparison changes its truth, or the first after it.
  Exprs by_root() {
    const Expr& unknown = *unknowns_[0];
    for (const ExprPtr& comparison : comparisons_in(condition_)) {
      const ExprPtr root = boundary(*comparison, unknowns_[0]);
      if (!root || !is_plain_term(*root, subject_.scope())) continue;
      const ExprPtr next = tidied(plus(root, 1));
      const ExprPtr value = always_serves(demand_, root) ? root : always_serves(demand_, next) ? next : nullptr;
      if (!value) continue;
      grammar_.seeds.push_back({value, 1});
      add_subterms(grammar_, replaced(condition_, unknown, value), subject_.scope(), 2);
      return {value};
    }
    return {};
  }

  /// The queries among the conditions that have the unknown as a coordinate, and its place there.
  std::vector<std::pair<const Expr*, std::size_t>> places_of_unknown() const {
    std::vector<std::pair<const Expr*, std::size_t>> places;
    for_each_node(*condition_, [&](const Expr& node) {
      if (!value_asked_by(node.op) || node.args[0]->op != Op::Tuple) return;
      for (std::size_t place = 0; place < node.args[0]->args.size(); ++place) {
        if (same(*node.args[0]->args[place], *unknowns_[0])) places.emplace_back(&node, place);
      }
    });
    return places;
  }

  /// The coordinates at which a lemma asks about the same game, in the place of the unknown.
  Exprs patterns_in(const Claim& lemma) const {
    Exprs patterns;
    for (const auto& site : places_of_unknown()) {
      for_each_node(*lemma.body, [&](const Expr& node) {
        if (!value_asked_by(node.op) || node.index != site.first->index || node.args[0]->op != Op::Tuple) return;
        const ExprPtr& term = node.args[0]->args[site.second];
        if (term->op != Op::Variable && is_plain_term(*term, lemma.variables.size())) patterns.push_back(term);
      });
    }
    return patterns;
  }

  /// Unless it is seen to fail. The table need not reach it.
  bool may_serve(const ExprPtr& term) {
    const ExprPtr side_conditions = without_games(conditions_);
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const std::optional<Integer> value = subject_.value(term, points_[i]);
      if (!value) return false;
      const Values scope = concatenated(points_[i], {*value});
      if (subject_.value(i < points_for_lemmas ? condition_ : side_conditions, scope) == Integer(0)) return false;
      if (!subject_.holds(side_conditions, scope)) return false;
    }
    return true;
  }

  /// The claim's variables and the plain sides of the quantifier's comparisons, and each of them plus 1.
  Exprs arguments_for_lemmas() const {
    Exprs arguments;
    for (const ExprPtr& comparison : comparisons_in(without_games(conditions_))) {
      const auto is_open = [&](const ExprPtr& side) {
        return is_plain_term(*side, subject_.scope()) && !is_constant(*side);
      };
      arguments = concatenated(std::move(arguments), filtered(comparison->args, is_open));
    }
    arguments = concatenated(std::move(arguments), make_variables(subject_.claim.variables));
    return concatenated(arguments, mapped(arguments, [](const ExprPtr& term) { return plus(term, 1); }));
  }

  /// A lemma's variable is its namesake in the claim, or else one of the arguments.
  Exprs from_lemmas(const std::vector<ClaimId>& lemmas) {
    const Exprs variables = make_variables(subject_.claim.variables);
    Exprs terms;
    for (auto id = lemmas.rbegin(); id != lemmas.rend() && terms.size() < most_terms_from_lemmas; ++id) {
      const Claim& lemma = subject_.module.claims[*id];
      for (const ExprPtr& pattern : has_list(lemma.variables) ? Exprs{} : patterns_in(lemma)) {
        Exprs instances;
        for (const bool keeps_names : {true, false}) {
          for (const ExprPtr& argument : arguments_for_lemmas()) {
            const auto value_for = [&](const Variable& variable) {
              const auto namesake = std::ranges::find(variables, variable.name, &Expr::name);
              return keeps_names && namesake != variables.end() ? *namesake : argument;
            };
            instances.push_back(tidied(substitute(pattern, mapped(lemma.variables, value_for), variables.size())));
          }
        }
        const auto found = std::ranges::find_if(instances, [&](const ExprPtr& term) { return may_serve(term); });
        if (found != instances.end()) terms.push_back(*found);
      }
    }
    return terms;
  }

  Exprs by_closure() {
    const auto places = places_of_unknown();
    if (places.size() != 1) return {};
    const auto [query, place] = places[0];
    const ExprPtr wins = make_game_query(Op::Win, query->index, query->args);
    const Expr& last = *conditions_.back();
    if (!(&last == query && query->op == Op::Lose) && !same(last, *negation(wins))) return {};

    // The options must be far apart, as they are just below a large amount that a move takes.
    ClosureDemand demand(subject_, quantifier_, *query, place);
    Grammar grammar = grammar_;
    const Game& game = subject_.module.games[query->index];
    for (const Move& move : game.moves) {
      const MoveAt rule(subject_.module, game, move, query->args[0]->args, subject_.scope() + 1);
      for (const ExprPtr& argument : arguments_for_lemmas()) {
        ExprPtr target = rule.targets[0][place];
        for (const ExprPtr& parameter : rule.parameters)
          target = replaced(target, *parameter, tidied(plus(argument, 1)));
        add_subterms(grammar, target, subject_.scope(), 2);
        const ExprPtr below_amount = tidied(plus(minus(unknowns_[0], target), -1));
        if (is_plain_term(*below_amount, subject_.scope()) && always_serves(demand, below_amount))
          return {below_amount};
      }
    }
    return fitted(demand, grammar);
  }

  Subject& subject_;
  const Existential& existential_;
  const Expr& quantifier_;
  Grammar& grammar_;
  Exprs unknowns_;
  Exprs conditions_;
  ExprPtr condition_;
  ValueDemand demand_;
  std::vector<Values> points_;
};

}  // namespace

std::vector<Existential> unbounded_existentials(Subject& subject) {
  std::vector<Existential> found;
  collect(subject.body, Polarity::Shown, found);
  std::erase_if(found, [&](const Existential& existential) {
    const Expr& quantifier = *existential.quantifier;
    evaluator::Box box = evaluator::extend({}, 0, concatenated(subject.claim.variables, quantifier.bound));
    const ExprPtr range = without_games(conditions_of(quantifier));
    if (!subject.evaluator.narrow(range, evaluator::Interval::point(1), box, subject.budget)) return true;
    return std::all_of(box.begin() + std::ssize(subject.claim.variables), box.end(),
                       [](const evaluator::Interval& one) { return one.is_finite(); });
  });
  return found;
}

Exprs guess_terms(Subject& subject, const Existential& existential, const std::vector<ClaimId>& lemmas,
                  Grammar& grammar) {
  return TermGuesser(subject, existential, grammar).run(lemmas);
}

}  // namespace gameproof::discovery
