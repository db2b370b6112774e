// The one place through which every query goes to Z3, which runs in a child process.
#pragma once

#include <memory>
#include <stdexcept>

#include "smt/solver/process.hpp"
#include "smt/solver/script.hpp"
#include "smt/solver/z3_server.hpp"

namespace gameproof::smt {

/// The solver crashed, was killed or rejected a query. what() is a clause for a report.
class SolverFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Status : std::uint8_t { Satisfiable, Unsatisfiable, Unknown };

/// The solver's values for constants, applications, products and quantifiers.
class Model {
 public:
  Model() = default;
  explicit Model(std::vector<std::pair<Term, Term>> values);

  /// As far as the model determines it: a value, or a simpler term.
  Term evaluate(Term term) const;
  /// 0 for those that it leaves open.
  Values numbers(const Terms& terms) const;

 private:
  TermMap<Term> leaves_;
  TermMap<Term> points_;  // Of win, grundy and defs, applied to numbers.
};

struct Reply {
  Status status = Status::Unknown;
  Model model;
  std::vector<std::size_t> core;  // Tracked assertions that suffice, in order.
};

class Solver {
 public:
  /// Starts the process now, so that it warms up while the first query is written.
  void start();
  /// Spends at most `effort` of the budget, or throws: LimitReached or SolverFailure.
  /// `tracked` says for each of the first assertions whether the core should mention it.
  Reply check(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort, Budget& budget);

 private:
  std::optional<std::string> exchange(const std::string& request, const Budget& budget);

  std::unique_ptr<ChildProcess> child_;
};

}  // namespace gameproof::smt
