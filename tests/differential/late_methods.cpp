#include "differential/late_methods.hpp"

#include "checker/generalise.hpp"
#include "checker/witnesses.hpp"
#include "core/vectors.hpp"

namespace gameproof::differential {
namespace {

/// Each of these methods asks the provers several questions.
constexpr Work questions_per_method = 8;

void guess_witnesses(checker::Engines& engines, checker::ClaimCheck& check, Budget& budget) {
  for (const checker::Turn turn : {checker::Turn::Nonlinear, checker::Turn::Linear}) {
    checker::try_with_witnesses(engines, check, turn, budget);
  }
}

void seek_link(checker::Engines& engines, checker::ClaimCheck& check, Budget& budget) {
  std::vector<checker::CheckedClaim> lemmas;
  checker::Generaliser(engines, lemmas).help(check, budget);
}

void seek_period(checker::Engines& /*engines*/, checker::ClaimCheck& check, Budget& budget) {
  check.run(checker::stage::last_periodicity, budget);
}

}  // namespace

bool aims_at_late_method(Subject subject) {
  return is_among(subject, std::vector{Subject::Witnesses, Subject::Links, Subject::Periods, Subject::Brackets});
}

Finding by_late_method(Bench& bench, ClaimId claim, Subject subject) {
  Budget budget(questions_per_method * bench.family_work());
  if (subject == Subject::Brackets) {
    const Override allowed = bench.decider.allow_brackets();
    return bench.decider.decide(claim, bench.facts, budget);
  }
  checker::ClaimCheck check(bench.list_engines, claim);
  const auto method = subject == Subject::Links     ? seek_link
                      : subject == Subject::Periods ? seek_period
                                                    : guess_witnesses;
  within_limits([&] { method(bench.list_engines, check, budget); });
  return check.evidence().decision();
}

}  // namespace gameproof::differential
