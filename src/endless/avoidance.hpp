// The avoidance lemma, which shows that positions do not win, or do not lose. It needs no rank.
#pragma once

#include "endless/statement.hpp"

namespace gameproof::endless {

/// Shows that no position wins or loses where `claimed` rules that out. Throws NoProof.
///
/// The lemma: suppose that no such outcome could be forced if the statement were right one and two moves on. Then it is
/// right: an exception with the least remoteness would be forced through positions that are no exceptions.
Argument show_avoidance(const Arena& arena, const Statement& claimed, const Statement& known);

}  // namespace gameproof::endless
