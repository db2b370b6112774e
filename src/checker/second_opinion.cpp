#include "checker/second_opinion.hpp"

namespace gameproof::checker {

void SecondSolver::review(CheckedClaim&, CheckedFile&) {
  (void)engines_;
  throw UsageError("--second-solver is not built yet");
}

}  // namespace gameproof::checker
