// The Lean text of a table: its entries, their check, and the theorem that they are right.
#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/evaluation/normal_form.hpp"
#include "lean/rules/well_formed.hpp"

namespace gameproof::lean::evaluation {
namespace {

using Kind = Subject::Kind;
using Texts = std::vector<std::string>;
using enum GameDemand::Property;

constexpr std::size_t longest_table = 8'000'000;

}  // namespace

class TableWriter {
 public:
  TableWriter(Compiler& compiler, const Subject& subject)
      : compiler_(compiler),
        development_(compiler.development_),
        subject_(subject),
        coding_(compiler.coding(subject)),
        slots_(slot_names(coding_.variables().size())),
        givens_(first_few(slots_, is_call() ? 0 : game().givens.size())) {}

  Compiler::Lookup write() {
    const PackedTable packed = pack(entries(), coding_.limit());
    if (packed.text.size() > longest_table) throw NoProof("its table is too large for Lean to read");
    table_ = compiler_.add_definition("table", ": Eval.Table", packed.text);
    codes_ = applied("Eval.Table.code", {table_});
    const Proved step = is_call() ? equation_step() : game_step();

    Texts arguments = concatenated({"look"}, coding_.decoded("key"));
    const std::string check = function("look key n", applied(step.program, concatenated(arguments, {"n"})));
    std::string checked = "Eval.Table.Checked.start";
    for (std::size_t part = 0; part < packed.stops.size(); ++part) {
      const Texts range = {literal(part == 0 ? 0 : packed.stops[part - 1]), literal(packed.stops[part])};
      const std::string faults = applied("Eval.Table.faults", concatenated({table_, check}, range));
      checked = applied("Eval.Table.Checked.more",
                        {checked, compiler_.add_theorem("part", fmt::format(": {} = 0", faults), "by decide +kernel")});
    }

    const std::string opening = joined(concatenated(givens_, {"q"}), " ");
    const std::string whole = tuple_of(concatenated(givens_, {"q"}));
    arguments.insert(arguments.begin() + 1, function(opening, applied("earlier", {whole})));
    const Texts parts = components("k", givens_.size() + 1);
    const std::string sound =
        applied("Eval.Table.sound",
                {"(t := " + table_ + ")", "(check := " + check + ")", compiler_.coding_name(subject_),
                 function("k", holds(first_few(parts, givens_.size()), parts.back())), "(by decide +kernel)", checked,
                 function("look earlier key n h", applied(step.theorem, concatenated(arguments, {"n", "h"})))});
    const std::string theorem =
        compiler_.add_theorem("sound", ": " + all_know(codes_), function(opening, applied(sound, {whole})));
    return {codes_, conclusion(theorem)};
  }

 private:
  bool is_call() const { return subject_.kind == Kind::Definition; }
  const Game& game() const { return development_.module().games[subject_.index]; }
  const Definition& def() const { return development_.module().definitions[subject_.index]; }
  std::string to_key() const { return compiler_.key_function(subject_, givens_); }
  std::string position() const { return tuple_of({slots_.begin() + std::ssize(givens_), slots_.end()}); }

  std::vector<PackedEntry> entries() const {
    const bool is_signed = is_call() ? def().type == Type::Integer : subject_.value == ValueKind::Score;
    std::vector<PackedEntry> all;
    for (const auto& [key, entry] : compiler_.rehearsal_.tables()[subject_]) {
      const Integer value = entry.value.is_list() ? compiler_.value_coding(subject_).key({entry.value})
                            : is_signed           ? zigzag(entry.value)
                                                  : entry.value;
      all.push_back({coding_.key(key), value, entry.rank, entry.microseconds});
    }
    return all;
  }

  std::string rules(const Texts& givens) const {
    return subject_.kind == Kind::Game ? game_at(development_, subject_.index, givens)
                                       : heap_rules(development_, subject_.index, givens) + ".sum";
  }

  std::string demand(GameDemand::Property property) const {
    return applied(theorem_of(development_, {subject_.index, property, subject_.kind != Kind::Game}), givens_);
  }

  /// The value of a def, from the natural number `n`.
  std::string decoded_value() const {
    if (def().type == Type::List)
      return applied("Eval.listAt", {literal(compiler_.value_coding(subject_).member_radix()), "n"});
    return def().type == Type::Truth ? "(Int.ofNat n)" : "(Eval.unzigzag n)";
  }

  /// What the check of an entry shows of its value.
  std::string holds(const Texts& givens, const std::string& at) const {
    if (is_call()) {
      const std::string name = development_.name_of({Declaration::Kind::Definition, subject_.index});
      const std::string call = applied(name, components(at, slots_.size()));
      return function("n", def().type == Type::Truth ? fmt::format("{} ↔ {} = 1", call, decoded_value())
                                                     : call + " = " + decoded_value());
    }
    const std::string code_of =
        function("p", applied(codes_, {applied(compiler_.key_function(subject_, givens), {"p"})}));
    const std::string own = rules(givens);
    switch (subject_.value) {
      case ValueKind::Outcome:
        return applied("Eval.Justified", {own, subject_.kind == Kind::TidyBoard ? "(fun _ => 0)" : code_of, at});
      case ValueKind::Grundy:
        return applied("Eval.HasGrundy", {own, subject_.kind == Kind::Heap ? "[" + at + "]" : at});
      case ValueKind::Remoteness: return applied("Eval.Balanced", {own, code_of, at});
      case ValueKind::Score: return function("n", fmt::format("{}.score {} = Eval.unzigzag n", own, at));
      case ValueKind::Shortest:
      case ValueKind::Longest: break;
    }
    return applied("Eval.BestPlay", {own, subject_.value == ValueKind::Shortest ? "(· < ·)" : "(· > ·)", at});
  }

  /// `∀ givens q`.
  std::string for_all() const {
    const std::vector<Variable>& variables = coding_.variables();
    const std::string type = tuple_type({variables.begin() + std::ssize(givens_), variables.end()});
    return fmt::format("∀{} (q : {}), ", slot_binders(first_few(variables, givens_.size())), type);
  }

  std::string all_know(const std::string& look) const {
    const std::string key =
        applied("Eval.Coding.key", {compiler_.coding_name(subject_), tuple_of(concatenated(givens_, {"q"}))});
    return for_all() + applied("Eval.Knows", {holds(givens_, "q"), applied(look, {key})});
  }

  /// The def `check`, and the theorem that a value which passes it is right if the earlier ones are.
  Proved add_step(const std::string& check, const std::string& proof) {
    const std::string variables = slot_binders(coding_.variables()) + " (n : Nat)";
    const std::string program = compiler_.add_definition("check", "(look : Nat → Nat)" + variables + " : Nat", check);
    const std::string passes = applied(program, concatenated(concatenated({"look"}, slots_), {"n"}));
    const std::string signature = fmt::format("(look : Nat → Nat) (earlier : {}){} (passes : {} = 0) :\n    {} n",
                                              all_know("look"), variables, passes, holds(givens_, position()));
    return {program, compiler_.add_theorem("step", signature, proof)};
  }

  Proved equation_step() {
    compiler_.lookups_[subject_] = {"look", "earlier"};
    const ExprPtr formula = equation_test(development_.module(), subject_.index);
    const Context context = equation_context(def());
    const Code test = compiler_.compile(formula, context);
    compiler_.lookups_.erase(subject_);
    const auto at_value = [&](const std::string& body) {
      const std::string value = typed(slot_names(context.scope()).back(), tuple_type({context.variables().back()}));
      return applied(function(value, body), {decoded_value()});
    };
    const std::string tests =
        at_value(typed(test.proof, applied("Eval.Tests", {compiler_.text(formula), test.program})));
    const auto conditions =
        std::ranges::count(def().variables, false, &Variable::is_signed) + (is_true(*def().where) ? 0 : 1);
    Texts parts = components("all", static_cast<std::size_t>(conditions) + 1);
    const std::string last = parts.back();
    parts.pop_back();
    const std::string equation = applied(equation_theorem(development_, subject_.index), concatenated(slots_, parts));
    return add_step(at_value(test.program),
                    fmt::format("have all := Eval.Tests.holds {} passes\n  {}.trans {} {}", tests,
                                def().type == Type::Truth ? "Iff" : "Eq", equation, last));
  }

  /// The list of options, and the proof of `Options`.
  Proved options() const {
    if (!subject_.is_board()) {
      const View view = subject_.kind == Kind::Heap          ? View::KeysOfHeaps
                        : subject_.value == ValueKind::Score ? View::KeyAndGain
                                                             : View::Key;
      const Proved all = compiler_.options(subject_, view);
      return {applied(all.program, concatenated(slots_, {"[]"})), applied(all.theorem, slots_)};
    }
    const Proved moves = compiler_.heap_moves(subject_.index);
    const Proved inside = compiler_.position_test(subject_.index);
    return {applied("Eval.boardOptions",
                    {applied(moves.program, givens_), applied(inside.program, givens_), to_key(), position()}),
            applied("Eval.board_options",
                    {applied(moves.theorem, givens_), applied(inside.theorem, givens_), to_key(), position()})};
  }

  /// The outcome that an ending names, from this ending on.
  Proved named(std::size_t first) const {
    if (!has_named_endings(game()) || first == game().endings.size()) return {"Option.none", "rfl"};
    const Ending& ending = game().endings[first];
    const ExprPtr condition = normal_form(development_.module(), ending.condition, slots_.size());
    const Code test = compiler_.compile(condition, Context(game().variables));
    const char* own = !ending.outcome                   ? "Option.none"
                      : ending.outcome == Outcome::Win  ? "(some Outcome.win)"
                      : ending.outcome == Outcome::Loss ? "(some Outcome.loss)"
                                                        : "(some Outcome.draw)";
    const Proved later = named(first + 1);
    return {applied("Eval.pick", {test.program, own, later.program}),
            applied("Eval.Tests.cases", {"(P := " + compiler_.text(condition) + ")", "(@Eq (Option Outcome))",
                                         test.proof, "(fun _ => rfl)", function("_", later.theorem)})};
  }

  /// `∀ q, Knows ...` at the key of each position, from the same for all givens and each entry.
  std::string at_each_key(const std::string& knows) const {
    if (subject_.kind != Kind::TidyBoard) return applied(knows, givens_);
    const std::string alike =
        applied("Eval.alike_tidy", {applied(compiler_.heap_moves(subject_.index).theorem, givens_),
                                    applied(compiler_.position_test(subject_.index).theorem, givens_), "p"});
    return function("p", applied("Eval.Knows.alike", {applied(knows, concatenated(givens_, {"_"})), alike}));
  }

  Proved game_step() {
    const Proved all = options();
    const std::string earlier = at_each_key("earlier");
    const auto step = [&](const std::string& check, Texts start, const std::string& lemma, Texts proofs) {
      proofs.insert(proofs.end(), {"(n := n)", "passes"});
      return add_step(applied(check, concatenated(std::move(start), {all.program, "n"})), applied(lemma, proofs));
    };
    const std::string look = "(look := look)";
    switch (subject_.value) {
      case ValueKind::Outcome: {
        const Proved ending = named(0);
        const std::string codes = subject_.kind == Kind::TidyBoard ? "(fun _ => 0)" : codes_;
        const std::string result = applied("Eval.resultOf", {rules(givens_), ending.program});
        return step("Eval.checkOutcome", {"look", codes, result}, "Eval.outcome_step",
                    {look, "(all := " + codes + ")", "(named := " + ending.program + ")", all.theorem, ending.theorem,
                     earlier});
      }
      case ValueKind::Grundy: {
        const Proved inside = compiler_.position_test(subject_.index);
        const bool is_heap = subject_.kind == Kind::Heap;
        return step("Eval.checkGrundy", {is_heap ? "(Eval.nimSum look)" : "look", applied(inside.program, slots_)},
                    is_heap ? "Eval.heap_step" : "Eval.grundy_step",
                    {is_heap ? look : "(codeOf := look)", demand(Short), all.theorem, applied(inside.theorem, slots_),
                     earlier});
      }
      case ValueKind::Shortest:
        return step("Eval.checkBest", {"Eval.shortfall", "look"}, "Eval.shortest_step", {look, all.theorem, earlier});
      case ValueKind::Longest:
        return step("Eval.checkBest", {"Nat.sub", "look"}, "Eval.longest_step", {look, all.theorem, earlier});
      case ValueKind::Score:
        return step("Eval.checkScore", {"look"}, "Eval.score_step",
                    {look, "(key := " + to_key() + ")", demand(Short), demand(BoundedGains), all.theorem, earlier});
      case ValueKind::Remoteness: break;
    }
    const Compiler::Lookup outcomes = compiler_.lookup(subject_.with(ValueKind::Outcome));
    return step("Eval.checkRemoteness",
                {outcomes.codes, codes_, applied(outcomes.codes, {applied(to_key(), {position()})})},
                "Eval.remoteness_step",
                {"(outcome := " + outcomes.codes + ")", "(all := " + codes_ + ")", all.theorem,
                 applied(outcomes.knows, givens_)});
  }

  /// Where entries justify one another, a last step leads from what each check shows to their values.
  std::string conclusion(const std::string& sound) {
    const bool is_outcome = subject_.value == ValueKind::Outcome;
    if (is_call() || (!is_outcome && subject_.value != ValueKind::Remoteness)) return sound;
    const std::string code_of = function("p", applied(codes_, {applied(to_key(), {"p"})}));
    const std::string value = is_outcome ? applied("Eval.HasOutcome", {rules(givens_), "q"})
                                         : function("n", rules(givens_) + ".remoteness q = Int.ofNat n");
    Texts proofs = {"(codeOf := " + code_of + ")", at_each_key(sound), "q"};
    if (!is_outcome) proofs.insert(proofs.begin(), demand(FiniteOptions));
    const std::string proof =
        applied(is_outcome ? "Eval.outcomes_of_justified" : "Eval.remoteness_of_balanced", proofs);
    return compiler_.add_theorem(
        "values", ": " + for_all() + applied("Eval.Knows", {value, applied(codes_, {applied(to_key(), {"q"})})}),
        function(joined(concatenated(givens_, {"q"}), " "), proof));
  }

  Compiler& compiler_;
  Development& development_;
  Subject subject_;
  const Coding& coding_;
  Texts slots_;
  Texts givens_;
  std::string table_;
  std::string codes_;
};

Compiler::Lookup Compiler::lookup(const Subject& subject) {
  if (!lookups_.contains(subject)) {
    Lookup written = TableWriter(*this, subject).write();
    lookups_[subject] = std::move(written);
  }
  return lookups_.at(subject);
}

}  // namespace gameproof::lean::evaluation
