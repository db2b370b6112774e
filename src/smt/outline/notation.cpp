#include "smt/outline/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "core/text.hpp"
#include "smt/outline/tidying.hpp"

namespace gameproof::smt {
namespace {

/// A variable with this slot is printed by its name.
constexpr std::size_t no_slot = std::numeric_limits<std::size_t>::max();
constexpr std::size_t shortest_abbreviated = 26;
constexpr std::array abbreviations = {"r", "s", "t", "u", "w"};

bool may_be_abbreviated(const Expr& expr) {
  const bool is_rounded = expr.op == Op::FloorDivide || expr.op == Op::CeilDivide || expr.op == Op::FloorPhi;
  return expr.type == Type::Integer && (is_rounded || expr.op == Op::Isqrt || expr.op == Op::If);
}

std::string in_backticks(const std::string& text) { return '`' + text + '`'; }

}  // namespace

/// Makes the expressions of one text, in which each symbol has one slot.
class Notation::Writer {
 public:
  Writer(const Notation& notation, const Terms& terms)
      : notation_(notation), scope_(notation.step_->refutation.constants) {
    for (const Term term : terms) {
      for (const Term symbol : concatenated(subterms(term, is_constant), term->variables)) add_once(scope_, symbol);
    }
  }

  ExprPtr write(Term term) {
    return to_expr(notation_.module(), term, scope_, [&](Term part) { return spelled(part); });
  }

  ExprPtr restate(const ExprPtr& expr, const Terms& values) {
    const Exprs written = mapped(values, [&](Term value) { return write(value); });
    return tidy(substitute(expr, written, scope_.size()));
  }

  ExprPtr write_tidily(Term term) { return tidy(write(term)); }

 private:
  ExprPtr tidy(const ExprPtr& expr) const {
    return tidied(notation_.module(), expr, *notation_.step_->refutation.goal->store);
  }

  ExprPtr spelled(Term term) {
    if (notation_.has_name(term)) {
      const auto slot = std::ranges::find(scope_, term);

      return make_variable(slot == scope_.end() ? no_slot : slot - scope_.begin(), notation_.names_.at(term));
    }
    if (is_value(term) || is_among(term, in_progress_)) return nullptr;
    in_progress_.push_back(term);
    ExprPtr expr = by_the_user(term);
    if (!expr && term->is_truth) expr = as_a_condition(term);
    in_progress_.pop_back();
    return expr;
  }

  /// A spelling must not bring in symbols or calls that cancel out in the term.
  bool is_plain(const Spelling& spelling) const {
    const auto is_unknown = [](Term part) { return part->kind != Kind::Sum && part->kind != Kind::Product; };
    const Terms own = subterms(spelling.term, is_unknown);
    const auto is_foreign = [&](Term part) {
      return is_unknown(part) && !is_among(part, own) && !notation_.has_name(part);
    };
    for (std::size_t slot = 0; slot < spelling.values.size(); ++slot) {
      const Term value = spelling.values[slot];
      if (is_too_long(value) || (mentions_slot(*spelling.expr, slot) && has_subterm(value, is_foreign))) return false;
    }
    return true;
  }

  ExprPtr by_the_user(Term term) {
    for (const Spelling& spelling : *notation_.spellings_) {
      const bool is_opposite = term->is_truth && spelling.term == !term;
      if ((spelling.term != term && !is_opposite) || !is_plain(spelling)) continue;
      ExprPtr expr = restate(spelling.expr, spelling.values);
      if (!is_opposite) return expr;
      const bool is_compound = expr->op == Op::And || expr->op == Op::Or || expr->op == Op::Implies;
      if (!is_compound) return negated(notation_.module(), expr);
    }
    return nullptr;
  }

  /// With the deepest call alone on the left. Null if it has none, or is about a polynomial.
  ExprPtr solved_for_call(Term literal) {
    const Term atom = literal->kind == Kind::Not ? literal[0] : literal;
    const Term excess = inequality(literal).value_or(atom[0]);
    const Linear form = linear(excess);
    const auto rank = [](const auto& part) {
      return std::tuple(is_game_call(part.first), part.first->height, part.first->id);
    };
    const auto& [call, factor] = *std::ranges::max_element(form.parts, {}, rank);
    if (call->kind != Kind::Apply || abs(factor) != 1) return nullptr;
    const Term value = call - excess * factor;
    if (atom->kind == Kind::Zero) return make(atom == literal ? Op::Equal : Op::NotEqual, {write(call), write(value)});
    const bool is_strict = linear(value).constant == -factor && !is_number(value);
    if (is_strict) return make(factor > 0 ? Op::Less : Op::Greater, {write(call), write(value + factor)});
    return make(factor > 0 ? Op::LessEqual : Op::GreaterEqual, {write(call), write(value)});
  }

  /// `n % 6 in {2, 3}`, if each alternative gives one term a value.
  ExprPtr as_membership(const Terms& alternatives) {
    Terms subjects;
    Values members;
    for (const Term alternative : alternatives) {
      if (alternative->kind != Kind::Zero) return nullptr;
      members.push_back(-linear(alternative[0]).constant);
      add_once(subjects, alternative[0] + members.back());
    }
    if (subjects.size() > 1) return nullptr;
    std::ranges::sort(members);
    const Exprs numbers = mapped(members, [](const Integer& member) { return make_number(member); });
    return make(Op::InSet, concatenated({write(subjects[0])}, numbers));
  }

  /// `d divides n`, and `k < n` with the later variable first.
  ExprPtr as_a_condition(Term term) {
    const Term atom = term->kind == Kind::Not ? term[0] : term;
    if (term->kind == Kind::Or) return as_membership(term->args);
    if (!is_comparison(atom)) return nullptr;
    if (atom->kind == Kind::Zero && is_call(atom[0], Symbol::Remainder)) {
      const ExprPtr divides = make(Op::Divides, {write(atom[0][1]), write(atom[0][0])});
      return atom == term ? divides : negated(notation_.module(), divides);
    }
    if (ExprPtr solved = solved_for_call(term)) return solved;
    ExprPtr expr = write(term);
    if (expr->args.size() != 2 || expr->args[1]->op != Op::Variable) return expr;
    const std::size_t slot = expr->args[1]->index;
    const auto is_as_late = [&](const Expr& node) { return node.op == Op::Variable && node.index >= slot; };
    const bool is_witness = slot >= notation_.step_->refutation.constants.size();
    return is_witness && !contains(*expr->args[0], is_as_late) ? mirrored(*expr) : expr;
  }

  const Notation& notation_;
  Terms scope_;
  Terms in_progress_;
};

Notation::Notation(const Module& module, const ProofStep& step, const std::vector<Spelling>& spellings)
    : module_(&module), step_(&step), spellings_(&spellings), wording_(module, step.subject) {
  for (const Term constant : step.refutation.constants) names_[constant] = constant->name;
}

bool Notation::is_taken(const std::string& name) const {
  const auto has_it = [&](const auto& entry) { return entry.second == name; };
  return std::ranges::any_of(names_, has_it) || std::ranges::any_of(short_names_, has_it) ||
         std::ranges::count(module_->definitions, name, &Head::name) > 0;
}

void Notation::give_name(Term term, std::string name) {
  while (name.ends_with('\'')) name.pop_back();
  while (is_taken(name)) name += '\'';
  names_[term] = name;
}

std::vector<std::string> Notation::abbreviate(const Terms& terms) {
  std::vector<std::string> sentences;
  for (const char* name : abbreviations) {
    if (is_taken(name)) continue;
    std::vector<std::string> parts;
    for (const Term term : filtered(terms, std::not_fn(is_too_long))) {
      add_long_parts(*shortened(Writer(*this, {term}).write_tidily(term)), parts);
    }
    const auto is_repeated = [&](const std::string& part) { return std::ranges::count(parts, part) > 1; };
    const auto repeated = std::ranges::find_if(parts, is_repeated);
    if (repeated == parts.end()) break;
    short_names_[*repeated] = name;
    sentences.push_back(fmt::format("Write `{}` for `{}`.", name, *repeated));
  }
  return sentences;
}

/// The inner ones first.
void Notation::add_long_parts(const Expr& expr, std::vector<std::string>& parts) const {
  if (!expr.bound.empty()) return;
  for (const ExprPtr& arg : expr.args) add_long_parts(*arg, parts);
  if (!may_be_abbreviated(expr)) return;
  if (std::string part = text(expr); part.size() >= shortest_abbreviated) parts.push_back(std::move(part));
}

ExprPtr Notation::shortened(const ExprPtr& expr) const {
  if (short_names_.empty() || expr->args.empty() || !expr->bound.empty()) return expr;
  ExprPtr node = with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return shortened(arg); }));
  const auto found = may_be_abbreviated(*node) ? short_names_.find(text(*node)) : short_names_.end();
  return found == short_names_.end() ? node : make_variable(no_slot, found->second);
}

std::string Notation::text(const Expr& expr) const {
  const std::string quotation = wording_.quoted(expr);
  return quotation.substr(1, quotation.size() - 2);
}

std::string Notation::text(Term term) const {
  return is_too_long(term) ? "..." : text(*shortened(Writer(*this, {term}).write_tidily(term)));
}

std::string Notation::quoted(Term term) const { return in_backticks(text(term)); }

std::string Notation::bare_tuple(const Terms& terms) const {
  const std::string list = joined(mapped(terms, [&](Term term) { return text(term); }));
  return terms.size() == 1 ? list : '(' + list + ')';
}

std::string Notation::tuple(const Terms& terms) const { return in_backticks(bare_tuple(terms)); }

Terms Notation::shown_arguments(const Head& head, const Terms& values) const {
  for (std::size_t i = 0; i < head.givens.size(); ++i) {
    if (!has_name(values[i]) || names_.at(values[i]) != head.variables[i].name) return values;
  }
  return without_givens(head, values);
}

std::string Notation::arguments(const Head& head, const Terms& values) const {
  const Terms shown = shown_arguments(head, values);
  return shown.empty() ? "" : tuple(shown);
}

std::string Notation::conditions(Terms formulas) const {
  // Those that the user wrote as one, such as `1 <= k <= n`, stay together.
  for (const Spelling& spelling : *spellings_) {
    const auto is_part = [&](Term formula) { return is_among(formula, spelling.term->args); };
    const std::size_t parts = spelling.term->args.size();
    const bool is_brief = parts == 2 || spelling.expr->op != Op::And;
    if (spelling.term->kind != Kind::And || !is_brief || filtered(formulas, is_part).size() != parts) continue;
    *std::ranges::find_if(formulas, is_part) = spelling.term;
    std::erase_if(formulas, is_part);
  }
  return listed(mapped(formulas, [&](Term formula) { return quoted(formula); }));
}

std::string Notation::restated(const ExprPtr& expr, const Terms& values) const {
  if (std::ranges::any_of(values, is_too_long)) return "";
  const ExprPtr written = Writer(*this, values).restate(expr, values);
  return written->op == Op::Truth ? "" : wording_.quoted(*shortened(written));
}

/// Without the player to move, as the target of a move is written.
std::string Notation::coordinates(GameId game, Terms values) const {
  const Game& rules = module_->games[game];
  if (!rules.players.empty()) values.erase(values.begin() + static_cast<std::ptrdiff_t>(mover_slot(rules)));
  return bare_tuple(shown_arguments(rules, values));
}

std::string Notation::position(Term call) const {
  const GameId game = call->function.index;
  const Game& rules = module_->games[game];
  std::string place = target(game, {.parts = heaps_of(call)});
  if (!rules.players.empty())
    place += fmt::format(" with `{}` to move", wording_.player(game, call[mover_slot(rules)]));
  const auto is_of_other_game = [&](Term term) { return is_game_call(term) && term->function.index != game; };
  return has_subterm(step_->refutation.goal, is_of_other_game) ? fmt::format("{} in `{}`", place, rules.name) : place;
}

std::string Notation::move(GameId game, const Step& step) const {
  const std::string parameters = joined(mapped(step.parameters, [&](Term term) { return text(term); }));
  return in_backticks(module_->games[game].moves[step.move].name + (parameters.empty() ? "" : '(' + parameters + ')'));
}

std::string Notation::target(GameId game, const Step& step) const {
  return in_backticks(joined(mapped(step.parts, [&](const Terms& part) { return coordinates(game, part); }), " & "));
}

}  // namespace gameproof::smt
