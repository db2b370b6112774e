#include "report/pages/lemma_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/text.hpp"
#include "language/printer.hpp"
#include "language/written.hpp"
#include "lean/statements/statements.hpp"
#include "report/pages/claim_card.hpp"
#include "report/pages/comparison.hpp"
#include "report/pages/documentation.hpp"
#include "report/pages/notation.hpp"
#include "report/pages/pictures.hpp"
#include "report/pages/rules_text.hpp"
#include "report/wording.hpp"

namespace gameproof::report {
namespace {

using Kind = Declaration::Kind;

/// "Halve or diminish", from halve_or_diminish.
std::string title_case(std::string words) {
  std::ranges::replace(words, '_', ' ');
  if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

std::string title_of(const std::string& name) {
  const std::string file = name.substr(name.rfind('/') + 1);
  const std::size_t dot = file.rfind('.');
  return title_case(dot == 0 ? file : file.substr(0, dot));
}

Text tally_text(const Tally& tally) {
  if (tally.not_as_declared == 0) return plain(tally.claims == 0 ? "no claims" : tally.text());
  return {{Style::Plain, tally.text() + "; "},
          {Style::Strong, fmt::format("{} not as declared", tally.not_as_declared)}};
}

Bullets verdict_legend() {
  Bullets list;
  for (const std::string_view line :
       {"`proved`: the claim holds for all values. `refuted`: it fails at the values shown, as a fallacy should.",
        "`bounded`: it was checked only in the range shown, and is not proved. `unknown`: nothing was established.",
        "A certificate is a set of SMT-LIB files that any solver can re-check; `gameproof check --emit-smt` writes "
        "them. It takes the claims under “Uses” as given. Proofs by exhaustion or by automata have none.",
        "A Lean proof is one that `gameproof check --lean` has Lean's kernel check, and that `--emit-lean` writes out. "
        "Lean was not run for this page."}) {
    list.items.push_back({0, prose(line)});
  }
  return list;
}

/// The page shows those as prose.
Module without_documentation(Module module) {
  for (Definition& definition : module.definitions) definition.documentation.clear();
  for (Game& game : module.games) game.documentation.clear();
  for (Claim& claim : module.claims) claim.documentation.clear();
  return module;
}

class PageBuilder {
 public:
  explicit PageBuilder(const PageSource& source)
      : file_(*source.file), module_(file_.document->module), in_lean_(*source.in_lean), run_(source.run) {}

  Blocks build(const std::string& name) {
    Text summary = {{Style::Plain, "Checked by gameproof from "}, {Style::Code, name}, {Style::Plain, ": "}};
    append(summary, tally_text(Tally().add(file_)));
    append(summary, ".");
    blocks_.push_back({Paragraph{summary}});
    if (file_.claims.size() > 1) blocks_.push_back({contents()});
    add_declared();
    add_discovered();
    blocks_.push_back({Heading{"Notation"}});
    Bullets notation = legend(module_, shown_, shows_lists_);
    for (Bullets::Item& item : verdict_legend().items) notation.items.push_back(std::move(item));
    blocks_.push_back({std::move(notation)});
    return std::move(blocks_);
  }

 private:
  Fold contents() const {
    Grid grid = {.header = {"Claim", "Verdict", "Method"}};
    for (const CheckedClaim& checked : file_.claims) {
      grid.rows.push_back(
          {{link_to_claim(file_, checked.id)},
           plain(verdict_label(module_.claims[checked.id], checked.finding.verdict)),
           plain(is_open(checked.finding.verdict) ? "not proved" : std::string(to_string(checked.finding.method)))});
    }
    return {"All claims at a glance", false, {{std::move(grid)}}};
  }

  /// The check adds declarations of its own to the module.
  void add_declared() {
    std::map<ClaimId, const CheckedClaim*> results;
    for (const CheckedClaim& claim : file_.claims) results[claim.id] = &claim;
    std::vector<Declaration> definitions;
    const auto add_definitions = [&] {
      for (const Declaration definition : std::exchange(definitions, {})) add_definition(definition);
    };
    for (const Declaration declaration : module_.order) {
      if (!module_.is_declared(declaration)) continue;
      if (declaration.kind == Kind::Definition) {
        definitions.push_back(declaration);
        continue;
      }
      add_definitions();
      if (declaration.kind == Kind::Game) {
        add_game(declaration);
      } else if (results.contains(declaration.index)) {
        add_claim(*results.at(declaration.index));
      }
    }
    add_definitions();
  }

  void add_discovered() {
    if (file_.supporting.empty()) return;
    blocks_.push_back({Heading{"Discovered on the way"}});
    blocks_.push_back(
        {Paragraph{plain("The file does not state what follows. gameproof guessed it from a table, and "
                         "then proved it like any other claim.")}});
    if (module_.games.size() > 1) nearest_.reset();
    for (const CheckedClaim& checked : file_.supporting) {
      for (const Declaration used : dependencies(module_, expressions(module_, {Kind::Claim, checked.id}))) {
        if (used.kind == Kind::Definition) add_definition(used);
        if (used.kind == Kind::Game && !module_.is_declared(used)) add_written_out(used.index);
      }
      add_claim(checked);
    }
  }

  void add_written_out(GameId id) {
    if (!written_out_.insert(id).second) return;
    const Game& game = module_.games[id];
    const auto is_length = [](const Variable& coordinate) { return coordinate.name.starts_with("len("); };
    const bool is_padded = std::ranges::any_of(game.variables, is_length);
    blocks_.push_back({Paragraph{prose(fmt::format("Here `{}` is written out member by member, as `({})`.{}", game.name,
                                                   joined(names_of(game.variables)),
                                                   is_padded ? " The places beyond a list's length hold 0." : ""))}});
  }

  void add_game(Declaration declaration) {
    const Game& game = module_.games[declaration.index];
    nearest_ = declaration.index;
    blocks_.push_back({Heading{"The game " + game.name, game.name}});
    add_paragraphs(blocks_, game.documentation);
    blocks_.push_back({source(declaration)});
    Text rules = add_rules(blocks_, module_, declaration.index);
    if (game.allows_endless_play) {
      add_well_formedness(blocks_, declaration, std::move(rules), "Each position has finitely many options", "");
    } else {
      add_well_formedness(blocks_, declaration, std::move(rules), "Every play ends", "move");
    }
    add_lean_statement(blocks_, declaration);
    for (Picture& picture : game_pictures(module_, declaration.index, run_)) blocks_.push_back({std::move(picture)});
    const auto automaton = file_.losing_automata.find(declaration.index);
    if (automaton == file_.losing_automata.end() || has_list(game.variables)) return;
    if (auto picture = automaton_picture(automaton->second, game)) blocks_.push_back({std::move(*picture)});
  }

  void add_definition(Declaration declaration) {
    if (module_.definitions[declaration.index].is_player || !defined_.insert(declaration.index).second) return;
    const bool is_written = language::has_gained_givens(module_, declaration);
    const Definition& definition = (is_written ? *module_.written : module_).definitions[declaration.index];
    if (definition.is_open_given()) return add_givens(declaration.index);
    Card card = {.kind = definition.is_const ? "Constant" : "Definition", .name = definition.name};
    if (definition.body) {
      card.blocks.push_back({formula(module_, definition, nearest_)});
    } else {
      card.blocks.push_back({Fold{"An automaton on digits", false, {{source(declaration)}}}});
    }
    add_paragraphs(card.blocks, definition.documentation);
    if (definition.is_recursive) add_well_formedness(card.blocks, declaration, {}, "The recursion ends", "call");
    add_card(declaration, std::move(card));
  }

  /// One card for those of a `given` that are left open.
  void add_givens(DefinitionId first) {
    const std::deque<Definition>& written = language::as_written(module_).definitions;
    const std::vector<DefinitionId> group = language::group_of(module_, first);
    std::vector<Variable> open;
    for (const DefinitionId id : group) {
      if (!written[id].is_open_given()) continue;
      open.push_back(written[id].given.value().range);
      defined_.insert(id);
    }
    const ExprPtr& where = written[group.back()].where;
    Card card = {.kind = "Given", .name = joined(names_of(open))};
    card.blocks.push_back({given_formula(module_, open, *where)});
    add_paragraphs(card.blocks, written[first].documentation);
    shown_.push_back(where);
    shows_lists_ = shows_lists_ || has_list(open);
    blocks_.push_back({std::move(card)});
  }

  void add_claim(const CheckedClaim& checked) {
    add_card({Kind::Claim, checked.id}, claim_card(file_, checked, nearest_, in_lean_.find(file_, checked.id)));
  }

  void add_card(Declaration declaration, Card card) {
    for (const ExprPtr& expr : expressions(module_, declaration)) {
      shown_.push_back(expr);
      shows_lists_ = shows_lists_ || mentions_list(*expr);
    }
    shows_lists_ = shows_lists_ || has_list(module_.head(declaration).variables);
    add_lean_statement(card.blocks, declaration);
    blocks_.push_back({std::move(card)});
  }

  void add_lean_statement(Blocks& blocks, Declaration declaration) {
    if (!module_.is_declared(declaration)) return;
    std::string text = lean_statements_.declaration(declaration) + lean_statements_.definedness_of(declaration);
    text.pop_back();
    blocks.push_back({Fold{std::string(label::in_lean), false, {{Source{std::move(text)}}}}});
  }

  /// Without its `##` lines, which the page shows as prose.
  Source source(Declaration declaration) const {
    const std::string printed = language::print(module_, declaration);
    std::string_view text = printed;
    while (text.starts_with("##") && text.find('\n') != std::string_view::npos) text.remove_prefix(text.find('\n') + 1);
    return {std::string(text.substr(0, text.find_last_not_of('\n') + 1))};
  }

  /// A paragraph that goes on from `text`. Without a `step`, it speaks of no measure.
  void add_well_formedness(Blocks& blocks, Declaration declaration, Text text, std::string_view ending,
                           std::string_view step) const {
    const auto found = file_.well_formedness.find(declaration);
    if (found == file_.well_formedness.end()) return;
    const WellFormedness& result = found->second;
    const std::string measure = result.proof->measure(module_);
    if (!result.is_proved) {
      append(text, "Not proved to be well defined.");
    } else if (measure.empty() || step.empty()) {
      append(text, fmt::format("{}.", ending));
    } else {
      append(text, prose(fmt::format("{}, because each {} lowers `{}`.", ending, step, measure)));
    }
    blocks.push_back({Paragraph{std::move(text)}});
    if (!result.is_proved) blocks.push_back({Facts{{{std::string(label::not_proved), prose(result.reason)}}}});
  }

  const CheckedFile& file_;
  const Module& module_;
  const lean::Statuses& in_lean_;
  const Run* run_;
  Module lean_module_ = without_documentation(module_);
  lean::Statements lean_statements_{lean_module_};
  Blocks blocks_;
  std::optional<GameId> nearest_;
  std::set<DefinitionId> defined_;
  std::set<GameId> written_out_;
  Exprs shown_;
  bool shows_lists_ = false;
};

/// The first sentence of what the file says about its first game.
Text synopsis(const Module& module) {
  return module.games.empty() ? Text() : first_sentence(module.games[0].documentation);
}

std::vector<Text> index_row(const PageSource& source, std::string_view extension) {
  const language::Document& document = *source.file->document;
  if (document.has_errors()) return {plain(title_of(source.name)), {}, {{Style::Strong, "has errors"}}};
  return {{{Style::Link, title_of(source.name), encode_address(source.path) + std::string(extension)}},
          synopsis(document.module),
          tally_text(Tally().add(*source.file))};
}

}  // namespace

Page lemma_page(const PageSource& source) {
  return {.title = title_of(source.name), .blocks = PageBuilder(source).build(source.name)};
}

Page index_page(const std::vector<PageSource>& sources, std::string_view extension) {
  Tally total;
  std::map<std::string, Grid> folders;
  for (const PageSource& source : sources) {
    total.add(*source.file);
    const std::size_t slash = source.name.rfind('/');
    folders[source.name.substr(0, slash == std::string::npos ? 0 : slash)].rows.push_back(index_row(source, extension));
  }
  Text summary = plain("Each page gives a game's rules and what gameproof found of the claims about it. In all: ");
  append(summary, tally_text(total));
  append(summary, ".");
  Page page = {.title = "Checked games", .blocks = {{Paragraph{summary}}}};
  for (auto& [folder, grid] : folders) {
    if (!folder.empty()) page.blocks.push_back({Heading{title_case(folder)}});
    grid.header = {"Game", "Rules", "Claims"};
    page.blocks.push_back({std::move(grid)});
  }
  page.blocks.push_back({Heading{"Verdicts"}});
  page.blocks.push_back({verdict_legend()});
  return page;
}

}  // namespace gameproof::report
