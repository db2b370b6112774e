// The operators, and the one table of their syntactic facts. Each engine gives them their meaning by itself.
// docs/adding-an-operator.md leads through a new one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

namespace gameproof {

enum class Type : std::uint8_t { Integer, Truth, List, Position };

/// Arguments are as written, unless noted. The order of the enumerators means nothing.
enum class Op : std::uint8_t {
  Number,    // `value`
  Truth,     // `value` is 0 or 1
  Variable,  // slot `index`, `name`
  Call,      // Module::definitions[`index`]: a const, def or automaton

  Negate,
  Add,       // two or more; a - b is Add(a, Negate(b))
  Multiply,  // two or more
  Remainder,
  FloorDivide,
  CeilDivide,
  Power,
  Abs,
  Min,  // one or more
  Max,  // one or more
  Isqrt,
  Gcd,
  Lcm,

  Xor,  // two or more
  BitAnd,
  BitOr,
  Popcount,
  BitLength,
  Ctz,
  Digit,  // n, place, base
  DigitSum,
  DigitCount,
  IsPower,
  FloorPhi,    // floor(phi * argument)
  FloorRoot,   // n, c: floor(sqrt(c) * n), where c is a Number that is no square
  Irrational,  // sqrt(argument), or phi if there is none. Lowering removes it, so no engine meets it
  Fib,
  LeastFib,

  Even,
  Odd,
  IsPrime,
  Equal,  // a < b <= c is And(Less(a, b), LessEqual(b, c)), which share the node b
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Divides,  // divisor, n
  InSet,    // subject, members...: all integers, or all Tuples of one length
  InRange,  // subject, first, last

  Not,
  And,  // two or more
  Or,   // two or more
  Implies,
  Iff,
  If,   // condition, then, else: of any one type
  Let,  // `bound`, whose slot is `index`; value, body. Lowering removes it, so no engine meets it

  Forall,  // in these four: `bound`, whose first slot is `index`; where (Truth 1 if not written), body
  Exists,
  Count,
  Sum,

  List,    // [a, b]: none or more
  Concat,  // two or more
  Length,
  Index,  // list, place. The evaluator's simplifier keeps a mark in index.
  Tail,
  Sorted,
  SumOf,  // these five take one list
  XorOf,
  MexOf,
  MinOf,
  MaxOf,
  AddLists,  // these two go heap by heap
  SubtractLists,
  EqualLists,  // l != r is Not(EqualLists(l, r))
  InList,      // member, list

  Collect,  // [body for i where c]: as Sum, with one integer variable

  // In these five `bound` is one signed variable, at slot `index`, that takes each member in turn: where, body, list.
  // The list stands in the variable's scope as the others do, but does not mention it.
  ForallIn,
  ExistsIn,
  CountIn,
  SumIn,
  CollectIn,  // [body for x in list where c]

  Tuple,     // the coordinates of one position, even if there is only one
  Heaps,     // i & j & ...: the coordinates of two or more positions in a row, so each heap follows the game's givens
  HeapList,  // any number of heaps side by side: the game's givens, then one list

  // In the rest `index` is the game. Each takes one Tuple; all but Score and Position also Heaps or a HeapList.
  Win,
  Lose,
  Draw,
  Grundy,
  Shortest,
  Longest,
  Remoteness,  // undefined at a draw
  Score,
  Position,
  Legal,  // a Tuple, then a Tuple, Heaps or a HeapList
};

// For a switch that gives no meaning to lists, and must name their operators all the same.
// clang-format off
#define GAMEPROOF_LIST_FUNCTIONS                                                                                    \
  Op::List: case Op::Concat: case Op::Length: case Op::Index: case Op::Tail: case Op::Sorted: case Op::SumOf:       \
  case Op::XorOf: case Op::MexOf: case Op::MinOf: case Op::MaxOf: case Op::AddLists: case Op::SubtractLists:        \
  case Op::EqualLists: case Op::InList
#define GAMEPROOF_LIST_BINDERS \
  Op::Collect: case Op::ForallIn: case Op::ExistsIn: case Op::CountIn: case Op::SumIn: case Op::CollectIn
#define GAMEPROOF_LIST_OPERATORS GAMEPROOF_LIST_FUNCTIONS: case GAMEPROOF_LIST_BINDERS: case Op::HeapList
// The queries whose result depends on play.
#define GAMEPROOF_VALUE_QUERIES                                                                      \
  Op::Win: case Op::Lose: case Op::Draw: case Op::Grundy: case Op::Shortest: case Op::Longest: \
  case Op::Remoteness: case Op::Score
// clang-format on

/// How an operator is written.
enum class Form : std::uint8_t {
  Literal,
  Name,        // A variable, or a call of something that the file declares.
  Symbol,      // Prefix or infix, or a notation of its own such as floor(a / b).
  Comparison,  // One of the six between two integers.
  Builtin,     // name(arguments); a def may replace it.
  Quantifier,  // Its variables range over whatever meets its `where`.
  Fold,        // Its variable ranges over the members of a list.
  Target,      // A position, or several heaps.
  GameQuery,
};

/// Which arguments need to be defined only where earlier ones let them be reached.
enum class Guard : std::uint8_t {
  None,
  IfTrue,     // Each argument is reached where all those before it are true.
  IfFalse,    // Each argument is reached where all those before it are false.
  Condition,  // The first argument chooses one of the other two.
};

/// A base is the last argument of its node: always there, and always a Number >= 2.
enum class Base : std::uint8_t { None, Required, TwoIfOmitted };

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

struct Operator {
  Op op = Op::Number;
  std::string_view name;  // As the language spells it.
  Form form = Form::Symbol;
  std::optional<Type> result;       // Empty where it depends on the node.
  std::optional<Type> arguments;    // Empty where they differ, or depend on the node.
  std::size_t least_arguments = 0;  // Both of the node, so with its base.
  std::size_t most_arguments = 0;
  Guard guard = Guard::None;
  Base base = Base::None;
  std::string_view usage;  // Of a built-in: "gcd(a, b)".
};

std::span<const Operator> operators();
const Operator& operator_of(Op op);

bool is_quantifier(Op op);
bool is_fold(Op op);
/// Whether it takes or gives a list, by its nature: a variable, a call, an `if` or a quantifier may do so too.
bool is_list_operator(Op op);
bool is_comparison(Op op);
bool is_game_query(Op op);
/// The comparison that holds just where this one does not. Requires is_comparison().
Op opposite(Op comparison);
/// The comparison that says the same with its sides exchanged. Requires is_comparison().
Op mirrored(Op comparison);

}  // namespace gameproof
