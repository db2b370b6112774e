// What answers the solver's queries: Z3 in a child process, or anything else that speaks the same protocol.
#pragma once

#include <stdexcept>
#include <string>

#include "core/budget.hpp"
#include "smt/solver/protocol.hpp"

namespace gameproof::smt {

/// The solver crashed, was killed or rejected a query. what() is a clause for a report.
class SolverFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Backend {
 public:
  virtual ~Backend() = default;
  /// A request will soon follow. May throw SolverFailure.
  virtual void warm_up() {}
  /// One of the replies in protocol.hpp, without its line break. It must not depend on earlier requests.
  /// Spends no work, but calls budget.check() while it waits. Throws SolverFailure if there is no reply.
  virtual std::string answer(const Request& request, const Budget& budget) = 0;
};

/// Z3, in one child process for each thread that asks. The process ends with its thread.
Backend& z3_backend();

/// Ends the thread's Z3 process sooner: with this object.
class Z3ProcessScope {
 public:
  Z3ProcessScope() = default;
  Z3ProcessScope(const Z3ProcessScope&) = delete;
  Z3ProcessScope& operator=(const Z3ProcessScope&) = delete;
  ~Z3ProcessScope();
};

}  // namespace gameproof::smt
