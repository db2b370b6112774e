#include "lean/syntax/phrase.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"

namespace gameproof::lean {
namespace {

using language::soft_space;

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

bool has_type(const Phrases& phrases) { return std::ranges::any_of(phrases, &Phrase::is_typed); }

std::string with_commas(const Phrases& members, std::size_t rank) {
  return joined(mapped(members, [](const Phrase& member) { return member.at(Level::Iff); }), "," + soft_space(rank));
}

}  // namespace

std::string_view type_name(Type type) { return type == Type::Truth ? "Prop" : type == Type::List ? "List Int" : "Int"; }

Phrase with_type(Phrase phrase, Type type) {
  if (phrase.is_typed) return phrase;
  return {fmt::format("({} : {})", phrase.text, type_name(type))};
}

void ensure_type(Phrases& phrases, Type type) {
  if (!phrases.empty() && !has_type(phrases)) phrases[0] = with_type(phrases[0], type);
}

Phrase application(std::string_view function, const Phrases& arguments) {
  Phrase whole = {std::string(function), arguments.empty() ? Level::Atom : Level::Application};
  for (const Phrase& argument : arguments) whole.text += ' ' + argument.at(Level::Atom);
  return whole;
}

Phrase grouped_right(const Phrases& parts, std::string_view connective, Level level, std::size_t rank) {
  if (parts.size() == 1) return parts[0];
  Phrase whole = {"", level};
  for (const Phrase& part : parts) {
    const bool is_last = &part == &parts.back();
    // For readers who do not recall which binds tighter.
    const bool is_mixed = level == Level::Or && part.level == Level::And;
    const bool may_stay_open = is_last && level == Level::Implies && part.level == Level::Open;
    whole.text += may_stay_open ? part.text : part.at(is_mixed ? Level::Not : is_last ? level : tighter(level));
    if (may_stay_open) whole.level = Level::Open;
    if (!is_last) whole.text += fmt::format(" {}{}", connective, soft_space(rank));
  }
  return whole;
}

Phrase grouped_left(const Phrases& parts, std::string_view symbol, Level level, std::size_t rank) {
  if (parts.size() == 1) return parts[0];
  const bool chains = level != Level::Iff && level != Level::Comparison;
  Phrase whole = {parts[0].at(chains ? level : tighter(level)), level, has_type(parts)};
  for (std::size_t i = 1; i < parts.size(); ++i) {
    whole.text += fmt::format(" {}{}{}", symbol, soft_space(rank), parts[i].at(tighter(level)));
  }
  return whole;
}

Phrase tuple(const Phrases& members, std::size_t rank) {
  if (members.size() == 1) return members[0];
  return {"(" + with_commas(members, rank) + ")", Level::Atom, std::ranges::all_of(members, &Phrase::is_typed)};
}

Phrase list(const Phrases& members, std::size_t rank) {
  return {"[" + with_commas(members, rank) + "]", Level::Atom, !members.empty() && members[0].is_typed};
}

}  // namespace gameproof::lean
