// What the less familiar symbols of a page mean.
#include <set>
#include <utility>

#include "core/numeration.hpp"
#include "report/pages/notation.hpp"

namespace gameproof::report {
namespace {

/// For the less familiar operators, in the order in which a legend lists them.
constexpr std::pair<Op, std::string_view> meanings[] = {
    {Op::Xor, "`a ⊕ b`: binary addition without carries."},
    {Op::Popcount, "`popcount(n)`: the number of ones in `n`, in binary."},
    {Op::BitLength, "`bit_length(n)`: the number of binary digits of `n`."},
    {Op::Ctz, "`ctz(n)`: the number of zeros that end `n`, in binary unless a subscript gives the base."},
    {Op::Digit, "`digit(n, i)`: digit `i` of `n` in the subscript's base; digit 0 is the last."},
    {Op::DigitSum, "`digit_sum(n)`: the sum of the digits of `n` in the subscript's base."},
    {Op::DigitCount, "`digit_count(n)`: the number of digits of `n` in the subscript's base."},
    {Op::IsPower, "`is_power(n)`: `n` is a power of the subscript; 1 is one."},
    {Op::FloorPhi, "`φ`: the golden ratio, (1 + √5) / 2."},
    {Op::LeastFib, "`least_fib(n)`: the least term of `n` as a sum of Fibonacci numbers, no two neighbours."},
    {Op::Divides, "`d ∣ n`: `d` divides `n`."},
    {Op::InRange, "`[a .. b]`: the integers from `a` to `b`, both included."},
    {Op::Count, "`#{x: p}`: how many `x` make `p` true."},
    {Op::Concat, "`l ++ r`: the members of `l`, then those of `r`."},
    {Op::Index, "`h[i]`: member `i` of `h`; the first is `h[0]`."},
    {Op::Tail, "`tail(h)`: `h` without its first member."},
    {Op::XorOf, "`xor(h)`: the members of `h`, added in binary without carries."},
    {Op::MexOf, "`mex(h)`: the least of 0, 1, 2, ... that is not in `h`."},
    {Op::AddLists, "`h + d`: two lists of one length, added member by member."},
    {Op::SubtractLists, "`h − d`: two lists of one length, subtracted member by member."},
    {Op::Collect, "`[e for i with c]`: the list of the values of `e`, in rising order of `i`."},
    {Op::CollectIn, "`[e for x ∈ h]`: the list of the values of `e`, one for each member of `h`."},
    {Op::CountIn, "`#{x ∈ h: p}`: how many members of `h` make `p` true; a repeated one counts each time."},
    {Op::SumIn, "`∑ x ∈ h: e`: the sum of `e` over the members of `h`; a repeated one counts each time."},
    {Op::HeapList, "A list, in a question about a game of one heap: its members as heaps side by side."},
    {Op::Heaps, "`a & b`: heaps side by side; a player moves in any one of them."},
    {Op::Win, "`win(p)`: the player to move at `p` wins under perfect play."},
    {Op::Lose, "`lose(p)`: the player to move at `p` loses under perfect play."},
    {Op::Draw, "`draw(p)`: neither player can force a win from `p`."},
    {Op::Shortest, "`shortest(p)`: the fewest moves in any play from `p` to the end."},
    {Op::Longest, "`longest(p)`: the most moves in any play from `p` to the end."},
    {Op::Remoteness,
     "`remoteness(p)`: the number of moves from `p` when the winner hurries and the loser delays; a draw has none."},
    {Op::Score, "`score(p)`: the total of the player to move at `p` less the other's, when each plays for that."},
    {Op::Grundy, "`grundy(p)`: the least of 0, 1, 2, ... that is not the value of a position one move on."},
    {Op::Legal, "`legal(p → q)`: some move leads from `p` to `q`."},
};

/// Fibonacci's has a name of its own.
bool reads_a_general_recurrence(const Definition& definition) {
  if (!definition.automaton) return false;
  const Numeration numeration = definition.automaton->numeration;
  return numeration.is_recurrence() && numeration != recurrence(1, 1);
}

}  // namespace

Bullets legend(const Module& module, const Exprs& expressions, bool has_lists) {
  std::set<Op> used;
  bool shows_players = false;
  bool shows_draws = false;
  bool shows_a_recurrence = false;
  const auto note = [&](const Expr& node) {
    const bool is_phi = node.op == Op::Irrational && node.args.empty();
    used.insert(is_phi ? Op::FloorPhi : node.op);
    if (node.op == Op::Call && reads_a_general_recurrence(module.definitions[node.index])) shows_a_recurrence = true;
    if (!is_game_query(node.op)) return;
    const Game& game = module.games[node.index];
    shows_players = shows_players || !game.players.empty();
    shows_draws = shows_draws || (outcome_asked_by(node.op) && has_draws(game));
  };
  for (const ExprPtr& expr : expressions) for_each_node(*expr, note);
  Bullets list;
  list.items.push_back({0, plain("Variables range over ℕ = 0, 1, 2, ... unless they are marked ∈ ℤ.")});
  list.items.push_back({0, plain("∧ is and, ∨ or, ¬ not, ⇒ implies, ⇔ if and only if; ⌊ ⌋ rounds down, ⌈ ⌉ up.")});
  if (has_lists)
    list.items.push_back({0, plain("ℕ* and ℤ* are the finite lists of such numbers; len is a list's length.")});
  for (const auto& [op, meaning] : meanings) {
    if (used.contains(op)) list.items.push_back({0, prose(meaning)});
  }
  if (shows_a_recurrence) {
    list.items.push_back(
        {0, prose("`base recurrence(p, q)`: the places are 1, p + 1, ..., and each later one is p times the "
                  "last plus q times the one before. From the greatest, each is taken as often as it fits.")});
  }
  if (shows_draws) {
    list.items.push_back(
        {0, plain("A game with draws has three outcomes, so a player who does not win need not lose.")});
  }
  if (shows_players) {
    list.items.push_back({0, plain("Where the players have names, a position starts with the one who is to move. As "
                                   "numbers, the player named first is 0 and the other is 1.")});
  }
  return list;
}

}  // namespace gameproof::report
