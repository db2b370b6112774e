// The open documents: takes their changes, has each checked by a live::Session, and publishes the diagnostics.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "lsp/client.hpp"
#include "lsp/configuration.hpp"
#include "lsp/connection.hpp"
#include "lsp/mailbox.hpp"
#include "lsp/reading.hpp"

namespace gameproof::lsp {

class Workspace {
 public:
  /// Verdicts that come in quick succession are published together, this long after those before.
  static constexpr std::chrono::milliseconds publishing_interval{50};

  Workspace(Connection& connection, Mailbox& mailbox, const Client& client, Configuration configuration,
            SettingsReview review);

  // These take the notifications' parameters. One that throws has changed nothing.
  void open(const JsonInput& params);
  void change(const JsonInput& params);
  void close(const JsonInput& params);
  /// Stops all checks.
  void clear() { files_.clear(); }

  const Configuration& configuration() const { return configuration_; }
  void configure(Configuration configuration);

  /// Reads the documents that have changed. That is left until now so that a burst of changes is read once.
  void refresh();
  /// Sends the diagnostics that are due. True if others are held back.
  bool publish();

  /// These require refresh(). The first gives null for a document that is not open, and the second throws Refusal.
  const Reading* find(const std::string& uri) const;
  const Reading& at(const std::string& uri) const;

 private:
  using Clock = std::chrono::steady_clock;

  struct File {
    Reading reading;
    std::int64_t revision = 0;  // The session's version: new for each text, each configuration and each opening.
    bool is_read = false;
    bool is_published = true;
    Clock::time_point quiet_until;
    std::unique_ptr<live::Session> session;
  };

  void replace_text(File& file, Text text, std::int64_t version);
  void outdate(File& file);
  void read(File& file);
  void take(const std::string& uri, const std::shared_ptr<const live::Snapshot>& snapshot);

  Connection& connection_;
  Mailbox& mailbox_;
  const Client& client_;
  Configuration configuration_;
  SettingsReview review_;
  std::shared_ptr<live::Workers> workers_ = live::make_workers(configuration_.jobs);
  std::int64_t last_revision_ = 0;
  std::map<std::string, File> files_;
};

}  // namespace gameproof::lsp
