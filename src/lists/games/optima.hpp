// Claims about the shortest play, the longest play or the score of one position of a game with lists.
#pragma once

#include <optional>

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// Empty unless the formula asks for just one such value, at a position whose coordinates are variables, in a game
/// that splits no heap. Throws NoProof.
std::optional<Argument> show_optimum(Session& session, const ExprPtr& formula);

}  // namespace gameproof::lists
