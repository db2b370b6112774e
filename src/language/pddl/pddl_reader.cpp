// A PDDL domain to one game: its objects are the coordinates, and each action is a move.
#include "language/pddl/pddl_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "language/pddl/contradiction.hpp"
#include "language/pddl/formulas.hpp"
#include "language/pddl/tidy.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language::pddl {
namespace {

/// For showing that assignments agree: so much for any file, and more for a longer one.
constexpr std::size_t agreement_steps = 2'000'000;
constexpr std::size_t agreement_steps_per_byte = 10;

struct Assignment {
  ExprPtr condition;
  ExprPtr value;
  Span span;
};
/// For each coordinate.
using Assignments = std::vector<std::vector<Assignment>>;
using Fields = std::map<std::string, const Node*>;

void collect_variable_words(const Node& node, std::set<std::string>& words) {
  if (node.word.starts_with('?')) words.insert(node.keyword());
  for (const Node& item : node.items) collect_variable_words(item, words);
}

/// In a game of one coordinate, an `if` chooses between whole targets.
ExprPtr single_target(const ExprPtr& value) {
  if (value->op != Op::If) return make(Op::Tuple, {value}, value->span);
  return make(Op::If, {value->args[0], single_target(value->args[1]), single_target(value->args[2])}, value->span);
}

class DomainReader {
 public:
  DomainReader(Reporter& reporter, std::size_t steps) : reporter_(reporter), formulas_(reporter), steps_(steps) {}

  Game read(const Node& definition) {
    read_name(definition);
    std::vector<const Node*> actions;
    const Fields sections = sort_sections(definition, actions);
    const auto objects = sections.find(":objects");
    if (objects != sections.end()) game_.variables = formulas_.bind(formulas_.declared_words(*objects->second, 1));
    if (game_.variables.empty()) {
      if (reporter_.errors() > 0) throw Refusal();
      reporter_.fail(game_.span, "the game has no coordinates", "list them as in `(:objects ?x ?y)`");
    }
    for (const auto& section : sections) {
      if (section.first == ":constraint") attempt(*section.second, &DomainReader::read_constraint);
      if (section.first == ":tercondition") attempt(*section.second, &DomainReader::read_ending);
    }
    for (const Node* action : actions) attempt(*action, &DomainReader::read_action);
    return std::move(game_);
  }

 private:
  /// An error costs only its own section.
  void attempt(const Node& section, void (DomainReader::*read_section)(const Node&)) {
    try {
      (this->*read_section)(section);
    } catch (const Refusal&) {
      // It has been reported.
    } catch (const LimitReached&) {
      reporter_.too_large(section.span);
    }
    formulas_.keep_variables(game_.variables.size());
  }

  void read_name(const Node& definition) {
    const std::vector<Node>& items = definition.items;
    if (definition.keyword() != "define" || items.size() < 2 || items[1].keyword() != "domain" ||
        items[1].items.size() < 2) {
      reporter_.fail(definition.span, "this is not the definition of a domain", "open with `(define (domain NAME)`");
    }
    std::string words;
    for (std::size_t i = 1; i < items[1].items.size(); ++i) {
      const Node& word = items[1].items[i];
      words += std::string(word.word) + " ";
    }
    game_.name = legal_name(words, "game_");
    game_.span = items[1].items[1].span;
  }

  Fields sort_sections(const Node& definition, std::vector<const Node*>& actions) {
    const std::vector<std::string> known = {":objects", ":constraint", ":tercondition", ":action", ":requirements"};
    Fields sections;
    for (std::size_t i = 2; i < definition.items.size(); ++i) {
      const Node& section = definition.items[i];
      const std::string word = section.keyword();
      if (!section.is_list() || !word.starts_with(':')) {
        reporter_.fail(section.span, "a section is needed here, such as `(:action ...)`",
                       "look for a `)` too many above; a comment starts with `;`");
      }
      if (std::ranges::find(known, word) == known.end()) {
        reporter_.error(section.items[0].span, "unknown section " + quote(word),
                        suggest(word, known, "a game has `:objects`, `:constraint`, `:tercondition` and `:action`"));
      } else if (word == ":action") {
        actions.push_back(&section);
      } else if (!sections.emplace(word, &section).second) {
        reporter_.error(section.items[0].span, quote(word) + " stands twice", "join the two into one");
      }
    }
    return sections;
  }

  ExprPtr within_depth(ExprPtr expr, Span span) {
    if (height(*expr) <= limits::nesting_depth) return expr;
    reporter_.too_deep(span);
    throw Refusal();
  }

  ExprPtr condition_of(const Node& section) {
    formulas_.require_operands(section, 1, "F");
    return within_depth(formulas_.formula(section.items[1]), section.span);
  }

  void read_constraint(const Node& section) {
    constraint_ = condition_of(section);
    find_naturals(*constraint_, 0, game_.variables);
    game_.where = simplify_bounds(constraint_, game_.variables);
  }

  void read_ending(const Node& section) { game_.endings.push_back({condition_of(section)}); }

  Fields fields_of(const Node& action) {
    const std::vector<std::string> known = {":parameters", ":precondition", ":effect"};
    const std::vector<Node>& items = action.items;
    if (items.size() < 2 || items[1].is_list() || items[1].word.starts_with(':')) {
      reporter_.fail(items[0].span, "this action has no name", "write `(:action NAME ...)`");
    }
    Fields fields;
    for (std::size_t i = 2; i < items.size(); i += 2) {
      const std::string word = lower_case(items[i].word);
      if (std::ranges::find(known, word) == known.end()) {
        reporter_.fail(
            items[i].span, "expected `:parameters`, `:precondition` or `:effect`",
            suggest(word, known, "each takes one list: join several with `(and ...)`, and check the brackets"));
      }
      if (i + 1 == items.size()) reporter_.fail(items[i].span, "nothing follows " + quote(word), "add its list");
      if (!fields.emplace(word, &items[i + 1]).second) {
        reporter_.fail(items[i].span, quote(word) + " stands twice", "join the two into one");
      }
    }
    if (!fields.contains(":effect")) {
      reporter_.fail(items[1].span, "this action has no `:effect`", "add one, such as `:effect (decrease ?x 1)`");
    }
    return fields;
  }

  /// A parameter that nothing mentions is left out: each of its values would give the same move.
  std::vector<Variable> bind_parameters(const Fields& fields) {
    const auto list = fields.find(":parameters");
    if (list == fields.end()) return {};
    std::set<std::string> mentioned;
    for (const auto& field : fields) {
      if (field.first != ":parameters") collect_variable_words(*field.second, mentioned);
    }
    std::vector<const Node*> words = formulas_.declared_words(*list->second, 0);
    for (const Node* word : words) formulas_.require_new(*word);
    std::erase_if(words, [&](const Node* word) {
      return word->word.starts_with('?') && !word->word.ends_with(',') && !mentioned.contains(word->keyword());
    });
    return formulas_.bind(words);
  }

  std::string move_name(const Node& word) {
    const std::string stem = legal_name(word.word, "move_");
    std::string name = stem;
    // The count goes on from where it stopped, so that many actions of one name cost no more than others.
    while (!move_names_.insert(name).second) name = fmt::format("{}_{}", stem, ++repeats_[stem] + 1);
    return name;
  }

  void read_action(const Node& action) {
    const Fields fields = fields_of(action);
    Move move;
    move.name = move_name(action.items[1]);
    move.span = action.items[1].span;
    move.variables = bind_parameters(fields);
    if (const auto field = fields.find(":precondition"); field != fields.end()) {
      move.where = within_depth(formulas_.formula(*field->second), field->second->span);
    }
    const Node& effect = *fields.at(":effect");
    Assignments assignments(game_.variables.size());
    read_effect(effect, make_truth(true), assignments);
    Exprs values = make_variables(game_.variables);
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
      values[slot] = new_value(values[slot], assignments[slot], move.where);
    }
    move.target =
        within_depth(values.size() == 1 ? single_target(values[0]) : make(Op::Tuple, values, effect.span), effect.span);
    narrow_parameters(move, values);
    game_.moves.push_back(std::move(move));
  }

  /// A move must lead to a position, so its target can force a parameter to be natural too.
  void narrow_parameters(Move& move, const Exprs& values) const {
    Exprs facts = {move.where};
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
      if (!game_.variables[slot].is_signed) facts.push_back(make(Op::GreaterEqual, {values[slot], make_number(0)}));
    }
    std::vector<Variable> scope = game_.variables;
    scope.insert(scope.end(), move.variables.begin(), move.variables.end());
    find_naturals(*make(Op::And, std::move(facts)), values.size(), scope);
    move.variables.assign(scope.begin() + static_cast<std::ptrdiff_t>(values.size()), scope.end());
    move.where = simplify_bounds(move.where, scope);
  }

  void read_effect(const Node& effect, const ExprPtr& condition, Assignments& assignments) {
    const std::string word = effect.is_list() ? effect.keyword() : "";
    const std::vector<Node>& items = effect.items;
    if (word == "and") {
      for (std::size_t i = 1; i < items.size(); ++i) read_effect(items[i], condition, assignments);
    } else if (word == "when") {
      formulas_.require_operands(effect, 2, "F E");
      read_effect(items[2], make(Op::And, {condition, formulas_.formula(items[1])}, items[1].span), assignments);
    } else if (word == "assign" || word == "increase" || word == "decrease") {
      formulas_.require_operands(effect, 2, "?x term");
      const ExprPtr coordinate = formulas_.variable(items[1]);
      if (coordinate->index >= assignments.size()) {
        reporter_.fail(items[1].span, "a parameter cannot be changed", "name one of the `:objects`");
      }
      Sum sum;
      if (word != "assign") sum.add(coordinate, 1);
      formulas_.add_term(items[2], word == "decrease" ? -1 : 1, sum);
      assignments[coordinate->index].push_back({condition, sum.expression(items[2].span), effect.span});
    } else {
      reporter_.fail(effect.span, "an effect is needed here",
                     suggest(word, {"assign", "increase", "decrease", "and", "when"},
                             "write `assign`, `increase`, `decrease`, `and` or `when`, as in `(assign ?x 0)`"));
    }
  }

  ExprPtr new_value(const ExprPtr& old, const std::vector<Assignment>& assignments, const ExprPtr& precondition) {
    std::vector<const Assignment*> distinct;
    for (const Assignment& next : assignments) {
      const auto repeats = [&](const Assignment* earlier) {
        return same(*earlier->value, *next.value) && same(*earlier->condition, *next.condition);
      };
      if (std::ranges::any_of(distinct, repeats)) continue;
      if (distinct.size() == limits::nesting_depth) {
        reporter_.too_deep(next.span);
        throw Refusal();
      }
      for (const Assignment* earlier : distinct) require_agreement(*earlier, next, precondition);
      distinct.push_back(&next);
    }
    ExprPtr value = old;
    for (std::size_t i = distinct.size(); i-- > 0;) {
      const Assignment& one = *distinct[i];
      const ExprPtr condition = all_of(conjuncts(one.condition), one.condition->span);
      if (is_true(*condition)) return one.value;
      value = make(Op::If, {condition, one.value, value}, one.span);
    }
    return value;
  }

  void require_agreement(const Assignment& a, const Assignment& b, const ExprPtr& precondition) {
    if (same(*a.value, *b.value)) return;
    const ExprPtr differ = make(Op::NotEqual, {a.value, b.value});
    if (is_contradiction({differ, a.condition, b.condition}, steps_)) return;
    Exprs everything = {constraint_, precondition, differ, a.condition, b.condition};
    for (const ExprPtr& ending : ending_conditions(game_))
      everything.insert(everything.begin(), make(Op::Not, {ending}));
    if (is_contradiction(everything, steps_)) return;
    reporter_.fail(
        b.span,
        fmt::format("this assignment may disagree with the one at line {}, column {}", a.span.line, a.span.column),
        "keep one of them, or put them under `when` conditions that plainly exclude each other");
  }

  Reporter& reporter_;
  Formulas formulas_;
  std::size_t steps_;
  Game game_;
  ExprPtr constraint_ = make_truth(true);  // As written, with the bounds that the game holds in its variables.
  std::set<std::string> move_names_;
  std::map<std::string, std::size_t> repeats_;
};

}  // namespace

void read_domain(std::string_view text, Module& module, Reporter& reporter) {
  try {
    const Node definition = parse(text, reporter);
    module.add(DomainReader(reporter, agreement_steps + agreement_steps_per_byte * text.size()).read(definition));
  } catch (const Refusal&) {
    // It has been reported, and there is no game to give.
  }
}

}  // namespace gameproof::language::pddl
