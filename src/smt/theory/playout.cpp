// Depth-first search with its own stack. It tries small options first and stops at the first that loses.
#include "smt/theory/playout.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "smt/theory/axioms.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

/// A call on numbers that the term's value may depend on. Guards come before what they guard.
std::optional<Term> first_call(Term term) {
  const Terms calls = subterms(term, [](Term at) { return is_user_call(at) && are_values(at->args); });
  return calls.empty() ? std::nullopt : std::optional(calls[0]);
}

bool may_loop(const Module& module, Term user_call) {
  return is_game_call(user_call) && module.games[user_call->function.index].allows_endless_play;
}

Integer size_of(const Step& step) {
  Integer size = 0;
  for (const Term coordinate : step.parts[0]) size += abs(coordinate->value);
  return size;
}

Term least_excluded(const Terms& numbers, TermStore& store) {
  const TermSet present(numbers.begin(), numbers.end());
  std::size_t value = 0;
  while (present.contains(store.number(value))) ++value;
  return store.number(value);
}

/// The parts are the domain, whether the greatest is sought, and for each move whether it makes an offer, and which.
Term best_offer(const Terms& parts) {
  const int sign = is_true(parts[1]) ? 1 : -1;
  std::optional<Term> best;
  for (std::size_t i = 2; i < parts.size(); i += 2) {
    const Term offer = parts[i + 1];
    if (is_true(parts[i]) && (!best || (offer->value - (*best)->value).sign() == sign)) best = offer;
  }
  return best.value_or(parts[0]->store->number(0));
}

}  // namespace

std::optional<Terms> Playout::options(Term game_call) {
  const GameId game = game_call->function.index;
  TermStore& store = theory_.store();
  std::vector<Step> steps = theory_.steps(game_call);
  std::ranges::stable_sort(steps, {}, size_of);
  if (std::ranges::any_of(steps, [](const Step& step) { return !step.variables.empty(); })) return std::nullopt;
  if (is_outcome_call(game_call)) return deciding_ways(theory_, game_call, steps);
  if (is_call(game_call, Symbol::Grundy)) {
    return mapped(steps, [&](const Step& step) {
      return choose(step.is_legal, theory_.grundy(game, step.parts), store.number(-1));
    });
  }
  Terms parts = {seeks_greatest(theory_, game_call)};
  for (const Step& step : steps) {
    const Term counts = choose(step.is_legal, makes_offer(theory_, game_call, step), store.truth(false));
    parts.push_back(counts);
    parts.push_back(choose(counts, offer_of(theory_, game_call, step), store.number(0)));
  }
  return parts;
}

std::optional<Playout::Frame> Playout::open(Term user_call) {
  // The first part is the domain, which may itself need calls to be settled.
  const Term domain = theory_.domain(user_call);
  if (is_false(domain)) return std::nullopt;
  if (user_call->function.is_game()) {
    const std::optional<Terms> listed = options(user_call);
    return listed ? std::optional(Frame{user_call, concatenated({domain}, *listed)}) : std::nullopt;
  }
  const std::optional<Term> body = theory_.body(user_call);
  return body ? std::optional(Frame{user_call, {domain, *body}}) : std::nullopt;
}

Term Playout::simplify(Term term, Terms& uses) {
  return rewrite(term, nullptr, [&](Term at) -> std::optional<Term> {
    const auto found = at->kind == Kind::Apply ? settled_.find(at) : settled_.end();
    if (found == settled_.end()) return std::nullopt;
    uses.push_back(at);
    return found->second.value;
  });
}

std::optional<Term> Playout::advance(Frame& frame) {
  for (; frame.next < frame.parts.size(); ++frame.next) {
    Term& part = frame.parts[frame.next];
    part = simplify(part, frame.uses);
    if (!is_value(part) || (frame.next == 0 && is_false(part))) return std::nullopt;
    const bool decides = is_outcome_call(frame.subject) && frame.next > 0 && is_true(part);
    if (decides) return theory_.store().truth(is_call(frame.subject, Symbol::Win));
  }
  return frame.has_skipped ? std::nullopt : std::optional(value_of(frame));
}

Term Playout::value_of(const Frame& frame) {
  if (is_outcome_call(frame.subject)) return theory_.store().truth(is_call(frame.subject, Symbol::Lose));
  if (is_optimum_call(frame.subject)) return best_offer(frame.parts);
  if (!is_call(frame.subject, Symbol::Grundy)) return frame.parts[1];
  return least_excluded({frame.parts.begin() + 1, frame.parts.end()}, theory_.store());
}

std::optional<Term> Playout::evaluate(Term term, Work effort) {
  Budget share = theory_.budget().share(effort);
  const BudgetLoan loan(theory_.store().budget_slot(), &share);
  const auto [value, stop] = within_limits([&] { return follow_equations(term); });
  if (stop && stop->limit() == Limit::Time) throw LimitReached(*stop);
  ran_out_ = stop && stop->limit() == Limit::Work;
  return value.value_or(std::nullopt);
}

std::optional<Term> Playout::follow_equations(Term term) {
  const Term yes = theory_.store().truth(true);
  std::vector<Frame> stack = {{yes, {yes, term}}};
  TermSet entered;  // Calls in games with endless play. One that is needed again lies on a loop, or depends on one.
  for (;;) {
    theory_.budget().spend(100);
    Frame& top = stack.back();
    if (const std::optional<Term> value = advance(top)) {
      if (stack.size() == 1) return value;
      settled_[top.subject] = {*value, std::move(top.uses)};
      stack.pop_back();
      continue;
    }
    if (top.next == top.parts.size()) {
      stack.pop_back();  // It stays unsettled.
      continue;
    }
    const std::optional<Term> needed = first_call(top.parts[top.next]);
    if (needed && may_loop(theory_.module(), *needed) && !entered.insert(*needed).second) {
      if (!is_outcome_call(top.subject) || top.next == 0) return std::nullopt;
      top.has_skipped = true;
      ++top.next;
      continue;
    }
    std::optional<Frame> frame = needed ? open(*needed) : std::nullopt;
    if (!frame) return std::nullopt;
    stack.push_back(std::move(*frame));
  }
}

/// The solver does not know the built-ins, so it needs their values wherever their arguments are calls.
void Playout::add_value_lemmas(Term formula, Instances& lemmas) {
  const auto is_opaque = [](Term at) { return is_builtin_call(at) && is_ground(at); };
  for (const Term opaque : subterms(formula, is_opaque)) {
    Terms ignored;
    const Terms args = mapped(opaque->args, [&](Term arg) { return simplify(arg, ignored); });
    if (are_values(args)) lemmas.push_back(value_lemma(opaque, args));
  }
}

/// The equation in the case that the options have their values, which is true whatever those are. The solver then goes
/// from number to number. Left to compare unknowns, it takes seconds for a few hundred positions.
Term Playout::at_settled_optima(Term equation, const Terms& uses) const {
  TermMap<Term> values;
  Terms premises;
  for (const Term use : filtered(uses, is_optimum_call)) {
    const Term value = settled_.at(use).value;
    if (values.emplace(use, value).second) premises.push_back(eq(use, value));
  }
  const Term conclusion = rewrite(equation, [&](Term at) {
    const auto found = values.find(at);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  });
  return implies(theory_.store().all(premises), conclusion);
}

Instances Playout::equations_for(Term term) {
  Instances equations;
  Terms pending;
  simplify(term, pending);
  add_value_lemmas(term, equations);
  TermSet seen;
  while (!pending.empty()) {
    const Term user_call = pending.back();
    pending.pop_back();
    if (!seen.insert(user_call).second) continue;
    const Settled& known = settled_.at(user_call);
    const std::size_t highest = is_call(user_call, Symbol::Grundy) ? known.value->value.small() : 0;
    Term equation = theory_.equation(user_call, highest);
    if (is_optimum_call(user_call)) equation = at_settled_optima(equation, known.uses);
    equations.push_back({equation, Lemma::Equation, user_call, user_call->args});
    add_value_lemmas(equation, equations);
    pending.insert(pending.end(), known.uses.begin(), known.uses.end());
  }
  return equations;
}

}  // namespace gameproof::smt
