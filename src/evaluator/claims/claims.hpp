// What the evaluator does with whole declarations.
#pragma once

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::evaluator {

/// A claim at some values, by the walker.
struct PointResult {
  Instance instance = Instance::Holds;
  bool meets_where = false;
  bool is_provisional = false;  // It is Undefined after all if a quantifier is so beyond its witness.
};
PointResult evaluate_claim(Interpreter& interpreter, const Claim& claim, const Values& values);

/// These are in sweep.cpp, explain.cpp and probe.cpp. `compiler` is null in Mode::Plain.
Sweep sweep_claim(Interpreter& interpreter, Compiler* compiler, const Claim& claim,
                  const std::optional<Integer>& up_to);
std::vector<std::string> explain_claim(Interpreter& interpreter, ClaimId claim, const Values& values);
std::vector<Diagnostic> probe_declaration(Interpreter& interpreter, Declaration declaration);

}  // namespace gameproof::evaluator
