#include "lists/summaries/runs.hpp"

#include "core/connectives.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/abstraction.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_runs = 3;
constexpr int longest_run = 1'000'000;

Values suspect(Session& session, const ExprPtr& formula, const Exprs& variables, std::size_t runs) {
  Terms& terms = session.terms;
  Bindings lists;
  Exprs unknowns;
  Exprs conditions;
  for (const ExprPtr& variable : variables) {
    if (variable->type != Type::List) unknowns.push_back(variable);
    Exprs parts;
    while (variable->type == Type::List && parts.size() < runs) {
      const Exprs run = terms.fresh(std::vector<Variable>{{"x", !terms.is_natural(*variable)}, {"n"}, {"i"}});
      parts.push_back(terms.quantify(Op::Collect, {run[2]}, make(Op::Less, {run[2], run[1]}), run[0]));
      unknowns.insert(unknowns.end(), {run[0], run[1]});
      conditions.push_back(terms.compare(Op::LessEqual, run[1], longest_run));
    }
    if (!parts.empty()) lists[variable->index] = make(Op::Concat, std::move(parts));
  }
  Abstraction abstraction(session, {});
  const ExprPtr claim = abstraction.abstract(terms.replace(formula, lists));
  const Attempt attempt = session.attempt(all_of(concatenated(conditions, abstraction.constraints())), claim, unknowns);
  if (attempt.proof) return {};

  auto unknown = unknowns.begin();
  const auto next = [&] { return session.value_in(attempt.counterexample, *unknown++).value(); };
  return mapped(variables, [&](const ExprPtr& variable) {
    if (variable->type != Type::List) return next();
    Values members;
    for (std::size_t run = 0; run < runs; ++run) {
      const Integer member = next();
      members.insert(members.end(), static_cast<std::size_t>(next().small()), member);
    }
    return List(std::move(members)).boxed();
  });
}

}  // namespace

Values suspect_runs(Session& session, const ExprPtr& formula, const Exprs& variables) {
  try {
    for (std::size_t runs = 1; runs <= most_runs; ++runs) {
      if (Values values = suspect(session, formula, variables, runs); !values.empty()) return values;
    }
  } catch (const Exposure&) {  // A first or last member of a run that may be empty.
  } catch (const NoProof&) {
  }
  return {};
}

}  // namespace gameproof::lists
