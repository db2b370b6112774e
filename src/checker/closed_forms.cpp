#include "checker/closed_forms.hpp"

#include <algorithm>
#include <array>

#include "core/vectors.hpp"
#include "discovery/guess.hpp"

namespace gameproof::checker {
namespace {

/// The last value on each axis, for a def of one, two or three variables.
constexpr std::array<std::int32_t, 3> table_sides = {200, 24, 9};

bool can_be_tabulated(const Definition& def) {
  const bool has_few_variables = !def.variables.empty() && def.variables.size() <= table_sides.size();
  return has_few_variables && def.givens.empty() && def.type != Type::List && !has_list(def.variables);
}

discovery::Sample table_of(Engines& engines, const ExprPtr& call, Budget& budget) {
  const std::size_t dimension = call->args.size();
  discovery::Sample sample = {.kind = call->type == Type::Integer ? ValueKind::Score : ValueKind::Outcome,
                              .variables = call->args,
                              .axes = std::vector<discovery::Axis>(dimension, {table_sides[dimension - 1]})};
  std::vector<std::int32_t> point(dimension);
  const std::size_t cells = sample.strides()[0] * (table_sides[dimension - 1] + 1);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const Values values = mapped(point, [](std::int32_t coordinate) { return Integer(coordinate); });
    const std::optional<Integer> value = engines.evaluator().evaluate(call, values, budget);
    const bool is_label = value && abs(*value) <= Integer(discovery::greatest_label);
    sample.labels.push_back(is_label ? value->small() : discovery::no_position);
    sample.advance(point);
  }
  return sample;
}

}  // namespace

std::optional<ClaimId> guess_closed_form(Engines& engines, DefinitionId def, Budget& budget) {
  Module& module = engines.module();
  const Definition& definition = module.definitions[def];
  if (!can_be_tabulated(definition)) return std::nullopt;
  const ExprPtr call = make_call(def, definition.type, make_variables(definition.variables));
  const Exprs guesses = discovery::guess_expressions(table_of(engines, call, budget), budget);
  if (guesses.empty()) return std::nullopt;
  const Head head = {
      .name = definition.name + "_in_general", .variables = definition.variables, .where = definition.where};
  const ExprPtr body = make(definition.type == Type::Integer ? Op::Equal : Op::Iff, {call, guesses[0]});
  return module.add(Claim{head, ClaimKind::Lemma, body});
}

}  // namespace gameproof::checker
