// The command that discovers a solution and inserts it. It works on a thread of its own, one discovery at a time.
// The user may go on editing: the solution goes below the game wherever that then stands, unless its rules change.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lsp/solution.hpp"
#include "lsp/workspace.hpp"

namespace gameproof::lsp {

/// Its arguments are the document's URI, the game's name and the name of a Topic.
inline constexpr std::string_view discover_command = "gameproof.discover";
inline constexpr std::string_view stop_command = "gameproof.stopDiscovery";

class Discoverer {
 public:
  Discoverer(Connection& connection, Mailbox& mailbox, const Client& client, const Workspace& workspace);
  ~Discoverer();

  /// Answers the request when it has finished or is stopped. Throws Refusal or BadJson instead of starting.
  void start(const Json& request, const JsonInput& params);
  /// "the Grundy values of `nim`". Empty if no discovery is running.
  std::string subject() const;

  // Each of these does nothing unless it concerns a discovery that is running.
  void stop();
  void cancel_request(const JsonInput& id);
  void cancel_progress(const JsonInput& token);
  /// Stops it if its document was closed, or its rules or settings have changed. Otherwise inserts what it has found.
  /// Requires Workspace::refresh().
  void follow_up();

 private:
  struct Job;

  /// Interrupts the job. Its destructor waits for the thread.
  std::unique_ptr<Job> end_job();
  void insert(const Reading& reading, const Job& job, const Solution& solution);

  Connection& connection_;
  Mailbox& mailbox_;
  const Client& client_;
  const Workspace& workspace_;
  std::int64_t started_jobs_ = 0;
  std::optional<Solution> found_;  // By the job, which has not been followed up yet.
  std::unique_ptr<Job> job_;
};

}  // namespace gameproof::lsp
