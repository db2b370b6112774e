#include "lists/summaries/invariants.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/list.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t first_samples = 400;
constexpr std::size_t samples_near_a_model = 24;
constexpr std::size_t most_guesses = 10;
constexpr std::size_t most_joint_clauses = 4;
constexpr std::size_t most_recalled_parameters = 2;

/// Whether all the lists in `expr` stand within these folds.
bool has_only(const Expr& expr, const Exprs& folds) {
  if (has_alike(folds, expr)) return true;
  const auto is_covered = [&](const ExprPtr& arg) { return has_only(*arg, folds); };
  return expr.type != Type::List && std::ranges::all_of(expr.args, is_covered);
}

}  // namespace

InvariantFinder::InvariantFinder(Session& session, const Abstraction& abstraction, std::size_t strand)
    : session_(session),
      terms_(session.terms),
      strand_(abstraction.strands()[strand]),
      vocabulary_(vocabulary_of(terms_, abstraction, strand)),
      folds_(mapped(vocabulary_.summaries, &Summary::term)),
      sampler_(folds_) {}

bool InvariantFinder::speaks_of_summaries(const ExprPtr& formula) const { return has_only(*formula, folds_); }

Instance InvariantFinder::instance_of(const Invariant& invariant, const ExprPtr& general) {
  known_.push_back({&invariant, general});
  return {&invariant, terms_.replace(general, bindings_of(vocabulary_.parameters, vocabulary_.arguments))};
}

std::vector<Instance> InvariantFinder::recall() {
  std::vector<Instance> found;
  for (const Invariant& invariant : session_.invariants) {
    if (invariant.lists.size() != strand_.lists.size() || invariant.parameters.size() > most_recalled_parameters)
      continue;
    Exprs chosen = strand_.lists;
    recall(invariant, chosen, found);
  }
  return found;
}

/// Tries each way to give the invariant's remaining parameters those of this strand.
void InvariantFinder::recall(const Invariant& invariant, Exprs& chosen, std::vector<Instance>& found) {
  const Exprs variables = concatenated(invariant.lists, invariant.parameters);
  if (chosen.size() < variables.size()) {
    for (const ExprPtr& parameter : vocabulary_.parameters) {
      chosen.push_back(parameter);
      recall(invariant, chosen, found);
      chosen.pop_back();
    }
    return;
  }
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (terms_.is_natural(*variables[i]) && !terms_.is_natural(*chosen[i])) return;
  }
  const ExprPtr general = terms_.replace(invariant.formula, bindings_of(variables, chosen));
  const auto is_same = [&](const Instance& known) { return alike(*known.formula, *general); };
  if (speaks_of_summaries(general) && std::ranges::none_of(known_, is_same))
    found.push_back(instance_of(invariant, general));
}

/// Parameters are often members or summaries, as in `x == max(h)`, so they are often drawn from those.
void InvariantFinder::add_samples(std::size_t count, const State& near) {
  const std::size_t lists = strand_.lists.size();
  Values hints;
  for (const std::optional<Integer>& value : near) {
    if (value) hints.push_back(*value);
  }
  for (std::size_t sample = 0; sample < count; ++sample) {
    sampler_.rescale();
    const std::size_t length = sampler_.length();
    Values inputs;
    Values seen;
    for (const ExprPtr& list : strand_.lists) {
      const bool is_signed = !terms_.is_natural(*list);
      Values members = List::unboxed(sampler_.list(is_signed, length)).to_values();
      for (Integer& member : members) {
        if (hints.empty() || sampler_.below(2) == 0) continue;
        member = hints[sampler_.below(hints.size())];
        if (!is_signed) member = abs(member);
      }
      seen = concatenated(std::move(seen), members);
      inputs.push_back(List(std::move(members)).boxed());
    }
    for (const ExprPtr& parameter : vocabulary_.parameters) {
      const bool is_signed = !terms_.is_natural(*parameter);
      Integer value =
          !seen.empty() && sampler_.below(2) == 0 ? seen[sampler_.below(seen.size())] : sampler_.number(is_signed);
      if (!near.empty()) value = near[folds_.size() + inputs.size() - lists].value_or(value);
      seen.push_back(value);
      inputs.push_back(is_signed ? value : abs(value));
    }
    State state;
    for (const ExprPtr& fold : prepared_) state.emplace_back(session_.evaluate(fold, inputs));
    state.insert(state.end(), inputs.begin() + std::ssize(strand_.lists), inputs.end());
    guesser_->add_sample(state);
  }
}

std::optional<Instance> InvariantFinder::exclude(const Model& model) {
  if (folds_.empty()) return std::nullopt;
  const Exprs summaries = mapped(vocabulary_.summaries, &Summary::variable);
  const auto value = [&](const ExprPtr& term) { return session_.value_in(model, term); };
  const State state = mapped(concatenated(summaries, vocabulary_.arguments), value);
  if (!guesser_) {
    const Exprs inputs = concatenated(strand_.lists, vocabulary_.parameters);
    prepared_ = mapped(folds_, [&](const ExprPtr& fold) { return session_.prepare(fold, inputs); });
    guesser_.emplace(session_, vocabulary_.columns(), atoms_of(terms_, strand_, vocabulary_));
    add_samples(first_samples, {});
  }
  add_samples(samples_near_a_model, state);

  Exprs clauses;
  State unwanted = state;
  State reached;
  for (std::size_t guess = 0; guess < most_guesses; ++guess) {
    const ExprPtr clause = clauses.size() < most_joint_clauses ? guesser_->exclude(unwanted) : nullptr;
    if (!clause && clauses.empty()) break;
    if (!clause || has_alike(clauses, *clause)) {
      // Nothing rules out the state from which the step fails, so the state that it leads to probably occurs.
      guesser_->add_sample(reached);
      clauses.clear();
      unwanted = state;
      continue;
    }
    clauses.push_back(clause);
    const ExprPtr general = terms_.replace(all_of(clauses), bindings_of(summaries, folds_));
    TraceStep trace(session_.budget, "invariant");
    std::optional<Failure> failure;
    try {
      failure = prove(general);
    } catch (const Unsettled&) {
      trace.set_result("unsettled");
      break;  // Another strand, or a witness, may still serve.
    }
    if (trace.is_traced())
      trace.set_result((failure ? "not inductive: " : "proved: ") +
                       language::print(session_.module, *terms_.close(general).expr));
    if (!failure) return instance_of(session_.invariants.back(), general);
    unwanted = std::move(failure->before);
    reached = std::move(failure->after);
  }
  return std::nullopt;
}

/// Adds the guess to the session's invariants if it is proved.
std::optional<InvariantFinder::Failure> InvariantFinder::prove(const ExprPtr& guess) {
  // A def reads a list from its front. Places count from there too, and so stay as they are if it grows at its end.
  const bool grows_at_front =
      contains(*guess, [](const Expr& node) { return node.op == Op::Call && mentions_list(node); });
  Bindings empty;
  Bindings longer;
  for (std::size_t i = 0; i < strand_.lists.size(); ++i) {
    const ExprPtr& list = strand_.lists[i];
    const ExprPtr member = singleton(terms_.fresh(terms_.declared(*strand_.members[i])));
    empty[list->index] = make(Op::List, {});
    longer[list->index] = make(Op::Concat, grows_at_front ? Exprs{member, list} : Exprs{list, member});
  }
  const Exprs used = filtered(folds_, [&](const ExprPtr& fold) {
    return contains(*guess, [&](const Expr& node) { return alike(node, *fold); });
  });
  Abstraction abstraction(session_, {strand_.lists});
  const auto state_in = [&](const Model& model, const Bindings& lists) {
    return mapped(concatenated(folds_, vocabulary_.parameters), [&](const ExprPtr& term) {
      return session_.value_in(model, abstraction.abstract(terms_.replace(term, lists)));
    });
  };
  Argument proof;
  Exprs hypotheses = {abstraction.abstract(guess)};
  for (const Instance& known : known_) {
    if (!has_only(*known.formula, used)) continue;
    hypotheses.push_back(abstraction.abstract(known.formula));
    for (ProofStep step : known.invariant->proof) {
      step.text.clear();
      proof.push_back(std::move(step));
    }
  }
  const ExprPtr start = abstraction.abstract(terms_.replace(guess, empty));
  const ExprPtr step = implication(all_of(hypotheses), abstraction.abstract(terms_.replace(guess, longer)));
  const Exprs watched = mapped(used, [&](const ExprPtr& fold) { return abstraction.abstract(fold); });
  Attempt attempt = session_.attempt(all_of(abstraction.constraints()), all_of({start, step}), watched);
  if (!attempt.proof) {
    const Model& model = attempt.counterexample;
    if (session_.value_in(model, start) == Integer()) return Failure{state_in(model, empty), state_in(model, empty)};
    return Failure{state_in(model, {}), state_in(model, longer)};
  }
  ProofStep line = session_.line(Inference::ListInduction, "{} holds of `[]`, and one more member keeps it.", guess);
  line.claim = attempt.proof->claim;
  line.proof = attempt.proof->proof;
  line.lemmas = std::move(attempt.proof->lemmas);
  line.legend = attempt.proof->legend;
  proof.push_back(std::move(line));
  const Exprs parameters =
      filtered(vocabulary_.parameters, [&](const ExprPtr& one) { return mentions_any(guess, {one}); });
  session_.invariants.push_back({strand_.lists, parameters, guess, std::move(proof)});
  return std::nullopt;
}

}  // namespace gameproof::lists
