#include "lsp/progress.hpp"

namespace gameproof::lsp {
namespace {

void send_progress(Connection& connection, const Json& token, const Json::Members& value) {
  connection.notify("$/progress", Json::object({{"token", token}, {"value", Json::object(value)}}));
}

}  // namespace

ProgressReport::ProgressReport(Connection& connection, const Client& client, const JsonInput& params,
                               const std::string& own_token, const std::string& title)
    : connection_(connection) {
  const auto begin = [&connection, state = state_, title] {
    if (state->has_ended) return;
    state->has_begun = true;
    send_progress(connection, state->token, {{"kind", "begin"}, {"title", title}, {"cancellable", true}});
  };
  const JsonInput given = params["workDoneToken"];
  const bool is_given = given.is_text() || given.is_integer();
  state_->token = is_given ? identifier(given) : Json(own_token);
  if (is_given) {
    begin();
  } else if (client.shows_progress) {
    const auto on_response = [begin](const JsonInput& response) {
      if (response["error"].is_null()) begin();
    };
    connection.request("window/workDoneProgress/create", Json::object({{"token", own_token}}), on_response);
  }
}

bool ProgressReport::has_token(const JsonInput& token) const { return is_same_identifier(token, state_->token); }

void ProgressReport::end() {
  state_->has_ended = true;
  if (state_->has_begun) send_progress(connection_, state_->token, {{"kind", "end"}});
}

}  // namespace gameproof::lsp
