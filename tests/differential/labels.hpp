// What is known by construction stands in a case's text as `##` lines, so that the text alone replays the case.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/module.hpp"

namespace gameproof::differential::label {

/// On a game or def. Neither says anything about one that uses another declaration.
inline constexpr std::string_view well_formed = "Well-formed by construction.";
inline constexpr std::string_view ill_formed = "Ill-formed by construction.";
/// On a def such as `g_loses` or `g_score`, which gives the values of the game `g` where it is too large to play.
inline constexpr std::string_view closed_form = "A known closed form.";
/// On a claim that is proved elsewhere, and serves only as a fact.
inline constexpr std::string_view given = "Given.";
/// On the claim of a family. The subject's name follows, and on the next line one of the two labels below.
inline constexpr std::string_view family = "Of a family about ";
inline constexpr std::string_view is_true = "True by construction.";
/// The values follow, those of the givens first.
inline constexpr std::string_view fails_at = "Fails at ";

/// The rest of the label that has this opening, if the declaration has one.
std::optional<std::string> after(std::string_view opening, const Head& head);

inline std::string line(std::string_view label) { return "## " + std::string(label) + "\n"; }

}  // namespace gameproof::differential::label
