// Proving a claim for all values, or finding its smallest counterexample.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

Finding prove_statement(Workspace& workspace, const Statement& statement, bool is_explaining);

}  // namespace gameproof::smt
