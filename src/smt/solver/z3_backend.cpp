// The parent's side of the Z3 process: whose it is, and what to do when it dies.
//
// The process belongs to a thread, not to a Solver. Linux kills a child when the thread that started it ends, so no
// other owner could rely on it. And a thread that checks many files then loads Z3 once.
#include <sys/wait.h>

#include "smt/solver/backend.hpp"
#include "smt/solver/worker_launch.hpp"

namespace gameproof::smt {
namespace {

/// Empty during a query.
thread_local std::unique_ptr<ChildProcess> idle_worker;

/// After any other reply the worker has ended, or Z3's state is in doubt.
bool leaves_worker_usable(std::string_view reply) {
  return reply.starts_with(replies::sat) || reply.starts_with(replies::unsat) || reply.starts_with(replies::unknown);
}

const char* cause_of_death(int status) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == ChildProcess::not_loaded) {
    return "the solver process could not load the library libz3 (install it, or allow more memory)";
  }
  return "the solver process crashed, was killed or ran out of memory";
}

class Z3Backend final : public Backend {
 public:
  void warm_up() override {
    if (!idle_worker || !idle_worker->is_running()) idle_worker = launch_worker();
  }

  std::string answer(const Request& request, const Budget& budget) override {
    warm_up();
    std::unique_ptr<ChildProcess> worker = std::move(idle_worker);  // An exception kills it, in the middle of a query.
    const std::string header(reinterpret_cast<const char*>(&request.header), sizeof request.header);
    worker->send(header + request.tracked + request.text, budget);
    std::string reply = worker->read_line(budget);
    if (!reply.ends_with('\n')) throw SolverFailure(cause_of_death(worker->finish()));
    reply.pop_back();
    if (leaves_worker_usable(reply)) idle_worker = std::move(worker);
    return reply;
  }
};

}  // namespace

Backend& z3_backend() {
  static Z3Backend backend;
  return backend;
}

Z3ProcessScope::~Z3ProcessScope() { idle_worker.reset(); }

}  // namespace gameproof::smt
