#include "smt/proof/certificate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "language/printer.hpp"
#include "smt/proof/proof.hpp"
#include "smt/solver/polynomial_script.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_listed_base_cases = 20;

std::vector<ScriptLine> lines_of(const Refutation& query, const std::vector<std::string>& comments) {
  std::vector<ScriptLine> lines = {{query.goal}};
  for (const Instance& instance : query.instances) {
    ScriptLine& line = lines.emplace_back(ScriptLine{instance.formula});
    if (instance.lemma != Lemma::Witness || query.encoding.logic != Logic::BitVectors) continue;
    line.witnesses = instance.arguments;
    line.witnessed = substitute(instance.subject[0], instance.subject->bound, instance.arguments);
  }
  for (std::size_t i = 0; i < comments.size(); ++i) lines[i].comment = comments[i];
  return lines;
}

/// A lemma's name, and a sentence on an instance in which {0} is the subject and {1} is " at ARGUMENTS".
struct Citation {
  std::string name;
  const char* sentence;
};

Citation citation(const Instance& instance) {
  const auto of_subject = [&](const char* suffix) {
    return std::string(facts_of(instance.subject->function.symbol).name) + suffix;
  };
  switch (instance.lemma) {
    case Lemma::Equation: return {of_subject("_equation"), "The equation of {0}."};
    case Lemma::SmallerValue: return {"smaller_value", "Some option has each value below {0}, here{1}."};
    case Lemma::OptionCount: return {"option_count", "{0} is at most the number of options."};
    case Lemma::GrundyAndWin: return {"grundy_and_win", "{0} is not negative, and is 0 just if the position loses."};
    case Lemma::Exclusion: return {"win_excludes_lose", "No position both wins and loses, here{1}."};
    case Lemma::RemotenessParity: return {"remoteness_parity", "The parity of {0} tells who makes the last move."};
    case Lemma::ZeroLength: return {"zero_length", "{0} is 0 just where there is no move."};
    case Lemma::LengthOrder: return {"length_order", "{0} lies between the shortest and the longest play."};
    case Lemma::NotNegative: return {"not_negative", "{0} is not negative."};
    case Lemma::WithinArgument: return {"within_argument", "{0} lies between 0 and the argument that bounds it."};
    case Lemma::Symmetry: return {"symmetry", "{0} is the same{1}."};
    case Lemma::Claim: return {"claim", "The proved claim {0}{1}."};
    case Lemma::Hypothesis: return {"hypothesis", "The induction hypothesis{1}, if that is smaller."};
    case Lemma::Witness: return {"witness", "This atom stands for: {0}. If it holds, it has a witness."};
    case Lemma::Introduction: return {"introduction", "If its body holds{1}, then: {0}."};
    case Lemma::Axiom: return {std::string(instance.axiom->name), "A property of {0}: the axiom{1}."};
    case Lemma::Value: return {of_subject("_value"), "The value of {0}{1}."};
    case Lemma::SumRange: return {"sum_range", "The range of {0}."};
    case Lemma::SumStep: return {"sum_step", "Splitting off the last term of {0},{1}."};
    case Lemma::SmallCount: return {"small_count", "When {0} is at least 1, and at least 2."};
    case Lemma::RealArithmetic:
      return {"real_arithmetic", "Not even real numbers meet all these, as another file shows."};
    case Lemma::BaseCase: break;
  }
  return {"base_case", "Not{1}: that is a base case, which the equations settle."};
}

std::string comment_on(const Instance& instance, const Module& module, const Wording& wording) {
  std::string subject = instance.subject == Term() ? "" : wording.text(instance.subject);
  if (instance.lemma == Lemma::Claim) subject = module.claims[instance.claim].name;
  const std::string at = instance.arguments.empty() ? "" : " at " + wording.tuple(instance.arguments);
  const Citation cited = citation(instance);
  return fmt::format("[{}] {}", cited.name, fmt::format(fmt::runtime(cited.sentence), subject, at));
}

/// The author's own `decreases`, if the step uses that.
std::string print_measure(const Module& module, const ProofStep& step) {
  const auto [kind, index] = step.subject;
  Exprs written;
  if (kind == Declaration::Kind::Game) written = module.games[index].decreases;
  if (kind == Declaration::Kind::Definition) written = module.definitions[index].decreases;
  if (written.empty() || step.measure.empty()) return Wording(module, step.subject).list(step.measure);
  return joined(mapped(written, [&](const ExprPtr& expr) { return language::print(module, *expr); }));
}

/// The name and meaning of an obligation, and what its goal says.
struct Purpose {
  std::string name;
  std::string meaning;
  std::string goal;
};

Purpose purpose_in_range(const std::string& name, const ProofStep& step, const std::string& range) {
  if (step.refutation.encoding.logic != Logic::BitVectors) {
    return {name + "_unrolled", fmt::format("{} holds where no variable's absolute value exceeds {}.", name, range),
            "Suppose that it fails at one of those values."};
  }
  const bool holds = step.property == Property::Holds;
  return {name + (holds ? "_in_bits" : "_is_defined_in_bits"),
          fmt::format("{} has no least {} values up to {}.", name, holds ? "false" : "undefined", range),
          "Suppose that it has. Every term has bits enough not to wrap around."};
}

Purpose purpose_of(const Module& module, const ProofStep& step) {
  const Head& head = module.head(step.subject);
  const std::string& name = head.name;
  if (step.range) return purpose_in_range(name, step, step.range->to_string());
  const std::string measure = print_measure(module, step);
  const char* transition = step.subject.kind == Declaration::Kind::Game ? "move" : "recursive call";
  switch (step.property) {
    case Property::Holds:
      if (measure.empty())
        return {name, name + " follows from the rules and the lemmas.", "Suppose that the claim fails here."};
      return {name + "_step", fmt::format("{} has no counterexample at which {} is least.", name, measure),
              "Suppose that the claim fails here, and holds wherever the measure is smaller."};
    case Property::IsDefined: {
      std::string how = measure.empty() ? "" : ", by induction on " + measure;
      if (step.subject.kind == Declaration::Kind::Definition) how = ", if its own calls are";
      return {name + "_is_defined",
              fmt::format("Every term of {} is defined wherever its guards let it be reached{}.", name, how),
              "Suppose that one is not."};
    }
    case Property::Ends:
      return {name + "_ends",
              fmt::format("Every {} of {} lowers {}, which is not negative before it.", transition, name, measure),
              fmt::format("Suppose that some {} does not.", transition)};
    case Property::HasFiniteOptions:
      if (has_scores(module.games[step.subject.index])) {
        return {name + "_has_finitely_many_options",
                "A bound that depends on the position alone holds for each move's target and score, or its parameters.",
                "Suppose that a move exceeds both bounds."};
      }
      return {name + "_has_finitely_many_options",
              "A bound that depends on the position alone holds for each move's target or parameters.",
              "Suppose that a move exceeds both bounds."};
    case Property::IsWellFormed:
      return {name + "_is_well_formed",
              fmt::format("The rules of {} are defined, give finitely many options, and lower {}.", name, measure),
              "Suppose that a rule is undefined, an option is out of bounds, or a move keeps the measure."};
    case Property::IsNotNegative:
      return {name + "_is_not_negative", name + " is not negative if its own calls are not.",
              "Suppose that its body is negative."};
    case Property::IsWithinArgument:
      return {name + "_is_within_its_argument",
              fmt::format("{} lies between 0 and {} if its own calls do.", name, head.variables[step.argument].name),
              "Suppose that its body does not."};
    case Property::IsSymmetric: break;
  }
  const std::string& first = head.variables[step.exchange.first].name;
  const std::string& second = head.variables[step.exchange.second].name;
  const Game& game = module.games[step.subject.index];
  const char* more = has_named_endings(game) || has_scores(game) ? " It keeps the endings and the scores." : "";
  return {fmt::format("{}_is_symmetric_in_{}_{}", name, first, second),
          fmt::format("Exchanging {} and {} maps the positions of {} to positions, and moves to moves.{}", first,
                      second, name, more),
          "Suppose that a position or a move has no such image."};
}

Purpose purpose_of_base_cases(const Purpose& main, const Refutation& refutation, const Wording& wording) {
  const auto points = mapped(refutation.base_points(), [&](const Terms& point) { return wording.tuple(point); });
  return {main.name + "_base_cases",
          fmt::format("The base cases that {} leaves out, {} = {}, follow from the equations.", main.name,
                      wording.tuple(refutation.constants), listed(points, most_listed_base_cases)),
          "Suppose that one of them fails."};
}

void add_obligations(const Module& module, const ProofStep& step, std::vector<Obligation>& obligations) {
  const Wording wording(module, step.subject);
  const auto add = [&](const Refutation& refutation, Purpose purpose) {
    if (is_false(refutation.goal)) return;
    std::vector<std::string> comments = {"[goal] " + purpose.goal};
    for (const Instance& instance : refutation.instances) comments.push_back(comment_on(instance, module, wording));
    const std::optional<Script> script = write_script(module, refutation, comments);
    if (!script) throw InternalFault("a query that the solver answered cannot be written again");
    std::ranges::replace_if(
        purpose.name, [](char letter) { return letter < 0 || std::isalnum(letter) == 0; }, '_');
    obligations.push_back(
        {purpose.name, purpose.meaning, as_comment("Expected answer: unsat. " + purpose.meaning) + script->text});
  };
  const Purpose purpose = purpose_of(module, step);
  if (step.is_played_out()) return add(*step.base_cases, purpose);
  if (step.base_cases) add(*step.base_cases, purpose_of_base_cases(purpose, step.refutation, wording));
  std::size_t real_lemmas = 0;
  for (const Instance& instance : step.refutation.instances) {
    if (instance.lemma != Lemma::RealArithmetic) continue;
    add({.goal = !instance.formula, .encoding = {Logic::Real, Tactic::Nlsat}},
        {fmt::format("{}_real_arithmetic_{}", purpose.name, ++real_lemmas),
         fmt::format("Some inequalities that {} rules out have no real solution.", purpose.name),
         "Suppose that they have. Each term that is no sum or product is an unknown of its own."});
  }
  add(step.refutation, purpose);
}

}  // namespace

std::optional<Script> write_script(const Module& module, const Refutation& query,
                                   const std::vector<std::string>& comments) {
  GAMEPROOF_REQUIRE(comments.empty() || comments.size() == query.instances.size() + 1);
  const Encoding& encoding = query.encoding;
  if (encoding.logic == Logic::Real) return write_real_script(module, lines_of(query, comments));
  if (encoding.logic != Logic::BitVectors) {
    return write_integer_script(module, lines_of(query, comments), encoding.logic == Logic::Linear);
  }
  // Circuits are built as terms. In a store of their own, their text depends on nothing but the query.
  TermStore scratch(query.goal->store->budget());
  Refutation copy = query;
  const TermMap<Term> originals = relocate(copy, scratch);
  Bounds bounds;
  for (std::size_t i = 0; i < copy.constants.size(); ++i) bounds[copy.constants[i]] = encoding.bounds[i];
  std::optional<Script> script =
      write_bit_vector_script(module, lines_of(copy, comments), bounds, encoding.grundy_limits);
  if (!script) return std::nullopt;
  for (Probe& probe : script->probes) probe.term = originals.at(probe.term);
  return script;
}

std::string lemma_name(const Instance& instance) { return citation(instance).name; }

bool SmtProof::has_certificate() const {
  // Z3 is not asked about a step that simplification settles.
  return std::ranges::any_of(derivation_.steps, [](const ProofStep& step) {
    return !is_false(step.is_played_out() ? step.base_cases->goal : step.refutation.goal);
  });
}

std::vector<Obligation> SmtProof::obligations(const Module& module) const {
  const SmtProof own(derivation_);
  std::vector<Obligation> all;
  for (const ProofStep& step : own.derivation_.steps) add_obligations(module, step, all);
  return all;
}

std::string SmtProof::measure(const Module& module) const {
  const auto step = std::ranges::find_if(derivation_.steps, [](const ProofStep& candidate) {
    return !candidate.measure.empty() && candidate.property != Property::IsDefined;
  });
  return step == derivation_.steps.end() ? "" : describe_measure(module, step->subject, step->measure);
}

std::string describe_measure(const Module& module, Declaration subject, const Terms& measure) {
  const SmtProof own(Derivation{{{.subject = subject, .measure = measure}}});
  return print_measure(module, own.derivation().steps[0]);
}

}  // namespace gameproof::smt
