// What an outline says must be true, so each argument is held against the game as it is played out.
#include "smt/proof/explanation.hpp"

#include <gtest/gtest.h>

#include "smt/proof/proof.hpp"
#include "smt/session.hpp"
#include "smt/theory/playout.hpp"

namespace gameproof::testing {
namespace {

using smt::Argument;
using smt::Term;
using smt::Terms;
using Way = Argument::Way;

constexpr int greatest_value = 9;

class Referee {
 public:
  explicit Referee(const Module& module) : theory_(module, knowledge_, budget_), playout_(theory_) {}

  /// Returns how many facts it has confirmed.
  std::size_t check(smt::Derivation derivation) {
    relocate(derivation, theory_.store());
    const smt::Refutation& proof = derivation.steps.back().refutation;
    Term context = theory_.admits(theory_.module().claims.back(), proof.constants);
    for (const Terms& point : proof.base_points()) context = context && !theory_.store().equal(proof.constants, point);
    for (const Argument& argument : derivation.explanation->cases) check(argument, context, false);
    return confirmed_;
  }

 private:
  void check(const Argument& argument, Term context, bool is_chosen) {
    smt::TermStore& store = theory_.store();
    context = context && store.all(argument.conditions);
    if (argument.way == Way::Illegal) return expect(context, !argument.move.value().is_legal);
    if (is_chosen && argument.move) expect(context, argument.move->is_legal);
    expect(context, argument.fact);
    for (const smt::Reason& reason : argument.reasons) {
      if (reason.gist != Term()) expect(context, reason.gist);
    }
    // The moves to smaller Grundy values rest on a supposition that is never true.
    if (argument.way == Way::OneOf || (argument.way == Way::SomeMove && argument.value == argument.call)) return;
    const auto occasion_of = [&](const Argument& part) { return store.all(part.conditions); };
    if (argument.way == Way::SomeMove) expect(context, store.any(mapped(argument.parts, occasion_of)));
    for (const Argument& part : argument.parts) check(part, context, argument.way == Way::SomeMove);
  }

  void expect(Term context, Term fact) {
    if (is_false(context)) return;
    const Terms unknowns = concatenated(subterms(context, smt::is_constant), subterms(fact, smt::is_constant));
    if (unknowns.empty()) {
      if (playout_.evaluate(context, effort) != theory_.store().truth(true)) return;
      EXPECT_TRUE(playout_.evaluate(fact, effort) == theory_.store().truth(true));
      ++confirmed_;
      return;
    }
    for (int value = 0; value <= greatest_value; ++value) {
      const auto fix = [&](Term term) { return replace(term, unknowns[0], theory_.store().number(value)); };
      expect(fix(context), fix(fact));
    }
  }

  static constexpr Work effort = 100 * work_per_millisecond;
  const smt::Knowledge knowledge_ = {{smt::game_declaration(0), {.is_well_formed = true}}};
  Budget budget_;
  smt::Theory theory_;
  smt::Playout playout_;
  std::size_t confirmed_ = 0;
};

TEST(SmtExplanation, EachArgumentHoldsWhenTheGameIsPlayedOut) {
  const std::string tie = "game tie(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }\n";
  const std::string up_to = "game g(n, m) where m >= 1 { misere  move take(k) where 1 <= k <= m: (n - k, m) }\n";
  for (const std::string& text : {
           halving + closed_form,
           halving + "lemma t(k) where k >= 1: win(2 * k)",
           halving + "lemma t(n) where n >= 1: shortest(n) == bit_length(n - 1)",
           two_heaps + "lemma t(a, b): lose(a, b) iff a == b",
           take_away + "lemma t(n): grundy(n) == n % 4",
           take_away + "lemma t(n): remoteness(n) == 2 * floor(n / 4) + (if n % 4 == 0 then 0 else 1)",
           tie + "lemma t(n): lose(n) iff n % 5 == 0",
           up_to + "lemma t(n, m) where m >= 1: lose(n, m) iff n % (m + 1) == 1",
       }) {
    SCOPED_TRACE(text);
    SmtSession session(text, true);
    const Finding finding = session.prove_last();
    ASSERT_EQ(finding.verdict, Verdict::Proved);
    const smt::Derivation& derivation = dynamic_cast<const smt::SmtProof&>(*finding.proof).derivation();
    ASSERT_NE(derivation.explanation->cases.back().way, Way::Reasons);
    EXPECT_GE(Referee(session.module()).check(derivation), 20);
  }
}

}  // namespace
}  // namespace gameproof::testing
