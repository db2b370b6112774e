#include "report/evaluation.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::report {
namespace {

using checker::Evaluation;
using State = Evaluation::State;

bool is_known(const Evaluation& evaluation) { return evaluation.state == State::Known; }

std::string_view state_name(State state) {
  return state == State::Known ? "known" : state == State::Undefined ? "undefined" : "unknown";
}

/// The names of the file's claims among those that were used.
std::vector<std::string> lemma_names(const Module& module, const Evaluation& evaluation) {
  const auto is_declared = [&](ClaimId claim) { return module.is_declared({Declaration::Kind::Claim, claim}); };
  return mapped(filtered(evaluation.means.claims, is_declared),
                [&](ClaimId claim) { return module.claims[claim].name; });
}

bool uses_discovery(const Module& module, const Evaluation& evaluation) {
  return lemma_names(module, evaluation).size() < evaluation.means.claims.size();
}

/// "automata, with `losers`".
std::string means_text(const Module& module, const Evaluation& evaluation) {
  const auto name_of = [](Method method) { return std::string(to_string(method)); };
  const std::vector<Method>& methods = evaluation.means.methods;
  const std::string text = methods.empty() ? "evaluation" : listed(mapped(methods, name_of));
  std::vector<std::string> aids =
      mapped(lemma_names(module, evaluation), [](const std::string& name) { return "`" + name + "`"; });
  if (uses_discovery(module, evaluation)) aids.emplace_back("a solution that gameproof discovered and proved");
  return aids.empty() ? text : text + ", with " + listed(aids);
}

std::string details(const Module& module, const Evaluation& evaluation) {
  if (!is_known(evaluation)) return printable(evaluation.reason);
  std::string text = "by " + means_text(module, evaluation);
  if (evaluation.witness)
    text += fmt::format("; it {} at {}", evaluation.value == 0 ? "fails" : "holds", *evaluation.witness);
  return text;
}

}  // namespace

std::string evaluated_value(const Evaluation& evaluation) {
  if (!is_known(evaluation)) return std::string(state_name(evaluation.state));
  if (evaluation.type == Type::Truth) return evaluation.value != 0 ? "true" : "false";
  return evaluation.value.to_string();
}

std::string_view evaluation_method(const Module& module, const Evaluation& evaluation) {
  if (!evaluation.means.methods.empty()) return to_string(evaluation.means.methods[0]);
  if (evaluation.means.claims.empty()) return "evaluation";
  return uses_discovery(module, evaluation) ? "discovery" : "theorem";
}

std::string evaluation_text(const Module& module, const Evaluation& evaluation) {
  return fmt::format("{}\n  {}\n", evaluated_value(evaluation), details(module, evaluation));
}

Json evaluation_json(const Module& module, const Evaluation& evaluation, const language::Settings& settings) {
  const bool has_value = is_known(evaluation);
  const Json value = evaluation.type == Type::Truth ? Json(evaluation.value != 0) : Json(evaluation.value);
  return Json::object({{"schema", json_schema},
                       {"state", state_name(evaluation.state)},
                       {"value", has_value ? value : Json()},
                       {"method", has_value ? Json(evaluation_method(module, evaluation)) : Json()},
                       {"lemmas", lemma_names(module, evaluation)},
                       {"witness", evaluation.witness},
                       {"reason", has_value ? Json() : Json(evaluation.reason)},
                       {"settings", to_json(settings)}});
}

std::vector<std::string> evaluation_columns() { return {"value", "method", "reason"}; }

Row evaluation_row(const Module& module, const Evaluation& evaluation, const language::Settings& settings) {
  Row row = {.outcome = std::string(state_name(evaluation.state)),
             .details = details(module, evaluation),
             .cells = {{"reason", evaluation.reason}},
             .json = evaluation_json(module, evaluation, settings)};
  if (!is_known(evaluation)) return row;
  row.cells["value"] = evaluated_value(evaluation);
  row.cells["method"] = evaluation_method(module, evaluation);
  row.details = evaluated_value(evaluation) + ", " + row.details;
  return row;
}

}  // namespace gameproof::report
