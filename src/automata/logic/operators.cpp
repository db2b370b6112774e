#include "automata/logic/operators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "automata/logic/exponents.hpp"
#include "automata/logic/fold.hpp"
#include "automata/machine/numbering.hpp"

namespace gameproof::automata {
namespace {

std::string quoted_name(Op op) { return fmt::format("`{}`", operator_of(op).name); }

/// Whether its own automaton is better than a table even where all its arguments have few values.
bool is_never_tabulated(Op op) {
  static constexpr Op direct[] = {Op::Negate, Op::Add,  Op::Multiply, Op::Abs,     Op::Min,    Op::Max,
                                  Op::Xor,    Op::Even, Op::Odd,      Op::Divides, Op::InRange};
  return is_comparison(op) || std::ranges::count(direct, op) != 0;
}

}  // namespace

Term Operators::integer(Op op, const Terms& args) {
  const Dfa given = defined(args);
  const Scope::Guard guard(scope_, given);
  Term result = std::get<Term>(meaning(op, values_of(args)));
  result.defined = algebra_.both(given, result.defined);
  return result;
}

Dfa Operators::test(Op op, const Terms& args) {
  const Dfa given = defined(args);
  const Scope::Guard guard(scope_, given);
  const Meaning result = meaning(op, values_of(args));
  const Term* term = std::get_if<Term>(&result);
  if (term == nullptr) return algebra_.within(given, std::get<Dfa>(result), undefined);
  return algebra_.within(algebra_.both(given, term->defined), scope_.equal(term->value, number(1)), undefined);
}

/// The automaton and the domain of each operator whose arguments are all integers, and all evaluated.
Operators::Meaning Operators::meaning(Op op, const Linears& args) {
  if (!is_never_tabulated(op) && scope_.are_finite(args)) return folded(op, args);
  const Linear& n = args.at(0);
  const Integer& base = args.back().constant;
  const auto on_naturals = [&](Linear value) { return Term{std::move(value), scope_.are_natural(args)}; };
  const auto on_positives = [&](Linear value) { return Term{std::move(value), scope_.at_most(number(1), n)}; };
  switch (op) {
    case Op::Negate: return total(Linear{} - n);
    case Op::Add: return total(std::accumulate(args.begin(), args.end(), Linear{}));
    case Op::Multiply:
      return total(std::accumulate(args.begin() + 1, args.end(), n, std::bind_front(&Operators::multiply, this)));
    case Op::Remainder:
    case Op::FloorDivide:
    case Op::CeilDivide: return divide(op, n, args[1]);
    case Op::Power: return raise(n, args[1]);
    case Op::Abs: return extreme(Op::Max, {n, Linear{} - n});
    case Op::Min:
    case Op::Max: return extreme(op, args);
    case Op::Xor: return exclusive_or(args);
    case Op::BitAnd: return on_naturals(scope_.image(atoms_.bitwise(std::bit_and<>()), args));
    case Op::BitOr: return on_naturals(scope_.image(atoms_.bitwise(std::bit_or<>()), args));
    case Op::Popcount: return on_naturals(statistic(Statistic::DigitSum, op, n, 2));
    case Op::BitLength: return on_naturals(statistic(Statistic::DigitCount, op, n, 2));
    case Op::Ctz: return on_positives(statistic(Statistic::TrailingZeros, op, n, base));
    case Op::Digit: return digit(n, args[1], base);
    case Op::DigitSum: return on_naturals(statistic(Statistic::DigitSum, op, n, base));
    case Op::DigitCount: return on_naturals(statistic(Statistic::DigitCount, op, n, base));
    case Op::IsPower: return scope_.apply(atoms_.is_power({small_base(base)}), {n}, no);
    case Op::FloorPhi: return on_naturals(floor_phi(n));
    case Op::FloorRoot: return total(floor_root(n, base, {}, 1));
    case Op::Fib: return fibonacci_term(n);
    case Op::LeastFib: return on_positives(scope_.image(atoms_.lowest_place(fibonacci), args));
    case Op::Even: return divides(number(2), n);
    case Op::Odd: return divides(number(2), n + 1);
    case Op::Divides: return divides(n, args[1]);
    case Op::Equal: return scope_.equal(n, args[1]);
    case Op::NotEqual: return algebra_.negation(scope_.equal(n, args[1]));
    case Op::Less: return scope_.at_most(n + 1, args[1]);
    case Op::LessEqual: return scope_.at_most(n, args[1]);
    case Op::Greater: return scope_.at_most(args[1] + 1, n);
    case Op::GreaterEqual: return scope_.at_most(args[1], n);
    case Op::InRange: return algebra_.both(scope_.at_most(args[1], n), scope_.at_most(n, args[2]));
    // These are outside the logic, unless each argument takes only a few values.
    case Op::Isqrt:
    case Op::Gcd:
    case Op::Lcm:
    case Op::IsPrime: return folded(op, args);
    // The compiler gives these their meaning.
    case Op::Number:
    case Op::Truth:
    case Op::Variable:
    case Op::Call:
    case Op::InSet:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Implies:
    case Op::Iff:
    case Op::If:
    case Op::Irrational:
    case Op::Let:
    case Op::Forall:
    case Op::Exists:
    case Op::Count:
    case Op::Sum:
    case Op::Tuple:
    case Op::Heaps:
    case GAMEPROOF_VALUE_QUERIES:
    case Op::Position:
    case Op::Legal:
    case GAMEPROOF_LIST_OPERATORS: break;
  }
  throw InternalFault(fmt::format("the automata took {} for a function of integers", quoted_name(op)));
}

Table Operators::cases_of(const Linear& value, const std::string& what) {
  std::optional<Table> table = scope_.bounded_table(value);
  if (!table) throw Unsupported(fmt::format("{} is outside the logic of automata", what));
  return std::move(*table);
}

/// Any function of terms that take a few values each.
Term Operators::folded(Op op, const Linears& args) {
  if (std::ranges::all_of(args, &Linear::is_constant)) {
    const std::optional<Integer> value = fold(op, mapped(args, &Linear::constant), algebra_.budget());
    return {number(value.value_or(0)), algebra_.truth(value.has_value())};
  }
  const std::string what =
      op == Op::Power ? "a power with this base and exponent" : quoted_name(op) + " of an unbounded term";
  const std::vector<Table> tables = mapped(args, [&](const Linear& arg) { return cases_of(arg, what); });
  Numbering<std::optional<Integer>> results(algebra_.budget());
  const auto index_of_result = [&](const Values& values) {
    return results.number(fold(op, values, algebra_.budget()));
  };
  const Dfa indices = join_tables(tables, index_of_result, algebra_);
  // Where it is undefined any value will do, and one that it takes anyway adds no case.
  const Integer filler = std::ranges::max(results.items).value_or(0);
  const Table table = {indices, mapped(results.items, [&](const auto& result) { return result.value_or(filler); })};
  return {scope_.tabulated(map_table(table, std::identity(), algebra_)),
          algebra_.map(indices, [&](Output index) { return results.items[index] ? yes : no; })};
}

Term Operators::by_cases(const Table& table, const ByValue& term) {
  const auto case_of = [&](Output index) { return Case{algebra_.where(table.dfa, index), term(table.values[index])}; };
  return choose(mapped(table.dfa->distinct_outputs(), case_of));
}

Term Operators::choose(const std::vector<Case>& cases) {
  std::vector<Case> live;
  Dfas sets;
  for (const Case& one : cases) {
    sets.push_back(algebra_.both(one.set, one.term.defined));
    if (!sets.back()->is_always(no)) live.push_back(one);
  }
  return {select(live), algebra_.any(std::move(sets))};
}

Linear Operators::select(const std::vector<Case>& cases) {
  if (cases.size() <= 1) return cases.empty() ? Linear{} : cases[0].term.value;
  if (std::ranges::all_of(cases, [&](const Case& one) { return scope_.is_finite(one.term.value); })) {
    Table merged = scope_.table(cases[0].term.value);
    for (std::size_t i = 1; i < cases.size(); ++i) {
      // Indices past those of `merged` name this case's values; 0 marks the places outside the case.
      const Table own = scope_.table(cases[i].term.value);
      const Output offset = merged.values.size();
      const Dfa inside = algebra_.combine(cases[i].set, own.dfa,
                                          [&](Output in, Output index) { return in == yes ? index + offset : 0; });
      merged.dfa = algebra_.combine(merged.dfa, inside, [](Output old, Output o) { return o == 0 ? old : o; });
      merged.values.insert(merged.values.end(), own.values.begin(), own.values.end());
      merged = map_table(merged, std::identity(), algebra_);
    }
    return scope_.tabulated(merged);
  }
  Integer shift = 0;  // A count is never negative, but `bit_length(n) - 1` may be.
  for (const Case& one : cases) shift = std::max(shift, -one.term.value.constant);
  const auto raised = mapped(cases, [&](const Case& one) { return Case{one.set, total(one.term.value + shift)}; });
  if (std::ranges::all_of(raised, [&](const Case& one) { return scope_.is_countable(one.term.value); })) {
    return select_count(raised) - shift;
  }
  std::optional<Integer> least = 0;
  for (const Case& one : cases) {
    const std::optional<Integer> own = scope_.lower_bound(one.term.value);
    least = least && own ? std::optional(std::min(*least, *own)) : std::nullopt;
  }
  return scope_.defined_by(least, [&](const Linear& result) {
    Dfas graphs;
    for (const Case& one : cases) {
      const Scope::Guard guard(scope_, one.set);
      graphs.push_back(algebra_.both(one.set, scope_.equal(result, one.term.value)));
    }
    return algebra_.any(std::move(graphs));
  });
}

Linear Operators::select_count(const std::vector<Case>& cases) {
  const auto select_of = [this, cases](const std::function<Linear(const Linear&)>& change) {
    return select(mapped(cases, [&](const Case& one) { return Case{one.set, total(change(one.term.value))}; }));
  };
  Counter chosen = {.name = "a count"};
  chosen.reduced = [this, select_of](Reduction reduction) {
    return select_of([&](const Linear& count) { return scope_.reduced(count, reduction); });
  };
  for (const Case& one : cases) {
    for (const Track track : one.term.value.tracks()) {
      const Counter* count = scope_.counter(track);
      if (count == nullptr) continue;
      if (count->power) chosen.base = count->base;
      chosen.tabulation_work = std::min(chosen.tabulation_work, count->tabulation_work);
    }
  }
  if (std::ranges::all_of(cases, [&](const Case& one) { return scope_.has_power(one.term.value, chosen.base); })) {
    chosen.power = [this, select_of, base = chosen.base] {
      return select_of([&](const Linear& count) { return scope_.power_of(count, base); });
    };
  }
  return scope_.counted(std::move(chosen));
}

Linear Operators::multiply(const Linear& left, const Linear& right) {
  if (left.is_constant()) return left.constant * right;
  if (right.is_constant()) return right.constant * left;
  if (scope_.are_finite({left, right})) return folded(Op::Multiply, {left, right}).value;
  const std::optional<Table> lefts = scope_.is_finite(right) ? std::nullopt : scope_.bounded_table(left);
  const Linear& scaled = lefts ? right : left;
  return by_cases(lefts ? *lefts : cases_of(right, "a product of two unbounded terms"),
                  [&](const Integer& factor) { return total(factor * scaled); })
      .value;
}

Term Operators::extreme(Op op, const Linears& args) {
  Linear best = args[0];
  for (std::size_t i = 1; i < args.size(); ++i) {
    const Dfa is_kept = op == Op::Min ? scope_.at_most(best, args[i]) : scope_.at_most(args[i], best);
    if (is_kept->size() == 1) {
      if (is_kept->is_always(no)) best = args[i];
    } else {
      best = select({{is_kept, total(best)}, {algebra_.negation(is_kept), total(args[i])}});
    }
  }
  return total(best);
}

Term Operators::raise(const Linear& base, const Linear& exponent) {
  if (exponent == number(1)) return total(base);
  const Counter* count = exponent.parts.size() == 1 ? scope_.counter(exponent.parts[0].track) : nullptr;
  if (base.is_constant() && base.constant >= 2 && count != nullptr && count->power) {
    const Integer& slope = exponent.parts[0].coefficient;
    if (slope > 0 && slope <= greatest_slope && power(base.constant, slope) == count->base) {
      const Integer scale = power(base.constant, abs(exponent.constant));
      const Linear raised = count->power();
      return {exponent.constant >= 0 ? scale * raised : quotient(raised, scale), scope_.is_natural(exponent)};
    }
  }
  return folded(Op::Power, {base, exponent});
}

/// Each Fibonacci number near two neighbouring ones is a sum of multiples of them.
Term Operators::fibonacci_term(const Linear& index) {
  constexpr int farthest = 8;
  const std::optional<Track> track = (index - index.constant).lone_track();
  const Counter* count = track ? scope_.counter(*track) : nullptr;
  if (count == nullptr || !count->fibonacci_weight || abs(index.constant) > farthest) return folded(Op::Fib, {index});
  Linear current = on_track(count->fibonacci_weight.value());
  Linear next = scope_.image(atoms_.floor_phi(), {current + 1}) - 1;
  for (std::int64_t offset = 2; offset < index.constant; ++offset) current = std::exchange(next, current + next);
  for (std::int64_t offset = 2; offset > index.constant; --offset) next = std::exchange(current, next - current);
  return {current, scope_.is_natural(index)};
}

Term Operators::exclusive_or(const Linears& args) {
  Linear finite;
  Linears operands;
  for (const Linear& arg : args) {
    if (scope_.is_finite(arg)) {
      finite = folded(Op::Xor, {finite, arg}).value;
    } else {
      operands.push_back(arg);
    }
  }
  if (finite != Linear{} || operands.empty()) operands.push_back(finite);
  constexpr std::size_t most_at_once = 64;
  while (operands.size() > 1) {
    const Linears last(operands.end() - static_cast<int>(std::min(operands.size(), most_at_once)), operands.end());
    operands.resize(operands.size() - last.size());
    operands.push_back(scope_.image(atoms_.bit_xor(last.size()), last));
  }
  return {operands[0], scope_.are_natural(args)};
}

Term Operators::digit(const Linear& n, const Linear& place, const Integer& base) {
  const Dfa given = scope_.are_natural({n, place});
  const auto at_weight = [&](const Linear& weight) -> Term {
    const Dfa digits = scope_.apply(atoms_.digit_at_power(small_base(base)), {n, weight}, 0);
    return {scope_.tabulated(table_of_outputs(digits, algebra_)), given};
  };
  if (place.parts.size() == 1 && scope_.counter(place.parts[0].track) != nullptr) {
    return at_weight(raise(number(base), place).value);
  }
  if (!place.is_constant()) {
    return by_cases(cases_of(place, "a digit at this place"),
                    [&](const Integer& i) { return digit(n, number(i), base); });
  }
  if (place.constant < 0) return {{}, given};
  const Integer weight = power(base, place.constant);
  constexpr int greatest_modulus = 1 << 12;
  constexpr int greatest_built_weight = 1 << 16;
  if (weight * base <= greatest_modulus)
    return {divide(Op::FloorDivide, remainder(n, weight * base), number(weight)).value, given};
  if (const std::optional<Linear> held = scope_.hold(weight)) return at_weight(*held);
  if (weight <= greatest_built_weight) return at_weight(number(weight));
  throw Unsupported("a digit lies too far from the end: its automaton needs a state for each value of those after it");
}

Linear Operators::statistic(Statistic which, Op op, const Linear& n, const Integer& base) {
  const std::uint32_t digits = small_base(base);
  Counter counter = {.name = quoted_name(op), .base = base};
  counter.reduced = [this, which, n, digits](Reduction reduction) {
    return scope_.tabulated(
        table_of_outputs(scope_.apply(atoms_.statistic(which, {digits}, reduction), {n}, 0), algebra_));
  };
  if (which != Statistic::DigitSum) {
    counter.power = [this, which, n, digits] {
      return scope_.image(which == Statistic::DigitCount ? atoms_.next_power(digits) : atoms_.lowest_place({digits}),
                          {n});
    };
  }
  return scope_.counted(std::move(counter));
}

Linear Operators::exponent(Track weight, Numeration numeration) {
  Counter counter = {.name = "an exponent", .base = numeration.base};
  counter.reduced = [this, weight, numeration](Reduction reduction) {
    const Dfa zeros = atoms_.statistic(Statistic::TrailingZeros, numeration, reduction);
    return scope_.tabulated(table_of_outputs(algebra_.place(zeros, {weight}), algebra_));
  };
  if (numeration == fibonacci) {
    counter.fibonacci_weight = weight;
  } else {
    counter.power = [weight] { return on_track(weight); };
  }
  return scope_.counted(std::move(counter));
}

}  // namespace gameproof::automata
