// Z3 behind a socket. This runs only in the child process.
#include "smt/solver/z3_server.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>
#include <z3.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gameproof::smt {
namespace {

bool read_fully(void* into, std::size_t size) {
  for (auto* at = static_cast<char*>(into); size > 0;) {
    const ssize_t got = read(STDIN_FILENO, at, size);
    if (got <= 0) return false;
    at += got;
    size -= static_cast<std::size_t>(got);
  }
  return true;
}

bool write_fully(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put = write(STDIN_FILENO, bytes.data(), bytes.size());
    if (put <= 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(put));
  }
  return true;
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

void limit_cpu_time(std::uint64_t milliseconds) {
  const itimerval timer = {{0, 0},
                           {static_cast<time_t>(milliseconds / 1000), static_cast<long>(milliseconds % 1000 * 1000)}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

class Session {
 public:
  Session() {
    Z3_config config = Z3_mk_config();
    context_ = Z3_mk_context(config);
    Z3_del_config(config);
    if (context_ == nullptr) throw std::bad_alloc();
    Z3_set_error_handler(context_, nullptr);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (model_ != nullptr) Z3_model_dec_ref(context_, model_);
    if (solver_ != nullptr) Z3_solver_dec_ref(context_, solver_);
    if (parsed_ != nullptr) Z3_ast_vector_dec_ref(context_, parsed_);
    Z3_del_context(context_);
  }

  std::string answer(const RequestHeader& header, const std::string& tracked, const std::string& text) {
    parsed_ = checked(Z3_parse_smtlib2_string(context_, text.c_str(), 0, nullptr, nullptr, 0, nullptr, nullptr));
    Z3_ast_vector_inc_ref(context_, parsed_);
    if (Z3_ast_vector_size(context_, parsed_) < tracked.size()) throw std::runtime_error("assertions are missing");
    make_solver(header);
    load(tracked);
    const Z3_lbool result =
        Z3_solver_check_assumptions(context_, solver_, static_cast<unsigned>(labels_.size()), labels_.data());
    if (result == Z3_L_UNDEF) {
      const std::string_view reason = Z3_solver_get_reason_unknown(context_, solver_);
      return reason.find("memory") != std::string_view::npos ? "memory" : "unknown " + steps();
    }
    checked(result);
    const std::string used = steps();
    return result == Z3_L_TRUE ? "sat " + used + values(tracked.size()) : "unsat " + used + core();
  }

 private:
  template <typename Result>
  Result checked(Result result) {
    const Z3_error_code code = Z3_get_error_code(context_);
    if (code == Z3_MEMOUT_FAIL) throw std::bad_alloc();
    if (code != Z3_OK) throw std::runtime_error(Z3_get_error_msg(context_, code));
    return result;
  }

  void make_solver(const RequestHeader& header) {
    const auto tactic = static_cast<Tactic>(header.tactic);
    solver_ = checked(tactic == Tactic::Preprocessed ? Z3_mk_solver(context_) : Z3_mk_simple_solver(context_));
    Z3_solver_inc_ref(context_, solver_);
    Z3_params params = Z3_mk_params(context_);
    Z3_params_inc_ref(context_, params);
    const auto name = [&](const char* text) { return Z3_mk_string_symbol(context_, text); };
    Z3_params_set_uint(context_, params, name("rlimit"), static_cast<unsigned>(header.steps));
    Z3_params_set_bool(context_, params, name("ctrl_c"), false);
    if (tactic != Tactic::Preprocessed) {
      Z3_params_set_uint(context_, params, name("arith.solver"), tactic == Tactic::Simplex ? 2 : 6);
    }
    Z3_solver_set_params(context_, solver_, params);
    checked(solver_);
    Z3_params_dec_ref(context_, params);
  }

  void load(const std::string& tracked) {
    for (unsigned i = 0; i < tracked.size(); ++i) {
      Z3_ast assertion = Z3_ast_vector_get(context_, parsed_, i);
      if (tracked[i] == '1') {
        labels_.push_back(checked(Z3_mk_fresh_const(context_, "label", Z3_mk_bool_sort(context_))));
        indices_[labels_.back()] = i;
        assertion = checked(Z3_mk_implies(context_, labels_.back(), assertion));
      }
      Z3_solver_assert(context_, solver_, assertion);
      checked(assertion);
    }
  }

  std::string steps() {
    Z3_stats stats = checked(Z3_solver_get_statistics(context_, solver_));
    Z3_stats_inc_ref(context_, stats);
    unsigned count = 0;
    for (unsigned i = 0; i < Z3_stats_size(context_, stats); ++i) {
      if (std::string_view(Z3_stats_get_key(context_, stats, i)) != "rlimit count") continue;
      if (Z3_stats_is_uint(context_, stats, i)) count = Z3_stats_get_uint_value(context_, stats, i);
    }
    Z3_stats_dec_ref(context_, stats);
    return std::to_string(count);
  }

  std::string values(std::size_t first_probe) {
    model_ = checked(Z3_solver_get_model(context_, solver_));
    Z3_model_inc_ref(context_, model_);
    std::string text;
    for (auto i = static_cast<unsigned>(first_probe); i < Z3_ast_vector_size(context_, parsed_); ++i) {
      Z3_app probe = Z3_to_app(context_, Z3_ast_vector_get(context_, parsed_, i));
      Z3_ast value = nullptr;
      if (!Z3_model_eval(context_, model_, checked(Z3_get_app_arg(context_, probe, 0)), true, &value)) {
        text += " ?";
      } else if (const Z3_lbool truth = Z3_get_bool_value(context_, value); truth != Z3_L_UNDEF) {
        text += truth == Z3_L_TRUE ? " 1" : " 0";
      } else {
        text += ' ';
        text += Z3_is_numeral_ast(context_, value) ? Z3_get_numeral_string(context_, value) : "?";
      }
    }
    return text;
  }

  std::string core() {
    if (labels_.empty()) return {};
    Z3_ast_vector found = checked(Z3_solver_get_unsat_core(context_, solver_));
    Z3_ast_vector_inc_ref(context_, found);
    std::string text;
    for (unsigned i = 0; i < Z3_ast_vector_size(context_, found); ++i) {
      text += ' ' + std::to_string(indices_.at(Z3_ast_vector_get(context_, found, i)));
    }
    Z3_ast_vector_dec_ref(context_, found);
    return text;
  }

  Z3_context context_ = nullptr;
  Z3_ast_vector parsed_ = nullptr;
  Z3_solver solver_ = nullptr;
  Z3_model model_ = nullptr;
  std::vector<Z3_ast> labels_;
  std::unordered_map<Z3_ast, unsigned> indices_;
};

bool serve_one(std::uint64_t& megabytes) {
  Session session;  // Made while the parent prepares its request.
  RequestHeader header;
  if (!read_fully(&header, sizeof header)) return false;
  std::string tracked(header.assertions, '0');
  std::string text(header.text_bytes, ' ');
  if (!read_fully(tracked.data(), tracked.size()) || !read_fully(text.data(), text.size())) return false;
  if (header.megabytes != megabytes) Z3_global_param_set("memory_max_size", std::to_string(header.megabytes).c_str());
  megabytes = header.megabytes;
  limit_cpu_time(header.cpu_milliseconds);
  std::string reply;
  try {
    reply = session.answer(header, tracked, text);
  } catch (const std::bad_alloc&) {
    reply = "memory";
  } catch (const std::runtime_error& error) {
    reply = std::string("error ") + error.what();
    std::ranges::replace(reply, '\n', ' ');
  }
  limit_cpu_time(0);
  return write_fully(reply + '\n');
}

}  // namespace

void serve_z3() {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // Whatever Z3 prints goes nowhere; replies go back through the input socket.
  prepare_heap();
  for (std::uint64_t megabytes = 0; serve_one(megabytes);) {
  }
}

}  // namespace gameproof::smt
