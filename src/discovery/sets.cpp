// A set is either linear, or one pattern from the stock with linear corrections, or two patterns joined by `iff`.
#include "discovery/sets.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/trace.hpp"
#include "discovery/comparisons.hpp"
#include "discovery/guess_linear.hpp"
#include "discovery/patterns.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

/// No pattern with corrections would be shorter than this.
constexpr std::size_t short_enough = 5;
constexpr std::size_t longest_to_prune = 40;
constexpr std::size_t patterns_to_correct = 3;

std::vector<Label> values_at(const Expr& pattern, const Dataset& data, Budget& budget) {
  const Work each = work_of(pattern);
  std::vector<Label> values;
  for (std::size_t i = 0; i < data.size(); ++i) {
    budget.spend(each + 40);  // Each caller goes on to copy the dataset.
    values.push_back(value_of(pattern, data.point(i)) == 1 ? 1 : 0);
  }
  return values;
}

/// `formula` with one operand of an `and` or `or` left out, in every way.
Exprs shortenings(const ExprPtr& formula) {
  Exprs results;
  if (formula->op != Op::And && formula->op != Op::Or) return results;
  const auto join = formula->op == Op::And ? all_of : any_of;
  for (std::size_t i = 0; i < formula->args.size(); ++i) {
    Exprs args = formula->args;
    for (const ExprPtr& shorter : shortenings(formula->args[i])) {
      args[i] = shorter;
      results.push_back(join(args));
    }
    args.erase(args.begin() + static_cast<std::ptrdiff_t>(i));
    results.push_back(join(args));
  }
  return results;
}

/// Drops guards that the rest implies: `n == 0 or (n >= 1 and odd(ctz(n)))` needs no `n >= 1`.
ExprPtr pruned(ExprPtr formula, const Dataset& data, Budget& budget) {
  while (size_of(*formula) <= longest_to_prune) {
    const Exprs candidates = shortenings(formula);
    const auto found = std::ranges::find_if(candidates, [&](const ExprPtr& e) { return agrees(*e, data, budget); });
    if (found == candidates.end()) break;
    formula = *found;
  }
  return formula;
}

std::vector<std::size_t> slots_in(const ExprPtr& expr) {
  std::vector<std::size_t> slots;
  for_each_node(*expr, [&](const Expr& node) {
    if (node.op == Op::Variable) slots.push_back(node.index);
  });
  return slots;
}

/// Parts of one kind, such as two parities, come in the order of their variables.
ExprPtr both(const ExprPtr& pattern, const ExprPtr& kept) {
  const bool swaps = size_of(*pattern) == size_of(*kept) && slots_in(kept) < slots_in(pattern);
  return swaps ? all_of({kept, pattern}) : all_of({pattern, kept});
}

/// `pattern`, except that a second pattern marks the points where it is wrong.
ExprPtr swapped(const ExprPtr& pattern, const Exprs& stock, const Dataset& data, Budget& budget) {
  const std::vector<Label> holds = values_at(*pattern, data, budget);
  const Dataset mistakes = data.relabelled([&](std::size_t i) { return holds[i] ^ data.labels[i]; });
  for (const ExprPtr& second : most_telling(stock, mistakes, 1, budget)) {
    Exprs parts = conjuncts(pattern);  // Its guards stay in front.
    parts.back() = make(Op::Iff, {parts.back(), negation(second)});
    return corrected(all_of(parts), data, budget);
  }
  return nullptr;
}

}  // namespace

ExprPtr corrected(const ExprPtr& pattern, const Dataset& data, Budget& budget) {
  const std::vector<Label> holds = values_at(*pattern, data, budget);
  const ExprPtr added = guess_linear(data.relabelled([&](std::size_t i) {
    return holds[i] == 1 && data.labels[i] == 1 ? no_position : data.labels[i];
  }),
                                     budget);
  if (!added) return nullptr;
  const ExprPtr kept = guess_linear(
      data.relabelled([&](std::size_t i) { return holds[i] == 1 ? data.labels[i] : no_position; }), budget);
  return kept ? pruned(any_of({added, both(pattern, kept)}), data, budget) : nullptr;
}

ExprPtr traced(const char* guesser, Budget& budget, const std::function<ExprPtr()>& guess) {
  TraceStep step(budget, guesser);
  ExprPtr found = guess();
  if (step.is_traced()) step.set_result(found ? "fits, with " + counted(size_of(*found), "node") : "nothing fits");
  return found;
}

void put_shortest_first(Exprs& guesses) {
  Exprs distinct;
  for (const ExprPtr& guess : guesses) {
    if (guess && std::ranges::none_of(distinct, [&](const ExprPtr& other) { return same(*guess, *other); })) {
      distinct.push_back(guess);
    }
  }
  std::ranges::stable_sort(distinct, {}, [](const ExprPtr& guess) { return size_of(*guess); });
  guesses = std::move(distinct);
}

ExprPtr shortest(const Exprs& guesses) {
  ExprPtr best;
  for (const ExprPtr& guess : guesses) {
    if (guess && (!best || size_of(*guess) < size_of(*best))) best = guess;
  }
  return best;
}

Exprs guess_set(const Dataset& data, Budget& budget) {
  Exprs guesses{traced("linear conditions", budget, [&] { return guess_linear(data, budget); })};
  if (guesses[0] && size_of(*guesses[0]) <= short_enough) return guesses;
  const auto correct_best = [&](const Exprs& stock) {
    Exprs best = most_telling(stock, data, patterns_to_correct, budget);
    for (const ExprPtr& pattern : best) {
      guesses.push_back(traced("a pattern with corrections", budget, [&] { return corrected(pattern, data, budget); }));
    }
    put_shortest_first(guesses);
    return best;
  };
  correct_best(arithmetic_patterns(data, budget));
  if (guesses.empty() || size_of(*guesses[0]) > longest_to_prune) {
    guesses.push_back(guess_comparison(data, budget));
    put_shortest_first(guesses);
  }
  // A long formula for a sparse set, such as the powers of 2, may be no more than a list of those in the box.
  if (!guesses.empty() && (data.dimension() > 1 || size_of(*guesses[0]) <= 2 * short_enough)) return guesses;

  const Exprs stock = digit_patterns(data, budget);
  const Exprs best = correct_best(stock);
  if (!best.empty() && (guesses.empty() || size_of(*guesses[0]) > longest_to_prune)) {
    guesses.push_back(traced("two patterns", budget, [&] { return swapped(best[0], stock, data, budget); }));
  }
  put_shortest_first(guesses);
  return guesses;
}

}  // namespace gameproof::discovery
