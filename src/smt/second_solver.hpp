// A second opinion on an obligation, from cvc5 or another program that reads SMT-LIB 2.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "core/finding.hpp"

namespace gameproof::smt {

enum class Opinion : std::uint8_t { Confirmed, NotConfirmed, Contradicted };

/// "confirmed", "not confirmed" or "contradicted".
std::string_view to_string(Opinion opinion);

struct SecondOpinion {
  Opinion opinion = Opinion::NotConfirmed;
  std::string reason;  // Why it is not confirmed.
};

/// The path of a program, looked up in PATH unless it has a slash. Throws UsageError if there is none.
std::string find_second_solver(const std::string& program);

/// Runs the program, without a shell, until the budget's deadline. It reads the script from standard input.
/// Throws UsageError as above, and Interrupted; a limit gives NotConfirmed.
SecondOpinion ask_second_solver(const std::string& program, const Obligation& obligation, const Budget& budget);

}  // namespace gameproof::smt
