#include "live/memory.hpp"

#include <algorithm>

namespace gameproof::live {

/// An attempt that was cut short is the cheapest to repeat, so the oldest of those makes room. The two newest records
/// stay, as the next effort follows from them.
void Memory::add(Record record) {
  std::deque<RecordPtr>& records = records_[record.subject];
  records.push_front(std::make_shared<const Record>(std::move(record)));
  if (records.size() <= records_per_subject) return;
  const auto is_cheap = [](const RecordPtr& old) { return !old->is_conclusive && old->effort != Effort::Full; };
  const auto cheap = std::find_if(records.rbegin(), records.rend() - 2, is_cheap);
  records.erase(cheap == records.rend() - 2 ? records.end() - 1 : cheap.base() - 1);
}

const std::deque<RecordPtr>& Memory::records(Key subject) const {
  static const std::deque<RecordPtr> none;
  const auto found = records_.find(subject);
  return found == records_.end() ? none : found->second;
}

std::vector<SolutionPtr> Memory::solutions_for(Key purpose) const {
  const Record* newest = nullptr;
  for (const auto& [subject, records] : records_) {
    for (const RecordPtr& record : records) {
      if (record->purpose != purpose || record->solutions.empty()) continue;
      if (newest == nullptr || record->update > newest->update) newest = record.get();
    }
  }
  return newest == nullptr ? std::vector<SolutionPtr>() : newest->solutions;
}

}  // namespace gameproof::live
