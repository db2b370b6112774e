// The threads that sessions share, and the choice of what runs next.
//
// Each session has two lanes, with at most one task in each. The long lane goes through the claims in the file's order,
// as a plain check does, and never gives way. The quick lane serves the latest edit first, and a task there is
// cancelled when one for a later edit is waiting. What it drops, the long lane comes to in the end.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "core/budget.hpp"

namespace gameproof::live {

enum class Lane : std::uint8_t { Quick, Long };

/// What a session would do next in a lane.
struct Offer {
  enum class Round : std::uint8_t {
    First,  // Rules, and claims that have no verdict yet. No long stage starts before these are done.
    Further,
    Last,
  };

  Round round = Round::First;
  std::int64_t edit = 0;  // The one that it serves, as count_edit() gave it; 0 for the file as it was first read.
  int step = 0;           // Among equals, the lowest goes first.
  bool is_spare = false;  // Worth doing only on a core that is idle.

  bool precedes(const Offer& other) const;
};

class Task {
 public:
  virtual ~Task() = default;

  virtual Run& run() = 0;
  /// These are called in turn on one thread, and must not throw. Only finish() is called under the workers' lock.
  virtual void work() = 0;
  virtual void finish() = 0;
  virtual void report() = 0;
};

/// Called under the workers' lock.
class Client {
 public:
  virtual ~Client() = default;

  virtual std::optional<Offer> offer(Lane lane) const = 0;
  /// What offer() has just spoken of.
  virtual std::unique_ptr<Task> start(Lane lane) = 0;
};

class Workers {
 public:
  explicit Workers(unsigned jobs) : jobs_(jobs) {}
  /// Requires that every client has left.
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  /// It guards the state of every client too.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  void join(Client& client);
  /// Cancels its tasks, and waits for them.
  void leave(Client& client);

  // These require the lock.
  std::int64_t count_edit() { return ++edits_; }
  /// Starts what can be started, after a client's offers have changed.
  void dispatch();

 private:
  struct Turn {
    enum class Phase : std::uint8_t { Queued, Working, Reporting };

    Client* client = nullptr;
    Lane lane = Lane::Quick;
    Offer offer;
    std::unique_ptr<Task> task;
    Phase phase = Phase::Queued;
  };
  struct Bid {
    Client* client = nullptr;
    Offer offer;
  };

  std::vector<Bid> bids(Lane lane) const;
  std::vector<Turn*> turns_in(Lane lane);
  Turn* turn_of(const Client* client, Lane lane);
  bool may_start_long_stages();
  void dispatch_quick(const Bid& bid);
  void start(const Bid& bid, Lane lane);
  void serve();

  std::size_t jobs_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Client*> clients_;
  std::list<Turn> turns_;
  std::vector<std::thread> threads_;
  std::int64_t edits_ = 0;
  std::int64_t last_calm_edit_ = 0;  // The last after which every claim got a first verdict.
  bool is_closing_ = false;
};

}  // namespace gameproof::live
