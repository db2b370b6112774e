// The triggers of the axioms on powers, trailing zeros and odd parts.
#include "smt/instantiation/divisions.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t few = Divisions::few;

/// For a number that the model takes for a power of the base, because of `subject`.
void relate_power(Divisions& at, Term subject, Term n, Term base) {
  for (const Term d : at.divisors_of(n)) at.check("factor_of_prime_power", subject, {d, n, base});
  for (const Term remainder : at.remainders()) {
    const bool is_missed = at.value(remainder) != 0 && at.beliefs().are_equal(remainder[0], n);
    if (is_missed) at.check("powers_divide", subject, {remainder[1], n, base});
  }
}

void relate_exponent(Divisions& at, Term power) {
  const Term base = power[0];
  const Term exponent = power[1];
  for (const Term d : at.divisors_of(base)) at.check("divides_power", power, {d, base, exponent});
  for (const Term d : at.divisors_of(power)) {
    at.check("euclid_power", power, {d, base, exponent});
    at.check("factor_of_power", power, {d, base, exponent});
  }
  if (!is_number(base) || base->value < 2) return;
  at.need("power_is_power", power, power->args);
  relate_power(at, power, power, base);
  for (const Term count : at.calls(Symbol::DigitCount, few)) {
    if (count[1] == base) at.check("digit_count_power", count, {count[0], base, exponent});
  }
  for (const Term remainder : at.remainders()) {
    if (remainder[1] == power) at.need("ctz_greatest", remainder, {remainder[0], base, exponent});
  }
  at.compare_with_others(power);
}

void relate_trailing_zeros(Divisions& at, Term zeros, const Terms& arguments) {
  const Term n = zeros[0];
  const Term base = zeros[1];
  for (const Term d : at.divisors_of(n)) at.check("ctz_divisor", zeros, {d, n, base});
  for (const auto& [a, b] : concatenated(factorisations(n), at.equal_products(n))) {
    at.check("ctz_product", zeros, {n, a, b, base});
  }
  const Terms tests = at.calls(Symbol::IsPower);
  const auto is_tested_power = [&](Term m) { return is_among(builtin(Symbol::IsPower, {m, base}), tests); };
  for (const Term part : arguments) {
    if (is_tested_power(n) && is_tested_power(part)) at.check("powers_ordered", zeros, {n, part, base});
    const Term rest = n - part;
    const bool is_named = is_among(rest, arguments) || is_among(rest, at.divisors()) || is_call(rest, Symbol::Power);
    if (is_named) at.need("ctz_sum", zeros, older(part, rest) ? Terms{part, rest, base} : Terms{rest, part, base});
  }
}

}  // namespace

void apply_power_rules(Divisions& divisions) {
  for (const Term test : divisions.calls(Symbol::IsPower)) {
    divisions.check("is_power_multiple", test, test->args);
    if (divisions.beliefs().holds(test)) relate_power(divisions, test, test[0], test[1]);
  }
  for (const Term sum : divisions.calls(Symbol::DigitSum)) {
    divisions.check("digit_sum_one", sum, sum->args);
    if (divisions.value(sum) == 1) relate_power(divisions, sum, sum[0], sum[1]);
  }
  for (const Term power : divisions.calls(Symbol::Power, 2 * few)) relate_exponent(divisions, power);

  const Terms all_zeros = divisions.calls(Symbol::Ctz);
  const Terms arguments = mapped(all_zeros, [](Term zeros) { return zeros[0]; });
  for (const Term zeros : all_zeros) relate_trailing_zeros(divisions, zeros, arguments);
  for (const Term odd : divisions.calls(Symbol::OddPart)) {
    for (const Term d : divisions.divisors_of(odd[0])) divisions.check("odd_part_greatest", odd, {odd[0], d});
    if (is_among(odd[0], arguments)) divisions.need("odd_part_ctz", odd, odd->args);
  }
}

}  // namespace gameproof::smt
