#include "live/catalogue.hpp"

namespace gameproof::live {

Key Catalogue::key_of(std::string description) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[std::move(description)];
  if (entry.key == 0) entry.key = ++last_key_;
  entry.last_asked = edits_;
  return entry.key;
}

std::vector<Key> Catalogue::grow_older() {
  const std::scoped_lock lock(mutex_);
  ++edits_;
  std::vector<Key> forgotten;
  std::erase_if(entries_, [&](const auto& item) {
    const bool is_old = edits_ - item.second.last_asked > remembered_edits;
    if (is_old) forgotten.push_back(item.second.key);
    return is_old;
  });
  return forgotten;
}

}  // namespace gameproof::live
