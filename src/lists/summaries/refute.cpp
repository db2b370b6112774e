// The hypotheses become a claim about summaries. A counterexample to that claim may have summaries that no list has;
// then an invariant that rules them out is found and proved, and the provers are asked again.
#include "lists/summaries/refute.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/hypotheses.hpp"
#include "lists/summaries/invariants.hpp"
#include "lists/summaries/witnesses.hpp"
#include "lists/terms/domains.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_cases = 96;
constexpr std::size_t draws_for_a_model = 150;
constexpr std::size_t most_rounds = 40;
constexpr std::size_t most_quoted_summaries = 4;

bool has_xor(const ExprPtr& formula) {
  return contains(*formula, [](const Expr& node) { return node.op == Op::Xor; });
}

class Refuter {
 public:
  explicit Refuter(Session& session) : session_(session), terms_(session.terms) {}

  Argument run(const Exprs& given) {
    if (++cases_ > most_cases) throw NoProof("it falls into too many cases for the list prover");
    const Exprs hypotheses = normalised(terms_, given);
    Abstraction abstraction(session_, equally_long(hypotheses));
    Exprs premises;
    std::optional<std::string> omission;  // Why the first hypothesis that is left out has no summaries.
    for (std::size_t i = 0; i < hypotheses.size(); ++i) {
      const Exprs cases = cases_of(hypotheses[i]);
      if (std::ranges::any_of(cases, fixes_a_list)) return by_cases(hypotheses, i, cases);
      std::optional<Exposure> exposure;
      try {
        premises.push_back(abstraction.assume(hypotheses[i]));
        if (is_false(*premises.back())) return {};
        continue;
      } catch (const Exposure& asked) {
        exposure = asked;
      } catch (const NoProof& failure) {
        if (!omission) omission = failure.what();
      }
      if (exposure) return by_first_or_last(hypotheses, *exposure);
      if (const ExprPtr witness = witnessed(terms_, hypotheses[i])) return by_cases(hypotheses, i, {witness});
      if (!cases.empty()) return by_cases(hypotheses, i, cases);
      // To leave a hypothesis out can only make the others harder to refute.
    }
    // A hypothesis that was left out may tell the twins apart.
    if (const auto twins = omission ? std::nullopt : abstraction.twins()) {
      const Argument merged = run(replaced(terms_, hypotheses, bindings_of({twins->second}, {make(Op::List, {})})));
      return merged.empty() ? merged : concatenated({ProofStep{.inference = Inference::OrderFree}}, merged);
    }
    require_no_small_model(hypotheses);
    return by_summaries(abstraction, std::move(premises), omission);
  }

 private:
  /// Many attempts are simply false, and no invariant need be sought for those.
  void require_no_small_model(const Exprs& hypotheses) {
    const ExprPtr whole = all_of(hypotheses);
    const auto is_dear = [](const Expr& node) {
      return is_game_query(node.op) || node.op == Op::Exists || node.op == Op::Forall;
    };
    if (contains(*whole, is_dear)) return;
    const Exprs variables = free_variables({whole});
    const ExprPtr prepared = session_.prepare(whole, variables);
    Sampler sampler({});
    for (std::size_t draw = 0; draw < draws_for_a_model; ++draw) {
      const Values values = sampler.values(terms_, variables);
      if (session_.evaluate(prepared, values) == 0) continue;
      throw NoProof("that is not so at " + gameproof::describe(terms_.close(whole, variables).variables, values));
    }
  }

  Argument by_cases(Exprs hypotheses, std::size_t index, const Exprs& cases) {
    Argument argument;
    for (const ExprPtr& one : cases) {
      hypotheses[index] = one;
      append(argument, run(hypotheses));
    }
    if (!argument.empty()) argument.insert(argument.begin(), ProofStep{.inference = Inference::Cases});
    return argument;
  }

  Argument by_first_or_last(const Exprs& hypotheses, const Exposure& exposure) {
    Bindings empty;
    Bindings longer;
    for (const ExprPtr& list : exposure.lists) {
      const ExprPtr rest = terms_.fresh(terms_.declared(*list));
      const ExprPtr member = singleton(terms_.fresh({.name = "x", .is_signed = !terms_.is_natural(*list)}));
      empty[list->index] = make(Op::List, {});
      longer[list->index] = make(Op::Concat, exposure.is_at_front ? Exprs{member, rest} : Exprs{rest, member});
    }
    Exprs rests = replaced(terms_, hypotheses, longer);
    const auto rest_of = [&](const ExprPtr& list) { return longer[list->index]->args[exposure.is_at_front ? 1 : 0]; };
    for (std::size_t i = 1; i < exposure.lists.size(); ++i) {
      rests.push_back(make(Op::Equal, {length_of(rest_of(exposure.lists[0])), length_of(rest_of(exposure.lists[i]))}));
    }
    Argument argument = run(replaced(terms_, hypotheses, empty));
    append(argument, run(rests));
    if (!argument.empty()) argument.insert(argument.begin(), ProofStep{.inference = Inference::EmptyOrNot});
    return argument;
  }

  Argument by_summaries(Abstraction& abstraction, Exprs premises, const std::optional<std::string>& omission) {
    Argument argument;
    const auto assume = [&](const Instance& instance) {
      premises.push_back(abstraction.abstract(instance.formula));
      append(argument, instance.invariant->proof);
    };
    std::deque<InvariantFinder> finders;
    Exprs watched;
    for (std::size_t strand = 0; strand < abstraction.strands().size(); ++strand) {
      finders.emplace_back(session_, abstraction, strand);
      watched = concatenated(std::move(watched), finders.back().arguments());
    }
    for (InvariantFinder& finder : finders) std::ranges::for_each(finder.recall(), assume);

    const auto learn = [&](const Model& model) {
      for (InvariantFinder& finder : finders) {
        const std::optional<Instance> found = finder.exclude(model);
        if (!found) continue;
        assume(*found);
        for (InvariantFinder& other : finders) std::ranges::for_each(other.recall(), assume);
        return true;
      }
      return false;
    };
    std::vector<Witness> witnesses = witnesses_of(terms_, abstraction);
    for (const Witness& witness : witnesses) watched.push_back(witness.exists);
    // Each witness is a further variable, which the automata pay dearly for.
    const bool prefers_invariants =
        std::ranges::any_of(concatenated(premises, mapped(witnesses, &Witness::condition)), has_xor);
    for (std::size_t round = 0;; ++round) {
      const ExprPtr premise = all_of(concatenated(abstraction.constraints(), premises));
      Attempt attempt = session_.attempt(premise, make_truth(false), watched);
      if (attempt.proof) return concatenated(std::move(argument), {std::move(*attempt.proof)});
      const Model& model = attempt.counterexample;
      const bool goes_on = round < most_rounds && ((prefers_invariants && learn(model)) ||
                                                   call_witnesses(witnesses, model, premises, argument) ||
                                                   (!prefers_invariants && learn(model)));
      if (!goes_on) throw NoProof(omission ? *omission : describe(abstraction, model));
    }
  }

  /// Assumes those that the model promises. False if there is none.
  bool call_witnesses(std::vector<Witness>& witnesses, const Model& model, Exprs& premises, Argument& argument) {
    const std::size_t called = std::erase_if(witnesses, [&](const Witness& witness) {
      if (session_.value_in(model, witness.exists) != Integer(1)) return false;
      premises.push_back(implication(witness.exists, witness.condition));
      return true;
    });
    if (called > 0) argument.push_back({.inference = Inference::Witness});
    return called > 0;
  }

  std::string describe(const Abstraction& abstraction, const Model& model) {
    std::vector<std::string> values;
    for (const Summary& summary : abstraction.summaries()) {
      const std::optional<Integer> value = session_.value_in(model, summary.variable);
      if (value) values.push_back(session_.quoted(abstraction.restore(summary.variable)) + " is " + value->to_string());
    }
    if (values.empty()) return "what is known of its terms does not suffice";
    return "no invariant was found that rules out the case where " + listed(values, most_quoted_summaries);
  }

  Session& session_;
  Terms& terms_;
  std::size_t cases_ = 0;
};

/// A recursive def may be used as a total function once its body is defined wherever its own calls are.
Argument show_total(Session& session, DefinitionId id) {
  const Definition& definition = session.module.definitions[id];
  Terms& terms = session.terms;
  const Exprs args = terms.fresh(definition.variables);
  const ExprPtr range = admits(terms, definition, args);
  const ProofStep heading =
      session.line(Inference::Definedness, "`" + definition.name + "` is defined on its whole range.");
  if (needs_lists(session.module, {Declaration::Kind::Definition, id})) {
    return under(heading, show_defined(session, terms.open(definition.body, args), {range}));
  }
  const ExprPtr call = make_call(id, definition.type, args);
  Attempt attempt =
      session.attempt_as_written(range, make(call->type == Type::Truth ? Op::Iff : Op::Equal, {call, call}));
  if (!attempt.proof) throw NoProof("`" + definition.name + "` may be undefined within its range");
  return under(heading, {std::move(*attempt.proof)});
}

/// Empty unless the node is the first call of a recursive def.
Argument show_total_once(Session& session, const Expr& node) {
  if (node.op != Op::Call || !session.module.definitions[node.index].is_recursive) return {};
  if (session.total_definitions.contains(node.index) || !session.open_definitions.insert(node.index).second) return {};
  try {
    Argument argument = show_total(session, node.index);
    session.total_definitions.insert(node.index);
    return argument;
  } catch (const NoProof&) {
    session.open_definitions.erase(node.index);
    throw;
  }
}

}  // namespace

Argument refute(Session& session, const Exprs& hypotheses) {
  const auto expand_one = [&](const ExprPtr& formula) { return expand(session.module, session.terms, formula); };
  const Exprs expanded = mapped(hypotheses, expand_one);
  return Refuter(session).run(concatenated(expanded, members_below_mex(expanded)));
}

Argument show_definitions_total(Session& session, const Exprs& formulas) {
  Argument argument;
  for_each_node(*make(Op::And, formulas), [&](const Expr& node) {
    try {
      append(argument, show_total_once(session, node));
    } catch (const NoProof&) {  // Its calls are then left as they are.
    }
  });
  return argument;
}

Argument refute(Session& session, const Exprs& hypotheses, ProofStep heading) {
  Argument parts = refute(session, hypotheses);
  return parts.empty() ? parts : under(std::move(heading), std::move(parts));
}

Argument show_defined(Session& session, const ExprPtr& formula, const Exprs& path) {
  Terms& terms = session.terms;
  Argument argument;
  for_each_reached(session.module, terms, formula, path, [&](const ExprPtr& node, const Exprs& reached) {
    const bool must_be_finite = node->op == Op::Count || node->op == Op::Sum || node->op == Op::Collect;
    if (must_be_finite && !has_finite_range(terms, *node)) {
      throw NoProof("the list prover sees no end to the range of " + session.quoted(node));
    }
    append(argument, show_total_once(session, *node));
    const ExprPtr domain = expand(session.module, terms, domain_of(session.module, terms, *node));
    const Exprs known = conjuncts(expand(session.module, terms, all_of(reached)));
    if (std::ranges::all_of(conjuncts(domain), [&](const ExprPtr& part) { return has_alike(known, *part); })) return;
    try {
      append(argument, refute(session, concatenated(reached, {negation(domain)}),
                              session.line(Inference::Definedness, "{} is defined wherever it is reached.", node)));
    } catch (const NoProof&) {
      throw NoProof(session.quoted(node) + " may be undefined");
    }
  });
  return argument;
}

}  // namespace gameproof::lists
