// Turns a script into a request, charges Z3's steps as work, and reads the reply strictly.
#include "smt/solver/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/trace.hpp"

namespace gameproof::smt {
namespace {

constexpr Work work_per_query = 700'000;
constexpr Work work_per_byte = 150;
/// Z3's rlimit has 32 bits.
constexpr Work most_steps = 4'000'000'000;
constexpr std::size_t most_megabytes = std::size_t{1} << 20;
/// Where Z3 counts no steps, a query may take this many times its work in processor time, and a little more.
constexpr Work cpu_time_factor = 4;
constexpr Work spare_milliseconds = 250;

Work work_per_step(Tactic tactic) {
  switch (tactic) {
    case Tactic::Simplex: return 400;
    case Tactic::Lemmas: return 600;
    case Tactic::Nlsat: return 200;
    case Tactic::Preprocessed: break;
  }
  return 250;
}

std::string_view word_for(Status status) {
  switch (status) {
    case Status::Satisfiable: return replies::sat;
    case Status::Unsatisfiable: return replies::unsat;
    case Status::Unknown: break;
  }
  return replies::unknown;
}

[[noreturn]] void fail_garbled() { throw SolverFailure("the solver's reply was garbled"); }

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
  if (!count || !count->is_small() || *count < 0) fail_garbled();
  return static_cast<std::size_t>(count->small());
}

Request request_for(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort,
                    const Budget& budget) {
  const Work milliseconds = (effort + work_per_byte * script.text.size()) / work_per_millisecond;
  Request request = {.text = script.text + script.probe_text};
  request.header = {.assertions = script.assertions,
                    .probes = script.probes.size(),
                    .text_bytes = request.text.size(),
                    .steps = std::clamp<Work>(effort / work_per_step(tactic), 1, most_steps),
                    .cpu_milliseconds = spare_milliseconds + cpu_time_factor * milliseconds,
                    .megabytes = std::clamp<std::size_t>(budget.memory() >> 20, 1, most_megabytes),
                    .tactic = static_cast<std::uint64_t>(tactic)};
  for (std::size_t i = 0; i < script.assertions; ++i) request.tracked += i < tracked.size() && tracked[i] ? '1' : '0';
  return request;
}

std::vector<std::size_t> read_core(const std::vector<bool>& tracked, std::span<const std::string_view> indices) {
  std::vector<std::size_t> core;
  for (const std::string_view index : indices) {
    core.push_back(count_in(index));
    if (core.back() >= tracked.size() || !tracked[core.back()]) fail_garbled();
  }
  std::ranges::sort(core);
  return core;
}

Model read_model(const Script& script, std::span<const std::string_view> numbers) {
  if (numbers.size() != script.probes.size()) fail_garbled();
  std::vector<std::pair<Term, Term>> values;
  for (std::size_t i = 0; i < script.probes.size(); ++i) {
    const Probe& probe = script.probes[i];
    std::optional<Integer> value = Integer::parse(numbers[i]);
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
    points_.emplace(rebuild(term, mapped(term->args, [&](Term arg) { return evaluate(arg); })), value);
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
  return mapped(terms, [&](Term term) {
    const Term value = evaluate(term);
    return is_number(value) ? value->value : Integer(0);
  });
}

Reply Solver::check(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort, Budget& budget,
                    std::string_view name) {
  TraceStep step(budget, fmt::format("{} (Z3 #{})", name, ++queries_));
  if (step.wants_query()) step.set_query(script.text);
  try {
    Reply reply = ask(script, tracked, tactic, effort, budget);
    step.set_result(word_for(reply.status));
    return reply;
  } catch (const std::runtime_error& stop) {
    step.set_result(stop.what());
    throw;
  }
}

Reply Solver::ask(const Script& script, const std::vector<bool>& tracked, Tactic tactic, Work effort, Budget& budget) {
  budget.spend(work_per_query + work_per_byte * (script.text.size() + script.probe_text.size()));
  effort = std::min(effort, budget.remaining());
  const std::string line = backend_.answer(request_for(script, tracked, tactic, effort, budget), budget);
  if (line == replies::out_of_memory) {
    throw LimitReached(Limit::Memory, "the solver ran out of memory (raise the limit with --memory)");
  }
  if (line == replies::out_of_time) {
    budget.spend(effort);
    return {};
  }
  if (line.starts_with(replies::error)) {
    throw SolverFailure("the solver rejected a query:" + line.substr(replies::error.size()));
  }

  const std::vector<std::string_view> parts = words(line);
  if (parts.size() < 2) fail_garbled();
  const Work steps = std::min<Work>(count_in(parts[1]), most_steps);
  budget.spend(std::min(effort, work_per_step(tactic) * steps));
  const auto details = std::span(parts).subspan(2);
  if (parts[0] == replies::sat) return {.status = Status::Satisfiable, .model = read_model(script, details)};
  if (parts[0] == replies::unsat) return {.status = Status::Unsatisfiable, .core = read_core(tracked, details)};
  if (parts[0] != replies::unknown) fail_garbled();
  return {};
}

}  // namespace gameproof::smt
