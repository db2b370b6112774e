// The moves and the endings at a place, as raw formulas with the proofs that they say what Lean's rules do.
#pragma once

#include "lean/replay/workbench.hpp"

namespace gameproof::lean::replay {

/// The game, or its sum.
std::string game_text(Workbench& bench, const Place& place);
std::string position_text(const Place& place);
/// A proof that the game at the place, or its sum, has the property.
std::string property_proof(Workbench& bench, const Place& place, GameDemand::Property property);
std::string decisive_proof(Workbench& bench, const Place& place);
/// That each heap is a position, in the shape of Lean's `Each`.
Raw each_is_position(Workbench& bench, const Place& heaps);

using Condition = std::function<Raw(const Place& target)>;

// In these the proof shows that the formula is equivalent to what it stands for. It may have `_` for the condition,
// which Lean must then know from the place where the proof stands.

/// For `G.Offers p Q`.
Fact some_move(Workbench& bench, const Place& place, const Condition& condition);
Fact can_move(Workbench& bench, const Place& place);
/// For `∃ parts, H.move n parts ∧ Q parts`, where the place has the one heap `n`.
Fact some_move_in_heap(Workbench& bench, const Place& heap, const Condition& condition);
/// For `Pays G p Q`.
Fact some_scored_move(Workbench& bench, const Place& place,
                      const std::function<Raw(const Place&, Raw gain)>& condition);
/// For `G.result p = outcome`. The formula is just `False` if no ending gives that outcome.
Fact result_is(Workbench& bench, const Place& place, Outcome outcome);

}  // namespace gameproof::lean::replay
