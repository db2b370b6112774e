#include "live/workers.hpp"

#include <algorithm>
#include <system_error>
#include <tuple>

namespace gameproof::live {
namespace {

/// Someone who types without a pause holds back the long stages for only so many edits.
constexpr std::int64_t most_edits_to_wait = 3;

bool displaces(const Offer& waiting, const Offer& running) {
  return waiting.precedes(running) && (waiting.round == Offer::Round::First || waiting.edit > running.edit);
}

}  // namespace

bool Offer::precedes(const Offer& other) const {
  return std::tuple(round, -edit, step) < std::tuple(other.round, -other.edit, other.step);
}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::join(Client& client) {
  const std::scoped_lock lock(mutex_);
  // With one thread from the start, a later failure to make another only costs time.
  if (threads_.empty()) threads_.emplace_back([this] { serve(); });
  clients_.push_back(&client);
}

void Workers::leave(Client& client) {
  std::unique_lock lock(mutex_);
  std::erase(clients_, &client);
  for (const Lane lane : {Lane::Quick, Lane::Long}) {
    if (Turn* turn = turn_of(&client, lane)) turn->task->run().interrupt();
  }
  changed_.wait(lock, [&] { return std::ranges::find(turns_, &client, &Turn::client) == turns_.end(); });
  dispatch();
}

/// The best first.
std::vector<Workers::Bid> Workers::bids(Lane lane) const {
  std::vector<Bid> all;
  for (Client* client : clients_) {
    if (const std::optional<Offer> offer = client->offer(lane)) all.push_back({client, *offer});
  }
  std::ranges::stable_sort(all, &Offer::precedes, &Bid::offer);
  return all;
}

std::vector<Workers::Turn*> Workers::turns_in(Lane lane) {
  std::vector<Turn*> found;
  for (Turn& turn : turns_) {
    if (turn.lane == lane && turn.phase != Turn::Phase::Reporting) found.push_back(&turn);
  }
  return found;
}

Workers::Turn* Workers::turn_of(const Client* client, Lane lane) {
  const std::vector<Turn*> turns = turns_in(lane);
  const auto found = std::ranges::find(turns, client, &Turn::client);
  return found == turns.end() ? nullptr : *found;
}

/// A task is offered until it is finished, so the offers tell of those that are running too.
bool Workers::may_start_long_stages() {
  const std::vector<Bid> quick = bids(Lane::Quick);
  const bool is_calm = quick.empty() || quick[0].offer.round != Offer::Round::First;
  if (is_calm) last_calm_edit_ = edits_;
  return is_calm || edits_ - last_calm_edit_ > most_edits_to_wait;
}

void Workers::dispatch() {
  if (may_start_long_stages()) {
    for (const Bid& bid : bids(Lane::Long)) {
      if (turns_in(Lane::Long).size() < jobs_ && turn_of(bid.client, Lane::Long) == nullptr) start(bid, Lane::Long);
    }
  }
  for (const Bid& bid : bids(Lane::Quick)) dispatch_quick(bid);
}

void Workers::dispatch_quick(const Bid& bid) {
  const std::vector<Turn*> running = turns_in(Lane::Quick);
  Turn* obstacle = turn_of(bid.client, Lane::Quick);
  if (obstacle == nullptr && running.size() >= jobs_)
    obstacle = *std::ranges::max_element(running, &Offer::precedes, &Turn::offer);
  if (obstacle != nullptr) {
    if (displaces(bid.offer, obstacle->offer)) obstacle->task->run().interrupt();
  } else if (!bid.offer.is_spare || running.size() + turns_in(Lane::Long).size() < jobs_) {
    start(bid, Lane::Quick);
  }
}

void Workers::start(const Bid& bid, Lane lane) {
  turns_.push_back({bid.client, lane, bid.offer, bid.client->start(lane)});
  try {
    const std::size_t wanted = turns_in(Lane::Quick).size() + turns_in(Lane::Long).size();
    if (threads_.size() < wanted) threads_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    // There is no room for another thread, so the task waits for one of those that there are.
  }
  changed_.notify_all();
}

void Workers::serve() {
  std::unique_lock lock(mutex_);
  while (!is_closing_) {
    const auto turn = std::ranges::find(turns_, Turn::Phase::Queued, &Turn::phase);
    if (turn == turns_.end()) {
      changed_.wait(lock);
      continue;
    }
    turn->phase = Turn::Phase::Working;
    lock.unlock();
    turn->task->work();

    lock.lock();
    turn->task->finish();
    turn->phase = Turn::Phase::Reporting;
    dispatch();
    lock.unlock();

    turn->task->report();
    turn->task.reset();  // Freeing its tables may take a while.
    lock.lock();
    turns_.erase(turn);
    changed_.notify_all();
  }
}

}  // namespace gameproof::live
