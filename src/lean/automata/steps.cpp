#include "lean/automata/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/automata/packing.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean::machines {
namespace {

using Tracks = std::vector<std::size_t>;

constexpr std::size_t greatest_cost = 550'000;
constexpr std::size_t cost_of_a_step = 300;
constexpr std::size_t cost_of_a_node = 4;
/// In a projection: for each transition of the automaton, and for each member of each set.
constexpr std::size_t cost_of_an_edge = 2;
constexpr std::size_t cost_of_a_member = 1;
/// A stop is checked against each output that the other side could have.
constexpr std::size_t widest_output_beside_a_stop = 3;

std::string numbers_text(const Tracks& numbers) {
  return "[" + joined(mapped(numbers, [](std::size_t number) { return std::to_string(number); })) + "]";
}

/// One side of a product.
struct Factor {
  Factor(const Reading& reading, const Tracks& all, const Alphabet& alphabet) : own{reading.table, {}} {
    for (const std::size_t track : reading.tracks) own.tracks.push_back(std::ranges::find(all, track) - all.begin());
    for (Column column = 0; column < alphabet.size(); ++column) {
      Column picked = 0;
      for (std::size_t i = own.tracks.size(); i-- > 0;) {
        picked = picked * alphabet.base() + alphabet.digit(column, own.tracks[i]);
      }
      columns.push_back(picked);
    }
  }

  /// Looks for a sink that settles the result. Both sides must settle it alike.
  void find_stop(const Table& other, const std::function<Output(Output, Output)>& output, std::optional<Output>& rest) {
    if (output_width(other) > widest_output_beside_a_stop) return;
    for (const Output candidate : {tells_false, tells_true, tells_nothing}) {
      const Output result = rest.value_or(output(candidate, tells_nothing));
      const std::optional<State> sink = own.table->sink(candidate);
      bool settles = sink.has_value();
      for (Output theirs = 0; theirs >> output_width(other) == 0; ++theirs) {
        settles = settles && output(candidate, theirs) == result;
      }
      if (!settles) continue;
      stop = *sink;
      rest = result;
      return;
    }
  }

  State next(std::int64_t state, Column column) const { return own.table->next(state, columns[column]); }
  std::string text() const { return fmt::format("⟨{}, {}, {}⟩", own.table->name, numbers_text(own.tracks), stop); }

  Reading own;  // On the product's tracks from 0.
  std::vector<Column> columns;
  State size = State{1} << own.table->width();
  State stop = size;
};

Machine product_machine(Factor& left, Factor& right, const std::function<Output(Output, Output)>& output) {
  std::optional<Output> rest;
  left.find_stop(*right.own.table, output, rest);
  right.find_stop(
      *left.own.table, [&](Output b, Output a) { return output(a, b); }, rest);
  const auto first = [&](const Integer& key, Column column) { return left.next(key.small() % left.size, column); };
  const auto second = [&](const Integer& key, Column column) { return right.next(key.small() / left.size, column); };
  Machine machine;
  machine.next = [=, &left](const Integer& key, Column column) {
    return first(key, column) + std::int64_t{left.size} * second(key, column);
  };
  machine.halts = [=, &left, &right](const Integer& key, Column column) {
    return first(key, column) == left.stop || second(key, column) == right.stop;
  };
  machine.output = [&](const Integer& key) {
    return output(left.own.table->outputs[key.small() % left.size], right.own.table->outputs[key.small() / left.size]);
  };
  machine.output_at_halt = rest.value_or(tells_nothing);
  return machine;
}

/// The twin of `Subsets` in Projection.lean.
class Subsets {
 public:
  Subsets(const Table& table, Alphabet alphabet, Budget& budget, LeanCost& cost)
      : table_(table), alphabet_(std::move(alphabet)), budget_(budget), cost_(cost) {}

  std::size_t extra_bits() const { return std::bit_width(alphabet_.barred(alphabet_.base() - 1)); }

  Integer next(const Integer& set, Column column) {
    Integer targets;
    for (const std::size_t member : members(set)) {
      budget_.spend(200);
      for (std::uint32_t digit = 0; digit + member / size_ < alphabet_.base(); ++digit) {
        const State target = table_.next(member % size_, digit + alphabet_.base() * column);
        targets = bit_or(targets, singleton(target + size_ * alphabet_.barred(digit)));
      }
    }
    return targets;
  }

  Output output(const Integer& set, Output weak) {
    cost_.add(cost_of_a_member * members(set).size());
    Output result = weak;
    for (const std::size_t member : members(set)) {
      const Output own = table_.outputs[member % size_];
      if (own != weak && own != tells_nothing) return own;
      if (own == tells_nothing) result = own;
    }
    return result;
  }

 private:
  const std::vector<std::size_t>& members(const Integer& set) {
    if (set == listed_) return members_;
    listed_ = set;
    members_.clear();
    for (std::size_t member = set.bit_length(); member-- > 0;) {
      if (set.bit(member)) members_.push_back(member);
    }
    return members_;
  }

  const Integer& singleton(std::size_t member) {
    while (singletons_.size() <= member) singletons_.push_back(singletons_.back() * 2);
    return singletons_[member];
  }

  const Table& table_;
  Alphabet alphabet_;
  Budget& budget_;
  LeanCost& cost_;
  std::size_t size_ = std::size_t{1} << table_.width();
  Values singletons_ = {1};
  Integer listed_;  // The last set whose members were asked for.
  std::vector<std::size_t> members_;
};

}  // namespace

std::string track_name(std::size_t track) { return fmt::format("z{}", track); }

std::vector<std::size_t> first_tracks(std::size_t count) {
  Tracks tracks;
  while (tracks.size() < count) tracks.push_back(tracks.size());
  return tracks;
}

std::string track_list(std::size_t count) { return "[" + joined(mapped(first_tracks(count), track_name)) + "]"; }

std::vector<std::string> tracks_as_integers(std::size_t count) {
  return mapped(first_tracks(count), [](std::size_t track) { return fmt::format("(Nat.cast z{} : Int)", track); });
}

std::string track_binders(std::size_t count) {
  return count == 0 ? "" : fmt::format("({} : Nat) ", joined(mapped(first_tracks(count), track_name), " "));
}

std::string at_tracks(const std::string& theorem, const Tracks& tracks) {
  return applied(theorem, mapped(tracks, track_name));
}

void LeanCost::add(std::size_t cost) {
  if (cost > left()) throw NoProof(too_large);
  spent_ += cost;
}

std::size_t LeanCost::left() const { return greatest_cost - spent_; }

Steps::Steps(Development& development, LeanCost& cost, Numeration numeration, std::string numerals, Imports imports)
    : development_(development),
      cost_(cost),
      numeration_(numeration),
      numerals_(std::move(numerals)),
      imports_(std::move(imports)) {}

std::string Steps::output_of(const Reading& reading) const {
  return output_of(*reading.table, mapped(reading.tracks, track_name));
}

std::string Steps::output_of(const NamedTable& table, const std::vector<std::string>& numbers) const {
  return fmt::format("({}.out {} [{}])", table.name, numerals_, joined(numbers));
}

TablePtr Steps::named(Table table) {
  std::string name = table_text(table);
  if (table.size() > 1) {
    name = development_.once(name,
                             [&] { return development_.add_definition("table", ": Automata.Table", name, imports_); });
  }
  return std::make_shared<NamedTable>(NamedTable{std::move(table), std::move(name)});
}

Reading Steps::constant(Output output) { return {named({.targets = {0}, .outputs = {output}}), {}}; }

TablePtr Steps::table_of(const Machine& machine, std::size_t tracks) {
  return named(walk_of(machine, alphabet(tracks), greatest_cost, development_.budget()).table);
}

Followed Steps::follow(const Machine& machine, std::size_t tracks) {
  const Walk walk = walk_of(machine, alphabet(tracks), cost_.left(), development_.budget());
  cost_.add(cost_of_a_step + cost_of_a_node * walk.nodes.size() + walk.transitions);
  return {named(walk.table), follows_text(walk)};
}

std::string Steps::theorem(std::string_view stem, std::size_t tracks, const std::string& statement,
                           const std::string& proof, const Imports& imports) {
  const std::string signature = track_binders(tracks) + ": " + statement;
  return development_.once(
      signature, [&] { return development_.add_theorem(stem, signature, proof, concatenated(imports_, imports)); });
}

Atom Steps::atom(const std::string& statement, std::size_t tracks, const Machine& machine,
                 const std::function<std::string(const std::string&)>& prove, const Imports& imports) {
  const std::string key = fmt::format("{} {}", tracks, statement);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const Followed followed = follow(machine, tracks);
  const std::string tells =
      fmt::format("Automata.Tells {} {}", output_of({followed.table, first_tracks(tracks)}), statement);
  return known_[key] = {followed.table, theorem("atom", tracks, tells, prove(followed.proof), imports)};
}

Step Steps::product(const Reading& left, const Reading& right, const Combination& combination) {
  Tracks tracks;
  for (const std::size_t track : concatenated(left.tracks, right.tracks)) add_once(tracks, track);
  std::ranges::sort(tracks, std::greater());
  const std::size_t count = tracks.size();
  Factor first(left, tracks, alphabet(count));
  Factor second(right, tracks, alphabet(count));
  const std::string fits = fmt::format("{} {} {}", combination.fits, output_of(first.own), output_of(second.own));
  Atom& step = known_[fits];
  if (!step.table) {
    const Followed followed = follow(product_machine(first, second, combination.output), count);
    const std::string statement = fmt::format("{} {} = true", fits, output_of({followed.table, first_tracks(count)}));
    const std::string proof =
        fmt::format("Automata.joins {} {} {} {} {} {} {} rfl\n    {}", numerals_, followed.table->name,
                    combination.fits, first.text(), second.text(), track_list(count), count, followed.proof);
    step = {followed.table, theorem("product", count, statement, proof, {"Gameproof.Automata.Product"})};
  }
  return {{step.table, tracks}, at_tracks(step.theorem, tracks)};
}

Step Steps::projection(const Reading& body, Output weak) {
  const Tracks tracks(body.tracks.begin() + 1, body.tracks.end());
  const std::size_t count = tracks.size();
  const std::string projects = fmt::format("Automata.Projects {} (fun {} => {})", weak, track_name(count),
                                           output_of({body.table, concatenated({count}, first_tracks(count))}));
  Atom& step = known_[projects];
  if (!step.table) {
    cost_.add(cost_of_an_edge * body.table->targets.size());
    Subsets subsets(*body.table, alphabet(count), development_.budget(), cost_);
    Machine machine = {.start = 1,
                       .next = [&](const Integer& set, Column column) { return subsets.next(set, column); },
                       .output = [&](const Integer& set) { return subsets.output(set, weak); }};
    std::size_t leading_digits = 0;
    for (; subsets.next(machine.start, 0) != machine.start; ++leading_digits)
      machine.start = subsets.next(machine.start, 0);
    const Followed followed = follow(machine, count);
    const std::string statement = fmt::format("{} {}", projects, output_of({followed.table, first_tracks(count)}));
    const std::string proof = fmt::format("Automata.projects {} {} {} {} {} {} {} {} rfl\n    {}", numerals_,
                                          followed.table->name, body.table->name, subsets.extra_bits(), weak,
                                          leading_digits, track_list(count), count, followed.proof);
    step = {followed.table, theorem("projection", count, statement, proof, {"Gameproof.Automata.Projection"})};
  }
  return {{step.table, tracks}, at_tracks(step.theorem, tracks)};
}

}  // namespace gameproof::lean::machines
