// A proof in words, read off its data. Without an explanation it is a list of the instances.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "smt/outline/arguments.hpp"
#include "smt/outline/reasons.hpp"
#include "smt/proof/proof.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_listed_moves = 4;
constexpr std::size_t most_listed_base_cases = 12;

const char* verb_for(Outcome outcome) {
  switch (outcome) {
    case Outcome::Loss: return "loses";
    case Outcome::Win: return "wins";
    case Outcome::Draw: break;
  }
  return "is drawn";
}

class Outliner {
 public:
  Outliner(const Module& module, const ProofStep& step, const Explanation& explanation)
      : step_(step), explanation_(explanation), notation_(module, step, explanation.spellings) {}

  std::vector<OutlineStep> run() {
    if (step_.refutation.instances.empty()) {
      say(0, "Arithmetic alone shows it, once the definitions and the rules are written out.");
    } else if (step_.is_played_out()) {
      tell_playout();
    } else {
      tell_induction();
      tell_base_cases();
      tell_cases();
    }
    return outline_;
  }

 private:
  void say(std::size_t depth, std::string text) { outline_.push_back({depth, std::move(text)}); }

  void tell_induction() {
    const Terms& measure = step_.measure;
    if (measure.empty()) return;
    say(0,
        fmt::format("By strong induction on {}{}: assume the claim wherever that is smaller.", notation_.tuple(measure),
                    measure.size() > 1 ? ", in lexicographic order" : note_on_draws(measure[0])));
  }

  /// The language leaves the remoteness of a draw undefined, but a measure needs a value everywhere.
  const char* note_on_draws(Term measure) const {
    const auto may_be_drawn = [&](Term term) {
      return is_call(term, Symbol::Remoteness) && has_draws(notation_.module().games[term->function.index]);
    };
    return has_subterm(measure, may_be_drawn) ? ", where a draw counts as remoteness 0" : "";
  }

  void tell_base_cases() {
    const Refutation& proof = step_.refutation;
    std::vector<Values> points = mapped(proof.base_points(), [](const Terms& point) { return Model().numbers(point); });
    if (points.empty()) return;
    std::ranges::sort(points, comes_before);
    const auto texts = mapped(points, [](const Values& point) { return to_string(point); });
    say(0, fmt::format("Where {} is {}, playing the rules out shows it. Take any other value.",
                       notation_.tuple(proof.constants),
                       texts.size() == 1 ? texts[0] : "one of " + listed(texts, most_listed_base_cases)));
  }

  void tell_cases() {
    const std::vector<Argument>& cases = explanation_.cases;
    if (std::ranges::any_of(cases, [](const Argument& item) { return item.way != Argument::Way::Reasons; })) {
      for (const Argument& item : cases) outline_ = concatenated(outline_, narrate(notation_, step_, item));
      if (cases.size() > 1) say(0, "Together these give the claim.");
      if (cases.size() == 1 && !cases[0].conditions.empty()) say(0, "That gives the claim.");
      return;
    }
    const auto as_reason = [](const Instance& instance) { return Reason{instance}; };
    const std::vector<Reason> reasons =
        cases.empty() ? mapped(step_.refutation.instances, as_reason) : cases[0].reasons;
    for (const std::string& sentence : cite(notation_, step_, reasons)) say(0, sentence);
    say(0, "The claim follows by arithmetic.");
  }

  void tell_playout() {
    say(0, fmt::format("The rules settle it, with {} of their equations at particular numbers.",
                       step_.base_cases.value().instances.size()));
    for (const Play& play : explanation_.plays) say(1, play_text(play) + '.');
  }

  std::string moves_text(const Play& play) const {
    const GameId game = play.call->function.index;
    const auto text_of = [&](const Step& step) {
      return notation_.move(game, step) + " to " + notation_.target(game, step);
    };
    return listed(mapped(play.moves, text_of), most_listed_moves);
  }

  /// Of a position at which play is over.
  std::string final_value(const Play& play) const {
    return is_optimum_call(play.call) ? notation_.quoted(play.call) + " is 0" : verb_for(play.outcome);
  }

  std::string play_text(const Play& play) const {
    const std::string position = notation_.position(play.call);
    const std::string moves = moves_text(play);
    switch (play.result) {
      case Play::Result::Ended: return fmt::format("{} meets an ending, and so {}", position, final_value(play));
      case Play::Result::NoMove: return fmt::format("{} has no move, and so {}", position, final_value(play));
      case Play::Result::Drawn:
        return fmt::format("{} is drawn, since no legal move leaves a losing position, and one leaves a draw ({})",
                           position, moves);
      case Play::Result::MoveIsBest:
        return fmt::format("{} is attained by the move {}", notation_.quoted(play.call), moves);
      case Play::Result::AllMovesLose:
        return fmt::format("{} loses, since every legal move leaves a winning position ({})", position, moves);
      case Play::Result::MoveWins: return fmt::format("{} wins by the move {}, which loses", position, moves);
      case Play::Result::HasValue: break;
    }
    return fmt::format("{}, from the values of the options ({})", notation_.quoted(play.formula), moves);
  }

  const ProofStep& step_;
  const Explanation& explanation_;
  Notation notation_;
  std::vector<OutlineStep> outline_;
};

}  // namespace

std::vector<OutlineStep> SmtProof::outline(const Module& module) const {
  if (derivation_.steps.back().property != Property::Holds || derivation_.steps.back().range) return {};
  const SmtProof own(derivation_);
  const Explanation none;
  const Derivation& derivation = own.derivation_;
  return Outliner(module, derivation.steps.back(), derivation.explanation ? *derivation.explanation : none).run();
}

}  // namespace gameproof::smt
