// Random edits of one file. Whenever the work is left to finish, its outcome must be that of a plain check.
#include <gtest/gtest.h>

#include <random>

#include "live/editing.hpp"

namespace gameproof::live {
namespace {

/// The ways to write one declaration. The first is right, and most others make it or its users false.
using Spellings = std::vector<std::string>;

const std::vector<Spellings> random_rules = {
    {"const most = 3", "const most = 2", "const most = 1 + 2"},
    {"def tri(n): if n == 0 then 0 else n + tri(n - 1)", "def tri(n): if n == 0 then 1 else n + tri(n - 1)"},
    {"game take(n) { move take(k) where 1 <= k <= most: n - k }",
     "game take(n) {\n  misere\n  move take(k) where 1 <= k <= most: n - k\n}",
     "game take(n) { move take(k) where 0 <= k <= most: n - k }"},
    {"game steps(n) { move take(k) where k in {1, 3, 4}: n - k }",
     "game steps(n) { move take(k) where k in {1, 3}: n - k }", "game steps = take with { move far: n - 5 }"},
};

const std::vector<Spellings> random_claims = {
    {"lemma closed(n): 2 * tri(n) == n * (n + 1)", "lemma closed(n): 2 * tri(n) == n * (n + 2)", "",
     "theorem closed(m): 2 * tri(m) == m * (m + 1)"},
    {"lemma ladder(n): 8 * tri(n) + 1 == (2 * n + 1) * (2 * n + 1)",
     "lemma ladder(n): 8 * tri(n) + 1 == (2 * n + 1) * (2 * n + 1)\n  using closed"},
    {"theorem fours(n): take.lose(n) iff n % 4 == 0", "theorem fours(n): lose(n) iff n % 4 == 0", "",
     "theorem thirds(n): take.lose(n) iff n % 3 == 0"},
    {"lemma eights(n): take.lose(8 * n)", "lemma eights(n): take.lose(8 * n + 1)",
     "lemma eights(n): take.win(8 * n + 2)\n  strategy: take.take(1)"},
    {"lemma sevens(n): lose(7 * n)", "lemma sevens(n): lose(7 * n + 2)", "", "lemma sevens(n) where n < 0: lose(n)"},
    {"lemma large: win(10 ^ 20 + 1)", "fallacy large: lose(10 ^ 20 + 1)", "lemma large: win("},
};

class RandomFile {
 public:
  explicit RandomFile(unsigned seed) : random_(seed) {
    for (const Spellings& spellings : random_rules) lines_.push_back({&spellings});
    for (const Spellings& spellings : random_claims) lines_.push_back({&spellings});
  }

  std::size_t below(std::size_t end) { return random_() % end; }

  /// Wrong lines are mended more often than made, so that most texts have proofs.
  void edit() {
    Line& line = lines_[below(lines_.size())];
    const auto any_claim = [&]() -> Line& { return lines_[random_rules.size() + below(random_claims.size())]; };
    const std::size_t kind = below(10);
    if (kind < 4) {
      line.spelling = below(line.spellings->size());
    } else if (kind < 7) {
      for (Line& each : lines_) each.spelling = below(2) == 0 ? 0 : each.spelling;
    } else if (kind < 9) {
      Line& first = any_claim();
      std::swap(first, any_claim());
    } else {
      line.margin = below(3);
    }
  }

  std::string text() const {
    std::string text;
    for (const Line& line : lines_) {
      text += std::string(line.margin, '\n') + std::string(line.margin, ' ') + (*line.spellings)[line.spelling] + '\n';
    }
    return text;
  }

 private:
  struct Line {
    const Spellings* spellings = nullptr;
    std::size_t spelling = 0;
    std::size_t margin = 0;
  };

  std::mt19937 random_;
  std::vector<Line> lines_;
};

TEST(RandomEdits, EndAsAPlainCheckDoes) {
  std::size_t kept = 0;
  std::size_t checked = 0;
  // --gtest_shuffle --gtest_random_seed=N tries other edits.
  const auto seed =
      static_cast<unsigned>(GTEST_FLAG_GET(shuffle) ? ::testing::UnitTest::GetInstance()->random_seed() : 1);
  RandomFile file(seed);
  testing::Editing editing;
  for (int round = 0; round < 20; ++round) {
    // These edits come while the work on the one before is in hand.
    for (std::size_t hasty = file.below(4); hasty > 0; --hasty) {
      file.edit();
      const testing::SnapshotPtr first = editing.type(file.text());
      if (file.below(2) == 0)
        editing.await([&](const Snapshot& next) { return next.is_finished || &next != first.get(); });
    }
    file.edit();
    const testing::SnapshotPtr last = editing.save(file.text());
    for (const ClaimState& claim : last->claims) ++(claim.is_kept ? kept : checked);
    ASSERT_FALSE(HasFailure()) << "in round " << round << " of seed " << seed;
  }
  EXPECT_GT(kept, 0);
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace gameproof::live
