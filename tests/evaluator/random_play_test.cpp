// Seeded random games with players, endings, draws and scores. Each exists twice, as text and as a graph, and both
// modes are held against a naive retrograde analysis of the graph.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "evaluator/evaluator.hpp"
#include "evaluator/plain/retrograde.hpp"
#include "evaluator/soak.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

struct Node {
  struct Edge {
    int target;
    std::int64_t score;
  };

  bool is_position = false;
  Outcome at_end = Outcome::Loss;
  std::vector<Edge> edges;

  Outcome outcome = Outcome::Draw;
  int remoteness = no_remoteness;
  std::optional<std::int64_t> score;
  int shortest = 0;
  int longest = 0;
};
using Graph = std::vector<Node>;

/// Round r settles the positions whose remoteness is r.
void solve_outcomes(Graph& graph) {
  std::vector<Node*> open;
  for (Node& node : graph) {
    if (node.edges.empty()) node.outcome = node.at_end;
    if (node.outcome != Outcome::Draw) node.remoteness = 0;
    if (!node.edges.empty()) open.push_back(&node);
  }
  for (int round = 1;; ++round) {
    const auto settles = [&](Node* node) {
      std::size_t winners = 0;
      for (const Node::Edge& edge : node->edges) {
        const Node& option = graph[edge.target];
        if (option.remoteness == round) continue;
        if (option.outcome == Outcome::Loss) node->outcome = Outcome::Win;
        winners += option.outcome == Outcome::Win ? 1 : 0;
      }
      if (winners == node->edges.size()) node->outcome = Outcome::Loss;
      if (node->outcome != Outcome::Draw) node->remoteness = round;
      return node->outcome != Outcome::Draw;
    };
    if (std::erase_if(open, settles) == 0) return;
  }
}

/// Requires a graph without cycles.
void solve_optima(Graph& graph, Node& node) {
  if (node.score) return;
  for (const Node::Edge& edge : node.edges) {
    Node& option = graph[edge.target];
    solve_optima(graph, option);
    node.shortest = node.score ? std::min(node.shortest, option.shortest + 1) : option.shortest + 1;
    node.longest = std::max(node.longest, option.longest + 1);
    node.score = std::max(node.score.value_or(INT64_MIN), edge.score - *option.score);
  }
  node.score = node.score.value_or(0);
}

std::int64_t value_of(const Node& node, ValueKind kind) {
  if (kind == ValueKind::Outcome) return value_of(node.outcome);
  if (kind == ValueKind::Remoteness) return node.remoteness;
  if (kind == ValueKind::Score) return *node.score;
  return kind == ValueKind::Shortest ? node.shortest : node.longest;
}

/// A game on (a, b) within bounds, perhaps with players. Without endless play, each move takes `a` one way.
class RandomGame {
 public:
  explicit RandomGame(unsigned seed) : random_(seed) {
    has_players = below(3) == 0;
    is_endless = below(2) == 0;
    is_misere_ = below(4) == 0;
    last_b = std::array{0, 0, 1, 5}[below(4)];
    // Some are large enough for the tables to work by blocks.
    last_a = seed % 8 == 0 ? 2'600 / (last_b + 1) / (has_players ? 2 : 1) : 8 + below(30);
    hole_ = below(4) == 0 ? 5 + below(20) : 0;
    const int direction = below(5) == 0 ? 1 : -1;
    for (int i = below(3); i > 0; --i)
      endings_.push_back({below(has_players ? 5 : 3), below(9), below(3) == 0 ? 23 : 10'000});
    for (int i = 1 + below(3); i > 0; --i) {
      Rule rule = {.player = has_players ? below(3) : 2, .modulus = 1 + below(3) * below(2), .shift = below(3) - 1};
      rule.direction = is_endless && below(3) == 0 ? -direction : direction;
      rule.halves = rule.direction < 0 && below(6) == 0;
      rule.gain = std::array<std::int64_t, 6>{0, 1, 1, -2, 9'000, 3'000'000'000}[below(6)];
      for (int k = 1 + below(3); k > 0; --k) rule.amounts.push_back((is_endless ? 0 : 1) + below(6));
      moves_.push_back(rule);
    }
  }

  std::string text() const {
    std::string text = fmt::format("game g(a, b) where a <= {} and b <= {}", last_a, last_b);
    text += hole_ == 0 ? " {\n" : fmt::format(" and (a + b) % {} != 3 {{\n", hole_);
    text += fmt::format("{}{}{}", has_players ? "players x, y\n" : "", is_endless ? "endless play draws\n" : "",
                        is_misere_ ? "misere\n" : "");
    for (const End& ending : endings_) {
      const char* head = std::array{"ends", "mover wins", "draw", "x wins", "y wins"}[ending.kind];
      text += fmt::format("{} when (a + b) % {} == {}\n", head, ending.modulus, ending.residue);
    }
    for (const Rule& rule : moves_) {
      text += fmt::format("move m{}(k){} where k in {{{}}} and a % {} == 0: ({} + {} * k, b + {} * (k % 2))",
                          &rule - moves_.data(), std::array{" by x", " by y", ""}[rule.player],
                          fmt::join(rule.amounts, ", "), rule.modulus, rule.halves ? "floor(a / 2)" : "a",
                          rule.direction, last_b == 0 ? 0 : rule.shift);
      text += is_endless ? "\n" : fmt::format(" scores {} * (k + b)\n", rule.gain);
    }
    return text + "}\n";
  }

  int index_of(int mover, int a, int b) const { return (mover * (last_a + 1) + a) * (last_b + 1) + b; }
  int index_of(const Values& position) const {
    const auto at = [&](std::size_t back) { return static_cast<int>(position[position.size() - back].small()); };
    return index_of(has_players ? at(3) : 0, at(2), at(1));
  }

  Graph solved() const {
    Graph graph(index_of(has_players ? 2 : 1, 0, 0));
    for (int mover = 0; mover <= (has_players ? 1 : 0); ++mover) {
      for (int a = 0; a <= last_a; ++a) {
        for (int b = 0; b <= last_b; ++b) graph[index_of(mover, a, b)] = node_at(mover, a, b);
      }
    }
    solve_outcomes(graph);
    for (Node& node : graph) {
      if (!is_endless) solve_optima(graph, node);
    }
    return graph;
  }

  int below(int count) { return static_cast<int>(random_() % count); }

  bool has_players;
  bool is_endless;
  int last_a;
  int last_b;

 private:
  struct End {
    int kind;
    int residue;
    int modulus;
  };
  struct Rule {
    int player;  // 2 for both.
    int modulus;
    int shift;
    int direction = -1;
    bool halves = false;
    std::int64_t gain = 0;
    std::vector<int> amounts;
  };

  bool is_position(int a, int b) const {
    return a >= 0 && a <= last_a && b >= 0 && b <= last_b && (hole_ == 0 || (a + b) % hole_ != 3);
  }

  Node node_at(int mover, int a, int b) const {
    Node node = {is_position(a, b), is_misere_ ? Outcome::Win : Outcome::Loss};
    if (!node.is_position) return node;
    for (const End& ending : endings_) {
      if ((a + b) % ending.modulus != ending.residue) continue;
      if (ending.kind == 2) node.at_end = Outcome::Draw;
      if (ending.kind == 1 || ending.kind == 3 + mover) node.at_end = Outcome::Win;
      if (ending.kind == 4 - mover) node.at_end = Outcome::Loss;
      return node;
    }
    for (const Rule& rule : moves_) {
      if (rule.player == 1 - mover || a % rule.modulus != 0) continue;
      for (const int k : rule.amounts) {
        const int next_a = (rule.halves ? a / 2 : a) + rule.direction * k;
        const int next_b = b + (last_b == 0 ? 0 : rule.shift * (k % 2));
        if (!is_position(next_a, next_b)) continue;
        node.edges.push_back(
            {index_of(has_players ? 1 - mover : 0, next_a, next_b), is_endless ? 0 : rule.gain * (k + b)});
      }
    }
    return node;
  }

  std::mt19937 random_;
  bool is_misere_;
  int hole_;
  std::vector<End> endings_;
  std::vector<Rule> moves_;
};

Values position_in(const Table& table, std::uint64_t cell) {
  Values position;
  for (std::size_t i = 0; i < table.last().size(); ++i)
    position.push_back(cell / table.strides()[i] % (table.last()[i] + 1));
  return position;
}

void expect_table(const RandomGame& game, const Graph& graph, ValueKind kind, const Table& table) {
  for (std::uint64_t cell = 0; cell < table.cells(); ++cell) {
    const Values position = position_in(table, cell);
    const Node& node = graph[game.index_of(position)];
    ASSERT_EQ(table.is_position(cell), node.is_position) << to_string(position);
    if (!node.is_position) continue;
    const bool is_undefined = kind == ValueKind::Remoteness && node.outcome == Outcome::Draw;
    ASSERT_EQ(table.state(cell), is_undefined ? CellState::Undefined : CellState::Known) << to_string(position);
    if (is_undefined) continue;
    ASSERT_EQ(table.integer(cell).small(), value_of(node, kind)) << to_string(position);
  }
}

using Choices = std::set<std::pair<int, std::int64_t>>;

Choices best_edges(const Graph& graph, const Node& node, ValueKind kind) {
  Choices best;
  for (const Node::Edge& edge : node.edges) {
    const Node& option = graph[edge.target];
    const bool keeps_outcome = option.outcome == opposite(node.outcome);
    bool is_best = value_of(node, kind) == value_of(option, kind) + 1;
    if (kind == ValueKind::Score) is_best = *node.score == edge.score - *option.score;
    if (kind == ValueKind::Outcome) is_best = keeps_outcome && node.outcome != Outcome::Loss;
    if (kind == ValueKind::Remoteness) is_best = keeps_outcome && (is_best || node.outcome == Outcome::Draw);
    if (is_best) best.emplace(edge.target, edge.score);
  }
  return best;
}

void expect_values(RandomGame& game, const Graph& graph, ValueKind kind, Evaluator& evaluator) {
  Budget budget;
  for (int trial = 0; trial < 6; ++trial) {
    Values position = {game.below(game.last_a + 1), game.below(game.last_b + 1)};
    if (game.has_players) position.insert(position.begin(), game.below(2));
    const Node& node = graph[game.index_of(position)];
    if (!node.is_position) continue;
    ASSERT_EQ(evaluator.value(0, kind, position, budget).small(), value_of(node, kind)) << to_string(position);
    const MoveList list = evaluator.best_moves(0, kind, position, 100, budget);
    Choices found;
    for (const Option& option : list.moves) found.emplace(game.index_of(option.parts[0]), option.score.small());
    ASSERT_TRUE(list.is_complete);
    ASSERT_EQ(found, best_edges(graph, node, kind)) << to_string(position);
  }
}

TEST(RandomPlay, AgreesWithNaiveRetrogradeAnalysis) {
  unsigned with_all_outcomes = 0;
  for (unsigned seed = 0; seed < cases(120) && !HasFailure(); ++seed) {
    RandomGame game(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, game.text()));
    const Module module = testing::read_module(game.text());
    const Graph graph = game.solved();
    std::set<Outcome> outcomes;
    for (const Node& node : graph) outcomes.insert(node.outcome);
    with_all_outcomes += outcomes.size() == 3 ? 1 : 0;

    std::vector kinds = {ValueKind::Outcome, ValueKind::Remoteness};
    if (!game.is_endless) kinds.insert(kinds.end(), {ValueKind::Shortest, ValueKind::Longest, ValueKind::Score});
    // Play may leave the box.
    TableRequest request = {.last = {static_cast<std::uint64_t>(game.last_a - game.below(2) * game.last_a / 5),
                                     static_cast<std::uint64_t>(game.last_b)}};
    if (game.has_players) request.last.insert(request.last.begin(), 1);
    for (const Mode mode : {Mode::Plain, Mode::Fast}) {
      Evaluator evaluator(module, mode);
      for (const ValueKind kind : kinds) {
        SCOPED_TRACE(fmt::format("{} in mode {}", facts_of(kind).plural, static_cast<int>(mode)));
        Budget budget;
        request.kind = kind;
        if (seed % 3 == 0) expect_values(game, graph, kind, evaluator);
        expect_table(game, graph, kind, evaluator.table(request, budget));
        expect_values(game, graph, kind, evaluator);
      }
    }
  }
  EXPECT_GT(with_all_outcomes, 20U);
}

/// The options of some nodes are hidden, in whole or in part. What follows from the rest must hold of the whole graph.
TEST(RandomPlay, APartOfAGraphTellsNothingFalse) {
  unsigned draws = 0;
  unsigned withheld = 0;
  for (unsigned seed = 0; seed < cases(3'000); ++seed) {
    std::mt19937 random(seed);
    const auto size = static_cast<std::uint32_t>(3 + random() % 12);
    Graph graph(size + 3);
    for (std::uint32_t end = 0; end < 3; ++end) graph[size + end].at_end = static_cast<Outcome>(end);
    std::vector<GraphNode> shown(size);
    std::vector<std::uint32_t> part;
    for (std::uint32_t node = 0; node < size; ++node) {
      part.push_back(shown[node].place = node);
      shown[node].is_complete = random() % 6 != 0;
      for (std::size_t count = 1 + random() % 3; count > 0; --count) {
        const auto target = static_cast<std::uint32_t>(random() % graph.size());
        graph[node].edges.push_back({static_cast<int>(target), 0});
        if (!shown[node].is_complete && random() % 2 == 0) continue;
        if (target < size) shown[node].options.push_back(target);
        if (target >= size) shown[node].add_settled({graph[target].at_end, 0});
      }
    }
    solve_outcomes(graph);
    Budget budget;
    for (const bool needs_lengths : {false, true}) {
      const std::vector<std::optional<Fate>> fates = analyse_backwards(shown, part, needs_lengths, budget);
      for (std::uint32_t node = 0; node < size; ++node) {
        withheld += fates[node] ? 0 : 1;
        if (!fates[node]) continue;
        ASSERT_EQ(fates[node]->outcome, graph[node].outcome) << seed;
        draws += graph[node].outcome == Outcome::Draw ? 1 : 0;
        if (!needs_lengths || graph[node].outcome == Outcome::Draw) continue;
        ASSERT_EQ(fates[node]->length, graph[node].remoteness) << seed;
      }
    }
  }
  EXPECT_GT(draws, 1'000U);
  EXPECT_GT(withheld, 1'000U);
}

}  // namespace
}  // namespace gameproof::evaluator
