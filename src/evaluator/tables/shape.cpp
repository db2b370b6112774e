// Reads each way through each move as a slide or a division. A way that is neither is tried again for each value of a
// parameter that has only a few, for each side of a choice, or for each of a few positions.
#include "evaluator/tables/shape.hpp"

#include <algorithm>
#include <numeric>

#include "evaluator/rules/symmetry.hpp"
#include "evaluator/tables/choices.hpp"
#include "evaluator/tables/slide_reader.hpp"
#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t most_ways = 256;
constexpr std::int64_t greatest_addend = 256;
constexpr const char* ending_not_linear = "an ending is more than linear comparisons, sets and remainders by constants";
constexpr const char* has_holes = "in misère play, each part of the game's `where` must be a bound from one side";

Way with_value(const Way& way, std::size_t slot, std::int64_t value) {
  Way fixed{.variables = way.variables, .first_open = way.first_open};
  fixed.variables.erase(fixed.variables.begin() + static_cast<std::ptrdiff_t>(slot));
  Exprs values = make_variables(fixed.variables);
  values.insert(values.begin() + static_cast<std::ptrdiff_t>(slot), make_number(value));
  for (const ExprPtr& guard : way.guards) {
    fixed.guards.push_back(gameproof::substitute(guard, values, fixed.variables.size()));
  }
  fixed.target = gameproof::substitute(way.target, values, fixed.variables.size());
  return fixed;
}

class ShapeReader {
 public:
  explicit ShapeReader(Interpreter& interpreter) : interpreter_(interpreter) {}

  Shape read(GameId id, const Point& last) {
    const Game& game = interpreter_.module.games[id];
    const Rules& rules = interpreter_.rulebook.rules(id);
    shape_.last = last;
    shape_.is_misere = game.is_misere;
    if (!read_positions(game, rules)) return std::move(shape_);
    for (const Route& route : interpreter_.rulebook.plain_routes(id)) {
      Way way{game.variables, gameproof::conjuncts(make(Op::And, route.guards)), target_of(id, route)};
      way.variables.insert(way.variables.end(), route.conditions.variables.begin(), route.conditions.variables.end());
      try {
        read_way(way);
      } catch (const Unfit& unfit) {
        throw Unfit("move `" + game.moves[route.move].name + "`: " + unfit.what());
      }
    }
    for (Slide& slide : shape_.slides) {
      if (!std::ranges::is_sorted(slide.offsets)) std::ranges::sort(slide.offsets);
      slide.offsets.erase(std::unique(slide.offsets.begin(), slide.offsets.end()), slide.offsets.end());
    }
    drop_covered_slides();
    return std::move(shape_);
  }

 private:
  std::size_t coordinates() const { return shape_.last.size(); }

  /// A move that reorders the heaps is no slide, but their order may not matter.
  ExprPtr target_of(GameId id, const Route& route) {
    const Exprs& written = route.target->args;
    std::vector<std::size_t> all(coordinates());
    std::iota(all.begin(), all.end(), 0);
    if (lined_up(written, {all}) == written || !interpreter_.rulebook.is_well_formed(id)) return route.target;
    if (!exchangeable_) exchangeable_ = interpreter_.rulebook.exchangeable(id);
    return with_arguments(*route.target, lined_up(written, *exchangeable_));
  }

  /// False if there are none.
  bool read_positions(const Game& game, const Rules& rules) {
    TermReader reader(interpreter_, game.variables);
    shape_.position = reader.read_condition(rules.position);
    shape_.goes_on = reader.read_condition(rules.goes_on);
    require(!reader.mentions_opaque(shape_.position),
            "the game's `where` is more than linear comparisons, sets and remainders by constants");
    require(!reader.mentions_opaque(shape_.goes_on), ending_not_linear);
    if (has_named_endings(game)) shape_.is_lost = read_losses(reader, game, rules);

    std::vector<WordRange> bounds(coordinates());
    if (!narrow(shape_.position, bounds)) return false;
    for (const WordRange& range : bounds) {
      require(range.low >= 0 && range.low <= greatest_value,
              "a coordinate can be negative; have the game's `where` rule that out");
      least_.push_back(range.low);
    }
    return true;
  }

  static Condition read_losses(TermReader& reader, const Game& game, const Rules& rules) {
    Condition is_lost = truth(false);
    for (std::size_t i = rules.endings.size(); i-- > 0;) {
      const Condition holds = reader.read_condition(rules.endings[i]);
      require(!reader.mentions_opaque(holds), ending_not_linear);
      const bool loses = outcome_at(game, game.endings[i]) == Outcome::Loss;
      is_lost = loses ? any_of({holds, is_lost}) : all_of({negation(holds), is_lost});
    }
    return is_lost;
  }

  void read_way(const Way& way) {
    require(++ways_ <= most_ways, "it has too many cases");
    TermReader reader(interpreter_, way.variables);
    std::vector<Condition> guards;
    for (std::size_t slot = coordinates(); slot < way.variables.size(); ++slot) {
      if (!way.variables[slot].is_signed) guards.push_back(not_negative(WordLinear::slot(slot)));
    }
    try {
      for (const ExprPtr& guard : way.guards) {
        guards.push_back(reader.read_condition(guard));
        if (guards.back().is_false()) return;
        reader.assume_lower_bounds(guards.back(), coordinates());
      }
      std::vector<WordLinear> target;
      for (const ExprPtr& part : way.target->args) target.push_back(reader.read_term(part));
      if (coordinates() == 1 && reader.variables() == 1 && target[0].factors.size() > 1) {
        add_rounded_division(reader, all_of(guards), target[0]);
        return;
      }
      for (const Condition& guard : split_by_remainders(all_of(guards), coordinates())) {
        if (!guard.is_false()) add_slide(read_slide(reader, guard, target, shape_, least_, *interpreter_.budget));
      }
    } catch (const Unfit&) {
      // The guards read so far are defined wherever they are reached, and they guard all the rest.
      const Condition guard = all_of(std::move(guards));
      if (!read_each_value(way, guard) && !read_each_choice(way) && !read_each_source(way, guard)) throw;
    }
  }

  /// False if no parameter has few values.
  bool read_each_value(const Way& way, const Condition& guard) {
    std::vector<WordRange> bounds(way.variables.size());
    if (!narrow(guard, bounds)) return true;
    for (std::size_t slot = coordinates(); slot < bounds.size(); ++slot) {
      const WordRange range = bounds[slot];
      if (!has_few_values(range)) continue;
      for (std::int64_t value = range.low; value <= range.high; ++value) read_way(with_value(way, slot, value));
      return true;
    }
    return false;
  }

  bool read_each_choice(const Way& way) {
    const std::vector<Way> sides = split_at_choice(way, coordinates());
    for (const Way& side : sides) read_way(side);
    return !sides.empty();
  }

  /// False if the way is played at many values of each coordinate.
  bool read_each_source(const Way& way, const Condition& guard) {
    const Condition is_playing = all_of({shape_.position, shape_.goes_on});
    std::vector<WordRange> bounds(way.variables.size());
    if (!narrow(all_of({is_playing, guard}), bounds)) return true;
    for (std::size_t slot = way.first_open; slot < coordinates(); ++slot) {
      const WordRange range = bounds[slot];
      if (!has_few_values(range)) continue;
      for (std::int64_t value = range.low; value <= range.high; ++value) {
        if (coordinates() > 1 || is_playing.holds({value})) read_way(at_coordinate(way, slot, value));
      }
      return true;
    }
    return false;
  }

  /// Each slide costs a pass over the table, so those go that a slide without a guard has too.
  void drop_covered_slides() {
    const auto is_free = [](const Slide& slide) { return slide.guard.is_true() && slide.periods.empty(); };
    const auto free = std::ranges::find_if(shape_.slides, is_free);
    if (free == shape_.slides.end() || shape_.slides.size() == 1) return;
    const std::vector<Point> offsets = free->offsets;
    std::erase_if(shape_.slides, [&](const Slide& slide) {
      return !is_free(slide) && slide.periods.empty() && std::ranges::includes(offsets, slide.offsets);
    });
  }

  void add_slide(Slide slide) {
    if (slide.offsets.empty()) return;
    for (Slide& other : shape_.slides) {
      if (other.guard != slide.guard || other.periods != slide.periods) continue;
      other.offsets.insert(other.offsets.end(), slide.offsets.begin(), slide.offsets.end());
      return;
    }
    shape_.slides.push_back(std::move(slide));
  }

  /// The target is a linear term plus or minus one quotient, as in `ceil(n / 2)` or `n - floor(n / 2)`.
  void add_rounded_division(TermReader& reader, const Condition& guard, const WordLinear& target) {
    const std::size_t slot = target.factors.size() - 1;
    const std::int64_t sign = target.factors[slot];
    const ExprPtr quotient = reader.opaque(slot);
    require((quotient->op == Op::FloorDivide || quotient->op == Op::CeilDivide) && std::abs(sign) == 1,
            "its target is neither the heap less a fixed amount, nor the heap divided by a constant");
    require(is_literal(quotient->args[1]), "it divides by a term that is no constant");
    const std::int64_t divisor = reader.read_term(quotient->args[1]).constant;
    const bool rounds_up = (quotient->op == Op::CeilDivide) == (sign > 0);
    const WordLinear dividend = reader.read_term(quotient->args[0]) * sign +
                                (target - WordLinear::slot(slot) * sign) * divisor + (rounds_up ? divisor - 1 : 0);
    require(!reader.mentions_opaque(guard),
            "its `where` is more than linear comparisons, sets and remainders by constants");
    add_division(guard, dividend, divisor);
  }

  void add_division(const Condition& guard, const WordLinear& dividend, std::int64_t divisor) {
    require(divisor >= 2 && dividend.factors == Point{1},
            "its target is a fraction of the heap other than `(n + c) / d`");
    require(dividend.constant / divisor <= greatest_addend);

    // From this n on the quotient is smaller than n.
    const std::int64_t first_falling = dividend.constant / (divisor - 1) + 1;
    const Condition is_legal = all_of({shape_.position, shape_.goes_on, guard});
    for (std::int64_t n = 0; n < first_falling && n <= shape_.last[0]; ++n) {
      require(!is_legal.holds({n}) || !shape_.position.holds({round_down(n + dividend.constant, divisor)}),
              "it does not lower a small heap; have its `where` rule that out");
    }
    shape_.divisions.push_back({guard, dividend.constant, divisor});
  }

  Interpreter& interpreter_;
  Shape shape_;
  Point least_;  // No position has a smaller coordinate.
  std::optional<CoordinateGroups> exchangeable_;
  std::size_t ways_ = 0;
};

/// Whether whatever lies between two positions, coordinate by coordinate, is a position too.
bool has_no_holes(const Condition& position) {
  return std::ranges::all_of(conjuncts(position), [](const Condition& part) {
    return part.kind == Condition::Kind::NotNegative && (part.term.never_falls() || (part.term * -1).never_falls());
  });
}

Condition can_slide(const Shape& shape, const Slide& slide, bool is_solid) {
  require(is_solid || slide.periods.empty(), has_holes);
  std::vector<Point> tried;
  std::vector<Condition> targets;
  for (const Point& offset : slide.offsets) {
    // Without holes, a longer slide lands on a position only if a shorter one does.
    const auto is_shorter = [&](const Point& other) { return fits(other, offset); };
    if (is_solid && std::any_of(tried.begin(), tried.end(), is_shorter)) continue;
    require(tried.size() < most_ways);
    tried.push_back(offset);
    std::vector<WordLinear> target;
    for (std::size_t i = 0; i < offset.size(); ++i) target.push_back(WordLinear::slot(i) + -offset[i]);
    targets.push_back(substitute(shape.position, target));
  }
  return all_of({slide.guard, any_of(std::move(targets))});
}

Condition can_divide(const Shape& shape, const Division& division, bool is_solid) {
  std::vector<WordRange> bounds(1);
  require(is_solid && narrow(shape.position, bounds), has_holes);
  const WordLinear dividend = WordLinear::slot(0) + division.addend;
  std::vector<Condition> parts = {division.guard,
                                  not_negative(dividend - WordLinear::number(bounds[0].low) * division.divisor)};
  if (bounds[0].is_bounded()) {
    parts.push_back(not_negative(WordLinear::number(bounds[0].high + 1) * division.divisor - dividend + -1));
  }
  return all_of(std::move(parts));
}

}  // namespace

Shape read_shape(Interpreter& interpreter, GameId game, const Point& last) {
  return ShapeReader(interpreter).read(game, last);
}

Condition has_move(const Shape& shape) {
  const bool is_solid = has_no_holes(shape.position);
  std::vector<Condition> moves;
  moves.reserve(shape.slides.size() + shape.divisions.size());
  for (const Slide& slide : shape.slides) moves.push_back(can_slide(shape, slide, is_solid));
  for (const Division& division : shape.divisions) moves.push_back(can_divide(shape, division, is_solid));
  return all_of({shape.goes_on, any_of(std::move(moves))});
}

bool fits(const Point& offset, const Point& point) {
  return std::equal(offset.begin(), offset.end(), point.begin(), std::less_equal<>());
}

bool next_tuple(Point& point, const Point& lowest, const Point& highest, std::size_t count) {
  for (std::size_t slot = count; slot-- > 0;) {
    if (point[slot]++ < highest[slot]) return true;
    point[slot] = lowest[slot];
  }
  return false;
}

}  // namespace gameproof::evaluator::tables
