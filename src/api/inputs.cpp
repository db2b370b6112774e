#include "api/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <stdexcept>

#include "checker/settings.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "language/reporter.hpp"
#include "language/vocabulary.hpp"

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

GameId find_game(const Module& module, const std::string& name) {
  const auto found = name.empty() ? module.games.begin() : std::ranges::find(module.games, name, &Game::name);
  if (module.games.empty()) throw UsageError("there is no game; write one as `game name(n) { move ... }`");
  if (found == module.games.end()) {
    throw UsageError(fmt::format("there is no game {}; choose from `{}`", language::quote(name),
                                 joined(language::names_of(module.games), "`, `")));
  }
  return static_cast<GameId>(found - module.games.begin());
}

std::vector<FileReport::Message> errors_in(const language::Document& document, const std::function<void()>& work) {
  const auto message_of = [](const Diagnostic& diagnostic) {
    return FileReport::Message{diagnostic.span.line, diagnostic.span.column, diagnostic.message()};
  };
  const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
  if (document.has_errors()) return mapped(filtered(document.diagnostics, is_error), message_of);
  FileReport::Message error;
  try {
    work();
    return {};
  } catch (const RuleFault& fault) {
    error = message_of(fault.diagnostic());
  } catch (const UsageError& mistake) {
    error.text = mistake.what();
  } catch (const LimitReached& stop) {
    error.text = stop.what();
  } catch (const std::bad_alloc&) {
    error.text = "the memory ran out";
  } catch (const InternalFault& fault) {
    error.text = fmt::format("a fault in gameproof: {}", fault.what());
  }
  return {error};
}

}  // namespace gameproof::api
