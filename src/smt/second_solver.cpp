// Running another solver as a program, and reading its answer strictly.
#include "smt/second_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "smt/solver/process.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t longest_quotation = 200;
/// Room for the program's own code and libraries.
constexpr std::size_t least_address_space = std::size_t{1} << 30;

/// Anything but one plain answer, such as an error line before it, confirms nothing.
SecondOpinion read_opinion(ChildProcess& child, const Budget& budget) {
  std::string answer = child.read_line(budget);
  if (answer.empty()) return {Opinion::NotConfirmed, "it ended without an answer"};
  if (answer.ends_with('\n')) answer.pop_back();
  const bool is_plain = answer == "sat" || answer == "unsat";
  const std::string odd = is_plain ? child.read_line(budget) : answer;
  if (is_plain && odd.empty()) return {answer == "unsat" ? Opinion::Confirmed : Opinion::Contradicted, {}};
  const std::string quotation = odd.substr(0, std::min(odd.find('\n'), longest_quotation));
  return {Opinion::NotConfirmed, fmt::format("it answered \"{}\"", quotation)};
}

}  // namespace

std::string_view to_string(Opinion opinion) {
  switch (opinion) {
    case Opinion::Confirmed: return "confirmed";
    case Opinion::NotConfirmed: return "not confirmed";
    case Opinion::Contradicted: return "contradicted";
  }
  return {};
}

std::string find_second_solver(const std::string& program) {
  std::string path = program.find('/') == std::string::npos ? find_in_path(program) : program;
  if (is_program(path)) return path;
  throw UsageError(fmt::format("the second solver `{}` was not found; install it, or give its path", program));
}

SecondOpinion ask_second_solver(const std::string& program, const Obligation& obligation, const Budget& budget) {
  const std::string path = find_second_solver(program);
  const std::string name = path.substr(path.rfind('/') + 1);
  Command command = {.arguments = {path}, .address_space = std::max(budget.memory(), least_address_space)};
  if (name.starts_with("cvc")) command.arguments.emplace_back("--lang=smt2");
  if (name.starts_with("z3")) command.arguments.emplace_back("-in");
  try {
    ChildProcess child(command);
    child.send(obligation.smtlib, budget);
    child.close_input();
    return read_opinion(child, budget);
  } catch (const std::system_error& error) {
    return {Opinion::NotConfirmed, "it could not start: " + error.code().message()};
  } catch (const LimitReached& limit) {
    return {Opinion::NotConfirmed, limit.what()};
  }
}

}  // namespace gameproof::smt
