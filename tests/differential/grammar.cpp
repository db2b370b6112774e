// The productions for terms and formulas. Each is bracketed, so that it fits any hole.
#include "differential/grammar.hpp"

#include <algorithm>

#include "core/numeration.hpp"

namespace gameproof::differential {
namespace {

using enum Dialect;

constexpr Pattern naturals[] = {
    {Linear, "($a + $a)"},
    {Linear, "($a + $k)"},
    {Linear, "($m * $a)"},
    {Linear, "($i % $m)"},
    {Linear, "floor($a / $m)"},
    {Linear, "ceil($a / $m)"},
    {Linear, "abs($i)"},
    {Linear, "min($a, $a)"},
    {Linear, "max($i, $a, $X)"},
    {Linear, "(if $t then $a else $a)"},
    {Linear, "(count @Y where @Y < $k: $T)"},
    {Linear, "(sum @Y where @Y in $k..$c and $T: $A)"},
    {Linear, "(count @Z: int where -$k <= @Z <= $k: $T)"},
    {Linear, "($a + $F)"},
    {Linear, "($i % $F)"},
    {Linear, "floor($a / $F)"},
    {Linear, "(($i % $m) * $a)"},
    {Linear, "($i % ($i % $m + 1))"},
    {Linear, "(if @a <= $c then @a * $a else $a)"},
    {Linear, "gcd($i % $m, min($a, $c))"},
    {Linear, "lcm($i % $m, min($a, $c))"},
    {Linear, "pow($i % $m, $i % 3)"},
    {Linear, "(let @Y = $a: @Y + $A)"},
    {Linear, "(let @Y = (count @Z: int where @Z in -$k..$c: @Z < $i): sum @Z: int where @Z in 1..$k: @Y)"},
    {Linear, "(let @Y = $t: if @Y then $a else if not @Y then $a else $c)"},
    {Digits, "(let @Y = $B: digit_sum($A, @Y) % $m)"},
    {Binary, "($a xor $a)"},
    {Binary, "($a xor $a xor $c)"},
    {Binary, "bit_and($a, $a)"},
    {Binary, "bit_or($a, $a)"},
    {Binary, "(popcount($a) % $m)"},
    {Binary, "(bit_length($a) % $m)"},
    {Binary, "min(popcount($a), $k)"},
    {Digits, "digit($a, $k - 1, $B)"},
    {Digits, "($B ^ ctz($p, $B))"},
    {Digits, "(ctz($p, $B) % $m)"},
    {Digits, "(digit_sum($a, $B) % $m)"},
    {Digits, "(digit_count($a, $B) % $m)"},
    {Digits, "($B ^ abs($v))"},
    {Digits, "($B ^ ($k * $a + $k - 1))"},
    {Digits, "($B ^ digit_count($a, $B))"},
    {Digits, "digit($a, $a, $B)"},
    {Digits, "($a % $B ^ 20)"},
    {Digits, "floor((ctz($p, $B) + $c) / $m)"},
    {Digits, "($k * digit_sum($a, $B) + digit_count($a, $B))"},
    {Digits, "(if $t then ctz($p, $B) else digit_sum($a, $B))"},
    {Fibonacci, "floor(phi * $a)"},
    {Fibonacci, "floor($a * phi)"},
    {Fibonacci, "ceil($a / phi)"},
    {Fibonacci, "floor((sqrt(5) - 1) * $a + $k / $m)"},
    {Fibonacci, "least_fib($p)"},
    {Nonlinear, "($a * $a)"},
    {Nonlinear, "($i ^ 2)"},
    {Nonlinear, "($i % $p)"},
    {Nonlinear, "floor($a / $p)"},
    {Nonlinear, "isqrt($a)"},
    {Nonlinear, "floor(sqrt($c) * $a / $p)"},
    {Nonlinear, "gcd($i, $i)"},
    {Nonlinear, "lcm($i, $i)"},
    {Nonlinear, "($m ^ $a)"},
    {Nonlinear, "pow($a, $i % $m)"},
    {Nonlinear, "fib($a)"},
    {Nonlinear, "ctz($p)"},
    {Nonlinear, "popcount($a)"},
    {Nonlinear, "bit_length($a)"},
    {Nonlinear, "digit($a, $a, $m)"},
    {Nonlinear, "digit_sum($a, 10)"},
    {Nonlinear, "digit_count($a, $m)"},
    {Nonlinear, "(count @Y where @Y <= $a: $T)"},
    {Nonlinear, "(sum @Y where @Y < $a: $A)"},
};

constexpr Pattern integers[] = {
    {Linear, "($i - $i)"},
    {Linear, "($i - $k)"},
    {Linear, "($i + $i)"},
    {Linear, "(-$i)"},
    {Linear, "($X * $i)"},
    {Linear, "floor($i / $m)"},
    {Linear, "ceil($i / $m)"},
    {Linear, "min($i, $i, $i)"},
    {Linear, "max($i, $i)"},
    {Linear, "(if $t then $i else $i)"},
    {Linear, "($i - $F)"},
    {Linear, "(sum @Z: int where @Z in -$k..$k: $I)"},
    {Linear, "(let @Z = $i: let @Y = abs(@Z): $I - @Y)"},
    {Digits, "(digit_count($a, $B) - $k)"},
    {Digits, "($k - digit_sum($a, $B))"},
    {Fibonacci, "floor(phi ^ 2 * $i - $i / 2)"},
    {Nonlinear, "ceil((sqrt(@m) - $k) * ($i + sqrt(4 * @m)) / $m)"},
    {Nonlinear, "floor($i / ($k + sqrt($m)))"},
    {Nonlinear, "($i * $i)"},
    {Nonlinear, "($i ^ 3)"},
    {Nonlinear, "ceil($i / $p)"},
    {Nonlinear, "floor($i / $p)"},
    {Nonlinear, "pow(-$k, $a)"},
};

constexpr Pattern atoms[] = {
    {Linear, "($i $r $i)"},
    {Linear, "($i $r $i)"},
    {Linear, "($i $r $c)"},
    {Linear, "($i % $m $r $k - 1)"},
    {Linear, "even($i)"},
    {Linear, "odd($i)"},
    {Linear, "($X divides $i)"},
    {Linear, "($i in {$X, $c, $i})"},
    {Linear, "($i not in {$c, $c, $F})"},
    {Linear, "($i in $X..$i)"},
    {Linear, "(($i, $i) in {($c, $c), ($i, $k)})"},
    {Linear, "($i <= $i < $i)"},
    {Binary, "(popcount($a) $r $k)"},
    {Binary, "(bit_length($a) $r $c)"},
    {Binary, "odd(popcount($a))"},
    {Binary, "even(ctz($p))"},
    {Digits, "is_power($i, $B)"},
    {Digits, "odd(ctz($p, $B))"},
    {Digits, "(ctz($p, $B) $r $k - 1)"},
    {Digits, "(digit_sum($a, $B) $r $k)"},
    {Digits, "(digit_count($a, $B) $r $k)"},
    {Digits, "(exists @Y where @Y <= abs(@i): @i $r $k * $B ^ @Y and $B ^ @Y <= @i)"},
    {Digits, "(@a >= @k and $B ^ (@a - @k) $r $i)"},
    {Fibonacci, "(least_fib(@p) == @p)"},
    {Fibonacci, "($a $r floor(phi * $a))"},
    {Nonlinear, "is_prime($i)"},
    {Nonlinear, "($i divides $i)"},
};

constexpr Pattern compounds[] = {
    {Linear, "(not $t)"},
    {Linear, "($t and $t)"},
    {Linear, "($t or $t)"},
    {Linear, "($t or $t or $t)"},
    {Linear, "($t implies $t)"},
    {Linear, "($t iff $t)"},
    {Linear, "(if $t then $t else $t)"},
    {Linear, "(forall @Y where @Y <= $a: $T)"},
    {Linear, "(exists @Y where @Y < $a and $T: $T)"},
    {Linear, "(exists @Y where @Y <= $k: $T)"},
    {Linear, "(forall @Z: int where @Z in $i..$i: $T)"},
    {Linear, "(exists @Y, @Z: int where @Y <= $k and @Z in {-@Y, $i}: $T)"},
    {Linear, "(exists @Y: $m * @Y + $c == $i)"},
    {Linear, "(exists @Z: int where abs(@Z - $i) <= $k: $T)"},
    {Linear, "(forall @Y where @Y + $A <= $i: $T)"},
    {Linear, "(exists @Y: $T)"},
    {Linear, "(forall @Z: int where $T: $T)"},
    {Linear, "(forall @Y where @Y <= $k: exists @Z: int where @Z in -@Y..$i: $T)"},
    {Linear, "(let @Z = $i: $T)"},
    {Linear, "(let @Y = $t: (@Y and $t) or not @Y)"},
    {Linear, "(let @Z = $i % (@v - $k): @v <= 5 or @Z $r $I)"},
    {Linear, "(let @Y = (count @Z: int where @Z in -$k..$c: @Z < $i): exists @Z: int where @Z in -$k..@Y: $T)"},
    {Linear, "(forall @Y where @Y <= $k: let @Z = @Y - $i: $T)"},
    {Digits, "(exists @Y where $B ^ @Y <= $a: $T)"},
};

}  // namespace

Grammar::Grammar(Random& random)
    : random_(random),
      dialect_(random.pick({Linear, Linear, Linear, Linear, Binary, Binary, Binary, Digits, Digits, Fibonacci,
                            Fibonacci, Nonlinear, Nonlinear, Everything})),
      base_(dialect_ == Digits ? random.pick({2, 3, 3, 4, 5, 10}) : 2) {}

Numeration Grammar::numeration() const {
  return dialect_ == Fibonacci ? recurrence(1, 1) : Numeration{static_cast<std::uint32_t>(base_)};
}

bool Grammar::speaks(Dialect dialect) const {
  return dialect == dialect_ || dialect_ == Everything || (dialect == Digits && dialect_ == Binary);
}

std::string Grammar::choose(std::span<const Pattern> patterns) {
  const bool has_own = std::ranges::any_of(patterns, [&](const Pattern& pattern) { return speaks(pattern.dialect); });
  const bool wants_own = has_own && random_.percent(55);
  while (true) {
    const Pattern pattern = random_.pick(patterns);
    if (wants_own ? speaks(pattern.dialect) : pattern.dialect == Linear) return std::string(pattern.text);
  }
}

void Grammar::offer(Type type, std::string pattern) { offered_[type].push_back(std::move(pattern)); }

std::string Grammar::fill(std::string_view pattern, const Scope& scope, int depth) {
  std::map<char, std::string> kept;
  Scope inner = scope;
  for (const char letter : {'Y', 'Z'}) {
    if (pattern.find(std::string{'@', letter}) == std::string_view::npos) continue;
    kept[letter] = "q" + std::to_string(++bound_variables_);
    inner.insert(inner.end(), 2, {kept[letter], letter == 'Z'});  // Twice, so that it is often used.
  }
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char mark = pattern[i];
    if (mark != '$' && mark != '@') {
      text += mark;
      continue;
    }
    const char letter = pattern[++i];
    const bool is_inner = letter == 'A' || letter == 'I' || letter == 'T';
    const auto anew = [&] {
      if (letter == 'f' || letter == 'o') return about_member(Type::Integer, kept.at('Y'));
      if (letter == 'g' || letter == 'w') return about_member(Type::Truth, kept.at('Y'));
      return hole(letter, is_inner ? inner : scope, depth);
    };
    if (mark == '@' && !kept.contains(letter)) kept[letter] = anew();
    text += mark == '@' ? kept[letter] : anew();
  }
  return text;
}

std::string Grammar::hole(char letter, const Scope& scope, int depth) {
  const auto is_among = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
  if (is_among("abeAp") && is_careless_ && random_.percent(20)) return integer(scope, depth);
  if (is_among("abeA")) return natural(scope, depth);
  if (is_among("ijhI")) return integer(scope, depth);
  if (is_among("stuT")) return formula(scope, depth);
  if (is_among("cd")) return std::to_string(random_.between(0, 9));
  if (is_among("kl")) return std::to_string(random_.between(1, 5));
  switch (letter) {
    case 'p': return fill("($a + 1)", scope, depth);
    case 'm': return std::to_string(random_.pick({2, 2, 2, 3, 3, 4, 5, 6, 7}));
    case 'v': {
      if (scope.empty()) return hole('c', scope, depth);
      const Variable variable = random_.pick(scope);
      return variable.is_list ? fold_of(variable) : variable.name;
    }
    case 'L':
    case 'M': return list(scope, depth, is_careless_ && random_.percent(30));
    case 'N': return list(scope, depth, true);
    case 'n': return needle(scope);
    case 'G': return random_.pick({"12", "12", "17", "40", "40", "300"});
    case 'W': return random_.pick({"13", "21", "64", "300", "4096", "1000000000000", "18446744073709551616"});
    case 'r': return random_.pick({"==", "==", "!=", "<", "<=", ">", ">="});
    case 'B': return std::to_string(base_);
    case 'F': return far_number();
    case 'X': return "(" + std::to_string(random_.between(-9, 9)) + ")";
    default: throw std::invalid_argument(std::string("a pattern has the unknown hole ") + letter);
  }
}

std::string Grammar::natural(const Scope& scope, int depth) {
  if (depth > 0 && random_.percent(70)) {
    const std::vector<std::string>& calls = offered_[Type::Integer];
    return fill(!calls.empty() && random_.percent(30) ? random_.pick(calls) : choose(naturals), scope, depth - 1);
  }
  if (scope.empty() || random_.percent(12)) return hole('c', scope, 0);
  const Variable variable = random_.pick(scope);
  const std::string term = variable.is_list ? fold_of(variable) : variable.name;
  return variable.is_signed ? "abs(" + term + ")" : term;
}

/// Any built-in of the table, so that a new one is tried without a pattern of its own.
std::string Grammar::any_builtin(Type type) {
  std::vector<const Operator*> builtins;
  for (const Operator& row : operators()) {
    if (row.form == Form::Builtin && row.result == type && !is_list_operator(row.op)) builtins.push_back(&row);
  }
  const Operator& builtin = *random_.pick(builtins);
  std::vector<std::string> args(std::min(builtin.least_arguments + random_.below(3), builtin.most_arguments));
  for (std::string& arg : args) arg = builtin.arguments == Type::Truth ? "$t" : random_.pick({"$p", "$a", "$i"});
  if (builtin.base != Base::None) args.back() = "$B";
  return std::string(builtin.name) + "(" + join(args, ", ") + ")";
}

std::string Grammar::integer(const Scope& scope, int depth) {
  if (is_careless_ && depth > 0 && random_.percent(30)) return fill(any_builtin(Type::Integer), scope, depth - 1);
  if (depth > 0 && random_.percent(75)) {
    return random_.percent(55) ? natural(scope, depth) : fill(choose(integers), scope, depth - 1);
  }
  return hole(random_.percent(12) ? 'X' : 'v', scope, 0);
}

std::string Grammar::formula(const Scope& scope, int depth) {
  const std::vector<std::string>& calls = offered_[Type::Truth];
  if (!calls.empty() && depth >= 0 && random_.percent(35)) return fill(random_.pick(calls), scope, depth - 1);
  if (is_careless_ && random_.percent(8)) return fill(any_builtin(Type::Truth), scope, depth - 1);
  if (random_.percent(2)) return random_.pick({"true", "false"});
  if (has_list(scope) && random_.percent(45)) return list_formula(scope, depth);
  return fill(choose(depth > 0 && random_.percent(50) ? std::span<const Pattern>(compounds) : atoms), scope, depth - 1);
}

/// Beyond any sweep, or just beyond a short one; often at the edge of a machine word.
std::string Grammar::far_number() {
  if (random_.percent(40)) return std::to_string(random_.between(13, 300));
  const Integer base = random_.pick({2, 2, 2, 3, 10});
  const Integer round = power(base, base == 2 ? random_.pick({8, 16, 31, 32, 62, 63, 64, 65, 100}) : 21);
  return (round + random_.between(-2, 2)).to_string();
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string declare(const Scope& scope) {
  std::vector<std::string> parts;
  for (const Variable& variable : scope) {
    const char* of_list = variable.is_signed ? ": int list" : ": list";
    parts.push_back(variable.name + (variable.is_list ? of_list : variable.is_signed ? ": int" : ""));
  }
  return join(parts, ", ");
}

std::string names(const Scope& scope) {
  std::vector<std::string> parts;
  for (const Variable& variable : scope) parts.push_back(variable.name);
  return join(parts, ", ");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else if (letter != ' ' || !parts.back().empty()) {
      parts.back() += letter;
    }
  }
  return parts;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace gameproof::differential
