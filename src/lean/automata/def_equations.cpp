// Recursive defs. One that counts down a constant is unrolled, and any other is shown to be the engine's candidate.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/automata/solutions.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::machines {
namespace {

/// That the slots hold the instance's constants.
ExprPtr are_constants(const automata::Instance& instance) {
  Exprs equations;
  for (std::size_t i = 0; i < instance.constants.size(); ++i) {
    if (const auto& constant = instance.constants[i])
      equations.push_back(make(Op::Equal, {slot(i), make_number(*constant)}));
  }
  return make(Op::And, std::move(equations));
}

Exprs open_arguments(const automata::Instance& instance, const Exprs& arguments) {
  Exprs open;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!instance.constants[i]) open.push_back(arguments[i]);
  }
  return open;
}

}  // namespace

bool Solutions::has_constants(const Expr& call, const automata::Instance& instance) const {
  const auto fits = [&](const ExprPtr& argument, const std::optional<Integer>& constant) {
    return !constant || (is_closed(*argument) && value_at(*argument, {}, development_.budget()) == constant);
  };
  return instance.id == call.index && std::ranges::equal(call.args, instance.constants, fits);
}

Meaning Solutions::of_recursion(const Expr& call, std::size_t scope) {
  const DefinitionId id = call.index;
  const Definition& def = development_.module().definitions[id];
  const Exprs values = make_variables(def.variables);
  for (std::size_t i = 0; i < proof_.stated_definitions.size(); ++i) {
    const automata::DefSolution& stated = *proof_.stated_definitions[i];
    if (!has_constants(call, stated.instance)) continue;
    const auto candidate = [&](const ExprPtr& domain) -> Property {
      Property value = function_of(stated.values.graph, stated.values.coding, stated.arguments, domain);
      if (def.type != Type::Truth) return value;
      return [value](const Exprs& at) { return make(Op::Equal, {value(at), make_number(1)}); };
    };
    return by_rule(fmt::format("stated {}", i), call.args, scope,
                   [&] { return def_rule(id, are_constants(stated.instance), candidate); });
  }
  for (std::size_t i = 0; i < proof_.definitions.size(); ++i) {
    const automata::Instance& instance = proof_.definitions[i].instance;
    const automata::Unfolded& found = proof_.definitions[i].unfolded;
    if (!found.is_guessed || found.is_counter || instance.reduction || !has_constants(call, instance)) continue;
    const auto candidate = [&](const ExprPtr& domain) -> Property {
      Exprs at_constants = values;
      for (std::size_t place = 0, open = 0; place < values.size(); ++place) {
        const std::optional<Integer>& constant = instance.constants[place];
        at_constants[place] = constant ? make_number(*constant) : slot(open++);
      }
      const ExprPtr own_domain = substitute(domain, at_constants, found.arguments.slots().size());
      const Property value = def.type == Type::Truth
                                 ? set_of(found.function.graph, found.arguments)
                                 : natural_function(found.function.graph, found.arguments, own_domain);
      return [value, &instance](const Exprs& at) { return value(open_arguments(instance, at)); };
    };
    return by_rule(fmt::format("guessed {}", i), call.args, scope, [&] {
      const ExprPtr is_reached =
          found.reached ? set_of(found.reached, found.arguments)(open_arguments(instance, values)) : make_truth(true);
      return def_rule(id, make(Op::And, {are_constants(instance), is_reached}), candidate);
    });
  }
  const auto is_unrolled = [&](const automata::DefinitionStep& step) {
    return !step.unfolded.is_guessed && !step.unfolded.is_counter && has_constants(call, step.instance);
  };
  if (!std::ranges::any_of(proof_.definitions, is_unrolled)) return {};
  return by_rule(fmt::format("body {}", id), call.args, scope, [&] {
    return add_rule(values.size(), admits(def, values, values.size()), make_call(id, def.type, values), def.body, [&] {
      const std::string equation =
          applied(step_theorem(development_, id), concatenated(slot_names(values.size()), {"inside"}));
      return def.type == Type::Truth ? "iff_of_eq " + equation : equation;
    });
  });
}

Solutions::Rule Solutions::def_rule(DefinitionId id, const ExprPtr& condition,
                                    const std::function<Property(const ExprPtr&)>& make_candidate) {
  const Definition& def = development_.module().definitions[id];
  const Exprs values = make_variables(def.variables);
  const Texts names = slot_names(values.size());
  const ExprPtr admitted = admits(def, values, values.size());
  const ExprPtr inside = make(Op::And, {admitted, condition});
  const ExprPtr call = make_call(id, def.type, values);
  const ExprPtr candidate = make_candidate(inside)(values);
  const bool is_truth = def.type == Type::Truth;
  const std::string as_rule = is_truth ? "iff_of_eq " : "";
  return add_rule(values.size(), inside, call, candidate, [&] {
    const std::string uniqueness = uniqueness_theorem(development_, id);
    // Outside the domain the guess is the def itself, so that the two can differ only where the equation is checked.
    const DefinitionId guess =
        candidates_.define(def.type, values.size(), text(make(Op::If, {inside, candidate, call}), names));
    const ExprPtr guessed = candidates_.call(guess, values);
    call_rules_[guess] =
        add_rule(values.size(), inside, guessed, candidate, [&] { return as_rule + "(if_pos inside)"; });
    const std::function<ExprPtr(const ExprPtr&)> to_guess = [&](const ExprPtr& node) -> ExprPtr {
      if (node->op != Op::Call || node->index != id) return nullptr;
      return candidates_.call(guess, mapped(node->args, [&](const ExprPtr& arg) { return replaced(arg, to_guess); }));
    };
    const ExprPtr equation = make(is_truth ? Op::Iff : Op::Equal, {guessed, replaced(def.body, to_guess)});
    const std::string obeys = decide_inside(values.size(), inside, equation);
    return fmt::format(
        "{0}(({1} (fun {2} => {3}) (fun {2} => Classical.byCases (p := {4})\n    (fun inside => .inr ⟨inside.1, "
        "{5}{6}⟩) "
        "fun outside => .inl (if_neg outside).symm) {2}).trans (if_pos inside))",
        as_rule, uniqueness, joined(names, " "), text(guessed, names), text(inside, names), is_truth ? "propext " : "",
        obeys);
  });
}

}  // namespace gameproof::lean::machines
