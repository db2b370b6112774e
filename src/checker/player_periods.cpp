// A heap has the options of one that is smaller by whole periods, with those periods added to the largest part. So the
// moves of the small heap are tried in the huge one, with the difference added to some of their parameters.
#include "checker/player_periods.hpp"

#include "checker/period_finder.hpp"
#include "checker/player_moves.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t first_listed_options = 256;
constexpr std::size_t most_shifted_parameters = 6;

}  // namespace

std::vector<Option> moves_by_period(Engines& engines, GameId game, const Values& heap, const Integer& wanted,
                                    std::size_t most, Budget& budget) {
  periods::KnownValues& known = engines.periods().known();
  const periods::Periodicity* proved = known.find(game, ValueKind::Grundy);
  if (proved == nullptr) return {};
  const periods::Window& window = proved->window;
  const Integer beyond = std::max(Integer(0), heap[0] - window.threshold);
  const Integer shift = beyond - floor_remainder(beyond, window.period.length);

  const auto has_wanted_value = [&](const Option& option) {
    Integer total;
    for (const Values& part : option.parts) total = bit_xor(total, known.grundy(game, part).value());
    return total == wanted;
  };
  const auto shifted = [&](const Option& option) -> std::optional<Option> {
    const std::size_t count = std::min(option.parameters.size(), most_shifted_parameters);
    for (std::size_t chosen = 0; chosen < std::size_t{1} << count; ++chosen) {
      Values scope = concatenated(heap, option.parameters);
      for (std::size_t i = 0; i < count; ++i) scope[1 + i] += (chosen >> i & 1) != 0 ? shift : 0;
      std::optional<Option> move = apply_move(engines.evaluator(), engines.module(), game, option.move, scope, budget);
      if (move && has_wanted_value(*move)) return move;
    }
    return std::nullopt;
  };

  std::vector<Option> found;
  for (std::size_t listed = first_listed_options; found.empty(); listed *= 8) {
    const std::vector<Option> options = engines.evaluator().options(game, {heap[0] - shift}, listed, budget);
    for (const Option& option : options) {
      std::optional<Option> move = found.size() < most && has_wanted_value(option) ? shifted(option) : std::nullopt;
      if (move) found.push_back(std::move(*move));
    }
    if (options.size() < listed) break;
  }
  return found;
}

}  // namespace gameproof::checker
