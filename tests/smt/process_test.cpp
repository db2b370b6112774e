// The solver's process: limits, deaths and orphans. And a second solver's opinion of the obligations.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <system_error>
#include <thread>

#include "core/limited.hpp"
#include "smt/second_solver.hpp"
#include "smt/session.hpp"
#include "smt/solver/process.hpp"
#include "smt/solver/solver.hpp"

namespace gameproof::testing {
namespace {

/// The only child of a process's main thread, or 0.
pid_t child_of(pid_t parent) {
  std::ifstream children("/proc/" + std::to_string(parent) + "/task/" + std::to_string(parent) + "/children");
  pid_t child = 0;
  children >> child;
  return child;
}

/// Twenty pigeons in nineteen holes, which no solver finishes.
smt::Script endless_script() {
  smt::Script script = {.text = "(set-logic QF_LIA)"};
  std::string names;
  for (int i = 0; i < 20; ++i) {
    const std::string name = " p" + std::to_string(i);
    script.text.append("(declare-const").append(name).append(" Int)(assert (<= 1").append(name).append(" 19))");
    names += name;
  }
  script.text += "(assert (distinct" + names + "))";
  script.assertions = 21;
  return script;
}

smt::Status check(smt::Solver& solver, const smt::Script& script, Budget& budget, Work effort = unlimited_work) {
  return solver.check(script, {}, smt::Tactic::Simplex, effort, budget).status;
}

const smt::Script contradiction = {.text = "(assert false)", .assertions = 1};

TEST(SmtProcess, StopsAtTheDeadlineAndAtItsEffort) {
  smt::Solver solver;
  Budget short_time(unlimited_work, 0.05);
  EXPECT_THROW(check(solver, endless_script(), short_time), LimitReached);
  Budget budget;
  EXPECT_EQ(check(solver, endless_script(), budget, 5 * work_per_millisecond), smt::Status::Unknown);
  EXPECT_EQ(check(solver, contradiction, budget), smt::Status::Unsatisfiable);
}

TEST(SmtProcess, AKilledSolverCostsOneQuery) {
  smt::Solver solver;
  solver.start();
  const pid_t child = child_of(getpid());
  ASSERT_GT(child, 0);
  std::thread killer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    kill(child, SIGKILL);
  });
  Budget budget(unlimited_work, 20);
  EXPECT_THROW(check(solver, endless_script(), budget), smt::SolverFailure);
  killer.join();
  EXPECT_EQ(check(solver, contradiction, budget), smt::Status::Unsatisfiable);
}

TEST(SmtProcess, RunningOutOfMemoryCostsOneClaim) {
  SmtSession session(halving + closed_form);
  Budget cramped(unlimited_work, 20, std::size_t{2} << 20);
  const Finding finding = session.prover().prove(0, {}, cramped);
  EXPECT_EQ(finding.verdict, Verdict::Unknown);
  EXPECT_NE(finding.reason.find("memory"), std::string::npos) << finding.reason;
  EXPECT_EQ(session.prove_last().verdict, Verdict::Proved);
}

TEST(SmtProcess, AnErrorInTheScriptIsNoAnswer) {
  smt::Solver solver;
  Budget budget;
  EXPECT_THROW(check(solver, {.text = "(assert (undeclared 1))(assert false)", .assertions = 1}, budget),
               smt::SolverFailure);
}

TEST(SmtProcess, AProbeNeverStandsInForALostAssertion) {
  smt::Solver solver;
  Budget budget;
  // Z3 skips the misspelt command. What is left is satisfiable, but not together with the probe.
  const smt::Script script = {.text = "(declare-const x Int)(assert (> x 0))(asert true)",
                              .assertions = 2,
                              .probes = {smt::Probe{}},
                              .probe_text = "(assert (<= x 0))"};
  EXPECT_THROW(check(solver, script, budget), smt::SolverFailure);
  EXPECT_THROW(check(solver, {.text = "(assert true)(assert false)", .assertions = 1}, budget), smt::SolverFailure);
}

/// Whether the query ends at the memory limit, and says so.
bool runs_out_of_memory(const smt::Script& script, std::size_t megabytes) {
  smt::Solver solver;
  Budget budget(unlimited_work, 600, megabytes << 20);
  const auto outcome = within_limits([&] { return check(solver, script, budget, 20'000 * work_per_millisecond); });
  return outcome.stop && outcome.stop->limit() == Limit::Memory;
}

TEST(SmtProcess, RunningOutOfMemoryIsNeverUnknown) {
  const smt::Script wide_product = {.text =
                                        "(declare-const a (_ BitVec 2048))(declare-const b (_ BitVec 2048))"
                                        "(assert (= (bvmul a b) (bvadd a (_ bv7 2048))))",
                                    .assertions = 1};
  EXPECT_TRUE(runs_out_of_memory(wide_product, 40));
  smt::Script long_text;
  for (int i = 0; i < 100'000; ++i) long_text.text += "(declare-const x" + std::to_string(i) + " Int)";
  EXPECT_TRUE(runs_out_of_memory(long_text, 20));
}

TEST(SmtProcess, TheProcessorTimeLimitIsUnderstoodWithoutAnExitStatus) {
  const auto before = std::signal(SIGCHLD, SIG_IGN);
  const smt::Request request = {.header = {.assertions = 21,
                                           .text_bytes = endless_script().text.size(),
                                           .steps = 4'000'000'000,
                                           .cpu_milliseconds = 20},
                                .tracked = std::string(21, '0'),
                                .text = endless_script().text};
  EXPECT_EQ(smt::z3_backend().answer(request, Budget()), smt::replies::out_of_time);
  std::signal(SIGCHLD, before);
}

TEST(SmtProcess, OneProcessServesAThreadAndEndsWithIt) {
  smt::Solver solver;
  Budget budget;
  EXPECT_EQ(check(solver, contradiction, budget), smt::Status::Unsatisfiable);
  const pid_t child = child_of(getpid());
  ASSERT_GT(child, 0);
  smt::Solver other;
  std::thread([&] { EXPECT_EQ(check(other, contradiction, budget), smt::Status::Unsatisfiable); }).join();
  EXPECT_EQ(check(other, contradiction, budget), smt::Status::Unsatisfiable);
  EXPECT_EQ(child_of(getpid()), child);
  { const smt::Z3ProcessScope scope; }
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

std::string output_of(std::vector<std::string> arguments) {
  smt::ChildProcess child({.arguments = std::move(arguments)});
  std::string output;
  for (std::string line; !(line = child.read_line(Budget())).empty();) output += line;
  return output;
}

TEST(SmtProcess, AChildInheritsNoDescriptorsOrSignalSettings) {
  const int stray = fcntl(STDERR_FILENO, F_DUPFD, 20);
  EXPECT_EQ(output_of({"/bin/ls", "/proc/self/fd"}), "0\n1\n2\n3\n");  // The last is the folder that it lists.
  close(stray);
  std::thread([] {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, nullptr);
    EXPECT_EQ(output_of({"/bin/grep", "SigBlk", "/proc/self/status"}), "SigBlk:\t0000000000000000\n");
  }).join();
  EXPECT_THROW(output_of({"/no/such/program"}), std::system_error);
}

TEST(SmtProcess, ABusySolverDiesWithItsParent) {
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);  // The orphan comes to this process, which can then wait for it.
  const pid_t parent = fork();
  if (parent == 0) {
    smt::Solver solver;
    Budget budget(20'000 * work_per_millisecond);
    check(solver, endless_script(), budget);
    _exit(0);
  }
  pid_t orphan = 0;
  for (int tries = 0; tries < 100 && orphan == 0; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    orphan = child_of(parent);
  }
  kill(parent, SIGKILL);
  waitpid(parent, nullptr, 0);
  ASSERT_GT(orphan, 0);
  int status = 0;
  ASSERT_EQ(waitpid(orphan, &status, 0), orphan);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

smt::Opinion opinion_of(const std::string& program, const std::string& script) {
  const Budget budget(unlimited_work, 60);
  return smt::ask_second_solver(program, {.smtlib = script}, budget).opinion;
}

TEST(SecondSolver, ConfirmsEveryObligation) {
  // The names are SMT-LIB's own words, which must not leak into a script as they are.
  SmtSession session(
      halving + closed_form + "lemma far: win(9172016)  lemma safe(j): lose(10 * 2 ^ j - 1)" +
      "game assert(let, div) { move mod(k) where k >= 1: (let - k, div)  move ite(k) where k >= 1: (let, div - k) }"
      "lemma distinct(let, div) where let <= div: lose(let, div) iff let == div");
  std::vector<Obligation> obligations = session.soundness().proof->obligations(session.module());
  for (const auto& [name, finding] : session.prove_all(1000)) {
    ASSERT_EQ(finding.verdict, Verdict::Proved) << name;
    const std::vector<Obligation> own = finding.proof->obligations(session.module());
    ASSERT_FALSE(own.empty()) << name;
    obligations.insert(obligations.end(), own.begin(), own.end());
  }
  for (const Obligation& obligation : obligations) {
    EXPECT_EQ(opinion_of("cvc5", obligation.smtlib), smt::Opinion::Confirmed) << obligation.smtlib;
  }
}

TEST(SecondSolver, CanDisagree) {
  EXPECT_EQ(opinion_of("cvc5", "(set-logic QF_LIA)(assert true)(check-sat)"), smt::Opinion::Contradicted);
  EXPECT_EQ(opinion_of("cvc5", "(set-logic QF_LIA)(assert (undeclared 1))(assert false)(check-sat)"),
            smt::Opinion::NotConfirmed);
  EXPECT_EQ(opinion_of("true", "(assert false)(check-sat)"), smt::Opinion::NotConfirmed);
  EXPECT_THROW(opinion_of("no-such-solver", ""), UsageError);
}

}  // namespace
}  // namespace gameproof::testing
