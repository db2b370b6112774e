// Bounded model checking: by unrolling the equations at numbers, and by bit-blasting the induction.
#include "smt/claims/bounded.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "smt/proof/proof.hpp"

namespace gameproof::smt {
namespace {

constexpr int first_range = 16;
constexpr int most_scanned_values = 500;
constexpr Work effort_per_value = 5 * work_per_millisecond;
constexpr std::size_t deepest_bit_level = 3;
/// Few enough bits that a variable can stand in an exponent.
constexpr unsigned narrow_bits = 6;

/// Visits the values whose greatest absolute value is `size`, in lexicographic order, while `visit` says to go on.
bool for_each_in_shell(const std::vector<Variable>& variables, const Integer& size, Values& values,
                       const std::function<bool()>& visit) {
  if (values.size() == variables.size()) return magnitude(values) != size || visit();
  const bool must_reach = values.size() + 1 == variables.size() && magnitude(values) < size;
  const bool is_signed = variables[values.size()].is_signed;
  for (Integer value = is_signed ? -size : must_reach ? size : 0; value <= size; value += must_reach ? size * 2 : 1) {
    values.push_back(value);
    if (!for_each_in_shell(variables, size, values, visit)) return false;
    values.pop_back();
  }
  return true;
}

class Unroller {
 public:
  Unroller(Workspace& workspace, const Statement& statement)
      : workspace_(workspace), statement_(statement), fails_(statement.fails()) {}

  Finding run(const Integer& up_to) {
    const auto unrolling = within_limits([&] {
      for (Integer range = std::min(up_to, Integer(first_range)); cover(range) && range < up_to;) {
        range = statement_.constants.empty() ? up_to : std::min(up_to, range * 2);
      }
    });
    if (unrolling.stop) {
      result_.reason = unrolling.stop->what();
      result_.limit = unrolling.stop->limit();
    }
    if (result_.verdict == Verdict::Bounded) result_.proof = std::make_shared<SmtProof>(Derivation{{step_}});
    return result_;
  }

 private:
  bool visit(const Values& values) {
    const Term instance = substitute(fails_, statement_.constants, workspace_.theory.store().numbers(values));
    const std::optional<Term> truth = workspace_.evaluate_needed(instance, workspace_.theory.budget().remaining() / 2);
    if (!truth) {
      result_.reason = "the equations could not be unrolled" +
                       (values.empty() ? "" : " at " + describe(statement_.claim.variables, values));
    } else if (is_true(*truth)) {
      result_ = counterexample(workspace_, statement_, values, true);
      result_.method = Method::Unrolling;
    } else if (!is_false(instance)) {
      instances_.push_back(instance);
    }
    return truth && is_false(*truth);
  }

  bool cover(const Integer& range) {
    const TraceStep step(workspace_.theory.budget(), "unroll up to " + range.to_string());
    for (; next_size_ <= (statement_.constants.empty() ? 0 : range); next_size_ += 1) {
      Values values;
      if (!for_each_in_shell(statement_.claim.variables, next_size_, values, [&] { return visit(values); }))
        return false;
    }
    std::optional<Refutation> refutation = refute_by_equations(workspace_, workspace_.theory.store().any(instances_));
    if (!refutation) {
      result_.reason = "the solver did not confirm the unrolled equations";
      return false;
    }
    step_ = {statement_.declaration(), Property::Holds, std::move(*refutation), {}, range};
    result_ = {.verdict = Verdict::Bounded, .method = Method::Unrolling, .range = range};
    return true;
  }

  Workspace& workspace_;
  const Statement& statement_;
  Term fails_;
  Terms instances_;
  Integer next_size_ = 0;
  Finding result_;
  ProofStep step_;  // For the range of the result.
};

/// The smallest counterexample in the range, given one.
Finding refute_in_bits(Workspace& workspace, const Statement& statement, Term is_inside, const Encoding& encoding,
                       const Values& found) {
  const Term fails = is_inside && statement.fails();
  InstantiationLoop loop(workspace, {"counterexample in bits", statement.constants, fails, statement.facts}, encoding);
  const bool is_smallest = loop.minimise_from(found);
  Finding finding = counterexample(workspace, statement, loop.values().value_or(found), is_smallest);
  finding.method = Method::BitVectors;
  return finding;
}

Finding check_range(Workspace& workspace, const Statement& statement, const Integer& range) {
  Encoding encoding = {Logic::BitVectors};
  Terms limits;
  for (std::size_t i = 0; i < statement.constants.size(); ++i) {
    encoding.bounds.push_back({statement.claim.variables[i].is_signed ? -range : 0, range});
    limits.push_back(ge(statement.constants[i], -range) && le(statement.constants[i], range));
  }
  const Term is_inside = workspace.theory.store().all(limits);
  Derivation derivation;
  for (const Property property : {Property::IsDefined, Property::Holds}) {
    const bool is_main = property == Property::Holds;
    const std::string name = fmt::format("{} in {} bits", is_main ? "claim" : "definedness", range.bit_length());
    Problem problem = {name, statement.constants, is_inside && (is_main ? statement.is_false : statement.is_undefined),
                       statement.facts};
    const std::vector<Induction> options =
        is_main ? inductions(workspace.theory, statement, is_inside) : std::vector<Induction>{};
    if (!options.empty()) problem.universals.push_back(options[0].hypothesis);
    InstantiationLoop loop(workspace, std::move(problem), encoding);
    if (is_main && statement.facts.empty()) loop.skip_level();
    const Conclusion conclusion = loop.run(deepest_bit_level);
    const Values values = loop.values().value_or(Values{});
    if (conclusion == Conclusion::Witnessed) return refute_in_bits(workspace, statement, is_inside, encoding, values);
    if (conclusion == Conclusion::Open) {
      return {.counterexample = values,
              .reason = fmt::format("bit-vectors did not settle the range up to {}", range.to_string())};
    }
    const Terms measure = loop.refutation().uses(Lemma::Hypothesis) ? options[0].measure : Terms{};
    std::optional<ProofStep> step =
        complete(workspace, {statement.declaration(), property, loop.refutation(), measure, range});
    if (!step) return {.reason = "the solver did not confirm the base cases"};
    derivation.steps.push_back(std::move(*step));
  }
  return {.verdict = Verdict::Bounded,
          .method = Method::BitVectors,
          .range = range,
          .lemmas = derivation.lemmas(),
          .proof = std::make_shared<SmtProof>(derivation)};
}

}  // namespace

Finding unroll_statement(Workspace& workspace, const Statement& statement, const Integer& up_to) {
  return Unroller(workspace, statement).run(up_to);
}

std::optional<Values> first_failure_if_near(Workspace& workspace, const Statement& statement, const Values& known) {
  const Integer most = magnitude(known);
  if (!most.is_small() || power(most + 1, known.size()) > most_scanned_values) return std::nullopt;
  const Term fails = statement.fails();
  for (Integer size = 0; size <= most; size += 1) {
    Values values;
    std::optional<Term> truth;
    const auto holds = [&] {
      const Term instance = substitute(fails, statement.constants, workspace.theory.store().numbers(values));
      truth = workspace.playout.evaluate(instance, effort_per_value);
      return truth && is_false(*truth);
    };
    if (!for_each_in_shell(statement.claim.variables, size, values, holds))
      return truth ? std::optional(values) : std::nullopt;
  }
  return std::nullopt;
}

Finding check_in_bit_vectors(Workspace& workspace, const Statement& statement, unsigned bits) {
  Finding finding = check_range(workspace, statement, power(2, bits) - 1);
  if (finding.verdict != Verdict::Unknown || bits <= narrow_bits || !finding.counterexample.empty()) return finding;
  Finding narrower = check_range(workspace, statement, power(2, narrow_bits) - 1);
  return narrower.verdict == Verdict::Unknown ? finding : narrower;
}

}  // namespace gameproof::smt
