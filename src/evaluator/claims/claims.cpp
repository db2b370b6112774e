#include "evaluator/claims/claims.hpp"

namespace gameproof::evaluator {

PointResult evaluate_claim(Interpreter& interpreter, const Claim& claim, const Values& values) {
  if (!has_declared_signs(claim, values)) return {Instance::Excluded};
  Walker& walker = interpreter.walker;
  const std::size_t assumptions = walker.assumptions();
  const std::optional<Integer> applies = walker.run(claim.where, values);
  if (applies == 0) return {Instance::Excluded, false, walker.assumptions() != assumptions};
  const std::optional<Integer> holds = applies ? walker.run(claim.body, values) : std::nullopt;
  if (!holds) return {Instance::Undefined, applies.has_value()};
  return {*holds == 0 ? Instance::Fails : Instance::Holds, true, walker.assumptions() != assumptions};
}

}  // namespace gameproof::evaluator
