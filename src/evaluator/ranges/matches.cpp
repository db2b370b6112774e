// Places the pieces from left to right, and goes back to lengthen the last list variable that can grow.
#include "evaluator/ranges/matches.hpp"

#include <algorithm>

namespace gameproof::evaluator {

bool is_list_equation(const ExprPtr& condition) {
  return condition->op == Op::EqualLists && condition->args[0] != condition->args[1];
}

std::optional<Matches> Matches::of(const Expr& equation, const Box& box, const Values& values, Semantics& semantics) {
  const std::size_t fixed = is_open(*equation.args[0], box) ? 1 : 0;
  if (is_open(*equation.args[fixed], box)) return std::nullopt;
  const std::optional<Integer> subject = semantics.speculate(equation.args[fixed], values);
  if (!subject) return std::nullopt;
  Matches matches(List::unboxed(*subject));
  if (!matches.add(equation.args[1 - fixed], box, values, semantics) || matches.slots_.empty()) return std::nullopt;
  std::vector<Piece>& pieces = matches.pieces_;
  for (std::size_t i = pieces.size() - 1; i-- > 0;) {
    pieces[i].shortest_after = pieces[i + 1].shortest_after + pieces[i + 1].shortest;
    pieces[i].longest_after = pieces[i + 1].longest_after + pieces[i + 1].longest;
  }
  return matches;
}

/// `term` is a list, or one member.
bool Matches::add(const ExprPtr& term, const Box& box, const Values& values, Semantics& semantics) {
  const bool is_list = term->type == Type::List;
  if (!is_open(*term, box)) {
    const std::optional<Integer> value = semantics.speculate(term, values);
    if (!value) return false;
    const std::size_t length = is_list ? List::unboxed(*value).length() : 1;
    pieces_.push_back({Piece::Kind::Fixed, is_list, 0, *value, length, length});
  } else if (term->op == Op::Variable) {
    add_variable(*term, box);
  } else if (!is_list) {
    pieces_.push_back({Piece::Kind::Loose, false});
    loose_members_.push_back(term);
  } else {
    return (term->op == Op::Concat || term->op == Op::List) &&
           std::ranges::all_of(term->args, [&](const ExprPtr& part) { return add(part, box, values, semantics); });
  }
  return true;
}

void Matches::add_variable(const Expr& variable, const Box& box) {
  Piece piece = {Piece::Kind::Variable, variable.type == Type::List, variable.index};
  if (piece.is_list) {
    const Interval lengths = lengths_of(box[variable.index]);
    const Bound too_long = Integer(subject_.length() + 1);
    piece.shortest = static_cast<std::size_t>(std::min(lengths.low, too_long).value.small());
    piece.longest = static_cast<std::size_t>(std::min(lengths.high, too_long).value.small());
  }
  const auto earlier = std::ranges::find_if(pieces_, [&](const Piece& other) {
    return other.kind == Piece::Kind::Variable && other.source == variable.index;
  });
  if (earlier == pieces_.end()) {
    slots_.push_back(variable.index);
  } else {
    piece.kind = Piece::Kind::Repeat;
    piece.source = static_cast<std::size_t>(earlier - pieces_.begin());
  }
  pieces_.push_back(std::move(piece));
}

/// Right after the piece before it, and as short as it can be. False if it does not fit there.
bool Matches::place(std::size_t index, Budget& budget) {
  Piece& piece = pieces_[index];
  piece.first = index == 0 ? 0 : pieces_[index - 1].first + pieces_[index - 1].length;
  const std::size_t room = subject_.length() - piece.first;
  const std::size_t needed = room - std::min(room, piece.longest_after);
  piece.length = piece.kind == Piece::Kind::Repeat ? pieces_[piece.source].length : std::max(piece.shortest, needed);
  if (piece.length < needed || piece.length > piece.longest || piece.length + piece.shortest_after > room) return false;
  if (piece.kind == Piece::Kind::Variable || piece.kind == Piece::Kind::Loose) return true;
  budget.spend(3 * piece.length);
  const Arguments found = subject_.members().subspan(piece.first, piece.length);
  if (piece.kind == Piece::Kind::Repeat) {
    return std::ranges::equal(found, subject_.members().subspan(pieces_[piece.source].first, piece.length));
  }
  return piece.is_list ? std::ranges::equal(found, List::unboxed(piece.value).members()) : found[0] == piece.value;
}

bool Matches::lengthen(Piece& piece) const {
  const bool has_room = piece.first + piece.length + piece.shortest_after < subject_.length();
  if (piece.kind != Piece::Kind::Variable || piece.length == piece.longest || !has_room) return false;
  ++piece.length;
  return true;
}

bool Matches::bind(const Box& box, Values& values, Budget& budget) const {
  for (const Piece& piece : pieces_) {
    if (piece.kind != Piece::Kind::Variable) continue;
    budget.spend(piece.is_list ? 120 + 10 * piece.length : 20);
    Integer& value = values[piece.source];
    value = piece.is_list ? subject_.slice(piece.first, piece.length).boxed() : subject_[piece.first];
    if (intersect(box[piece.source], Interval::point(value)).is_empty()) return false;
  }
  return true;
}

bool Matches::next(const Box& box, Values& values, Budget& budget) {
  bool goes_on = !std::exchange(has_started_, true);
  std::size_t placed = goes_on ? 0 : pieces_.size();
  while (goes_on || placed > 0) {
    budget.spend(10);
    if (!goes_on) {
      goes_on = lengthen(pieces_[placed - 1]);
      if (!goes_on) --placed;
    } else if (placed < pieces_.size()) {
      goes_on = place(placed, budget);
      if (goes_on) ++placed;
    } else if (bind(box, values, budget)) {
      return true;
    } else {
      goes_on = false;
    }
  }
  return false;
}

}  // namespace gameproof::evaluator
