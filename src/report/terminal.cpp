#include "report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/advice.hpp"
#include "report/lean_text.hpp"
#include "report/player_names.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

constexpr std::size_t verdict_width = 10;
constexpr std::size_t name_width = 30;

std::string paint(const std::string& text, bool is_good, bool colour) {
  return colour ? fmt::format("\033[{}m{}\033[0m", is_good ? "32" : "1;31", text) : text;
}

std::string_view status_word(checker::ExitCode code) {
  if (code == checker::exit_done) return "ok";
  if (code == checker::exit_not_as_declared) return "FAILED";
  return code == checker::exit_interrupted ? "stopped" : "ERROR";
}

std::string second_opinion_text(const checker::OpinionTally& opinion, Verdict verdict) {
  std::string text = "cvc5 confirmed " + counted(opinion.confirmed, "obligation");
  if (is_open(verdict)) text += ", which does not prove the claim";
  for (const std::string& name : opinion.unconfirmed) text += "; not confirmed: " + name;
  for (const std::string& name : opinion.contradicted) text += "; contradicted: " + name;
  return text;
}

}  // namespace

std::vector<std::string> claim_details(const CheckedFile& file, const CheckedClaim& checked) {
  const Module& module = file.document->module;
  std::vector<std::string> lines = checked.explanation;
  if (!checked.next_counterexamples.empty()) {
    lines.push_back("also at " + values_text(module, module.claims[checked.id], checked.next_counterexamples));
  }
  const Finding& finding = checked.finding;
  for (std::string& clause : list_coverage(module.claims[checked.id], checked)) lines.push_back(std::move(clause));
  if (is_open(finding.verdict)) lines.push_back("not proved: " + finding.reason);
  if (std::ranges::any_of(finding.lemmas, [&](ClaimId lemma) { return lemma >= file.declared_claims; })) {
    lines.emplace_back("uses a solution that gameproof discovered and proved");
  }
  for (std::string& note : notes_to_read(checked)) lines.push_back(std::move(note));
  for (const AdviceLine& line : advice_lines(checked)) lines.push_back(line.label + ": " + line.text);
  if (checked.second_opinion) lines.push_back(second_opinion_text(*checked.second_opinion, finding.verdict));
  return lines;
}

std::string claim_text(const CheckedFile& file, const CheckedClaim& claim, bool colour) {
  const Claim& declared = file.document->module.claims[claim.id];
  const bool is_expected = is_as_declared(declared.kind, claim.finding.verdict);
  std::string text =
      fmt::format("{}{:<{}} {}\n",
                  paint(fmt::format("{:<{}}", to_string(claim.finding.verdict), verdict_width), is_expected, colour),
                  declared.name, name_width, with_short_lists(evidence_text(file.document->module, declared, claim)));
  const std::string indent(verdict_width + 2, ' ');
  if (!is_expected) {
    const std::string complaint = fmt::format("NOT AS DECLARED: {}:{} calls it a {}", printable(file.document->path),
                                              declared.span.line, to_string(declared.kind));
    text += indent + paint(complaint, false, colour) + '\n';
  }
  for (const std::string& line : claim_details(file, claim)) text += indent + printable(with_short_lists(line)) + '\n';
  return text;
}

std::string quiet_claim_text(const CheckedFile& file, const CheckedClaim& claim, bool colour) {
  const Claim& declared = file.document->module.claims[claim.id];
  return is_as_declared(declared.kind, claim.finding.verdict) ? "" : claim_text(file, claim, colour);
}

std::string file_line(const CheckedFile& file, bool colour) {
  const Tally tally = Tally().add(file);
  std::string text = tally.claims == 0 ? "no verdicts" : tally.text();
  if (tally.not_as_declared > 0) text += fmt::format("; {} not as declared", tally.not_as_declared);
  const checker::ExitCode code = checker::exit_code(file);
  const std::string status = fmt::format("{:<{}}", status_word(code), verdict_width);
  return fmt::format("{}{}: {}\n", paint(status, code == checker::exit_done, colour), printable(file.document->path),
                     text);
}

std::string summary_text(const std::vector<CheckedFile>& files, bool colour) {
  Tally tally;
  const auto refused =
      std::ranges::count_if(files, [](const CheckedFile& file) { return file.document->has_errors(); });
  std::size_t faults = 0;
  for (const CheckedFile& file : files) {
    faults += file.faults.size();
    tally.add(file);
  }
  std::string text = counted(tally.claims, "claim") + (files.size() == 1 ? "" : " in " + counted(files.size(), "file"));
  if (tally.claims > 0) text += ": " + tally.text();

  std::string troubles;
  if (tally.not_as_declared > 0) troubles += fmt::format(" {} not as declared.", tally.not_as_declared);
  if (refused > 0) troubles += fmt::format(" {} with errors.", counted(refused, "file"));
  if (faults > 0) troubles += fmt::format(" {} in gameproof.", counted(faults, "fault"));
  if (std::ranges::any_of(files, &CheckedFile::is_interrupted)) troubles += " Interrupted.";
  const std::string_view all_well = tally.claims == 0 ? "" : " All as declared.";
  return text + "." + paint(troubles.empty() ? std::string(all_well) : troubles, troubles.empty(), colour) + '\n';
}

std::string lean_text(const CheckedFile& file, const lean::FileStatuses& statuses, bool colour) {
  std::string text;
  for (const auto& [claim, result] : statuses) {
    if (result.status == lean::Status::Written) continue;
    const std::string status = fmt::format("{:<{}}", to_string(result.status), verdict_width);
    const bool is_confirmed = result.status == lean::Status::Confirmed;
    text += paint(status, is_confirmed, colour && result.status != lean::Status::NoProof);
    text += fmt::format("{:<{}} {}\n", file.document->module.claims[claim].name, name_width,
                        is_confirmed ? fmt::format("by Lean, in {:.1f} s", result.seconds) : printable(result.reason));
  }
  return text;
}

std::string lean_summary_text(const std::vector<CheckedFile>& files, const lean::Statuses& statuses, bool colour) {
  const std::string tally = lean_tally(files, statuses);
  const bool has_failed =
      std::ranges::any_of(files, [&](const CheckedFile& file) { return has_failure(statuses.of(file)); });
  const bool is_interrupted = std::ranges::any_of(files, &CheckedFile::is_interrupted);
  const std::string text =
      fmt::format("In Lean: {}.{}", tally.empty() ? "nothing" : tally, is_interrupted ? " Interrupted." : "");
  return paint(text, false, colour && (has_failed || is_interrupted)) + '\n';
}

}  // namespace gameproof::report
