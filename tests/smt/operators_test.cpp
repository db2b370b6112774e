// Walks the table of operators, so that a new built-in is tested without a line being added here.
#include <gtest/gtest.h>

#include "smt/solver/solver.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {
namespace {

class SmtOperators : public ::testing::Test {
 protected:
  /// Each operator on integers, applied to `a` and `b` in turn, with each of two bases if it takes one.
  Terms applications(Term a, Term b) {
    Terms found;
    for (const Operator& row : operators()) {
      if (row.arguments != Type::Integer || row.form == Form::Name || row.form == Form::Target) continue;
      Exprs args;
      while (args.size() < std::min<std::size_t>(std::max<std::size_t>(row.least_arguments, 2), row.most_arguments)) {
        args.push_back(make_variable(args.size() % 2, "x"));
      }
      for (const int base : row.base == Base::None ? std::vector{0} : std::vector{2, 3}) {
        if (row.base != Base::None) args.back() = make_number(base);
        found.push_back(theory.translate(*make(row.op, args), {a, b}));
      }
    }
    return found;
  }

  Module module;
  Knowledge knowledge;
  Budget budget;
  Theory theory{module, knowledge, budget};
  TermStore& store = theory.store();
  Term x = store.constant("x");
  Term y = store.constant("y");
};

TEST_F(SmtOperators, NoCircuitDependsOnTheWidthOfItsArguments) {
  const Term wide_x = store.constant("wide_x");
  const Term wide_y = store.constant("wide_y");
  const Bounds bounds = {{x, {-7, 7}}, {y, {-3, 3}}, {wide_x, {-100, 100}}, {wide_y, {-20, 20}}};
  const Terms narrow = applications(x, y);
  const Terms wide = applications(wide_x, wide_y);
  Solver solver;
  std::size_t circuits = 0;
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    const Term differ = store.equal({x, y}, {wide_x, wide_y}) && !eq(narrow[i], wide[i]);
    const std::optional<Script> script = write_bit_vector_script(module, {{differ}}, bounds, {});
    if (!script) continue;
    ++circuits;
    EXPECT_EQ(solver.check(*script, {}, Tactic::Preprocessed, unlimited_work, budget).status, Status::Unsatisfiable)
        << script->text;
  }
  EXPECT_GE(circuits, 30);
}

}  // namespace
}  // namespace gameproof::smt
