#include "lsp/discoverer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "core/text.hpp"
#include "lsp/insertion.hpp"
#include "lsp/progress.hpp"
#include "report/wording.hpp"

namespace gameproof::lsp {
namespace {

const source::Declaration* game_named(const Reading& reading, const std::string& name) {
  for (const source::Declaration& declaration : reading.index.declarations()) {
    if (declaration.kind == source::Kind::Game && declaration.name == name) return &declaration;
  }
  return nullptr;
}

/// The source of all that the game's rules can depend on. Empty if there is no such game.
std::string rules_of(const Reading& reading, const std::string& name) {
  const source::Declaration* game = game_named(reading, name);
  if (game == nullptr) return {};
  std::string rules;
  for (const auto* above = reading.index.declarations().data(); above <= game; ++above) {
    if (above->kind != source::Kind::Claim) rules += fmt::format("{}\n", reading.text.excerpt(above->extent));
  }
  return rules;
}

GameId game_to_solve(const Reading& reading, const JsonInput& name) {
  if (reading.document().has_errors()) throw Refusal(ErrorCode::RequestFailed, "the file has errors; mend them first");
  const std::deque<Game>& games = reading.document().module.games;
  const auto found = std::ranges::find(games, name.text(), &Game::name);
  if (found == games.end() || game_named(reading, name.text()) == nullptr) name.refuse("a game of a .game file");
  return static_cast<GameId>(found - games.begin());
}

Topic topic_named(const Game& game, const JsonInput& name) {
  std::vector<std::string> names;
  for (const Topic& topic : topics_of(game)) {
    if (topic.name == name.text()) return topic;
    names.emplace_back(topic.name);
  }
  name.refuse("one of: " + joined(names));
}

}  // namespace

struct Discoverer::Job {
  Job(Json id, const Reading& reading, const std::string& name, std::string sought, ProgressReport report)
      : request(std::move(id)),
        uri(reading.uri),
        game(name),
        subject(std::move(sought)),
        rules(rules_of(reading, name)),
        settings(reading.settings),
        progress(std::move(report)) {}

  Json request;
  std::string uri;
  std::string game;
  std::string subject;
  std::string rules;
  language::Settings settings;
  ProgressReport progress;
  Run run;
  std::jthread thread;  // Last, so that it has ended before the others go.
};

Discoverer::Discoverer(Connection& connection, Mailbox& mailbox, const Client& client, const Workspace& workspace)
    : connection_(connection), mailbox_(mailbox), client_(client), workspace_(workspace) {}

Discoverer::~Discoverer() {
  if (job_) job_->run.interrupt();
}

void Discoverer::start(const Json& request, const JsonInput& params) {
  const std::vector<JsonInput> arguments = params["arguments"].items();
  if (arguments.size() != 3) params["arguments"].refuse("a URI, a game's name and a topic");
  const Reading& reading = workspace_.at(arguments[0].text());
  const GameId game = game_to_solve(reading, arguments[1]);
  const Game& declared = reading.document().module.games[game];
  const Topic topic = topic_named(declared, arguments[2]);
  if (job_) throw Refusal(ErrorCode::RequestFailed, fmt::format("still discovering {}; wait, or stop that", subject()));

  const std::int64_t number = ++started_jobs_;
  const std::string sought = fmt::format("{} of `{}`", topic.words, declared.name);
  const ProgressReport progress(connection_, client_, params, fmt::format("gameproof/{}", number),
                                "Discovering " + sought);
  job_ = std::make_unique<Job>(request, reading, declared.name, sought, progress);
  checker::CheckOptions options = workspace_.configuration().check;
  if (options.run != nullptr) job_->run.set_trace(options.run->trace());
  options.run = &job_->run;

  const auto work = [this, number, document = reading.snapshot->document, game, topic, options] {
    Solution solution;
    try {
      solution = find_solution(*document, game, topic.kind, options);
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& fault) {
      solution.reason = report::fault_text(fault.what());
    }
    mailbox_.post([this, number, solution] {
      if (job_ && number == started_jobs_) found_ = solution;
    });
  };
  try {
    job_->thread = std::jthread(work);
  } catch (const std::system_error&) {
    end_job();
    throw Refusal(ErrorCode::RequestFailed, "the machine has no room for another thread");
  }
}

std::string Discoverer::subject() const { return job_ ? job_->subject : ""; }

void Discoverer::stop() {
  if (job_) connection_.refuse(end_job()->request, {ErrorCode::RequestCancelled, "the discovery was stopped"});
}

void Discoverer::cancel_request(const JsonInput& id) {
  if (job_ && is_same_identifier(id, job_->request)) stop();
}

void Discoverer::cancel_progress(const JsonInput& token) {
  if (job_ && job_->progress.has_token(token)) stop();
}

void Discoverer::follow_up() {
  if (!job_) return;
  const Reading* reading = workspace_.find(job_->uri);
  if (reading == nullptr) return stop();
  if (!are_same_settings(reading->settings, job_->settings) || rules_of(*reading, job_->game) != job_->rules) {
    connection_.show(MessageType::Info,
                     fmt::format("Stopped discovering {}, since the rules or settings have changed.", subject()));
    return stop();
  }
  if (!found_) return;
  const Solution solution = *found_;
  const std::unique_ptr<Job> job = end_job();
  if (solution.source.empty()) {
    connection_.show(MessageType::Warning,
                     printable(fmt::format("Could not discover {}: {}.", job->subject, solution.reason)));
  } else {
    insert(*reading, *job, solution);
  }
  connection_.respond(job->request, Json());
}

std::unique_ptr<Discoverer::Job> Discoverer::end_job() {
  job_->run.interrupt();
  job_->progress.end();
  found_.reset();
  return std::move(job_);
}

void Discoverer::insert(const Reading& reading, const Job& job, const Solution& solution) {
  std::string lines = with_free_names(reading, solution.source);
  if (const std::string settings = reading.settings_text(); !settings.empty()) {
    lines = fmt::format("# Discovered with {}.\n{}", settings, lines);
  }
  if (!solution.is_proved) {
    connection_.show(MessageType::Info,
                     printable(fmt::format("For {} there is only a guess: {}.", job.subject, solution.reason)));
  }
  // So that the work is not lost.
  const auto show_instead = [&connection = connection_, subject = job.subject, lines] {
    connection.show(MessageType::Warning, fmt::format("Could not insert {}:\n{}", subject, lines));
  };
  const std::optional<Insertion> insertion = insert_below(reading, *game_named(reading, job.game), '\n' + lines);
  if (!insertion || !client_.applies_edits) return show_instead();
  const Json edit =
      Json::object({{"label", "Insert " + job.subject}, {"edit", edit_json(reading, client_, *insertion)}});
  connection_.request("workspace/applyEdit", edit, [show_instead](const JsonInput& response) {
    if (!response["result"]["applied"].is_true()) show_instead();
  });
}

}  // namespace gameproof::lsp
