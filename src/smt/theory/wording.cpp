// Undoing the normal forms, so that a term reads as a person would write it.
#include "smt/theory/wording.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"
#include "language/nearest_game.hpp"
#include "language/printer.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_nodes = 400;

/// Whether the term, written as a tree, has at most `room` nodes.
bool fits(Term term, std::size_t& room) {
  if (room == 0) return false;
  --room;
  return std::ranges::all_of(term->args, [&](Term arg) { return fits(arg, room); });
}

ExprPtr number(const Integer& value) {
  for (const int base : {10, 2}) {
    if (value.is_small() || value < 0 || power(base, multiplicity(value, base)) != value) continue;
    return make(Op::Power, {make_number(base), make_number(multiplicity(value, base))});
  }
  return make_number(value);
}

/// The constant that names the player, if the term is 0 or 1.
ExprPtr player_named(const Module& module, const Game& game, Term mover) {
  if (!is_number(mover) || mover->value < 0 || mover->value > 1) return nullptr;
  const std::string& name = game.players[mover->value == 0 ? 0 : 1];
  for (DefinitionId id = 0; id < module.definitions.size(); ++id) {
    const Definition& definition = module.definitions[id];
    if (definition.is_player && definition.name == name) return make_call(id, Type::Integer, {});
  }
  return nullptr;
}

/// Whether the two say that one position does not win, and does not lose.
bool make_a_draw(Term no_win, Term no_loss) {
  if (no_win->kind != Kind::Not || no_loss->kind != Kind::Not) return false;
  if (!is_call(no_win[0], Symbol::Win) || !is_call(no_loss[0], Symbol::Lose)) return false;
  return no_win[0]->function.index == no_loss[0]->function.index && no_win[0]->args == no_loss[0]->args;
}

class Converter {
 public:
  Converter(const Module& module, Terms scope, std::function<ExprPtr(Term)> spelled)
      : module_(module), scope_(std::move(scope)), spelled_(std::move(spelled)) {}

  ExprPtr convert(Term term) {
    if (ExprPtr known = spelled_ ? spelled_(term) : nullptr) return known;
    switch (term->kind) {
      case Kind::Number: return number(term->value);
      case Kind::Truth: return make_truth(is_true(term));
      case Kind::Constant:
      case Kind::Variable: return make_variable(std::ranges::find(scope_, term) - scope_.begin(), term->name);
      case Kind::Apply: return application(term);
      case Kind::Sum: return sum(linear(term));
      case Kind::Product: return make(Op::Multiply, convert(term->args));
      case Kind::Divide: return division(term);
      case Kind::Modulo: return make(Op::Remainder, {convert(term[0]), make_number(term->value)});
      case Kind::Choice: return choice(term);
      case Kind::Zero:
      case Kind::AtMostZero: return comparison(term, false);
      case Kind::Not: return negation(term[0]);
      case Kind::And: return conjunction(term->args);
      case Kind::Or: return make(Op::Or, convert(term->args));
      case Kind::Iff: return make(Op::Iff, convert(term->args));
      case Kind::Exists:
      case Kind::Total: break;
    }
    return quantifier(term);
  }

 private:
  Exprs convert(const Terms& terms) {
    return mapped(terms, [&](Term term) { return convert(term); });
  }

  ExprPtr negation(Term term) {
    if (is_comparison(term)) return comparison(term, true);
    if (term->kind == Kind::Iff) {
      const std::size_t negated = is_call(term[0], Symbol::Win) ? 0 : 1;
      return make(Op::Iff, {negation(term[negated]), convert(term[1 - negated])});
    }
    const bool means_loss = is_call(term, Symbol::Win) && !has_draws(module_.games[term->function.index]);
    return means_loss ? query(Op::Lose, term) : make(Op::Not, {convert(term)});
  }

  ExprPtr conjunction(const Terms& parts) {
    Exprs written;
    for (const Term part : parts) {
      if (std::ranges::any_of(parts, [&](Term other) { return make_a_draw(other, part); })) continue;
      const bool is_draw = std::ranges::any_of(parts, [&](Term other) { return make_a_draw(part, other); });
      written.push_back(is_draw ? query(Op::Draw, part[0]) : convert(part));
    }
    return written.size() == 1 ? written[0] : make(Op::And, std::move(written));
  }

  /// About the position of the call.
  ExprPtr query(Op op, Term game_call) {
    const Game& game = module_.games[game_call->function.index];
    Exprs args = convert(game_call->args);
    if (!game.players.empty()) {
      const std::size_t slot = mover_slot(game);
      if (const ExprPtr named = player_named(module_, game, game_call[slot])) args[slot] = named;
    }
    const Op shape = game_call->function.heaps == 1 ? Op::Tuple : Op::Heaps;
    return make_game_query(op, game_call->function.index, {make(shape, std::move(args))});
  }

  ExprPtr application(Term term) {
    const Function function = term->function;
    if (function.is_game()) return query(facts_of(function.symbol).op, term);
    Exprs args = convert(term->args);
    if (!function.is_builtin()) return make_call(function.index, term->is_truth ? Type::Truth : Type::Integer, args);
    if (facts_of(function.symbol).op == Op::Call) return own_function(facts_of(function.symbol).name, *args[0]);
    const bool is_binary = args.size() == 2 && is_number(term[1]) && term[1]->value == 2;
    if (is_binary && function.symbol == Symbol::DigitSum) return make(Op::Popcount, {args[0]});
    if (is_binary && function.symbol == Symbol::DigitCount) return make(Op::BitLength, {args[0]});
    return make(facts_of(function.symbol).op, std::move(args));
  }

  /// The language has no operator for it, so the whole call stands as a name.
  ExprPtr own_function(std::string_view name, const Expr& argument) const {
    const std::string text = std::string(name) + '(' + language::print(module_, argument) + ')';
    return make_variable(std::numeric_limits<std::size_t>::max(), text);
  }

  /// What is added comes before what is taken away.
  ExprPtr sum(const Linear& form) {
    Exprs summands;
    const bool leads =
        form.constant > 0 && std::ranges::all_of(form.parts, [](const auto& part) { return part.second < 0; });
    if (leads) summands.push_back(make_number(form.constant));
    for (const int sign : {1, -1}) {
      for (const auto& [atom, factor] : form.parts) {
        if (factor.sign() != sign) continue;
        ExprPtr size = convert(atom);
        const Exprs factors = size->op == Op::Multiply ? size->args : Exprs{size};
        if (abs(factor) != 1) size = make(Op::Multiply, concatenated({make_number(abs(factor))}, factors));
        summands.push_back(sign > 0 ? size : make(Op::Negate, {size}));
      }
    }
    if (form.constant > 0 && !leads) summands.push_back(make_number(form.constant));
    if (form.constant < 0) summands.push_back(make(Op::Negate, {make_number(-form.constant)}));
    return make(Op::Add, std::move(summands));
  }

  ExprPtr division(Term term) {
    const Integer shift = term->value - 1;
    if (linear(term[0]).constant != shift) return make(Op::FloorDivide, {convert(term[0]), make_number(term->value)});
    return make(Op::CeilDivide, {convert(term[0] - shift), make_number(term->value)});
  }

  ExprPtr choice(Term term) {
    const Term a = term[1];
    const Term b = term[2];
    if (term == absolute(b)) return make(Op::Abs, {convert(b)});
    if (term == absolute(a)) return make(Op::Abs, {convert(a)});
    if (term == minimum(a, b) || term == minimum(b, a)) return make(Op::Min, convert(Terms{a, b}));
    if (term == maximum(a, b) || term == maximum(b, a)) return make(Op::Max, convert(Terms{b, a}));
    return make(Op::If, convert(term->args));
  }

  ExprPtr comparison(Term term, bool is_negated) {
    if (term->kind == Kind::Zero && term[0]->kind == Kind::Modulo && term[0]->value == 2) {
      return make(is_negated ? Op::Odd : Op::Even, {convert(term[0][0])});
    }
    auto [left, right] = sides_of(term);
    if (term->kind == Kind::Zero) return make(is_negated ? Op::NotEqual : Op::Equal, {sum(left), sum(right)});
    const bool is_strict = !right.parts.empty() && right.constant == (is_negated ? 0 : -1);
    if (is_negated != is_strict) right.constant += 1;
    const Op op = is_negated ? (is_strict ? Op::Greater : Op::GreaterEqual) : (is_strict ? Op::Less : Op::LessEqual);
    return make(op, {sum(left), sum(right)});
  }

  ExprPtr quantifier(Term term) {
    const std::size_t first = scope_.size();
    const std::vector<Variable> bound = mapped(term->bound, [](Term x) { return Variable{x->name, true}; });
    const Exprs args = Converter(module_, concatenated(scope_, term->bound), spelled_).convert(term->args);
    if (term->kind == Kind::Total) return make_quantifier(Op::Sum, first, bound, args[0], args[1]);
    return make_quantifier(Op::Exists, first, bound, make_truth(true), args[0]);
  }

  const Module& module_;
  Terms scope_;
  std::function<ExprPtr(Term)> spelled_;
};

}  // namespace

ExprPtr to_expr(const Module& module, Term term, const Terms& scope) { return to_expr(module, term, scope, nullptr); }

ExprPtr to_expr(const Module& module, Term term, const Terms& scope, const std::function<ExprPtr(Term)>& spelled) {
  return Converter(module, scope, spelled).convert(term);
}

bool is_too_long(Term term) {
  std::size_t room = most_nodes;
  return !fits(term, room);
}

Wording::Wording(const Module& module, Declaration about) : module_(module) {
  if (about.kind == Declaration::Kind::Game) nearest_ = about.index;
  if (about.kind == Declaration::Kind::Claim) nearest_ = language::nearest_game(module, about.index);
}

std::string Wording::text(Term term) const {
  if (is_too_long(term)) return "...";
  const Terms symbols = concatenated(subterms(term, is_constant), term->variables);
  return language::print(module_, *to_expr(module_, term, symbols), nearest_);
}

std::string Wording::list(const Terms& terms) const {
  return joined(mapped(terms, [&](Term term) { return text(term); }));
}

std::string Wording::tuple(const Terms& terms) const {
  return terms.size() == 1 ? list(terms) : '(' + list(terms) + ')';
}

std::string Wording::arguments(const Head& head, const Terms& values) const {
  for (std::size_t i = 0; i < head.givens.size(); ++i) {
    if (!is_constant(values[i]) || values[i]->name != head.variables[i].name) return tuple(values);
  }
  return values.size() == head.givens.size() ? "" : tuple(without_givens(head, values));
}

std::string Wording::player(GameId game, Term mover) const {
  const ExprPtr named = player_named(module_, module_.games[game], mover);
  return named ? language::print(module_, *named) : text(mover);
}

std::string Wording::quoted(const Expr& expr) const { return '`' + language::print(module_, expr, nearest_) + '`'; }

}  // namespace gameproof::smt
