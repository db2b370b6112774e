#include "report/advice.hpp"

#include <fmt/core.h>

#include "checker/advice.hpp"
#include "core/vectors.hpp"

namespace gameproof::report {
namespace {

using checker::Suggestion;

const char* kind_name(const Suggestion& suggestion) {
  return suggestion.kind == Suggestion::Kind::Hint ? "hint" : "lemma";
}

}  // namespace

std::vector<AdviceLine> advice_lines(const checker::CheckedClaim& checked) {
  if (!checked.advice) return {};
  std::vector<AdviceLine> lines = {{"open goal", checked.advice->open_goal}};
  for (const std::string& example : checked.advice->examples) lines.push_back({"in the table", example});
  for (const Suggestion& suggestion : checked.advice->suggestions) {
    const char* label = suggestion.kind == Suggestion::Kind::Hint ? "try after it" : "try above it";
    lines.push_back({label, fmt::format("`{}` ({})", suggestion.source, suggestion.remark)});
  }
  return lines;
}

Json advice_json(const checker::CheckedClaim& checked) {
  if (!checked.advice) return {};
  const auto suggestion_json = [](const Suggestion& suggestion) {
    return Json::object(
        {{"kind", kind_name(suggestion)}, {"source", suggestion.source}, {"remark", suggestion.remark}});
  };
  return Json::object({{"open_goal", checked.advice->open_goal},
                       {"examples", checked.advice->examples},
                       {"suggestions", mapped(checked.advice->suggestions, suggestion_json)}});
}

}  // namespace gameproof::report
