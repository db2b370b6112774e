// Unparsing by precedence: an operand gets brackets only where it binds more loosely than its place allows.
#include "language/expression_printer.hpp"

#include <algorithm>
#include <utility>

#include "core/errors.hpp"
#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/roots.hpp"

namespace gameproof::language {
namespace {

bool is_membership(const Expr& expr) { return expr.op == Op::InSet || expr.op == Op::InRange || expr.op == Op::InList; }
/// Whether its negation has a spelling of its own: `not in`, or `!=`.
bool absorbs_not(const Expr& expr) { return is_membership(expr) || expr.op == Op::EqualLists; }
bool is_negative_number(const Expr& expr) { return expr.op == Op::Number && expr.value < 0; }

Level level_of(const Expr& expr) {
  if (expr.op == Op::Collect || expr.op == Op::CollectIn) return Level::Atom;
  if (expr.op == Op::If || is_binder(expr)) return Level::Open;
  if (expr.op == Op::Negate || is_negative_number(expr)) return Level::Unary;
  if (expr.op == Op::Not) return absorbs_not(*expr.args[0]) ? Level::Comparison : Level::Not;
  if (expr.op == Op::InRange) return Level::Comparison;
  if (expr.op == Op::Tuple && expr.args.size() == 1) return level_of(*expr.args[0]);
  if (expr.op == Op::HeapList) return level_of(*expr.args.back());
  if (expr.op == Op::Heaps) return Level::Open;
  if (expr.op == Op::FloorDivide) return Level::Atom;
  if (is_exact_quotient(expr)) return Level::Product;
  if (expr.op == Op::Power && !may_use_caret(*expr.args[0], *expr.args[1])) return Level::Atom;
  const Infix* infix = find_infix(expr.op);
  return infix != nullptr ? infix->level : Level::Atom;
}

/// Whether two comparisons in a row read well as one chain, such as 1 <= k < n.
bool forms_chain(const Expr& first, const Expr& second) {
  const auto direction = [](Op op) {
    return op == Op::Less || op == Op::LessEqual ? 1 : op == Op::Greater || op == Op::GreaterEqual ? -1 : 0;
  };
  if (!is_comparison(first.op) || !is_comparison(second.op)) return false;
  const Expr& middle = *first.args[1];
  const bool was_written_so = &middle == second.args[0].get() && middle.span.line != 0 && !middle.args.empty();
  const bool is_monotone = direction(first.op) * direction(second.op) == 1 && middle.op != Op::Number;
  const auto compares = [](const Expr& node) { return is_comparison(node.op); };
  return was_written_so || (is_monotone && same(middle, *second.args[0]) && !contains(middle, compares));
}

/// Inside `or` such a part is put in brackets, for readers who do not recall which binds tighter.
bool spells_and(const Expr& expr) {
  const auto is_gap = [](const ExprPtr& a, const ExprPtr& b) { return !forms_chain(*a, *b); };
  return expr.op == Op::And && std::ranges::adjacent_find(expr.args, is_gap) != expr.args.end();
}

}  // namespace

std::string_view type_suffix(const Variable& variable) {
  if (variable.is_list) return variable.is_signed ? ": int list" : ": list";
  return variable.is_signed ? ": int" : "";
}

void ExpressionPrinter::start(std::optional<GameId> nearest_game, std::size_t definitions) {
  nearest_game_ = nearest_game;
  target_game_ = nearest_game;
  visible_definitions_ = definitions;
  names_.clear();
}

void ExpressionPrinter::declare_players(const std::vector<std::string>& names) {
  if (players_) players_->insert(names.begin(), names.end());
}

bool ExpressionPrinter::can_name_player(const std::string& name) const {
  return (!players_ || players_->contains(name)) && !is_among(name, names_);
}

bool ExpressionPrinter::is_defined(std::string_view name, bool as_function) {
  if (!definitions_) {
    definitions_.emplace();
    DefinitionId id = 0;
    for (const Definition& definition : module_.definitions) {
      const bool is_function = definition.variables.size() > definition.givens.size();
      const bool is_root = definition.name == operator_of(Op::Irrational).name;
      if (!is_function || is_root || find_function(definition.name) != nullptr) {
        definitions_->emplace(std::pair(is_function, std::string_view(definition.name)), id);
      }
      ++id;
    }
  }
  const auto found = definitions_->find({as_function, name});
  return found != definitions_->end() && found->second < visible_definitions_;
}

std::string ExpressionPrinter::bind(std::size_t first_slot, const std::vector<Variable>& variables) {
  names_.resize(first_slot);
  std::vector<std::string> declared;
  for (const Variable& variable : variables) {
    std::string name = variable.name;
    for (int copy = 2; std::ranges::find(names_, name) != names_.end() || is_defined(name, false); ++copy) {
      name = variable.name + "_" + std::to_string(copy);
    }
    declared.push_back(name + std::string(type_suffix(variable)));
    names_.push_back(std::move(name));
  }
  return joined(declared);
}

std::string ExpressionPrinter::print(const Expr& expr, bool is_last, bool is_written) {
  is_written_ = is_written;
  write(expr, Level::Open, is_last);
  return std::exchange(text_, {});
}

void ExpressionPrinter::write(const Expr& expr, Level loosest, bool is_last) {
  const Level level = level_of(expr);
  // An open form would parse at the end of any operand, but it is easy to misread unless it stands alone.
  const bool needs_brackets = level < loosest || (level == Level::Open && !is_last);
  ++depth_;
  if (needs_brackets) text_ += '(';
  write_bare(expr, is_last || needs_brackets);
  if (needs_brackets) text_ += ')';
  --depth_;
}

void ExpressionPrinter::write_bare(const Expr& expr, bool is_last) {
  switch (operator_of(expr.op).form) {
    case Form::Literal:
      text_ += expr.op == Op::Number ? expr.value.to_string() : is_true(expr) ? "true" : "false";
      return;
    case Form::Name: return write_name(expr);
    case Form::Symbol:
    case Form::Comparison: return write_symbol(expr, is_last);
    case Form::Builtin: return level_of(expr) == Level::Atom ? write_builtin(expr) : write_symbol(expr, is_last);
    case Form::Quantifier:
    case Form::Fold: return expr.type == Type::List ? write_comprehension(expr) : write_quantifier(expr);
    case Form::Target: return write_target(expr, is_last);
    case Form::GameQuery: return write_query(expr);
  }
}

void ExpressionPrinter::write_name(const Expr& expr) {
  if (expr.op == Op::Call) {
    const Definition& called = module_.definitions[expr.index];
    text_ += called.is_player && !can_name_player(called.name) ? called.body->value.to_string() : called.name;
  }
  if (expr.op == Op::Variable) text_ += expr.index < names_.size() ? names_[expr.index] : expr.name;
  if (expr.args.empty()) return;
  const std::span<const ExprPtr> shown = without_givens(expr.args, module_.definitions[expr.index]);
  if (!shown.empty()) write_list(shown, "()");
}

std::span<const ExprPtr> ExpressionPrinter::without_givens(const Exprs& values, const Head& head) const {
  const bool has_givens = !is_written_ && values.size() == head.variables.size();
  return std::span(values).subspan(has_givens ? head.givens.size() : 0);
}

void ExpressionPrinter::write_symbol(const Expr& expr, bool is_last) {
  const Op op = expr.op;
  if (op == Op::Not && is_membership(*expr.args[0])) return write_membership(*expr.args[0], " not in ");
  if (op == Op::Not && expr.args[0]->op == Op::EqualLists)
    return write_infix(*expr.args[0], *find_infix(Op::NotEqual), is_last);
  if (op == Op::List) return write_list(expr.args, "[]");
  if (op == Op::Index) {
    write(*expr.args[0], Level::Atom, false);
    return write_list(std::span(expr.args).subspan(1), "[]");
  }
  if (op == Op::Not || op == Op::Negate) {
    text_ += op == Op::Not ? "not " : "-";
    return write(*expr.args[0], op == Op::Not ? Level::Not : Level::Power, is_last);
  }
  if (op == Op::Add) return write_sum(expr);
  if (op == Op::Multiply) return write_product(expr, Level::Product);
  if (op == Op::And || op == Op::Or) return write_connective(expr, is_last);
  if (is_membership(expr)) return write_membership(expr, " in ");
  if (op == Op::FloorDivide || op == Op::CeilDivide || op == Op::FloorPhi || op == Op::FloorRoot)
    return write_rounded(expr);
  if (op == Op::Irrational) return write_irrational(expr);
  if (op == Op::If) return write_conditional(expr);
  if (op == Op::Let) return write_let(expr);
  const Infix* infix = find_infix(op);
  if (infix == nullptr) throw InternalFault("the printer has no notation for " + std::string(operator_of(op).name));
  write_infix(expr, *infix, is_last);
}

void ExpressionPrinter::write_target(const Expr& expr, bool is_last) {
  if (expr.op == Op::HeapList) return write_bare(*expr.args.back(), is_last);
  if (expr.op == Op::Heaps) return write_heaps(expr);
  const std::span<const ExprPtr> shown = coordinates_of(expr);
  if (shown.size() > 1) return write_list(shown, "()");
  shown.size() == expr.args.size() ? write_bare(*shown[0], is_last) : write(*shown[0], Level::Open, is_last);
}

std::span<const ExprPtr> ExpressionPrinter::coordinates_of(const Expr& tuple) const {
  return target_game_ ? without_givens(tuple.args, module_.games[*target_game_]) : std::span(tuple.args);
}

void ExpressionPrinter::write_heaps(const Expr& expr) {
  const std::size_t givens = target_game_ && !is_written_ ? module_.games[*target_game_].givens.size() : 0;
  for (std::size_t i = givens; i < expr.args.size(); i += givens + 1) {
    if (i > givens) write_operator("&");
    write(*expr.args[i], Level::Iff, false);
  }
}

/// A line breaks after an operator, which shows that it goes on.
void ExpressionPrinter::write_operator(std::string_view spelling) {
  text_ += ' ';
  text_ += spelling;
  text_ += soft_space(depth_);
}

void ExpressionPrinter::write_infix(const Expr& expr, const Infix& infix, bool is_last) {
  const bool groups_left = expr.op == Op::Remainder || expr.op == Op::AddLists || expr.op == Op::SubtractLists;
  const Level first = groups_left ? infix.level : tighter(infix.level);
  const Level rest = expr.op == Op::Implies ? Level::Implies
                     : expr.op == Op::Power ? Level::Unary
                                            : tighter(infix.level);
  write(*expr.args[0], first, false);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    write_operator(infix.spelling);
    write(*expr.args[i], rest, is_last && i + 1 == expr.args.size());
  }
}

void ExpressionPrinter::write_sum(const Expr& expr) {
  write(*expr.args[0], Level::Product, false);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Expr& term = *expr.args[i];
    write_operator(term.op == Op::Negate || is_negative_number(term) ? "-" : "+");
    if (is_negative_number(term)) {
      text_ += abs(term.value).to_string();
    } else {
      write(term.op == Op::Negate ? *term.args[0] : term, Level::Product, false);
    }
  }
}

void ExpressionPrinter::write_product(const Expr& expr, Level first) {
  write(*expr.args[0], expr.args[0]->op == Op::Multiply ? Level::Unary : first, false);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    write_operator("*");
    write(*expr.args[i], Level::Unary, false);
  }
}

void ExpressionPrinter::write_connective(const Expr& expr, bool is_last) {
  const Infix& infix = *find_infix(expr.op);
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const Expr& part = *expr.args[i];
    if (expr.op == Op::And && i > 0 && forms_chain(*expr.args[i - 1], part)) {
      text_ += ' ';
      text_ += find_infix(part.op)->spelling;
      text_ += soft_space(depth_ + 1);
      ++depth_;
      write(*part.args[1], Level::Concat, false);
      --depth_;
      continue;
    }
    if (i > 0) write_operator(infix.spelling);
    write(part, expr.op == Op::Or && spells_and(part) ? Level::Not : infix.level, is_last && i + 1 == expr.args.size());
  }
}

void ExpressionPrinter::write_membership(const Expr& expr, std::string_view word) {
  if (expr.args.size() == 1) {
    text_ += word == " in " ? "false" : "true";
    return;
  }
  const Override no_position(target_game_, std::optional<GameId>());
  write(*expr.args[0], Level::Concat, false);
  text_ += word;
  if (expr.op == Op::InList) return write(*expr.args[1], Level::Concat, false);
  if (expr.op == Op::InSet) return write_list(std::span(expr.args).subspan(1), "{}");
  write(*expr.args[1], Level::Concat, false);
  text_ += expr.args[1]->args.empty() && expr.args[2]->args.empty() ? ".." : " .. ";
  write(*expr.args[2], Level::Concat, false);
}

void ExpressionPrinter::write_conditional(const Expr& expr) {
  text_ += "if ";
  write(*expr.args[0], Level::Open, false);
  text_ += soft_space(depth_ + 1) + "then ";
  write(*expr.args[1], Level::Open, false);
  text_ += soft_space(depth_) + "else ";
  const Expr& otherwise = *expr.args[2];
  if (otherwise.op == Op::If) return write_conditional(otherwise);
  write(otherwise, Level::Open, otherwise.op != Op::Heaps);
}

void ExpressionPrinter::write_quantifier(const Expr& expr) {
  const std::vector<std::string> outer = names_;
  text_ += operator_of(expr.op).name;
  text_ += ' ';
  // Before `:`, the type `list` would be read as a value of that name.
  const bool is_ambiguous =
      expr.bound.back().is_list && (is_defined("list", false) || std::ranges::find(outer, "list") != outer.end());
  write_binding(expr, is_ambiguous);
  text_ += ":" + soft_space(depth_);
  write(*expr.args[1], Level::Open, true);
  names_ = outer;
}

void ExpressionPrinter::write_comprehension(const Expr& expr) {
  const std::vector<std::string> outer = names_;
  bind(expr.index, expr.bound);
  text_ += '[';
  write(*expr.args[1], Level::Open, true);
  text_ += soft_space(depth_) + "for ";
  write_binding(expr, expr.op == Op::Collect);
  text_ += ']';
  names_ = outer;
}

/// Leaves the variables in scope.
void ExpressionPrinter::write_binding(const Expr& expr, bool needs_where) {
  const std::string declared = bind(expr.index, expr.bound);
  if (is_fold(expr.op)) {
    std::string member = std::exchange(names_.back(), {});  // The list may use that name for its own ends.
    text_ += member + " in ";
    write(*expr.args[2], Level::Concat, false);
    names_.back() = std::move(member);
  } else {
    text_ += declared;
  }
  if (is_true(*expr.args[0]) && !needs_where) return;
  text_ += " where ";
  write(*expr.args[0], Level::Open, false);
}

void ExpressionPrinter::write_let(const Expr& expr) {
  const std::vector<std::string> outer = names_;
  text_ += "let " + bind(expr.index, expr.bound) + " = ";
  write(*expr.args[0], Level::Open, false);
  text_ += ":" + soft_space(depth_);
  const Expr& body = *expr.args[1];
  // A run of them breaks into lines as one list.
  body.op == Op::Let ? write_let(body) : write(body, Level::Open, true);
  names_ = outer;
}

void ExpressionPrinter::write_rounded(const Expr& expr) {
  text_ += expr.op == Op::CeilDivide ? "ceil(" : "floor(";
  const Expr& first = *expr.args[0];
  if (expr.op == Op::FloorPhi) {
    text_ += "phi * ";
    first.op == Op::Multiply ? write_product(first, Level::Unary) : write(first, Level::Unary, false);
  } else if (const ExprPtr real = rounded_real(expr)) {
    write_bare(*real, false);
  } else {
    write_quotient(expr);
  }
  text_ += ')';
}

void ExpressionPrinter::write_quotient(const Expr& expr) {
  write(*expr.args[0], Level::Product, false);
  text_ += " / ";
  write(*expr.args[1], Level::Unary, false);
}

void ExpressionPrinter::write_irrational(const Expr& expr) {
  if (is_exact_quotient(expr)) return write_quotient(expr);
  if (!expr.args.empty()) return write_builtin(expr);
  text_ += "phi";
}

void ExpressionPrinter::write_builtin(const Expr& expr) {
  const Operator& builtin = operator_of(expr.op);
  if (is_defined(builtin.name, true)) text_ += std::string(builtin_qualifier) + ".";
  text_ += builtin.name;
  const bool has_default_base = builtin.base == Base::TwoIfOmitted && expr.args.back()->value == 2;
  write_list(std::span(expr.args).first(expr.args.size() - (has_default_base ? 1 : 0)), "()");
}

void ExpressionPrinter::write_list(std::span<const ExprPtr> items, std::string_view brackets) {
  if (!brackets.empty()) text_ += brackets[0];
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text_ += "," + soft_space(depth_);
    write(*items[i], Level::Open, items.size() == 1);
  }
  if (!brackets.empty()) text_ += brackets[1];
}

}  // namespace gameproof::language
