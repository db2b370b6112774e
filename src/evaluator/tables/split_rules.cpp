// Each way through a move is first made linear: defs are unfolded, and a parameter with few values is tried value by
// value. Then parameters are solved for, or tried likewise, until at most one is left.
#include "evaluator/tables/split_rules.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/comprehension.hpp"
#include "core/vectors.hpp"
#include "evaluator/rules/choice.hpp"
#include "evaluator/tables/slide_reader.hpp"
#include "evaluator/tables/term_reader.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t most_ways = 2048;
constexpr std::size_t most_nodes = 200'000;
constexpr Work work_per_way = 2000;
constexpr Work work_per_node = 40;
constexpr Word most_tried_values = 256;
/// A last parameter with more values than this stays a parameter.
constexpr Word few_values = 16;

/// One branch of a move. The variables are the heap, then the parameters.
struct Way {
  std::vector<Variable> variables;
  Exprs guards;
  Exprs pieces;  // Of the target: heaps, and lists of heaps.
};

/// The same in linear terms.
struct LinearWay {
  Condition allows;
  std::vector<WordLinear> heaps;
  std::size_t slots = 1;
};

Way with_value(const Way& way, std::size_t slot, Word value) {
  Way fixed{.variables = way.variables};
  fixed.variables.erase(fixed.variables.begin() + static_cast<std::ptrdiff_t>(slot));
  Exprs values = make_variables(fixed.variables);
  values.insert(values.begin() + static_cast<std::ptrdiff_t>(slot), make_number(value));
  const auto fix = [&](const ExprPtr& expr) { return gameproof::substitute(expr, values, fixed.variables.size()); };
  fixed.guards = mapped(way.guards, fix);
  fixed.pieces = mapped(way.pieces, fix);
  return fixed;
}

std::vector<Condition> parameter_signs(const Way& way) {
  std::vector<Condition> signs;
  for (std::size_t slot = 1; slot < way.variables.size(); ++slot) {
    if (!way.variables[slot].is_signed) signs.push_back(not_negative(WordLinear::slot(slot)));
  }
  return signs;
}

std::vector<WordLinear> first_slots(std::size_t count) {
  std::vector<WordLinear> slots;
  for (std::size_t slot = 0; slot < count; ++slot) slots.push_back(WordLinear::slot(slot));
  return slots;
}

LinearWay with_terms(const LinearWay& way, const std::vector<WordLinear>& terms, std::size_t slots) {
  const auto change = [&](const WordLinear& heap) { return substitute(heap, terms); };
  return {substitute(way.allows, terms), mapped(way.heaps, change), slots};
}

/// A parameter gives way to a term in the other slots.
LinearWay without_slot(const LinearWay& way, std::size_t slot, const WordLinear& term) {
  std::vector<WordLinear> terms = first_slots(way.slots - 1);
  terms.insert(terms.begin() + static_cast<std::ptrdiff_t>(slot), WordLinear());
  terms[slot] = substitute(term, terms);
  return with_terms(way, terms, way.slots - 1);
}

/// A parameter that can be solved for in integers; 0 if there is none.
std::size_t unit_parameter(const WordLinear& term) {
  for (std::size_t slot = term.factors.size(); slot-- > 1;) {
    if (std::abs(term.factors[slot]) == 1) return slot;
  }
  return 0;
}

/// The value of that slot at which `term` equals `value`.
WordLinear solve(const WordLinear& term, std::size_t slot, const WordLinear& value) {
  const Word sign = term.factor(slot);
  return (value - (term - WordLinear::slot(slot) * sign)) * sign;
}

/// The parameter with the fewest values, if it has at most `most`; otherwise 0.
std::size_t narrowest_parameter(const std::vector<WordRange>& bounds, Word most) {
  std::size_t found = 0;
  for (std::size_t slot = 1; slot < bounds.size(); ++slot) {
    if (!bounds[slot].is_bounded() || bounds[slot].high - bounds[slot].low >= most) continue;
    found = slot;
    most = bounds[slot].high - bounds[slot].low;
  }
  return found;
}

WordLinear removed_by(const LinearWay& way) {
  return WordLinear::slot(0) - std::accumulate(way.heaps.begin(), way.heaps.end(), WordLinear());
}

/// Whether compiled code may list its options, without that being all the work.
bool suits_listing(const Route& route) {
  const std::vector<Variable>& parameters = route.conditions.variables;
  if (route.target->op == Op::Tuple) return !has_list(parameters);
  return route.target->op == Op::Heaps && parameters.empty();
}

class SplitReader {
 public:
  SplitReader(Interpreter& interpreter, GameId game)
      : interpreter_(interpreter), game_(interpreter.module.games[game]), source_(interpreter.rulebook.rules(game)) {}

  SplitRules read(Word last) {
    read_positions();
    for (std::size_t route = 0; route < source_.routes.size(); ++route) read_route(route, last);
    return std::move(rules_);
  }

 private:
  void read_positions() {
    TermReader reader(interpreter_, game_.variables);
    playing_ = extend({}, 0, game_.variables);
    rules_.position = read_guard(source_.position, reader, playing_);
    rules_.goes_on = read_guard(source_.goes_on, reader, playing_);
    require(!reader.mentions_opaque(rules_.position), "the game's `where` is not linear");
    require(!reader.mentions_opaque(rules_.goes_on), "an ending is not linear");
    std::vector<WordRange> bounds(1);
    require(!narrow(rules_.position, bounds) || bounds[0].low >= 0, "a heap may be negative");
    rules_.heaps = bounds[0];
  }

  void read_route(std::size_t index, Word last) {
    const Route& route = source_.routes[index];
    const Way way = {concatenated(game_.variables, route.conditions.variables),
                     gameproof::conjuncts(make(Op::And, route.guards)), route.target->args};
    const SplitRules before = rules_;
    ways_ = 0;
    nodes_ = 0;
    try {
      require(!has_list(way.variables), "a parameter is a list");
      read_way(way);
      if (std::ranges::none_of(std::span(rules_.moves).subspan(before.moves.size()), &LinearMove::has_parameter))
        return;
    } catch (const Unfit& unfit) {
      if (!suits_listing(route)) throw Unfit("move `" + game_.moves[route.move].name + "`: " + unfit.what());
      rules_ = before;
      rules_.other_routes.push_back(index);
    }
    if (route.target->op != Op::Tuple) return;
    if (std::optional<Subtraction> quicker = read_subtraction(way, last)) {
      rules_ = before;
      rules_.subtractions.push_back(std::move(*quicker));
    }
  }

  std::optional<Subtraction> read_subtraction(const Way& way, Word last) {
    const auto is_bound = [](const Condition& part) { return part.kind == Condition::Kind::NotNegative; };
    if (rules_.heaps.low < 0 || !std::ranges::all_of(conjuncts(rules_.position), is_bound)) return std::nullopt;
    try {
      TermReader reader(interpreter_, way.variables);
      std::vector<Condition> guards = parameter_signs(way);
      for (const ExprPtr& guard : way.guards) guards.push_back(reader.read_condition(guard));
      const WordLinear target = reader.read_term(way.pieces[0]);
      const Shape heaps = {.last = {last}, .position = rules_.position};
      const Slide slide =
          read_slide(reader, all_of(std::move(guards)), {target}, heaps, {rules_.heaps.low}, *interpreter_.budget);
      require(slide.periods.size() <= 1);
      Subtraction subtraction = {.guard = slide.guard};
      for (const Point& offset : slide.offsets) subtraction.amounts.push_back(static_cast<std::uint32_t>(offset[0]));
      std::ranges::sort(subtraction.amounts);
      if (!slide.periods.empty()) subtraction.period = slide.periods[0][0];
      return subtraction;
    } catch (const Unfit&) {
      return std::nullopt;
    }
  }

  void count_way() {
    require(++ways_ <= most_ways, "its parameters have too many values");
    interpreter_.spend(work_per_way);
  }

  void count_node() {
    require(++nodes_ <= most_nodes);
    interpreter_.spend(work_per_node);
  }

  /// With the value of each closed term that has one, such as a call with a parameter that is fixed.
  ExprPtr fold(const ExprPtr& expr, std::size_t scope) {
    count_node();
    if (is_literal(expr) || expr->op == Op::Variable) return expr;
    if (expr->type != Type::Position && !mentions_slots(*expr, 0, scope)) {
      const Override without_oracle(interpreter_.oracle, nullptr);
      const std::optional<Integer> value = interpreter_.walker.speculate(expr, Values(scope));
      if (value) return expr->type == Type::Truth ? make_truth(value->sign() != 0) : make_literal(*value);
    }
    if (!expr->bound.empty()) return expr;
    return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return fold(arg, scope); }));
  }

  /// Without calls. It has the same value wherever `expr` is defined.
  ExprPtr unfold(const ExprPtr& expr, std::size_t scope) {
    count_node();
    if (expr->args.empty() || !expr->bound.empty()) return expr;
    const Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return unfold(arg, scope); });
    const ExprPtr whole = with_arguments(*expr, args);
    const ExprPtr body = expr->op == Op::Legal ? nullptr : interpreter_.simplifier.expansion(*whole);
    return body ? unfold(fold(gameproof::substitute(body, spread_arguments(*whole), scope), scope), scope) : whole;
  }

  /// Unfolded and simplified. Throws Unfit unless it is defined throughout the box.
  ExprPtr defined_within(const ExprPtr& expr, const Box& box) {
    const ExprPtr tidy = interpreter_.simplifier.simplify(fold(expr, box.size()));
    require(!interpreter_.symbolic.estimate(tidy, box).may_be_undefined, "a term may be undefined");
    return interpreter_.simplifier.simplify(unfold(tidy, box.size()));
  }

  /// Narrows the box to where the guard may hold.
  Condition read_guard(const ExprPtr& guard, TermReader& reader, Box& box) {
    const ExprPtr tidy = defined_within(guard, box);
    Condition condition = reader.read_condition(tidy);
    interpreter_.symbolic.assume_if_possible(tidy, true, box);
    return condition;
  }

  void read_way(const Way& way) {
    count_way();
    TermReader reader(interpreter_, way.variables);
    Box box = extend(playing_, 1, {way.variables.begin() + 1, way.variables.end()});
    std::vector<Condition> guards = parameter_signs(way);
    std::vector<LinearWay> branches;
    try {
      for (const ExprPtr& guard : way.guards) {
        guards.push_back(read_guard(guard, reader, box));
        if (guards.back().is_false()) return;
      }
      branches = {{.allows = all_of(guards), .slots = way.variables.size()}};
      for (const ExprPtr& piece : way.pieces) add_heaps(defined_within(piece, box), reader, branches);
      for (const LinearWay& branch : branches)
        require(!reader.mentions_opaque(branch.allows), "a condition is not linear");
    } catch (const Unfit&) {
      // The guards read so far are defined, and they guard all the rest.
      if (read_each_value(way, all_of(std::move(guards)))) return;
      throw;
    }
    for (const LinearWay& branch : branches) reduce(branch);
  }

  /// False if no parameter has few values.
  bool read_each_value(const Way& way, const Condition& guard) {
    std::vector<WordRange> bounds(way.variables.size());
    if (!narrow(guard, bounds)) return true;
    const std::size_t slot = narrowest_parameter(bounds, most_tried_values);
    if (slot == 0) return false;
    for (Word value = bounds[slot].low; value <= bounds[slot].high; ++value) read_way(with_value(way, slot, value));
    return true;
  }

  /// Each branch gains the heaps of this piece of the target. A choice doubles the branches.
  void add_heaps(const ExprPtr& piece, TermReader& reader, std::vector<LinearWay>& branches) {
    if (piece->op == Op::List || piece->op == Op::Concat) {
      for (const ExprPtr& part : piece->args) add_heaps(part, reader, branches);
    } else if (is_written_comprehension(*piece)) {
      const Exprs parts = pieces_of_comprehension(*piece, make_variables(std::vector<Variable>(reader.variables())));
      for (const ExprPtr& part : parts) add_heaps(part, reader, branches);
    } else if (const std::optional<Choice> choice = outermost_choice(piece, true)) {
      const Condition test = reader.read_condition(choice->test);
      require(branches.size() <= few_values);
      std::vector<LinearWay> others = branches;
      for (LinearWay& branch : branches) branch.allows = all_of({branch.allows, test});
      for (LinearWay& branch : others) branch.allows = all_of({branch.allows, negation(test)});
      add_heaps(choice->then, reader, branches);
      add_heaps(choice->otherwise, reader, others);
      branches.insert(branches.end(), others.begin(), others.end());
    } else {
      require(piece->type != Type::List, "its list of heaps is not written out");
      const WordLinear heap = reader.read_term(piece);
      require(heap.factors.size() <= reader.variables(), "a heap that it leaves is not linear");
      for (LinearWay& branch : branches) {
        branch.heaps.push_back(heap);
        branch.allows = all_of({branch.allows, substitute(rules_.position, {heap})});
      }
    }
  }

  void reduce(LinearWay way) {
    if (way.allows.is_false()) return;
    count_way();
    for (const Condition& part : conjuncts(way.allows)) {
      const std::size_t slot = unit_parameter(part.term);
      if (part.kind != Condition::Kind::Member || part.members.size() != 1 || slot == 0) continue;
      return reduce(without_slot(way, slot, solve(part.term, slot, WordLinear::number(part.members[0]))));
    }
    if (reduce_each_value(way)) return;

    // As in `a + b in n - 2..n - 1`, what is removed may have few values although no parameter has.
    const WordLinear removed = removed_by(way);
    if (const std::size_t slot = unit_parameter(removed); slot != 0) {
      std::vector<WordLinear> terms = first_slots(way.slots);
      terms[slot] = solve(removed, slot, WordLinear::slot(slot));
      way = with_terms(way, terms, way.slots);
      if (reduce_each_value(way)) return;
    }
    require(way.slots <= 2, "two of its parameters have many values");
    add(way);
  }

  /// False if no parameter has few values.
  bool reduce_each_value(const LinearWay& way) {
    std::vector<WordRange> bounds(way.slots);
    if (!narrow(way.allows, bounds)) return true;
    const std::size_t slot = narrowest_parameter(bounds, way.slots > 2 ? most_tried_values : few_values);
    if (slot == 0) return false;
    for (Word value = bounds[slot].low; value <= bounds[slot].high; ++value) {
      reduce(without_slot(way, slot, WordLinear::number(value)));
    }
    return true;
  }

  void add(const LinearWay& way) {
    const WordLinear removed = removed_by(way);
    const bool is_pair = way.heaps.size() == 2 && unit_parameter(way.heaps[0]) == 1;
    if (!is_pair || !removed.is_constant() || removed.constant < 0) {
      rules_.moves.push_back({way.allows, way.heaps, way.slots == 2});
      return;
    }
    // From here on slot 1 is the first heap itself, and then the smaller of the two.
    const WordLinear whole = WordLinear::slot(0);
    const WordLinear heap = WordLinear::slot(1);
    std::vector<Condition> guards;
    std::vector<Condition> limits;
    for (Condition& part : conjuncts(substitute(way.allows, {whole, solve(way.heaps[0], 1, heap)}))) {
      (part.mentions(1) ? limits : guards).push_back(std::move(part));
    }
    const Condition by_first = all_of(std::move(limits));
    const Condition by_second = substitute(by_first, {whole, whole - removed - heap});
    rules_.splits.push_back({all_of(std::move(guards)), any_of({by_first, by_second}), removed.constant});
  }

  Interpreter& interpreter_;
  const Game& game_;
  const Rules& source_;
  SplitRules rules_;
  Box playing_;  // Holds each position that meets no ending.
  std::size_t ways_ = 0;
  std::size_t nodes_ = 0;
};

}  // namespace

SplitRules read_split_rules(Interpreter& interpreter, GameId game, Word last) {
  const Game& source = interpreter.module.games[game];
  require(!has_scores(source) || interpreter.rulebook.is_well_formed(game), "a score may be undefined");
  return SplitReader(interpreter, game).read(last);
}

}  // namespace gameproof::evaluator::tables
