// Where mathematicians do not agree on what binds tighter (mod, xor, "and" within "or"), brackets are always written.
#include "report/pages/notation.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "language/printer.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::report {
namespace {

/// How tightly a term holds together, loosest first.
enum class Level : std::uint8_t { Binder, Arrow, Connective, Relation, Mod, Sum, Product, Power, Atom };

bool is_negative(const Expr& expr) { return expr.op == Op::Negate || (expr.op == Op::Number && expr.value < 0); }

/// Whether `right` goes on from `left` as in a < b <= c.
bool continues_chain(const Expr& left, const Expr& right) {
  return is_comparison(left.op) && is_comparison(right.op) && left.args[1] == right.args[0];
}

bool is_chain(const Expr& expr) {
  const auto is_break = [](const ExprPtr& left, const ExprPtr& right) { return !continues_chain(*left, *right); };
  return expr.op == Op::And && std::ranges::adjacent_find(expr.args, is_break) == expr.args.end();
}

bool is_relation(Op op) { return is_comparison(op) || op == Op::Divides || op == Op::InSet || op == Op::InRange; }

Level level_of(const Expr& expr) {
  if (is_relation(expr.op) || is_chain(expr)) return Level::Relation;
  if (is_negative(expr)) return Level::Sum;
  const Op op = expr.op;
  if (op == Op::If || op == Op::Let || (is_quantifier(op) && op != Op::Count)) return Level::Binder;
  if (op == Op::Implies || op == Op::Iff) return Level::Arrow;
  if (op == Op::And || op == Op::Or) return Level::Connective;
  if (op == Op::Not) return Level::Relation;
  if (op == Op::Xor || op == Op::Remainder) return Level::Mod;
  if (op == Op::Add) return Level::Sum;
  if (op == Op::Multiply) return Level::Product;
  return op == Op::Power ? Level::Power : Level::Atom;
}

/// The sign or name of an operator: the language's own, unless mathematics has a better one.
std::string symbol(Op op) {
  constexpr std::pair<Op, std::string_view> signs[] = {
      {Op::Equal, "="},  {Op::NotEqual, "≠"}, {Op::LessEqual, "≤"}, {Op::GreaterEqual, "≥"}, {Op::IsPrime, "prime"},
      {Op::Forall, "∀"}, {Op::Exists, "∃"},   {Op::Sum, "∑ "},      {Op::Count, "#{"}};
  const auto* found = std::ranges::find(signs, op, &std::pair<Op, std::string_view>::first);
  return std::string(found != std::end(signs) ? found->second : operator_of(op).name);
}

std::string spaced_symbol(Op op) { return " " + symbol(op) + " "; }

class Typesetter {
 public:
  Typesetter(const Module& module, std::optional<GameId> nearest) : module_(module), nearest_(nearest) {}

  Text take() { return std::exchange(text_, {}); }
  void put(std::string_view words) { append(text_, words); }

  /// In brackets, if it holds together less tightly than `least`.
  void term(const Expr& expr, Level least = Level::Binder) {
    const bool needs_brackets = level_of(expr) < least;
    if (needs_brackets) put("(");
    bare(expr);
    if (needs_brackets) put(")");
  }

  /// "a, b with a ≤ b".
  void range(const std::vector<Variable>& variables, const Expr& where) {
    const bool any_signed = std::ranges::any_of(variables, &Variable::is_signed);
    for (const Variable& variable : variables) {
      if (&variable != variables.data()) put(", ");
      text_.push_back({Style::Variable, variable.name});
      if (any_signed) put(variable.is_signed ? " ∈ ℤ" : " ∈ ℕ");
    }
    if (is_true(where)) return;
    put(" with ");
    term(where, Level::Arrow);
  }

  void arguments(std::span<const ExprPtr> args) {
    put("(");
    join(args, ", ", Level::Binder);
    put(")");
  }

 private:
  void join(std::span<const ExprPtr> args, std::string_view separator, Level least) {
    for (std::size_t i = 0; i < args.size(); ++i) {
      if (i > 0) put(separator);
      term(*args[i], least);
    }
  }

  void enclose(std::string_view open, const Expr& expr, Level least, std::string_view close) {
    put(open);
    term(expr, least);
    put(close);
  }

  void script(Style start, const Expr& expr, Style end) {
    text_.push_back({start});
    term(expr);
    text_.push_back({end});
  }

  /// An operator without a notation of its own is set as a function, which cannot be misread.
  void bare(const Expr& expr) {
    const Op op = expr.op;
    const Exprs& args = expr.args;
    if (is_relation(op)) return relation(expr, false);
    if (is_quantifier(op)) return quantifier(expr);
    if (is_game_query(op)) return game_query(expr);
    if (op == Op::Number) return put((expr.value < 0 ? "−" : "") + abs(expr.value).to_string());
    if (op == Op::Truth) return put(is_true(expr) ? "true" : "false");
    if (op == Op::Variable) return text_.push_back({Style::Variable, expr.name});
    if (op == Op::Negate) return enclose("−", *args[0], Level::Product, "");
    if (op == Op::Add) return sum(args);
    if (op == Op::Multiply) return product(args);
    if (op == Op::Remainder) return join(args, " mod ", Level::Power);
    if (op == Op::FloorDivide) return quotient("⌊", args, "⌋");
    if (op == Op::CeilDivide) return quotient("⌈", args, "⌉");
    if (op == Op::Power) return power(args);
    if (op == Op::Abs) return enclose("|", *args[0], Level::Binder, "|");
    if (op == Op::Isqrt) return enclose("⌊√", *args[0], Level::Atom, "⌋");
    if (op == Op::Xor) return join(args, " ⊕ ", Level::Power);
    if (op == Op::FloorPhi) return enclose("⌊φ · ", *args[0], Level::Product, "⌋");
    if (op == Op::Not) return negation(*args[0]);
    if (op == Op::And) return conjunction(args);
    if (op == Op::Or) return join(args, " ∨ ", Level::Relation);
    if (op == Op::Implies) return join(args, "\u2002⇒\u2002", Level::Connective);  // En spaces set the sides apart.
    if (op == Op::Iff) return join(args, "\u2002⇔\u2002", Level::Connective);
    if (op == Op::If) return choice(args);
    if (op == Op::Let) return let(expr);
    if (op == Op::Tuple) return args.size() == 1 ? term(*args[0], Level::Atom) : arguments(args);
    if (op == Op::Heaps) return join(args, " & ", Level::Sum);
    function(expr);
  }

  void function(const Expr& expr) {
    put(expr.op == Op::Call ? module_.definitions[expr.index].name : symbol(expr.op));
    std::span<const ExprPtr> args = expr.args;
    if (const Base kind = operator_of(expr.op).base; kind != Base::None) {
      if (kind == Base::Required || args.back()->value != 2) script(Style::Lower, *args.back(), Style::EndLower);
      args = args.first(args.size() - 1);
    }
    if (!args.empty()) arguments(args);
  }

  void sum(const Exprs& args) {
    term(*args[0], Level::Sum);
    for (const ExprPtr& arg : std::span(args).subspan(1)) {
      put(is_negative(*arg) ? " − " : " + ");
      if (arg->op == Op::Number) {
        put(abs(arg->value).to_string());
      } else {
        term(arg->op == Op::Negate ? *arg->args[0] : *arg, Level::Product);
      }
    }
  }

  void product(const Exprs& args) {
    for (std::size_t i = 0; i < args.size(); ++i) {
      const bool follows_coefficient =
          i == 1 && args[0]->op == Op::Number && args[1]->op == Op::Variable && args[1]->name.size() == 1;
      if (i > 0 && !follows_coefficient) put(" · ");
      term(*args[i], Level::Product);
    }
  }

  void quotient(std::string_view open, const Exprs& args, std::string_view close) {
    enclose(open, *args[0], Level::Product, " / ");
    enclose("", *args[1], Level::Power, close);
  }

  void power(const Exprs& args) {
    term(*args[0], Level::Atom);
    script(Style::Raise, *args[1], Style::EndRaise);
  }

  void relation(const Expr& expr, bool is_negated) {
    const Exprs& args = expr.args;
    if (is_comparison(expr.op)) return join(args, spaced_symbol(expr.op), Level::Mod);
    if (expr.op == Op::Divides) return join(args, is_negated ? " ∤ " : " ∣ ", Level::Product);
    enclose("", *args[0], Level::Mod, is_negated ? " ∉ " : " ∈ ");
    put(expr.op == Op::InSet ? "{" : "[");
    join(std::span(args).subspan(1), expr.op == Op::InSet ? ", " : " .. ", Level::Mod);
    put(expr.op == Op::InSet ? "}" : "]");
  }

  void negation(const Expr& operand) {
    if (is_relation(operand.op) && !is_comparison(operand.op)) return relation(operand, true);
    enclose("¬", operand, Level::Atom, "");
  }

  void conjunction(const Exprs& args) {
    for (std::size_t i = 0; i < args.size(); ++i) {
      if (i > 0 && continues_chain(*args[i - 1], *args[i])) {
        enclose(spaced_symbol(args[i]->op), *args[i]->args[1], Level::Mod, "");
      } else {
        enclose(i > 0 ? " ∧ " : "", *args[i], Level::Relation, "");
      }
    }
  }

  void choice(const Exprs& args) {
    enclose("if ", *args[0], Level::Arrow, " then ");
    enclose("", *args[1], Level::Arrow, " else ");
    term(*args[2]);
  }

  void let(const Expr& expr) {
    put("let ");
    text_.push_back({Style::Variable, expr.bound[0].name});
    enclose(" := ", *expr.args[0], Level::Arrow, " in ");
    term(*expr.args[1]);
  }

  void quantifier(const Expr& expr) {
    put(symbol(expr.op));
    range(expr.bound, *expr.args[0]);
    enclose(": ", *expr.args[1], Level::Binder, expr.op == Op::Count ? "}" : "");
  }

  void game_query(const Expr& expr) {
    put(symbol(expr.op));
    if (nearest_ != expr.index)
      append(text_, Text{{Style::Lower}, {Style::Plain, module_.games[expr.index].name}, {Style::EndLower}});
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      put(i == 0 ? "(" : " → ");
      if (expr.args[i]->op == Op::Tuple) {
        join(expr.args[i]->args, ", ", Level::Binder);
      } else {
        term(*expr.args[i]);
      }
    }
    put(")");
  }

  const Module& module_;
  std::optional<GameId> nearest_;
  Text text_;
};

const Expr& as_written(const Expr& expr, const Head& head) {
  return language::written_form(expr, language::names_of(head.variables));
}

Text premise(Typesetter& setter, const Head& head) {
  if (!head.variables.empty()) {
    setter.put("For all ");
    setter.range(head.variables, as_written(*head.where, head));
  } else if (!is_true(*head.where)) {
    setter.put("If ");
    setter.term(as_written(*head.where, head));
  } else {
    return {};
  }
  setter.put(":");
  return setter.take();
}

/// For the less familiar operators, in the order in which a legend lists them.
constexpr std::pair<Op, std::string_view> meanings[] = {
    {Op::Xor, "`a ⊕ b`: binary addition without carries."},
    {Op::Popcount, "`popcount(n)`: the number of ones in `n`, in binary."},
    {Op::BitLength, "`bit_length(n)`: the number of binary digits of `n`."},
    {Op::Ctz, "`ctz(n)`: the number of zeros that end `n`, in binary unless a subscript gives the base."},
    {Op::Digit, "`digit(n, i)`: digit `i` of `n` in the subscript's base; digit 0 is the last."},
    {Op::DigitSum, "`digit_sum(n)`: the sum of the digits of `n` in the subscript's base."},
    {Op::DigitCount, "`digit_count(n)`: the number of digits of `n` in the subscript's base."},
    {Op::IsPower, "`is_power(n)`: `n` is a power of the subscript; 1 is one."},
    {Op::FloorPhi, "`φ`: the golden ratio, (1 + √5) / 2."},
    {Op::LeastFib, "`least_fib(n)`: the least term of `n` as a sum of Fibonacci numbers, no two neighbours."},
    {Op::Divides, "`d ∣ n`: `d` divides `n`."},
    {Op::InRange, "`[a .. b]`: the integers from `a` to `b`, both included."},
    {Op::Count, "`#{x: p}`: how many `x` make `p` true."},
    {Op::Heaps, "`a & b`: heaps side by side; a player moves in any one of them."},
    {Op::Win, "`win(p)`: the player to move at `p` wins under perfect play."},
    {Op::Lose, "`lose(p)`: the player to move at `p` loses under perfect play."},
    {Op::Grundy, "`grundy(p)`: the least of 0, 1, 2, ... that is not the value of a position one move on."},
    {Op::Legal, "`legal(p → q)`: some move leads from `p` to `q`."},
};

}  // namespace

Formula formula(const Module& module, const Claim& claim, std::optional<GameId> nearest) {
  Typesetter setter(module, nearest);
  Formula result = {.premise = premise(setter, claim)};
  setter.term(as_written(*claim.body, claim));
  result.statement = setter.take();
  return result;
}

Formula formula(const Module& module, const Definition& definition, std::optional<GameId> nearest) {
  Typesetter setter(module, nearest);
  Formula result = {.premise = premise(setter, definition)};
  setter.put(definition.name);
  if (!definition.variables.empty()) setter.arguments(make_variables(definition.variables));
  setter.put(" := ");
  setter.term(as_written(*definition.body, definition));
  result.statement = setter.take();
  return result;
}

List legend(const Exprs& expressions) {
  std::set<Op> used;
  for (const ExprPtr& expr : expressions) for_each_node(*expr, [&](const Expr& node) { used.insert(node.op); });
  List list;
  list.items.push_back({0, plain("Variables range over ℕ = 0, 1, 2, ... unless they are marked ∈ ℤ.")});
  list.items.push_back({0, plain("∧ is and, ∨ or, ¬ not, ⇒ implies, ⇔ if and only if; ⌊ ⌋ rounds down, ⌈ ⌉ up.")});
  for (const auto& [op, meaning] : meanings) {
    if (used.contains(op)) list.items.push_back({0, prose(meaning)});
  }
  return list;
}

}  // namespace gameproof::report
