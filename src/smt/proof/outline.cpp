// A proof in words, read off its data. It reads best if the prover was asked to explain.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "smt/proof/proof.hpp"
#include "smt/theory/meaning.hpp"
#include "smt/theory/outcomes.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_lines_of_a_kind = 8;
constexpr std::size_t most_listed = 6;
constexpr std::size_t longest_quotation = 160;

/// Requires sums, products and quotients of numbers and variables.
Term arithmetic_term(const Expr& expr, const Terms& values) {
  if (expr.op == Op::Variable) return values[expr.index];
  if (expr.op == Op::Number) return values[0]->store->number(expr.value);
  const auto translated = [&](const ExprPtr& arg) { return arithmetic_term(*arg, values); };
  return meaning_of(expr.op).translate(mapped(expr.args, translated));
}

const char* verb_for(Outcome outcome) {
  switch (outcome) {
    case Outcome::Loss: return "loses";
    case Outcome::Win: return "wins";
    case Outcome::Draw: break;
  }
  return "is drawn";
}

class Narrator {
 public:
  Narrator(const Module& module, const ProofStep& step, std::vector<OutlineStep>& outline)
      : module_(module), step_(step), wording_(module, step.subject), outline_(outline) {}

  void narrate(const std::vector<ProofCase>& cases) {
    const Refutation& proof = step_.refutation;
    const Terms& measure = step_.measure;
    if (proof.instances.empty()) {
      return say(0, "Arithmetic alone shows it, once the definitions and the rules are written out.");
    }
    if (step_.is_played_out()) return narrate_playout(*step_.base_cases, cases);
    if (!measure.empty()) {
      say(0, fmt::format("By strong induction on `{}`{}: assume the claim wherever that is smaller.",
                         wording_.tuple(measure),
                         measure.size() > 1 ? ", in lexicographic order" : note_on_draws(measure[0])));
    }
    narrate_base_cases(proof);
    for (const ProofCase& item : cases) narrate_case(item);
    if (cases.size() > 1) say(0, "These cases cover all values, and each agrees with the claim.");
    if (!cases.empty()) return;
    narrate_reasons(proof, {}, 0);
    say(0, "The claim follows from these by arithmetic.");
  }

 private:
  void say(std::size_t depth, std::string text) { outline_.push_back({depth, std::move(text)}); }

  /// The language leaves the remoteness of a draw undefined, but a measure needs a value everywhere.
  const char* note_on_draws(Term measure) const {
    const auto may_be_drawn = [&](Term term) {
      return is_call(term, Symbol::Remoteness) && has_draws(module_.games[term->function.index]);
    };
    return has_subterm(measure, may_be_drawn) ? ", where a draw counts as remoteness 0" : "";
  }

  /// Without the player to move, as the target of a move is written.
  std::string coordinates(GameId game, const Terms& values) const {
    if (module_.games[game].players.empty()) return wording_.arguments(module_.games[game], values);
    Terms others = values;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(mover_slot(module_.games[game])));
    return wording_.arguments(module_.games[game], others);
  }

  std::string position(Term call) const {
    const GameId game = call->function.index;
    std::string place = '`' + coordinates(game, call->args) + '`';
    if (!module_.games[game].players.empty()) {
      place += fmt::format(" with `{}` to move", wording_.player(game, call[mover_slot(module_.games[game])]));
    }
    const Terms calls = subterms(step_.refutation.goal, [&](Term term) {
      return is_game_call(term) && term->function.index != call->function.index;
    });
    return calls.empty() ? place : fmt::format("{} in `{}`", place, module_.games[call->function.index].name);
  }

  /// "`take(n % 4)` to `n - n % 4`".
  std::string move_text(GameId game, const Step& step) const {
    const auto parts = mapped(step.parts, [&](const Terms& part) { return coordinates(game, part); });
    return fmt::format("`{}{}` to `{}`", module_.games[game].moves[step.move].name,
                       step.parameters.empty() ? "" : '(' + wording_.list(step.parameters) + ')', joined(parts, " & "));
  }

  std::string moves_text(const Play& play) const {
    return listed(mapped(play.moves, [&](const Step& step) { return move_text(play.call->function.index, step); }), 4);
  }

  /// Of a position at which play is over.
  std::string final_value(const Play& play) const {
    return is_optimum_call(play.call) ? wording_.quoted(play.call) + " is 0" : verb_for(play.outcome);
  }

  std::string play_text(const Play& play) const {
    switch (play.result) {
      case Play::Result::Ended:
        return fmt::format("{} meets an ending, and so {}", position(play.call), final_value(play));
      case Play::Result::NoMove:
        return fmt::format("{} has no move, and so {}", position(play.call), final_value(play));
      case Play::Result::Drawn:
        return fmt::format("{} is drawn, since no legal move leaves a losing position, and one leaves a draw ({})",
                           position(play.call), moves_text(play));
      case Play::Result::MoveIsBest:
        return fmt::format("{} is attained by the move {}", wording_.quoted(play.call), moves_text(play));
      case Play::Result::AllMovesLose:
        return fmt::format("{} loses, since every legal move leaves a winning position ({})", position(play.call),
                           moves_text(play));
      case Play::Result::MoveWins:
        return fmt::format("{} wins by the move {}, which loses", position(play.call), moves_text(play));
      case Play::Result::HasValue: break;
    }
    return fmt::format("{}, from the values of the options ({})", wording_.quoted(play.formula), moves_text(play));
  }

  void narrate_case(const ProofCase& item) {
    const auto conditions = mapped(item.conditions, [&](Term condition) { return wording_.quoted(condition); });
    const auto plays = mapped(item.plays, [&](const Play& play) { return play_text(play); });
    say(0, fmt::format("{} {}.", conditions.empty() ? "For all values," : "If " + listed(conditions, 8) + ", then",
                       joined(plays, "; and ")));
    narrate_reasons(item.reasons, mapped(item.plays, &Play::call), 1);
  }

  /// "`n % 4` for `k`".
  std::string assignment(const Terms& variables, const Terms& values) const {
    return fmt::format("`{}` for `{}`", wording_.tuple(values), wording_.tuple(variables));
  }

  /// The expression as its author wrote it, at other values. Only its sums are tidied.
  ExprPtr restated(const ExprPtr& expr, const Terms& values, const Terms& symbols) const {
    const auto is_beyond_sums = [&](const Expr& node) {
      constexpr std::array tidied = {Op::Number, Op::Negate, Op::Add, Op::Multiply, Op::FloorDivide, Op::CeilDivide};
      return node.op == Op::Variable ? node.index >= values.size() : std::ranges::count(tidied, node.op) == 0;
    };
    const auto is_variable = [](const Expr& node) { return node.op == Op::Variable; };
    if (expr->type == Type::Integer && !contains(*expr, is_beyond_sums) && contains(*expr, is_variable)) {
      return to_expr(module_, arithmetic_term(*expr, values), symbols);
    }
    Expr copy = *expr;
    if (copy.op == Op::Variable || !copy.bound.empty()) copy.index = copy.index - values.size() + symbols.size();
    for (ExprPtr& arg : copy.args) arg = restated(arg, values, symbols);
    return std::make_shared<const Expr>(std::move(copy));
  }

  std::string instance_text(const Instance& instance) const {
    const Claim& claim = module_.claims[instance.lemma == Lemma::Claim ? instance.claim : step_.subject.index];
    const std::string source = instance.lemma == Lemma::Claim ? '`' + claim.name + '`' : "the hypothesis";
    const std::string arguments = wording_.arguments(claim, instance.arguments);
    const std::string at = arguments.empty() ? "" : " at `" + arguments + '`';
    Terms symbols;
    for (const Term value : instance.arguments) {
      for (const Term symbol : subterms(value, is_constant)) add_once(symbols, symbol);
    }
    const std::string body =
        at.size() > longest_quotation ? at : wording_.quoted(*restated(claim.body, instance.arguments, symbols));
    return fmt::format("By {}{}{}.", source, at, body.size() > longest_quotation ? "" : ": " + body);
  }

  /// `explained` are the calls whose equations the case has spoken of already.
  void narrate_reasons(const Refutation& reasons, const Terms& explained, std::size_t depth) {
    std::map<Lemma, std::vector<std::string>> used;
    for (const Instance& instance : reasons.instances) {
      const Lemma lemma = instance.lemma;
      const Term subject = instance.subject;
      if (lemma == Lemma::Claim || lemma == Lemma::Hypothesis) {
        add_once(used[lemma], instance_text(instance));
      } else if (lemma == Lemma::Witness) {
        for (const Term witness : instance.arguments) add_once(used[lemma], wording_.quoted(witness));
      } else if (lemma == Lemma::Introduction) {
        if (explained.empty()) add_once(used[lemma], assignment(subject->bound, instance.arguments));
      } else if (lemma == Lemma::Symmetry) {
        add_once(used[lemma], wording_.quoted(instance.formula));
      } else if (lemma == Lemma::Equation || lemma == Lemma::SmallerValue) {
        const auto is_explained = [&](Term call) { return asks_the_same(call, subject); };
        if (std::ranges::none_of(explained, is_explained)) add_once(used[Lemma::Equation], wording_.quoted(subject));
      } else if (lemma == Lemma::Exclusion) {
        add_once(used[lemma], position(subject));
      } else if (lemma == Lemma::RemotenessParity || lemma == Lemma::ZeroLength || lemma == Lemma::LengthOrder ||
                 lemma == Lemma::OptionCount || (lemma == Lemma::NotNegative && is_game_call(subject))) {
        add_once(used[lemma], wording_.quoted(subject));
      } else if (lemma != Lemma::BaseCase && !is_user_call(subject)) {
        add_once(used[Lemma::Axiom], wording_.quoted(subject));
      }
    }
    const auto list = [&](Lemma lemma, const char* before, const char* after) {
      if (!used[lemma].empty()) say(depth, before + listed(used[lemma], most_listed) + after);
    };
    list(Lemma::Equation, "The rules are written out for ", ".");
    list(Lemma::Witness, "Write ", " for an arbitrary choice of the variable of that name.");
    list(Lemma::Introduction, "Choose ", ".");
    list(Lemma::Symmetry, "The rules are symmetric, so ", ".");
    list(Lemma::Exclusion, "No position both wins and loses, which is used at ", ".");
    list(Lemma::NotNegative, "No length of play is negative, which is used for ", ".");
    list(Lemma::RemotenessParity, "The players take turns, so who wins fixes the parity of ", ".");
    list(Lemma::OptionCount, "A Grundy value is at most the number of options, which is used for ", ".");
    list(Lemma::ZeroLength, "A length of play is 0 just where there is no move, which is used for ", ".");
    list(Lemma::LengthOrder, "Best play lies between the shortest and the longest, which is used for ", ".");
    for (const Lemma lemma : {Lemma::Hypothesis, Lemma::Claim}) {
      const std::vector<std::string>& lines = used[lemma];
      const std::size_t shown = lines.size() <= most_lines_of_a_kind ? lines.size() : most_lines_of_a_kind - 1;
      for (std::size_t i = 0; i < shown; ++i) say(depth, lines[i]);
      if (shown < lines.size()) say(depth, fmt::format("Likewise at {} more places.", lines.size() - shown));
    }
    list(Lemma::Axiom, "This uses elementary properties of ", ".");
  }

  void narrate_base_cases(const Refutation& proof) {
    std::vector<Values> points = mapped(proof.base_points(), [](const Terms& point) { return Model().numbers(point); });
    if (points.empty()) return;
    std::ranges::sort(points, comes_before);
    const auto texts = mapped(points, [](const Values& point) { return to_string(point); });
    say(0, fmt::format("Where `{}` is {}, playing the rules out shows it. Take any other value.",
                       wording_.tuple(proof.constants), texts.size() == 1 ? texts[0] : "one of " + listed(texts, 12)));
  }

  void narrate_playout(const Refutation& equations, const std::vector<ProofCase>& cases) {
    say(0, fmt::format("The rules settle it, with {} of their equations at particular numbers.",
                       equations.instances.size()));
    for (const ProofCase& item : cases) {
      for (const Play& play : item.plays) say(1, play_text(play) + '.');
    }
  }

  const Module& module_;
  const ProofStep& step_;
  Wording wording_;
  std::vector<OutlineStep>& outline_;
};

}  // namespace

std::vector<OutlineStep> SmtProof::outline(const Module& module) const {
  if (derivation_.steps.back().property != Property::Holds || derivation_.steps.back().range) return {};
  const SmtProof own(derivation_);
  std::vector<OutlineStep> outline;
  Narrator(module, own.derivation_.steps.back(), outline).narrate(own.derivation_.cases);
  return outline;
}

}  // namespace gameproof::smt
