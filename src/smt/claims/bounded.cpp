// Bounded model checking: by unrolling the equations at numbers, and by bit-blasting the induction.
#include "smt/claims/bounded.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/printed_proof.hpp"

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
      : workspace_(workspace), statement_(statement), fails_(statement.is_undefined || statement.is_false) {}

  Finding run(const Integer& up_to) {
    const auto unrolling = within_limits([&] {
      for (Integer range = std::min(up_to, Integer(first_range)); cover(range) && range < up_to;) {
        range = statement_.constants.empty() ? up_to : std::min(up_to, range * 2);
      }
    });
    if (unrolling.stop) result_.reason = unrolling.stop->what();
    return result_;
  }

 private:
  bool visit(const Values& values) {
    const Term instance = substitute(fails_, statement_.constants, workspace_.theory.store().numbers(values));
    const std::optional<Term> truth = workspace_.playout.evaluate(instance, workspace_.theory.budget().remaining() / 2);
    if (!truth) {
      result_.reason = "the equations cannot be unrolled" +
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
    for (; next_size_ <= (statement_.constants.empty() ? 0 : range); next_size_ += 1) {
      Values values;
      if (!for_each_in_shell(statement_.claim.variables, next_size_, values, [&] { return visit(values); }))
        return false;
    }
    const Purpose purpose = {statement_.claim.name + "_unrolled",
                             fmt::format("{} holds where no variable's absolute value exceeds {}.",
                                         statement_.claim.name, range.to_string()),
                             "Suppose that it fails at one of those values."};
    const auto proof = std::make_shared<PrintedProof>();
    if (!certify_by_equations(workspace_, workspace_.theory.store().any(instances_), purpose, proof->queries)) {
      result_.reason = "the unrolled equations are too hard for the solver";
      return false;
    }
    result_ = {.verdict = Verdict::Bounded, .method = Method::Unrolling, .range = range, .proof = proof};
    return true;
  }

  Workspace& workspace_;
  const Statement& statement_;
  Term fails_;
  Terms instances_;
  Integer next_size_ = 0;
  Finding result_;
};

Finding check_range(Workspace& workspace, const Statement& statement, const Integer& range) {
  Theory& theory = workspace.theory;
  Bounds bounds;
  Terms limits;
  for (std::size_t i = 0; i < statement.constants.size(); ++i) {
    const Term constant = statement.constants[i];
    bounds[constant] = {statement.claim.variables[i].is_signed ? -range : 0, range};
    limits.push_back(ge(constant, -range) && le(constant, range));
  }
  const Term is_inside = theory.store().all(limits);
  Finding finding = {.verdict = Verdict::Bounded, .method = Method::BitVectors, .range = range};
  const auto proof = std::make_shared<PrintedProof>();
  finding.proof = proof;
  for (const Term goal : {statement.is_undefined, statement.is_false}) {
    std::vector<Universal> universals = statement.facts;
    if (goal == statement.is_false) {
      const std::vector<Induction> options = inductions(theory, statement, is_inside);
      if (!options.empty()) universals.push_back(options[0].hypothesis);
    }
    InstantiationLoop loop(workspace, {statement.constants, is_inside && goal, universals}, bounds);
    if (statement.facts.empty() && goal == statement.is_false) loop.skip_level();
    const Conclusion conclusion = loop.run(deepest_bit_level);
    if (conclusion == Conclusion::Open) {
      return {.counterexample = loop.values().value_or(Values{}),
              .reason = fmt::format("bit-vectors do not settle the range up to {}", range.to_string())};
    }
    if (conclusion == Conclusion::Witnessed) {
      InstantiationLoop any(
          workspace,
          {statement.constants, is_inside && (statement.is_undefined || statement.is_false), statement.facts}, bounds);
      const bool is_smallest = any.minimise_from(loop.values().value_or(Values{}));
      finding = counterexample(workspace, statement, any.values().value_or(Values{}), is_smallest);
      finding.method = Method::BitVectors;
      return finding;
    }
    const Refutation& refutation = loop.refutation();
    const Purpose purpose = {statement.claim.name + (goal == statement.is_false ? "_in_bits" : "_is_defined_in_bits"),
                             fmt::format("{} has no least {} values up to {}.", statement.claim.name,
                                         goal == statement.is_false ? "false" : "undefined", range.to_string()),
                             "Suppose that it has. Every term has bits enough not to wrap around."};
    if (!certify(workspace, refutation, purpose, statement.wording, proof->queries)) {
      return {.reason = "the base cases are too hard for the solver"};
    }
    for (const Assertion& assertion : refutation.assertions) {
      const bool is_new = assertion.role == Role::Fact && std::ranges::count(finding.lemmas, assertion.fact) == 0;
      if (is_new) finding.lemmas.push_back(assertion.fact);
    }
  }
  return finding;
}

}  // namespace

Finding unroll_statement(Workspace& workspace, const Statement& statement, const Integer& up_to) {
  return Unroller(workspace, statement).run(up_to);
}

std::optional<Values> first_failure_if_near(Workspace& workspace, const Statement& statement, const Values& known) {
  const Integer most = magnitude(known);
  if (!most.is_small() || power(most + 1, known.size()) > most_scanned_values) return std::nullopt;
  const Term fails = statement.is_undefined || statement.is_false;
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
