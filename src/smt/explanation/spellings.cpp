#include "smt/explanation/spellings.hpp"

#include <algorithm>
#include <array>

#include "smt/explanation/inquiry.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_spelled_instances = 24;

/// Queries come back from their terms as well as they were written.
bool is_worth_keeping(const Expr& expr, Term term) {
  const Term atom = term->kind == Kind::Not ? term[0] : term;
  return !is_value(term) && !is_constant(term) && !is_game_call(atom) && expr.op != Op::Not && expr.op != Op::Draw;
}

/// Whether the normal form takes it apart. At other values than the claim's own, the rest reads better in normal form.
bool is_dissolved(const Expr& expr) {
  constexpr std::array dissolved = {Op::Call, Op::Power, Op::Digit, Op::Divides, Op::Forall, Op::Legal, Op::CeilDivide};
  return std::ranges::count(dissolved, expr.op) > 0;
}

enum class Kept : std::uint8_t { All, Dissolved };

class Speller {
 public:
  explicit Speller(Theory& theory) : theory_(theory) {}

  /// The parts come first, so that a term keeps the shortest spelling.
  void add(const ExprPtr& expr, const Terms& values, Kept kept = Kept::All) {
    const bool is_target = expr->op == Op::Tuple || expr->op == Op::Heaps;
    for (const ExprPtr& arg : expr->bound.empty() ? expr->args : Exprs{}) add(arg, values, kept);
    if (is_target || (kept == Kept::Dissolved && !is_dissolved(*expr))) return;
    const Term term = theory_.translate(*expr, values);
    if (is_worth_keeping(*expr, term) && seen_.insert(term).second) spellings_.push_back({term, expr, values});
    if ((expr->op != Op::Call && expr->op != Op::InSet) || !term->is_truth || is_value(term)) return;
    // The conditions of a case have their negations moved inside.
    spellings_.push_back({opened(term), expr, values});
    spellings_.push_back({opened(!term), make(Op::Not, {expr}), values});
  }

  void add_hints(const Hints& hints, const Terms& constants) {
    Exprs terms = hints.witnesses;
    for (const LemmaHint& hint : hints.lemmas) terms = concatenated(terms, hint.arguments);
    for (const Strategy& strategy : hints.strategies) {
      if (strategy.value) continue;
      for (const MoveHint& move : strategy.moves) terms = concatenated(terms, move.parameters);
    }
    for (const ExprPtr& term : terms) add(term, constants);
  }

  void add_moves(const Argument& argument) {
    for (const Argument& part : argument.parts) {
      if (part.move && argument.call->function.heaps == 1) {
        const Move& move = theory_.module().games[argument.call->function.index].moves[part.move->move];
        const Terms values = concatenated(argument.call->args, part.move->parameters);
        if (argument.way == Argument::Way::EveryMove) add(move.where, values);
        for (const Branch& branch : branches(move)) add(branch.target, values);
      }
      add_moves(part);
    }
  }

  const std::vector<Spelling>& spellings() const { return spellings_; }

 private:
  Theory& theory_;
  TermSet seen_;
  std::vector<Spelling> spellings_;
};

}  // namespace

std::vector<Spelling> spellings_for(Theory& theory, const StatedClaim& stated, const Refutation& proof,
                                    const std::vector<Argument>& cases) {
  Speller speller(theory);
  speller.add(stated.claim.body, stated.constants);
  speller.add(stated.claim.where, stated.constants);
  speller.add_hints(stated.hints, stated.constants);
  for (const Argument& argument : cases) speller.add_moves(argument);
  const auto is_claim = [](const Instance& instance) {
    return instance.lemma == Lemma::Claim || instance.lemma == Lemma::Hypothesis;
  };
  for (const Instance& instance : first_few(filtered(proof.instances, is_claim), most_spelled_instances)) {
    const Claim& claim = instance.lemma == Lemma::Claim ? theory.module().claims[instance.claim] : stated.claim;
    speller.add(claim.body, instance.arguments, Kept::Dissolved);
    speller.add(claim.where, instance.arguments, Kept::Dissolved);
  }
  return speller.spellings();
}

}  // namespace gameproof::smt
