// Model enumeration with blocking clauses. A model shows an alternative that holds, the few conditions that force it
// become an occasion, and that is ruled out for the next model.
#include "smt/explanation/conditions.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_models = 32;
constexpr std::size_t most_tests = 120;
constexpr std::size_t most_conditions = 5;
constexpr std::size_t most_tests_of_last_occasion = 2;

bool is_excluded_remainder(Term literal) {
  if (literal->kind != Kind::Not || literal[0]->kind != Kind::Zero) return false;
  const Term atom = linear(literal[0][0]).parts[0].first;
  return atom->kind == Kind::Modulo && atom->value > 2;
}

bool is_test(Term term) {
  return is_ground(term) && term->is_truth && (term->kind == Kind::Apply || is_comparison(term));
}

std::size_t size_of(Term term) {
  return subterms(term, [](Term) { return true; }).size();
}

/// In tests. A list of remainders is written as one.
std::size_t length_of(Term condition) {
  const auto is_remainder = [](Term part) {
    return part->kind == Kind::Zero && linear(part[0]).parts[0].first->kind == Kind::Modulo;
  };
  return std::ranges::all_of(disjuncts(condition), is_remainder) ? 1 : subterms(condition, is_test).size();
}

class OccasionFinder {
 public:
  OccasionFinder(Inquiry& inquiry, Term context, const Terms& alternatives, const Instances& instances,
                 const std::function<bool(Term)>& is_fit)
      : inquiry_(inquiry),
        store_(inquiry.theory().store()),
        context_(context),
        alternatives_(alternatives),
        instances_(instances) {
    for (const Term formula :
         concatenated(concatenated({context}, alternatives), mapped(instances, &Instance::formula))) {
      for (const Term test : filtered(subterms(formula, is_test), is_fit)) add_once(tests_, test);
    }
    // Plain arithmetic says more than the outcomes of other positions.
    const auto rank = [](Term test) { return std::pair(has_subterm(test, is_game_call), size_of(test)); };
    tests_ = first_few(tests_, most_tests);
    std::ranges::stable_sort(tests_, {}, rank);
  }

  std::vector<Occasion> run() {
    // Mentioning the alternatives, to no effect, has the model give values to their terms.
    const Term mention =
        store_.all(mapped(alternatives_, [&](Term way) { return way || store_.constant("any", true); }));
    std::vector<Occasion> found;
    for (Term rest = context_; found.size() <= most_models;) {
      const Reply reply = inquiry_.ask(rest && mention, instances_);
      if (reply.status == Status::Unsatisfiable) return tidied(std::move(found));
      const std::optional<Occasion> next =
          reply.status == Status::Satisfiable ? occasion_of(reply.model) : std::nullopt;
      if (!next) break;
      found.push_back(*next);
      rest = rest && !store_.all(next->conditions);
    }
    return {};
  }

 private:
  bool force(const Terms& conditions, std::size_t alternative) {
    return inquiry_.refutes(context_ && store_.all(conditions) && !alternatives_[alternative], instances_);
  }

  /// The earliest literals that force the alternative: each is the last of the shortest prefix that does.
  std::optional<Terms> earliest(Terms literals, std::size_t alternative) {
    if (!force(literals, alternative)) return std::nullopt;
    Terms kept;
    while (!force(kept, alternative)) {
      if (kept.size() == most_conditions || literals.empty()) return std::nullopt;
      std::size_t too_few = 0;
      std::size_t enough = literals.size();
      while (too_few + 1 < enough) {
        const std::size_t middle = (too_few + enough) / 2;
        (force(concatenated(first_few(literals, middle), kept), alternative) ? enough : too_few) = middle;
      }
      kept.insert(kept.begin(), literals[enough - 1]);
      literals.resize(enough - 1);
    }
    return kept;
  }

  std::optional<Occasion> occasion_of(const Model& model) {
    Terms literals;
    for (const Term test : tests_) {
      if (const Term value = model.evaluate(test); is_value(value)) literals.push_back(iff(test, value));
    }
    // A known remainder says more than all those that it is not.
    std::stable_partition(literals.begin(), literals.end(), std::not_fn(is_excluded_remainder));
    for (std::size_t i = 0; i < alternatives_.size(); ++i) {
      if (!is_true(model.evaluate(alternatives_[i]))) continue;
      if (const std::optional<Terms> conditions = earliest(literals, i)) return Occasion{i, *conditions};
    }
    return std::nullopt;
  }

  /// `a <= b` becomes `a < b` or `a == b` where the context and the other conditions leave no more.
  Terms sharpened(Terms conditions) {
    for (Term& literal : conditions) {
      const std::optional<Term> excess = inequality(literal);
      if (!excess) continue;
      const Term known = context_ && store_.all(conditions);
      const Term gap = inquiry_.follows(context_, !is_zero(*excess)) ? *excess + 1 : *excess;
      literal = inquiry_.follows(known, is_zero(gap)) ? is_zero(gap) : le(gap, 0);
    }
    return inquiry_.further_conditions(context_, store_.all(conditions));
  }

  Term condition_of(const Occasion& occasion) const { return store_.all(occasion.conditions); }
  Term any_of(const std::vector<Occasion>& occasions) const {
    return store_.any(mapped(occasions, [&](const Occasion& occasion) { return condition_of(occasion); }));
  }

  /// Drops occasions that the others cover, and joins those with the same alternative.
  std::vector<Occasion> tidied(std::vector<Occasion> found) {
    const auto cover = [&](const std::vector<Occasion>& fewer) {
      return inquiry_.refutes(context_ && !any_of(fewer), instances_);
    };
    std::vector<Occasion> kept;
    for (Occasion& occasion : thinned(std::move(found), cover)) {
      occasion.conditions = sharpened(occasion.conditions);
      const auto twin = std::ranges::find(kept, occasion.alternative, &Occasion::alternative);
      if (twin == kept.end()) {
        kept.push_back(std::move(occasion));
      } else {
        twin->conditions = {condition_of(*twin) || condition_of(occasion)};
      }
    }
    std::ranges::sort(kept, {}, &Occasion::alternative);
    const auto tests_of = [&](const Occasion& occasion) { return length_of(condition_of(occasion)); };
    const auto longest = std::ranges::max_element(kept, {}, tests_of);
    if (kept.size() < 2 || tests_of(*longest) <= most_tests_of_last_occasion) return kept;
    const std::size_t alternative = longest->alternative;
    kept.erase(longest);
    const Term rest = !any_of(kept);
    kept.push_back({alternative, {rest}, true});
    return kept;
  }

  Inquiry& inquiry_;
  TermStore& store_;
  Term context_;
  const Terms& alternatives_;
  const Instances& instances_;
  Terms tests_;
};

}  // namespace

std::vector<Occasion> occasions_for(Inquiry& inquiry, Term context, const Terms& alternatives,
                                    const Instances& instances, const std::function<bool(Term)>& is_fit) {
  if (alternatives.size() == 1) return {Occasion{}};
  return OccasionFinder(inquiry, context, alternatives, instances, is_fit).run();
}

}  // namespace gameproof::smt
