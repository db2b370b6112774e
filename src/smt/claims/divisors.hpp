// Whether a claim calls for number theory, and how soon.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

/// A place among the other attempts. The inductions meant are those of level 1.
enum class Turn : std::uint8_t { Never, First, BeforeInductions, AfterInductions };

/// For the attempt that unfolds no game, and for the one by induction.
struct DivisibilityPlan {
  Turn arithmetic = Turn::Never;
  Turn induction = Turn::Never;
  bool is_brief = false;  // The first gets little work, since the other attempts are as likely to succeed.
};

/// By what the claim, the rules of its games and its recursive defs speak of.
DivisibilityPlan plan_divisibility(Theory& theory, const Statement& statement);
/// `by` may have no measure.
Problem by_divisibility(const Statement& statement, const Induction& by);

}  // namespace gameproof::smt
