// The loop that a programmer would write for games/digit_or_root.game.
// Build with -O3 -march=native. Usage: digit_or_root N; prints the number of losing positions.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::uint64_t last = std::stoull(argv[1]);
  std::vector<std::uint8_t> wins(last + 1);
  std::uint64_t losers = 0;
  for (std::uint64_t n = 0; n <= last; ++n) {
    const std::uint64_t taken = n % 10 + 1;
    const auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n)));
    wins[n] = (n >= taken && !wins[n - taken]) || (n >= 2 && !wins[root]);
    losers += !wins[n];
  }
  std::printf("%llu\n", static_cast<unsigned long long>(losers));
}
