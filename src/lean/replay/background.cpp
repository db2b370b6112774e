#include "lean/replay/background.hpp"

#include "lean/replay/builtins.hpp"
#include "lean/replay/game_laws.hpp"

namespace gameproof::lean::replay {

Facts Background::if_proved(const std::function<Facts()>& facts) {
  try {
    return facts();
  } catch (const NoProof& failure) {
    if (gap_.empty()) gap_ = failure.what();
    return {};
  }
}

Facts Background::definitions(Raw term) {
  if (term->shape == Shape::Choice) {
    const Raws& args = term->args;
    const Raw cases =
        bench_.store().all({implies(args[0], equal(term, args[1])), implies(negation(args[0]), equal(term, args[2]))});
    return {{cases, applied_to("Replay.choice_cases", args)}};
  }
  return if_proved(
      [&] { return is_game_query(bench_.callee(term).op) ? meaning(bench_, term) : simplifications(bench_, term); });
}

Facts Background::properties(Raw term) {
  if (term->shape == Shape::Choice) return {};
  // Z3's side reads a comparison of a Grundy value with 0 as an outcome.
  if (bench_.callee(term).op == Op::Grundy) return if_proved([&] { return Facts{grundy_and_win(bench_, term)}; });
  return regroupings(bench_, term);
}

Fact Background::congruence(Raw a, Raw b) { return replay::congruence(bench_, a, b); }

Facts Background::witness(Raw quantifier) {
  return concatenated({quantifiers_.witness(quantifier)}, quantifiers_.transports(quantifier));
}

Facts Background::instances(Raw quantifier, const Raws& witnessed) {
  return quantifiers_.instances(quantifier, witnessed);
}

}  // namespace gameproof::lean::replay
