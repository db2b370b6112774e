// What the SMT prover asserts about outcomes, lengths of play and scores, held against the evaluator's values.
#include <gtest/gtest.h>

#include <set>

#include "evaluator/evaluator.hpp"
#include "smt/terms/builtins.hpp"
#include "smt/theory/optima.hpp"
#include "smt/theory/outcomes.hpp"
#include "smt/theory/playout.hpp"
#include "support/read.hpp"

namespace gameproof::smt {
namespace {

const std::vector<std::string> games = {
    "game g(n) { move take(k) where k in {2, 5}: n - k scores k  move waste: n - 2 scores n % 4 - 2 }",
    "game g(n) { misere  ends when n == 7  move take(k) where k in 1..3: n - k }",
    "game g(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }",
    "game g(n) { misere  draw when n == 6  move take(k) where k in {2, 3}: n - k }",
    R"(game g(n) { ends when n == 4  mover wins when n % 4 == 0  draw when even(n) and n < 7
                   move a: n - 1  move b: n - 3 })",
    R"(game g(n) { players a, b  a wins when n == 3  draw when n == 5
                   move x by a: n - 1  move y(k) where k in 2..3: n - k })",
    "game g(n) { misere  players a, b  b wins when n == 2  move x by a: n - 1  move y by b: n - 2  move z: n - 5 }",
    "game g(n) { ends when n == 3  move take(k) where k in 1..3: n - k }",
    "game g(n) { move knock(i, k) where k in 2..3: i & n - k - i }",
    R"(game g(n) { endless play draws  move take(k) where k in 1..2: n - k
                   move back where n % 3 == 0 and n >= 9: n + 1 })",
    "game g(n) { endless play draws  misere  move take(k) where k in 1..2: n - k  move back where n % 3 == 2: n + 1 }",
};

class Comparison {
 public:
  explicit Comparison(const std::string& text) : module_(testing::read_module(text)) {}

  /// Every question that the prover may ask about a small position.
  Terms calls() {
    const Game& game = module_.games[0];
    std::vector<Symbol> symbols = {Symbol::Remoteness};
    if (!splits_heaps(game)) symbols.push_back(Symbol::Win);
    if (has_draws(game)) symbols.push_back(Symbol::Lose);
    if (has_scores(game)) symbols.push_back(Symbol::Score);
    if (!game.allows_endless_play) symbols = concatenated(symbols, {Symbol::Shortest, Symbol::Longest});
    Terms found;
    evaluator_.for_each_position(0, 13, budget_, [&](const Values& position) {
      for (const Symbol symbol : symbols) {
        const bool is_truth = symbol == Symbol::Win || symbol == Symbol::Lose;
        found.push_back(call(theory.store(), {symbol, 0}, theory.store().numbers(position), is_truth));
      }
    });
    if (!is_one_heap_game(game) || game.is_misere) return found;
    for (const Values& sizes : std::vector<Values>{{0, 0}, {1, 4}, {5, 5}, {6, 3}, {2, 0, 5}, {4, 4, 3}}) {
      const auto heaps = mapped(sizes, [&](const Integer& size) { return theory.store().numbers({size}); });
      found.push_back(theory.optimum({Symbol::Remoteness, 0}, heaps));
    }
    return found;
  }

  Term true_value(Term game_call) {
    const Op op = facts_of(game_call->function.symbol).op;
    const Values position = mapped(game_call->args, [](Term arg) { return arg->value; });
    if (game_call->function.heaps > 1) {
      const ExprPtr heaps = make(Op::Heaps, mapped(position, [](const Integer& size) { return make_number(size); }));
      return theory.store().number(evaluator_.evaluate(make_game_query(op, 0, {heaps}), {}, budget_).value_or(-1));
    }
    const Integer value = evaluator_.value(0, value_asked_by(op).value_or(ValueKind::Outcome), position, budget_);
    if (const std::optional<Outcome> outcome = outcome_asked_by(op)) {
      return theory.store().truth(value == value_of(*outcome));
    }
    return theory.store().number(op == Op::Remoteness && value == no_remoteness ? 0 : value);
  }

  Term with_true_values(Term formula) {
    return rewrite(formula, [&](Term at) { return is_game_call(at) ? std::optional(true_value(at)) : std::nullopt; });
  }

  bool may_loop() const { return module_.games[0].allows_endless_play; }
  bool may_draw() const { return has_draws(module_.games[0]); }

 private:
  Module module_;
  Knowledge knowledge_ = {{game_declaration(0), {.is_well_formed = true}}};
  Budget budget_;
  evaluator::Evaluator evaluator_{module_, evaluator::Mode::Plain};

 public:
  Theory theory{module_, knowledge_, budget_};
};

TEST(SmtGameLemmas, AnEquationHoldsOfTheTrueValueAndOfNoOther) {
  for (const std::string& text : games) {
    Comparison comparison(text);
    ASSERT_FALSE(comparison.calls().empty()) << text;
    for (const Term asked : comparison.calls()) {
      const Term equation = comparison.theory.equation(asked);
      EXPECT_TRUE(is_true(comparison.with_true_values(equation)))
          << text << " at " << asked->args.back()->value.small();
      const Term value = comparison.true_value(asked);
      for (const Term wrong : asked->is_truth ? Terms{!value} : Terms{value - 1, value + 1}) {
        EXPECT_TRUE(is_false(comparison.with_true_values(replace(equation, asked, wrong)))) << text;
      }
    }
  }
}

TEST(SmtGameLemmas, EveryOtherLemmaHolds) {
  std::set<Lemma> tested;
  for (const std::string& text : games) {
    Comparison comparison(text);
    for (const Term asked : comparison.calls()) {
      Instances lemmas = is_optimum_call(asked) ? optimum_lemmas(comparison.theory, asked) : Instances{};
      if (is_outcome_call(asked) && comparison.may_draw()) lemmas.push_back(exclusion_lemma(comparison.theory, asked));
      if (is_length_call(asked)) lemmas.push_back(zero_length_lemma(comparison.theory, asked));
      if (is_call(asked, Symbol::Remoteness) && !comparison.may_loop()) {
        lemmas.push_back(length_order_lemma(comparison.theory, asked));
      }
      for (const Instance& lemma : lemmas) {
        EXPECT_TRUE(is_true(comparison.with_true_values(lemma.formula))) << text;
        tested.insert(lemma.lemma);
      }
    }
  }
  EXPECT_EQ(tested, (std::set{Lemma::Exclusion, Lemma::RemotenessParity, Lemma::NotNegative, Lemma::ZeroLength,
                              Lemma::LengthOrder}));
}

TEST(SmtGameLemmas, APlayoutFindsTheTrueValueOrElsePlayLoops) {
  for (const std::string& text : games) {
    Comparison comparison(text);
    Playout playout(comparison.theory);
    std::size_t found = 0;
    for (const Term asked : comparison.calls()) {
      const std::optional<Term> value = playout.evaluate(asked, 1000 * work_per_millisecond);
      EXPECT_TRUE(value ? *value == comparison.true_value(asked) : comparison.may_loop()) << text;
      EXPECT_FALSE(playout.ran_out()) << text;
      found += value ? 1 : 0;
    }
    EXPECT_GE(found, 20) << text;
  }
}

}  // namespace
}  // namespace gameproof::smt
