#include "lsp/connection.hpp"

#include "lsp/framing.hpp"
#include "report/files.hpp"

namespace gameproof::lsp {
namespace {

Json user_message(MessageType type, const std::string& message) {
  return Json::object({{"type", static_cast<int>(type)}, {"message", message}});
}

}  // namespace

Json identifier(const JsonInput& id) {
  if (id.is_text()) return id.text();
  return id.is_integer() ? Json(id.integer()) : Json();
}

void Connection::respond(const Json& id, const Json& result) { send({{"id", id}, {"result", result}}); }

void Connection::refuse(const Json& id, const Refusal& refusal) {
  const Json error = Json::object({{"code", static_cast<int>(refusal.code())}, {"message", refusal.what()}});
  send({{"id", id}, {"error", error}});
}

void Connection::notify(std::string_view method, const Json& params) { send({{"method", method}, {"params", params}}); }

void Connection::request(std::string_view method, const Json& params, ResponseHandler handler) {
  awaited_[++last_id_] = std::move(handler);
  send({{"id", last_id_}, {"method", method}, {"params", params}});
}

void Connection::take_response(const JsonInput& response) {
  if (!response["id"].is_integer()) return;
  if (const auto entry = awaited_.extract(response["id"].integer())) entry.mapped()(response);
}

void Connection::show(MessageType type, const std::string& message) {
  notify("window/showMessage", user_message(type, message));
}

void Connection::log(MessageType type, const std::string& message) {
  notify("window/logMessage", user_message(type, message));
}

void Connection::send(Json::Members members) {
  members.emplace(members.begin(), "jsonrpc", "2.0");
  std::string body = Json::object(members).line();
  body.pop_back();
  is_open_ = is_open_ && report::write_output(framed(body));
}

}  // namespace gameproof::lsp
