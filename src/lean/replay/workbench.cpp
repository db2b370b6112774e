#include "lean/replay/workbench.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lean/axioms/axioms.hpp"
#include "lean/replay/statements.hpp"

namespace gameproof::lean::replay {

Fact Workbench::cite(std::string_view name, const Raws& arguments, const std::string& file) {
  return {statement_at(*this, name, arguments),
          applied_to(fmt::format("Replay.{}", name), arguments),
          {"Gameproof.Replay." + file}};
}

Fact Workbench::cite_axiom(std::string_view name, const Raws& arguments) {
  const std::optional<std::string> file = module_of(*std::ranges::find(smt::axioms(), name, &smt::Axiom::name));
  if (!file) throw NoProof(fmt::format("the axiom `{}` has no Lean proof", name));
  return {statement_at(*this, name, arguments), applied_to(fmt::format("Axiom.{}", name), arguments), {*file}};
}

Fact Workbench::law(const std::string& key, const Raws& values, const std::function<Fact(const Raws&)>& state) {
  const Raws variables = slots(values.size());
  if (!laws_.contains(key)) {
    const Fact general = state(variables);
    const std::string theorem = development().once("replay " + key, [&] {
      const std::string signature = fmt::format("{} :\n    {}", binders_of(variables), text_of(general.formula));
      return development().add_theorem("law", signature.substr(1), general.proof, general.imports);
    });
    laws_[key] = {general.formula, theorem};
  }
  const Fact& general = laws_.at(key);
  return {substitute(general.formula, variables, values), applied_to(general.proof, values)};
}

std::string Workbench::add_by_contradiction(const Raws& symbols, const std::string& hypothesis, Raw formula,
                                            const Fact& contradiction) {
  const std::string signature = fmt::format("{}{} :\n    {}", binders_of(symbols), hypothesis, text_of(formula));
  return development().add_theorem("step", signature.substr(1),
                                   "Classical.byContradiction fun fails =>\n  " + contradiction.proof,
                                   contradiction.imports);
}

Raw Workbench::new_witness() { return store().symbol(fmt::format("w{}_", witnesses_++)); }

Fact Workbench::law_of(const std::string& kind, Raw call, const std::function<Fact(Raw)>& state) {
  return law(kind + ' ' + call->text, call->args,
             [&](const Raws& variables) { return state(rebuild(call, variables)); });
}

}  // namespace gameproof::lean::replay
