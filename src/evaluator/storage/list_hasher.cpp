#include "evaluator/storage/list_hasher.hpp"

#include <memory>

#include "evaluator/arithmetic/operators.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t long_list = 32;
constexpr std::size_t box_bytes = 112;

}  // namespace

ListHasher::Digest ListHasher::digest(const List& list, Budget& budget) {
  const Integer* end = std::to_address(list.end());
  std::vector<std::uint64_t>* tails = nullptr;
  budget.spend(20);
  if (list.length() > long_list) {
    for (const Known& known : known_) {
      if (known.end == end && list.length() < known.tails.size()) return {known.tails[list.length()], box_bytes};
    }
    Known& fresh = known_[oldest_++ % known_.size()];
    fresh = {list.boxed(), end, {0}};
    tails = &fresh.tails;
  }
  Digest whole = {0, box_bytes + list.length() * sizeof(Integer)};
  for (std::size_t place = list.length(); place-- > 0;) {
    const Integer& member = list[place];
    whole.hash = (whole.hash ^ whole.hash >> 29 ^ member.hash()) * 0xBF58476D1CE4E5B9U + 1;
    whole.bytes += member.is_small() ? 0 : 64 + 8 * words(member);
    if (tails != nullptr) tails->push_back(whole.hash);
  }
  budget.spend(whole.bytes / 4);
  return whole;
}

}  // namespace gameproof::evaluator
