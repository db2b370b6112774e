// The worker: a program of its own, and the only code that calls Z3. Its standard input is a socket, on which it
// answers the requests of protocol.hpp until that closes. Each request gets a new context, so none affects another.
//
// It tells the parent why it stops in a reply, never by its exit status, which a host that ignores SIGCHLD would lose.
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>
#include <z3++.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <optional>
#include <unordered_map>
#include <vector>

#include "smt/solver/protocol.hpp"

namespace gameproof::smt {
namespace {

/// When Z3's parser runs out of memory, it calls exit() with this code.
constexpr int z3_exit_out_of_memory = 101;
/// Values of Z3's parameter `arith.solver`.
constexpr unsigned simplex_solver = 2;
constexpr unsigned lemma_solver = 6;
constexpr unsigned algebraic_digits = 12;

bool read_fully(void* into, std::size_t size) {
  for (auto* at = static_cast<char*>(into); size > 0;) {
    const ssize_t got = read(STDIN_FILENO, at, size);
    if (got <= 0) return false;
    at += got;
    size -= static_cast<std::size_t>(got);
  }
  return true;
}

void write_fully(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put = write(STDIN_FILENO, bytes.data(), bytes.size());
    if (put <= 0) _exit(EXIT_FAILURE);
    bytes.remove_prefix(static_cast<std::size_t>(put));
  }
}

/// Safe in a signal handler, and with no memory left.
[[noreturn]] void stop_with(std::string_view reply) {
  write_fully(reply);
  write_fully("\n");
  _exit(EXIT_FAILURE);
}

std::optional<Request> read_request() {
  Request request;
  if (!read_fully(&request.header, sizeof request.header)) return std::nullopt;
  request.tracked.resize(request.header.assertions);
  request.text.resize(request.header.text_bytes);
  if (!read_fully(request.tracked.data(), request.tracked.size())) return std::nullopt;
  if (!read_fully(request.text.data(), request.text.size())) return std::nullopt;
  return request;
}

/// A context fills 16 MB of tables, and page faults are nearly all of its cost. So the heap is kept between
/// contexts, in huge pages where the system allows.
void prepare_heap() {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  constexpr std::size_t size = 12 * huge_page;
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  void* block = std::aligned_alloc(huge_page, size);
  if (block != nullptr) madvise(block, size, MADV_HUGEPAGE);
  std::free(block);
}

/// Zero lifts a limit.
void set_limits(std::uint64_t cpu_milliseconds, std::uint64_t megabytes) {
  const timeval time = {static_cast<time_t>(cpu_milliseconds / 1000),
                        static_cast<long>(cpu_milliseconds % 1000 * 1000)};
  const itimerval timer = {.it_value = time};
  setitimer(ITIMER_PROF, &timer, nullptr);
  z3::set_param("memory_max_size", static_cast<int>(megabytes));
}

bool is_about_memory(std::string_view message) { return message.find("memory") != std::string_view::npos; }

z3::expr_vector parse(z3::context& context, const Request& request) {
  z3::expr_vector parsed = context.parse_string(request.text.c_str());
  // Z3 skips an unknown command without an error. A probe would then be asserted in place of a lost assertion.
  if (parsed.size() != request.header.assertions + request.header.probes) {
    throw z3::exception("the script does not have the stated number of assertions");
  }
  return parsed;
}

z3::solver solver_for(z3::context& context, Tactic tactic) {
  if (tactic == Tactic::Nlsat) return z3::tactic(context, "qfnra-nlsat").mk_solver();
  return tactic == Tactic::Preprocessed ? z3::solver(context) : z3::solver(context, z3::solver::simple());
}

/// Multiplied by real_scale, and rounded down.
z3::expr scaled(z3::expr real) {
  z3::context& context = real.ctx();
  if (real.is_algebraic()) real = real.algebraic_lower(algebraic_digits);
  return z3::to_expr(context, Z3_mk_real2int(context, real * context.real_val(real_scale))).simplify();
}

z3::solver make_solver(z3::context& context, const Request::Header& header) {
  const auto tactic = static_cast<Tactic>(header.tactic);
  z3::solver solver = solver_for(context, tactic);
  z3::params params(context);
  params.set("rlimit", static_cast<unsigned>(header.steps));
  params.set("ctrl_c", false);
  if (tactic == Tactic::Nlsat) params.set("unsat_core", true);
  if (tactic == Tactic::Simplex || tactic == Tactic::Lemmas)
    params.set("arith.solver", tactic == Tactic::Simplex ? simplex_solver : lemma_solver);
  solver.set(params);
  return solver;
}

class Query {
 public:
  Query(z3::context& context, const Request& request)
      : parsed_(parse(context, request)), solver_(make_solver(context, request.header)), labels_(context) {
    for (const char is_tracked : request.tracked) {
      const z3::expr assertion = parsed_[static_cast<int>(assertions_.size())];
      if (is_tracked == '1') {
        labels_.push_back(z3::to_expr(context, Z3_mk_fresh_const(context, "label", context.bool_sort())));
        index_of_label_[labels_.back().id()] = assertions_.size();
      }
      assertions_.push_back(is_tracked == '1' ? z3::implies(labels_.back(), assertion) : assertion);
      solver_.add(assertions_.back());
    }
  }

  std::string answer() {
    const z3::check_result result = check();
    const std::string used = ' ' + std::to_string(steps());
    if (result == z3::sat) return std::string(replies::sat) + used + values();
    if (result == z3::unsat) return std::string(replies::unsat) + used + core();
    return std::string(replies::unknown) + used;
  }

 private:
  /// Z3 gives its reason for stopping either as an error, which the next call forgets, or as the reason for `unknown`.
  z3::check_result check() {
    std::string reason;
    try {
      const z3::check_result result = solver_.check(labels_);
      if (result != z3::unknown) return result;
      reason = solver_.reason_unknown();
    } catch (const z3::exception& error) {
      reason = error.msg();
    }
    if (is_about_memory(reason)) throw std::bad_alloc();
    return z3::unknown;
  }

  unsigned steps() const {
    const z3::stats statistics = solver_.statistics();
    for (unsigned i = 0; i < statistics.size(); ++i) {
      if (statistics.key(i) == "rlimit count" && statistics.is_uint(i)) return statistics.uint_value(i);
    }
    return 0;
  }

  static std::string value_in(const z3::model& model, const z3::expr& term) {
    Z3_ast found = nullptr;
    if (!Z3_model_eval(term.ctx(), model, term, true, &found)) return "?";
    const z3::expr value(term.ctx(), found);
    if (value.is_true()) return "1";
    if (value.is_false()) return "0";
    std::string digits;
    return (value.is_real() ? scaled(value) : value).is_numeral(digits) ? digits : "?";
  }

  std::string values() const {
    const z3::model model = solver_.get_model();
    std::string text;
    for (std::size_t probe = assertions_.size(); probe < parsed_.size(); ++probe) {
      text += ' ' + value_in(model, parsed_[static_cast<int>(probe)].arg(0));
    }
    return text;
  }

  std::string core() const {
    std::string text;
    if (labels_.empty()) return text;
    for (const z3::expr& label : solver_.unsat_core()) text += ' ' + std::to_string(index_of_label_.at(label.id()));
    return text;
  }

  z3::expr_vector parsed_;  // The assertions, and then the probes.
  z3::solver solver_;
  std::vector<z3::expr> assertions_;  // As asserted: a tracked one is implied by its label.
  z3::expr_vector labels_;
  std::unordered_map<unsigned, std::size_t> index_of_label_;
};

bool serve_one() {
  z3::context context;  // Made while the parent prepares its request.
  const std::optional<Request> request = read_request();
  if (!request) return false;
  set_limits(request->header.cpu_milliseconds, request->header.megabytes);
  Query query(context, *request);
  const std::string reply = query.answer();
  set_limits(0, 0);
  write_fully(reply + '\n');
  return true;
}

/// Exceptions are left uncaught, so that no destructor of Z3's runs when it is out of memory.
[[noreturn]] void on_uncaught_exception() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    stop_with(replies::out_of_memory);
  } catch (const std::exception& error) {
    if (is_about_memory(error.what())) stop_with(replies::out_of_memory);
    std::string reply = std::string(replies::error) + ' ' + error.what();
    std::ranges::replace(reply, '\n', ' ');
    stop_with(reply);
  }
}

void on_exit_by_z3(int code, void* /*unused*/) {
  if (code == z3_exit_out_of_memory) stop_with(replies::out_of_memory);
}

}  // namespace
}  // namespace gameproof::smt

int main() {  // NOLINT(bugprone-exception-escape): see on_uncaught_exception.
  using namespace gameproof::smt;
  prctl(PR_SET_NAME, "gameproof-z3");
  dup2(STDERR_FILENO, STDOUT_FILENO);  // Whatever Z3 prints goes nowhere.
  std::signal(SIGPROF, [](int /*signal*/) { stop_with(replies::out_of_time); });
  on_exit(on_exit_by_z3, nullptr);
  std::set_terminate(on_uncaught_exception);
  prepare_heap();
  while (serve_one()) {
  }
}
