// Each update gets keys (edition), is held against what is remembered (standing), and leaves work (agenda) for the
// threads (workers), which do it on copies of the text (workbench). Whatever they find is filed under keys, and only
// then held against the text of the moment. So it does not matter whether an edit came in between.
#include "live/session.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "core/vectors.hpp"
#include "live/agenda.hpp"

namespace gameproof::live {
namespace {

constexpr unsigned jobs_of_one_session = 2;

bool say_the_same(const Snapshot& a, const Snapshot& b) {
  const auto are_same = [](const ClaimState& x, const ClaimState& y) {
    return x.progress == y.progress && x.result == y.result;
  };
  return a.is_finished == b.is_finished && a.faults == b.faults && std::ranges::equal(a.claims, b.claims, are_same) &&
         mapped(a.diagnostics, &Diagnostic::cause) == mapped(b.diagnostics, &Diagnostic::cause);
}

}  // namespace

class Session::State : public Client {
 public:
  State(checker::CheckOptions options, Listener listener, std::shared_ptr<Workers> workers)
      : options_(std::move(options)), listener_(std::move(listener)), workers_(std::move(workers)) {
    workers_->join(*this);
  }
  ~State() override { workers_->leave(*this); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  void update(language::Document text, std::int64_t version) {
    const auto document = std::make_shared<language::Document>(std::move(text));
    const auto edition = document->has_errors() ? nullptr : std::make_shared<const Edition>(document, catalogue_);
    Workbenches retired;
    {
      const auto lock = workers_->lock();
      ++updates_;
      version_ = version;
      document_ = document;
      last_snapshot_ = nullptr;
      // A text with errors is passed over, and the work on the one before it goes on.
      if (edition) take(edition, retired);
      publish();
      workers_->dispatch();
    }
    deliver();
  }

  std::optional<Offer> offer(Lane lane) const override {
    std::optional<Choice> choice = next(lane);
    if (!choice) return std::nullopt;
    // Files take turns only when one is done, so that few hold their tables at once.
    if (lane == Lane::Long && !state_of(lane).workbench) choice->offer.step = 1;
    return choice->offer;
  }

  std::unique_ptr<Task> start(Lane lane) override {
    return std::make_unique<Job>(*this, lane, assign(next(lane).value(), *standing_, memory_));
  }

 private:
  using Workbenches = std::vector<std::unique_ptr<Workbench>>;

  struct LaneState {
    const Assignment* in_hand = nullptr;
    std::unique_ptr<Workbench> workbench;
  };

  class Job : public Task {
   public:
    Job(State& session, Lane lane, Assignment assignment)
        : session_(session), lane_(session.state_of(lane)), assignment_(std::move(assignment)) {
      if (!lane_.workbench || !lane_.workbench->suits(assignment_, *session.standing_)) {
        retired_.push_back(std::move(lane_.workbench));
        lane_.workbench = std::make_unique<Workbench>(assignment_, session.options_, session.catalogue_);
      }
      lane_.in_hand = &assignment_;
    }

    Run& run() override { return lane_.workbench->run(); }

    void work() override {
      retired_.clear();
      records_ = lane_.workbench->carry_out(assignment_);
    }

    void finish() override {
      lane_.in_hand = nullptr;
      // Nothing of a cancelled run counts: an engine may have taken the end of its solver for a failure.
      if (run().is_interrupted()) records_.clear();
      for (Record& record : records_) {
        record.update = session_.updates_;
        session_.memory_.add(std::move(record));
      }
      session_.review(session_.standing_->edition(), retired_);
      session_.publish();
    }

    void report() override { session_.deliver(); }

   private:
    State& session_;
    LaneState& lane_;
    Assignment assignment_;
    std::vector<Record> records_;
    Workbenches retired_;  // Freed outside the lock.
  };

  const LaneState& state_of(Lane lane) const { return lane == Lane::Quick ? quick_lane_ : long_lane_; }
  LaneState& state_of(Lane lane) { return lane == Lane::Quick ? quick_lane_ : long_lane_; }

  std::optional<Choice> next(Lane lane) const {
    if (!standing_ || (options_.run != nullptr && options_.run->is_interrupted())) return std::nullopt;
    return agenda_.next(lane, *standing_, state_of(lane == Lane::Quick ? Lane::Long : Lane::Quick).in_hand);
  }

  void take(const std::shared_ptr<const Edition>& edition, Workbenches& retired) {
    agenda_.note_edit(*edition, standing_.get(), standing_ ? workers_->count_edit() : 0);
    for (const Key key : catalogue_.grow_older()) memory_.forget(key);
    review(edition, retired);
  }

  /// Holds the memory against the text, and ends the work and the workbenches that are of no more use.
  void review(std::shared_ptr<const Edition> edition, Workbenches& retired) {
    standing_ = std::make_unique<Standing>(std::move(edition), memory_, options_.only);
    for (const Lane lane : {Lane::Quick, Lane::Long}) {
      LaneState& state = state_of(lane);
      if (state.in_hand != nullptr) {
        if (is_outdated(*state.in_hand, *standing_)) state.workbench->run().interrupt();
        continue;
      }
      const std::optional<Choice> choice = next(lane);
      const bool is_needed = lane == Lane::Long ? !standing_->is_finished() : choice && !choice->offer.is_spare;
      if (!is_needed && state.workbench) retired.push_back(std::move(state.workbench));
    }
  }

  Snapshot snapshot() const {
    Snapshot made = {version_, document_, document_->diagnostics};
    made.is_finished = document_->has_errors() || standing_->is_finished();
    if (document_->has_errors()) return made;
    made.diagnostics = concatenated(std::move(made.diagnostics), standing_->diagnostics());
    made.faults = standing_->faults();
    for (const ClaimStanding& claim : standing_->claims()) {
      if (claim.record) {
        const Progress progress = claim.due ? Progress::Provisional : Progress::Final;
        made.claims.push_back({claim.id, progress, claim.record->result, claim.record->update < updates_});
      } else {
        made.claims.push_back({claim.id});
      }
    }
    return made;
  }

  void publish() {
    auto made = std::make_shared<const Snapshot>(snapshot());
    if (last_snapshot_ && say_the_same(*last_snapshot_, *made)) return;
    last_snapshot_ = made;
    outbox_.push_back(std::move(made));
  }

  std::shared_ptr<const Snapshot> next_to_deliver() {
    const auto lock = workers_->lock();
    if (outbox_.empty()) return nullptr;
    std::shared_ptr<const Snapshot> first = std::move(outbox_.front());
    outbox_.pop_front();
    return first;
  }

  /// Outside the workers' lock, so that a slow listener holds up no other session.
  void deliver() {
    const std::scoped_lock lock(delivery_);
    while (const std::shared_ptr<const Snapshot> first = next_to_deliver()) listener_(first);
  }

  const checker::CheckOptions options_;
  const Listener listener_;
  const std::shared_ptr<Workers> workers_;
  Catalogue catalogue_;
  std::mutex delivery_;

  // The workers' lock guards the rest.
  std::uint64_t updates_ = 0;
  std::int64_t version_ = 0;
  std::shared_ptr<const language::Document> document_;
  Memory memory_;
  Agenda agenda_;
  std::unique_ptr<Standing> standing_;  // Of the last text without errors.
  LaneState quick_lane_;
  LaneState long_lane_;
  std::shared_ptr<const Snapshot> last_snapshot_;
  std::deque<std::shared_ptr<const Snapshot>> outbox_;
};

std::shared_ptr<Workers> make_workers(unsigned jobs) { return std::make_shared<Workers>(std::max(jobs, 1U)); }

Session::Session(checker::CheckOptions options, Listener listener, std::shared_ptr<Workers> workers)
    : state_(std::make_unique<State>(std::move(options), std::move(listener),
                                     workers ? std::move(workers) : make_workers(jobs_of_one_session))) {}

Session::~Session() = default;

void Session::update(language::Document document, std::int64_t version) {
  state_->update(std::move(document), version);
}

}  // namespace gameproof::live
