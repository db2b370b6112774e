// Removes `sqrt`, `phi` and exact quotients from inside `floor` and `ceil`.
//
// A real term is multiplied out to a sum of integer terms, each times a constant (a + b * sqrt(c)) / d. That sum is
// (A + B * sqrt(c)) / D, and since A and D are whole, B * sqrt(c) may be rounded first. A ceiling is -floor(-x).
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/limits.hpp"
#include "core/vectors.hpp"
#include "language/lowering/constants.hpp"
#include "language/lowering/pass.hpp"
#include "language/roots.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

constexpr std::size_t most_bits = std::size_t{1} << 12;
constexpr std::size_t most_products = 256;
/// A factor may stand in both A and B, so each `floor` inside another can double the size.
constexpr std::size_t most_copies_in_a_file = 200'000;
constexpr int greatest_extracted_factor = 256;

using Sum = std::vector<SurdMultiple>;

bool is_square(const Integer& n) {
  const Integer root = isqrt(n);
  return root * root == n;
}

/// Any n with the same field would be right, but one without square factors is the same for sqrt(8) and sqrt(2).
Integer without_small_squares(Integer n) {
  for (int factor = 2; factor <= greatest_extracted_factor && factor * factor <= n; ++factor) {
    while (floor_remainder(n, factor * factor) == 0) n = floor_divide(n, factor * factor);
  }
  return n;
}

/// The arithmetic inside one `floor` or `ceil`, whose integer terms are lowered already. Its errors throw Refusal.
class RealTerm {
 public:
  RealTerm(const Module& module, const Constants& constants, Reporter& reporter, Span span)
      : module_(module), constants_(constants), reporter_(reporter), span_(span) {}

  /// The c of all its surds; 0 while none has roots.
  const Integer& radicand() const { return radicand_; }

  /// `role` is empty, or else names a term that must be a constant, of which `term` is a part.
  Sum expand(const ExprPtr& term, std::string_view role = {}) {
    const Exprs& args = term->args;
    if (term->op == Op::Number) return {{reduced({term->value})}};
    if (term->op == Op::Negate) return times(expand(args[0], role), {{{-1}}});
    if (!is_real(*term)) return {role.empty() ? SurdMultiple{{1}, {term}} : SurdMultiple{{integer(term, role)}}};
    if (term->op == Op::Power) return {{raised(args[0], args[1])}};
    if (is_exact_quotient(*term)) {
      const Sum dividend = expand(args[0], role);
      return times(dividend, {{inverse(args[1])}});
    }
    if (term->op == Op::Irrational) return {{irrational(*term)}};
    Sum result = expand(args[0], role);
    for (std::size_t i = 1; i < args.size(); ++i) {
      const Sum next = expand(args[i], role);
      result = term->op == Op::Add ? plus(std::move(result), next) : times(result, next);
    }
    return result;
  }

  Sum times(const Sum& left, const Sum& right) {
    Sum result;
    for (const SurdMultiple& x : left) {
      for (const SurdMultiple& y : right) {
        result = plus(std::move(result), {{product(x.surd, y.surd), concatenated(x.factors, y.factors)}});
      }
    }
    return result;
  }

 private:
  /// The constant part, if there is one, stays last.
  Sum plus(Sum sum, const Sum& more) {
    for (const SurdMultiple& part : more) {
      const bool has_constant = !sum.empty() && sum.back().factors.empty();
      if (has_constant && part.factors.empty()) {
        sum.back().surd = total(sum.back().surd, part.surd);
      } else {
        sum.insert(sum.end() - (has_constant ? 1 : 0), part);
      }
    }
    if (sum.size() <= most_products) return sum;
    reporter_.fail(span_, fmt::format("multiplied out, this has more than the limit of {} terms", most_products),
                   "gather its integer terms, as in `a + sqrt(2) * b`");
  }

  Surd total(const Surd& x, const Surd& y) {
    return reduced(
        {x.whole * y.divisor + y.whole * x.divisor, x.roots * y.divisor + y.roots * x.divisor, x.divisor * y.divisor});
  }

  Surd product(const Surd& x, const Surd& y) {
    return reduced({x.whole * y.whole + x.roots * y.roots * radicand_, x.whole * y.roots + x.roots * y.whole,
                    x.divisor * y.divisor});
  }

  Surd reduced(const Surd& x) {
    if (magnitude({x.whole, x.roots, x.divisor}).bit_length() > 2 * most_bits) {
      reporter_.fail(span_, fmt::format("a constant in this has more than the limit of {} bits", 2 * most_bits),
                     "use smaller numbers and exponents beside a root");
    }
    const Integer common = gcd(gcd(x.whole, x.roots), x.divisor);
    return {floor_divide(x.whole, common), floor_divide(x.roots, common), floor_divide(x.divisor, common)};
  }

  Surd irrational(const Expr& term) {
    if (term.args.empty()) return product(total({1}, square_root(5, term.span)), {1, 0, 2});
    const Integer n = integer(term.args[0], argument_role);
    if (n < 0) {
      reporter_.fail(span_of(term.args[0]), fmt::format("{} is negative, so it has no square root", n.to_string()),
                     "give `sqrt` a constant that is at least 0");
    }
    return square_root(n, term.span);
  }

  Surd square_root(const Integer& n, Span span) {
    if (is_square(n)) return {isqrt(n)};
    if (radicand_ == 0) radicand_ = without_small_squares(n);
    if (is_square(n * radicand_)) return reduced({0, isqrt(n * radicand_), radicand_});
    reporter_.fail(span,
                   fmt::format("this is a second irrational: sqrt({}) is no rational multiple of sqrt({})",
                               n.to_string(), radicand_.to_string()),
                   "keep to one in each `floor` or `ceil`, as in `floor(sqrt(2) * n) + floor(sqrt(3) * n)`; for a "
                   "product of two, write `sqrt(6)`");
  }

  /// By the conjugate: (a + b * sqrt(c)) * (a - b * sqrt(c)) is whole.
  Surd inverse(const ExprPtr& divisor) {
    const Surd x = expand(divisor, divisor_role)[0].surd;
    const Integer norm = x.whole * x.whole - x.roots * x.roots * radicand_;
    if ((norm > 0 ? x.whole : x.roots) <= 0) {
      reporter_.fail(span_of(divisor), "the divisor must be positive", "move a minus sign to the dividend");
    }
    const Integer scale = norm.sign() * x.divisor;
    return reduced({scale * x.whole, -scale * x.roots, abs(norm)});
  }

  Surd raised(const ExprPtr& base, const ExprPtr& exponent) {
    const Surd x = expand(base, base_role)[0].surd;
    const Integer n = integer(exponent, exponent_role);
    if (n < 0) reporter_.fail(span_of(exponent), "the exponent must not be negative", "divide, as in `n / phi ^ 2`");
    Surd result = {1};
    for (std::size_t place = n.bit_length(); place-- > 0;) {
      result = product(result, result);
      if (n.bit(place)) result = product(result, x);
    }
    return result;
  }

  Integer integer(const ExprPtr& term, std::string_view role) {
    const std::optional<Integer> value = constants_.fold(*term);
    if (value && value->bit_length() <= most_bits) return *value;
    const Span span = span_of(term);
    if (const Definition* given = open_given_in(module_, term)) {
      reporter_.fail(span,
                     fmt::format("{} must be a constant, but the given {} is left open", role, quote(given->name)),
                     "fix it with " + quote("--set " + given->name + "=2") + ", or declare it with `const`");
    }
    if (!contains(*term, [](const Expr& node) { return node.op == Op::Variable; })) {
      reporter_.fail(span, fmt::format("{} must be a plain constant of at most {} bits", role, most_bits),
                     "write a number, a `const`, or arithmetic on them");
    }
    const char* mend = role == argument_role  ? "write `isqrt(n)` for the root of a term, rounded down"
                       : role == divisor_role ? "divide by an integer term last, as in `floor((a + n / phi) / k)`"
                                              : "write the product out; `fib(i)` gives the parts of a power of `phi`";
    reporter_.fail(span, fmt::format("{} must be a constant", role), mend);
  }

  static Span span_of(const ExprPtr& term) { return term->written ? term->written->span : term->span; }

  static constexpr std::string_view argument_role = "the argument of `sqrt`";
  static constexpr std::string_view divisor_role = "this divisor";
  static constexpr std::string_view base_role = "the base of a power with a root in it";
  static constexpr std::string_view exponent_role = "the exponent of a power with a root in it";

  const Module& module_;
  const Constants& constants_;
  Reporter& reporter_;
  Span span_;
  Integer radicand_;
};

class RootLowering {
 public:
  RootLowering(const Module& module, Reporter& reporter) : module_(module), reporter_(reporter) {}

  /// To be called for each definition in order, once it is lowered.
  void add(const Definition& definition) { constants_.add(definition); }

  ExprPtr lower_whole(const ExprPtr& root) {
    const bool has_root = contains(*root, [](const Expr& node) { return node.op == Op::Irrational; });
    if (!has_root || copies_ > most_copies_in_a_file) return root;
    try {
      ExprPtr result = lower(root);
      if (height(*result) > limits::nesting_depth) reporter_.too_deep(root->span);
      return result;
    } catch (const Refusal&) {
      return root;
    }
  }

 private:
  /// The middle of a chain stays one node.
  ExprPtr lower(const ExprPtr& expr) {
    if (expr->args.empty()) return expr;
    if (const auto known = done_.find(expr); known != done_.end()) return known->second;
    Expr node = *expr;
    for (ExprPtr& arg : node.args) arg = lower(arg);
    const bool is_rounding = (node.op == Op::FloorDivide || node.op == Op::CeilDivide) && is_real(*node.args[0]);
    if (is_rounding) return done_[expr] = lowered_from(*rounded(node.op, rounded_real(node), node.span), expr);
    return done_[expr] = node.args == expr->args ? expr : lowered_from(std::move(node), expr);
  }

  ExprPtr rounded(Op op, const ExprPtr& real, Span span) {
    if (is_exact_quotient(*real) && !is_real(*real->args[1])) {
      // The last divisor may be any integer term, since the dividend may be rounded first.
      const ExprPtr& divisor = real->args[1];
      const bool is_plain = divisor->op == Op::Number && divisor->value > 0;
      if (!is_plain) return make(op, {rounded(op, real->args[0], span), divisor}, span);
    }
    RealTerm term(module_, constants_, reporter_, span);
    const Sum sum = term.times(term.expand(real), {{{op == Op::FloorDivide ? 1 : -1}}});
    for (const SurdMultiple& part : sum) count_copies(part.factors, span);
    const ExprPtr floor = floor_of_sum(sum, term.radicand(), span);
    return op == Op::FloorDivide ? floor : make(Op::Negate, {floor}, span);
  }

  void count_copies(const Exprs& factors, Span span) {
    for (const ExprPtr& factor : factors) {
      for_each_node(*factor, [&](const Expr&) { ++copies_; });
      if (copies_ <= most_copies_in_a_file) continue;
      reporter_.fail(span,
                     fmt::format("with its roots multiplied out, the file grows by more than the limit of {} terms",
                                 most_copies_in_a_file),
                     "move an inner `floor` or `ceil` into a `def`");
    }
  }

  const Module& module_;
  Reporter& reporter_;
  Constants constants_{most_bits};
  std::unordered_map<ExprPtr, ExprPtr> done_;
  std::size_t copies_ = 0;
};

}  // namespace

void lower_roots(Module& module, Reporter& reporter) {
  RootLowering lowering(module, reporter);
  Rewriter rewriter(module, [&](const ExprPtr& root) { return lowering.lower_whole(root); });
  for (const Declaration declaration : module.order) {
    rewriter.apply(declaration);
    if (declaration.kind == Declaration::Kind::Definition) lowering.add(module.definitions[declaration.index]);
  }
}

}  // namespace gameproof::language
