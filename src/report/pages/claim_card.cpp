#include "report/pages/claim_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "core/hint_terms.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "language/written.hpp"
#include "report/advice.hpp"
#include "report/pages/comparison.hpp"
#include "report/pages/documentation.hpp"
#include "report/pages/notation.hpp"
#include "report/pages/outline_blocks.hpp"
#include "report/player_names.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

/// A longer outline starts folded, so that the page can be skimmed.
constexpr std::size_t longest_open_outline = 16;

/// A discovered claim may share its name with one of the file's. Its id will not do: that counts the provers' steps
/// too.
std::string anchor(const CheckedFile& file, ClaimId claim) {
  if (claim < file.declared_claims) return file.document->module.claims[claim].name;
  const auto place = std::ranges::find(file.supporting, claim, &CheckedClaim::id);
  return fmt::format("discovered-{}", place - file.supporting.begin() + 1);
}

Tone tone(const Claim& claim, Verdict verdict) {
  if (!is_as_declared(claim.kind, verdict)) return Tone::Wrong;
  return verdict == Verdict::Proved ? Tone::Proved : verdict == Verdict::Refuted ? Tone::Refuted : Tone::Open;
}

std::string capitalised(std::string words) {
  words[0] = static_cast<char>(std::toupper(words[0]));
  return words;
}

/// "1,048,576".
std::string grouped(const Integer& natural) {
  const std::string digits = natural.to_string();
  std::string text;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string range_text(const Claim& claim, const Integer& last) {
  const bool is_signed = std::ranges::any_of(claim.variables, &Variable::is_signed);
  if (has_list(claim.variables)) return "lengths and values up to " + grouped(last);
  return (is_signed ? "values of absolute value up to " : "values up to ") + grouped(last);
}

/// The short lists of large numbers, and the long ones of small numbers, that were evaluated too.
std::string further_lists(const Finding& finding) {
  return finding.list_ranges.empty() ? "" : "; also " + list_ranges_text(finding.list_ranges);
}

std::string method_text(const Claim& claim, const Finding& finding) {
  std::string method(to_string(finding.method));
  if (finding.method == Method::Summaries) return method + ", which stand for lists of every length by a few numbers";
  if (finding.method == Method::Rank) {
    return method +
           ", for endless play: a win is forced if some quantity falls as the winner plays, and a draw is shown by a "
           "way for each player to avoid losing";
  }
  if (finding.method == Method::Periodicity) {
    return method + ": values that have repeated for long enough repeat for ever, by the theorem of Guy and Smith";
  }
  if (finding.verdict != Verdict::Proved || finding.method != Method::Exhaustion) return method;
  return method +
         (claim.variables.empty() ? ", worked out from the rules" : ", with every case worked out from the rules");
}

std::string cross_check_text(const Claim& claim, const CheckedClaim& checked) {
  if (met_no_value(checked)) return fmt::format("none; {}", no_value_met);
  if (!checked.checked_up_to || claim.variables.empty()) return "none; it is beyond the evaluator's reach";
  return "confirmed from the rules alone for all " + range_text(claim, *checked.checked_up_to) +
         further_lists(checked.finding);
}

Text lemma_links(const CheckedFile& file, const std::vector<ClaimId>& lemmas) {
  Text text;
  for (const ClaimId lemma : std::set(lemmas.begin(), lemmas.end())) {
    if (!text.empty()) append(text, ", ");
    text.push_back(link_to_claim(file, lemma));
    if (lemma >= file.declared_claims) append(text, " (discovered)");
  }
  return text;
}

Text bounded_text(const CheckedFile& file, const Claim& claim, const CheckedClaim& checked) {
  const Finding& finding = checked.finding;
  const std::string range = finding.range ? "for " + range_text(claim, *finding.range) : "in part";
  Text text = plain(fmt::format("only {}, by {}", range, method_name(finding)));
  if (!finding.lemmas.empty()) append(text, ", using ");
  append(text, lemma_links(file, finding.lemmas));
  append(text, met_no_value(checked) ? prose(fmt::format("; {}", no_value_met)) : plain(further_lists(finding)));
  if (finding.proved_length) {
    append(text,
           fmt::format("; proved for lists of length up to {}, with numbers of any size", *finding.proved_length));
  }
  return text;
}

bool has_certificate(const CheckedFile& file, ClaimId claim) {
  const auto declared = std::ranges::lower_bound(file.claims, claim, {}, &CheckedClaim::id);
  if (declared != file.claims.end() && declared->id == claim) return declared->finding.proof->has_certificate();
  const auto discovered = std::ranges::find(file.supporting, claim, &CheckedClaim::id);
  return discovered != file.supporting.end() && discovered->finding.proof->has_certificate();
}

Text certificate_text(const CheckedFile& file, const Finding& finding) {
  if (!finding.proof->has_certificate()) {
    return plain(finding.method == Method::Automata ? "none; this rests on gameproof's automata"
                                                    : "none; this rests on gameproof's own computation");
  }
  Text text = plain("yes, as SMT-LIB obligations");
  if (finding.method == Method::Summaries || finding.method == Method::Rank)
    append(text, " for its steps, though not for the reduction to them");
  if (finding.method == Method::Periodicity) append(text, " for the conditions on the moves, though not for the table");
  std::vector<ClaimId> uncertified = finding.lemmas;
  std::erase_if(uncertified, [&](ClaimId lemma) { return has_certificate(file, lemma); });
  if (uncertified.empty()) return text;
  append(text, "; but there is none for ");
  append(text, lemma_links(file, uncertified));
  return text;
}

/// Those that stand between the claim's first hint and the next declaration. Requires a declared claim with hints.
std::vector<Diagnostic> hint_warnings(const language::Document& document, ClaimId claim) {
  const Module& written = language::as_written(document.module);
  const Span first = std::ranges::min(places_of(written.claims[claim].hints), comes_before_in_file);
  const auto next = std::ranges::find(written.order, Declaration{Declaration::Kind::Claim, claim}) + 1;
  return filtered(document.diagnostics, [&](const Diagnostic& warning) {
    if (comes_before_in_file(warning.span, first)) return false;
    return next == written.order.end() || comes_before_in_file(warning.span, written.head(*next).span);
  });
}

void add_hints(Facts& list, const CheckedFile& file, ClaimId claim) {
  const Module& module = file.document->module;
  if (claim >= file.declared_claims || language::as_written(module).claims[claim].hints.empty()) return;
  for (std::string& line : language::print_hints(module, claim))
    list.items.push_back({"Hint", {{Style::Code, std::move(line)}}});
  for (const Diagnostic& warning : hint_warnings(*file.document, claim))
    list.items.push_back({std::string(label::warning), prose(warning.cause)});
}

Text lean_proof_text(const lean::ClaimStatus& in_lean, Verdict verdict) {
  if (in_lean.status == lean::Status::NoProof) return prose("none; " + in_lean.reason);
  return plain(
      fmt::format("yes{}; Lean was not run for this page", verdict == Verdict::Refuted ? ", of its negation" : ""));
}

Facts facts(const CheckedFile& file, const Claim& claim, const CheckedClaim& checked,
            const lean::ClaimStatus* in_lean) {
  const Finding& finding = checked.finding;
  Facts list;
  const auto add = [&](std::string_view label, Text text) {
    list.items.push_back({std::string(label), std::move(text)});
  };
  if (is_open(finding.verdict)) {
    if (finding.verdict == Verdict::Bounded) add(label::checked, bounded_text(file, claim, checked));
    if (!finding.reason.empty()) add(label::not_proved, prose(finding.reason));
  } else {
    add("Method", plain(method_text(claim, finding)));
    if (!finding.lemmas.empty()) add(label::uses, lemma_links(file, finding.lemmas));
  }
  add_hints(list, file, checked.id);
  if (!checked.next_counterexamples.empty()) {
    add(label::also_at,
        plain(with_short_lists(values_text(file.document->module, claim, checked.next_counterexamples))));
  }
  if (finding.verdict == Verdict::Proved) {
    if (finding.method != Method::Exhaustion) add(label::cross_check, prose(cross_check_text(claim, checked)));
    add(label::certificate, certificate_text(file, finding));
  }
  if (in_lean != nullptr) add(label::lean_proof, lean_proof_text(*in_lean, finding.verdict));
  for (const std::string& note : notes_to_read(checked)) add(label::note, prose(note));
  for (const AdviceLine& line : advice_lines(checked)) {
    add(label::advice, prose(fmt::format("{}: {}", capitalised(line.label), line.text)));
  }
  return list;
}

void add_counterexample(Blocks& blocks, const Module& module, const Claim& claim, const CheckedClaim& checked) {
  const Finding& finding = checked.finding;
  const std::string_view fault = finding.verdict == Verdict::Refuted ? "false" : "undefined";
  std::string lead = fmt::format("It is {}", fault);
  if (!claim.variables.empty()) {
    lead += (finding.is_smallest ? " first at " : " at ") + assignment_text(module, claim, finding.counterexample);
  }
  const Phrase statement = {Style::Strong, with_short_lists(lead) + (checked.explanation.empty() ? "." : ":")};
  blocks.push_back({Paragraph{{statement}}});
  Bullets lines;
  for (const std::string& line : checked.explanation) lines.items.push_back({0, prose(with_short_lists(line))});
  if (!lines.items.empty()) blocks.push_back({std::move(lines)});
}

Fold outline(const Finding& finding, const std::vector<OutlineStep>& lines) {
  const bool is_argument =
      finding.method == Method::Induction || finding.method == Method::Rank || finding.method == Method::Periodicity;
  const bool starts_open = is_argument && lines.size() <= longest_open_outline;
  return {std::string(label::outline), starts_open, outline_blocks(lines)};
}

}  // namespace

Card claim_card(const CheckedFile& file, const CheckedClaim& checked, std::optional<GameId> nearest,
                const lean::ClaimStatus* in_lean) {
  const Module& module = file.document->module;
  const Claim& claim = module.claims[checked.id];
  const Finding& finding = checked.finding;
  Card card = {.kind = capitalised(std::string(to_string(claim.kind))),
               .name = claim.name,
               .anchor = anchor(file, checked.id),
               .badge = verdict_label(claim, finding.verdict),
               .tone = tone(claim, finding.verdict),
               .verdict = finding.verdict};
  card.blocks.push_back({formula(module, claim, nearest)});
  add_paragraphs(card.blocks, claim.documentation);
  if (has_counterexample(finding.verdict)) add_counterexample(card.blocks, module, claim, checked);
  card.blocks.push_back({facts(file, claim, checked, in_lean)});
  const std::vector<OutlineStep> lines = finding.proof->outline(module);
  if (!lines.empty() && !is_open(finding.verdict)) card.blocks.push_back({outline(finding, lines)});
  return card;
}

Phrase link_to_claim(const CheckedFile& file, ClaimId claim) {
  return {Style::Link, file.document->module.claims[claim].name, "#" + encode_address(anchor(file, claim))};
}

std::string verdict_label(const Claim& claim, Verdict verdict) {
  return fmt::format("{}{}", to_string(verdict), is_as_declared(claim.kind, verdict) ? "" : ", not as declared");
}

}  // namespace gameproof::report
