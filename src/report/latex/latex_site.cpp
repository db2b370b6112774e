#include "report/latex/latex_site.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "report/latex/blocks.hpp"
#include "report/latex/inline_text.hpp"
#include "report/latex/package.hpp"
#include "report/math/scanner.hpp"

namespace gameproof::report {
namespace {

std::string first_line(const std::string& path) { return "% " + generated_note(path) + "\n"; }

bool is_latex_file(const std::filesystem::path& folder, const std::string& path) {
  if (!path.ends_with(".tex") && !path.ends_with(".sty")) return false;
  const std::string mark = first_line(path);
  return read_start(folder / path, mark.size() - 1) + "\n" == mark;
}

/// ASCII letters, digits, '_' and '-', which are safe in \input and \label. Other scripts are spelled in hexadecimal.
std::string ascii_name(const std::string& name) {
  constexpr std::size_t longest = 100;  // Two of them make the name of a piece.
  std::string safe;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) {
      safe += fmt::format("{:02x}", byte);
    } else {
      safe += is_ascii_letter(c) || language::is_digit(c) || c == '-' ? c : '_';
    }
  }
  return safe.substr(0, longest);
}

/// TeX looks in the current folder first, and would take pgfutil-common.tex there for the one that TikZ loads.
std::string page_name(const std::string& name) {
  return (language::lower_case(name).starts_with("pgf") ? "_" : "") + ascii_name(name);
}

void add_file(Site& site, const std::string& path, std::string_view tex) {
  site.files[path] = first_line(path) + std::string(tex);
}

bool ends_rules(const Block& block) {
  return std::holds_alternative<Heading>(block.content) || std::holds_alternative<Picture>(block.content) ||
         std::holds_alternative<Card>(block.content);
}

/// A claim's name has no '-', and a page's no '.', so the names of pieces stay apart.
void add_pieces(Site& site, const Page& page, const std::string& stem) {
  std::set<std::string> taken;
  const auto add = [&](const std::string& name, const std::string& tex) {
    add_file(site, fmt::format("pieces/{}.{}.tex", stem, take_name(ascii_name(name), taken)), tex);
  };
  std::size_t pictures = 0;
  for (auto block = page.blocks.begin(); block != page.blocks.end(); ++block) {
    const auto* heading = std::get_if<Heading>(&block->content);
    if (heading != nullptr && !heading->game.empty()) {
      const auto end = std::find_if(block + 1, page.blocks.end(), ends_rules);
      add("game-" + heading->game, latex_blocks({block + 1, end}, stem));
    } else if (const auto* card = std::get_if<Card>(&block->content)) {
      add(card->verdict ? card->anchor : "def-" + card->name, latex_blocks({block, 1}, stem));
    } else if (const auto* picture = std::get_if<Picture>(&block->content)) {
      ++pictures;
      add(fmt::format("figure-{}", pictures), latex_float(*picture, stem, pictures));
    }
  }
  add("page-notation", latex_blocks({&page.blocks.back(), 1}, stem));
}

std::string main_document(const Page& index, std::string_view inputs) {
  return fmt::format(R"(\documentclass{{article}}
\usepackage[a4paper,margin=30mm]{{geometry}}
\usepackage{{gameproof}}
\usepackage[hidelinks]{{hyperref}}
\raggedbottom
\begin{{document}}
\begin{{center}}\LARGE {}\end{{center}}
{}{}\end{{document}}
)",
                     latex_words(index.title), latex_blocks(index.blocks, "index"), inputs);
}

}  // namespace

Site build_latex_site(const std::vector<checker::CheckedFile>& files, const lean::Statuses& in_lean, const Run* run) {
  Site site = {.index = "index.tex"};
  const std::vector<PageSource> sources = page_sources(files, in_lean, page_name, run);
  std::string inputs;
  for (const PageSource& source : sources) {
    if (source.file->document->has_errors()) {
      site.is_complete = false;
      continue;
    }
    const Page page = lemma_page(source);
    add_file(site, source.path + ".tex", latex_page(page, source.path));
    add_pieces(site, page, source.path);
    inputs += fmt::format("{}\\input{{{}.tex}}\n", site.pages++ == 0 ? "" : "\\clearpage\n", source.path);
  }
  add_file(site, "gameproof.sty", latex_package());
  add_file(site, site.index, main_document(index_page(sources, ""), inputs));
  return site;
}

FolderKind latex_folder() { return {.flag = "--output", .has_subfolders = true, .is_ours = is_latex_file}; }

}  // namespace gameproof::report
