// The rules that turn folds into summaries, each held against the evaluator on random terms and values.
#include "lists/summaries/abstraction.hpp"

#include <gtest/gtest.h>

#include "core/list.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"
#include "lists/summaries/separation.hpp"
#include "lists/summaries/witnesses.hpp"
#include "lists/terms/domains.hpp"
#include "lists/terms/rules.hpp"
#include "support/read.hpp"

namespace gameproof::lists {
namespace {

class Bench final : public Workshop {
 public:
  explicit Bench(const std::string& text) : module_(testing::read_module(text)) {}

  Module& module() override { return module_; }
  evaluator::Evaluator& evaluator() override { return evaluator_; }
  std::vector<ClaimId> facts() const override { return {}; }
  Finding prove_step(ClaimId /*step*/, Budget& /*budget*/) override { return {}; }

 private:
  Module module_;
  evaluator::Evaluator evaluator_{module_, evaluator::Mode::Plain};
};

/// In a pattern, L is a list, N a number, C a condition, and V a new variable.
class Grammar {
 public:
  explicit Grammar(unsigned seed) : random_(seed) {}

  std::string number(int depth) {
    if (depth <= 0) return pick(names_);
    return fill(pick({"len(L)",
                      "sum(L)",
                      "xor(L)",
                      "min(L)",
                      "max(L)",
                      "mex(L)",
                      "L[N]",
                      "L[0]",
                      "sorted(L)[N]",
                      "total(L)",
                      "(N + N)",
                      "(N - N)",
                      "(N * N)",
                      "(N % 3)",
                      "(if C then N else N)",
                      "(count V in L: C)",
                      "(sum V in L where C: N)",
                      "(count V where V < len(l): l[V] > V)",
                      "grundy(L)",
                      "(sum V where V < len(l ++ [a] ++ r): V * (l ++ [a] ++ r)[V])"}),
                depth);
  }

 private:
  std::string list(int depth) {
    if (depth <= 0) return pick({"l", "r", "s", "(l ++ [a] ++ r)", "([b] ++ r)", "[]", "[a, 2]", "d"});
    return fill(pick({"(L ++ L)", "[N]", "tail(L)", "sorted(L)", "(l - d)", "(d + l)", "(if C then L else L)",
                      "[N for V in L]", "[N for V in L where C]", "[N for V where V < a]", "doubled(L)",
                      "[r[V] + N for V where V + 1 < len(r) and C]", "[l[V] - d[V] for V where V < len(l)]"}),
                depth);
  }

  std::string condition(int depth) {
    return fill(pick({"N < N", "N == N", "N >= 1", "N >= 0", "odd(N)", "(N in L)", "L == L", "(forall V in L: C)",
                      "(exists V in L where C: C)", "(exists V where V in r: C)", "(C and C)", "(C implies C)"},
                     depth <= 0 ? 5 : 12),
                depth);
  }

  std::string fill(const std::string& pattern, int depth) {
    const std::string variable = "v" + std::to_string(variables_++);
    const bool binds = pattern.find('V') != std::string::npos;
    std::string text;
    for (const char letter : pattern) {
      const int below = depth - 1 - static_cast<int>(random_() % 2);
      const bool is_in_scope = binds && letter != 'L';
      if (is_in_scope) names_.insert(names_.end(), 3, variable);
      if (letter == 'L') text += list(below);
      if (letter == 'N') text += number(below);
      if (letter == 'C') text += condition(below);
      if (letter == 'V') text += variable;
      if (std::string_view("LNCV").find(letter) == std::string_view::npos) text += letter;
      if (is_in_scope) names_.resize(names_.size() - 3);
    }
    return text;
  }

  std::string pick(const std::vector<std::string>& choices, std::size_t among = any_number) {
    return choices[random_() % std::min(among, choices.size())];
  }

  std::mt19937 random_;
  std::vector<std::string> names_ = {"a", "b", "0", "1", "2"};
  int variables_ = 0;
};

std::string file_of(const std::string& term) {
  return R"(
    def total(h: int list): if len(h) == 0 then 0 else h[0] + total(tail(h))
    def doubled(h: int list): if len(h) == 0 then [] else [2 * h[0]] ++ doubled(tail(h))
    game take(n) { move one: n - 1  move two: n - 2 }
    def term(l: list, d: list, r: list, s: int list, a, b: int): )" +
         term;
}

/// `l` and `d` have one length.
Values draw(Sampler& sampler) {
  sampler.rescale();
  const std::size_t length = sampler.below(4);
  return {sampler.list(false, length),          sampler.list(false, length), sampler.list(false, sampler.below(4)),
          sampler.list(true, sampler.below(4)), sampler.number(false),       sampler.number(true)};
}

/// Unlike a guess, this has no limit on its work. What is undefined has the value that the prover gives it.
Integer value_in(Session& session, const Model& model, const ExprPtr& term) {
  const ExprPtr prepared = session.prepare(term, model.variables);
  const Integer otherwise = term->type == Type::List ? List().boxed() : 0;
  return session.workshop.evaluator().evaluate(prepared, model.values, session.budget).value_or(otherwise);
}

struct Tally {
  int compared = 0;
  int merged = 0;
  int witnessed = 0;
};

bool is_met_by_some_member(Session& session, Model model, const Strand& strand, const Witness& witness) {
  const Values lists = mapped(strand.lists, [&](const ExprPtr& list) { return value_in(session, model, list); });
  const Values fixed = model.values;
  model.variables = concatenated(model.variables, witness.variables);
  for (std::size_t place = 0; place < List::unboxed(lists[0]).length(); ++place) {
    model.values = concatenated(fixed, mapped(lists, [&](const Integer& list) { return List::unboxed(list)[place]; }));
    model.values.emplace_back(place);
    if (value_in(session, model, witness.condition) == 1) return true;
  }
  return false;
}

void compare_with_evaluator(const std::string& text, Tally& tally) {
  Bench bench(file_of(text));
  Budget budget;
  Session session(bench, budget);
  session.total_definitions = {0, 1};
  const Definition& definition = bench.module().definitions.back();
  const Exprs variables = session.terms.fresh(definition.variables);
  const bool is_paired = contains(*definition.body, [](const Expr& node) { return node.name == "d"; });
  Abstraction abstraction(session, is_paired ? std::vector<Exprs>{{variables[0], variables[1]}} : std::vector<Exprs>());
  ExprPtr summarised;
  try {
    summarised =
        abstraction.abstract(expand(bench.module(), session.terms, session.terms.open(definition.body, variables)));
  } catch (const NoProof&) {
    return;
  }
  EXPECT_FALSE(mentions_list(*summarised)) << text;
  const std::vector<Witness> witnesses = witnesses_of(session.terms, abstraction);

  Sampler sampler({});
  for (int trial = 0; trial < 25; ++trial) {
    const Values values = draw(sampler);
    const std::optional<Integer> expected = bench.evaluator().evaluate(definition.body, values, budget);
    if (!expected) continue;
    Model model = {variables, values};
    for (const auto& [variable, meaning] : abstraction.meanings()) {
      const Integer value = value_in(session, model, meaning);
      model.variables.push_back(variable);
      model.values.push_back(value);
      EXPECT_TRUE(value.sign() >= 0 || !session.terms.is_natural(*variable)) << text;
    }
    const Closed shown = session.terms.close(abstraction.restore(summarised), variables);
    const std::string place = text + " became " + language::print(bench.module(), *shown.expr) + ", at " +
                              describe(definition.variables, values);
    ASSERT_EQ(value_in(session, model, summarised), expected) << place;
    for (const ExprPtr& constraint : abstraction.constraints())
      ASSERT_EQ(value_in(session, model, constraint), Integer(1)) << place;
    ++tally.compared;

    for (const Witness& witness : witnesses) {
      if (value_in(session, model, witness.exists) == 0) continue;
      ASSERT_TRUE(is_met_by_some_member(session, model, abstraction.strands()[witness.strand], witness)) << place;
      ++tally.witnessed;
    }

    if (const auto twins = abstraction.twins()) {
      Values moved = values;
      Integer& first = moved[twins->first->index];
      Integer& second = moved[twins->second->index];
      first = List(concatenated(List::unboxed(second).to_values(), List::unboxed(first).to_values())).boxed();
      second = List().boxed();
      EXPECT_EQ(bench.evaluator().evaluate(definition.body, moved, budget).value_or(*expected), *expected) << place;
      ++tally.merged;
    }
  }
}

TEST(Abstraction, AgreesWithTheEvaluatorWhereverATermIsDefined) {
  Tally tally;
  for (unsigned seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    compare_with_evaluator(Grammar(seed).number(1 + static_cast<int>(seed % 4)), tally);
  }
  EXPECT_GT(tally.compared, 10'000);
  EXPECT_GT(tally.witnessed, 3'000);
  EXPECT_GT(tally.merged, 300);
}

TEST(Abstraction, FoldsThatDifferReadSomeMemberDifferently) {
  for (const std::string text : {"grundy(l) - xor([x % 2 for x in l])", "sum([grundy(x) for x in l]) - sum(l)",
                                 "max([grundy(x) for x in r]) - max([x for x in r where x < a])"}) {
    Tally tally;
    compare_with_evaluator(text, tally);
    EXPECT_GT(tally.witnessed, 0) << text;
  }
}

TEST(Separation, IsolatingAnOperandKeepsTheMeaning) {
  for (const std::string text :
       {"sum(l) xor a % (len(r) + 1) xor sum(r) == 0", "(a * a) xor (sum(l) xor (a * a) xor 1) < a * a",
        "sum(r) != (a * len(l)) xor len(r)", "(a * b) xor (a * b) xor a == a", "(a * a) xor sum(l) == b",
        "(a * a) xor sum(l) == (if a * b >= 2 then 0 else 1)"}) {
    Bench bench(file_of(text));
    Budget budget;
    Session session(bench, budget);
    const Definition& definition = bench.module().definitions.back();
    const Exprs variables = session.terms.fresh(definition.variables);
    const ExprPtr formula = session.terms.open(definition.body, variables);
    ASSERT_TRUE(has_nonlinear_xor(formula)) << text;
    const ExprPtr isolated = with_operands_isolated(session.terms, formula);
    Sampler sampler({});
    std::set<Integer> seen;
    for (int trial = 0; trial < 400; ++trial) {
      const Model model = {variables, draw(sampler)};
      const Integer expected = value_in(session, model, formula);
      EXPECT_EQ(value_in(session, model, isolated), expected) << text;
      seen.insert(expected);
    }
    EXPECT_EQ(seen.size(), 2) << text;
  }
}

/// A term is undefined just if a node that is reached lies outside its domain.
TEST(Domains, AreThoseOfTheEvaluator) {
  for (const std::string text :
       {"max(l)", "min(s)", "xor(s)", "l[b]", "tail(r)[0]", "sum(l - r)", "len(r + s)", "grundy(s)", "a % b",
        "if len(l) >= 1 then l[0] else r[0]", "ctz(sum(l)) + isqrt(b)"}) {
    Bench bench(file_of(text));
    Budget budget;
    Session session(bench, budget);
    const Definition& definition = bench.module().definitions.back();
    const Exprs variables = session.terms.fresh(definition.variables);
    Exprs conditions;
    for_each_reached(
        bench.module(), session.terms, session.terms.open(definition.body, variables), {},
        [&](const ExprPtr& node, const Exprs& path) {
          conditions.push_back(implication(make(Op::And, path), domain_of(bench.module(), session.terms, *node)));
        });
    Sampler sampler({});
    std::set<bool> seen;
    for (int trial = 0; trial < 200; ++trial) {
      const Values values = draw(sampler);
      const bool is_defined = bench.evaluator().evaluate(definition.body, values, budget).has_value();
      EXPECT_EQ(value_in(session, {variables, values}, make(Op::And, conditions)) == Integer(1), is_defined) << text;
      seen.insert(is_defined);
    }
    EXPECT_EQ(seen.size(), 2) << text;
  }
}

}  // namespace
}  // namespace gameproof::lists
