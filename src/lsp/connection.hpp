// What the server sends, as JSON-RPC on standard output. Only the main thread may use it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "report/json.hpp"
#include "report/json_input.hpp"

namespace gameproof::lsp {

using report::BadJson;
using report::Json;
using report::JsonInput;

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// A request that gets an error for an answer.
class Refusal : public std::runtime_error {
 public:
  Refusal(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

enum class MessageType : std::uint8_t { Error = 1, Warning = 2, Info = 3 };

/// A request's id or a progress token, to be sent back. Null if it is neither a whole number nor a string.
Json identifier(const JsonInput& id);
inline bool is_same_identifier(const JsonInput& id, const Json& other) { return identifier(id).line() == other.line(); }

class Connection {
 public:
  /// Gets the whole response, with its `result` or `error`.
  using ResponseHandler = std::function<void(const JsonInput&)>;

  void respond(const Json& id, const Json& result);
  void refuse(const Json& id, const Refusal& refusal);
  void notify(std::string_view method, const Json& params);
  void request(std::string_view method, const Json& params, ResponseHandler handler);
  /// Passes over a response to nothing that was asked.
  void take_response(const JsonInput& response);

  void show(MessageType type, const std::string& message);
  void log(MessageType type, const std::string& message);

  /// False once the client has stopped reading.
  bool is_open() const { return is_open_; }

 private:
  void send(Json::Members members);

  std::map<std::int64_t, ResponseHandler> awaited_;
  std::int64_t last_id_ = 0;
  bool is_open_ = true;
};

}  // namespace gameproof::lsp
