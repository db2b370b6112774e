// What is known by construction stands in a case's text as `##` lines, so that the text alone replays the case.
#pragma once

#include <string>
#include <string_view>

namespace gameproof::differential::label {

/// On a game or def. Neither says anything about one that uses another declaration.
inline constexpr std::string_view well_formed = "Well-formed by construction.";
inline constexpr std::string_view ill_formed = "Ill-formed by construction.";
/// On a def such as `g_loses` or `g_score`, which gives the values of the game `g` where it is too large to play.
inline constexpr std::string_view closed_form = "A known closed form.";
/// On a claim that is proved elsewhere, and serves only as a fact.
inline constexpr std::string_view given = "Given.";

inline std::string line(std::string_view label) { return "## " + std::string(label) + "\n"; }

}  // namespace gameproof::differential::label
