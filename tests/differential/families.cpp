#include "differential/families.hpp"

#include <fstream>
#include <map>
#include <stdexcept>

#include "core/vectors.hpp"
#include "differential/grammar.hpp"
#include "differential/labels.hpp"
#include "differential/naive.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

/// So often the far numbers are near after all. The references can then check the construction itself.
constexpr int near_percent = 15;
constexpr long steps_for_a_value = 100'000;

struct Member {
  std::string text;  // Of its family.
  std::string row;   // "true: a; b", "false: a; b" or "false at x, y: a; b".
};

std::vector<Member> members_of(Subject subject) {
  const std::string path = std::string(GAMEPROOF_FAMILIES "/") + name_of(subject) + ".txt";
  std::ifstream file(path);
  std::vector<Member> members;
  std::string text;
  for (std::string line; std::getline(file, line);) {
    if (line.empty()) {
      text.clear();
    } else if (line.starts_with("true:") || line.starts_with("false:") || line.starts_with("false at ")) {
      members.push_back({text, line});
    } else if (!line.starts_with('#')) {
      text += line + "\n";
    }
  }
  if (members.empty()) throw std::runtime_error("there is no family in " + path);
  return members;
}

Integer far_number(Random& random) {
  if (random.percent(50)) return random.between(20'000, 2'000'000);
  return power(2, random.pick({31, 32, 40, 63, 64, 70})) + random.between(-3, 3);
}

std::map<std::string, Integer> random_constants(Random& random) {
  const bool is_near = random.percent(near_percent);
  return {{"$F", is_near ? Integer(random.between(8, 14)) : far_number(random)},
          {"$E", is_near ? random.between(3, 4) : random.between(15, 40)},
          {"$k", random.between(1, 5)},
          {"$m", random.between(2, 7)},
          {"$p", random.pick({3, 5, 7, 11, 13})}};
}

/// Of terms with no variables, which commas separate.
Values values_of(const std::string& terms) {
  const language::Document document = language::read_text("lemma point: len([" + terms + "]) == 0");
  if (document.has_errors()) throw std::runtime_error("a family has the unreadable point " + terms);
  Naive naive(document.module);
  naive.allow(steps_for_a_value);
  return unpacked(naive.constant(*as_written(document.module).claims[0].body->args[0]->args[0]));
}

}  // namespace

bool has_families(Subject subject) { return subject >= Subject::Nonlinear; }

std::string family_case(Subject subject, std::uint64_t number, Random& random) {
  const std::vector<Member> members = members_of(subject);
  auto [text, row] = members[number % members.size()];
  const std::size_t colon = row.find(':');
  const std::vector<std::string> parts = split(row.substr(colon + 1), ';');
  for (std::size_t i = 0; i < parts.size(); ++i) text = replace_all(text, "$" + std::to_string(i + 1), parts[i]);
  row.erase(colon);
  for (const auto& [hole, value] : random_constants(random)) {
    text = replace_all(text, hole, value.to_string());
    row = replace_all(row, hole, value.to_string());
  }

  std::string truth(label::is_true);
  if (row == "false") {
    truth = std::string(label::fails_at) + "its only instance";
  } else if (row != "true") {
    const Values point = values_of(row.substr(std::string_view("false at ").size()));
    truth = std::string(label::fails_at) + join(mapped(point, [](const Integer& n) { return n.to_string(); }), ", ");
  }
  const std::size_t last_claim = ("\n" + text).rfind("\nlemma ");
  return text.insert(last_claim, label::line(std::string(label::family) + name_of(subject)) + label::line(truth));
}

}  // namespace gameproof::differential
