#include "smt/outline/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "smt/outline/reasons.hpp"

namespace gameproof::smt {
namespace {

using Way = Argument::Way;
using Bearing = Reason::Bearing;

constexpr std::size_t longest_side = 160;

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

Term atom_of(Term literal) { return literal->kind == Kind::Not ? literal[0] : literal; }

/// A Grundy value is shown to be large by supposing that it is small.
bool is_by_contradiction(const Argument& argument) {
  return (argument.way == Way::SomeMove || argument.way == Way::OneOf) && argument.call == argument.value;
}

/// The bound that such an argument is about.
Term least_value(const Argument& argument) { return inequality(argument.fact).value() + argument.call; }

Terms terms_of(const Step& move) { return concatenated(move.parameters, flattened(move.parts)); }

/// Those that its own line shows.
Terms terms_of(const Argument& argument) {
  const Terms conditions = argument.is_the_rest ? Terms{} : argument.conditions;
  return argument.move ? concatenated(conditions, terms_of(*argument.move)) : conditions;
}

/// Tells one argument, with its own copy of the names.
class Narrator {
 public:
  Narrator(const Notation& notation, const ProofStep& step, std::vector<OutlineStep>& outline, const Argument& argument,
           const Argument* parent, std::size_t depth)
      : notation_(notation),
        step_(step),
        outline_(outline),
        argument_(argument),
        parent_(parent),
        depth_(depth),
        reasons_(argument.reasons) {}

  void run() {
    if (argument_.move && parent_->way == Way::EveryMove) name_parameters();
    Terms mentioned = terms_of(argument_);
    if (argument_.way == Way::OneOf) {
      for (const Argument& part : argument_.parts) mentioned = concatenated(mentioned, terms_of(part));
    }
    say(depth_, introduce_witnesses(notation_, step_, mentioned));
    say(depth_, notation_.abbreviate(mentioned));
    say(depth_, {argument_.move ? move_sentence() : capitalised(under_conditions(statement()))});
    if (argument_.way == Way::SomeMove) abbreviate_for_parts();
    if (argument_.way != Way::OneOf) {
      for (const Argument& part : argument_.parts)
        Narrator(notation_, step_, outline_, part, &argument_, depth_ + 1).run();
    }
    say(depth_ + 1, cite(notation_, step_, reasons_));
  }

 private:
  void say(std::size_t depth, const Sentences& sentences) {
    for (const std::string& sentence : sentences) outline_.push_back({depth, sentence});
  }

  void name_parameters() {
    for (const Term term : terms_of(*argument_.move)) {
      for (const Term constant : subterms(term, is_constant)) {
        if (!notation_.has_name(constant)) notation_.give_name(constant, constant->name);
      }
    }
  }

  void abbreviate_for_parts() {
    Terms shared;
    for (const Argument& part : argument_.parts) shared = concatenated(shared, terms_of(part));
    std::erase_if(shared, [&](Term term) { return !is_named(term); });
    say(depth_ + 1, notation_.abbreviate(shared));
  }

  /// Whether all its constants have names.
  bool is_named(Term term) const {
    return !has_subterm(term, [&](Term part) { return is_constant(part) && !notation_.has_name(part); });
  }

  std::string under_conditions(const std::string& text) const {
    if (argument_.is_the_rest) return "otherwise " + text;
    if (argument_.conditions.empty()) return text;
    return fmt::format("if {}, then {}", notation_.conditions(argument_.conditions), text);
  }

  /// Requires an outcome, or its negation.
  std::string verb(Term literal) const {
    const Term call = atom_of(literal);
    const bool is_win = is_call(call, Symbol::Win);
    if (literal == call) return is_win ? "wins" : "loses";
    if (!has_draws(notation_.module().games[call->function.index])) return "loses";
    return is_win ? "does not win" : "does not lose";
  }

  /// "`n` loses", or the fact as a formula.
  std::string fact_text() const {
    const Term fact = argument_.fact;
    if (is_outcome_call(atom_of(fact))) return notation_.position(atom_of(fact)) + ' ' + verb(fact);
    if (argument_.value == Term() || argument_.way == Way::Reasons) return notation_.quoted(fact);
    const Term call = argument_.call;
    if (is_by_contradiction(argument_))
      return fmt::format("{} is at least {}", notation_.quoted(call), notation_.quoted(least_value(argument_)));
    const char* relation = "is not";
    if (fact == eq(call, argument_.value)) relation = "is";
    if (fact == le(call, argument_.value)) relation = "is at most";
    if (fact == le(argument_.value, call)) relation = "is at least";
    return fmt::format("{} {} {}", notation_.quoted(call), relation, notation_.quoted(argument_.value));
  }

  /// What all moves do, or some move does: "leads to a position that loses".
  std::string demand_text() const {
    const Term call = argument_.call;
    const bool is_on_every_move = argument_.way == Way::EveryMove;
    if (is_call(call, Symbol::Grundy)) return is_on_every_move ? "leads to another value" : "leads to that value";
    if (!is_outcome_call(call)) return argument_.fact == le(call, argument_.value) ? "gives no more" : "gives no less";
    const bool is_positive = argument_.fact == call;
    if (!has_draws(notation_.module().games[call->function.index]) || is_positive) {
      return is_on_every_move ? "leads to a position that wins" : "leads to a position that loses";
    }
    return is_on_every_move ? "leads to a position that does not lose" : "leads to a position that does not win";
  }

  /// Requires an argument on every move. A winner takes the quickest of the moves that win.
  bool counts_only_wins() const {
    return is_call(argument_.call, Symbol::Remoteness) && argument_.fact == le(argument_.value, argument_.call);
  }

  /// What follows the fact, to the end of the line.
  std::string grounds() {
    std::string opening = ", since ";
    if (is_by_contradiction(argument_)) {
      notation_.give_name(argument_.call, "v");
      opening = fmt::format(". Suppose that it is a smaller value {}. No move keeps a Grundy value, yet ",
                            notation_.quoted(argument_.call));
    }
    switch (argument_.way) {
      case Way::Ended: return ", since it meets an ending.";
      case Way::NoMove: return ", since there is no move.";
      case Way::EveryMove:
        return fmt::format("{}every {} {}:", opening, counts_only_wins() ? "winning move" : "move", demand_text());
      case Way::SomeMove:
        return is_call(argument_.call, Symbol::Grundy) ? fmt::format("{}a move {}:", opening, demand_text()) : ":";
      case Way::OneOf: return fmt::format("{}one of these is legal and {}: {}.", opening, demand_text(), moves_text());
      case Way::Reasons:
      case Way::GoesOn:
      case Way::Illegal: break;
    }
    return reasons_.empty() ? "." : ":";
  }

  std::string moves_text() const {
    const GameId game = argument_.call->function.index;
    const auto text_of = [&](const Argument& part) {
      return notation_.move(game, *part.move) + " to " + notation_.target(game, *part.move);
    };
    return joined(mapped(argument_.parts, text_of));
  }

  std::string statement() {
    const bool is_over = argument_.way == Way::Ended || argument_.way == Way::NoMove;
    if (argument_.way == Way::GoesOn) {
      if (!is_outcome_call(argument_.call)) return "where there is no move it is 0, which keeps to that too.";
      const bool has_endings = has_named_endings(notation_.module().games[argument_.call->function.index]);
      return has_endings ? "no ending goes against that, and nor does the lack of a move."
                         : "there is a move, so play is not over.";
    }
    if (is_over && parent_ != nullptr && !argument_.move) {
      return argument_.way == Way::Ended ? "an ending says so." : "there is no move, which settles it.";
    }
    const std::string fact = fact_text();
    return fact + grounds();
  }

  /// Takes the reason that settles the fact by itself out of those that are still to be cited.
  std::optional<std::pair<Reason, std::string>> take_main_reason() {
    const auto found =
        std::ranges::find_if(reasons_, [](const Reason& reason) { return reason.bearing != Bearing::None; });
    if (argument_.way != Way::Reasons || found == reasons_.end()) return std::nullopt;
    const Instance& instance = found->instance;
    if (!std::ranges::all_of(instance.arguments, [&](Term value) { return is_named(value); })) return std::nullopt;
    const ExprPtr side = as_characterisation(*found->statement).value().side;
    std::pair taken(*found, notation_.restated(side, instance.arguments));
    if (taken.second.size() > longest_side) return std::nullopt;
    reasons_.erase(found);
    return taken;
  }

  /// What follows the target of a move, for an outcome.
  std::string outcome_of_target() {
    const Term fact = argument_.fact;
    const auto main = take_main_reason();
    if (!main)
      return ", which " + verb(fact) +
             (argument_.way == Way::Reasons && reasons_.empty() ? " in this case." : grounds());
    const auto& [reason, side] = *main;
    const std::string source = source_of(notation_.module(), reason.instance);
    if (side.empty()) return fmt::format(", which {} by {}.", verb(fact), source);
    if (reason.bearing == Bearing::SideHolds)
      return fmt::format(", which {} by {}, since {}.", verb(fact), source, side);
    return fmt::format(", which {}: by {} it {} only if {}, and that is false here.", verb(fact), source, verb(!fact),
                       side);
  }

  /// The same for a Grundy value.
  std::string value_of_target() {
    const bool is_missed = parent_->way == Way::EveryMove;
    const std::string value = notation_.quoted(parent_->value);
    const auto main = argument_.move->parts.size() == 1 ? take_main_reason() : std::nullopt;
    if (!main || main->first.bearing != Bearing::GivesValue) {
      if (main) reasons_.push_back(main->first);
      return fmt::format(", whose value is {}{}{}", is_missed ? "not " : "", value, grounds());
    }
    const auto& [reason, side] = *main;
    const std::string by =
        fmt::format(", whose value is {} by {}", side, source_of(notation_.module(), reason.instance));
    return side == value ? by + '.' : fmt::format("{}. That is {}{}.", by, is_missed ? "not " : "", value);
  }

  std::string move_sentence() {
    const GameId game = parent_->call->function.index;
    const std::string move = notation_.move(game, *argument_.move);
    const std::string guard = notation_.conditions(argument_.conditions);
    if (argument_.way == Way::Illegal)
      return fmt::format("{} is not legal here{}.", move, guard.empty() ? "" : ": it needs " + guard);

    std::string leads = "leads to " + notation_.target(game, *argument_.move);
    if (is_outcome_call(atom_of(argument_.fact))) {
      leads += outcome_of_target();
    } else if (is_call(parent_->call, Symbol::Grundy)) {
      leads += value_of_target();
    } else {
      leads += ", and " + notation_.quoted(argument_.fact) + grounds();
    }
    if (parent_->way != Way::EveryMove)
      return capitalised(under_conditions(fmt::format("the move {} {}", move, leads)));
    return fmt::format("{}{} {}", move, guard.empty() ? "" : ", where " + guard + ',', leads);
  }

  Notation notation_;
  const ProofStep& step_;
  std::vector<OutlineStep>& outline_;
  const Argument& argument_;
  const Argument* parent_;  // Null for a case of the claim.
  std::size_t depth_;
  std::vector<Reason> reasons_;  // Those that are still to be cited.
};

}  // namespace

std::vector<OutlineStep> narrate(const Notation& notation, const ProofStep& step, const Argument& argument) {
  std::vector<OutlineStep> outline;
  Narrator(notation, step, outline, argument, nullptr, 0).run();
  return outline;
}

}  // namespace gameproof::smt
