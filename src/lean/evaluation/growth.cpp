// Linear facts about the atoms that are not linear, so that `k * k <= n` or `2 ^ k <= n` bounds k.
#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/bounds.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::evaluation {
namespace {

const std::vector<Op> opened = {Op::Add, Op::Negate, Op::Multiply,    Op::Power,    Op::Min,
                                Op::Max, Op::Abs,    Op::FloorDivide, Op::Remainder};

class Growth {
 public:
  Growth(Development& development, Context& context) : development_(development), context_(context) {}

  void add_all() {
    const Exprs atoms = atoms_of(context_);
    const auto is_open = [&](const ExprPtr& atom) { return !atom->args.empty() && !context_.is_known(*atom); };
    for (const ExprPtr& atom : filtered(atoms, is_open)) go_outwards(atom);
    for (std::size_t i = visited_.size(); i-- > 0;) go_inwards(visited_[i]);
  }

 private:
  /// Adds the conclusion of a lemma about the term's arguments, if its premises can be proved.
  void use(const std::string& lemma, const Exprs& terms, const Exprs& premises, const Exprs& conclusions,
           const std::vector<std::string>& last = {}) {
    std::vector<std::string> arguments = mapped(terms, [&](const ExprPtr& term) { return development_.term(term); });
    for (const ExprPtr& premise : premises) {
      const std::optional<std::string> proof = prove_order(development_, context_, premise);
      if (!proof) return;
      arguments.push_back(*proof);
    }
    context_.add(make(Op::And, conclusions), applied("Growth." + lemma, concatenated(arguments, last)));
  }

  /// From the parts of a term to the whole.
  void go_outwards(const ExprPtr& term) {
    if (std::ranges::any_of(visited_, [&](const ExprPtr& other) { return same(*other, *term); })) return;
    const Exprs& args = term->args;
    if (is_among(term->op, opened)) std::ranges::for_each(args, [&](const ExprPtr& arg) { go_outwards(arg); });
    if (term->op == Op::Max) use("of_max", args, {}, {at_most(args[0], term), at_most(args[1], term)});
    if (term->op == Op::Min) use("of_min", args, {}, {at_most(term, args[0]), at_most(term, args[1])});
    if (term->op == Op::Abs) use("of_abs", args, {}, {at_most(args[0], term), at_most(make(Op::Negate, args), term)});
    if (term->op == Op::Length) use("of_length", args, {}, {at_most(0, term)});
    if (term->op == Op::Multiply) of_product(term);
    if (term->op == Op::Power) of_power(term);
    if (term->op == Op::FloorDivide) of_quotient(term);
    if (term->op == Op::Remainder) of_remainder(term);
    visited_.push_back(term);
  }

  void of_product(const ExprPtr& product) {
    const Exprs& args = product->args;
    if (args[0]->op == Op::Number || args[1]->op == Op::Number) return;
    if (same(*args[0], *args[1])) {
      use("of_square", {args[0]}, {}, {at_most(0, product)});
    } else {
      use("of_naturals", args, {at_most(0, args[0]), at_most(0, args[1])}, {at_most(0, product)});
    }
    use("left_factor", args, {at_most(0, args[0]), at_most(1, args[1])}, {at_most(args[0], product)});
    use("right_factor", args, {at_most(0, args[1]), at_most(1, args[0])}, {at_most(args[1], product)});
  }

  void of_power(const ExprPtr& power) {
    const ExprPtr& base = power->args[0];
    const Expr& exponent = *power->args[1];
    use("of_exponent", power->args, {at_most(1, base)}, {at_most(1, power)});
    if (exponent.op != Op::Number || exponent.value < 2 || context_.is_known(*base)) return;
    const ExprPtr square = make(Op::Multiply, {base, base});
    go_outwards(square);
    if (exponent.value == 2) {
      use("square", {base}, {}, {make(Op::Equal, {power, square})});
    } else {
      use("of_power", {base}, {at_most(0, base)}, {at_most(square, power)},
          {exponent.value.to_string(), "(by decide)"});
    }
  }

  void of_quotient(const ExprPtr& quotient) {
    const Exprs& args = quotient->args;
    const ExprPtr beyond = make(Op::Multiply, {make(Op::Add, {quotient, make_number(1)}), args[1]});
    use("of_quotient", args, {at_most(1, args[1])},
        {at_most(make(Op::Multiply, {quotient, args[1]}), args[0]), make(Op::Less, {args[0], beyond})});
  }

  void of_remainder(const ExprPtr& remainder) {
    const Exprs& args = remainder->args;
    use("of_remainder", args, {at_most(1, args[1])}, {at_most(0, remainder), make(Op::Less, {remainder, args[1]})});
    const Fact* divides = context_.find(*make(Op::Equal, {remainder, make_number(0)}));
    if (divides != nullptr)
      use("of_divisor", args, {at_most(1, args[0])}, {at_most(args[1], args[0])}, {divides->proof});
  }

  /// From a bound on the whole to one on a part.
  void go_inwards(const ExprPtr& term) {
    if (!is_one_of(term->op, {Op::Multiply, Op::Power, Op::Fib}) || context_.is_known(*term)) return;
    const Exprs& args = term->args;
    if (term->op == Op::Multiply && (args[0]->op == Op::Number || args[1]->op == Op::Number)) return;
    const std::optional<Bound> bound = find_bound(development_, context_, term, Side::Upper);
    if (!bound) return;
    const auto infer = [&](const std::string& lemma, const ExprPtr& part, const ExprPtr& factor) {
      use(lemma, args, {at_most(1, factor)}, {at_most(part, make(Op::FloorDivide, {bound->term, factor}))},
          {bound->proof});
    };
    if (term->op == Op::Fib) {
      const ExprPtr bits = make(Op::DigitCount, {bound->term, make_number(2)});
      use("fib_logarithm", args, {}, {at_most(args[0], make(Op::Multiply, {make_number(2), bits}))}, {bound->proof});
    } else if (term->op == Op::Power) {
      const ExprPtr is_small = make(Op::Less, {args[1], make(Op::DigitCount, {bound->term, args[0]})});
      if (context_.is_known(*args[0])) use("logarithm", args, {at_most(2, args[0])}, {is_small}, {bound->proof});
    } else if (same(*args[0], *args[1])) {
      const ExprPtr root = make(Op::Isqrt, {bound->term});
      use("root", {args[0]}, {}, {at_most(args[0], root), at_most(make(Op::Negate, {args[0]}), root)}, {bound->proof});
    } else if (context_.is_known(*args[1])) {
      infer("left_quotient", args[0], args[1]);
    } else if (context_.is_known(*args[0])) {
      infer("right_quotient", args[1], args[0]);
    }
  }

  Development& development_;
  Context& context_;
  Exprs visited_;  // Each after its parts.
};

}  // namespace

void add_growth(Development& development, Context& context) { Growth(development, context).add_all(); }

}  // namespace gameproof::lean::evaluation
