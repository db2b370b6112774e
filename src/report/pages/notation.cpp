// Where mathematicians do not agree on what binds tighter (mod, xor, "and" within "or"), brackets are always written.
#include "report/pages/notation.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "language/printer.hpp"
#include "language/roots.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::report {
namespace {

/// How tightly a term holds together, loosest first.
enum class Level : std::uint8_t { Binder, Arrow, Connective, Relation, Mod, Sum, Product, Power, Atom };

bool is_negative(const Expr& expr) { return expr.op == Op::Negate || (expr.op == Op::Number && expr.value < 0); }

/// Whether `right` goes on from `left` as in a < b <= c.
bool continues_chain(const Expr& left, const Expr& right) {
  if (!is_comparison(left.op) || !is_comparison(right.op)) return false;
  // Lowering may have copied the middle term, which still has its one place in the text.
  const Expr& one = *left.args[1];
  const Expr& other = *right.args[0];
  const bool has_one_place =
      one.span.line != 0 && one.span.line == other.span.line && one.span.column == other.span.column;
  return &one == &other || (has_one_place && same(one, other));
}

bool is_chain(const Expr& expr) {
  const auto is_break = [](const ExprPtr& left, const ExprPtr& right) { return !continues_chain(*left, *right); };
  return expr.op == Op::And && std::ranges::adjacent_find(expr.args, is_break) == expr.args.end();
}

bool is_relation(Op op) {
  return is_comparison(op) || op == Op::Divides || op == Op::InSet || op == Op::InRange || op == Op::InList ||
         op == Op::EqualLists;
}
bool counts(Op op) { return op == Op::Count || op == Op::CountIn; }
bool collects(Op op) { return op == Op::Collect || op == Op::CollectIn; }

Level level_of(const Expr& expr) {
  if (is_relation(expr.op) || is_chain(expr)) return Level::Relation;
  if (is_negative(expr)) return Level::Sum;
  const Op op = expr.op;
  if (op == Op::If || (language::is_binder(expr) && !counts(op) && !collects(op))) return Level::Binder;
  if (op == Op::Implies || op == Op::Iff) return Level::Arrow;
  if (op == Op::And || op == Op::Or) return Level::Connective;
  if (op == Op::Not) return Level::Relation;
  if (op == Op::Xor || op == Op::Remainder || op == Op::Concat) return Level::Mod;
  if (op == Op::Add || op == Op::AddLists || op == Op::SubtractLists) return Level::Sum;
  if (op == Op::Multiply || language::is_exact_quotient(expr)) return Level::Product;
  const bool is_root = op == Op::Irrational && !expr.args.empty();
  return op == Op::Power || is_root ? Level::Power : Level::Atom;
}

/// The sign or name of an operator: the language's own, unless mathematics has a better one.
std::string symbol(Op op) {
  constexpr std::pair<Op, std::string_view> signs[] = {
      {Op::Equal, "="},    {Op::NotEqual, "≠"}, {Op::LessEqual, "≤"}, {Op::GreaterEqual, "≥"}, {Op::IsPrime, "prime"},
      {Op::Forall, "∀"},   {Op::Exists, "∃"},   {Op::Sum, "∑ "},      {Op::Count, "#{"},       {Op::ForallIn, "∀"},
      {Op::ExistsIn, "∃"}, {Op::SumIn, "∑ "},   {Op::CountIn, "#{"}};
  const auto* found = std::ranges::find(signs, op, &std::pair<Op, std::string_view>::first);
  return std::string(found != std::end(signs) ? found->second : operator_of(op).name);
}

std::string spaced_symbol(Op op) { return " " + symbol(op) + " "; }

/// "h" for the coordinate `h[2]` of a game whose lists were written out. Empty for other coordinates, and where the
/// length is a coordinate too, so that the last places may hold no members.
std::string_view list_of(const Variable& coordinate, const Game& game) {
  if (!coordinate.name.ends_with(']')) return {};
  const std::string_view list = std::string_view(coordinate.name).substr(0, coordinate.name.find('['));
  const std::string length = "len(" + std::string(list) + ")";
  return std::ranges::find(game.variables, length, &Variable::name) == game.variables.end() ? list : std::string_view();
}

class Typesetter {
 public:
  Typesetter(const Module& module, std::optional<GameId> nearest) : module_(module), nearest_(nearest) {}

  /// Lowered calls and positions start with givens, which are not shown.
  void set_lowered(bool is_lowered) { is_lowered_ = is_lowered; }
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
    const bool shows_sets = std::ranges::any_of(variables, &Variable::is_signed) || has_list(variables);
    for (const Variable& variable : variables) {
      if (&variable != variables.data()) put(", ");
      text_.push_back({Style::Variable, variable.name});
      if (shows_sets) put(variable.is_signed ? " ∈ ℤ" : " ∈ ℕ");
      if (variable.is_list) put("*");
    }
    condition(where);
  }

  void arguments(std::span<const ExprPtr> args) {
    put("(");
    join(args, ", ", Level::Binder);
    put(")");
  }

 private:
  void condition(const Expr& where) {
    if (!is_true(where)) enclose(" with ", where, Level::Arrow, "");
  }

  std::size_t givens_of(const Head& head) const { return is_lowered_ ? head.givens.size() : 0; }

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
    if (is_quantifier(op) || is_fold(op)) return quantifier(expr);
    if (is_game_query(op)) return game_query(expr);
    if (op == Op::Number) return put((expr.value < 0 ? "−" : "") + abs(expr.value).to_string());
    if (op == Op::Truth) return put(is_true(expr) ? "true" : "false");
    if (op == Op::Variable) return text_.push_back({Style::Variable, expr.name});
    if (op == Op::Negate) return enclose("−", *args[0], Level::Product, "");
    if (op == Op::Add) return sum(args);
    if (op == Op::Multiply) return product(args);
    if (op == Op::Remainder) return join(args, " mod ", Level::Power);
    if (op == Op::Irrational) return irrational(expr);
    if (const ExprPtr real = language::rounded_real(expr)) {
      return op == Op::CeilDivide ? enclose("⌈", *real, Level::Sum, "⌉") : enclose("⌊", *real, Level::Sum, "⌋");
    }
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
    if (op == Op::List) return list(args);
    if (op == Op::Concat) return join(args, " ++ ", Level::Product);
    if (op == Op::AddLists || op == Op::SubtractLists) return list_sum(expr);
    if (op == Op::Index) return index(args);
    if (op == Op::Call) return call(module_.definitions[expr.index], args);
    function(expr);
  }

  void list(const Exprs& members) {
    constexpr std::size_t longest_whole = 100;
    constexpr std::size_t shown_of_longer = 8;
    const bool is_cut = members.size() > longest_whole;
    put("[");
    join(std::span(members).first(is_cut ? shown_of_longer : members.size()), ", ", Level::Binder);
    put(is_cut ? ", and " + std::to_string(members.size() - shown_of_longer) + " more]" : "]");
  }

  void list_sum(const Expr& expr) {
    term(*expr.args[0], Level::Sum);
    enclose(expr.op == Op::AddLists ? " + " : " − ", *expr.args[1], Level::Product, "");
  }

  void index(const Exprs& args) {
    term(*args[0], Level::Atom);
    enclose("[", *args[1], Level::Binder, "]");
  }

  void call(const Definition& definition, std::span<const ExprPtr> args) {
    if (definition.given) return text_.push_back({Style::Variable, definition.name});
    put(definition.name);
    args = args.subspan(givens_of(definition));
    if (!args.empty()) arguments(args);
  }

  void function(const Expr& expr) {
    put(symbol(expr.op));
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
      term(*args[i], language::is_exact_quotient(*args[i]) ? Level::Power : Level::Product);
    }
  }

  void irrational(const Expr& expr) {
    if (language::is_exact_quotient(expr)) return quotient("", expr.args, "");
    expr.args.empty() ? put("φ") : enclose("√", *expr.args[0], Level::Atom, "");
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
    if (expr.op == Op::EqualLists) return join(args, is_negated ? " ≠ " : " = ", Level::Mod);
    enclose("", *args[0], Level::Mod, is_negated ? " ∉ " : " ∈ ");
    if (expr.op == Op::InList) return term(*args[1], Level::Mod);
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
    let_head(expr);
    term(*expr.args[1]);
  }

  void let_head(const Expr& expr) {
    put("let ");
    text_.push_back({Style::Variable, expr.bound[0].name});
    enclose(" := ", *expr.args[0], Level::Arrow, " in ");
  }

  void quantifier(const Expr& expr) {
    if (collects(expr.op)) {
      enclose("[", *expr.args[1], Level::Arrow, " for ");
      binding(expr);
      return put("]");
    }
    put(symbol(expr.op));
    binding(expr);
    enclose(": ", *expr.args[1], Level::Binder, counts(expr.op) ? "}" : "");
  }

  void binding(const Expr& expr) {
    if (!is_fold(expr.op)) return range(expr.bound, *expr.args[0]);
    text_.push_back({Style::Variable, expr.bound[0].name});
    enclose(" ∈ ", *expr.args[2], Level::Mod, "");
    condition(*expr.args[0]);
  }

  /// The members of a list that was written out go back between brackets.
  void coordinates(const Exprs& args, const Game& game, bool is_after_move) {
    // Lowering adds the next player to the target of `legal`.
    const bool has_mover =
        !game.players.empty() && args.size() + mover_slot(game) == game.variables.size() + givens_of(game);
    const std::size_t first = givens_of(game) + (has_mover && is_after_move ? 1 : 0);
    const std::span<const Variable> variables = std::span(game.variables).last(args.size());
    for (std::size_t i = first; i < args.size(); ++i) {
      const std::string_view owner = list_of(variables[i], game);
      if (i > first) put(", ");
      if (!owner.empty() && (i == first || list_of(variables[i - 1], game) != owner)) put("[");
      has_mover&& i == givens_of(game) ? player(*args[i], game) : term(*args[i]);
      if (!owner.empty() && (i + 1 == args.size() || list_of(variables[i + 1], game) != owner)) put("]");
    }
  }

  void player(const Expr& mover, const Game& game) {
    if (mover.op != Op::Number || mover.value < 0 || mover.value > 1) return term(mover);
    put(game.players[mover.value == 0 ? 0 : 1]);
  }

  void position(const Expr& target, const Game& game, bool is_after_move) {
    const std::size_t givens = givens_of(game);
    if (target.op == Op::HeapList) return term(*target.args.back());
    if (target.op == Op::Tuple) return coordinates(target.args, game, is_after_move);
    if (target.op == Op::Let) {
      let_head(target);
      return target.args[1]->op == Op::Tuple ? term(*target.args[1]) : position(*target.args[1], game, is_after_move);
    }
    for (std::size_t i = givens; i < target.args.size(); i += givens + 1) {
      enclose(i > givens ? " & " : "", *target.args[i], Level::Sum, "");
    }
  }

  void game_query(const Expr& expr) {
    put(symbol(expr.op));
    if (nearest_ != expr.index)
      append(text_, Text{{Style::Lower}, {Style::Plain, module_.games[expr.index].name}, {Style::EndLower}});
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      put(i == 0 ? "(" : " → ");
      position(*expr.args[i], module_.games[expr.index], i > 0);
    }
    put(")");
  }

  const Module& module_;
  std::optional<GameId> nearest_;
  bool is_lowered_ = false;
  Text text_;
};

/// What the user wrote, unless lowering has added to it: the conditions of its givens belong to a claim's premise.
const Expr& shown_form(Typesetter& setter, const Expr& expr, const Head& head) {
  const Expr& shown = head.givens.empty() ? language::written_form(expr, language::names_of(head.variables)) : expr;
  setter.set_lowered(!head.givens.empty());
  return shown;
}

Text premise(Typesetter& setter, const Head& head) {
  const Expr& where = shown_form(setter, *head.where, head);
  if (!head.variables.empty()) {
    setter.put("For all ");
    setter.range(head.variables, where);
  } else if (!is_true(*head.where)) {
    setter.put("If ");
    setter.term(where);
  } else {
    return {};
  }
  setter.put(":");
  return setter.take();
}

}  // namespace

Formula formula(const Module& module, const Claim& claim, std::optional<GameId> nearest) {
  Typesetter setter(module, nearest);
  Formula result = {.premise = premise(setter, claim)};
  if (claim.givens.empty() || !claim.body->written) {
    setter.term(shown_form(setter, *claim.body, claim));
  } else {
    setter.set_lowered(false);
    setter.term(*claim.body->written);
  }
  result.statement = setter.take();
  return result;
}

Formula formula(const Module& module, const Definition& definition, std::optional<GameId> nearest) {
  Typesetter setter(module, nearest);
  Formula result = {.premise = premise(setter, definition)};
  setter.put(definition.name);
  const Exprs variables = make_variables(definition.variables);
  if (variables.size() > definition.givens.size())
    setter.arguments(std::span(variables).subspan(definition.givens.size()));
  setter.put(" := ");
  setter.term(shown_form(setter, *definition.body, definition));
  result.statement = setter.take();
  return result;
}

Formula given_formula(const Module& module, const std::vector<Variable>& givens, const Expr& where) {
  Typesetter setter(module, std::nullopt);
  setter.put("Any ");
  setter.range(givens, where);
  return {.statement = setter.take()};
}

}  // namespace gameproof::report
