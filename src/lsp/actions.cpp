#include "lsp/actions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/advice.hpp"
#include "lsp/discoverer.hpp"
#include "lsp/insertion.hpp"
#include "lsp/verdicts.hpp"

namespace gameproof::lsp {
namespace {

constexpr std::string_view advice_kind = "quickfix";
constexpr std::string_view discovery_kind = "refactor";

class ActionList {
 public:
  ActionList(const Reading& reading, const Client& client, JsonInput only)
      : reading_(reading), client_(client), only_(std::move(only)) {}

  void add_advice(const source::Declaration& declaration) {
    const live::ClaimState* claim = reading_.claim_named(declaration.name);
    if (!is_wanted(advice_kind) || claim == nullptr || !claim->result || !claim->result->claim.advice) return;
    for (const checker::Suggestion& suggestion : claim->result->claim.advice->suggestions) {
      const bool is_hint = suggestion.kind == checker::Suggestion::Kind::Hint;
      const std::string line = is_hint ? suggestion.source : with_free_names(reading_, suggestion.source);
      const std::optional<Insertion> insertion =
          is_hint ? insert_below(reading_, declaration, "  " + line) : insert_above(reading_, declaration, line);
      if (insertion) add_insertion(fmt::format("Insert {}`{}`", is_hint ? "the hint " : "", line), *insertion, *claim);
    }
  }

  void add_discoveries(const source::Declaration& declaration) {
    if (reading_.document().has_errors()) return;
    const std::deque<Game>& games = reading_.document().module.games;
    const auto game = std::ranges::find(games, declaration.name, &Game::name);
    if (game == games.end()) return;
    for (const Topic& topic : topics_of(*game)) {
      add_command(fmt::format("Discover {} of `{}`, and insert the theorem", topic.words, game->name), discover_command,
                  {reading_.uri, game->name, topic.name});
    }
  }

  void add_command(const std::string& title, std::string_view name, const std::vector<Json>& arguments) {
    if (!is_wanted(discovery_kind)) return;
    const Json command = command_json(title, name, arguments);
    actions_.push_back(client_.has_action_literals
                           ? Json::object({{"title", title}, {"kind", discovery_kind}, {"command", command}})
                           : command);
  }

  const std::vector<Json>& actions() const { return actions_; }

 private:
  static Json command_json(const std::string& title, std::string_view name, const std::vector<Json>& arguments) {
    return Json::object({{"title", title}, {"command", name}, {"arguments", arguments}});
  }

  bool is_wanted(std::string_view kind) const {
    if (only_.is_null()) return true;
    const auto covers = [&](const JsonInput& asked) { return asked.text() == kind || asked.text().empty(); };
    return std::ranges::any_of(only_.items(), covers);
  }

  void add_insertion(const std::string& title, const Insertion& insertion, const live::ClaimState& claim) {
    if (client_.has_action_literals) {
      actions_.push_back(Json::object({{"title", title},
                                       {"kind", advice_kind},
                                       {"diagnostics", std::vector{verdict_diagnostic(reading_, claim)}},
                                       {"edit", edit_json(reading_, client_, insertion)}}));
    } else {
      actions_.push_back(
          command_json(title, insert_command, {reading_.uri, reading_.version, insertion.offset, insertion.text}));
    }
  }

  const Reading& reading_;
  const Client& client_;
  JsonInput only_;
  std::vector<Json> actions_;
};

}  // namespace

Json code_actions(const Reading& reading, const Client& client, const JsonInput& params,
                  const std::string& discovering) {
  const std::uint32_t first = reading.place_at(params["range"]["start"]).line;
  const std::uint32_t last = reading.place_at(params["range"]["end"]).line;
  ActionList list(reading, client, params["context"]["only"]);
  std::vector<const source::Declaration*> games;
  const source::Declaration* game_above = nullptr;
  bool is_between_declarations = true;
  for (const source::Declaration& declaration : reading.index.declarations()) {
    if (declaration.first_line > last) break;
    if (declaration.kind == source::Kind::Game) game_above = &declaration;
    if (declaration.extent.end.line < first) continue;
    is_between_declarations = false;
    if (declaration.kind == source::Kind::Claim) list.add_advice(declaration);
    if (declaration.kind == source::Kind::Game) games.push_back(&declaration);
  }
  if (is_between_declarations && game_above != nullptr) games.push_back(game_above);

  if (discovering.empty()) {
    for (const source::Declaration* game : games) list.add_discoveries(*game);
  } else {
    list.add_command("Stop discovering " + discovering, stop_command, {});
  }
  return list.actions();
}

void run_insert_command(Connection& connection, const Workspace& workspace, const Client& client,
                        const JsonInput& params) {
  const std::vector<JsonInput> arguments = params["arguments"].items();
  if (arguments.size() != 4) params["arguments"].refuse("a URI, a version, an offset and a text");
  const Reading& reading = workspace.at(arguments[0].text());
  if (arguments[1].integer() != reading.version) {
    throw Refusal(ErrorCode::ContentModified, "the text has changed; ask for the action again");
  }
  if (!client.applies_edits) throw Refusal(ErrorCode::RequestFailed, "this editor does not let a server edit");
  const Insertion insertion = {static_cast<std::size_t>(arguments[2].integer()), arguments[3].text()};
  connection.request("workspace/applyEdit", Json::object({{"edit", edit_json(reading, client, insertion)}}),
                     [](const JsonInput& /*response*/) {});
}

}  // namespace gameproof::lsp
