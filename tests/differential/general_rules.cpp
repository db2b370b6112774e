#include "differential/general_rules.hpp"

namespace gameproof::differential {
namespace {

using Text = std::string_view;

constexpr Text givens[] = {
    "given a where a >= 1\ngiven b where b >= $k\ngiven s: list where len(s) >= 1 and min(s) >= 1\n",
    "given a, b where 1 <= a < b\ngiven s: list where (forall q in s: q >= 1)\n",
    "given a where a >= $k\ngiven b where b > a\ngiven s: list where len(s) == 2 and 0 not in s\n",
    "given a where a >= 1\nconst b = a + $k\nconst s = [a, b]\n",
    "given b where b >= 1\ngiven a where a >= b and odd(a)\nconst s = [1, $m]\n",
    "def above(q): q + $k\ngiven a where a >= 1\ngiven b where b >= above(a)\nconst s = [a, above(b)]\n",
    "given z: int where z != 0\nconst a = abs(z)\nconst b = $m\nconst s = [b]\n",
    "given s: list where len(s) >= 1 and 0 not in s\nconst a = min(s)\nconst b = max(s)\n",
    "given a where a >= 1\ngiven b where b >= 1\ngiven z where a + b <= z <= 2 * a + $k\nconst s = [$k]\n",
};

// Games of the list h.

constexpr Text one_given = "given a where a >= 1\n";
constexpr Text take_any = "h == l ++ [x] ++ r and 1 <= k <= x: l ++ [x - k] ++ r";
constexpr Text take_some = "h == l ++ [x] ++ r and 1 <= k <= @k: l ++ [x - k] ++ r";
constexpr Text nim_sum = "xor(#) == 0";
constexpr Text remainders = "xor([q % (@k + 1) for q in #]) == 0";
constexpr Text misere_nim_sum = "xor(#) == (if (exists q in #: q >= 2) then 0 else 1)";

constexpr SolvedGame solved_list_games[] = {
    {take_any, nim_sum},
    {take_any, nim_sum, "", "len(h) == 3"},
    {take_some, remainders},
    {take_some, remainders, "", "len(h) == 2"},
    {"misere; h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r", misere_nim_sum},
    {"h == l ++ [x] ++ r and 1 <= k <= a: l ++ [x - k] ++ r", "xor([q % (a + 1) for q in #]) == 0", one_given},
    {"h == l ++ [x] ++ r and 1 <= k <= x and x == max(h): l ++ [x - k] ++ r",
     "sum(#) == 0 or even(count q in #: q == max(#))"},
    {"len(d) == len(h) and 1 in d and max(d) == 1: h - d", "(forall q in #: even(q))"},
    {"len(d) == len(h) and sum(d) >= 1: h - d", "sum(#) == 0"},
    {"len(d) == len(h) and 1 <= sum(d) <= @k: h - d", "sum(#) % (@k + 1) == 0"},
    {"len(d) == len(h) and (count q in d: q >= 1) == 1: h - d", nim_sum},
    {"len(d) == len(h) and 1 <= (count q in d: q >= 1) <= 2: h - d",
     "(forall i where i < bit_length(sum(#)): 3 divides (count q in #: digit(q, i, 2) == 1))"},
    {"h == l ++ [x, y] ++ r and 1 <= k <= y: l ++ [x + k, y - k] ++ r;"
     "decreases sum([i * h[i] for i where i < len(h)])",
     "xor([#[i] for i where i < len(#) and odd(i)]) == 0"},
    {"h == l ++ [x, y] ++ r: l ++ [x + 1, y - 1] ++ r; decreases sum([i * h[i] for i where i < len(h)])",
     "even(sum i where i < len(#) and odd(i): #[i])"},
    {"h == [x] ++ r and 1 <= k < x: [x - k] ++ r; h == [x] ++ r: r", "not first_wins(#)",
     "def first_wins(u: list): len(u) >= 1 and (u[0] >= 2 or not first_wins(tail(u)))\n", "(forall q in h: q >= 1)"},
    {"h == l ++ [x] ++ r and 1 <= k < x: l ++ [k] ++ r; h == l ++ [x] ++ r: l ++ r", nim_sum, "", "0 not in h"},
    {"h == l ++ [x] ++ r: l ++ [x - @k] ++ r", "even(sum q in #: floor(q / @k))"},
    {"misere; h == l ++ [x] ++ r: l ++ [x - @k] ++ r", "odd(sum q in #: floor(q / @k))"},
    {"h == l ++ [x] ++ r and k <= x and odd(k): l ++ [x - k] ++ r", "even(sum(#))"},
    {"h == l ++ [x] ++ r and x >= 1: l ++ [floor(x / 2)] ++ r", "even(sum q in #: bit_length(q))"},
    {"h == l ++ [x] ++ r: l ++ r", "even(len(#))"},
    {"h == l ++ [x] ++ r and x >= @k: l ++ r", "even(count q in #: q >= @k)"},
    {"ends when len(h) <= @k; h == l ++ [x] ++ r: l ++ r", "len(#) <= @k or even(len(#) - @k)"},
    {"h == l ++ [x, y] ++ r: l ++ [x + y] ++ r", "len(#) == 0 or odd(len(#))"},
    {"h == l ++ [x] ++ m ++ [y] ++ r: l ++ m ++ r", "len(#) % 4 <= 1"},
    {"h == l ++ [x] ++ r and 1 <= k < x: l ++ [k, x - k] ++ r", "even(sum q in # where q >= 1: q - 1)"},
    {"h == l ++ [x, y] ++ r and x > y: l ++ [y, x] ++ r", "even(count i, j where i < len(#) and j < i: #[j] > #[i])"},
    {"1 <= k <= @k and len(h) >= 1: [q - k for q in h]", "len(#) == 0 or min(#) % (@k + 1) == 0"},
    {"h == [x] ++ r and 1 <= k <= @k: [x - k] ++ r", "len(#) == 0 or #[0] % (@k + 1) == 0"},
    {"h == l ++ [x] and 1 <= k <= x: l ++ [x - k]", "len(#) == 0 or #[len(#) - 1] == 0"},
    {"h == l ++ [x] ++ r and 1 <= k <= x and even(len(l)): l ++ [x - k] ++ r",
     "xor([#[i] for i where i < len(#) and even(i)]) == 0"},
    {"h == l ++ [x] ++ r and 1 <= k <= x: (l ++ [x - k] ++ r, w); k < w: (h, k)", "xor(#) == w", "", "", true},
    {"h == l ++ [x] ++ r: (l ++ [x - 1] ++ r, w - 1)", "even(min(sum(#), w))", "", "", true},
};
constexpr Text lowering_lists[] = {
    take_any,
    take_some,
    "h == l ++ [x] ++ r and k >= $k: l ++ [x - k] ++ r",
    "l ++ [x] ++ r == h and k in {$k, $m}: l ++ [x - k] ++ r",
    "h == l ++ [x] ++ r: l ++ [x - $k] ++ r",
    "h == l ++ [x] ++ r and k < x: sorted(l ++ [k] ++ r)",
    "h == l ++ [x] ++ r and k < x and x == max(h): l ++ [k] ++ r",
    "h == l ++ [x] ++ r and k < x and x == min(h): l ++ [k] ++ r",
    "h == l ++ [x] ++ r and k < x and k not in h: l ++ [k] ++ r",
    "h == l ++ [x] ++ r and len(l) $r $k - 1: l ++ [x - 1] ++ r",
    "h == l ++ [x] ++ r and sum(l) $r sum(r): l ++ [x - 1] ++ r",
    "h == l ++ [x] ++ r and x not in r: l ++ [x - $k] ++ r",
    "h == l ++ [x] ++ r: r ++ [x - $k] ++ l",
    "h == l ++ [x] ++ r and x >= $k: l ++ r",
    "h == l ++ [x] ++ r and x >= 1: l",
    "h == l ++ [x] ++ r: (if x == 1 then l ++ r else l ++ [x - $k] ++ r)",
    "h == l ++ [x] ++ r and k < x: l ++ [k, x - k - $k] ++ r",
    "h == [x] ++ r and 1 <= k <= $k: [x - k] ++ r",
    "h == [x] ++ r: r ++ [x - 1]",
    "h == l ++ [x] and k < x: l ++ [k]",
    "h == [x] ++ m ++ [y]: [x - 1] ++ m ++ [y - $k + 1]",
    "h == l ++ [x, y] ++ r: l ++ [x - 1, y - 1] ++ r",
    "h == l ++ [x, y] ++ r and x $r y: l ++ [y, x - 1] ++ r",
    "h == l ++ [x, y] ++ r: l ++ [x + y - $k] ++ r",
    "h == l ++ [x, x] ++ r: l ++ [x - 1] ++ r",
    "h == l ++ [x, x + 1] ++ r: l ++ [x] ++ r",
    "h == l ++ [$k] ++ r: l ++ [0] ++ r",
    "h == l ++ [x] ++ m ++ [y] ++ r and 1 <= k <= x: l ++ [x - k] ++ m ++ [y - k] ++ r",
    "h == l ++ [x] ++ m ++ [y] ++ r: l ++ [x + 1] ++ m ++ [y - 2] ++ r",
    "h == l ++ r and sum(l) >= $k: r",
    "len(d) == len(h) and 1 in d and max(d) == 1: h - d",
    "len(d) == len(h) and sum(d) == $k: h - d",
    "len(d) == len(h) and sum(d) >= 1 and 0 in d: h - d",
    "len(d) == len(h) and 1 <= (count q in d: q >= 1) <= $k: h - d",
    "len(d) == len(h) and sum(d) >= 1 and d == sorted(d): h - d",
    "k >= 1 and len(h) >= 1: [q - k for q in h]",
    "sum(h) >= 1: [q - 1 for q in h where q >= 1]",
    "len(h) >= 1 and h[0] >= 1: tail(h)",
    "k < len(h): [(if i == k then h[i] - $k else h[i]) for i where i < len(h)]",
};
constexpr Text keeping_lists[] = {
    "h == l ++ [x] ++ r: l ++ r",
    "h == l ++ [0] ++ r: l ++ r",
    "h == l ++ [x, y] ++ r: l ++ [x + y] ++ r",
    "h == l ++ [x] ++ m ++ [y] ++ r and x $r y: l ++ m ++ r ++ [x + y]",
    "h == l ++ [x] ++ r and 1 <= k < x: l ++ [k, x - k] ++ r",
    "h == l ++ [x, y] ++ r and 1 <= k <= y: l ++ [x + k, y - k] ++ r",
    "h == l ++ [x, y] ++ r and x > y: l ++ [y, x] ++ r",
    "h != sorted(h): sorted(h)",
};
constexpr Text lists_with_given[] = {
    "h == l ++ [x] ++ r and 1 <= k <= a: l ++ [x - k] ++ r",
    "h == l ++ [x] ++ r and k in s: l ++ [x - k] ++ r",
    "h == l ++ [x] ++ r and len(h) <= b: l ++ [x - a] ++ r",
    "len(d) == len(h) and 1 <= (count q in d: q >= 1) <= a: h - d",
};
constexpr Text list_faults[] = {
    "len(h) == $G: h",
    "len(h) >= $G: h ++ [0]",
    "len(h) >= $G: sorted(h)",
    "len(h) == $G: [0 for i where i < k]",
    "len(h) == @G and h[@G] == 0: tail(h)",
    "1 % abs(len(h) - $G) == 2: []",
    "max(h) > $W: []",
    "h == [x] ++ r and len(r) >= $G: r ++ [x]",
    "h == l ++ [x] ++ r and x >= $W: l ++ [x + 1] ++ r",
    "h == l ++ [x] ++ r and x == $W: l ++ [x, 0] ++ r",
    "h == l ++ [x] ++ r and x == $W and k > x: l ++ [k] ++ r",
    "h == l ++ [x] ++ r and x >= 1: l ++ [(if x == $W then x else x - 1)] ++ r",
    "h == l ++ [x] ++ r: l ++ [x - 1 - 0 * ctz(abs(x - $W))] ++ r",
    "h == l ++ [x] ++ r and len(l) == $G and min(r) >= 0: l ++ r",
    "h == l ++ [x, y] ++ r and x >= y >= $W: l ++ [y, x] ++ r",
    "h == l ++ [@W] ++ r: l ++ [@W - 1, 1] ++ r; h == l ++ [@W - 1, 1] ++ r: l ++ [@W] ++ r",
    "len(d) == len(h) and len(h) >= $G and sum(d) <= 1: h - d",
    "len(d) == min(len(h), $G) and sum(d) == 1: h - d",
};
constexpr Text wild_lists[] = {
    "h == l ++ [x] ++ r and x >= $m: l ++ [x - 1, x - 2] ++ r",
    "h == l ++ [x, y] ++ r: l ++ [x - 1, y + $k] ++ r",
    "h == l ++ [x, y] ++ r and x $r y: l ++ [y, x] ++ r",
    "h == l ++ [x] ++ r and x < $k: l ++ [x + 1] ++ r",
    "h == l ++ [x] ++ r and $t: l ++ [x - $k] ++ r",
    "len(h) < $k: h ++ [$k - 1]",
    "$t: $L",
    "decreases $v, $v",
};
constexpr Text list_wheres[] = {"(forall q in h: q >= 1)",
                                "(forall q in h: q <= $m)",
                                "len(h) == 2",
                                "len(h) == 3",
                                "len(h) == $k",
                                "len(h) <= $k",
                                "len(h) >= 2",
                                "h == sorted(h)",
                                "len(h) != $G",
                                "len(h) >= 1 and h[0] != $k"};
constexpr Text list_endings[] = {"ends when 0 in h", "ends when len(h) <= 1", "ends when sum(h) <= $k",
                                 "ends when len(h) >= 1 and h[0] == $k"};
constexpr Text far_list_rules[] = {
    "ends when not $n",
    "ends when not $n",
    "len(h) == $G and sum(h) >= 1: [0 for q in h]",
    "h == l ++ [$W] ++ r: l ++ [0] ++ r",
    "h == l ++ [x] ++ r and len(l) == $G - 1: l ++ r",
};

// Games of the heap n.

constexpr SolvedGame solved_heaps[] = {
    {"1 <= k <= n: n - k", nim_sum},
    {"misere; k >= 1: n - k", misere_nim_sum},
    {"1 <= k <= @k: n - k", remainders},
    {"misere; 1 <= k <= @k: n - k",
     "xor([q % (@k + 1) for q in #]) == (if (exists q in #: q % (@k + 1) >= 2) then 0 else 1)"},
    {"1 <= k <= a: n - k", "xor([q % (a + 1) for q in #]) == 0", one_given},
    {"k >= @k: n - k", "xor([floor(q / @k) for q in #]) == 0"},
    {"true: n - @k", "even(sum q in #: floor(q / @k))"},
    {"misere; true: n - @k", "odd(sum q in #: floor(q / @k))"},
    {"misere; odd(k): n - k", "odd(sum(#))"},
    {"ends when n <= @k; k < n and k >= @k: k", "xor([max(q - @k, 0) for q in #]) == 0"},
    {"k < n: k", "xor([q - 1 for q in #]) == 0", "", "n >= 1"},
    {"1 <= k < n: k & n - k", "even(sum q in #: max(q - 1, 0))"},
    {"misere; 1 <= k < n: [k, n - k]", "odd(sum q in #: max(q - 1, 0))"},
    {"k < n: k; 1 <= k < n: k & n - k",
     "xor([(if q == 0 then 0 else if q % 4 == 0 then q - 1 else if q % 4 == 3 then q + 1 else q) for q in #]) == 0"},
    {"sum(d) < n and 0 not in d: d", nim_sum},
    {"sum(d) == n and len(d) >= 2 and 0 not in d: d", "xor([max(q - 1, 0) for q in #]) == 0"},
    {"n >= 2: [1 for i where i < n]", "even(count q in #: q >= 2)"},
    {"misere; n >= @k: []", "odd(count q in #: q >= @k)"},
};
constexpr Text lowering_heaps[] = {
    "1 <= k <= $k: n - k",
    "k in {$k, $m}: n - k",
    "k < n: k",
    "true: n - $k",
    "n >= 1: floor(n / 2)",
    "k < n: k & n - $k - k",
    "k < n: [k, n - $k - k]",
    "n in 1..$k: []",
    "true: (if even(n) then [n - 1] else [n - 2, 0])",
    "sum(d) < n and len(d) <= $k: d",
    "sum(d) == n - $k and 0 not in d: d",
    "sum(d) == n - 1 and len(d) == 3: d",
    "sum(d) < n and (forall q in d: odd(q)): d",
    "sum(d) < n and len(d) == 2 and d[0] > d[1]: d ++ [0]",
};
constexpr Text keeping_heaps[] = {
    "1 <= k < n: k & n - k",
    "1 <= k < n and 2 * k != n: [k, n - k]",
    "n >= 2: [1 for i where i < n]",
    "2 <= k <= n and k divides n: [floor(n / k) for i where i < k]",
    "sum(d) == n and len(d) >= 2 and 0 not in d: d",
    "sum(d) == n and len(d) == 3 and min(d) >= 1: d",
};
constexpr Text heaps_with_given[] = {
    "true: n - a",
    "true: n - b",
    "1 <= k <= a: n - k",
    "a <= k <= b: n - k",
    "k in s: n - k",
    "k in {a, b, $k}: n - k",
    "k >= a: n - k",
    "k >= 1: n - a * k",
    "n >= b: floor(n / (a + 1))",
    "n % (a + 1) != 0: n - 1",
    "x < n and 1 <= k <= a: x & n - k - x",
    "n > a: a & n - a - 1",
};
constexpr Text heap_faults[] = {
    "n == $W: [n]",
    "n == $W: [n, 0]",
    "n >= $W: [n + 1, 1]",
    "n == $W: [0 for i where i < k]",
    "n == $W and sum(d) < n: d",
    "n == $W and sum(d) == n and 0 not in d: d",
    "n == $W: tail([])",
    "n >= 1: [n - 1, 0 * ctz(abs(n - $W))]",
};
constexpr Text wild_heaps[] = {"n >= $m: [n - 1, n - 2]", "n >= 1: [n - 1 for i where i < $k]", "$t: [$a, $k - 1]",
                               "sum(d) == n and len(d) == 2: d"};
constexpr Text heap_wheres[] = {"n >= 1", "n != $k", "n <= $W"};
constexpr Text heap_endings[] = {"ends when n <= $k", "ends when n == $m"};
constexpr Text far_heap_rules[] = {"ends when not $n", "ends when not $n", "n == $W: $k", "true: n - $W"};

// Games of n, and perhaps w, with givens.

constexpr Text two_givens = "given a, b where 1 <= a <= b\n";
constexpr SolvedGame solved_with_givens[] = {
    {"1 <= k <= a: n - k", "# % (a + 1) == 0", one_given},
    {"1 <= k <= a: n - k", "a + 1 divides #", "given a\n"},
    {"misere; 1 <= k <= a: n - k", "# % (a + 1) == 1", one_given},
    {"true: n - a", "even(floor(# / a))", one_given},
    {"k >= a: n - k", "# < a", one_given},
    {"k < n and n >= a: k", "# < a", one_given},
    {"a <= k <= b: n - k", "# % (a + b) < a", two_givens},
    {"a <= k <= b: n - k", "# % (a + b) < a", "given a where a >= @k\ngiven b where b > a\n"},
    {"1 <= k <= b: n - k", "# % (a + @k + 1) == 0", "given a\nconst b = a + @k\n"},
    {"1 <= k <= b: n - k", "# % (a + @k + 1) == 0", "given a\ngiven b where b == a + @k\n"},
    {"1 <= k <= most(1): n - k", "# % (most(1) + 1) == 0", "given a\ndef most(q): @k * a + q\n"},
    {"1 <= k <= abs(a): n - k", "# % (abs(a) + 1) == 0", "given a: int\n"},
    {"ends when n <= a; 1 <= k <= @k and n - k >= a: n - k", "# <= a or (# - a) % (@k + 1) == 0", "given a\n"},
    {"1 <= k <= @k: n - k", "(# - a) % (@k + 1) == 0", "given a\n", "n >= a"},
    {"k in s: n - k", "even(#)", "given s: list where 1 in s and (forall q in s: odd(q))\n"},
    {"k >= 1 and k >= min(s): n - k", "# < min(s)", "given s: list where len(s) >= 1 and 0 not in s\n"},
    {"x < n and 1 <= k <= a: x & n - k - x", "# == 0", "given a where a >= 2\n"},
    {"1 <= k <= a: (n - k, w); 1 <= k <= a: (n, w - k)", "# % (a + 1) == w % (a + 1)", one_given, "", true},
    {"k >= 1: (n - k, w); k >= 1 and w - k >= a: (n, w - k)", "# == max(w - a, 0)", "given a\n", "", true},
};
constexpr Text given_faults[] = {
    "a >= $W: n",
    "n == a + $W: n",
    "b >= $W: n + 1",
    "a >= $W and k > n: k",
    "true: n - 1 - 0 * floor(1 / max($W - b, 0))",
    "true: n - min(a, max($W - a, 0))",
};
constexpr Text wild_givens[] = {"true: n - b + a", "true: n - a + 1", "n < a: n + 1", "$t: n - $v", "true: n % a"};
constexpr Text given_wheres[] = {"n >= a", "n != b", "n <= $m * b", "n >= 1"};
constexpr Text given_endings[] = {"ends when n <= a", "ends when n == b", "ends when n in s"};

}  // namespace

const Makings& makings_of(Subject subject) {
  static const Makings list_games = {solved_list_games, lowering_lists, keeping_lists, lists_with_given, list_faults,
                                     wild_lists,        list_wheres,    list_endings,  far_list_rules};
  static const Makings heaps = {solved_heaps, lowering_heaps, keeping_heaps, heaps_with_given, heap_faults,
                                wild_heaps,   heap_wheres,    heap_endings,  far_heap_rules};
  static const Makings with_givens = {solved_with_givens, heaps_with_given, Texts(keeping_heaps).first(1),
                                      heaps_with_given,   given_faults,     wild_givens,
                                      given_wheres,       given_endings,    far_heap_rules};
  return subject == Subject::ListGames ? list_games : subject == Subject::Heaps ? heaps : with_givens;
}

Texts given_declarations() { return givens; }

}  // namespace gameproof::differential
