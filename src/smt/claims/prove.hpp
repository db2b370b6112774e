// Proving a claim for all values, or finding its smallest counterexample.
#pragma once

#include "smt/claims/statement.hpp"

namespace gameproof::smt {

/// A step needs no smallest counterexample, and only an outline needs a proof split into cases.
enum class Purpose : std::uint8_t { Step, Verdict, Outline };

Finding prove_statement(Workspace& workspace, const Statement& statement, Purpose purpose);

}  // namespace gameproof::smt
