// Where Z3 reasoned about products by itself, and so left no lemmas that say how.
#pragma once

#include "lean/replay/workbench.hpp"
#include "smt/instantiation/refutations.hpp"

namespace gameproof::lean::replay {

/// The same refutation for linear arithmetic, with as many further lemmas on products as could be found for it.
smt::Refutation linearised(smt::Workspace& workspace, smt::Refutation refutation);

/// For a formula of Lemma::RealArithmetic: facts from which linear arithmetic derives it.
Facts real_arithmetic(Workbench& bench, smt::Term formula);

}  // namespace gameproof::lean::replay
