// Between raw terms and Z3's normal forms.
#include <fmt/core.h>

#include "lean/development/plain_games.hpp"
#include "lean/replay/translation.hpp"
#include "smt/terms/builtins.hpp"
#include "smt/terms/quantifiers.hpp"
#include "smt/theory/meaning.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;
using smt::Kind;
using smt::Symbol;
using smt::Term;
using smt::Terms;

constexpr std::size_t largest_written_choice = 16;

/// Each with the givens.
std::vector<Terms> parts_of(const Terms& givens, const Terms& coordinates, bool is_sum) {
  if (!is_sum) return {concatenated(givens, coordinates)};
  return mapped(coordinates, [&](Term heap) { return concatenated(givens, {heap}); });
}

}  // namespace

void Translation::identify(Term constant, Raw symbol) {
  raw_forms_[constant] = symbol;
  normal_forms_[symbol] = constant;
}

Raw Translation::of(Term term) {
  if (const auto found = raw_forms_.find(term); found != raw_forms_.end()) return found->second;
  const Raw raw = convert(term);
  return raw_forms_[term] = raw;
}

Raws Translation::of_each(const Terms& terms) {
  return mapped(terms, [&](Term term) { return of(term); });
}

/// The summands of one sign, made positive.
Raw Translation::signed_side(const smt::Linear& form, int sign) {
  Raw sum = nullptr;
  const auto add = [&](Raw part) { sum = sum == nullptr ? part : make(Shape::Add, {sum, part}); };
  for (const auto& [atom, factor] : form.parts) {
    if (factor.sign() == sign) add(abs(factor) == 1 ? of(atom) : ground::times(store_.number(abs(factor)), of(atom)));
  }
  if (form.constant.sign() == sign) add(store_.number(abs(form.constant)));
  return sum == nullptr ? store_.number(0) : sum;
}

/// A normal form shares its parts, as where it sorts coordinates. Its text would grow exponentially.
Raw Translation::abbreviated(Raw term) {
  if (term->size <= largest_written_choice) return term;
  const Raws symbols = free_symbols(term);
  const std::string name =
      development_.add_definition("choice", (binders_of(symbols) + " : Int").substr(1), text_of(term), imports_);
  abbreviations_.push_back(term);
  return call({Op::Let, abbreviations_.size() - 1}, applied(name, std::vector<std::string>(symbols.size(), "#")),
              symbols, false);
}

Fact Translation::unabbreviation(Raw call) const {
  const Raw general = abbreviations_[callee(call).index];
  return {equal(call, substitute(general, free_symbols(general), call->args)), applied_to("Eq.refl", {call})};
}

Raw Translation::convert_call(Term term) {
  const smt::Function function = term->function;
  if (function.is_builtin()) return builtin(function.symbol, of_each(term->args));
  if (function.symbol == Symbol::Definition) return call_of_def(function.index, of_each(term->args));
  if (function.symbol == Symbol::IsDefined) throw NoProof("its proof rests on where a recursive def is defined");
  const Game& game = module().games[function.index];
  Place place = {
      function.index, of_each(first_few(term->args, game.givens.size())), {}, splits_heaps(game) || function.heaps > 1};
  for (const Terms& heap : smt::heaps_of(term)) {
    place.coordinates = concatenated(place.coordinates, of_each(smt::without_givens(game, heap)));
  }
  return ask(smt::facts_of(function.symbol).op, place);
}

Raw Translation::convert(Term term) {
  const auto side = [&](Term sum, int sign) { return signed_side(linear(sum), sign); };
  const auto function = [&](Term body) { return ground::bind(Shape::Function, of_each(term->bound), of(body)); };
  switch (term->kind) {
    case Kind::Number: return store_.number(term->value);
    case Kind::Truth: return store_.truth(is_true(term));
    case Kind::Constant: return store_.number(0);  // Nothing is assumed of it, or it would have been identified.
    case Kind::Variable: {
      const Raw symbol = store_.symbol(fmt::format("z{}", term->id), term->name);
      identify(term, symbol);
      return symbol;
    }
    case Kind::Apply: return convert_call(term);
    case Kind::Sum: {
      const Raw added = side(term, 1);
      const Raw taken = side(term, -1);
      return taken == store_.number(0) ? added : make(Shape::Subtract, {added, taken});
    }
    case Kind::Product: {
      Raw product = of(term[0]);
      for (std::size_t i = 1; i < term->args.size(); ++i) product = ground::times(product, of(term[i]));
      return product;
    }
    case Kind::Divide: return builtin(Symbol::Quotient, {of(term[0]), store_.number(term->value)});
    case Kind::Modulo: return builtin(Symbol::Remainder, {of(term[0]), store_.number(term->value)});
    case Kind::Choice: return abbreviated(make(Shape::Choice, of_each(term->args)));
    case Kind::Zero: return make(Shape::Equal, {side(term[0], 1), side(term[0], -1)});
    // Rules and claims have more lower bounds than upper ones, and an atom that they share needs no proof.
    case Kind::AtMostZero: return ground::negation(make(Shape::AtMost, {side(term[0] - 1, -1), side(term[0] - 1, 1)}));
    case Kind::Not: {
      const Raw denied = of(term[0]);
      return denied->shape == Shape::Not ? denied->args[0] : ground::negation(denied);
    }
    case Kind::And: return store_.all(of_each(term->args));
    case Kind::Or: return store_.any(of_each(term->args));
    case Kind::Iff: return make(Shape::Iff, of_each(term->args));
    case Kind::Exists: {
      const Raws bound = of_each(term->bound);
      return ground::bind(Shape::Exists, bound, of(term[0]));
    }
    case Kind::Total: {
      const Raw range = function(term[0]);
      return total(range, term[1] == theory_.store().number(1) ? nullptr : function(term[1]));
    }
  }
  throw InternalFault("a term has no kind");
}

Term Translation::normal(Raw term) {
  if (const auto found = normal_forms_.find(term); found != normal_forms_.end()) return found->second;
  const Term form = normalise(term);
  return normal_forms_[term] = form;
}

Term Translation::normalise_call(Raw call, const Terms& args) {
  const Callee called = callee(call);
  smt::TermStore& terms = theory_.store();
  if (called.builtin) return smt::builtin(*called.builtin, args);
  if (called.op == Op::Let) return normal(unabbreviation(call).formula->args[1]);
  if (called.op == Op::Call) return smt::call(terms, {Symbol::Definition, called.index}, args, call->is_truth);
  if (called.op == Op::Count || called.op == Op::Sum) {
    const Terms bound = mapped(call->args[0]->bound, [&](Raw symbol) { return normal(symbol); });
    return smt::total(bound, args[0], called.op == Op::Sum ? args[1] : terms.number(1));
  }
  if (!is_game_query(called.op)) return smt::meaning_of(called.op).translate(args);

  const Game& game = module().games[called.index];
  const Terms givens = first_few(args, game.givens.size());
  const std::size_t skipped = called.op == Op::Legal ? game.variables.size() : givens.size();
  const std::vector<Terms> parts =
      parts_of(givens, {args.begin() + static_cast<std::ptrdiff_t>(skipped), args.end()}, called.is_sum);
  if (called.op == Op::Legal) return theory_.legal(called.index, first_few(args, skipped), parts);
  if (called.op == Op::Win) return theory_.wins(called.index, parts);
  if (called.op == Op::Lose) return theory_.loses(called.index, parts);
  if (called.op == Op::Grundy) return theory_.grundy(called.index, parts);
  for (const Symbol symbol : {Symbol::Shortest, Symbol::Longest, Symbol::Remoteness}) {
    if (called.op == smt::facts_of(symbol).op) return theory_.optimum({symbol, called.index}, parts);
  }
  return theory_.optimum({Symbol::Score, called.index}, parts);
}

Term Translation::normalise(Raw term) {
  smt::TermStore& terms = theory_.store();
  const auto each = [&](const Raws& raws) { return mapped(raws, [&](Raw raw) { return normal(raw); }); };
  const Terms bound = each(term->bound);
  const Terms x = each(term->args);
  switch (term->shape) {
    case Shape::Number: return terms.number(term->value);
    case Shape::Symbol: {
      const Term symbol = term->label.empty() ? terms.constant(term->text) : terms.variable(term->label);
      identify(symbol, term);
      return symbol;
    }
    case Shape::Call: return normalise_call(term, x);
    case Shape::Negate: return -x[0];
    case Shape::Add: return x[0] + x[1];
    case Shape::Subtract: return x[0] - x[1];
    case Shape::Scale: return x[0] * x[1];
    case Shape::Choice: return choose(x[0], x[1], x[2]);
    case Shape::Truth: return terms.truth(term->value == 1);
    case Shape::Not: return !x[0];
    case Shape::And: return terms.all(x);
    case Shape::Or: return terms.any(x);
    case Shape::Implies: return implies(x[0], x[1]);
    case Shape::Iff:
    case Shape::Equal: return eq(x[0], x[1]);
    case Shape::AtMost: return le(x[0], x[1]);
    case Shape::Less: return lt(x[0], x[1]);
    case Shape::Exists: return exists(bound, x[0]);
    case Shape::Forall: return !exists(bound, !x[0]);
    case Shape::Function: return x[0];
  }
  throw InternalFault("a raw term has no shape");
}

}  // namespace gameproof::lean::replay
