// Compiles each branch of each move to a relation between its source and what it leaves. The relation is kept as a
// list of conjuncts, so that each track can be projected away as early as possible.
#include "automata/games/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "automata/logic/estimator.hpp"
#include "automata/logic/linear_cases.hpp"
#include "automata/logic/unknowns.hpp"
#include "core/trace.hpp"

namespace gameproof::automata {
namespace {

/// Whether a condition reads `x >= 2`, `0 < x` or the like.
bool keeps_natural(const Expr& condition, std::size_t slot) {
  if (!is_comparison(condition.op) || condition.op == Op::NotEqual) return false;
  const bool is_rising = condition.op == Op::Less || condition.op == Op::LessEqual;
  const Expr& greater = *condition.args[is_rising ? 1 : 0];
  const Expr& smaller = *condition.args[is_rising ? 0 : 1];
  return greater.op == Op::Variable && greater.index == slot && smaller.op == Op::Number && smaller.value >= 0;
}

/// An `int` takes two tracks. One that its `where` keeps from being negative needs only one.
std::vector<Variable> narrowed(const Head& head, std::size_t first_slot) {
  std::vector<Variable> variables = head.variables;
  for (const ExprPtr& condition : conjuncts(head.where)) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
      if (keeps_natural(*condition, first_slot + i)) variables[i].is_signed = false;
    }
  }
  return variables;
}

class StepCompiler {
 public:
  /// With a precision, what lies outside the logic is estimated.
  StepCompiler(Rules& rules, const std::vector<Variable>& coordinates, bool holds_powers, std::optional<int> precision)
      : rules_(rules), compiler_(rules.theory(), holds_powers), coordinates_(coordinates) {
    if (precision) estimator_.emplace(rules.theory(), compiler_, *precision);
    compiler_.declare(coordinates, {}, environment_);
    scope().new_track();
    scope().new_track();
  }

  /// Empty if the branch is never taken. `score` may be null.
  std::optional<Step> run(const Move& move, const Branch& branch, const ExprPtr& score, const Dfa& movers) {
    guard_.assume(movers);
    Exprs uses = {move.where, move.target};
    if (score) uses.push_back(score);
    for (const Variable& variable : narrowed(move, coordinates_.size())) {
      unsolved_.emplace_back(compiler_.declare({variable}, uses, environment_));
    }
    const std::vector<std::optional<Signature>> declared = unsolved_;
    for (std::size_t i = 0; i < branch.target->args.size(); ++i) {
      solve_for_a_parameter(*branch.target->args[i], coordinates_[i % coordinates_.size()]);
    }
    for (std::size_t i = 0; i < declared.size(); ++i) add_parameter(i, declared[i].value().slots()[0]);

    Exprs conditions = conjuncts(move.where);
    conditions.insert(conditions.end(), branch.guards.begin(), branch.guards.end());
    const bool has_many_digits = algebra_.numeration().p >= 2;
    for (ExprPtr& condition : conditions) {
      if (has_many_digits && !estimator_) condition = in_linear_cases(condition, rules_.theory().module);
      if (!require(*condition, environment_)) return std::nullopt;
    }
    Terms target;
    for (const ExprPtr& coordinate : branch.target->args) {
      target.push_back(target_term(coordinate, coordinates_[target.size() % coordinates_.size()]));
    }
    require(compiler_.operators().defined(target));
    for (const Linears& part : rules_.coordinates().parts_of(values_of(target))) add_part(part);
    if (score) add_gain(*score);
    return finished();
  }

 private:
  Scope& scope() { return compiler_.scope(); }

  bool require(const Dfa& set) {
    if (!set->is_always(yes)) step_.conditions.push_back(set);
    guard_.assume(set);
    return set->can_give(yes);
  }

  bool require(const Expr& condition, const Environment& environment) {
    if (!estimator_) return require(algebra_.where(compiler_.truth(condition, environment), yes));
    const Estimate estimate = estimator_->estimate(condition, environment);
    if (algebra_.is_empty(algebra_.both(estimate.may_hold, estimate.may_fail))) return require(estimate.may_hold);
    step_.doubts[step_.conditions.size()] = estimate.surely_holds(algebra_);
    step_.conditions.push_back(estimate.may_hold);
    guard_.assume(estimate.may_hold);
    return true;
  }

  /// One that must be estimated becomes a new variable, with the condition that it equals the term.
  Term target_term(const ExprPtr& term, const Variable& coordinate) {
    const auto compile = [&] { return compiler_.term(*term, environment_); };
    if (!estimator_) return compile();
    if (std::optional<Term> exact = if_expressible(compile)) return *exact;
    const std::size_t slot = environment_.size();
    Environment wider = environment_;
    require(compiler_.declare({coordinate}, {}, wider).domain());
    require(*make(Op::Equal, {make_variable(slot, coordinate.name), deepen(term, slot, 1)}), wider);
    return compiler_.operators().total(wider.back());
  }

  std::optional<Linear> linear_form(const Expr& expr) {
    const bool is_constant = expr.op == Op::Call && rules_.theory().module.definitions[expr.index].is_const;
    if (expr.op == Op::Number || expr.op == Op::Variable || is_constant)
      return compiler_.term(expr, environment_).value;
    if (expr.op != Op::Add && expr.op != Op::Negate && expr.op != Op::Multiply) return std::nullopt;
    Linears forms;
    for (const ExprPtr& arg : expr.args) {
      const std::optional<Linear> form = linear_form(*arg);
      if (!form) return std::nullopt;
      forms.push_back(*form);
    }
    if (expr.op == Op::Multiply && std::ranges::count(forms, false, &Linear::is_constant) > 1) return std::nullopt;
    Operators& operators = compiler_.operators();
    return operators.integer(expr.op, mapped(forms, [&](const Linear& form) { return operators.total(form); })).value;
  }

  /// With the target `n - k`, the new coordinate m gets a track and k is `n - m`: one track fewer to project.
  void solve_for_a_parameter(const Expr& target, const Variable& coordinate) {
    const std::optional<Linear> form = linear_form(target);
    // An exponent's own value is on no track, so a parameter that was solved in terms of it could not be read back.
    if (!form || scope().has_counter(*form)) return;
    for (std::optional<Signature>& parameter : unsolved_) {
      if (!parameter || parameter->has_exponent()) continue;
      const Slot slot = parameter->slots()[0];
      const Integer sign = form->coefficient(slot.track);
      if (abs(sign) != 1) continue;
      Environment fresh;
      require(compiler_.declare({coordinate}, {}, fresh).domain());
      const Linear solved = sign * (fresh[0] - (*form - sign * slot.linear()));
      for (Linear& value : environment_) value = value + value.coefficient(slot.track) * (solved - slot.linear());
      parameter.reset();
      return;
    }
  }

  void add_parameter(std::size_t index, const Slot& slot) {
    const Linear& value = environment_[coordinates_.size() + index];
    step_.parameters.push_back({slot.exponent ? on_track(slot.track) : value, slot.exponent});
    if (const std::optional<Signature>& open = unsolved_[index]) {
      require(open->domain());
    } else if (!slot.is_signed) {
      require(scope().is_natural(value));
    }
  }

  void add_part(const Linears& position) {
    const auto track_for = [&](const Linear& value) { return scope().track_for(value, step_.conditions); };
    step_.parts.push_back(mapped(rules_.coordinates().spread(position, scope()), track_for));
  }

  /// A factor costs a state for each carry, so `100 * k` is better as a table, if the move keeps k small.
  Linear without_large_factor(const Linear& sum) {
    constexpr int greatest_factor = 4;
    Integer factor = 0;
    for (const Linear::Part& part : sum.parts) factor = gcd(factor, part.coefficient);
    if (factor <= greatest_factor) return sum;
    Linear quotient = {.parts = sum.parts};
    for (Linear::Part& part : quotient.parts) part.coefficient = floor_divide(part.coefficient, factor);
    const std::optional<Table> table = scope().bounded_table(quotient);
    if (!table) return sum;
    const auto restored = [&](const Integer& value) { return factor * value + sum.constant; };
    return scope().tabulated(map_table(*table, restored, algebra_));
  }

  /// It is defined wherever the move is legal, since the game is well-formed.
  void add_gain(const Expr& score) {
    for (const Tracks& part : step_.parts) guard_.assume(algebra_.place(rules_.positions(), part));
    const Linear gain = without_large_factor(compiler_.term(score, environment_).value);
    step_.gain = number(gain.constant);
    for (const Linear::Part& part : gain.parts) {
      step_.gain = step_.gain + part.coefficient * on_track(scope().track_for(on_track(part.track), step_.conditions));
    }
  }

  Step finished() {
    std::set<Track> read;
    for (const Dfa& condition : step_.conditions) read.insert(condition->tracks.begin(), condition->tracks.end());
    for (const auto& [place, sure] : step_.doubts) read.insert(sure->tracks.begin(), sure->tracks.end());
    for (const Tracks& part : step_.parts) read.insert(part.begin(), part.end());
    for (const Track track : step_.gain.tracks()) read.insert(track);
    step_.hidden.assign(read.upper_bound(rules_.value_track()), read.end());
    step_.first_unused = scope().track_count();
    return std::move(step_);
  }

  Rules& rules_;
  Algebra& algebra_ = rules_.theory().algebra;
  Compiler compiler_;
  Scope::Guard guard_{compiler_.scope()};
  std::optional<Estimator> estimator_;
  const std::vector<Variable>& coordinates_;
  Environment environment_;
  std::vector<std::optional<Signature>> unsolved_;  // By parameter.
  Step step_;
};

/// An exponent is first held as a power. If it is also used otherwise, it may yet be bounded.
template <typename Compile>
auto with_or_without_powers(const Compile& compile) {
  try {
    return compile(true);
  } catch (const Unsupported& first) {
    try {
      return compile(false);
    } catch (const Unsupported&) {
      throw Unsupported(first);
    }
  }
}

}  // namespace

Rules::Rules(Theory& theory, GameId game)
    : theory_(theory), algebra_(theory.algebra), game_(theory.module.games[game]), variables_(narrowed(game_, 0)) {
  Compiler compiler(theory, true);
  Environment environment;
  coordinates_ = compiler.declare(variables_, {}, environment);
  positions_ = algebra_.both(coordinates_.domain(), algebra_.where(compiler.truth(*game_.where, environment), yes));
}

Dfa Rules::compile_endings(std::map<Outcome, Dfas>& ended) {
  Compiler compiler(theory_, true);
  Environment environment;
  compiler.declare(variables_, {}, environment);
  Dfa movers = positions_;
  for (const Ending& ending : game_.endings) {
    const Scope::Guard guard(compiler.scope(), movers);
    const Dfa rest = algebra_.minus(movers, compiler.truth(*ending.condition, environment));
    ended[outcome_at(game_, ending)].push_back(algebra_.minus(movers, rest));
    movers = rest;
  }
  return movers;
}

Rules& Rules::with_moves() {
  if (movers_) return *this;
  if (refusal_) throw Unsupported(*refusal_);
  const TraceStep traced(algebra_.budget(), fmt::format("compile the moves of `{}`", game_.name));
  std::map<Outcome, Dfas> ended;
  Dfa movers = compile_endings(ended);
  try {
    steps_ = compile_steps(movers, false);
  } catch (const Unsupported& refusal) {
    throw Unsupported(refusal_.emplace(refusal));
  }
  // Not later, when they are needed: a score may ask about another game, which only an inquiry can answer.
  try {
    scored_steps_ = has_scores(game_) ? compile_steps(movers, true) : steps_;
  } catch (const Unsupported& refusal) {
    refusal_of_scores_ = refusal;
  }
  ended_ = std::move(ended);
  movers_ = std::move(movers);
  return *this;
}

Rules Rules::with_possible_moves(int precision) const {
  GAMEPROOF_REQUIRE(has_moves_outside_logic());
  const TraceStep traced(algebra_.budget(), fmt::format("bound the moves of `{}`", game_.name));
  Rules wider = *this;
  wider.movers_ = wider.compile_endings(wider.ended_);
  wider.set_estimated_steps(wider.compile_steps(wider.movers_, false, precision));
  return wider;
}

Rules Rules::with_sure_moves() const {
  std::vector<Step> steps = steps_;
  for (Step& step : steps) {
    for (const auto& [place, sure] : std::exchange(step.doubts, {})) step.conditions[place] = sure;
  }
  Rules narrower = *this;
  narrower.set_estimated_steps(std::move(steps));
  return narrower;
}

void Rules::set_estimated_steps(std::vector<Step> steps) {
  steps_ = std::move(steps);
  scored_steps_ = steps_;
  if (has_scores(game_)) refusal_of_scores_.emplace("the gains of estimated moves are outside the logic of automata");
  refusal_.reset();
  dead_ends_ = nullptr;
  legal_.clear();
}

std::vector<Step> Rules::compile_steps(const Dfa& movers, bool has_gains, std::optional<int> precision) {
  std::vector<Step> steps;
  for (std::size_t index = 0; index < game_.moves.size(); ++index) {
    const Move& move = game_.moves[index];
    const ExprPtr score = has_gains ? move.score : nullptr;
    for (const Branch& branch : branches(move)) {
      try {
        std::optional<Step> step = with_or_without_powers([&](bool holds_powers) {
          return StepCompiler(*this, variables_, holds_powers, precision).run(move, branch, score, movers);
        });
        if (step) steps.emplace_back(std::move(*step)).move = index;
      } catch (const Unsupported& refusal) {
        const std::string reason = fmt::format("in the move `{}` of `{}`, {}", move.name, game_.name, refusal.what());
        throw Unsupported(reason, refusal.wanted, refusal.limit);
      }
    }
  }
  std::ranges::stable_sort(steps, {}, [](const Step& step) { return step.hidden.size(); });
  return steps;
}

const std::vector<Step>& Rules::scored_steps() {
  with_moves();
  if (refusal_of_scores_) throw Unsupported(*refusal_of_scores_);
  return scored_steps_;
}

Dfas Rules::into(const Step& step, const Dfa& to) const {
  Dfas sets = step.conditions;
  for (const Tracks& part : step.parts) sets.push_back(algebra_.place(to, part));
  return sets;
}

Dfa Rules::has_option(const Dfa& from, const Dfa& to) {
  const Dfa sources = algebra_.both(from, movers());
  Dfa without = sources;
  for (const Step& step : steps()) {
    if (algebra_.is_empty(without)) break;
    without = algebra_.minus(without, algebra_.exists(step.hidden, into(step, to)));
  }
  return algebra_.minus(sources, without);
}

const Dfa& Rules::dead_ends() {
  if (!dead_ends_) dead_ends_ = algebra_.minus(positions_, has_option(positions_, positions_));
  return dead_ends_;
}

Dfa Rules::ends_in(Outcome outcome) {
  with_moves();
  Dfas ends = ended_[outcome];
  if (outcome == outcome_without_move(game_)) ends.push_back(algebra_.both(movers_, dead_ends()));
  return algebra_.any(std::move(ends));
}

const Dfa& Rules::legal(std::size_t parts) {
  if (const auto known = legal_.find(parts); known != legal_.end()) return known->second;
  const Track width = value_track();
  const Dfa is_same = theory_.atoms.sum_equals({1, -1}, 0);
  Dfas ways;
  for (const Step& step : steps()) {
    if (step.parts.size() != parts) continue;
    Dfas sets = into(step, positions_);
    Track copy = step.first_unused;
    for (const Tracks& part : step.parts) {
      for (const Track track : part) sets.push_back(algebra_.place(is_same, {track, copy++}));
    }
    const Dfa way = algebra_.exists(step.hidden, std::move(sets));
    Tracks order = consecutive_tracks(parts);
    do {
      const auto image = [&](Track track) {
        if (track < width) return track;
        return width * (1 + order[(track - step.first_unused) / width]) + (track - step.first_unused) % width;
      };
      algebra_.budget().spend(100);
      ways.push_back(rename_tracks(way, image, algebra_.budget()));
    } while (std::ranges::next_permutation(order).found);
  }
  return legal_[parts] = algebra_.both(movers(), algebra_.any(std::move(ways)));
}

}  // namespace gameproof::automata
