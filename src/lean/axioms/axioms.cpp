#include "lean/axioms/axioms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::lean {
namespace {

using smt::Symbol;

/// The kernel recurses once for each digit, trial divisor or term of a recurrence.
constexpr std::size_t most_bits = 256;
constexpr int most_trials = 32000;
constexpr int greatest_fibonacci_index = 1000;

struct Subject {
  std::string_view file;
  std::vector<std::string_view> axioms;
};

const std::vector<Subject>& subjects() {
  static const std::vector<Subject> all = {
      {"Bits",
       {"xor_range", "xor_step", "xor_commutes", "bit_and_range", "bit_and_step", "bit_and_commutes", "bit_or_range",
        "bit_or_step", "bit_or_commutes"}},
      {"Digits",
       {"digit_count_step", "digit_count_range", "digit_count_power", "digit_count_monotone", "digit_sum_step",
        "digit_sum_range"}},
      {"Divisibility",
       {"divides_transitive", "divides_multiple", "divides_sum", "divides_product", "remainder_less_multiple",
        "cofactor_divides"}},
      {"Division",
       {"quotient_unique", "quotient_range", "remainder_range", "remainder_bounds", "remainder_nearby",
        "quotient_nearby", "quotient_less", "quotient_nested", "remainder_digits", "remainder_same_divisor",
        "quotient_same_divisor"}},
      {"Fibonacci", {"fib_range", "fib_step", "fib_monotone", "least_fib_range"}},
      {"Gcd",
       {"gcd_range", "gcd_step", "gcd_commutes", "euclid_coprime", "gcd_greatest", "gcd_scaled", "gcd_coprime_factor",
        "coprime_divisors", "lcm_range", "lcm_of_equals", "lcm_times_gcd", "lcm_commutes", "lcm_least"}},
      {"Golden", {"floor_phi_compared", "floor_phi_range", "floor_phi_monotone"}},
      {"IsPower",
       {"is_power_range", "is_power_step", "is_power_exponent", "power_is_power", "is_power_multiple", "powers_ordered",
        "powers_divide", "digit_sum_one"}},
      {"Powers", {"pow_range", "pow_step", "pow_less", "pow_successor", "divides_power"}},
      {"PrimePowers",
       {"euclid_power", "factor_of_power", "factor_of_prime_power", "ctz_product", "odd_part_ctz", "odd_part_range",
        "odd_part_greatest"}},
      {"Primes",
       {"is_prime_range", "prime_divisor", "prime_irreducible", "euclid_prime", "prime_cancels", "least_factor_least",
        "least_factor_range", "least_factor_cofactor"}},
      {"Products",
       {"product_tangent", "product_signs", "product_parity", "product_less", "product_less_by_two",
        "product_successor", "product_equal", "square_less", "square_successor", "product_not_negative", "product_zero",
        "square_parity", "exact_half"}},
      {"Roots", {"isqrt_range", "isqrt_compared", "isqrt_monotone", "irrational_root", "rational_root"}},
      {"TrailingZeros", {"ctz_step", "ctz_greatest", "ctz_range", "ctz_exactly", "ctz_divisor", "ctz_sum"}},
      {"TrialDivision", {"divisors_of_number"}},
  };
  return all;
}

std::string module_named(std::string_view file) { return fmt::format("Gameproof.Axioms.{}", file); }

std::string numeral(const Integer& n) { return fmt::format("({} : Int)", n.to_string()); }

std::optional<std::string> primality_proof(smt::Term number, bool is_prime) {
  if (is_prime) {
    const Integer root = isqrt(number->value);
    if (root > most_trials) return std::nullopt;
    return fmt::format("isPrime_of_trials {} (by decide +kernel)", root.to_string());
  }
  const smt::Term factor = number->value < 2 ? number : smt::builtin(Symbol::LeastFactor, {number});
  if (!is_number(factor)) return std::nullopt;
  return fmt::format("not_isPrime_of_divisor {} (by decide +kernel)", numeral(factor->value));
}

/// For the built-ins that Lean defines by a property, and so cannot compute by itself.
std::optional<Citation> value_proof(Symbol symbol, const smt::Terms& numbers, smt::Term value) {
  const auto by_trials = [](const std::optional<std::string>& proof) {
    return proof ? std::optional(Citation{*proof, {module_named("TrialDivision")}}) : std::nullopt;
  };
  if (symbol == Symbol::IsPrime) return by_trials(primality_proof(numbers[0], is_true(value)));
  if (symbol == Symbol::LeastFactor) {
    if (value->value <= most_trials) return by_trials("leastFactor_of_trials (by decide +kernel)");
    const std::optional<std::string> prime = primality_proof(value, true);
    return prime ? by_trials(fmt::format("leastFactor_of_prime ({})", *prime)) : std::nullopt;
  }
  if (symbol != Symbol::IsPower) return Citation{"by decide +kernel", {}};
  const char* proof = is_true(value) ? "(isPower_iff (by decide)).2 (by decide +kernel)"
                                     : "mt (isPower_iff (by decide)).1 (by decide +kernel)";
  return Citation{proof, {module_named("IsPower")}};
}

}  // namespace

std::optional<std::string> module_of(const smt::Axiom& axiom) {
  for (const Subject& subject : subjects()) {
    if (is_among(axiom.name, subject.axioms)) return module_named(subject.file);
  }
  return std::nullopt;
}

Values divisors_of(const Integer& number) {
  const Integer size = abs(number);
  Values divisors;
  for (Integer low = 1; low * low <= size; low += 1) {
    if (floor_remainder(size, low) != 0) continue;
    add_once(divisors, low);
    add_once(divisors, floor_divide(size, low));
  }
  return divisors;
}

Citation cite_divisors(const Integer& number, const std::string& divisor) {
  return {fmt::format("(Axiom.divisors_of_number {} {} [{}] {} (by decide +kernel))", numeral(number), divisor,
                      fmt::join(mapped(divisors_of(number), numeral), ", "), (isqrt(abs(number)) + 1).to_string()),
          {module_named("TrialDivision")}};
}

Citation apply_builtin(Symbol symbol, const std::vector<std::string>& arguments) {
  const auto infix = [&](std::string_view sign) {
    return Citation{fmt::format("({} {} {})", arguments[0], sign, arguments[1]), {}};
  };
  const auto named = [&](std::string_view name, std::string module = "Gameproof.Meaning.Arithmetic") {
    return Citation{fmt::format("({} {})", name, fmt::join(arguments, " ")), {std::move(module)}};
  };
  switch (symbol) {
    case Symbol::Quotient: return infix("/");
    case Symbol::Remainder: return infix("%");
    case Symbol::Power: return named("pow");
    case Symbol::Isqrt: return named("isqrt");
    case Symbol::Gcd: return named("gcd");
    case Symbol::Lcm: return named("lcm");
    case Symbol::Xor: return named("bitXor");
    case Symbol::BitAnd: return named("bitAnd");
    case Symbol::BitOr: return named("bitOr");
    case Symbol::Ctz: return named("ctz");
    case Symbol::DigitSum: return named("digitSum");
    case Symbol::DigitCount: return named("digitCount");
    case Symbol::IsPower: return named("IsPower");
    case Symbol::FloorPhi: return named("floorPhi");
    case Symbol::IsPrime: return named("IsPrime");
    case Symbol::Fib: return named("fib", "Gameproof.Meaning.Automaton");
    case Symbol::LeastFib: return named("leastFib", "Gameproof.Meaning.Automaton");
    case Symbol::LeastFactor: return named("leastFactor", module_named("Primes"));
    case Symbol::OddPart: return named("oddPart", module_named("PrimePowers"));
    case Symbol::Win:
    case Symbol::Lose:
    case Symbol::Grundy:
    case Symbol::Shortest:
    case Symbol::Longest:
    case Symbol::Remoteness:
    case Symbol::Score:
    case Symbol::IsDefined:
    case Symbol::Definition: break;
  }
  throw InternalFault("a game or def was taken for a built-in");
}

std::optional<Citation> cite_value(Symbol symbol, const smt::Terms& numbers) {
  const smt::Term value = smt::builtin(symbol, numbers);
  const auto is_long = [](smt::Term number) { return number->value.bit_length() > most_bits; };
  if (!is_value(value) || std::ranges::any_of(numbers, is_long)) return std::nullopt;
  if (symbol == Symbol::Fib && numbers[0]->value > greatest_fibonacci_index) return std::nullopt;
  if (symbol == Symbol::Power && is_long(value)) return std::nullopt;
  const std::optional<Citation> proof = value_proof(symbol, numbers, value);
  if (!proof) return std::nullopt;
  const Citation call = apply_builtin(symbol, mapped(numbers, [](smt::Term n) { return numeral(n->value); }));
  const std::string statement =
      is_number(value) ? call.proof + " = " + numeral(value->value) : (is_true(value) ? "" : "¬ ") + call.proof;
  return Citation{fmt::format("(show {} from {})", statement, proof->proof),
                  concatenated(call.imports, proof->imports)};
}

}  // namespace gameproof::lean
