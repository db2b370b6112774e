// Phrases that several reports share.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "checker/results.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::report {

using checker::CheckedClaim;
using checker::CheckedFile;
using language::names_of;

inline constexpr std::string_view no_value_met = "the cross-check met no value that satisfies the `where`";
/// Whether a report must say that, in place of the cross-check's range.
bool met_no_value(const CheckedClaim& checked);

inline std::string fault_text(const std::string& fault) { return "a fault in gameproof, please report it: " + fault; }

struct Tally {
  std::map<Verdict, std::size_t> verdicts;
  std::size_t claims = 0;
  std::size_t not_as_declared = 0;

  Tally& add(const CheckedFile& file);
  /// "17 proved, 9 refuted".
  std::string text() const;
};

/// "up to 5", or of a claim about lists "up to size 5".
std::string up_to(const Claim& claim, const Integer& last);

/// Bounded or Unknown.
bool is_open(Verdict verdict);
/// Only a proof or a counterexample is by "exhaustion"; a bounded range is covered by "evaluation".
std::string_view method_name(const Finding& finding);
/// What a verdict rests on: "by induction; evaluated up to 1000", or "checked only up to 50, by evaluation".
std::string evidence_text(const Module& module, const Claim& claim, const CheckedClaim& checked);
/// "at lengths up to 2 and 9, with numbers up to 41 and 1 respectively". Requires a range.
std::string list_ranges_text(const std::vector<ListRange>& ranges);
/// For a claim about lists, a clause on the lengths for which it is proved, and one on the lists that were evaluated
/// beyond the size that evidence_text() names.
std::vector<std::string> list_coverage(const Claim& claim, const CheckedClaim& checked);
/// The claim's notes, without further attempts that ran out of work as the first did. JSON has them all.
std::vector<std::string> notes_to_read(const CheckedClaim& checked);
/// The text with each long list of numbers abridged: "[1 (300 times), 2]".
std::string with_short_lists(std::string_view text);

}  // namespace gameproof::report
