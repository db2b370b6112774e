// Splits each rule into cases that are conjunctions of linear constraints, and solves those for the parameters.
#include "discovery/rays/linear_moves.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_parameters = 4;
constexpr std::size_t most_cases = 128;
constexpr std::int64_t greatest_number = 10'000;
constexpr int most_nested_calls = 4;
constexpr Work case_work = 100;

// The places in a form: the coordinates and the parameters by their slots, then the option, then the constant.
constexpr std::size_t first_parameter = 2;
constexpr std::size_t option_place = first_parameter + most_parameters;
constexpr std::size_t constant_place = option_place + 2;
using Form = std::array<std::int64_t, constant_place + 1>;

/// The rules cannot be read so. It never leaves this file.
class NotLinear : public std::exception {};

void require(bool is_linear) {
  if (!is_linear) throw NotLinear();
}

Form unit(std::size_t place, std::int64_t factor = 1) {
  Form form{};
  form[place] = factor;
  return form;
}

Form combined(std::int64_t factor, Form form, std::int64_t other_factor, const Form& other) {
  for (std::size_t i = 0; i < form.size(); ++i) {
    form[i] = factor * form[i] + other_factor * other[i];
    require(std::abs(form[i]) <= greatest_number);
  }
  return form;
}

bool is_constant(const Form& form) { return form == unit(constant_place, form[constant_place]); }

std::int64_t small_number(const Expr& expr) {
  require(expr.op == Op::Number && abs(expr.value) <= greatest_number);
  return expr.value.small();
}

struct Constraint {
  enum class Kind : std::uint8_t { NotNegative, Zero, Multiple };
  Kind kind = Kind::NotNegative;
  Form form{};
  std::int64_t modulus = 0;

  bool is_plainly_false() const {
    if (!is_constant(form)) return false;
    const std::int64_t value = form[constant_place];
    if (kind == Kind::Multiple) return value % modulus != 0;
    return kind == Kind::Zero ? value != 0 : value < 0;
  }
  /// Whether both bound one term, from opposite sides, and leave it no value.
  bool plainly_excludes(const Constraint& other) const {
    if (kind == Kind::Multiple || other.kind == Kind::Multiple) return false;
    const auto is_below_zero = [&](std::int64_t sign) {
      return Constraint{Kind::NotNegative, combined(1, form, sign, other.form)}.is_plainly_false();
    };
    return is_below_zero(1) || (other.kind == Kind::Zero && is_below_zero(-1));
  }
};

/// Where the constraints hold, a term has this value. The cases of a formula are those where it holds.
struct Case {
  std::vector<Constraint> constraints;
  Form value{};
};
using Cases = std::vector<Case>;

bool plainly_exclusive(const Case& one, const Case& other) {
  for (const Constraint& first : one.constraints) {
    for (const Constraint& second : other.constraints) {
      if (first.plainly_excludes(second) || second.plainly_excludes(first)) return true;
    }
  }
  return false;
}

class RuleReader {
 public:
  RuleReader(const Module& module, Budget& budget) : module_(module), budget_(budget) {}

  /// The cases in which `expr` has the `wanted` truth value.
  Cases formula(const ExprPtr& expr, bool wanted = true) {
    const Exprs& args = expr->args;
    const Op op = expr->op;
    budget_.spend(case_work);
    if (op == Op::Truth) return is_true(*expr) == wanted ? Cases(1) : Cases();
    if (op == Op::Not) return formula(args[0], !wanted);
    if (op == Op::If) return choice(args[0], formula(args[1], wanted), formula(args[2], wanted));
    if (op == Op::Iff) return choice(args[0], formula(args[1], wanted), formula(args[1], !wanted));
    if (op == Op::And || op == Op::Or) {
      const bool needs_all = (op == Op::And) == wanted;
      Cases cases(needs_all ? 1 : 0);
      for (const ExprPtr& arg : args) {
        cases = needs_all ? sum(cases, formula(arg, wanted)) : concatenated(cases, formula(arg, wanted));
        require(cases.size() <= most_cases);
      }
      return cases;
    }
    if (op == Op::Equal && wanted) return constrained(Constraint::Kind::Zero, difference(args[0], args[1], 0));
    if (op == Op::LessEqual) {
      const Cases slack = wanted ? difference(args[1], args[0], 0) : difference(args[0], args[1], -1);
      return constrained(Constraint::Kind::NotNegative, slack);
    }
    if (op == Op::Equal) return formula(make(Op::Or, {make(Op::Less, args), make(Op::Greater, args)}));
    const Override depth(calls_, calls_ + (op == Op::Call ? 1 : 0));
    return formula(respelt(*expr), wanted);
  }

  Cases term(const ExprPtr& expr) {
    const Exprs& args = expr->args;
    const Op op = expr->op;
    budget_.spend(case_work);
    if (op == Op::Number) return {{.value = unit(constant_place, small_number(*expr))}};
    if (op == Op::Variable) return {{.value = unit(expr->index)}};
    if (op == Op::Negate) return sum(Cases(1), term(args[0]), -1);
    if (op == Op::If) return choice(args[0], term(args[1]), term(args[2]));
    if (op == Op::Remainder) return remainders(term(args[0]), constant(args[1]));
    if (op == Op::Add) {
      Cases cases(1);
      for (const ExprPtr& arg : args) cases = sum(cases, term(arg));
      return cases;
    }
    if (op == Op::Multiply && args.size() == 2) {
      const std::size_t factor = contains(*args[0], [](const Expr& node) { return node.op == Op::Variable; }) ? 1 : 0;
      return sum(Cases(1), term(args[1 - factor]), constant(args[factor]));
    }
    const Override depth(calls_, calls_ + (op == Op::Call ? 1 : 0));
    return term(respelt(*expr));
  }

  /// Each case of `one` with each of `other`, whose value counts `factor` times.
  Cases sum(const Cases& one, const Cases& other, std::int64_t factor = 1) {
    Cases cases;
    for (const Case& first : one) {
      for (const Case& second : other) {
        budget_.spend(case_work * (1 + first.constraints.size() * second.constraints.size()));
        if (plainly_exclusive(first, second)) continue;
        require(cases.size() < most_cases);
        cases.push_back(
            {concatenated(first.constraints, second.constraints), combined(1, first.value, factor, second.value)});
      }
    }
    return cases;
  }

  /// The cases of the formula that puts this constraint on a term.
  static Cases constrained(Constraint::Kind kind, const Cases& term, std::int64_t modulus = 0) {
    Cases cases;
    for (const Case& each : term) {
      const Constraint constraint = {kind, each.value, modulus};
      if (constraint.is_plainly_false()) continue;
      cases.push_back({.constraints = each.constraints});
      if (!is_constant(constraint.form)) cases.back().constraints.push_back(constraint);
    }
    return cases;
  }

 private:
  /// The same in fewer operators.
  ExprPtr respelt(const Expr& expr) const {
    const Exprs& args = expr.args;
    const Op op = expr.op;
    const auto has_remainder = [](const ExprPtr& n, const ExprPtr& modulus, int remainder) {
      return make(Op::Equal, {make(Op::Remainder, {n, modulus}), make_number(remainder)});
    };
    if (op == Op::Call) {
      const Definition& called = module_.definitions[expr.index];
      require(called.body && calls_ <= most_nested_calls);
      return substitute(called.body, args, option_place);
    }
    if (op == Op::NotEqual) return make(Op::Not, {make(Op::Equal, args)});
    if (op == Op::Greater) return make(Op::Not, {make(Op::LessEqual, args)});
    if (op == Op::GreaterEqual) return make(Op::LessEqual, {args[1], args[0]});
    if (op == Op::Less) return make(Op::Greater, {args[1], args[0]});
    if (op == Op::Implies) return make(Op::Or, {make(Op::Not, {args[0]}), args[1]});
    if (op == Op::Even || op == Op::Odd) return has_remainder(args[0], make_number(2), op == Op::Odd ? 1 : 0);
    if (op == Op::Divides) return has_remainder(args[1], args[0], 0);
    if (op == Op::Abs) return make(Op::Max, {args[0], make(Op::Negate, args)});
    if (op == Op::InRange) {
      return make(Op::And, {make(Op::LessEqual, {args[1], args[0]}), make(Op::LessEqual, {args[0], args[2]})});
    }
    require(op == Op::InSet || op == Op::Min || op == Op::Max);
    require(args.size() <= most_cases);
    const Exprs rest(args.begin() + 1, args.end());
    if (op == Op::InSet) {
      return make(Op::Or, mapped(rest, [&](const ExprPtr& member) {
                    return evaluator::pairwise_equal(evaluator::components(args[0]), evaluator::components(member));
                  }));
    }
    if (rest.empty()) return args[0];
    const ExprPtr other = make(op, rest);
    return make(Op::If, {make(op == Op::Min ? Op::LessEqual : Op::GreaterEqual, {args[0], other}), args[0], other});
  }

  Cases choice(const ExprPtr& condition, const Cases& then, const Cases& otherwise) {
    const Cases first = sum(formula(condition), then);
    return concatenated(first, sum(formula(condition, false), otherwise));
  }

  Cases difference(const ExprPtr& one, const ExprPtr& other, int addend) {
    return term(make(Op::Add, {one, make(Op::Negate, {other}), make_number(addend)}));
  }

  std::int64_t constant(const ExprPtr& expr) {
    const Cases cases = term(expr);
    require(cases.size() == 1 && is_constant(cases[0].value));
    return cases[0].value[constant_place];
  }

  Cases remainders(const Cases& dividend, std::int64_t modulus) {
    require(modulus >= 1 && static_cast<std::size_t>(modulus) <= most_cases);
    Cases cases;
    for (std::int64_t value = 0; value < modulus; ++value) {
      const Cases remainder = {{.value = unit(constant_place, value)}};
      const Cases where = constrained(Constraint::Kind::Multiple, sum(dividend, remainder, -1), modulus);
      cases = concatenated(cases, sum(where, remainder));
    }
    return cases;
  }

  const Module& module_;
  Budget& budget_;
  int calls_ = 0;
};

/// Holds each of its lower bounds below each upper one. That is exact where one of the two has the factor 1.
void eliminate_between_bounds(std::size_t parameter, std::vector<Constraint>& constraints) {
  const auto mentions = [&](const Constraint& each) { return each.form[parameter] != 0; };
  const std::vector<Constraint> bounds = filtered(constraints, mentions);
  std::erase_if(constraints, mentions);
  for (const Constraint& lower : bounds) {
    require(lower.kind == Constraint::Kind::NotNegative);
    for (const Constraint& upper : bounds) {
      const std::int64_t rise = lower.form[parameter];
      const std::int64_t fall = -upper.form[parameter];
      if (rise <= 0 || fall <= 0) continue;
      require(std::min(rise, fall) == 1 && constraints.size() < most_cases);
      constraints.push_back({.form = combined(fall, lower.form, rise, upper.form)});
    }
  }
}

/// Replaces the parameter by what an equation gives for it, if there is one.
void eliminate(std::size_t parameter, std::vector<Constraint>& constraints) {
  const auto mentions = [&](const Constraint& each) { return each.form[parameter] != 0; };
  const auto equation = std::ranges::find_if(
      constraints, [&](const Constraint& each) { return each.kind == Constraint::Kind::Zero && mentions(each); });
  if (equation == constraints.end()) return eliminate_between_bounds(parameter, constraints);
  Form solved = combined(equation->form[parameter] > 0 ? 1 : -1, equation->form, 0, {});
  const std::int64_t factor = solved[parameter];
  for (Constraint& each : constraints) {
    if (!mentions(each)) continue;
    each.form = combined(factor, each.form, -each.form[parameter], solved);
    each.modulus *= factor;
    require(each.modulus <= greatest_number);
  }
  solved[parameter] = 0;
  if (factor > 1) constraints.push_back({Constraint::Kind::Multiple, solved, factor});
}

std::optional<LinearMove> without_parameters(std::vector<Constraint> constraints) {
  for (std::size_t parameter = first_parameter; parameter < option_place; ++parameter) {
    eliminate(parameter, constraints);
  }
  LinearMove move;
  for (const Constraint& each : constraints) {
    if (each.is_plainly_false()) return std::nullopt;
    if (is_constant(each.form)) continue;
    const auto add = [&](const Form& form) {
      move.push_back(
          {{form[0], form[1]}, {form[option_place], form[option_place + 1]}, form[constant_place], each.modulus});
    };
    add(each.form);
    if (each.kind == Constraint::Kind::Zero) add(combined(-1, each.form, 0, {}));
  }
  return move;
}

Cases cases_of(const Move& move, const Branch& branch, RuleReader& reader) {
  require(move.variables.size() <= most_parameters && !has_list(move.variables) && branch.target->op == Op::Tuple);
  Cases cases = reader.formula(make(Op::And, concatenated({move.where}, branch.guards)));
  for (std::size_t i = 0; i < move.variables.size(); ++i) {
    if (move.variables[i].is_signed) continue;
    const Cases parameter = {{.value = unit(first_parameter + i)}};
    cases = reader.sum(cases, RuleReader::constrained(Constraint::Kind::NotNegative, parameter));
  }
  for (const std::size_t i : {0, 1}) {
    const Cases gap = reader.sum({{.value = unit(option_place + i)}}, reader.term(branch.target->args[i]), -1);
    cases = reader.sum(cases, RuleReader::constrained(Constraint::Kind::Zero, gap));
  }
  return cases;
}

template <typename Read>
std::optional<std::vector<LinearMove>> solved_cases(const Read& read) {
  std::vector<LinearMove> moves;
  try {
    for (const Case& each : read()) {
      if (std::optional<LinearMove> solved = without_parameters(each.constraints)) moves.push_back(*solved);
    }
  } catch (const NotLinear&) {
    return std::nullopt;
  }
  return moves.size() <= most_cases ? std::optional(moves) : std::nullopt;
}

}  // namespace

std::optional<std::vector<LinearMove>> linear_moves(const Module& module, const Game& game, Budget& budget) {
  RuleReader reader(module, budget);
  return solved_cases([&] {
    Cases cases;
    for (const Move& move : game.moves) {
      for (const Branch& branch : branches(move))
        cases = concatenated(std::move(cases), cases_of(move, branch, reader));
    }
    return cases;
  });
}

std::optional<std::vector<LinearMove>> linear_positions(const Module& module, const Game& game, Budget& budget) {
  return solved_cases([&] { return RuleReader(module, budget).formula(game.where); });
}

}  // namespace gameproof::discovery
