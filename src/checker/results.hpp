// The outcome of checking a file: what the reports are made from.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/options.hpp"
#include "core/finding.hpp"
#include "language/reader.hpp"

namespace gameproof::checker {

/// What a second solver made of a list of obligations.
struct OpinionTally {
  std::size_t confirmed = 0;
  std::vector<std::string> unconfirmed;  // Names of obligations.
  std::vector<std::string> contradicted;
};

struct Advice;

struct CheckedClaim {
  ClaimId id = 0;
  Finding finding;
  std::optional<Integer> checked_up_to;  // The range that the evaluator confirmed.
  bool has_met_where = true;             // False if no values in that range meet the claim's `where`.
  bool is_vacuous = false;               // No values at all meet it.
  std::vector<std::string> explanation;  // Of a counterexample: the value of each side, and the play.
  std::vector<Values> next_counterexamples;
  std::vector<std::string> notes;  // Caveats and further evidence, each a clause.
  double seconds = 0;
  std::map<Engine, double> engine_seconds;
  std::optional<OpinionTally> second_opinion;  // On its own obligations, and on those of the rules that it uses.
  std::shared_ptr<const Advice> advice;        // What to write next, if a proof failed; otherwise null.
};

struct CheckedFile {
  /// Its diagnostics include what the engines found, and its module ends with any solutions that were discovered.
  std::shared_ptr<language::Document> document;
  std::size_t declared_claims = 0;       // Claims from this id on were discovered.
  std::vector<CheckedClaim> claims;      // Those asked for, in the file's order. They stop at an error.
  std::vector<CheckedClaim> supporting;  // Discovered solutions, and lemmas that were not asked for.
  std::map<Declaration, WellFormedness> well_formedness;
  std::map<GameId, DigitAutomaton> losing_automata;  // Small ones, when explaining.
  std::vector<std::string> faults;                   // Where gameproof contradicted itself.
  bool is_interrupted = false;
};

enum ExitCode : int {
  exit_done = 0,
  exit_not_as_declared = 1,
  exit_bad_input = 2,
  exit_fault = 3,
  exit_interrupted = 130
};

ExitCode exit_code(const CheckedFile& file);

/// All that a verdict rests on, directly or through lemmas. The lemmas point into the file.
struct Foundations {
  std::vector<Declaration> rules;
  std::vector<const CheckedClaim*> lemmas;
};
Foundations foundations(const CheckedFile& file, const CheckedClaim& claim);

}  // namespace gameproof::checker
