#include "report/math/tree.hpp"

#include <algorithm>

namespace gameproof::report {

std::span<const MathCommand> math_commands() {
  using enum MathForm;
  // clang-format off
  static constexpr MathCommand commands[] = {
    {"\\frac", Fraction}, {"\\dfrac", Fraction}, {"\\tfrac", Fraction},
    {"\\binom", Binomial}, {"\\dbinom", Binomial}, {"\\tbinom", Binomial},
    {"\\sqrt", Root}, {"\\left", Fenced}, {"\\not", Negation},
    {"\\bmod", Mod}, {"\\pmod", Modulus, "()"}, {"\\mod", Modulus},
    {"\\overset", Stack, "mover"}, {"\\stackrel", Stack, "mover"}, {"\\underset", Stack, "munder"},

    {"\\hat", Accent, "^"}, {"\\widehat", Accent, "^"}, {"\\tilde", Accent, "~"}, {"\\widetilde", Accent, "~"},
    {"\\bar", Accent, "¯"}, {"\\overline", Accent, "‾"}, {"\\vec", Accent, "→"}, {"\\dot", Accent, "˙"},
    {"\\ddot", Accent, "¨"}, {"\\underline", Underline, "_"},

    {"\\text", Words}, {"\\textrm", Words}, {"\\mbox", Words},
    {"\\mathbb", Font}, {"\\mathcal", Font}, {"\\mathrm", Font}, {"\\mathit", Font, "font-style:italic"},
    {"\\mathbf", Font, "font-weight:bold"}, {"\\mathsf", Font, "font-family:sans-serif"},
    {"\\mathtt", Font, "font-family:monospace"},

    {"\\operatorname", Function}, {"\\log", Function}, {"\\ln", Function}, {"\\lg", Function}, {"\\exp", Function},
    {"\\sin", Function}, {"\\cos", Function}, {"\\tan", Function}, {"\\arctan", Function}, {"\\deg", Function},
    {"\\dim", Function}, {"\\arg", Function}, {"\\ker", Function}, {"\\mex", Function}, {"\\lcm", Function},
    {"\\min", LimitFunction}, {"\\max", LimitFunction}, {"\\gcd", LimitFunction}, {"\\det", LimitFunction},
    {"\\lim", LimitFunction}, {"\\liminf", LimitFunction}, {"\\limsup", LimitFunction}, {"\\inf", LimitFunction},
    {"\\sup", LimitFunction}, {"\\Pr", LimitFunction},

    {"\\,", Space, "0.17em"}, {"\\:", Space, "0.22em"}, {"\\;", Space, "0.28em"}, {"\\!", Space, "0"},
    {"\\ ", Space, "0.33em"}, {"~", Space, "0.33em"}, {"\\quad", Space, "1em"}, {"\\qquad", Space, "2em"},

    {"\\big", SizedSign, "1.2em"}, {"\\bigl", SizedSign, "1.2em"}, {"\\bigr", SizedSign, "1.2em"},
    {"\\Big", SizedSign, "1.8em"}, {"\\Bigl", SizedSign, "1.8em"}, {"\\Bigr", SizedSign, "1.8em"},
    {"\\bigg", SizedSign, "2.4em"}, {"\\biggl", SizedSign, "2.4em"}, {"\\biggr", SizedSign, "2.4em"},
    {"\\Bigg", SizedSign, "3em"}, {"\\Biggl", SizedSign, "3em"}, {"\\Biggr", SizedSign, "3em"},

    {"\\substack", Table}, {"cases", Table, "{"}, {"aligned", Table}, {"matrix", Table}, {"pmatrix", Table, "()"},
    {"bmatrix", Table, "[]"}, {"vmatrix", Table, "||"},
  };
  // clang-format on
  return commands;
}

const MathCommand* find_math_command(std::string_view name) {
  const std::span<const MathCommand> commands = math_commands();
  const auto found = std::ranges::find(commands, name, &MathCommand::name);
  return found == commands.end() ? nullptr : &*found;
}

}  // namespace gameproof::report
