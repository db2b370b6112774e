// `count` and `sum` with free variables. Like a count of digits, they are no functions that an automaton computes, but
// their remainders and their first few values are.
#include "automata/logic/compiler.hpp"
#include "automata/machine/tally.hpp"

namespace gameproof::automata {
namespace {

/// Most counts that are compared with more than a constant are unbounded, and should not pay much to show it.
constexpr Work tabulation_work = 20 * work_per_millisecond;

Integer reduced(const Integer& n, Reduction reduction) {
  const Integer size = reduction.size;
  return reduction.kind == Reduction::Kind::Cap ? std::min(n, size) : floor_remainder(n, size);
}

}  // namespace

Term Compiler::small_count(const Expr& expr, const Environment& environment) {
  Environment inner = environment;
  const Signature bound = declare(expr.bound, expr.args, inner);
  const Override open(open_quantifiers_, open_quantifiers_ + 1);
  Dfa members = algebra_.both(bound.domain(), under(bound.domain(), yes, *expr.args[0], inner));
  const auto where_finite = [&] {
    return has_finitely_many(algebra_.where(members, yes), bound.tracks(), scope_.new_track(), theory_.atoms, algebra_);
  };
  Dfa is_finite = where_finite();
  Linear weight = number(1);
  if (expr.op == Op::Count) {
    members = algebra_.both(members, under(members, yes, *expr.args[1], inner));
    // The body may bound what the `where` does not, but it is usually the dearer of the two.
    if (!algebra_.is_empty(algebra_.negation(is_finite))) is_finite = where_finite();
  } else {
    const Scope::Guard guard(scope_, members);
    const Term summand = term(*expr.args[1], inner);
    if (!scope_.is_countable(summand.value)) {
      throw Unsupported("a `sum` with free variables is outside the logic of automata, unless it adds up counts");
    }
    weight = summand.value;
    members = algebra_.both(members, algebra_.within(summand.defined, algebra_.truth(true), undefined));
  }
  const Dfa is_undefined = algebra_.exists(bound.tracks(), {algebra_.where(members, undefined)});
  const Dfa counted = algebra_.both(is_finite, algebra_.where(members, yes));

  Counter counter = {.name = "a `" + std::string(operator_of(expr.op).name) + "`", .tabulation_work = tabulation_work};
  counter.reduced = [this, counted, weight, tracks = bound.tracks()](Reduction reduction) {
    const Table weights = scope_.table(scope_.reduced(weight, reduction));
    const auto weight_of = [&](Output is_counted, Output index) {
      return is_counted == yes ? static_cast<Output>(reduced(weights.values.at(index), reduction).small()) : 0;
    };
    const Dfa sums = tally(algebra_.combine(counted, weights.dfa, weight_of), tracks, reduction, algebra_);
    return scope_.tabulated(table_of_outputs(sums, algebra_));
  };
  return {scope_.counted(std::move(counter)), algebra_.minus(is_finite, is_undefined)};
}

}  // namespace gameproof::automata
