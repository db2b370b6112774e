#include "report/latex/package.hpp"

namespace gameproof::report {

// It has no \ProvidesPackage, which would warn whenever it is loaded from another folder.
std::string_view latex_package() {
  return R"tex(% What gameproof's pages and pieces need. Load it with \usepackage{FOLDER/gameproof}.
% Every name defined here has "gameproof" in it, and nothing else in a paper changes.
\NeedsTeXFormat{LaTeX2e}
\RequirePackage{amsmath,amssymb,tikz}

% Set these anywhere, as in \gameproofOutlinesfalse.
\newif\ifgameproofEvidence \gameproofEvidencetrue % How a proved claim was checked.
\newif\ifgameproofOutlines \gameproofOutlinestrue
\newif\ifgameproofLean                            % The statements in Lean.

% Claims are numbered along with the paper's theorems, if these have the counter "theorem" or "thm", or the one that
% \gameproofCounter names. An environment that the preamble has defined is kept.
\newcounter{gameproofClaim}
\newcommand\gameproof@kind[2]{%
  \@ifundefined{gameproof#1}{%
    \edef\gameproof@next{\noexpand\newtheorem{gameproof#1}[\gameproofCounter]{#2}}\gameproof@next}{}}
\AtBeginDocument{%
  \@ifundefined{c@theorem}{}{\providecommand\gameproofCounter{theorem}}%
  \@ifundefined{c@thm}{}{\providecommand\gameproofCounter{thm}}%
  \providecommand\gameproofCounter{gameproofClaim}%
  \@ifpackageloaded{amsthm}{\theoremstyle{plain}}{}%
  \gameproof@kind{Theorem}{Theorem}%
  \gameproof@kind{Lemma}{Lemma}%
  \gameproof@kind{Refuted}{Refuted claim}%
  \gameproof@kind{Unproved}{Unproved claim}%
  \gameproof@kind{Definition}{Definition}%
  \gameproof@kind{Constant}{Constant}%
  \gameproof@kind{Given}{Given}}

\newenvironment{gameproofPart}
  {\par\parindent\z@ \parskip\smallskipamount \pretolerance\m@ne \tolerance2000 \emergencystretch4em\relax}
  {\par}

% Text.
\DeclareRobustCommand\gameproofCode[1]{{\normalfont\ttfamily\frenchspacing\spaceskip.5em plus.25em minus.1em\relax#1}}
\DeclareRobustCommand\gameproofLow{\text{\normalfont\ttfamily\char95}}
% A good and a bad place to break a long word. The line may then end short. Higher penalties would
% overflow the sum that TeX keeps for a long paragraph.
\newcommand\gameproof@break[1]{\nobreak\hfil\penalty#1\hfilneg}
\DeclareRobustCommand\gameproofJoint{\gameproof@break{300}}
\DeclareRobustCommand\gameproofCrack{\gameproof@break{950}}
\newcommand\gameproofTitle{\ifdefined\texorpdfstring\expandafter\texorpdfstring\else\expandafter\@firstoftwo\fi}
% A name, and its number if the paper has what it names.
\DeclareRobustCommand\gameproofLink[2]{#2\@ifundefined{r@\detokenize{#1}}{}{ (\ref{#1})}}
\newcommand\gameproofLead[1]{\par\smallskip\noindent{\normalfont\itshape#1.}\par\nobreak\@nobreaktrue
  \everypar{\@nobreakfalse\everypar{}}}
\newcommand\gameproof@ragged{\rightskip\z@ plus1fil \parfillskip\z@ plus1fil \parindent\z@}
\newcommand\gameproof@space{\par\if@nobreak\nobreak\fi\smallskip\if@nobreak\nobreak\fi}

% Formulas. What cannot be broken is shrunk if it must be.
\newcommand\gameproofDisplay[1]{\par\nobreak\vskip2\p@
  {\normalfont\leftskip1em plus1fil \rightskip\leftskip \parfillskip\z@ \interlinepenalty500 \lineskip3\p@
   \noindent#1\par}\vskip2\p@}
\newsavebox\gameproof@box
\newcommand\gameproof@shrink[1]{%
  \ifnum\wd\gameproof@box>\dimexpr#1\relax
    \ifnum\wd\gameproof@box<\maxdimen \resizebox{\dimexpr#1\relax}{!}{\usebox\gameproof@box}\else\usebox\gameproof@box\fi
  \else\usebox\gameproof@box\fi}
\DeclareRobustCommand\gameproofFit[1]{\mbox{\sbox\gameproof@box{#1}\gameproof@shrink{\linewidth-2.5em}}}

% Listings: the indent in characters, and a line.
\newenvironment{gameproofListing}
  {\gameproof@space\normalfont\small\ttfamily\gameproof@ragged\parskip\z@\frenchspacing}
  {\par\smallskip}
\newcommand\gameproofLine[2]{%
  {\leftskip\dimexpr\fontdimen2\font*(#1+6)\relax\noindent\kern-4\fontdimen2\font\strut#2\par}\penalty200\relax}

% Lists: the depth, and an item. Beyond the sixth level the indent stays, and the mark gives the level.
\newenvironment{gameproofList}{\par\gameproof@ragged\parskip\p@}{\par\smallskip}
\newcommand\gameproofItem[2]{{%
  \leftskip\dimexpr1.2em*(\ifnum#1>6 7\else#1+1\fi)\relax
  \noindent\llap{\ifnum#1>5 $\scriptstyle(\the\numexpr#1+1\relax)$\else\ifodd#1 $\circ$\else$\bullet$\fi\fi\kern.5em}%
  #2\par}}

\newenvironment{gameproofFacts}{\gameproof@space\small\gameproof@ragged\parskip\z@}{\par}
\newcommand\gameproofFact[2]{{\leftskip2.4em\noindent\kern-1.2em\textit{#1:} #2\par}}

% Tables: the width of the whole and of each cell, in characters.
\newdimen\gameproof@unit
\newdimen\gameproof@width
\newcommand\gameproof@rule{\nointerlineskip\noindent\vrule\@width\gameproof@width\@height.4\p@\par\nointerlineskip}
\newenvironment{gameproofTable}[1]
  {\gameproof@space\small\parskip\z@
   \gameproof@unit\linewidth \divide\gameproof@unit#1\relax
   \ifdim\gameproof@unit>.56em \gameproof@unit.56em\fi
   \gameproof@width#1\gameproof@unit}
  {\nobreak\vskip2\p@\gameproof@rule\medskip}
\newcommand\gameproofCell[2]{%
  \parbox[t]{#1\gameproof@unit}{\gameproof@ragged\rightskip.7em plus1fil\strut\hskip\z@#2\strut}}
\newcommand\gameproofRow[1]{\noindent\mbox{#1}\par}
\newcommand\gameproofHeader[1]{\gameproofRow{\itshape#1}\nobreak\vskip\p@\gameproof@rule\nobreak\vskip2\p@}

% Figures. Those of a page stay where they are, for a page may have more than LaTeX can keep afloat.
\newenvironment{gameproofPicture}
  {\begin{lrbox}{\gameproof@box}}
  {\end{lrbox}\leavevmode\gameproof@shrink\linewidth\par}
\newenvironment{gameproofFigure}
  {\par\medskip\noindent\begin{minipage}{\linewidth}\def\@captype{figure}\centering}
  {\end{minipage}\par\medskip}
)tex";
}

}  // namespace gameproof::report
