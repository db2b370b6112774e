// Finds the entries that justify those which were asked for, as the checks in lean/Gameproof/Evaluation read them.
#include <algorithm>

#include "core/list.hpp"
#include "core/vectors.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/evaluation/normal_form.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::evaluation {
namespace {

using Kind = Subject::Kind;

/// A winner takes the smallest losing option among this many in a row.
constexpr std::size_t options_in_sight = 300;
/// The kernel keeps a stack frame for each option that it has yet to add to the others.
constexpr std::size_t most_options_for_a_mex = 5000;

struct Choice {
  Values key;
  double spent = 0;  // Until the kernel has come to it.
};

}  // namespace

Context equation_context(const Definition& def) {
  return Context(
      concatenated(def.variables, {{.name = "value", .is_signed = true, .is_list = def.type == Type::List}}));
}

ExprPtr equation_test(const Module& module, DefinitionId id) {
  const Definition& def = module.definitions[id];
  const std::size_t width = def.variables.size();
  const ExprPtr value = make_reference(width, equation_context(def).variables().back());
  const ExprPtr body = deepen(def.body, width, 1);
  Exprs tests = range_conditions(def.variables, make_variables(def.variables), width + 1);
  if (!is_true(*def.where)) tests.push_back(deepen(def.where, width, 1));
  tests.push_back(def.type == Type::Truth ? make(Op::Iff, {body, make(Op::Equal, {value, make_number(1)})})
                                          : make(def.type == Type::List ? Op::EqualLists : Op::Equal, {body, value}));
  return normal_form(module, make(Op::And, tests), width + 1);
}

class TableBuilder {
 public:
  explicit TableBuilder(Compiler& compiler)
      : compiler_(compiler), rehearsal_(compiler.rehearsal_), module_(compiler.development_.module()) {}

  void complete() {
    waiting_ = std::move(rehearsal_.questions());
    while (!waiting_.empty()) {
      Question question = std::move(waiting_.back());
      waiting_.pop_back();
      if (question.subject.kind == Kind::TidyBoard) tidy_entry(question);
      justify(question);
    }
  }

 private:
  struct Frame {
    Entry* entry = nullptr;
    std::vector<Values> needs;
  };

  /// The kernel tidies a board before it looks it up.
  void tidy_entry(Question& question) {
    const Values key = tidied(question.subject, question.key);
    if (key == question.key) return;
    rehearsal_.tables()[question.subject].erase(question.key);
    question.key = key;
    rehearsal_.ask(question);
  }

  void justify(const Question& question) {
    Table& table = rehearsal_.tables()[question.subject];
    std::vector<Frame> stack;
    const auto open = [&](const Values& key) {
      Entry& entry = table.at(key);
      const double before = rehearsal_.spent();
      entry.state = Entry::State::Open;
      stack.push_back({&entry, needs_of({question.subject, key}, entry.value)});
      entry.microseconds = rehearsal_.spent() - before;
    };
    if (table.at(question.key).state == Entry::State::Asked) open(question.key);
    while (!stack.empty()) {
      Frame& frame = stack.back();
      if (frame.needs.empty()) {
        frame.entry->state = Entry::State::Justified;
        stack.pop_back();
        continue;
      }
      const Entry& needed = table.at(frame.needs.back());
      if (needed.state == Entry::State::Open) throw NoProof("its values rest on one another in a circle");
      if (needed.state == Entry::State::Asked) {
        open(Values(frame.needs.back()));
      } else {
        frame.entry->rank = std::max(frame.entry->rank, needed.rank + 1);
        frame.needs.pop_back();
      }
    }
  }

  /// The keys that must have a lower rank. All else that its check asks waits for its turn.
  std::vector<Values> needs_of(const Question& entry, const Integer& value) {
    const Subject& subject = entry.subject;
    rehearsal_.questions().clear();
    rehearsal_.charge(cost::branch * static_cast<double>(6 + 2 * entry.key.size()));
    const bool is_outcome = subject.kind != Kind::Definition && subject.value == ValueKind::Outcome;
    if (subject.kind == Kind::Definition) {
      check_equation(entry, value);
    } else if (subject.value == ValueKind::Remoteness) {
      ask_for_remoteness(entry);
    } else if (is_outcome && value == value_of(Outcome::Win)) {
      ask_for_a_loser(entry);
    } else {
      ask_for_all(entry);
    }
    const bool is_ranked = subject.value != ValueKind::Remoteness && !(is_outcome && value == value_of(Outcome::Draw));
    std::vector<Values> needs;
    for (Question& asked : rehearsal_.questions()) {
      if (is_ranked && asked.subject == subject) {
        needs.push_back(std::move(asked.key));
      } else if (rehearsal_.tables()[asked.subject].at(asked.key).state == Entry::State::Asked) {
        waiting_.push_back(std::move(asked));
      }
    }
    return needs;
  }

  void check_equation(const Question& entry, const Integer& value) {
    const DefinitionId id = entry.subject.index;
    if (!equations_.contains(id)) {
      equations_[id] = compiler_.compile(equation_test(module_, id), equation_context(module_.definitions[id]));
    }
    Values slots = concatenated(entry.key, {value});
    if (equations_[id].run(slots) == 0)
      throw InternalFault("the evaluator's value of a def does not obey its equation");
  }

  void ask_for_all(const Question& entry) {
    std::size_t options = 0;
    for_each_option(entry, [&](const Values& key) {
      if (entry.subject.value == ValueKind::Grundy && ++options > most_options_for_a_mex) {
        throw NoProof("a position has too many options for Lean's kernel");
      }
      if (entry.subject.value == ValueKind::Score) rehearsal_.charge(5 * cost::library_step);
      rehearsal_.ask({entry.subject, key});
      return true;
    });
  }

  void ask_for_remoteness(const Question& entry) {
    const Subject outcomes = entry.subject.with(ValueKind::Outcome);
    const bool loses = rehearsal_.ask({outcomes, entry.key}) == value_of(Outcome::Loss);
    for_each_option(entry, [&](const Values& key) {
      if (loses || rehearsal_.ask({outcomes, key}) == value_of(Outcome::Loss)) rehearsal_.ask({entry.subject, key});
      return true;
    });
  }

  void ask_for_a_loser(const Question& entry) {
    const Table& table = rehearsal_.tables()[entry.subject];
    std::vector<Choice> choices;
    const auto take = [&](const Choice& choice) {
      rehearsal_.rewind(choice.spent);
      rehearsal_.ask({entry.subject, choice.key});
      return true;
    };
    const auto choose = [&] {
      std::ranges::stable_sort(choices, comes_before, &Choice::key);
      const auto loser =
          std::ranges::find_if(choices, [&](const Choice& choice) { return makes_progress(entry, choice.key); });
      const bool is_found = loser != choices.end() && take(*loser);
      choices.clear();
      return is_found;
    };
    const bool is_open = for_each_option(entry, [&](const Values& key) {
      choices.push_back({key, rehearsal_.spent()});
      rehearsal_.charge(cost::lookup);
      const auto known = table.find(key);
      if (known != table.end() && known->second.state == Entry::State::Justified &&
          known->second.value == value_of(Outcome::Loss)) {
        return !take(choices.back());
      }
      return choices.size() < options_in_sight || !choose();
    });
    if (is_open) choose();
  }

  /// Whether the option loses, and is nearer the end if play may be endless.
  bool makes_progress(const Question& entry, const Values& option) {
    if (rehearsal_.value({entry.subject, option}) != value_of(Outcome::Loss)) return false;
    if (!module_.games[entry.subject.index].allows_endless_play) return true;
    const Subject remoteness = entry.subject.with(ValueKind::Remoteness);
    return rehearsal_.value({remoteness, option}) < rehearsal_.value({remoteness, entry.key});
  }

  const Scan<Target>& moves(const Subject& subject) {
    if (!moves_.contains(subject)) {
      moves_[subject] = compiler_.moves(subject, subject.value == ValueKind::Score ? View::KeyAndGain : View::Key).scan;
    }
    return moves_[subject];
  }

  /// Visits the keys that the kernel looks up: for a Heap, that of each part.
  bool for_each_option(const Question& entry, const std::function<bool(const Values&)>& visit) {
    const Subject& subject = entry.subject;
    const Values givens = first_few(entry.key, module_.games[subject.index].givens.size());
    const auto with = [&](const Values& rest) {
      rehearsal_.charge(cost::branch * static_cast<double>(2 + givens.size() + rest.size()));
      for (const Integer& list : filtered(rest, &Integer::is_list)) {
        rehearsal_.charge(cost::library_step * static_cast<double>(List::unboxed(list).length()));
      }
      return concatenated(givens, rest);
    };
    if (!subject.is_board()) {
      Values slots = entry.key;
      return moves(subject)(slots, [&](const Target& target) {
        if (subject.kind == Kind::Game) return visit(with(target.parts));
        return std::ranges::all_of(target.parts, [&](const Integer& heap) { return visit(with({heap})); });
      });
    }
    const Values board = members_of(entry.key.back());
    for (auto heap = board.begin(); heap != board.end(); ++heap) {
      Values slots = concatenated(givens, {*heap});
      const bool goes_on = moves(subject)(slots, [&](const Target& target) {
        const Values key =
            with({List(flattened<Integer>({{board.begin(), heap}, target.parts, {heap + 1, board.end()}})).boxed()});
        return visit(subject.kind == Kind::TidyBoard ? tidied(subject, key) : key);
      });
      if (!goes_on) return false;
    }
    return true;
  }

  /// As `Eval.tidy`.
  Values tidied(const Subject& subject, Values key) {
    const auto has_move = [&](const Integer& heap) {
      Values slots = key;
      slots.back() = heap;
      return !moves(subject)(slots, [](const Target& /*target*/) { return false; });
    };
    Values board = filtered(members_of(key.back()), has_move);
    std::ranges::sort(board, {}, zigzag);
    rehearsal_.charge(cost::library_step * static_cast<double>(board.size() * board.size()));
    key.back() = List(board).boxed();
    return key;
  }

  Compiler& compiler_;
  Rehearsal& rehearsal_;
  const Module& module_;
  std::vector<Question> waiting_;
  std::map<Subject, Scan<Target>> moves_;
  std::map<DefinitionId, Code> equations_;
};

void Compiler::complete_tables() {
  TableBuilder(*this).complete();
  is_writing_ = true;
}

}  // namespace gameproof::lean::evaluation
