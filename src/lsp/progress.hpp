// Shows in the editor that long work is going on, with a button to cancel it.
#pragma once

#include <memory>
#include <string>

#include "lsp/client.hpp"
#include "lsp/connection.hpp"

namespace gameproof::lsp {

class ProgressReport {
 public:
  /// Uses the request's `workDoneToken`, if it has one. Otherwise it offers `own_token` to a client that takes one.
  ProgressReport(Connection& connection, const Client& client, const JsonInput& params, const std::string& own_token,
                 const std::string& title);

  bool has_token(const JsonInput& token) const;
  /// Nothing is shown afterwards, even if the client accepts the token only then.
  void end();

 private:
  struct State {
    Json token;
    bool has_begun = false;
    bool has_ended = false;
  };

  Connection& connection_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace gameproof::lsp
