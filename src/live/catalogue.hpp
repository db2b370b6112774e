// Gives each distinct description a number, so that descriptions are compared in full only once.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace gameproof::live {

/// Equal keys stand for equal descriptions. No key is ever given to another, so forgetting one only costs work.
using Key = std::uint64_t;
using Keys = std::set<Key>;

/// Any thread may use it.
class Catalogue {
 public:
  /// What no text has had for this many edits is forgotten.
  static constexpr std::uint64_t remembered_edits = 32;

  Key key_of(std::string description);
  /// Counts one edit, and gives the keys that are forgotten with it.
  std::vector<Key> grow_older();

 private:
  struct Entry {
    Key key = 0;
    std::uint64_t last_asked = 0;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  Key last_key_ = 0;
  std::uint64_t edits_ = 0;
};

}  // namespace gameproof::live
