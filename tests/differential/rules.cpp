// Rules come in three sorts: tame ones, which are well-formed by construction; tame ones with a planted fault, often
// far out; and wild ones, about which nothing is known. In the patterns, ~ stands for the declaration's own name.
#include "differential/rules.hpp"

#include "differential/labels.hpp"

namespace gameproof::differential {
namespace {

using enum Dialect;

// All of these take n, or n and w.
constexpr Pattern tame_terms[] = {
    {Linear, "(n): $a"},
    {Linear, "(n: int): abs(n) + $c"},
    {Linear, "(n) where n >= $k - 1: n + $c"},
    {Linear, "(n): if n < @k then $c else ~(n - @k) + $c"},
    {Linear, "(n): if n == 0 then $c else (~(n - 1) + $k) % $m"},
    {Linear, "(n): if n < 2 then n else max(~(n - 1), ~(n - 2) + 1)"},
    {Linear, "(n): let before = ~(n - 1): if n == 0 then $c else (before + $k) % $m"},
    {Linear, "(n) decreases @c - n: if n >= @c then n else ~(n + $k)"},
    {Linear, "(n): if n <= $k then n else ~(ceil(n / $m))"},
    {Linear, "(n): if n == 0 then 0 else ~(n - 1) + (if n == $F then 1 else 0)"},
    {Digits, "(n): if n == 0 then $c else (~(floor(n / $B)) + n % $B) % $m"},
    {Digits, "(n) where n >= 1: if n % $B == 0 then 1 - ~(floor(n / $B)) else 0"},
    {Digits, "(n): if n < $B then n else ~(floor(n / $B))"},
    {Digits, "(n): if n == 0 then 0 else $B * ~(floor(n / $B)) + min(n % $B, 1)"},
    {Digits, "(n): if n == 0 then $c else ~(floor(n / $B)) + n % $B"},
    {Digits, "(n): if n < $k then 0 else $k * ~(floor(n / $B)) + (if $t then 1 else 0)"},
    {Digits, "(n): if n == 0 then $c else if ~(floor(n / $B)) $r $k then 0 else ~(floor(n / $B)) + 1"},
    {Digits, "(n): if n == 0 then $c else ~(floor(n / $B)) + n % $B - 1"},
    {Digits, "(n): if n == 0 then 0 else ~(floor(n / $B)) + 1 % abs(n - $F)"},
    {Nonlinear, "(n): if n == 0 then 0 else n + ~(n - 1)"},
    {Nonlinear, "(n): if n == 0 then 1 else $m * ~(n - 1)"},
    {Nonlinear, "(n): if n > @c then n - 1 else ~(@c + 1) + n"},
};
constexpr Pattern tame_formulas[] = {
    {Linear, "(n): $t"},
    {Linear, "(n, w: int): $t"},
    {Linear, "(n): n == 0 or not ~(n - $k)"},
    {Linear, "(n): n == $c or (n >= @k and not ~(n - @k))"},
    {Linear, "(n): n >= 1 and (not ~(n - 1) or not ~(floor(n / $m)))"},
    {Linear, "(n): exists @Y where 1 <= @Y <= min(n, $k): not ~(n - @Y)"},
    {Linear, "(n): forall @Y where @Y < n: ~(@Y) implies n - @Y > $k"},
    {Linear, "(n, w) decreases w: if w == 0 then $t else ~(n + $k, w - 1)"},
    {Linear, "(n, w) decreases n, w: n == 0 or (if w == 0 then ~(n - 1, $c) else not ~(n, w - 1))"},
    {Digits, "(n): n == 0 or (n % $B $r $k - 1 and ~(floor(n / $B)))"},
    {Digits, "(n): n > 0 and (n % $B == 1 iff ~(floor(n / $B)))"},
    {Digits, "(n) where n >= 1: n % $B != 0 or not ~(floor(n / $B))"},
    {Digits, "(n): n > $k and not ~(floor((n - 1) / $B))"},
    {Digits, "(n, w) decreases n + w: n + w == 0 or (n % $B $r w % $B and ~(floor(n / $B), floor(w / $B)))"},
    {Fibonacci, "(n): n > 0 and not ~(n - least_fib(n))"},
};
constexpr Pattern endless_terms[] = {
    {Linear, "(n): ~(n) + 1"},
    {Linear, "(n): if n == $F then ~(n) + 1 else n"},
    {Linear, "(n): if n < $F then 0 else ~(n + 1) + 1"},
    {Linear, "(n: int): if n == 0 then 0 else ~(n - 1) + 1"},
    {Linear, "(n: int) decreases n: if n > -$F then 0 else ~(n - 1) + 1"},
    {Linear, "(n): if n == 0 then 0 else 1 + ~(ceil(n / $m))"},
    {Linear, "(n): if n == @F then ~(n + 1) + 1 else if n == @F + 1 then ~(n - 1) else 0"},
    {Linear, "(n): sum @Y where @Y <= min(n, $c): ~(@Y) + 1"},
    {Digits, "(n): if n % $B == 0 then 1 - ~(floor(n / $B)) else 0"},
    {Digits, "(n: int): if n == 0 then 0 else (~(floor(n / $B)) + 1) % 2"},
};
constexpr Pattern wild_terms[] = {
    {Linear, "(n): if $t then $a else ~($a) + $c"},
    {Linear, "(n) where $t: if n <= $c then $a else ~(n - $k)"},
    {Linear, "(n) decreases $i: if n <= $k then 0 else 1 + ~(n - $k)"},
    {Linear, "(n): if n == 0 then 0 else ~(~(n - 1)) + $k - 1"},
    {Linear, "(n): if n == 0 then 0 else ~(n - $k)"},
};

// Moves of one heap H. The target stands after the colon, and ? marks the place for a further guard.
constexpr Pattern heap_moves[] = {
    {Linear, " where ?: H - $k"},
    {Linear, " where ?: H - $k"},
    {Linear, " where ?: H - 1"},
    {Linear, "(k) where k in {$k, $m, $k} and ?: H - k"},
    {Linear, "(k) where 1 <= k <= $k and ?: H - k"},
    {Linear, "(k) where k >= $k and ?: H - k"},
    {Linear, "(k) where k % @m == 1 and ?: H - k"},
    {Linear, "(k) where k >= 1 and ?: H - $m * k"},
    {Linear, "(k) where k < H and ?: k"},
    {Linear, "(k: int) where -$k <= k < 0 and ?: H + k"},
    {Linear, "(k) where k >= 1 and $m * k <= H and ?: H - k"},
    {Linear, "(k, j) where k + j >= 1 and k <= 1 and j <= 2 and ?: H - $k * k - $k * j"},
    {Linear, " where ?: (if H % $m == 0 then H - $k else H - $k)"},
    {Linear, " where H >= 1 and ?: max(H - $k, 0)"},
    {Linear, " where H >= 1 and ?: floor(H / $m)"},
    {Digits, " where H >= 1 and ?: floor(H / $B)"},
    {Digits, " where H >= 2 and ?: ceil(H / $B)"},
    {Digits, " where H >= 1 and $B divides H and ?: floor(H / $B)"},
    {Digits, "(k) where 1 <= k < $B and ?: H - k"},
    {Digits, "(k) where ?: H - $B ^ k"},
    {Digits, "(k) where is_power(k, $B) and ?: H - k"},
    {Digits, " where H >= 1 and ?: H - $B ^ ctz(H, $B)"},
    {Binary, "(k) where k >= 1 and H >= 0 and bit_and(H, k) == k and ?: H xor k"},
    {Fibonacci, " where H >= 1 and ?: H - least_fib(H)"},
    {Fibonacci, "(k) where k >= 1 and least_fib(k) == k and ?: H - k"},
    {Fibonacci, "(k) where k >= 1 and ?: H - floor(phi * k)"},
    {Nonlinear, "(k) where k >= 1 and ?: H - k * k"},
    {Nonlinear, "(k) where 1 <= k < H and k divides H and ?: H - k"},
    {Nonlinear, "(k) where is_prime(k) and ?: H - k"},
    {Nonlinear, "(k) where k >= 2 and ?: H - fib(k)"},
    {Nonlinear, " where H >= 2 and ?: isqrt(H)"},
    {Nonlinear, " where H >= 1 and ?: H - gcd(H, $c)"},
    {Nonlinear, " where H >= 1 and ?: H - digit_sum(H, $m)"},
};
constexpr Pattern splitting_moves[] = {
    {Linear, "(k): k & n - $k - k"},
    {Linear, "(k) where 1 <= k < n: k & n - k"},
    {Linear, "(k) where k >= 1 and 2 * k < n: k & n - k"},
    {Linear, " where n >= 2: floor(n / 2) & ceil(n / 2)"},
    {Linear, " where n > @k: @k & n - @k"},
    {Linear, "(k, j) where j in 1..$k: k & n - j - k"},
    {Linear, "(k, j) where k + j == n - $k and k <= j: k & j"},
    {Linear, "(k, j) where j in {1, 2} and 1 <= k <= floor((n - j) / 2): k & n - j - k"},
    {Linear, "(k): let rest = n - $k - k: k & rest"},
    {Linear, ": n - @k & n - @k & n - $k"},
    {Linear, ": if even(n) then (n - 1 & n - $k) else (n - $k)"},
};
constexpr Pattern pair_moves[] = {
    {Linear, ": (n - $k, w - $k)"},
    {Linear, ": (n - 1, w + $k)"},
    {Linear, "(k) where k >= 1: (n - k, w - k)"},
    {Linear, "(k) where 1 <= k <= $k: (n - k, w + k)"},
    {Linear, "(k) where 1 <= k <= w: (n - k, k)"},
    {Linear, "(k, j) where k + j >= 1 and k + j <= $k: (n - k, w - j)"},
    {Linear, "(k) where k < n: (k, min(w, k))"},
    {Linear, ": let less = n - $k: let small = less < w: if small then (less, w) else (less, less)"},
    {Linear, " where n > w: (w, n)"},
    {Linear, ": if n >= w then (n - 1, w) else (n, w - $k)"},
    {Linear, ": (n - $k, (w + 1) % 2)"},
    {Fibonacci, "(k) where 1 <= k <= w: (n - k, 2 * k)"},
    {Nonlinear, "(k) where k >= 1 and w >= 1: (n - k * w, w)"},
};
// Each is a fault wherever all large n are positions that do not end the game. What follows the target is added to
// the rules as it stands.
constexpr Pattern planted_faults[] = {
    {Linear, " where n == $F: <n>"},
    {Linear, " where n >= $F: <n + $k>"},
    {Linear, " where n == @F: <n + 1> move back where n == @F + 1: <n - 1>"},
    {Linear, " where n % @F == @F - 1: <n>"},
    {Linear, " where n == $F: <floor(n / (n - n))>"},
    {Linear, " where n % abs(n - $F) > n: <n - 1>"},
    {Linear, ": <n - 1 - 0 * ctz(abs(n - $F))>"},
    {Linear, "(k) where n == $F and k > n: <k> move back where n >= 1: <n - 1>"},
    {Linear, "(k) where k <= 1 and n >= $F: <n - k>"},
    {Linear, "(k: int) where abs(k) == 1 and n >= $F: <n - k>"},
    {Linear, "(k) where 1 % abs(k - $F) >= 0 and k == 1: <n - k>"},
    {Linear, ": <n - 1> ends when 1 % abs(n - $F) == 2"},
    {Linear, " where n >= $F: <2 * n> decreases -n"},
    {Linear, ": <if n == $F then n else n - 1> decreases n"},
    {Linear, " where n >= 1: <ceil(n / 2) + (if n == @F then floor(n / 2) else -1)>"},
};
constexpr Pattern wild_moves[] = {
    {Linear, " where $t: <$i>"},
    {Linear, " where $t: <n - $a>"},
    {Linear, " where n < $c and $t: <n + $k>"},
    {Linear, "(k) where k <= $k and $t: <n - k>"},
    {Linear, ": <ceil(n / $m)>"},
    {Linear, " where n % $m == 1: <n + 1>"},
    {Linear, ": <n - $k> decreases $i, $i"},
};

Type type_of_automaton(Random& random) { return random.percent(70) ? Type::Truth : Type::Integer; }

std::string random_automaton(Numeration numeration, Type type, std::uint32_t arity, Random& random) {
  const std::uint32_t base = numeration.base;
  std::string text = arity == 1 ? "(n) {\n  base " : "(n, w) {\n  base ";
  text += numeration.is_recurrence() ? "fibonacci" : std::to_string(base);
  const int states = random.between(1, 4);
  for (int state = 0; state < states; ++state) {
    text += "\n  state " + std::to_string(state) + " = ";
    text += type == Type::Truth ? random.pick({"true", "false"}) : std::to_string(random.between(0, 3));
    std::vector<std::string> edges;
    for (std::uint32_t column = 0; column < (arity == 1 ? base : base * base); ++column) {
      const bool is_leading = state == 0 && column == 0;
      if (!is_leading && random.percent(10)) continue;
      const std::string last = std::to_string(column % base);
      const std::string digits = arity == 1 ? last : "(" + std::to_string(column / base) + ", " + last + ")";
      edges.push_back(digits + " -> " + std::to_string(is_leading ? 0 : random.below(states)));
    }
    if (!edges.empty()) text += ": " + join(edges, ", ");
  }
  return text + "\n}\n";
}

/// The target that sets one coordinate to `value`.
std::string changing(const Scope& coordinates, std::size_t changed, const std::string& value) {
  if (coordinates.size() == 1) return value;
  std::vector<std::string> parts;
  for (const Variable& coordinate : coordinates) parts.push_back(parts.size() == changed ? value : coordinate.name);
  return "(" + join(parts, ", ") + ")";
}

/// Turns each `: <value>` into a target that changes the first coordinate.
std::string with_targets(const std::string& pattern, const Scope& coordinates) {
  const std::string shape = changing(coordinates, 0, "|");
  const std::size_t place = shape.find('|');
  std::string text = pattern;
  for (std::size_t at = text.find(": <"); at != std::string::npos; at = text.find(": <", at)) {
    text.replace(text.find('>', at), 1, shape.substr(place + 1));
    text.replace(at + 2, 1, shape.substr(0, place));
  }
  return text;
}

class GameWriter {
 public:
  GameWriter(RandomGame game, Grammar& grammar, Random& random)
      : game_(std::move(game)), grammar_(grammar), random_(random) {}

  RandomGame original() {
    const Scope& coordinates = game_.coordinates;
    const int sort = random_.between(1, 100);
    const bool is_planted = sort <= 9;
    const bool is_wild = !is_planted && sort <= 17;
    std::string where = random_.pick({"", "", "", "", "", "n >= 1", "n >= $k"});
    if (!is_planted && random_.percent(10)) where = random_.pick({"n != $c", "n <= $F", "n % $m != 1", "$t"});
    if (coordinates[0].is_signed) where = "n >= -$k";
    if (coordinates.size() == 2 && where.empty() && random_.percent(20)) where = random_.pick({"w <= n", "w <= $k"});
    if (!where.empty()) where = " where " + grammar_.fill(where, coordinates, 0);

    game_.is_tame = !is_planted && !is_wild;
    add_tame_rules();
    if (is_planted) add_move(with_targets(grammar_.choose(planted_faults), coordinates), 0);
    if (is_wild) add_move(with_targets(grammar_.choose(wild_moves), coordinates), 1);
    const std::string known = is_wild ? "" : label::line(is_planted ? label::ill_formed : label::well_formed);
    return finish(known + "game " + game_.name + "(" + declare(coordinates) + ")" + where);
  }

  RandomGame variant(const std::string& name) {
    const std::string head = "game " + name + " = " + game_.name + " with";
    game_.name = name;
    const int sort = random_.between(1, 100);
    if (sort <= 30 && !game_.is_misere && !game_.splits) {
      game_.is_misere = true;
      add("misere", 0);
    } else if (sort <= 60) {
      add(random_.pick({"ends when n == $F", "ends when n >= $F", "ends when $v == $c", "ends when n % $F == 12"}), 0);
    } else if (sort <= 85) {
      add_move(with_targets(random_.pick({" where n == $F: <$c>", ": <n - $F>", " where n > $F: <n - $k>"}),
                            game_.coordinates),
               0);
    } else {
      add_heap_move(grammar_.choose(heap_moves), 0);
    }
    return finish(game_.is_tame ? label::line(label::well_formed) + head : head);
  }

 private:
  void add_tame_rules() {
    const std::size_t heaps = game_.coordinates.size();
    const bool is_symmetric = random_.percent(50);
    for (int left = random_.between(1, heaps == 1 ? 3 : 2); left > 0; --left) {
      const std::string move = grammar_.fill(grammar_.choose(heap_moves), {}, 0);
      for (std::size_t heap = 0; heap < heaps; ++heap) {
        if (is_symmetric || heap == 0 || random_.percent(50)) add_heap_move(move, heap);
      }
    }
    if (heaps == 2 && random_.percent(55)) add_move(grammar_.choose(pair_moves), 0);
    game_.splits = heaps == 1 && !game_.coordinates[0].is_signed && random_.percent(15);
    if (game_.splits) add_move(grammar_.choose(splitting_moves), 0);
    game_.is_misere = !game_.splits && random_.percent(20);
    if (game_.is_misere) add("misere", 0);
    if (random_.percent(20)) add(game_.is_tame && random_.percent(40) ? "ends when $t" : "ends when n <= $k", 0);
    if (game_.is_tame && heaps == 1 && random_.percent(5)) add("decreases n + 5", 0);
  }

  void add_heap_move(std::string move, std::size_t heap) {
    move = replace_all(std::move(move), "H", game_.coordinates[heap].name);
    const std::size_t colon = move.rfind(": ");
    move = move.substr(0, colon + 2) + changing(game_.coordinates, heap, move.substr(colon + 2));
    if (random_.percent(20)) return add_move(replace_all(move, "?", "$t"), 0);
    add_move(replace_all(replace_all(move, " and ?", ""), " where ?", ""), 0);
  }

  void add_move(const std::string& pattern, int depth) {
    add("move " + game_.name + std::to_string(rules_.size()) + pattern, depth);
  }

  void add(const std::string& pattern, int depth) {
    rules_.push_back("  " + grammar_.fill(pattern, game_.coordinates, depth) + "\n");
  }

  RandomGame finish(const std::string& head) {
    game_.text = head + " {\n" + join(rules_, "") + "}\n";
    return game_;
  }

  RandomGame game_;
  Grammar& grammar_;
  Random& random_;
  std::vector<std::string> rules_;
};

}  // namespace

std::string random_definition(const std::string& name, Grammar& grammar, Random& random) {
  const int sort = random.between(1, 100);
  if (sort <= 12) {
    const std::string value = grammar.fill(random.pick({"$k", "$F", "$m ^ $k + $c", "floor($F / $m)"}), {}, 0);
    grammar.offer(Type::Integer, name);
    return "const " + name + " = " + value + "\n";
  }
  if (sort <= 27) {
    const Type type = type_of_automaton(random);
    const std::uint32_t arity = grammar.numeration().base <= 3 && random.percent(30) ? 2 : 1;
    grammar.offer(type, name + (arity == 1 ? "($a)" : "($a, $a)"));
    return "automaton " + name + random_automaton(grammar.numeration(), type, arity, random);
  }
  const bool is_formula = sort <= 57;
  const bool is_tame = sort <= 85;
  const bool is_endless = !is_tame && sort <= 92;
  std::span<const Pattern> patterns = is_endless ? std::span<const Pattern>(endless_terms) : wild_terms;
  if (is_tame) patterns = is_formula ? std::span<const Pattern>(tame_formulas) : tame_terms;
  const std::string pattern = replace_all(grammar.choose(patterns), "~", name);
  Scope scope = {{"n", pattern.starts_with("(n: int")}};
  if (pattern.starts_with("(n, w")) scope.push_back({"w", pattern.starts_with("(n, w: int")});
  const std::string text = "def " + name + grammar.fill(pattern, scope, 1) + "\n";

  const std::string first = pattern.find(") where n >= ") == 2 ? "($p" : scope[0].is_signed ? "($i" : "($a";
  const std::string rest = scope.size() == 1 ? ")" : random.pick({", $a)", ", $k)"});
  grammar.offer(is_formula ? Type::Truth : Type::Integer, name + first + rest);
  return (is_tame ? label::line(label::well_formed) : is_endless ? label::line(label::ill_formed) : "") + text;
}

RandomGame random_game(const std::string& name, Grammar& grammar, Random& random) {
  Scope coordinates = {{"n", random.percent(7)}, {"w"}, {"o"}};
  coordinates.resize(random.pick({1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3}));
  return GameWriter({.name = name, .coordinates = std::move(coordinates)}, grammar, random).original();
}

RandomGame random_variant(const std::string& name, const RandomGame& base, Grammar& grammar, Random& random) {
  return GameWriter(base, grammar, random).variant(name);
}

}  // namespace gameproof::differential
