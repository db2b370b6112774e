#include "lsp/workspace.hpp"

#include <fmt/core.h>

#include "lsp/verdicts.hpp"

namespace gameproof::lsp {
namespace {

constexpr std::string_view publish_method = "textDocument/publishDiagnostics";

Refusal not_open(const std::string& uri) {
  return {ErrorCode::InvalidParams, fmt::format("{} is not open; send textDocument/didOpen first", uri)};
}

std::string after_change(const Text& text, const JsonInput& change) {
  const JsonInput range = change["range"];
  if (range.is_null()) return change["text"].text();
  const std::size_t start = text.offset_at(read_position(range["start"]));
  const std::size_t end = text.offset_at(read_position(range["end"]));
  if (end < start) range["end"].refuse("at or after the start");
  return std::string(text.bytes()).replace(start, end - start, change["text"].text());
}

}  // namespace

Workspace::Workspace(Connection& connection, Mailbox& mailbox, const Client& client, Configuration configuration,
                     SettingsReview review)
    : connection_(connection),
      mailbox_(mailbox),
      client_(client),
      configuration_(std::move(configuration)),
      review_(std::move(review)) {}

void Workspace::open(const JsonInput& params) {
  const JsonInput item = params["textDocument"];
  const std::string uri = item["uri"].text();
  const std::int64_t version = item["version"].integer();
  Text text(item["text"].text(), client_.encoding);
  File& file = files_[uri];
  file.reading.uri = uri;
  replace_text(file, std::move(text), version);
}

void Workspace::change(const JsonInput& params) {
  const std::string uri = params["textDocument"]["uri"].text();
  const std::int64_t version = params["textDocument"]["version"].integer();
  Text text = at(uri).text;
  for (const JsonInput& change : params["contentChanges"].items()) {
    text = Text(after_change(text, change), client_.encoding);
  }
  replace_text(files_.at(uri), std::move(text), version);
}

void Workspace::close(const JsonInput& params) {
  const std::string uri = params["textDocument"]["uri"].text();
  if (files_.erase(uri) == 0) throw not_open(uri);
  connection_.notify(publish_method, Json::object({{"uri", uri}, {"diagnostics", std::vector<Json>()}}));
}

void Workspace::configure(Configuration configuration) {
  const checker::CheckOptions& before = configuration_.check;
  const bool has_same_limits =
      configuration.check.timeout == before.timeout && configuration.check.effort == before.effort;
  if (has_same_limits && are_same_settings(configuration.settings, configuration_.settings)) return;
  configuration_ = std::move(configuration);
  for (auto& [uri, file] : files_) {
    if (!has_same_limits) file.session.reset();
    outdate(file);
  }
}

void Workspace::refresh() {
  for (auto& [uri, file] : files_) {
    if (!file.is_read) read(file);
  }
}

bool Workspace::publish() {
  bool is_holding_back = false;
  for (auto& [uri, file] : files_) {
    if (file.is_published) continue;
    const Reading& reading = file.reading;
    if (!reading.snapshot->is_finished && Clock::now() < file.quiet_until) {
      is_holding_back = true;
      continue;
    }
    connection_.notify(
        publish_method,
        Json::object({{"uri", uri}, {"version", reading.version}, {"diagnostics", diagnostics_of(reading)}}));
    file.is_published = true;
    file.quiet_until = Clock::now() + publishing_interval;
  }
  return is_holding_back;
}

const Reading* Workspace::find(const std::string& uri) const {
  const auto found = files_.find(uri);
  return found == files_.end() ? nullptr : &found->second.reading;
}

const Reading& Workspace::at(const std::string& uri) const {
  const Reading* reading = find(uri);
  if (reading == nullptr) throw not_open(uri);
  return *reading;
}

void Workspace::replace_text(File& file, Text text, std::int64_t version) {
  file.reading.text = std::move(text);
  file.reading.version = version;
  outdate(file);
}

/// From here on, nothing about the earlier text is taken or published.
void Workspace::outdate(File& file) {
  file.revision = ++last_revision_;
  file.reading.snapshot.reset();
  file.is_read = false;
  file.is_published = true;
  file.quiet_until = {};
}

void Workspace::read(File& file) {
  Reading& reading = file.reading;
  file.is_read = true;
  reading.settings = configuration_.settings;
  try {
    language::Document document = language::read_text(reading.text.bytes(), path_of(reading.uri), reading.settings);
    review_(document, configuration_);
    reading.text.align_with(document.text);
    reading.index = source::Index(document.text, document.path);
    if (!file.session) {
      const auto listener = [this, uri = reading.uri](const std::shared_ptr<const live::Snapshot>& snapshot) {
        mailbox_.post([this, uri, snapshot] { take(uri, snapshot); });
      };
      file.session = std::make_unique<live::Session>(configuration_.check, listener, workers_);
    }
    file.session->update(std::move(document), file.revision);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& fault) {
    // One document that cannot be worked on must not end the service of the others.
    file.session.reset();
    reading.index = {};
    take(reading.uri, std::make_shared<live::Snapshot>(live::Snapshot{
                          .version = file.revision,
                          .document = std::make_shared<language::Document>(),
                          .faults = {fault.what()},
                          .is_finished = true,
                      }));
  }
  mailbox_.deliver();
}

void Workspace::take(const std::string& uri, const std::shared_ptr<const live::Snapshot>& snapshot) {
  const auto found = files_.find(uri);
  if (found == files_.end() || found->second.revision != snapshot->version) return;
  found->second.reading.snapshot = snapshot;
  found->second.is_published = false;
}

}  // namespace gameproof::lsp
