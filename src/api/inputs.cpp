#include "api/inputs.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "checker/settings.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "language/reporter.hpp"

namespace gameproof::api {
namespace {

std::optional<Diagnostic> misfit(const Module& module, const Parameters& parameters, Budget budget) {
  const std::vector<std::string> names = checker::settable_names(module);
  for (const auto& [name, value] : parameters) {
    if (is_among(name, names)) continue;
    return Diagnostic{.cause = "there is no const or given " + language::quote(name),
                      .mend = language::suggest(name, names, "declare it, or leave it out of the parameters")};
  }
  try {
    const std::optional<checker::BrokenCondition> broken = checker::broken_condition(module, budget);
    if (!broken) return std::nullopt;
    return Diagnostic{.span = broken->rule.condition->span,
                      .cause = "the parameters do not meet this condition",
                      .mend = "give values where " + language::print(module, *broken->rule.condition)};
  } catch (const RuleFault& fault) {
    return fault.diagnostic();
  } catch (const LimitReached& stop) {
    return Diagnostic{
        .cause = fmt::format("the parameters could not be held to the `where` of each given: {}", stop.what()),
        .mend = "give smaller values"};
  }
}

}  // namespace

checker::CheckOptions options_of(const CheckSettings& settings) {
  const auto is_positive = [](double amount) { return std::isfinite(amount) && amount > 0; };
  if (!is_positive(settings.timeout) || !is_positive(settings.effort)) {
    throw std::invalid_argument("gameproof: the timeout and the effort must be positive numbers");
  }
  return {.timeout = settings.timeout, .effort = settings.effort};
}

language::Document read_document(const Reader& read, const Parameters& parameters,
                                 const checker::CheckOptions& options) {
  language::Settings values;
  for (const auto& [name, text] : parameters) {
    try {
      values[name] = language::read_constant(text);
    } catch (const UsageError& error) {
      return {.diagnostics = {{.cause = fmt::format("the parameter {}: {}", language::quote(name), error.what())}}};
    }
  }
  language::Document document = read(values);
  if (parameters.empty() || document.has_errors()) return document;
  if (const auto error = misfit(document.module, parameters, options.budget())) document.diagnostics.push_back(*error);
  return document;
}

}  // namespace gameproof::api
