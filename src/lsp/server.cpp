// Reads the messages, holds them to JSON-RPC and to the protocol's life cycle, and passes each to its handler.
#include "lsp/server.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "language/reporter.hpp"
#include "lsp/actions.hpp"
#include "lsp/discoverer.hpp"
#include "lsp/framing.hpp"
#include "lsp/navigation.hpp"
#include "lsp/workspace.hpp"
#include "report/wording.hpp"

namespace gameproof::lsp {
namespace {

/// A signal may reach another thread, and then does not end the wait for input.
constexpr std::chrono::milliseconds signal_interval{250};
constexpr std::size_t input_block_bytes = std::size_t{1} << 16;

Json capabilities_json(const Client& client) {
  // Changes of a range are taken too. But after a lost one, every later verdict would be about a text that nobody has.
  constexpr int whole_text = 1;
  const std::vector<std::string_view> commands = {discover_command, stop_command, insert_command};
  const std::vector<std::string_view> action_kinds = {"quickfix", "refactor"};
  return Json::object({
      {"positionEncoding", protocol_name(client.encoding)},
      {"textDocumentSync", Json::object({{"openClose", true}, {"change", whole_text}})},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"completionProvider", Json::object({{"triggerCharacters", std::vector<std::string_view>{"."}}})},
      {"documentSymbolProvider", true},
      {"codeActionProvider",
       client.has_action_literals ? Json::object({{"codeActionKinds", action_kinds}}) : Json(true)},
      {"executeCommandProvider", Json::object({{"commands", commands}, {"workDoneProgress", true}})},
  });
}

/// Why it is neither a request nor a notification; otherwise empty.
std::string_view flaw_in(const JsonInput& message) {
  if (!message.is_object()) return "a message must be one JSON object";
  if (!message["jsonrpc"].is_text() || message["jsonrpc"].text() != "2.0") return "`jsonrpc` must be \"2.0\"";
  if (!message["method"].is_text()) return "`method` must be a string";
  const JsonInput id = message["id"];
  if (message.has("id") && !id.is_text() && !id.is_integer()) return "`id` must be a whole number or a string";
  const JsonInput params = message["params"];
  return params.is_null() || params.is_object() || params.is_array() ? "" : "`params` must be an object";
}

/// What the handler threw, as an error for the client.
template <typename Handler>
std::optional<Refusal> refusal_from(const Handler& handler) {
  try {
    handler();
    return std::nullopt;
  } catch (const Interrupted&) {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const BadJson& flaw) {
    return Refusal(ErrorCode::InvalidParams, flaw.what());
  } catch (const std::bad_alloc&) {
    return Refusal(ErrorCode::RequestFailed, "the machine ran out of memory");
  } catch (const std::exception& fault) {
    return Refusal(ErrorCode::InternalError, report::fault_text(fault.what()));
  }
}

class Server {
 public:
  Server(const Configuration& configuration, const SettingsReview& review)
      : command_line_(configuration),
        workspace_(connection_, mailbox_, client_, configuration, review),
        discoverer_(connection_, mailbox_, client_, workspace_) {}

  bool run() {
    while (!has_ended_ && connection_.is_open() && !command_line_.check.run->is_interrupted()) {
      const bool is_holding_back = catch_up();
      if (mailbox_.wait(STDIN_FILENO, is_holding_back ? Workspace::publishing_interval : signal_interval)) read_input();
    }
    return phase_ == Phase::ShutDown;
  }

 private:
  enum class Phase : std::uint8_t { Starting, Serving, ShutDown };

  /// True if diagnostics are held back.
  bool catch_up() {
    workspace_.refresh();
    mailbox_.deliver();
    discoverer_.follow_up();
    return workspace_.publish();
  }

  void read_input() {
    std::string block(input_block_bytes, '\0');
    const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
    if (size <= 0) {
      has_ended_ = size == 0 || (errno != EINTR && errno != EAGAIN);
      return;
    }
    frames_.add(std::string_view(block).substr(0, static_cast<std::size_t>(size)));
    while (!has_ended_) {
      const std::optional<Frame> frame = frames_.next();
      if (!frame) break;
      if (const std::optional<JsonInput> message = parse(*frame)) receive(*message);
    }
  }

  std::optional<JsonInput> parse(const Frame& frame) {
    std::string fault = frame.fault;
    try {
      if (fault.empty()) return JsonInput::parse(frame.body);
    } catch (const BadJson& flaw) {
      fault = flaw.what();
    }
    connection_.refuse(Json(), {ErrorCode::ParseError, fault});
    return std::nullopt;
  }

  void receive(const JsonInput& message) {
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return connection_.take_response(message);
    }
    const Json id = identifier(message["id"]);
    if (const std::string_view flaw = flaw_in(message); !flaw.empty()) {
      return connection_.refuse(id, {ErrorCode::InvalidRequest, std::string(flaw)});
    }
    const std::string method = message["method"].text();
    const JsonInput params = message["params"];
    if (message.has("id")) {
      if (const auto refusal = refusal_from([&] { answer(id, method, params); })) connection_.refuse(id, *refusal);
    } else if (const auto refusal = refusal_from([&] { take_notice(method, params); })) {
      connection_.log(MessageType::Error, fmt::format("{} was ignored: {}", method, refusal->what()));
    }
  }

  void answer(const Json& id, const std::string& method, const JsonInput& params) {
    if (phase_ == Phase::ShutDown) throw Refusal(ErrorCode::InvalidRequest, "the server has shut down; send `exit`");
    if (method == "initialize") return connection_.respond(id, initialize(params));
    if (phase_ == Phase::Starting) throw Refusal(ErrorCode::ServerNotInitialized, "send `initialize` first");
    catch_up();
    if (method == "workspace/executeCommand") return execute(id, params);
    connection_.respond(id, method == "shutdown" ? shut_down() : answer_about_document(method, params));
  }

  Json initialize(const JsonInput& params) {
    if (phase_ != Phase::Starting) throw Refusal(ErrorCode::InvalidRequest, "the server is initialized already");
    if (!params.is_object()) params.refuse("an object");
    client_ = read_client(params["capabilities"]);
    configure(command_line_, params["initializationOptions"]);
    initial_ = workspace_.configuration();
    phase_ = Phase::Serving;
    return Json::object(
        {{"capabilities", capabilities_json(client_)}, {"serverInfo", Json::object({{"name", "gameproof"}})}});
  }

  Json shut_down() {
    discoverer_.stop();
    workspace_.clear();
    phase_ = Phase::ShutDown;
    return {};
  }

  Json answer_about_document(const std::string& method, const JsonInput& params) const {
    const auto reading = [&]() -> const Reading& { return workspace_.at(params["textDocument"]["uri"].text()); };
    if (method == "textDocument/hover") return hover(reading(), client_, params);
    if (method == "textDocument/definition") return definition(reading(), params);
    if (method == "textDocument/completion") return completions(reading(), client_, params);
    if (method == "textDocument/documentSymbol") return outline(reading(), client_);
    if (method == "textDocument/codeAction") return code_actions(reading(), client_, params, discoverer_.subject());
    throw Refusal(ErrorCode::MethodNotFound, "there is no method " + language::quote(method));
  }

  void execute(const Json& id, const JsonInput& params) {
    const std::string command = params["command"].text();
    if (command == discover_command) return discoverer_.start(id, params);
    if (command == stop_command) {
      discoverer_.stop();
    } else if (command == insert_command) {
      run_insert_command(connection_, workspace_, client_, params);
    } else {
      params["command"].refuse("one of the server's commands");
    }
    connection_.respond(id, Json());
  }

  /// The protocol lets a server pass over notifications that it does not know.
  void take_notice(const std::string& method, const JsonInput& params) {
    if (method == "exit") has_ended_ = true;
    if (phase_ != Phase::Serving) return;
    if (method == "textDocument/didOpen") workspace_.open(params);
    if (method == "textDocument/didChange") workspace_.change(params);
    if (method == "textDocument/didClose") workspace_.close(params);
    if (method == "workspace/didChangeConfiguration") configure(initial_, params["settings"]);
    if (method == "$/cancelRequest") discoverer_.cancel_request(params["id"]);
    if (method == "window/workDoneProgress/cancel") discoverer_.cancel_progress(params["token"]);
  }

  void configure(const Configuration& base, const JsonInput& chosen) {
    const auto complain = [&](const std::exception& flaw) {
      connection_.show(MessageType::Error, fmt::format("The settings for gameproof were not taken: {}.", flaw.what()));
    };
    try {
      workspace_.configure(configured(base, chosen));
    } catch (const BadJson& flaw) {
      complain(flaw);
    } catch (const UsageError& flaw) {
      complain(flaw);
    }
  }

  const Configuration command_line_;
  Configuration initial_;  // With the client's initializationOptions.
  Phase phase_ = Phase::Starting;
  bool has_ended_ = false;
  FrameReader frames_;
  Client client_;
  Connection connection_;
  Mailbox mailbox_;  // It outlives the threads of the two below.
  Workspace workspace_;
  Discoverer discoverer_;
};

}  // namespace

bool serve(const Configuration& configuration, const SettingsReview& review) {
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) return false;  // The next descriptor to be opened would pass for the input.
  return Server(configuration, review).run();
}

}  // namespace gameproof::lsp
