#include "core/list.hpp"

#include <algorithm>
#include <memory>

#include "core/box.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace gameproof {
namespace {

const Integer::Box* box_of(Values members) {
  if (members.size() > limits::list_length) {
    throw LimitReached(Limit::Size, "a list would have more than " + std::to_string(limits::list_length) + " members");
  }
  auto box = std::make_unique<ListBox>();
  box->own = std::move(members);
  box->members = box->own;
  return box.release();
}

int sign_of(std::span<const Integer> members) {
  return std::ranges::any_of(members, [](const Integer& member) { return member.sign() < 0; }) ? -1 : 0;
}

}  // namespace

List::List(const Integer::Box* owned) : members_(static_cast<const ListBox*>(owned)->members) { box_.big_ = owned; }

List::List() : List(Values()) {}

List::List(Values members) : List(box_of(std::move(members))) {
  GAMEPROOF_REQUIRE(std::ranges::none_of(members_, &Integer::is_list));
  box_.word_ = sign_of(members_);
}

List List::unboxed(const Integer& value) {
  if (!value.is_list()) throw InternalFault("a number was taken for a list");
  return {value, static_cast<const ListBox*>(value.big_)->members};
}

List List::slice(std::size_t first, std::size_t length) const {
  GAMEPROOF_REQUIRE(first + length <= members_.size());
  if (length == members_.size()) return *this;
  const Integer& whole = static_cast<const ListBox*>(box_.big_)->whole;
  auto box = std::make_unique<ListBox>();
  box->whole = whole.is_list() ? whole : box_;  // Never a chain of slices, whose release would recurse.
  box->members = members_.subspan(first, length);
  List part(box.release());
  part.box_.word_ = box_.sign() < 0 ? sign_of(part.members_) : 0;
  return part;
}

Integer List::size() const {
  Integer greatest = length();
  for (const Integer& member : members_) greatest = std::max(greatest, abs(member));
  return greatest;
}

std::string List::to_string() const {
  std::vector<std::string> texts(length());
  std::ranges::transform(members_, texts.begin(), &Integer::to_string);
  return "[" + joined(texts) + "]";
}

std::size_t List::hash() const {
  std::size_t mixed = length();
  for (const Integer& member : members_) mixed = (mixed ^ mixed >> 29 ^ member.hash()) * 0xBF58476D1CE4E5B9U + 1;
  return mixed;
}

std::strong_ordering operator<=>(const List& a, const List& b) {
  if (a.length() != b.length()) return a.length() <=> b.length();
  if (a.members().data() == b.members().data()) return std::strong_ordering::equal;
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end());
}

bool operator==(const List& a, const List& b) { return (a <=> b) == 0; }

Values members_of(const Integer& value) { return value.is_list() ? List::unboxed(value).to_values() : Values{value}; }

}  // namespace gameproof
