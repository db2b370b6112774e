// Pages as HTML with the style and pictures inside: no script, no network.
#include <fmt/core.h>

#include "report/figures/svg.hpp"
#include "report/markup.hpp"
#include "report/math/writers.hpp"
#include "report/pages/render.hpp"

namespace gameproof::report {
namespace {

constexpr std::string_view style_sheet = R"css(
:root { color-scheme: light dark; --paper: #fdfdfc; --ink: #1f2328; --faint: #59636e; --rule: #d8dce1; --well: #f3f4f6;
  --link: #0b5cc4; --proved: #17703a; --refuted: #7a3fc0; --open: #8a5d00; --wrong: #c4202c; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #12151a; --ink: #e2e7ed; --faint: #9ba6b2; --rule: #333b45; --well: #1c2129;
    --link: #72b2ff; --proved: #5fd07e; --refuted: #c49bff; --open: #e3b341; --wrong: #ff8178; }
}
body { max-width: 48rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.6 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: .5rem 0; font-size: 2rem; line-height: 1.2; }
h2 { margin: 2.5rem 0 .75rem; padding-bottom: .25rem; border-bottom: 1px solid var(--rule); font-size: 1.4rem; }
a { color: var(--link); text-underline-offset: .15em; }
code, pre { font: .9em/1.5 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
code { padding: .1em .15em; border-radius: 4px; background: var(--well); }
pre { padding: .75rem 1rem; border-radius: 6px; background: var(--well); overflow-x: auto; }
section { margin: 1.25rem 0; padding: .75rem 1rem .25rem; border: 1px solid var(--rule); border-radius: 6px;
  border-left: 4px solid var(--tone, var(--rule)); scroll-margin-top: 1rem; }
section:target { outline: 2px solid var(--tone); }
section p { margin: .6rem 0; }
h3 { display: flex; flex-wrap: wrap; gap: .2rem .5rem; align-items: baseline; margin: 0; font-size: 1.05rem; }
h3 .kind { color: var(--faint); font-weight: 400; }
h3 .name { min-width: 0; }
.badge { margin-left: auto; padding: 0 .6em; border: 1px solid; border-radius: 1em; color: var(--tone); font-size: .8rem; }
.proved { --tone: var(--proved); } .refuted { --tone: var(--refuted); }
.open { --tone: var(--open); } .wrong { --tone: var(--wrong); }
.formula { margin: .75rem 0; padding: .6rem 1rem; border-radius: 6px; background: var(--well);
  font: 1.1rem/1.55 "STIX Two Text", Cambria, "DejaVu Serif", serif; }
.premise { color: var(--faint); font-size: .88em; }
sub, sup { line-height: 0; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .1rem 1rem; margin: .6rem 0; font-size: .875rem; }
dt { color: var(--faint); }
dd { margin: 0; }
details { margin: .6rem 0; }
section details { font-size: .925rem; }
summary { color: var(--link); cursor: pointer; }
ul { margin: .3rem 0; padding-left: 1.25rem; }
li { margin: .2rem 0; }
figure { margin: 1.5rem 0; }
figure svg { display: block; max-width: 100%; height: auto; margin: 0 auto; }
figcaption { max-width: 36rem; margin: .4rem auto 0; color: var(--faint); font-size: .875rem; text-align: center; }
.scroll { overflow-x: auto; }
table { table-layout: fixed; width: 100%; margin: .5rem 0; border-collapse: collapse; font-size: .925rem; }
th, td { padding: .35rem 1rem .35rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th:nth-child(2) { width: 42%; }
th { color: var(--faint); font-weight: 400; }
@media (max-width: 30rem) {
  section { padding-inline: .7rem; }
  .formula { padding-inline: .6rem; font-size: 1rem; }
  pre { padding-inline: .6rem; font-size: .72rem; }
  table { font-size: .85rem; }
  th, td { padding-right: .6rem; }
}
)css";

std::string element(std::string_view tag, std::string_view content) {
  return fmt::format("<{0}>{1}</{0}>", tag, content);
}

std::string render(const Phrase& phrase) {
  std::string text = escape_markup(phrase.text);
  switch (phrase.style) {
    case Style::Plain: return text;
    case Style::Strong: return element("strong", text);
    case Style::Code: return element("code", text);
    case Style::Variable: return element("var", text);
    case Style::Link: return fmt::format(R"(<a href="{}">{}</a>)", escape_markup(phrase.target), text);
    case Style::Math: return to_mathml(*phrase.formula, false);
    case Style::Raise: return "<sup>";
    case Style::EndRaise: return "</sup>";
    case Style::Lower: return "<sub>";
    case Style::EndLower: return "</sub>";
  }
  return {};
}

std::string render(const Text& text) {
  std::string html;
  for (const Phrase& phrase : text) html += render(phrase);
  return html;
}

std::string_view class_of(Tone tone) {
  switch (tone) {
    case Tone::Proved: return "proved";
    case Tone::Refuted: return "refuted";
    case Tone::Open: return "open";
    case Tone::Wrong: return "wrong";
  }
  return {};
}

std::string render(const Blocks& blocks);

std::string render(const Heading& heading) { return element("h2", escape_markup(heading.text)); }
std::string render(const Paragraph& paragraph) { return element("p", render(paragraph.text)); }
std::string render(const Source& source) { return element("pre", escape_markup(source.text)); }

std::string render(const Display& display) {
  return R"(<div class="scroll" style="overflow-y:hidden;padding:.3rem 0">)" + to_mathml(display.formula, true) +
         "</div>";
}

std::string render(const Formula& formula) {
  const std::string premise =
      formula.premise.empty() ? "" : "<div class=\"premise\">" + render(formula.premise) + "</div>";
  return "<div class=\"formula\">" + premise + render(formula.statement) + "</div>";
}

std::string render(const Bullets& list) {
  std::string html;
  std::size_t open_lists = 0;
  for (const Bullets::Item& item : list.items) {
    for (; open_lists > item.depth + 1; --open_lists) html += "</li></ul>";
    html += open_lists == item.depth ? "<ul>\n" : "</li>\n";
    html += "<li>" + render(item.text);
    open_lists = item.depth + 1;
  }
  for (; open_lists > 0; --open_lists) html += "</li></ul>";
  return html;
}

std::string render(const Facts& facts) {
  std::string items;
  for (const Facts::Item& item : facts.items) {
    items += "\n" + element("dt", escape_markup(item.label)) + element("dd", render(item.text));
  }
  return element("dl", items + "\n");
}

std::string render(const Grid& grid) {
  std::string header;
  for (const std::string& title : grid.header) header += element("th", escape_markup(title));
  std::string rows = element("tr", header);
  for (const std::vector<Text>& row : grid.rows) {
    std::string cells;
    for (const Text& cell : row) cells += element("td", render(cell));
    rows += "\n" + element("tr", cells);
  }
  return "<div class=\"scroll\">" + element("table", rows) + "</div>";
}

std::string render(const Picture& picture) {
  return element("figure", to_svg(picture.drawing) + element("figcaption", escape_markup(picture.caption)));
}

std::string render(const IllustratedGrid& both) {
  return (both.picture ? render(*both.picture) + "\n" : "") + render(both.grid);
}

std::string render(const Fold& fold) {
  return fmt::format("<details{}><summary>{}</summary>\n{}</details>", fold.is_open ? " open" : "",
                     escape_markup(fold.summary), render(fold.blocks));
}

std::string render(const Card& card) {
  std::string title = fmt::format(R"(<span class="kind">{}</span> <span class="name">{}</span>)",
                                  escape_markup(card.kind), escape_markup(card.name));
  std::string attributes;
  if (!card.anchor.empty()) attributes += fmt::format(R"( id="{}")", escape_markup(card.anchor));
  if (!card.badge.empty()) {
    title += fmt::format(R"( <span class="badge">{}</span>)", escape_markup(card.badge));
    attributes += fmt::format(R"( class="{}")", class_of(card.tone));
  }
  return fmt::format("<section{}>\n<h3>{}</h3>\n{}</section>", attributes, title, render(card.blocks));
}

std::string render(const Blocks& blocks) {
  std::string html;
  for (const Block& block : blocks) {
    html += std::visit([](const auto& content) { return render(content); }, block.content) + "\n";
  }
  return html;
}

}  // namespace

std::string to_html(const Page& page, std::string_view comment) {
  const std::string navigation =
      page.index.empty() ? "" : element("nav", render(Phrase{Style::Link, "All games", page.index})) + "\n";
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{0}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{1}</title>
<style>{2}</style>
</head>
<body>
{3}<main>
<h1>{1}</h1>
{4}</main>
</body>
</html>
)",
                     comment, escape_markup(page.title), style_sheet, navigation, render(page.blocks));
}

}  // namespace gameproof::report
