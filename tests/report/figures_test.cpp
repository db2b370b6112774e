#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "core/vectors.hpp"
#include "report/figures/glyphs.hpp"
#include "report/figures/layers.hpp"
#include "report/figures/ruler.hpp"
#include "report/figures/tikz.hpp"

namespace gameproof::report {
namespace {

Mosaic random_mosaic(int side, const std::vector<Ink>& inks, std::mt19937& random) {
  Mosaic mosaic = {{{}, 100, 100}, side, side};
  for (int i = 0; i < side * side; ++i) mosaic.inks.push_back(inks[random() % inks.size()]);
  return mosaic;
}

/// CIE L*, which is what grey print keeps.
double lightness(std::uint32_t colour) {
  const auto linear = [&](int shift) { return std::pow(((colour >> shift & 0xff) / 255.0 + 0.055) / 1.055, 2.4); };
  return 116 * std::cbrt(0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)) - 16;
}

std::vector<std::string> tick_texts(const Integer& first, const Integer& last) {
  return mapped(ticks_across({"n", first, last, last - first + 1, 300}).ticks, &Tick::text);
}

TEST(Layers, PaintTheMosaicAgain) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const Mosaic mosaic = random_mosaic(1 + round % 7, {Ink::Paper, Ink::Win, Ink::Win, Ink::Draw, Ink::Loss}, random);
    std::vector<Ink> painted(mosaic.inks.size(), Ink::Paper);
    for (const Layer& layer : layers_of(mosaic)) {
      for (const Patch& patch : layer.patches) {
        for (int row = patch.row; row < patch.row + patch.rows; ++row) {
          std::fill_n(painted.begin() + row * mosaic.columns + patch.column, patch.columns, layer.ink);
        }
      }
    }
    ASSERT_EQ(painted, mosaic.inks);
  }
}

TEST(Layers, RunOnUnderLaterOnes) {
  Mosaic mosaic = {{}, 50, 50, std::vector(2500, Ink::Win)};
  mosaic.inks[1234] = Ink::Loss;
  EXPECT_EQ(mapped(layers_of(mosaic), [](const Layer& layer) { return layer.patches.size(); }),
            (std::vector<std::size_t>{1, 1}));
}

TEST(Inks, DifferInGreyPrint) {
  const std::vector<Ink> outcomes = {Ink::Paper, Ink::Win, Ink::Draw, Ink::Undecided, Ink::Loss};
  std::vector<Ink> values = {Ink::Paper};
  for (std::size_t level = 0; level < 8; ++level) values.push_back(level_ink(level, 8));
  values.push_back(Ink::Zero);
  for (const std::vector<Ink>& inks : {outcomes, values}) {
    for (std::size_t i = 1; i < inks.size(); ++i) {
      EXPECT_GT(lightness(colours_of(inks[i - 1]).light) - lightness(colours_of(inks[i]).light), 5) << name_of(inks[i]);
    }
  }
}

TEST(Ruler, HasRoundTicks) {
  using Texts = std::vector<std::string>;
  EXPECT_EQ(tick_texts(0, 5000), (Texts{"0", "1000", "2000", "3000", "4000", "5000"}));
  EXPECT_EQ(tick_texts(-23, 31), (Texts{"-20", "-10", "0", "10", "20", "30"}));
  EXPECT_EQ(tick_texts(7, 7), Texts{"7"});
  EXPECT_EQ(tick_texts(0, power(10, 40)), (Texts{"0", "2e39", "4e39", "6e39", "8e39", "1e40"}));
}

TEST(Ruler, TakesALongStartOffItsTicks) {
  const Integer start = -power(10, 20);
  EXPECT_EQ(ticks_across({"n", start, start + 3, 4, 300}).name, "n + 1e20");
  EXPECT_EQ(tick_texts(start - 1, start + 1), (std::vector<std::string>{"-1", "0", "1"}));
}

TEST(Glyphs, EachOfAsciiIsItsOwnAndFitsItsRoom) {
  std::vector<std::vector<Stroke>> seen = {lettering_of("中").strokes};
  for (char letter = '!'; letter <= '~'; ++letter) {
    const std::string text(1, letter);
    const Lettering lettering = lettering_of(text);
    EXPECT_FALSE(is_among(lettering.strokes, seen)) << letter;
    EXPECT_LE(lettering.width, text_width(text) + 0.5) << letter;
    seen.push_back(lettering.strokes);
  }
}

TEST(Tikz, RefusesWhatTexCannotHold) {
  std::mt19937 random(1);
  const Mosaic noise = random_mosaic(450, {Ink::Win, Ink::Loss}, random);
  EXPECT_THROW(to_tikz({noise.frame, "", {noise}}), UsageError);
}

}  // namespace
}  // namespace gameproof::report
