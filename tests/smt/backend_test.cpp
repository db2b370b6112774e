// The solver with a fake back end: no reply, however bad, becomes an answer. And every query is traced.
#include <gtest/gtest.h>

#include <set>

#include "core/trace.hpp"
#include "smt/prover.hpp"
#include "smt/second_solver.hpp"
#include "smt/solver/solver.hpp"
#include "support/read.hpp"

namespace gameproof::testing {
namespace {

/// Gives the same reply to every request. Without one, it is dead.
class FakeBackend : public smt::Backend {
 public:
  explicit FakeBackend(std::optional<std::string> reply) : reply_(std::move(reply)) {}
  std::string answer(const smt::Request& /*request*/, const Budget& /*budget*/) override {
    if (!reply_) throw smt::SolverFailure("the fake solver is dead");
    return *reply_;
  }

 private:
  std::optional<std::string> reply_;
};

struct Recorder : Trace {
  Recorder() { run.set_trace(this); }
  bool wants_queries() const override { return true; }
  void record(const TraceEvent& event) override {
    if (!event.query.empty()) queries.push_back(event);
  }

  Run run;
  Budget budget{1000 * work_per_millisecond, Budget::forever, default_memory_limit(), &run};
  std::vector<TraceEvent> queries;
};

const smt::Script two_assertions = {.text = "(assert true)(assert false)", .assertions = 2};
const std::string needs_z3 = "lemma between(a, b, c) where a < b and b < c: a + 2 <= c";

smt::Reply ask(const std::string& reply, Budget& budget) {
  FakeBackend backend(reply);
  return smt::Solver(backend).check(two_assertions, {false, true}, smt::Tactic::Simplex, work_per_millisecond, budget);
}

Finding prove(const std::string& text, smt::Backend& backend, Budget& budget) {
  const Module module = read_module(text);
  return smt::Prover(module, backend).prove(0, {}, budget);
}

TEST(SmtBackend, WellFormedRepliesAreRead) {
  Budget budget;
  EXPECT_EQ(ask("sat 5", budget).status, smt::Status::Satisfiable);
  EXPECT_EQ(ask("unsat 5 1", budget).core, std::vector<std::size_t>{1});
  EXPECT_EQ(ask("unknown 5", budget).status, smt::Status::Unknown);
  EXPECT_THROW(ask("memory", budget), LimitReached);
  const Work before = budget.spent();
  EXPECT_EQ(ask("time", budget).status, smt::Status::Unknown);
  EXPECT_GT(budget.spent() - before, work_per_millisecond);
}

TEST(SmtBackend, AGarbledReplyIsAFailure) {
  for (const char* reply : {"", "unsat", "unsat x", "unsat -1", "unsat 5 0", "unsat 5 2", "unsat 5 one", "sat 5 7",
                            "unsatisfiable 5", "error", "error no such sort"}) {
    Budget budget;
    EXPECT_THROW(ask(reply, budget), smt::SolverFailure) << reply;
  }
}

TEST(SmtBackend, TheProverGivesTheReasonForABadSolver) {
  Budget budget(1000 * work_per_millisecond);
  FakeBackend dead(std::nullopt);
  FakeBackend garbled("unsat!");
  for (const auto& [backend, reason] : {std::pair(&dead, "dead"), std::pair(&garbled, "garbled")}) {
    const Finding finding = prove(needs_z3, *backend, budget);
    EXPECT_EQ(finding.verdict, Verdict::Unknown);
    EXPECT_NE(finding.reason.find(reason), std::string::npos) << finding.reason;
  }
  EXPECT_EQ(prove(needs_z3, smt::z3_backend(), budget).verdict, Verdict::Proved);
}

TEST(SmtTrace, AQueryIsNamedAndCountedEvenIfItFails) {
  Recorder recorder;
  FakeBackend dead(std::nullopt);
  smt::Solver solver(dead);
  for (const char* name : {"first try", "second try"}) {
    EXPECT_THROW(solver.check(two_assertions, {}, smt::Tactic::Simplex, 1, recorder.budget, name), smt::SolverFailure);
  }
  ASSERT_EQ(recorder.queries.size(), 2U);
  const TraceEvent& last = recorder.queries.back();
  EXPECT_EQ(last.path.back(), "second try (Z3 #2)");
  EXPECT_EQ(last.result, "the fake solver is dead");
  EXPECT_EQ(last.query, two_assertions.text);
  EXPECT_EQ(2 * last.work, recorder.budget.spent());
}

TEST(SmtTrace, EachQueryRunsByItselfWithTheSameResult) {
  Recorder recorder;
  prove(needs_z3, smt::z3_backend(), recorder.budget);
  prove("lemma wrong(a, b) where a < b: a + 2 <= b", smt::z3_backend(), recorder.budget);
  std::set<std::string> results;
  for (const TraceEvent& event : recorder.queries) {
    results.insert(event.result);
    const smt::Opinion expected = event.result == "unsat" ? smt::Opinion::Confirmed : smt::Opinion::Contradicted;
    EXPECT_EQ(smt::ask_second_solver("cvc5", {.smtlib = event.query}, Budget()).opinion, expected) << event.query;
  }
  EXPECT_EQ(results, (std::set<std::string>{"sat", "unsat"}));
}

}  // namespace
}  // namespace gameproof::testing
