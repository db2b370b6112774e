// The parent's side of the solver: requests, effort, and what to do when the child dies.
#include "smt/solver/solver.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <system_error>

namespace gameproof::smt {
namespace {

constexpr Work work_per_query = 700'000;
constexpr Work work_per_byte = 150;

constexpr Work most_steps = 4'000'000'000;

Work work_per_step(Tactic tactic) { return tactic == Tactic::Simplex ? 400 : tactic == Tactic::Lemmas ? 600 : 250; }

std::vector<std::string_view> words(std::string_view line) {
  std::vector<std::string_view> found;
  while (!line.empty()) {
    found.push_back(line.substr(0, line.find(' ')));
    line.remove_prefix(std::min(line.size(), found.back().size() + 1));
  }
  return found;
}

std::size_t count_in(std::string_view word) {
  const std::optional<Integer> count = Integer::parse(word);
  if (!count || !count->is_small() || *count < 0) throw SolverFailure("the solver's reply was garbled");
  return static_cast<std::size_t>(count->small());
}

std::string request_for(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort,
                        const Budget& budget) {
  const Work reading = work_per_byte * script.text.size();
  const RequestHeader header = {.assertions = script.assertions,
                                .text_bytes = script.text.size() + script.probe_text.size(),
                                .steps = std::clamp<Work>(effort / work_per_step(tactic), 1, most_steps),
                                .cpu_milliseconds = 250 + (effort + reading) / work_per_millisecond * 4,
                                .megabytes = std::clamp<std::size_t>(budget.memory() >> 20, 1, 1 << 20),
                                .tactic = static_cast<std::uint64_t>(tactic)};
  std::string request(reinterpret_cast<const char*>(&header), sizeof header);
  for (std::size_t i = 0; i < script.assertions; ++i) request += i < tracked.size() && tracked[i] ? '1' : '0';
  return request + script.text + script.probe_text;
}

Model read_model(const Script& script, const std::vector<std::string_view>& reply) {
  if (reply.size() != script.probes.size() + 2) throw SolverFailure("the solver's reply was cut short");
  std::vector<std::pair<Term, Term>> values;
  for (std::size_t i = 0; i < script.probes.size(); ++i) {
    const Probe& probe = script.probes[i];
    std::optional<Integer> value = Integer::parse(reply[i + 2]);
    if (!value) continue;
    if (probe.width > 0 && value->bit(probe.width - 1)) *value -= power(2, probe.width);
    TermStore& store = *probe.term->store;
    values.emplace_back(probe.term, probe.term->is_truth ? store.truth(*value == 1) : store.number(*value));
  }
  return Model(std::move(values));
}

}  // namespace

Model::Model(std::vector<std::pair<Term, Term>> values) : leaves_(values.begin(), values.end()) {
  for (const auto& [term, value] : values) {
    if (!is_user_call(term)) continue;
    Terms args;
    for (const Term arg : term->args) args.push_back(evaluate(arg));
    points_.emplace(rebuild(term, std::move(args)), value);
  }
}

Term Model::evaluate(Term term) const {
  const auto look_up = [](const TermMap<Term>& table) {
    return [&table](Term key) {
      const auto found = table.find(key);
      return found == table.end() ? std::nullopt : std::optional(found->second);
    };
  };
  return rewrite(term, look_up(leaves_), look_up(points_));
}

Values Model::numbers(const Terms& terms) const {
  Values values;
  for (const Term term : terms) {
    const Term value = evaluate(term);
    values.push_back(is_number(value) ? value->value : 0);
  }
  return values;
}

void Solver::start() {
  if (child_ && !child_->has_ended()) return;
  child_.reset();
  try {
    child_ = std::make_unique<ChildProcess>(serve_z3);
  } catch (const std::system_error& error) {
    throw SolverFailure("the solver process could not start: " + error.code().message());
  }
}

std::optional<std::string> Solver::exchange(const std::string& request, const Budget& budget) {
  start();
  std::unique_ptr<ChildProcess> child = std::move(child_);  // An exception kills it: it is in the middle of a query.
  std::optional<std::string> line = child->send(request, budget) ? child->read_line(budget) : std::nullopt;
  if (!line || child->has_ended()) {
    const int status = child->finish();
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF) return std::nullopt;
    throw SolverFailure("the solver process crashed, was killed or ran out of memory");
  }
  if (*line == "memory" || (line->starts_with("error") && line->find("memory") != std::string::npos)) {
    throw LimitReached(Limit::Memory, "the solver ran out of memory (raise the limit with --memory)");
  }
  if (line->starts_with("error")) throw SolverFailure("the solver rejected a query: " + line->substr(6));
  child_ = std::move(child);
  return line;
}

Reply Solver::check(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort,
                    Budget& budget) {
  budget.spend(work_per_query + work_per_byte * (script.text.size() + script.probe_text.size()));
  effort = std::min(effort, budget.remaining());
  const std::optional<std::string> line = exchange(request_for(script, tracked, tactic, effort, budget), budget);
  if (!line) {
    budget.spend(effort);
    return {};
  }
  const std::vector<std::string_view> parts = words(*line);
  if (parts.size() < 2) throw SolverFailure("the solver's reply was cut short");
  budget.spend(std::min(effort, work_per_step(tactic) * count_in(parts[1])));
  if (parts[0] == "sat") return {Status::Satisfiable, read_model(script, parts), {}};
  if (parts[0] != "unsat") return {};
  Reply reply = {.status = Status::Unsatisfiable};
  for (std::size_t i = 2; i < parts.size(); ++i) reply.core.push_back(count_in(parts[i]));
  std::ranges::sort(reply.core);
  return reply;
}

}  // namespace gameproof::smt
