#include "lists/prover.hpp"

namespace gameproof::lists {

Finding prove(Workshop& /*workshop*/, ClaimId /*claim*/, Budget& /*budget*/) {
  return {.reason = "no prover knows about lists"};
}

WellFormedness check_well_formedness(Workshop& /*workshop*/, Declaration /*game_or_definition*/, Budget& /*budget*/) {
  return {.reason = "no prover knows about lists"};
}

}  // namespace gameproof::lists
