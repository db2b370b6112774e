// What each lane of a session should do next, and which work in hand has become useless.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "live/workbench.hpp"
#include "live/workers.hpp"

namespace gameproof::live {

struct Choice {
  Offer offer;
  Declaration subject;
  Effort effort = Effort::Quick;
};

/// Knows which edit brought each declaration.
class Agenda {
 public:
  /// `before` is the standing of the text before this one; null for the first.
  void note_edit(const Edition& edition, const Standing* before, std::int64_t edit);

  /// `beside` is what the other lane is doing; null for nothing.
  std::optional<Choice> next(Lane lane, const Standing& standing, const Assignment* beside) const;

 private:
  std::optional<Choice> next_quick(const Standing& standing, const Assignment* in_long_lane) const;
  std::optional<Choice> next_long(const Standing& standing, const Assignment* in_quick_lane) const;

  std::int64_t last_edit_ = 0;
  std::map<Key, std::int64_t> edits_;  // Of the declarations of the text.
  std::set<std::string> resisting_;    // Claims of these names took more than a quick attempt in an earlier text.
};

Assignment assign(const Choice& choice, const Standing& standing, const Memory& memory);

/// Whether its subject is gone or settled, or a lemma that it was given is gone. A new lemma does not outdate it.
bool is_outdated(const Assignment& assignment, const Standing& standing);

}  // namespace gameproof::live
