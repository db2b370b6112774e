// Automata for recursive defs.
//
// A call is compiled once for each list of constant arguments, so a def that counts one down simply unrolls. When a
// call leads back to itself, the def's values on short words are found by iterating its equation, and an automaton is
// extrapolated from them. The guess is kept only if it obeys the equation everywhere: the recursion is known to end,
// so the equation has no other solution.
//
// A def that counts, as one for `popcount` would, has no automaton. Its remainders and its first few values have.
//
// A def may have an automaton only at the arguments that a call reaches, such as two neighbouring Fibonacci numbers.
// The same argument holds within any set of arguments that the recursion does not leave.
#include <fmt/core.h>

#include <algorithm>

#include "automata/logic/compiler.hpp"
#include "automata/logic/exponents.hpp"
#include "automata/machine/explore.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

constexpr std::int64_t greatest_tabulated = 255;
constexpr Work quick_guess_work = 20 * work_per_millisecond;
constexpr Work long_guess_work = 500 * work_per_millisecond;
constexpr int most_closure_rounds = 8;
constexpr int greatest_dense_argument = 8;

/// A def calls itself, and no guess obeyed its equation.
struct NoAutomaton : Unsupported {
  explicit NoAutomaton(const Unsupported& refusal) : Unsupported(refusal) {}
};

/// A call has led back to one that is being unrolled.
struct Cycle : std::exception {
  explicit Cycle(Instance of) : instance(std::move(of)) {}
  Instance instance;
};

class Unfolder {
 public:
  Unfolder(Theory& theory, const Instance& instance) : theory_(theory), instance_(instance) {
    for (std::size_t i = 0; i < instance.constants.size(); ++i) {
      if (!instance.constants[i]) open_.push_back(definition_.variables[i]);
    }
    Scope scope(algebra_, theory.atoms);
    arguments_ = Signature(open_, {}, scope);
  }

  Unfolded run() {
    if (instance_.reduction && instance_.reduction->size > greatest_tabulated) {
      throw Unsupported(fmt::format(
          "automata can tell only a small remainder of `{}`, or compare it with a small constant", definition_.name));
    }
    try {
      const OpenCall call = {instance_, nullptr, theory_.open_call};
      const Override open(theory_.open_call, &call);
      if (const std::optional<Dfa> unrolled = body()) return described(*unrolled);
      throw Unsupported(fmt::format("`{}` is recursive and has negative values", definition_.name));
    } catch (const Cycle& cycle) {
      if (cycle.instance != instance_) throw;
    }
    require_base();
    is_guessed_ = true;
    const TraceStep step(algebra_.budget(), fmt::format("guess an automaton for `{}`", definition_.name));
    Dfa learnt;
    bool had_enough_work = true;
    const auto learns = [&](bool as_counter, Work work) {
      is_counter_ = as_counter;
      had_enough_work = algebra_.attempt(work, [&] { learnt = learn(); });
      return learnt != nullptr;
    };
    const bool may_count = !is_truth() && !instance_.reduction;
    if (may_count && (learns(false, quick_guess_work) || learns(true, quick_guess_work))) return described(learnt);
    if (learns(false, std::max(long_guess_work, algebra_.budget().remaining() / 8))) return described(learnt);
    const std::string reason = fmt::format("no automaton was found for the recursive def `{}`", definition_.name);
    throw NoAutomaton(had_enough_work ? Unsupported(reason) : out_of_work(reason));
  }

  /// For the arguments of this call, those `before` if there are any, and all that they lead to.
  std::optional<Unfolded> run_from(const Linears& args, Scope& scope, const Dfa& before) {
    const TraceStep step(algebra_.budget(),
                         fmt::format("guess an automaton for `{}` where it is reached", definition_.name));
    is_guessed_ = true;
    Dfa learnt;
    algebra_.attempt(std::max(long_guess_work, algebra_.budget().remaining() / 2), [&] {
      reached_ = scope.values_reached(arguments_.spread(args, scope));
      if (before) reached_ = algebra_.either(reached_, before);
      if (!is_sparse() || !close_under_calls()) return;
      const Dfa guess = learn();
      if (guess && algebra_.is_empty(algebra_.minus(calls_assuming(guess), reached_))) learnt = guess;
    });
    return learnt ? std::optional(described(learnt)) : std::nullopt;
  }

 private:
  bool is_truth() const { return definition_.type == Type::Truth; }

  Unfolded described(const Dfa& graph) const {
    if (is_truth()) return {arguments_, {.graph = graph}, false, is_guessed_, reached_};
    return {arguments_, Function::from_graph(graph, arguments_.width(), algebra_, theory_.atoms), is_counter_,
            is_guessed_, reached_};
  }

  static Linear reduced(const Linear& count, Reduction reduction, Compiler& compiler) {
    if (reduction.kind == Reduction::Kind::Remainder) return compiler.scope().remainder(count, reduction.size);
    Operators& operators = compiler.operators();
    const Term capped = operators.total(compiler.scope().reduced(count, reduction));
    return operators.integer(Op::Min, {capped, operators.total(number(reduction.size))}).value;
  }

  /// The right side of the equation. Empty if it can be negative, which a graph cannot hold.
  std::optional<Dfa> body() {
    Compiler compiler(theory_, true);
    Environment open;
    Dfa domain = compiler.declare(open_, {}, open).domain();
    Scope::Guard guard(compiler.scope());
    if (reached_) {
      domain = algebra_.both(domain, reached_);
      guard.assume(domain);
    }
    const Linear result = on_track(compiler.scope().new_track());
    Linears args;
    auto next = open.begin();
    for (const std::optional<Integer>& fixed : instance_.constants) args.push_back(fixed ? number(*fixed) : *next++);
    if (is_truth()) return algebra_.within(domain, compiler.truth_of_body(definition_, args), no);
    Term value = compiler.term_of_body(definition_, args);
    if (is_counter_ || instance_.reduction) {
      if (!compiler.scope().is_countable(value.value)) return std::nullopt;
      value.value = instance_.reduction ? reduced(value.value, *instance_.reduction, compiler) : Linear{};
    }
    const Dfa defined = algebra_.both(domain, value.defined);
    if (!algebra_.is_empty(algebra_.minus(defined, compiler.scope().is_natural(value.value)))) return std::nullopt;
    return algebra_.both(defined, compiler.scope().equal(result, value.value));
  }

  std::optional<Dfa> body_assuming(const Dfa& guess, Dfas* calls = nullptr) {
    const Unfolded assumed = described(guess);
    const OpenCall call = {instance_, &assumed, theory_.open_call, calls};
    const Override open(theory_.open_call, &call);
    const Override guessing(theory_.is_guessing, true);
    return body();
  }

  /// The arguments at which the def calls itself from those that are reached, if its values are the guess's.
  Dfa calls_assuming(const Dfa& guess) {
    Dfas calls;
    body_assuming(guess, &calls);
    return algebra_.any(std::move(calls));
  }

  /// Widens the reached arguments by those that they call. False if that does not settle soon.
  bool close_under_calls() {
    const Dfa zero = theory_.atoms.track_equals(static_cast<Track>(arguments_.width()), 0);
    const Dfas constants = is_truth() ? Dfas{algebra_.truth(false), algebra_.truth(true)} : Dfas{zero};
    for (int round = 0; round < most_closure_rounds; ++round) {
      const Dfa called = algebra_.any(mapped(constants, [&](const Dfa& guess) { return calls_assuming(guess); }));
      if (algebra_.is_empty(algebra_.minus(called, reached_))) return true;
      reached_ = algebra_.canonical(algebra_.either(reached_, called));
    }
    return false;
  }

  /// Whether some argument is never reached with two neighbouring values. Otherwise the restriction seldom helps.
  bool is_sparse() {
    Scope scope(algebra_, theory_.atoms);
    const Linears args = mapped(arguments_.tracks(), [&](Track) { return on_track(scope.new_track()); });
    return std::ranges::any_of(arguments_.tracks(), [&](Track track) {
      Linears next = args;
      next[track] = next[track] + Integer(1);
      const Dfa pairs = algebra_.both(reached_, scope.apply(reached_, next, no));
      return algebra_.is_empty(algebra_.minus(pairs, theory_.atoms.track_at_most(track, greatest_dense_argument)));
    });
  }

  /// A def that divides by a constant on its way down walks over the digits of that base.
  void require_base() const {
    const auto look_at_argument = [&](const Expr& node) {
      if (node.op != Op::FloorDivide && node.op != Op::CeilDivide) return;
      const Integer divisor = plain_constant(theory_.module, *node.args[1]).value_or(0);
      if (divisor >= 2) require_numeration({small_base(divisor)}, algebra_);
    };
    for_each_node(*definition_.body, [&](const Expr& node) {
      if (node.op == Op::Call && node.index == instance_.id) for_each_node(node, look_at_argument);
    });
  }

  bool is_function(const Dfa& graph) {
    const auto value = static_cast<Track>(arguments_.width());
    return algebra_.is_empty(
        algebra_.all({theory_.atoms.is_less(value, value + 1), graph, algebra_.moved_up(graph, value)}));
  }

  /// Iterates the equation on arguments of at most `length` digits. False if that does not settle soon.
  bool extend(Dfa& sample, std::size_t length) {
    const Dfa short_ones = theory_.atoms.at_most_digits(arguments_.width(), length);
    // Where some arguments grow, one more digit may add a chain of calls as long as the word.
    const std::size_t rounds = 2 * algebra_.numeration().base + 8 + (reached_ ? length : 0);
    for (std::size_t round = 0; round < rounds; ++round) {
      const std::optional<Dfa> next = body_assuming(sample);
      if (!next) return false;
      const Dfa cut = algebra_.canonical(algebra_.within(short_ones, *next, no));
      if (*cut == *sample) return true;
      sample = cut;
    }
    return false;
  }

  Dfa learn() {
    constexpr std::size_t longest = 32;
    Dfa sample = algebra_.truth(false);
    for (std::size_t length = 2; length <= longest && extend(sample, length); ++length) {
      Dfa guess = extrapolate(sample, (length - 1) / 2, algebra_.budget());
      if (!is_truth() && !is_function(guess)) continue;
      const std::optional<Dfa> right_side = body_assuming(guess);
      if (right_side && algebra_.are_equal(guess, *right_side)) return guess;
    }
    return nullptr;
  }

  Theory& theory_;
  Algebra& algebra_ = theory_.algebra;
  const Instance& instance_;
  const Definition& definition_ = theory_.module.definitions[instance_.id];
  std::vector<Variable> open_;
  Signature arguments_;
  bool is_counter_ = false;
  bool is_guessed_ = false;
  Dfa reached_;  // Null for all arguments.
};

const OpenCall* open_call_of(const Theory& theory, const Instance& instance) {
  const OpenCall* call = theory.open_call;
  while (call != nullptr && call->instance != instance) call = call->outer;
  return call;
}

/// Empty if the instance has no automaton there either.
std::optional<Unfolded> unfold_where_reached(Theory& theory, const Instance& instance, const Linears& args,
                                             Scope& scope, const Dfa& before) {
  std::optional<Unfolded> found = Unfolder(theory, instance).run_from(args, scope, before);
  if (found && !theory.is_guessing) theory.restricted.insert_or_assign(instance, *found);
  return found;
}

}  // namespace

Unfolded unfold(Theory& theory, const Instance& instance) {
  if (const auto known = theory.unfolded.find(instance); known != theory.unfolded.end()) return known->second;
  if (const OpenCall* call = open_call_of(theory, instance)) {
    if (call->guess == nullptr) throw Cycle(instance);
    return *call->guess;
  }
  Unfolded found = Unfolder(theory, instance).run();
  if (!theory.is_guessing) theory.unfolded.emplace(instance, found);
  return found;
}

Unfolded unfold_call(Theory& theory, const Instance& instance, const Linears& args, Scope& scope) {
  if (const OpenCall* call = open_call_of(theory, instance)) {
    if (call->calls != nullptr)
      call->calls->push_back(scope.values_reached(call->guess->arguments.spread(args, scope)));
    return unfold(theory, instance);
  }
  if (const auto known = theory.restricted.find(instance); known != theory.restricted.end()) {
    Unfolded before = known->second;
    if (scope.is_implied(scope.apply(before.reached, before.arguments.spread(args, scope), yes))) return before;
    if (std::optional<Unfolded> wider = unfold_where_reached(theory, instance, args, scope, before.reached))
      return *wider;
  }
  try {
    return unfold(theory, instance);
  } catch (const NoAutomaton&) {
    if (std::optional<Unfolded> found = unfold_where_reached(theory, instance, args, scope, nullptr)) return *found;
    throw;
  }
}

Function Function::from_graph(const Dfa& graph, std::size_t arguments, Algebra& algebra, Atoms& atoms) {
  const auto value = static_cast<Track>(arguments);
  Function function = {.graph = graph, .domain = algebra.exists(value, graph)};
  if (algebra.is_empty(algebra.minus(graph, atoms.track_at_most(value, greatest_tabulated)))) {
    const Dfa window = algebra.place(atoms.sum_window({1}, 0, greatest_tabulated), {value});
    const Dfa values = algebra.combine(graph, window, [](Output holds, Output held) {
      return holds == yes && held != outside_window ? held - first_in_window : 0;
    });
    function.table = table_of_outputs(algebra.exists(value, values), algebra);
  }
  return function;
}

Linear Function::at(const Linears& args, Scope& scope) const {
  return table ? scope.tabulated({scope.apply(table->dfa, args, 0), table->values}) : scope.image(graph, args);
}

}  // namespace gameproof::automata
