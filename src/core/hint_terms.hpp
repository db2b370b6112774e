// The terms inside hints, for code that treats them all alike.
#pragma once

#include <functional>

#include "core/module.hpp"

namespace gameproof {

Exprs terms_of(const Hints& hints);
void replace_terms(Hints& hints, const std::function<ExprPtr(const ExprPtr&)>& replacement);
/// Drops each move and witness that has a term which fails the test. A lemma loses only its arguments.
Hints with_terms_that(Hints hints, const std::function<bool(const ExprPtr&)>& passes);

/// Whether a term of a hint is made of integers, and has no `count` or `sum`, whose range nobody shows to be finite.
/// What it calls is not looked at.
bool is_plain_hint(const Module& module, const Expr& term);

/// Where each hint and each of its terms stands in the file.
std::vector<Span> places_of(const Hints& hints);
bool comes_before_in_file(Span a, Span b);

/// The games that a claim asks about, itself or through defs.
std::vector<GameId> games_of(const Module& module, const Claim& claim);

}  // namespace gameproof
