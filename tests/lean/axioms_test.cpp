#include "lean/axioms/axioms.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <regex>
#include <sstream>

#include "lean/replay/refuter.hpp"
#include "smt/instantiation/loop.hpp"

namespace gameproof::lean {
namespace {

using smt::Symbol;

std::string source_of(std::string module) {
  std::ranges::replace(module, '.', '/');
  std::ostringstream text;
  text << std::ifstream("lean/" + module + ".lean").rdbuf();
  return text.str();
}

TEST(Axioms, EachHasATheoremInTheLibrary) {
  for (const smt::Axiom& axiom : smt::axioms()) {
    const std::optional<std::string> module = module_of(axiom);
    ASSERT_TRUE(module) << axiom.name;
    const std::regex declaration("\ntheorem (Axiom\\.)?" + std::string(axiom.name) + " ");
    EXPECT_TRUE(std::regex_search(source_of(*module), declaration)) << axiom.name << " is not in " << *module;
  }
}

TEST(Axioms, EachFollowsFromItsStatementInLean) {
  Budget budget(unlimited_work, Budget::forever, std::numeric_limits<std::size_t>::max());
  checker::CheckedFile file;
  file.document = std::make_shared<language::Document>();
  Development development(file, {}, nullptr);
  development.budget_slot() = &budget;
  const smt::Knowledge knowledge;
  smt::Solver solver;
  for (const smt::Axiom& axiom : smt::axioms()) {
    smt::Workspace workspace(development.module(), knowledge, solver, budget);
    replay::Workbench bench(development, workspace.theory);
    const ground::Raws variables = bench.slots(axiom.arity());
    const smt::Term formula = axiom.at(mapped(variables, [&](ground::Raw variable) { return bench.normal(variable); }));
    if (is_true(formula)) continue;  // It speaks only of numbers.
    replay::Refuter refuter(bench);
    const replay::Refuter::Premises premises = refuter.assume({bench.cite_axiom(axiom.name, variables)});
    EXPECT_TRUE(refuter.derive(bench.of(formula), premises)) << axiom.name;
  }
}

TEST(Axioms, AnUnknownOneHasNoModule) {
  smt::Axiom axiom = smt::axioms().front();
  axiom.name = "unheard_of";
  EXPECT_FALSE(module_of(axiom));
}

class ValuesOfBuiltins : public testing::Test {
 protected:
  std::string proof(Symbol symbol, const Values& numbers) {
    return cite_value(symbol, store_.numbers(numbers)).value_or(Citation{"none", {}}).proof;
  }

 private:
  Budget budget_{unlimited_work, Budget::forever, std::numeric_limits<std::size_t>::max()};
  smt::TermStore store_{budget_};
};

TEST_F(ValuesOfBuiltins, AreComputedByTheKernel) {
  EXPECT_EQ(proof(Symbol::Gcd, {-12, 18}), "(show (gcd (-12 : Int) (18 : Int)) = (6 : Int) from by decide +kernel)");
}

TEST_F(ValuesOfBuiltins, NameADivisorOfACompositeNumber) {
  EXPECT_EQ(proof(Symbol::IsPrime, {91}),
            "(show ¬ (IsPrime (91 : Int)) from not_isPrime_of_divisor (7 : Int) (by decide +kernel))");
}

TEST_F(ValuesOfBuiltins, AreDeclinedOutsideTheDomainOrWhereTooCostly) {
  EXPECT_EQ(proof(Symbol::Ctz, {0, 2}), "none");
  EXPECT_EQ(proof(Symbol::IsPrime, {power(2, 61) - 1}), "none");
  EXPECT_EQ(proof(Symbol::DigitSum, {power(2, 1000), 2}), "none");
}

}  // namespace
}  // namespace gameproof::lean
