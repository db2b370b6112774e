// The productions for lists, and for terms and formulas about them. # stands for a list variable.
#include <algorithm>

#include "differential/grammar.hpp"

namespace gameproof::differential {
namespace {

using enum Dialect;

constexpr Pattern lists[] = {
    {Linear, "($L ++ $L)"},
    {Linear, "([$a] ++ $L)"},
    {Linear, "($L ++ [$c, $a])"},
    {Linear, "($L ++ [$a] ++ $L)"},
    {Linear, "[$f for @Y in $L]"},
    {Linear, "[$f for @Y in $L where $g]"},
    {Linear, "[@Y for @Y in $L where $g]"},
    {Linear, "[$A for @Y in $L where $T]"},
    {Linear, "[@L[@Y] for @Y where @Y < len(@L) and $g]"},
    {Linear, "[@L[len(@L) - 1 - @Y] for @Y where @Y < len(@L)]"},
    {Linear, "[@L[@Y] + @L[@Y - 1] for @Y where 1 <= @Y < len(@L)]"},
    {Linear, "[@Y * @L[@Y] for @Y where @Y < len(@L)]"},
    {Linear, "[$f for @Y where @Y < $k]"},
    {Linear, "[$c for @Y where @Y < len($L)]"},
    {Linear, "sorted($L)"},
    {Linear, "tail($L ++ [$c])"},
    {Linear, "(if len(@L) == 0 then [] else tail(@L))"},
    {Linear, "(if $t then $L else $L)"},
    {Linear, "(@L + [$f for @Y in @L])"},
    {Linear, "(@L - [min(@Y, $k) for @Y in @L])"},
    {Linear, "(let @Y = $L: @Y ++ @Y)"},
};
constexpr Pattern signed_lists[] = {
    {Linear, "[@Y - $k for @Y in $N]"},
    {Linear, "[-@Y for @Y in $N]"},
    {Linear, "($N ++ [$X])"},
    {Linear, "(@N - sorted(@N))"},
    {Linear, "[@Z for @Z: int where -$k <= @Z <= $k]"},
};
constexpr Pattern partial_lists[] = {{Linear, "tail($L)"}, {Linear, "($L + $L)"}, {Linear, "($L - [$c])"}};

constexpr Pattern folds[] = {
    {Linear, "sum(#)"},
    {Linear, "sum(#)"},
    {Linear, "len(#)"},
    {Linear, "len(#)"},
    {Linear, "max(# ++ [$c])"},
    {Linear, "min([$c] ++ #)"},
    {Linear, "mex(#)"},
    {Linear, "(count @Y in #: $g)"},
    {Linear, "(sum @Y in #: $f)"},
    {Linear, "(sum @Y in # where $g: $f)"},
    {Linear, "(if len(#) > @k - 1 then #[@k - 1] else $c)"},
    {Linear, "([$c] ++ #)[len(#)]"},
    {Linear, "sum([#[@Y] for @Y where @Y < len(#) and odd(@Y)])"},
    {Binary, "xor(#)"},
    {Binary, "xor(#)"},
    {Binary, "xor([$f for @Y in #])"},
};
constexpr Pattern partial_folds[] = {{Linear, "max(#)"},    {Linear, "min(#)"},        {Linear, "#[$k - 1]"},
                                     {Linear, "#[len(#)]"}, {Linear, "#[len(#) - 1]"}, {Linear, "sum(tail(#))"}};

constexpr Pattern formulas[] = {
    {Linear, "($i in $L)"},
    {Linear, "($c not in $N)"},
    {Linear, "($L == $L)"},
    {Linear, "($N != $L)"},
    {Linear, "(@L == sorted(@L))"},
    {Linear, "(forall @Y in $L: $g)"},
    {Linear, "(exists @Y in $L: $g)"},
    {Linear, "(exists @Y in $L where $g: $w)"},
    {Linear, "(forall @Y in $L where $g: $T)"},
    {Linear, "(forall @Y in @L: @Y <= $v)"},
    {Linear, "(forall @Y in @L: exists @Z in @L: @Z $r @Y + $k - 1)"},
    {Linear, "(forall @Y where 1 <= @Y < len(@L): @L[@Y - 1] $r @L[@Y])"},
    {Linear, "(len(@L) >= 1 and max(@L) $r $a)"},
    {Linear, "(len(@L) == 0 or min(@L) $r $k)"},
    {Linear, "(len($L) $r $k)"},
};

constexpr Pattern member_terms[] = {
    {Linear, "@v"},
    {Linear, "@v"},
    {Linear, "(@v % $m)"},
    {Linear, "(@v % $m)"},
    {Linear, "(@v + $k)"},
    {Linear, "($m * @v)"},
    {Linear, "min(@v, $k)"},
    {Linear, "floor(@v / $m)"},
    {Linear, "abs(@v - $k)"},
    {Linear, "(if @v $r $k then $c else @v)"},
    {Binary, "(abs(@v) xor $k)"},
    {Binary, "bit_and(abs(@v), $m)"},
};
constexpr Pattern member_formulas[] = {
    {Linear, "(@v $r $k - 1)"},      {Linear, "(@v $r $k - 1)"},   {Linear, "even(@v)"},  {Linear, "odd(@v)"},
    {Linear, "(@v % $m == $k - 1)"}, {Linear, "(@v in {$c, $k})"}, {Linear, "(@v < $W)"}, {Binary, "is_power(@v, 2)"},
};

constexpr std::string_view list_needles[] = {
    "(len(#) != $G)",
    "(len(#) < $G)",
    "(len(#) == 0 or len(#) % $G != 0)",
    "(sum(#) != $G)",
    "(sum(#) < $W)",
    "($W not in #)",
    "(# != [$W, 1])",
    "(forall @Y in #: @Y < $W)",
    "(len(#) < 3 or min(#) < $W)",
    "((count @Y in #: @Y == 1) != $G)",
    "((count @Y in #: even(@Y)) < $G)",
    "((count @Y in #: @Y == $W) <= 1)",
    "(len(#) < @G or #[@G - 1] != 1)",
    "(len(#) < $G or #[0] <= #[len(#) - 1])",
    "(xor([abs(@Y) for @Y in #]) != $W)",
    "(1 % abs(len(#) - $G) >= 0)",
    "(len(#) != @G or #[@G] >= 0)",
    "(forall @Y in #: 1 % abs(@Y - $W) >= 0)",
};

}  // namespace

std::string Grammar::list(const Scope& scope, int depth, bool may_be_signed) {
  if (depth > 0 && is_careless_ && random_.percent(20)) return fill(choose(partial_lists), scope, depth - 1);
  if (depth > 0 && may_be_signed && random_.percent(25)) return fill(choose(signed_lists), scope, depth - 1);
  if (depth > 0 && random_.percent(60)) return fill(choose(lists), scope, depth - 1);
  Scope variables = scope;
  std::erase_if(variables, [](const Variable& variable) { return !variable.is_list; });
  if (variables.empty() || random_.percent(5)) return fill(random_.pick({"[]", "[$c]", "[$c, $c, $k]"}), {}, 0);
  const Variable variable = random_.pick(variables);
  return variable.is_signed && !may_be_signed ? fill("[abs(@Y) for @Y in " + variable.name + "]", {}, 0)
                                              : variable.name;
}

std::string Grammar::fold_of(const Variable& list) {
  const std::string pattern = is_careless_ && random_.percent(30) ? choose(partial_folds) : choose(folds);
  return fill(replace_all(pattern, "#", list.name), {}, 0);
}

std::string Grammar::list_formula(const Scope& scope, int depth) { return fill(choose(formulas), scope, depth - 1); }

std::string Grammar::about_member(Type type, const std::string& member) {
  return fill(type == Type::Truth ? choose(member_formulas) : choose(member_terms), {{member}}, 0);
}

std::string Grammar::needle(const Scope& scope) {
  const Variable variable = random_.pick(scope);
  if (!variable.is_list) return fill(random_.pick({"($v != $F)", "($v < $F)", "($v != $W)"}), {variable}, 0);
  return fill(replace_all(std::string(random_.pick(list_needles)), "#", variable.name), {}, 0);
}

}  // namespace gameproof::differential
