// Compares two versions of a page apart from what depends on the work allowed, which changes whenever a cost is tuned.
#pragma once

#include <string_view>

namespace gameproof::report {

/// The labels of the facts that record how far one run got, or which proof it found. Each fact takes one line, in every
/// format.
namespace label {
inline constexpr std::string_view cross_check = "Cross-check";
inline constexpr std::string_view checked = "Checked";
inline constexpr std::string_view not_proved = "Not proved";
inline constexpr std::string_view note = "Note";
inline constexpr std::string_view advice = "Advice";
inline constexpr std::string_view warning = "Warning";
inline constexpr std::string_view uses = "Uses";
inline constexpr std::string_view certificate = "Certificate";
inline constexpr std::string_view lean_proof = "Lean proof";
/// Of folds, not facts. Only the outline depends on the work.
inline constexpr std::string_view outline = "Outline of the proof";
inline constexpr std::string_view in_lean = "In Lean";
/// A list of counterexamples, of which only the length depends on the work.
inline constexpr std::string_view also_at = "Also at";
}  // namespace label

bool differ_only_by_work(std::string_view one_page, std::string_view other_page);

}  // namespace gameproof::report
