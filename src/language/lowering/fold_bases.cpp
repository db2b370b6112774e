// Works out the base of each built-in on digits, by constant folding.
#include <set>

#include "language/lowering/constants.hpp"
#include "language/lowering/pass.hpp"

namespace gameproof::language {
namespace {

/// Constants are worked out here only as bases and exponents, which are far smaller.
constexpr std::size_t folded_bits = std::size_t{1} << 14;

class BaseFolder {
 public:
  BaseFolder(const Constants& constants, Reporter& reporter) : constants_(constants), reporter_(reporter) {}

  ExprPtr fold(const ExprPtr& expr) {
    Exprs args = expr->args;
    for (ExprPtr& arg : args) arg = fold(arg);
    if (operator_of(expr->op).base != Base::None) args.back() = base(args.back());
    if (expr->op == Op::Power && constants_.is_huge_power(*args[0], *args[1]) && is_unreported(expr->span)) {
      reporter_.too_large(expr->span);
    }
    if (args == expr->args) return expr;
    Expr node = *expr;
    node.args = std::move(args);
    return lowered_from(std::move(node), expr);
  }

 private:
  ExprPtr base(const ExprPtr& term) {
    const std::optional<Integer> value = constants_.fold(*term);
    if (value && *value >= 2)
      return term->op == Op::Number ? term : lowered_from(*make_number(*value, term->span), term);
    const Span span = term->written ? term->written->span : term->span;
    if (!is_unreported(span)) return term;
    if (value) {
      reporter_.error(span, "a base must be at least 2", "write 2 for binary, or 10 for decimal");
    } else {
      reporter_.error(span, "a base must be a constant", "write a number, a `const`, or arithmetic on them");
    }
    return term;
  }

  /// One place in the text may be met many times: as a `let`'s value, or in the middle of a chain.
  bool is_unreported(Span span) { return reported_.emplace(span.line, span.column).second; }

  const Constants& constants_;
  Reporter& reporter_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> reported_;
};

}  // namespace

void fold_bases(Module& module, Reporter& reporter) {
  Constants constants(folded_bits);
  BaseFolder folder(constants, reporter);
  Rewriter rewriter(module, [&](const ExprPtr& root) { return folder.fold(root); });
  for (const Declaration declaration : module.order) {
    rewriter.apply(declaration);
    if (declaration.kind == Declaration::Kind::Definition) constants.add(module.definitions[declaration.index]);
  }
}

}  // namespace gameproof::language
