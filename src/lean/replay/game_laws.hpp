// What is true of a question about a game. Each function takes a Call of one, and states its law once for the game.
#pragma once

#include "lean/replay/workbench.hpp"

namespace gameproof::lean::replay {

/// Of any such call but `legal`. For a Grundy value: that it is not negative, and that no option has it.
Fact equation(Workbench& bench, Raw call);
/// What `legal` means; that `lose` is the opposite of `win`; what heaps side by side come to.
Facts meaning(Workbench& bench, Raw call);

Fact exclusion(Workbench& bench, Raw outcome_call);

Fact grundy_and_win(Workbench& bench, Raw grundy_call);
Fact smaller_value(Workbench& bench, Raw grundy_call, Raw value);
/// If each option has one of these values, there are no fewer of them than the Grundy value.
Fact option_bound(Workbench& bench, Raw grundy_call, const Raws& values);

// A remoteness is known only where the position is no draw.

Fact optimum_equation(Workbench& bench, Raw optimum_call);
Fact length_is_natural(Workbench& bench, Raw length_call);
Fact zero_length(Workbench& bench, Raw length_call);
Fact remoteness_parity(Workbench& bench, Raw remoteness_call);
Fact length_order(Workbench& bench, Raw remoteness_call);

/// At a position, the call keeps its value when the game's variables in these slots are exchanged.
Fact symmetry(Workbench& bench, Raw call, std::size_t first, std::size_t second);

}  // namespace gameproof::lean::replay
