// None of the claims is taken to be true: the references judge each instance.
#include "differential/play_patterns.hpp"

namespace gameproof::differential {
namespace {

using enum Subject;

// clang-format off
constexpr KnownGame games[] = {
    {Players,
     R"(game g(n, w) { players alice, bob  move x by alice: (n - 1, w)  move y by bob: (n, w - 1))",
     R"((win(alice, n, w) iff n > w) and (win(bob, n, w) iff w > n); n > w implies lose(bob, n, w);
        p > 1 or (legal(p, n + 1, w -> n, w) iff p == alice); longest(alice, n, w) == min(2 * n, 2 * w + 1))",
     R"(move v by bob where ?: (n - 1, w); alice wins when ? and n == w; move v by alice where ?: (n, w))"},
    {Players,
     R"(given a where a >= 1
        game g(n) { players alice, bob  move x(k) by alice where 1 <= k <= a: n - k
                    move y(k) by bob where 1 <= k <= a + 1: n - k)",
     R"(win(bob, n) iff n >= 1; win(alice, n) iff 1 <= n <= a; p > 1 or n <= a or (win(p, n) iff p == bob))",
     R"(move v by alice where ?: n - a - 1; draw when ? and n == 2; mover wins when ? and n == 0)"},
    {Players,
     R"(game g(n) where n >= 1 { players alice, bob  move x by alice where n >= 2: floor(n / 2)
                                 move y by bob where n >= 4: floor(n / 4)  move t by bob where n in 2..3: 1)",
     R"(n == 0 or (lose(alice, n) iff bit_length(n) % 3 != 2); n == 0 or not draw(bob, n);
        n == 0 or (win(bob, n) iff bit_length(n) % 3 != 1))",
     R"(move v by bob where ? and n >= 2: floor(n / 2); bob wins when ?; move v by alice where ? and n >= 2: 1)", "n"},
    {Players,
     R"(game g(h: list) { players alice, bob
                          move x(l: list, x, r: list) by alice where h == l ++ [x] ++ r and even(x): l ++ r
                          move y(l: list, x, r: list) by bob where h == l ++ [x] ++ r and odd(x): l ++ r)",
     R"(win(alice, h) iff (count q in h: even(q)) > (count q in h: odd(q));
        len(h) != 2 or (win(bob, h) iff odd(h[0]) and odd(h[1])))",
     R"(bob wins when ? and len(h) == 1; move v by bob where ? and len(h) >= 1: tail(h))", "sum(h)"},

    {Endings,
     R"(game g(n, w) where w <= 1 { mover wins when n == 0 and w == 0  move x(k) where k in 1..2: (n - k, (w + k) % 2))",
     R"(w > 1 or not draw(n, w); w > 1 or (lose(n, w) iff (if odd(n + w) then n % 3 == 0 else n % 3 == 1)))",
     R"(draw when ? and n == 0; misere; mover wins when ? and n == $k)"},
    {Endings,
     R"(game g(n, w) { draw when n == w and n >= 1  mover wins when n == w  ends when n == 0
                       move x(k) where 1 <= k <= n: (n - k, w))",
     R"(draw(n, w) iff n == w and n >= 1; w == 0 or (lose(n, w) iff n == 0);
        w == 0 or (win(n, w) iff n >= 1 and n != w))",
     R"(draw when ? and n == 1; ends when ? and n == 2; misere)", "w"},
    {Endings,
     R"(given a where a >= 1
        game g(n) { players alice, bob  alice wins when n == a  draw when n <= a  move x: n - 1)",
     R"(win(alice, n) iff n >= a; p > 1 or (draw(p, n) iff n < a); not win(bob, n))",
     R"(bob wins when ? and n == a + 2; move v by bob where ?: n - 2; ends when ?)"},
    {Endings,
     R"(game g(n) { draw when n == 2  mover wins when n in 2..3  move x where n >= 1: floor(n / 2))",
     R"(draw(n) iff n >= 2 and n < 3 * 2 ^ (bit_length(n) - 2); lose(n) implies n == 0 or odd(bit_length(n));
        n < 4 or (draw(2 * n + 1) iff draw(n)))",
     R"(draw when ?; mover wins when ?; ends when ?; move v where ? and n >= 1: 0)", "n"},
    {Endings,
     R"(game g(h: list) { draw when sum(h) == 0 and len(h) >= 1  move x(x, r: list) where h == [x] ++ r: r)",
     R"(draw(h) iff len(h) >= 1 and h[len(h) - 1] == 0; lose(h) implies even(len(h));
        len(h) != 2 or (lose(h) iff h[1] >= 1))",
     R"(mover wins when ?; draw when ?; ends when ?)", "sum(h)"},

    // Poker Nim: putting back only delays the end, unless it costs nothing.
    {Draws,
     R"(game g(n, w, u) { endless play draws  move x(k) where 1 <= k <= n: (n - k, u, w + k)
                          move y(k) where 1 <= k <= w: (n + k, u, w - k))",
     R"((lose(n, w, u) iff n == 0) and not draw(n, w, u); win(n, w, u) iff n >= 1; lose(0, w, u))",
     R"(move v where ? and n == 0 and w >= 1: (1, u, w); move v where ? and n >= 1: (n, u, w);
        decreases w  move v where ? and n == 0: (1, u, w); decreases n + w + u; decreases w, n; decreases u)"},
    {Draws,
     R"(game g(n, w) { endless play draws  move x(k) where 1 <= k <= 2: (n - k, w)
                       move y where n % 3 == 0: (n + 1, w - 1))",
     R"((lose(n, w) iff n % 3 == 0) and (win(n, w) iff n % 3 != 0); lose(3 * n, w); win(3 * n + 1, w))",
     R"(move v where ? and n % 3 == 0: (n + 1, w); decreases w, n  move v where ? and n == 3: (n + 2, w);
        move v where ? and n % 3 == 1: (n, w + 1); decreases n; decreases w, n)"},
    {Draws,
     R"(game g(n, w) { endless play draws  move x(k) where 1 <= k <= n: (n - k, w)
                       move y(k) where 1 <= k <= w: (n, w - k))",
     R"(lose(n, w) iff n == w; (win(n, w) iff n != w) and not draw(n, w); n == w implies remoteness(n, w) == 2 * n)",
     R"(move v where ? and n == w: (n + 1, w); move v where ? and n != w: (w, n);
        decreases n + w  move v where ? and n == 1 and w == 1: (1, 2); move v where ? and n < w: (n, w + 1))"},
    {Draws,
     R"(given a where a >= 1
        game g(n) { endless play draws  move x(k) where 1 <= k <= a: n - k)",
     R"(lose(n) iff n % (a + 1) == 0; n in 1..a implies win(n); lose(0) and lose(a + 1))",
     R"(move v where ? and n == 0: 1; move v where ? and n == a + 1: n + 1; move v where ? and n == 1: 1)"},
    {Draws,
     R"(game g(n) { endless play draws  move x where n >= 1: floor(n / 2))",
     R"(lose(n) iff even(bit_length(n)); (win(n) iff odd(bit_length(n))) and not draw(n);
        remoteness(n) == bit_length(n))",
     R"(move v where ? and n >= 1: 2 * n; move v where ? and even(bit_length(n)): 2 * n + 1; move v where ?: n)", "n"},
    // Rings, in which any pattern that alternates obeys the equation.
    {Draws,
     R"(game g(n) { endless play draws  move x where odd(n): n - 1)",
     R"(lose(n) iff even(n); (win(n) iff odd(n)) and not draw(n); remoteness(n) == n % 2; win(2 * n + 1))",
     R"(move v where ? and even(n): n + 1; decreases n  move v where ? and even(n): n + 1;
        decreases n % 2  move v where ? and even(n): n + 1; move v where ? and even(n): n + 3)", "n"},
    {Draws,
     R"(game g(n, w) where w <= 3 { endless play draws  players alice, bob  bob wins when w == 0
                                    move x by bob: (n, w - 1)  move y by alice: (n, w))",
     R"(w > 3 or win(bob, n, w) and lose(alice, n, w); p > 1 or w > 3 or not draw(p, n, w);
        w > 3 or remoteness(alice, n, w) == 2 * w)",
     R"(move v by alice where ?: (n, w + 1); move v by bob where ?: (n, w + 1);
        decreases w  move v by alice where ?: (n + 1, 3))", "n"},
    {Draws,
     R"(game g(n: int) { endless play draws  ends when n == 0  move x: if n > 0 then n - 1 else n + 1)",
     R"(lose(n) iff even(n); lose(-n) iff even(n); remoteness(-n) == n)",
     R"(move v where ? and even(n) and n < 0: n - 1; decreases n  move v where ? and n == -2: -3; decreases abs(n))"},
    {Draws,
     R"(game g(h: list) { endless play draws  move x(x, r: list) where h == [x] ++ r: r)",
     R"(lose(h) iff even(len(h)); len(h) != 2 or lose(h); len(h) > 3 or not draw(h))",
     R"(move v where ? and len(h) == 2: [0] ++ h; move v where ? and len(h) == 1: h)", "sum(h)"},
    {Draws,
     R"(game g(h: list) where len(h) == 2 { endless play draws
                                            move x(l: list, x, r: list) where h == l ++ [x] ++ r: l ++ [x - 1] ++ r)",
     R"(len(h) == 2 implies (lose(h) iff even(sum(h))); lose([n, n]))",
     R"(move v where ? and h[0] == 0 and even(h[1]): [0, h[1] + 1]; move v where ? and odd(sum(h)): sorted(h))"},

    {Lengths,
     R"(game g(n) { move x where n >= 1: floor(n / 2)  move y where odd(n): n - 1)",
     R"(shortest(n) == bit_length(n); n == 0 or longest(n) == bit_length(n) + popcount(n) - 1;
        n == 0 or shortest(2 * n) == shortest(n) + 1; remoteness(n) <= 2 * bit_length(n))",
     R"(move v where ? and n >= 1: 0; ends when ?; draw when ?; mover wins when ?)", "n"},
    {Lengths,
     R"(game g(n, w) { move x(k) where 1 <= k <= n: (n - k, w)  move y(k) where 1 <= k <= w: (n, w - k))",
     R"(longest(n, w) == n + w; shortest(n, w) == min(n, 1) + min(w, 1);
        remoteness(n, w) == 2 * min(n, w) + (if n == w then 0 else 1))",
     R"(move v where ?: (n - 1, w - 1); ends when ? and n == w; misere)"},
    {Lengths,
     R"(given a where a >= 1
        game g(n) { move x(k) where 1 <= k <= a: n - k)",
     R"(longest(n) == n; shortest(n) == ceil(n / a); remoteness(n) == 2 * floor(n / (a + 1)) + min(n % (a + 1), 1);
        longest(n & w) == n + w; longest(h) == sum(h))",
     R"(move v where ?: n - a - 1; ends when ? and n == 1)"},
    {Lengths,
     R"(game g(n) { move x(k) where 1 <= k < n: k & n - k)",
     R"(longest(n) == max(n - 1, 0); shortest(n) == max(n - 1, 0); remoteness(n & w) == max(n - 1, 0) + max(w - 1, 0);
        shortest(h) == (sum q in h: max(q - 1, 0)))",
     R"(move v where ? and n >= 3: 1 & 1 & n - 2; ends when ? and n == 2; misere; move v where ? and n == 1: [])"},
    {Lengths,
     R"(game g(n) { move x(k, j) where k in 1..2 and j <= n: j & n - k - j)",
     R"(longest(n) == n; shortest(n) == ceil(n / 2); shortest(n & w) == shortest(n) + shortest(w);
        remoteness(n & w) <= longest(n) + longest(w); odd(remoteness(h)) iff win(h))",
     R"(move v where ? and n >= 3: n - 3; ends when ? and n == 1; misere)"},
    {Lengths,
     R"(game g(n) { move x(k) where 1 <= k <= n: n - k)",
     R"(longest(h) == sum(h); shortest(h) == (count q in h: q >= 1); remoteness(n & n) == 2 * n;
        remoteness(n & w) <= n + w)",
     R"(ends when ? and n == 1; misere; move v where ? and n == 2: 1 & 1 & 1)"},
    {Lengths,
     R"(game g(h: list) { move x(l: list, x, r: list) where h == l ++ [x] ++ r: l ++ r)",
     R"(longest(h) == len(h); shortest(h) == len(h); remoteness(h) == len(h); len(h) != 2 or shortest(h) == 2)",
     R"(move v where ? and len(h) >= 2: []; ends when ?; draw when ?)", "sum(h)"},

    {Scores,
     R"(game g(h: list) { move x(x, r: list) where h == [x] ++ r: r scores x
                          move y(l: list, x) where h == l ++ [x]: l scores x)",
     R"(odd(len(h)) or score(h) >= 0; score([n, w]) == abs(n - w); abs(score(h)) <= sum(h); even(score(h) + sum(h));
        len(h) != 3 or score(h) <= max(h))",
     R"(ends when ? and len(h) == 1; move v where ? and len(h) == 2: [] scores sum(h))", "sum(h)"},
    {Scores,
     R"(game g(h: list) { move x(l: list, x, r: list) where h == l ++ [x] ++ r: l ++ r scores x)",
     R"(score(h) <= sum(h) and score(h) >= -sum(h); even(score(h) + sum(h)); shortest(h) >= len(h))",
     R"(move v where ? and len(h) == 1: [] scores sum(h) + 1; ends when ? and len(h) == 1)", "sum(h)"},
    {Scores,
     R"(game g(n) { move x(k) where 1 <= k <= n: n - k scores k - @k)",
     R"(n < @k or score(n) >= n - @k; score(n) <= n + @k; n == 0 or score(n) >= n - @k)",
     R"(move v where ? and n == 3: 0 scores 20; ends when ? and n == $k)"},
    {Scores,
     R"(game g(n) { move x where n >= 1: floor(n / 2) scores n % 2)",
     R"(even(score(n) + popcount(n)); score(2 * n + 1) == 1 - score(n); abs(score(n)) <= bit_length(n))",
     R"(move v where ? and n >= 1: 0 scores 200; ends when ?; move v where ? and n >= 1: floor(n / 2) scores 2)", "n"},
    {Scores,
     R"(game g(n, w) { move x: (n - 1, w) scores w)",
     R"(score(n, w) == (if odd(n) then w else 0); 0 <= score(n, w) <= w; score(n + 2, w) == score(n, w))",
     R"(move v where ?: (n - 2, w) scores 1; draw when ? and n == 1; move v(k) where k <= 2 and ?: (n - 1, w) scores w + k)",
     "w"},
    {Scores,
     R"(given a where a >= 1
        game g(n) { players alice, bob  move x by alice: n - 1 scores a  move y by bob: n - 1 scores a)",
     R"(score(alice, n) == (if odd(n) then a else 0); score(bob, n) == score(alice, n); p > 1 or score(p, n) >= 0)",
     R"(move v by bob where ?: n - 1 scores a + 1; alice wins when ? and n == 1)"},
};
// clang-format on

constexpr std::string_view outcome_laws[] = {
    "win(#P) or lose(#P) or draw(#P)",
    "win(#P) or lose(#P)",
    "lose(#P) iff not win(#P)",
    "not draw(#P)",
    "not (draw(#P) and lose(#P))",
    "not lose(#P) or $t",
    "$t implies win(#P)",
    "$t implies draw(#P)",
    "draw(#P) implies $t",
    "(exists #D where legal(#P -> #T): lose(#Q)) implies win(#P)",
    "win(#P) iff (exists #D where legal(#P -> #T): lose(#Q))",
    "lose(#P) implies (forall #D where legal(#P -> #T): win(#Q))",
    "lose(#P) iff (forall #D where legal(#P -> #T): win(#Q))",
    "draw(#P) implies (exists #D where legal(#P -> #T): draw(#Q))",
    "forall #D where legal(#P -> #T): position(#Q) and not (draw(#P) and lose(#Q))",
    "(count #D where legal(#P -> #T): true) <= $k",
    "win(#P) iff win(#S)",
    "draw(#P) implies draw(#S)",
    "not lose(#P) or not lose(#S)",
};
constexpr std::string_view length_laws[] = {
    "shortest(#P) <= longest(#P)",
    "shortest(#P) >= 0",
    "shortest(#P) <= $a",
    "longest(#P) <= n + $c",
    "longest(#P) < $F",
    "longest(#P) <= longest(#S)",
    "shortest(#S) <= shortest(#P) + $k",
    "shortest(#P) == 0 iff longest(#P) == 0",
    "forall #D where legal(#P -> #T): longest(#Q) < longest(#P)",
    "forall #D where legal(#P -> #T): shortest(#P) <= shortest(#Q) + 1",
    "longest(#P) == 0 or (exists #D where legal(#P -> #T): shortest(#Q) + 1 == shortest(#P))",
    "shortest(#P) <= remoteness(#P) <= longest(#P)",
    "draw(#P) or shortest(#P) <= remoteness(#P) <= longest(#P)",
};
constexpr std::string_view remoteness_laws[] = {
    "remoteness(#P) >= 0",
    "draw(#P) or remoteness(#P) >= 0",
    "win(#P) iff odd(remoteness(#P))",
    "draw(#P) or (win(#P) iff odd(remoteness(#P)))",
    "lose(#P) implies even(remoteness(#P))",
    "draw(#P) or remoteness(#P) <= n + $c",
    "not win(#P) or remoteness(#P) < $F",
    "not lose(#P) or (forall #D where legal(#P -> #T): remoteness(#Q) < remoteness(#P))",
    "forall #D where legal(#P -> #T): not lose(#Q) or remoteness(#P) <= remoteness(#Q) + 1",
};
constexpr std::string_view score_laws[] = {
    "score(#P) >= 0",
    "abs(score(#P)) <= $c + $c",
    "score(#P) <= $m * n + $c",
    "score(#P) == score(#S)",
    "score(#P) > 0 implies win(#P)",
    "longest(#P) == 0 implies score(#P) == 0",
    "forall #D where legal(#P -> #T): score(#P) + score(#Q) >= $X",
};

}  // namespace

std::span<const KnownGame> known_games() { return games; }

Texts laws_about(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome:
    case ValueKind::Grundy: return outcome_laws;
    case ValueKind::Shortest:
    case ValueKind::Longest: return length_laws;
    case ValueKind::Remoteness: return remoteness_laws;
    case ValueKind::Score: return score_laws;
  }
  return {};
}

}  // namespace gameproof::differential
