#include "report/row.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "report/check_json.hpp"
#include "report/lean_text.hpp"
#include "report/player_names.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t most_named_claims = 3;
constexpr std::string_view all_well = "as declared";
constexpr std::string_view failed_in_lean = "FAILED IN LEAN";
/// No claim can have this name, since it has a space.
constexpr std::string_view outcome_column = "as declared";

std::string lean_column(const std::string& claim) { return "lean " + claim; }

std::string csv_record(const std::vector<std::string>& fields) { return joined(mapped(fields, csv_field), ",") + '\n'; }

/// Any file may name a claim or a setting so.
bool is_own_column(std::string_view name) { return name == "file" || name == "error"; }

/// A spreadsheet would run a field that starts like a formula.
std::string inert_path(const std::string& path) {
  return path != "-" && path.find_first_of("=@+-") == 0 ? "./" + path : path;
}

/// "fours refuted at n = 3".
std::string verdict_text(const Module& module, const Claim& claim, const Finding& finding) {
  std::string text = fmt::format("{} {}", claim.name, to_string(finding.verdict));
  if (!has_counterexample(finding.verdict) || claim.variables.empty()) return text;
  return fmt::format("{} at {}", text, assignment_text(module, claim, finding.counterexample));
}

/// All claims if they are few, and otherwise their tally and those that are not as declared.
std::string claims_text(const CheckedFile& file) {
  const bool names_all = file.claims.size() <= most_named_claims;
  std::vector<std::string> parts;
  if (!names_all) parts.push_back(Tally().add(file).text());
  for (const CheckedClaim& checked : file.claims) {
    const Claim& claim = file.document->module.claims[checked.id];
    if (names_all || !is_as_declared(claim.kind, checked.finding.verdict)) {
      parts.push_back(verdict_text(file.document->module, claim, checked.finding));
    }
  }
  return joined(parts, "; ");
}

/// Empty if there is none.
std::string first_lean_failure(const CheckedFile& file, const lean::Statuses& in_lean) {
  for (const auto& [claim, status] : in_lean.of(file)) {
    if (status.status == lean::Status::Failed) return file.document->module.claims[claim].name + ": " + status.reason;
  }
  return "";
}

}  // namespace

Row error_row(const language::Document& document) {
  const auto error = std::ranges::find(document.diagnostics, Severity::Error, &Diagnostic::severity);
  return {.outcome = "error",
          .error = error->message(),
          .json = Json::object({{"schema", json_schema}, {"errors", to_json(document, Severity::Error)}})};
}

std::vector<std::string> check_columns(const std::vector<std::string>& claims, bool asks_lean) {
  std::vector<std::string> columns = concatenated({std::string(outcome_column)}, claims);
  return asks_lean ? concatenated(columns, mapped(claims, lean_column)) : columns;
}

Row check_row(const CheckedFile& file, const lean::Statuses& in_lean) {
  Row row = {.outcome = std::string(all_well), .details = claims_text(file)};
  if (!in_lean.of(file).empty()) row.details += "; in Lean " + lean_tally({file}, in_lean);
  if (const std::string failure = first_lean_failure(file, in_lean); !failure.empty()) {
    row.outcome = failed_in_lean;
    row.details += "; " + failure;
  }
  if (Tally().add(file).not_as_declared > 0) row.outcome = "NOT AS DECLARED";
  if (file.document->has_errors()) row = error_row(*file.document);
  if (!file.faults.empty()) row = {.outcome = "error", .error = fault_text(file.faults[0])};
  if (file.is_interrupted) row = {.outcome = "stopped", .error = Interrupted().what()};
  for (const CheckedClaim& checked : file.claims) {
    const std::string& name = file.document->module.claims[checked.id].name;
    row.cells[name] = to_string(checked.finding.verdict);
    if (const auto* status = in_lean.find(file, checked.id)) row.cells[lean_column(name)] = to_string(status->status);
  }
  row.cells[std::string(outcome_column)] = row.outcome == all_well || row.outcome == failed_in_lean ? "true" : "false";
  row.json = check_json({file}, in_lean).with("file", file.document->path);
  return row;
}

std::string RowWriter::heading() const {
  if (layout_.format != RowFormat::Csv) return "";
  std::vector<std::string> names;
  if (layout_.path_width > 0) names.emplace_back("file");
  for (const RowLayout::Setting& setting : layout_.settings) {
    const bool is_taken = is_own_column(setting.name) || is_among(setting.name, layout_.cells);
    names.push_back(is_taken ? "setting " + setting.name : setting.name);
  }
  for (const std::string& cell : layout_.cells) names.push_back(is_own_column(cell) ? "claim " + cell : cell);
  names.emplace_back("error");
  return csv_record(names);
}

std::string RowWriter::line(const std::string& path, const language::Settings& settings, const Row& row) const {
  switch (layout_.format) {
    case RowFormat::Plain: return text_line(path, settings, row);
    case RowFormat::Csv: return csv_line(path, settings, row);
    case RowFormat::Json: return row.json.with("settings", to_json(settings)).line();
  }
  return "";
}

std::string RowWriter::text_line(const std::string& path, const language::Settings& settings, const Row& row) const {
  std::string text = layout_.path_width > 0 ? fmt::format("{:<{}} ", path, layout_.path_width) : "";
  for (const auto& [name, width] : layout_.settings) {
    if (width == 0) continue;
    const auto setting = settings.find(name);
    const std::string field = setting == settings.end() ? "" : fmt::format("{}={}", name, setting->second.to_string());
    text += fmt::format("{:<{}} ", field, name.size() + 1 + width);
  }
  if (!text.empty()) text += ' ';
  text += row.outcome;
  const std::string& details = row.error.empty() ? row.details : row.error;
  if (!details.empty()) text += ": " + details;
  return printable(text) + '\n';
}

std::string RowWriter::csv_line(const std::string& path, const language::Settings& settings, const Row& row) const {
  std::vector<std::string> fields;
  if (layout_.path_width > 0) fields.push_back(inert_path(path));
  for (const RowLayout::Setting& column : layout_.settings) {
    fields.push_back(settings.contains(column.name) ? settings.at(column.name).to_string() : "");
  }
  for (const std::string& column : layout_.cells) {
    fields.push_back(row.cells.contains(column) ? row.cells.at(column) : "");
  }
  fields.push_back(row.error);
  return csv_record(fields);
}

std::string RowWriter::summary(const std::map<std::string, std::size_t>& outcomes) const {
  if (layout_.format != RowFormat::Plain) return "";
  std::size_t rows = 0;
  std::vector<std::string> counts;
  for (const auto& [outcome, count] : outcomes) {
    rows += count;
    counts.push_back(fmt::format("{} {}", count, outcome == "error" ? "with errors" : outcome));
  }
  return fmt::format("{}: {}.\n", counted(rows, layout_.path_width > 0 ? "run" : "setting"), joined(counts));
}

std::string csv_field(std::string_view text) {
  std::string shown = printable(text);
  if (shown.find_first_of(",\"") == std::string::npos) return shown;
  std::string field = "\"";
  for (const char letter : shown) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace gameproof::report
