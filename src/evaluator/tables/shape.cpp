// Reads each way through each move as a slide, a division or a split. A way that is none of them is tried again for
// each value of a parameter that has only a few.
#include "evaluator/tables/shape.hpp"

#include <algorithm>

#include "evaluator/tables/slide_reader.hpp"
#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t most_ways = 256;
constexpr std::int64_t most_parameter_values = 32;
constexpr std::int64_t greatest_addend = 256;

/// One branch of a move. The variables are the coordinates, then the parameters.
struct Way {
  std::vector<Variable> variables;
  Exprs guards;
  ExprPtr target;
};

Way with_value(const Way& way, std::size_t slot, std::int64_t value) {
  Way fixed{.variables = way.variables};
  fixed.variables.erase(fixed.variables.begin() + static_cast<std::ptrdiff_t>(slot));
  Exprs values = make_variables(fixed.variables);
  values.insert(values.begin() + static_cast<std::ptrdiff_t>(slot), make_number(value));
  for (const ExprPtr& guard : way.guards) {
    fixed.guards.push_back(gameproof::substitute(guard, values, fixed.variables.size()));
  }
  fixed.target = gameproof::substitute(way.target, values, fixed.variables.size());
  return fixed;
}

/// That the variables from `first` on are not negative, where they are declared so.
std::vector<Condition> declared_ranges(const std::vector<Variable>& variables, std::size_t first) {
  std::vector<Condition> ranges;
  for (std::size_t slot = first; slot < variables.size(); ++slot) {
    if (!variables[slot].is_signed) ranges.push_back(not_negative(Linear::slot(slot)));
  }
  return ranges;
}

class ShapeReader {
 public:
  ShapeReader(const Module& module, Budget& budget) : module_(module), budget_(budget) {}

  Shape read(const Game& game, const Point& last) {
    shape_.last = last;
    shape_.is_misere = game.is_misere;
    if (!read_positions(game)) return std::move(shape_);
    for (const Move& move : game.moves) {
      for (const Branch& branch : branches(move)) {
        Way way{game.variables, gameproof::conjuncts(move.where), branch.target};
        way.variables.insert(way.variables.end(), move.variables.begin(), move.variables.end());
        way.guards.insert(way.guards.end(), branch.guards.begin(), branch.guards.end());
        read_way(way);
      }
    }
    for (Slide& slide : shape_.slides) {
      if (!std::is_sorted(slide.offsets.begin(), slide.offsets.end())) {
        std::sort(slide.offsets.begin(), slide.offsets.end());
      }
      slide.offsets.erase(std::unique(slide.offsets.begin(), slide.offsets.end()), slide.offsets.end());
    }
    return std::move(shape_);
  }

 private:
  std::size_t coordinates() const { return shape_.last.size(); }

  /// False if there are none.
  bool read_positions(const Game& game) {
    TermReader reader(module_, game.variables, budget_);
    std::vector<Condition> parts = declared_ranges(game.variables, 0);
    parts.push_back(reader.read_condition(game.where));
    shape_.position = all_of(std::move(parts));
    std::vector<Condition> endings;
    for (const ExprPtr& ending : game.endings) endings.push_back(reader.read_condition(ending));
    shape_.goes_on = negation(any_of(std::move(endings)));
    require(!reader.mentions_opaque(shape_.position) && !reader.mentions_opaque(shape_.goes_on));

    std::vector<Interval> bounds(coordinates());
    if (!narrow(shape_.position, bounds)) return false;
    for (const Interval& range : bounds) {
      require(range.low >= 0 && range.low <= greatest_value);
      least_.push_back(range.low);
    }
    return true;
  }

  void read_way(const Way& way) {
    require(++ways_ <= most_ways);
    TermReader reader(module_, way.variables, budget_);
    std::vector<Condition> guards = declared_ranges(way.variables, coordinates());
    try {
      for (const ExprPtr& guard : way.guards) {
        guards.push_back(reader.read_condition(guard));
        if (guards.back().is_false()) return;
      }
      std::vector<Linear> target;
      for (const ExprPtr& part : way.target->args) target.push_back(reader.read_term(part));
      if (way.target->op == Op::Heaps) {
        add_split(reader, all_of(guards), target);
      } else if (coordinates() == 1 && reader.variables() == 1 && target[0].factors.size() > 1) {
        add_rounded_division(reader, all_of(guards), target[0]);
      } else if (coordinates() != 1 || !add_exact_division(reader, all_of(guards), target[0])) {
        add_slide(read_slide(reader, all_of(guards), target, least_, shape_.last, budget_));
      }
    } catch (const Unfit&) {
      // The guards read so far are defined everywhere, and they guard all the rest.
      read_each_value(way, all_of(std::move(guards)));
    }
  }

  void read_each_value(const Way& way, const Condition& guard) {
    std::vector<Interval> bounds(way.variables.size());
    if (!narrow(guard, bounds)) return;
    for (std::size_t slot = coordinates(); slot < bounds.size(); ++slot) {
      const Interval range = bounds[slot];
      if (!range.is_bounded() || range.high - range.low >= most_parameter_values) continue;
      for (std::int64_t value = range.low; value <= range.high; ++value) read_way(with_value(way, slot, value));
      return;
    }
    throw Unfit();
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
  void add_rounded_division(TermReader& reader, const Condition& guard, const Linear& target) {
    const std::size_t slot = target.factors.size() - 1;
    const std::int64_t sign = target.factors[slot];
    const ExprPtr quotient = reader.opaque(slot);
    require((quotient->op == Op::FloorDivide || quotient->op == Op::CeilDivide) && std::abs(sign) == 1);
    const std::int64_t divisor = reader.read_term(quotient->args[1]).constant;
    const bool rounds_up = (quotient->op == Op::CeilDivide) == (sign > 0);
    const Linear dividend = reader.read_term(quotient->args[0]) * sign +
                            (target - Linear::slot(slot) * sign) * divisor + (rounds_up ? divisor - 1 : 0);
    require(!reader.mentions_opaque(guard));
    add_division(guard, dividend, divisor);
  }

  /// A parameter that an equation ties to the heap, as in `move third(k) where n == 3 * k: k`. False if there is none.
  bool add_exact_division(const TermReader& reader, const Condition& guard, const Linear& target) {
    std::vector<Condition> parts = conjuncts(guard);
    const auto equation = std::find_if(parts.begin(), parts.end(), [](const Condition& part) {
      return part.kind == Condition::Kind::Member && part.members == Point{0} && part.term.factors.size() == 2 &&
             std::abs(part.term.factors[0]) == 1;
    });
    if (reader.variables() != 2 || reader.slots() != 2 || equation == parts.end()) return false;

    const Linear zero = equation->term * equation->term.factors[0];
    const std::int64_t divisor = -zero.factors[1];
    require(divisor >= 2);
    const Linear dividend = Linear::slot(0) + zero.constant;
    const auto times_divisor = [&](const Linear& term) {
      return (term - Linear::slot(1) * term.factor(1)) * divisor + dividend * term.factor(1);
    };
    *equation = residue_between(dividend, divisor, 0, 0);
    for (Condition& part : parts) {
      if (!part.mentions(1)) continue;
      require(part.kind == Condition::Kind::NotNegative);
      part = not_negative(times_divisor(part.term));
    }
    add_division(all_of(std::move(parts)), times_divisor(target), divisor);
    return true;
  }

  void add_division(const Condition& guard, const Linear& dividend, std::int64_t divisor) {
    require(divisor >= 2 && dividend.factors == Point{1});
    require(dividend.constant / divisor <= greatest_addend);

    // From this n on the quotient is smaller than n.
    const std::int64_t first_falling = dividend.constant / (divisor - 1) + 1;
    const Condition is_legal = all_of({shape_.position, shape_.goes_on, guard});
    for (std::int64_t n = 0; n < first_falling && n <= shape_.last[0]; ++n) {
      require(!is_legal.holds({n}) || !shape_.position.holds({round_down(n + dividend.constant, divisor)}));
    }
    shape_.divisions.push_back({guard, dividend.constant, divisor});
  }

  void add_split(const TermReader& reader, const Condition& guard, const std::vector<Linear>& heaps) {
    require(reader.variables() == 2 && heaps.size() == 2 && !reader.mentions_opaque(guard));
    const Linear sum = heaps[0] + heaps[1];
    const std::int64_t sign = heaps[0].factor(1);
    require(sum.factors == Point{1} && sum.constant <= 0 && heaps[0].factors.size() == 2 && std::abs(sign) == 1);

    // From here on slot 1 is the first heap itself, and then the smaller of the two.
    const Linear heap = Linear::slot(1);
    const Linear parameter = (heap - (heaps[0] - heap * sign)) * sign;
    const Condition by_first = substitute(guard, {Linear::slot(0), parameter});
    const Condition by_second = substitute(by_first, {Linear::slot(0), sum - heap});
    shape_.splits.push_back({all_of({substitute(shape_.position, {heap}), substitute(shape_.position, {sum - heap}),
                                     any_of({by_first, by_second})}),
                             -sum.constant});
  }

  const Module& module_;
  Budget& budget_;
  Shape shape_;
  Point least_;  // No position has a smaller coordinate.
  std::size_t ways_ = 0;
};

/// Whether whatever lies between two positions, coordinate by coordinate, is a position too.
bool has_no_holes(const Condition& position) {
  const std::vector<Condition> parts = conjuncts(position);
  return std::all_of(parts.begin(), parts.end(), [](const Condition& part) {
    return part.kind == Condition::Kind::NotNegative && (part.term.never_falls() || (part.term * -1).never_falls());
  });
}

Condition can_slide(const Shape& shape, const Slide& slide, bool is_solid) {
  require(is_solid || slide.periods.empty());
  std::vector<Point> tried;
  std::vector<Condition> targets;
  for (const Point& offset : slide.offsets) {
    // Without holes, a longer slide lands on a position only if a shorter one does.
    const auto is_shorter = [&](const Point& other) { return fits(other, offset); };
    if (is_solid && std::any_of(tried.begin(), tried.end(), is_shorter)) continue;
    require(tried.size() < most_ways);
    tried.push_back(offset);
    std::vector<Linear> target;
    for (std::size_t i = 0; i < offset.size(); ++i) target.push_back(Linear::slot(i) + -offset[i]);
    targets.push_back(substitute(shape.position, target));
  }
  return all_of({slide.guard, any_of(std::move(targets))});
}

Condition can_divide(const Shape& shape, const Division& division, bool is_solid) {
  std::vector<Interval> bounds(1);
  require(is_solid && narrow(shape.position, bounds));
  const Linear dividend = Linear::slot(0) + division.addend;
  std::vector<Condition> parts = {division.guard,
                                  not_negative(dividend - Linear::number(bounds[0].low) * division.divisor)};
  if (bounds[0].is_bounded()) {
    parts.push_back(not_negative(Linear::number(bounds[0].high + 1) * division.divisor - dividend + -1));
  }
  return all_of(std::move(parts));
}

}  // namespace

Shape read_shape(const Module& module, const Game& game, const Point& last, Budget& budget) {
  return ShapeReader(module, budget).read(game, last);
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

}  // namespace gameproof::evaluator::tables
