#include "report/figures/glyphs.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "core/text.hpp"
#include "report/markup.hpp"

namespace gameproof::report {
namespace {

// A line for each character, which opens it. Semicolons part its strokes, and spaces the steps of a stroke. A step is
// a point "x,y", or an arc "x,y,half width,half height,first angle,last angle" about that centre.
// Capitals and digits are 10 high and small letters 7, and tails reach down to -3.
constexpr std::string_view stroke_font = R"font(
0 2.8,5,2.8,5,0,360
1 .8,8 3.2,10 3.2,0;.6,0 5.6,0
2 2.8,7.4,2.6,2.6,160,-35 0,0 5.6,0
3 2.6,7.6,2.6,2.4,150,-90 2.6,2.6,3,2.6,90,-150
4 4.3,0 4.3,10 0,2.8 5.8,2.8
5 5.1,10 .9,10 .5,5.4 2.5,3.1,3.1,3.1,130,-140
6 3.8,4,3.8,6,72,180 2.8,3.1,2.8,3.1,180,540
7 0,10 5.6,10 1.8,0
8 2.8,7.7,2.4,2.3,-90,270;2.8,2.7,2.8,2.7,90,450
9 1.8,6,3.8,6,-108,0 2.8,6.9,2.8,3.1,0,360
a 2.6,5,2.4,2,155,0 5,0;5,4 2.4,2,2.4,2,90,300 5,1.6
b 0,10.4 0,0;2.7,3.5,2.7,3.5,0,360
c 2.9,3.5,2.9,3.5,48,312
d 5.4,10.4 5.4,0;2.7,3.5,2.7,3.5,0,360
e 0,3.7 2.8,3.5,2.8,3.5,3,318
f 3,8.6,1.8,1.8,70,180 1.2,0;0,7 3.4,7
g 2.7,3.6,2.7,3.4,0,360;5.4,7 2.7,-.5,2.7,2.5,0,-145
h 0,10.4 0,0;2.5,4.5,2.5,2.5,180,0 5,0
i .3,7 .3,0;.3,9.6,.25,.25,0,360
j 1.6,7 .1,-1.5,1.5,1.5,0,-95;1.6,9.6,.25,.25,0,360
k 0,10.4 0,0;4.5,7 0,2.7;1.6,4.2 4.8,0
l .2,10.4 1.4,1.2,1.2,1.2,180,280
m 0,7 0,0;2.1,4.9,2.1,2.1,180,0 4.2,0;6.3,4.9,2.1,2.1,180,0 8.4,0
n 0,7 0,0;2.5,4.5,2.5,2.5,180,0 5,0
o 2.8,3.5,2.8,3.5,0,360
p 0,7 0,-3;2.7,3.5,2.7,3.5,0,360
q 5.4,7 5.4,-3;2.7,3.5,2.7,3.5,0,360
r 0,7 0,0;2.7,4.2,2.7,2.8,180,78
s 2.4,5.2,2.2,1.8,25,250 2.3,1.8,2.3,1.8,75,-160
t 1.1,9.2 2.7,1.6,1.6,1.6,180,295;0,7 3.3,7
u 0,7 2.5,2.5,2.5,2.5,180,360;5,7 5,0
v 0,7 2.7,0 5.4,7
w 0,7 2,0 4.1,6.6 6.2,0 8.2,7
x 0,7 5,0;0,0 5,7
y 0,7 2.8,0;5.4,7 2.2,-1.8 1.4,-2.8 .3,-3
z .2,7 4.8,7 0,0 5,0
A 0,0 3.6,10 7.2,0;1.1,3 6.1,3
B 0,5.3 3.2,7.65,2.5,2.35,-90,90 0,10 0,0 3.4,2.65,2.8,2.65,-90,90
C 4.2,5,4.2,5,48,312
D 0,0 0,10 2.8,5,4.2,5,90,-90 0,0
E 5.6,10 0,10 0,0 5.6,0;0,5.2 5,5.2
F 5.4,10 0,10 0,0;0,5.2 4.8,5.2
G 4.2,5,4.2,5,48,320 7.4,4.7 4.4,4.7
H 0,0 0,10;6.6,0 6.6,10;0,5.2 6.6,5.2
I 1.4,0 1.4,10;0,0 2.8,0;0,10 2.8,10
J 4.2,10 2,2.3,2.2,2.3,0,-155
K 0,0 0,10;6,10 0,3.8;2.1,6 6.4,0
L 0,10 0,0 5.2,0
M 0,0 0,10 4.2,1 8.4,10 8.4,0
N 0,0 0,10 6.6,0 6.6,10
O 3.9,5,3.9,5,0,360
P 0,0 0,10 3,7.1,2.9,2.9,90,-90 0,4.2
Q 3.9,5,3.9,5,0,360;4.6,2.4 7.6,-1
R 0,0 0,10 3,7.3,2.8,2.7,90,-90 0,4.6;3.2,4.6 6.2,0
S 3.1,7.5,2.9,2.5,25,250 3,2.6,3.1,2.6,75,-160
T 0,10 7,10;3.5,10 3.5,0
U 0,10 3.3,3.3,3.3,3.3,180,360 6.6,10
V 0,10 3.5,0 7,10
W 0,10 2.3,0 4.8,9.6 7.3,0 9.6,10
X 0,0 6.6,10;0,10 6.6,0
Y 0,10 3.4,4.4 6.8,10;3.4,4.4 3.4,0
Z .2,10 6.2,10 0,0 6.4,0
! .4,10 .4,3;.4,.3,.3,.3,0,360
" 0,10.4 0,7.4;2.4,10.4 2.4,7.4
# 1.2,0 2.8,10;4.2,0 5.8,10;0,3.2 6.6,3.2;.4,6.8 7,6.8
$ 2.7,7,2.5,2,25,250 2.7,2.9,2.7,2.1,75,-160;2.7,11 2.7,-1
% 1.7,7.7,1.7,2.3,0,360;7.3,2.3,1.7,2.3,0,360;1.8,0 7.2,10
& 7.4,0 3.2,8,1.8,2,220,-45 2.8,2.5,2.8,2.5,135,315 6.8,4.4
' .3,10.4 .3,7.4
( 4,4.3,4,7.6,120,240
) -1.8,4.3,4,7.6,60,-60
* 2.4,10.2 2.4,5;0,8.9 4.8,6.3;0,6.3 4.8,8.9
+ 0,4.3 6.4,4.3;3.2,1.1 3.2,7.5
, .9,.7 .9,0 0,-2
- 0,4.3 4.2,4.3
. .4,.3,.3,.3,0,360
/ 0,-1 4,10.4
: .4,.3,.3,.3,0,360;.4,6.2,.3,.3,0,360
; .9,.7 .9,0 0,-2;.8,6.2,.3,.3,0,360
< 6.2,7.4 0,4.3 6.2,1.2
= 0,5.9 6.4,5.9;0,2.7 6.4,2.7
> 0,7.4 6.2,4.3 0,1.2
? 2.4,7.8,2.4,2.2,160,-55 2.4,4.8 2.4,3.2;2.4,.3,.3,.3,0,360
@ 4.6,4.2,1.8,2.3,0,360;6.4,6.5 7.8,3.6,1.4,1.8,180,360 4.6,4.2,4.6,5.4,0,300
[ 2.2,10.8 0,10.8 0,-2.2 2.2,-2.2
\ 0,10.4 4,-1
] 0,10.8 2.2,10.8 2.2,-2.2 0,-2.2
^ 0,6 2.6,10 5.2,6
_ 0,-2 5.6,-2
` 0,10.6 1.6,8.6
{ 3.4,9.2,1.6,1.6,90,180 0,5.9,1.8,1.6,0,-90 0,2.7,1.8,1.6,90,0 3.4,-.6,1.6,1.6,180,270
| .4,10.8 .4,-2.6
} 0,9.2,1.6,1.6,90,0 3.4,5.9,1.8,1.6,180,270 3.4,2.7,1.8,1.6,90,180 0,-.6,1.6,1.6,0,-90
~ 1.4,4,1.4,1.2,180,20 4.2,4.6,1.4,1.2,200,360
× 0,1.6 5.4,7;0,7 5.4,1.6
è 0,3.7 2.8,3.5,2.8,3.5,3,318;1.8,10.6 3.4,8.8
é 0,3.7 2.8,3.5,2.8,3.5,3,318;3.8,10.6 2.2,8.8
≤ 6.2,8.4 0,5.6 6.2,2.8;0,.6 6.2,.6
≥ 0,8.4 6.2,5.6 0,2.8;0,.6 6.2,.6
φ 3.2,3.5,3.2,3.5,0,360;3.2,10 3.2,-3
)font";
constexpr std::string_view unknown_glyph = "0,0 0,10 5,10 5,0 0,0";
constexpr double letter_gap = 2.4;
constexpr double space_width = 4.2;

std::string_view glyph_source(std::string_view character) {
  const std::size_t line = stroke_font.find('\n' + std::string(character) + ' ');
  if (line == std::string_view::npos) return unknown_glyph;
  const std::string_view rest = stroke_font.substr(line + character.size() + 2);
  return rest.substr(0, rest.find('\n'));
}

void add_step(Stroke& stroke, std::string_view step) {
  std::vector<double> numbers;
  for (const std::string_view text : split(step, ',')) {
    std::from_chars(text.data(), text.data() + text.size(), numbers.emplace_back());
  }
  if (numbers.size() == 2) return stroke.push_back({numbers[0], numbers[1]});
  const int pieces = 1 + static_cast<int>(std::abs(numbers[5] - numbers[4]) / 15);
  for (int piece = 0; piece <= pieces; ++piece) {
    const double angle = (numbers[4] + (numbers[5] - numbers[4]) * piece / pieces) * std::numbers::pi / 180;
    stroke.push_back({numbers[0] + numbers[2] * std::cos(angle), numbers[1] + numbers[3] * std::sin(angle)});
  }
}

void add_letter(Lettering& lettering, std::string_view character) {
  const double start = lettering.width + letter_gap / 2;
  for (const std::string_view source : split(glyph_source(character), ';')) {
    Stroke& stroke = lettering.strokes.emplace_back();
    for (const std::string_view step : split(source, ' ')) add_step(stroke, step);
    for (Point& point : stroke) {
      point.x += start;
      lettering.width = std::max(lettering.width, point.x + letter_gap / 2);
    }
  }
}

}  // namespace

Lettering lettering_of(std::string_view text) {
  Lettering lettering;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
    text.remove_prefix(character.size());
    if (character == " ") {
      lettering.width += space_width;
    } else {
      add_letter(lettering, character);
    }
  }
  return lettering;
}

}  // namespace gameproof::report
