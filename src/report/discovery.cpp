#include "report/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeration.hpp"
#include "core/text.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

using checker::DiscoveredFile;

constexpr std::size_t longest_formula_in_a_line = 200;
constexpr std::size_t longest_formula_beside_a_period = 70;

bool is_refused(const DiscoveredFile& file) { return file.document.has_errors() || !file.fault.empty(); }

std::string_view verdict_of(const DiscoveredFile& file) {
  return is_refused(file) ? "error" : to_string(file.verdict());
}

const CheckedClaim* solution_of(const DiscoveredFile& file) {
  return is_refused(file) || !file.discovery.solution ? nullptr : &*file.discovery.solution;
}

/// Null if the solution has no such part.
Json part_json(const DiscoveredFile& file, const ExprPtr& part) {
  return part && solution_of(file) != nullptr ? Json(checker::text_of(file, part)) : Json();
}

std::string draws_sentence(const DiscoveredFile& file, const ExprPtr& draws) {
  if (is_false(*draws)) return "No position is a draw";
  if (is_true(*draws)) return "Every position is a draw";
  const std::string formula = checker::text_of(file, draws);
  return formula.size() > longest_formula_in_a_line ? "All other positions are draws" : "The draws: " + formula;
}

/// A comment, or nothing if the rules allow no draw.
std::string draws_comment(const DiscoveredFile& file) {
  const ExprPtr& draws = file.discovery.answer.draws;
  if (!draws) return "";
  const char* caveat = file.verdict() == Verdict::Proved ? "" : ", if the guess is right";
  return fmt::format("# {}{}.\n", draws_sentence(file, draws), caveat);
}

/// A comment, or nothing if no period is known.
std::string period_comment(const DiscoveredFile& file) {
  if (!file.period) return "";
  return fmt::format("# The least period is {}, and it starts at {} = {}.\n", file.period->length,
                     checker::variables_of(file)[0], file.period->start);
}

std::string standing(const DiscoveredFile& file, const CheckedClaim& solution) {
  const Claim& claim = file.document.module.claims[solution.id];
  const std::string range = solution.checked_up_to ? up_to(claim, *solution.checked_up_to) : "";
  if (solution.finding.verdict != Verdict::Proved) {
    std::string text = "Not proved: this is a guess";
    if (!range.empty()) text += ", checked only " + range;
    if (!solution.finding.reason.empty()) text += "; " + printable(solution.finding.reason);
    return text + ".";
  }
  const bool shows_range = !range.empty() && solution.finding.method != Method::Exhaustion;
  const char* scope = is_true(*file.discovery.answer.domain) ? "" : " that meet its `where`,";
  return fmt::format("Proved for all positions{} by {}{}.", scope, to_string(solution.finding.method),
                     shows_range ? "; the evaluator confirms it " + range : "");
}

std::string solution_text(const DiscoveredFile& file) {
  if (const DigitAutomaton* automaton = learnt_automaton(file)) {
    return fmt::format("an automaton of {} states in {}", automaton->states.size(), describe(automaton->numeration));
  }
  return checker::statement_of(file);
}

std::string gist(const DiscoveredFile& file, std::size_t longest_formula) {
  if (is_refused(file)) return "";
  if (!file.discovery.solution) return file.discovery.reason;
  const std::string lead = file.verdict() == Verdict::Proved ? "" : "a guess, not proved: ";
  const std::string text = solution_text(file);
  if (text.size() <= longest_formula) return lead + text;
  return lead + fmt::format("a formula of {} characters; discover this file alone to see it", text.size());
}

/// A table of Grundy values is read for its periods, so these come first, and a long formula is left out.
std::string row_details(const DiscoveredFile& file, ValueKind kind) {
  if (is_refused(file) || !file.period || kind != ValueKind::Grundy) return gist(file, std::string::npos);
  const std::string period = fmt::format("period {}, preperiod {}", file.period->length, file.period->start);
  const std::string text = solution_text(file);
  return text.size() > longest_formula_beside_a_period || file.discovery.recurrence ? period : period + ": " + text;
}

}  // namespace

std::string discovery_text(const DiscoveredFile& file) {
  if (is_refused(file)) return "";
  const CheckedClaim* solution = solution_of(file);
  if (solution == nullptr) return fmt::format("# Nothing is claimed: {}.\n", printable(file.discovery.reason));
  return fmt::format("{}{}{}# {}\n", checker::source_of(file), draws_comment(file), period_comment(file),
                     standing(file, *solution));
}

std::string discovery_line(const DiscoveredFile& file) {
  const std::string details = is_refused(file) ? "" : ": " + gist(file, longest_formula_in_a_line);
  return printable(fmt::format("{:<8}{}{}", verdict_of(file), file.document.path, details)) + '\n';
}

std::string discovery_summary(const std::vector<DiscoveredFile>& files) {
  std::vector<std::string> counts;
  for (const std::string_view verdict : {"proved", "bounded", "unknown", "error"}) {
    const auto count = std::ranges::count(files, verdict, verdict_of);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, verdict == "error" ? "with errors" : verdict));
  }
  return fmt::format("{} files: {}.\n", files.size(), joined(counts));
}

Json discovery_json(const DiscoveredFile& file) {
  const Module& module = file.document.module;
  const Game* game = file.game ? &module.games[*file.game] : nullptr;
  Json form;
  Json formula;
  Json listing;
  Json source;
  Json method;
  Json checked_up_to;
  std::string reason = file.discovery.reason;
  if (const CheckedClaim* solution = solution_of(file)) {
    const bool is_formula = learnt_automaton(file) == nullptr && !file.discovery.recurrence;
    form = is_formula ? "formula" : file.discovery.recurrence ? "period" : "automaton";
    if (is_formula) formula = checker::formula_of(file);
    if (file.guessed) listing = checker::text_of(file, checker::guess_of(module.claims[solution->id]));
    source = checker::source_of(file);
    method = to_string(solution->finding.method);
    checked_up_to = solution->checked_up_to;
    reason = solution->finding.reason;
  }
  const discovery::Answer& answer = file.discovery.answer;
  std::vector<Json> errors = to_json(file.document, Severity::Error);
  if (!file.fault.empty()) errors.push_back(to_json({.cause = fault_text(file.fault)}, file.document.path));
  return Json::object({{"schema", json_schema},
                       {"file", file.document.path},
                       {"verdict", verdict_of(file)},
                       {"form", form},
                       {"variables", checker::variables_of(file)},
                       {"formula", formula},
                       {"winners", part_json(file, answer.winners)},
                       {"draws", part_json(file, answer.draws)},
                       {"term", file.term ? Json(checker::text_of(file, file.term)) : Json()},
                       {"domain", is_true(*answer.domain) ? Json() : part_json(file, answer.domain)},
                       {"listing", listing},
                       {"period", file.period ? Json(std::to_string(file.period->length)) : Json()},
                       {"preperiod", file.period ? Json(std::to_string(file.period->start)) : Json()},
                       {"source", source},
                       {"seconds", file.seconds},
                       {"game", game != nullptr ? Json(game->name) : Json()},
                       {"method", method},
                       {"checked_up_to", checked_up_to},
                       {"reason", reason.empty() ? Json() : Json(reason)},
                       {"errors", errors},
                       {"warnings", to_json(file.document, Severity::Warning)}});
}

std::vector<std::string> discovery_columns() { return {"verdict", "solution", "method", "reason"}; }

Row discovery_row(const DiscoveredFile& file, ValueKind kind) {
  Row row = {.outcome = std::string(verdict_of(file)), .details = row_details(file, kind)};
  if (file.document.has_errors()) row = error_row(file.document);
  if (!file.fault.empty()) row.error = fault_text(file.fault);
  row.cells = {{"verdict", row.outcome}, {"reason", file.discovery.reason}};
  if (const CheckedClaim* solution = solution_of(file)) {
    row.cells["solution"] = solution_text(file);
    row.cells["method"] = to_string(solution->finding.method);
    row.cells["reason"] = solution->finding.reason;
  }
  row.json = discovery_json(file);
  return row;
}

}  // namespace gameproof::report
