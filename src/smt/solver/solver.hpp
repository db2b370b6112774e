// The one place through which every query goes to Z3.
#pragma once

#include <string_view>
#include <vector>

#include "smt/solver/backend.hpp"
#include "smt/solver/script.hpp"

namespace gameproof::smt {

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
  /// The back end must outlive the solver.
  explicit Solver(Backend& backend = z3_backend()) : backend_(backend) {}

  /// Lets the back end get ready while the first query is written.
  void start() { backend_.warm_up(); }
  /// Spends at most `effort` of the budget, or throws: LimitReached or SolverFailure.
  /// `tracked` says for each of the first assertions whether the core should mention it.
  /// The trace shows the query, whatever comes of it, under its `name` and its number.
  Reply check(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort, Budget& budget,
              std::string_view name = "query");

 private:
  Reply ask(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort, Budget& budget);

  Backend& backend_;
  std::size_t queries_ = 0;
};

}  // namespace gameproof::smt
