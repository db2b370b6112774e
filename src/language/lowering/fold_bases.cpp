// Works out the base of each built-in on digits, by constant folding.
#include <set>
#include <vector>

#include "language/lowering/constants.hpp"
#include "language/lowering/pass.hpp"

namespace gameproof::language {
namespace {

/// Constants are worked out here only as bases and exponents, which are far smaller.
constexpr std::size_t folded_bits = std::size_t{1} << 14;

class BaseFolder {
 public:
  BaseFolder(const Module& module, Reporter& reporter) : module_(module), reporter_(reporter) {}

  /// To be called for each definition in order, once it is folded.
  void add(const Definition& definition) {
    constants_.add(definition);
    is_faulty_.push_back(definition.body && rests_on_bad_base(*definition.body));
  }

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
    if (rests_on_bad_base(*term) || !is_unreported(span)) return term;
    if (value) {
      reporter_.error(span, "a base must be at least 2", "write 2 for binary, or 10 for decimal");
    } else if (const Definition* given = open_given_in(module_, term)) {
      reporter_.error(span, "a base must be a constant, but the given " + quote(given->name) + " is left open",
                      "fix it with " + quote("--set " + given->name + "=2") + ", or declare it with `const`");
    } else {
      reporter_.error(span, "a base must be a constant", "write a number, a `const`, or arithmetic on them");
    }
    return term;
  }

  /// Such a base has been reported, and causes no more errors where it is used.
  bool rests_on_bad_base(const Expr& folded) const {
    return contains(folded, [&](const Expr& node) {
      if (node.op == Op::Call) return node.index < is_faulty_.size() && is_faulty_[node.index];
      return operator_of(node.op).base != Base::None && node.args.back()->value < 2;
    });
  }

  /// One place in the text may be met many times: as a `let`'s value, or in the middle of a chain.
  bool is_unreported(Span span) { return reported_.emplace(span.line, span.column).second; }

  const Module& module_;
  Constants constants_{folded_bits};
  std::vector<bool> is_faulty_;  // By DefinitionId.
  Reporter& reporter_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> reported_;
};

}  // namespace

void fold_bases(Module& module, Reporter& reporter) {
  BaseFolder folder(module, reporter);
  Rewriter rewriter(module, [&](const ExprPtr& root) { return folder.fold(root); });
  for (const Declaration declaration : module.order) {
    rewriter.apply(declaration);
    if (declaration.kind == Declaration::Kind::Definition) folder.add(module.definitions[declaration.index]);
  }
}

}  // namespace gameproof::language
