#include "report/math/symbols.hpp"

#include <algorithm>

namespace gameproof::report {

std::span<const Sign> math_signs() {
  using enum SignKind;
  // clang-format off
  static constexpr Sign signs[] = {
    {"\\alpha", "α", Letter}, {"\\beta", "β", Letter}, {"\\gamma", "γ", Letter}, {"\\delta", "δ", Letter},
    {"\\epsilon", "ϵ", Letter}, {"\\varepsilon", "ε", Letter}, {"\\zeta", "ζ", Letter}, {"\\eta", "η", Letter},
    {"\\theta", "θ", Letter}, {"\\vartheta", "ϑ", Letter}, {"\\iota", "ι", Letter}, {"\\kappa", "κ", Letter},
    {"\\lambda", "λ", Letter}, {"\\mu", "μ", Letter}, {"\\nu", "ν", Letter}, {"\\xi", "ξ", Letter},
    {"\\pi", "π", Letter}, {"\\varpi", "ϖ", Letter}, {"\\rho", "ρ", Letter}, {"\\varrho", "ϱ", Letter},
    {"\\sigma", "σ", Letter}, {"\\varsigma", "ς", Letter}, {"\\tau", "τ", Letter}, {"\\upsilon", "υ", Letter},
    {"\\phi", "ϕ", Letter}, {"\\varphi", "φ", Letter}, {"\\chi", "χ", Letter}, {"\\psi", "ψ", Letter},
    {"\\omega", "ω", Letter}, {"\\ell", "ℓ", Letter},

    {"\\Gamma", "Γ", Ordinary}, {"\\Delta", "Δ", Ordinary}, {"\\Theta", "Θ", Ordinary}, {"\\Lambda", "Λ", Ordinary},
    {"\\Xi", "Ξ", Ordinary}, {"\\Pi", "Π", Ordinary}, {"\\Sigma", "Σ", Ordinary}, {"\\Upsilon", "Υ", Ordinary},
    {"\\Phi", "Φ", Ordinary}, {"\\Psi", "Ψ", Ordinary}, {"\\Omega", "Ω", Ordinary}, {"\\mathbb{N}", "ℕ", Ordinary},
    {"\\mathbb{Z}", "ℤ", Ordinary}, {"\\mathbb{Q}", "ℚ", Ordinary}, {"\\mathbb{R}", "ℝ", Ordinary},
    {"\\mathbb{C}", "ℂ", Ordinary}, {"\\mathbb{P}", "ℙ", Ordinary}, {"\\aleph", "ℵ", Ordinary},
    {"\\infty", "∞", Ordinary}, {"\\partial", "∂", Ordinary}, {"\\nabla", "∇", Ordinary},
    {"\\emptyset", "∅", Ordinary}, {"\\varnothing", "∅", Ordinary}, {"\\forall", "∀", Ordinary},
    {"\\exists", "∃", Ordinary}, {"\\nexists", "∄", Ordinary}, {"\\neg", "¬", Ordinary}, {"\\lnot", "¬", Ordinary},
    {"\\top", "⊤", Ordinary}, {"\\bot", "⊥", Ordinary}, {"\\angle", "∠", Ordinary}, {"\\triangle", "△", Ordinary},
    {"\\square", "□", Ordinary}, {"\\Box", "□", Ordinary}, {"\\blacksquare", "■", Ordinary},
    {"\\checkmark", "✓", Ordinary}, {"\\surd", "√", Ordinary}, {"\\prime", "′", Ordinary}, {"\\ldots", "…", Ordinary},
    {"\\dots", "…", Ordinary}, {"\\cdots", "⋯", Ordinary}, {"\\vdots", "⋮", Ordinary}, {"\\ddots", "⋱", Ordinary},
    {"\\clubsuit", "♣", Ordinary}, {"\\diamondsuit", "♢", Ordinary}, {"\\heartsuit", "♡", Ordinary},
    {"\\spadesuit", "♠", Ordinary}, {"|", "|", Ordinary}, {"\\vert", "|", Ordinary}, {"\\|", "‖", Ordinary},
    {"\\Vert", "‖", Ordinary}, {"/", "/", Ordinary}, {".", ".", Ordinary}, {"!", "!", Ordinary}, {"?", "?", Ordinary},
    {"\\backslash", "\\", Ordinary}, {"\\#", "#", Ordinary}, {"\\%", "%", Ordinary}, {"\\&", "&", Ordinary},
    {"\\_", "_", Ordinary}, {"\\mathdollar", "$", Ordinary}, {"\\$", "$", Ordinary},

    {"+", "+", Binary}, {"-", "−", Binary}, {"*", "∗", Binary}, {"\\ast", "∗", Binary}, {"\\pm", "±", Binary},
    {"\\mp", "∓", Binary}, {"\\times", "×", Binary}, {"\\div", "÷", Binary}, {"\\cdot", "⋅", Binary},
    {"\\cdot", "·", Binary}, {"\\star", "⋆", Binary}, {"\\circ", "∘", Binary}, {"\\bullet", "∙", Binary},
    {"\\bullet", "•", Binary}, {"\\oplus", "⊕", Binary}, {"\\ominus", "⊖", Binary}, {"\\otimes", "⊗", Binary},
    {"\\odot", "⊙", Binary}, {"\\cup", "∪", Binary}, {"\\cap", "∩", Binary}, {"\\sqcup", "⊔", Binary},
    {"\\sqcap", "⊓", Binary}, {"\\uplus", "⊎", Binary}, {"\\setminus", "∖", Binary}, {"\\wedge", "∧", Binary},
    {"\\land", "∧", Binary}, {"\\vee", "∨", Binary}, {"\\lor", "∨", Binary}, {"\\veebar", "⊻", Binary},
    {"\\diamond", "⋄", Binary}, {"\\dagger", "†", Binary}, {"\\ddagger", "‡", Binary},

    {":=", ":=", Relation},
    {"=", "=", Relation}, {"<", "<", Relation}, {">", ">", Relation}, {":", ":", Relation}, {"\\le", "≤", Relation},
    {"\\leq", "≤", Relation}, {"\\ge", "≥", Relation}, {"\\geq", "≥", Relation}, {"\\leqslant", "⩽", Relation},
    {"\\geqslant", "⩾", Relation}, {"\\ne", "≠", Relation}, {"\\neq", "≠", Relation}, {"\\nleq", "≰", Relation},
    {"\\ngeq", "≱", Relation}, {"\\nless", "≮", Relation}, {"\\ngtr", "≯", Relation}, {"\\ll", "≪", Relation},
    {"\\gg", "≫", Relation}, {"\\equiv", "≡", Relation}, {"\\not\\equiv", "≢", Relation}, {"\\sim", "∼", Relation},
    {"\\simeq", "≃", Relation}, {"\\approx", "≈", Relation}, {"\\cong", "≅", Relation}, {"\\asymp", "≍", Relation},
    {"\\propto", "∝", Relation}, {"\\prec", "≺", Relation}, {"\\succ", "≻", Relation}, {"\\preceq", "⪯", Relation},
    {"\\succeq", "⪰", Relation}, {"\\lhd", "⊲", Relation}, {"\\rhd", "⊳", Relation}, {"\\in", "∈", Relation},
    {"\\notin", "∉", Relation}, {"\\ni", "∋", Relation}, {"\\subset", "⊂", Relation}, {"\\supset", "⊃", Relation},
    {"\\subseteq", "⊆", Relation}, {"\\supseteq", "⊇", Relation}, {"\\subsetneq", "⊊", Relation},
    {"\\nsubseteq", "⊈", Relation}, {"\\mid", "∣", Relation}, {"\\nmid", "∤", Relation},
    {"\\parallel", "∥", Relation}, {"\\perp", "⟂", Relation}, {"\\vdash", "⊢", Relation}, {"\\models", "⊨", Relation},
    {"\\to", "→", Relation}, {"\\rightarrow", "→", Relation}, {"\\gets", "←", Relation},
    {"\\leftarrow", "←", Relation}, {"\\leftrightarrow", "↔", Relation}, {"\\mapsto", "↦", Relation},
    {"\\Rightarrow", "⇒", Relation}, {"\\Leftarrow", "⇐", Relation}, {"\\Leftrightarrow", "⇔", Relation},
    {"\\longrightarrow", "⟶", Relation}, {"\\longleftarrow", "⟵", Relation}, {"\\Longrightarrow", "⟹", Relation},
    {"\\implies", "⟹", Relation}, {"\\Longleftarrow", "⟸", Relation}, {"\\impliedby", "⟸", Relation},
    {"\\Longleftrightarrow", "⟺", Relation}, {"\\iff", "⟺", Relation}, {"\\uparrow", "↑", Relation},
    {"\\downarrow", "↓", Relation}, {"\\Uparrow", "⇑", Relation}, {"\\Downarrow", "⇓", Relation},

    {"(", "(", Open}, {"[", "[", Open}, {"\\{", "{", Open}, {"\\lbrace", "{", Open}, {"\\lfloor", "⌊", Open},
    {"\\lceil", "⌈", Open}, {"\\langle", "⟨", Open}, {"\\lvert", "|", Open}, {"\\lVert", "‖", Open},

    {")", ")", Close}, {"]", "]", Close}, {"\\}", "}", Close}, {"\\rbrace", "}", Close}, {"\\rfloor", "⌋", Close},
    {"\\rceil", "⌉", Close}, {"\\rangle", "⟩", Close}, {"\\rvert", "|", Close}, {"\\rVert", "‖", Close},

    {",", ",", Punctuation}, {";", ";", Punctuation}, {"\\colon", ":", Punctuation},

    {"\\sum", "∑", Large}, {"\\prod", "∏", Large}, {"\\bigcup", "⋃", Large}, {"\\bigcap", "⋂", Large},
    {"\\bigoplus", "⨁", Large}, {"\\bigotimes", "⨂", Large}, {"\\bigvee", "⋁", Large}, {"\\bigwedge", "⋀", Large},

    {"\\int", "∫", Integral}, {"\\oint", "∮", Integral},
  };
  // clang-format on
  return signs;
}

const Sign* sign_of_command(std::string_view command) {
  const std::span<const Sign> signs = math_signs();
  const auto found = std::ranges::find(signs, command, &Sign::tex);
  return found == signs.end() ? nullptr : &*found;
}

const Sign* sign_of_character(std::string_view character) {
  const std::span<const Sign> signs = math_signs();
  const auto found = std::ranges::find(signs, character, &Sign::character);
  return found == signs.end() ? nullptr : &*found;
}

}  // namespace gameproof::report
