// What a programmer writes without gameproof for games/back_and_forth.game and games/collect.game.
// Build with -O3 -march=native. Usage: draws_and_scores back_and_forth|collect N; prints how many positions lose, or
// how many have each score.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

using Count = std::uint64_t;

/// Retrograde analysis: each position counts its options that are not yet known to win. What is never settled draws.
void back_and_forth(Count last) {
  enum Outcome : std::uint8_t { Draw, Win, Loss };
  const auto may_put_back = [](Count n) { return n % 3 == 0 && n >= 9; };
  const Count top = last + (may_put_back(last) ? 1 : 0);
  std::vector<Outcome> outcomes(top + 1);
  std::vector<std::uint8_t> open_options(top + 1);
  std::vector<Count> settled;
  for (Count n = 0; n <= top; ++n) {
    open_options[n] = (n >= 1) + (n >= 2) + may_put_back(n);
    if (open_options[n] != 0) continue;
    outcomes[n] = Loss;
    settled.push_back(n);
  }
  while (!settled.empty()) {
    const Count n = settled.back();
    settled.pop_back();
    const auto tell = [&](Count source) {
      if (source > top || outcomes[source] != Draw) return;
      if (outcomes[n] == Win && --open_options[source] != 0) return;
      outcomes[source] = outcomes[n] == Loss ? Win : Loss;
      settled.push_back(source);
    };
    tell(n + 1);
    tell(n + 2);
    if (n >= 1 && may_put_back(n - 1)) tell(n - 1);
  }
  std::printf("%td\n", std::count(outcomes.begin(), outcomes.begin() + last + 1, Loss));
}

void collect(Count last) {
  std::vector<int> scores(last + 1);
  for (Count n = 5; n <= last; ++n) {
    scores[n] = 5 - scores[n - 5];
    if (n >= 7) scores[n] = std::max(scores[n], 7 - scores[n - 7]);
  }
  const auto [least, greatest] = std::minmax_element(scores.begin(), scores.end());
  std::vector<std::size_t> times(*greatest - *least + 1);
  for (const int score : scores) ++times[score - *least];
  for (int score = *least; score <= *greatest; ++score) {
    if (times[score - *least] != 0) std::printf("%d,%zu\n", score, times[score - *least]);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const auto run = std::string(argv[1]) == "collect" ? collect : back_and_forth;
  run(std::stoull(argv[2]));
}
