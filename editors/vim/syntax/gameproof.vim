" Highlighting for gameproof's .game files. Of two matches that start at one place, Vim takes the later.
if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8

syntax case match
syntax sync minlines=1

syntax match gameproofOperator /[-+*\/%^<>=&≤≥⩽⩾≠−×·⋅→¬∧∨⇒⟹⇔⟺⊕∈]\|!=\|\.\./
syntax match gameproofNumber /\<\d\+\%(_\d\+\)*\>/

" Reserved words.
syntax keyword gameproofDeclaration game theorem lemma conjecture fallacy def const automaton nextgroup=gameproofName skipwhite
syntax keyword gameproofRule move nextgroup=gameproofName skipwhite
syntax keyword gameproofRule ends when misere misère decreases
syntax keyword gameproofKeyword where with if then else forall exists
syntax keyword gameproofWordOperator and or not implies iff divides in xor
syntax keyword gameproofType int
syntax keyword gameproofBoolean true false
syntax keyword gameproofConstant phi
syntax keyword gameproofBuiltin floor ceil
syntax keyword gameproofQuestion win lose grundy legal position
syntax match gameproofKeyword /[∀∃]/
syntax match gameproofConstant /[φϕ]/
syntax match gameproofName /\h\w*/ contained

" The other words are names, except in these places.
let s:before_name = '\ze\s\+\%(\%(and\|or\|not\|implies\|iff\|divides\|in\|xor\|then\|else\|where\|for\|scores\)\>\)\@!\h'
execute 'syntax match gameproofDeclaration /\<given' . s:before_name . '/'
execute 'syntax match gameproofKeyword /\<\%(count\|sum\|let\|for\)' . s:before_name . '/'
execute 'syntax match gameproofRule /\<\%(players\|by\)' . s:before_name . '/'
execute 'syntax match gameproofHint /\<using' . s:before_name . '/'
unlet s:before_name
syntax match gameproofHint /\<\%(strategy\|witness\)\ze\s*:\|\<strategy\s\+to\>/
syntax match gameproofRule /\<\%(wins\|draw\)\ze\s\+when\>\|\<endless\s\+play\s\+draws\>/
syntax match gameproofRule /\<scores\ze\s\+[-([:alnum:]_]/
syntax match gameproofKeyword /\<base\s\+\%(fibonacci\|recurrence\)\>\|\<\%(base\|state\)\ze\s\+\d\|\<builtin\ze\./
syntax match gameproofType /\%(:\s*\|\<int\s\+\)\@20<=\<list\>/
syntax match gameproofConstant /\<mover\>/
syntax match gameproofQuestion /\<\%(draw\|shortest\|longest\|remoteness\|score\)\ze\s*(/
syntax match gameproofBuiltin /\<\%(even\|odd\|abs\|min\|max\|sqrt\|pow\|isqrt\|gcd\|lcm\|is_prime\|fib\|least_fib\)\ze\s*(/
syntax match gameproofBuiltin /\<\%(ctz\|popcount\|bit_length\|bit_and\|bit_or\|digit\|digit_sum\|digit_count\|is_power\)\ze\s*(/
syntax match gameproofBuiltin /\<\%(len\|tail\|sorted\|sum\|mex\)\ze\s*(/

syntax match gameproofComment /#.*/ contains=@Spell
syntax match gameproofDocumentation /^\s*###\@!.*/ contains=@Spell

highlight default link gameproofDeclaration Keyword
highlight default link gameproofRule Statement
highlight default link gameproofKeyword Keyword
highlight default link gameproofHint PreProc
highlight default link gameproofWordOperator Keyword
highlight default link gameproofOperator Operator
highlight default link gameproofType Type
highlight default link gameproofBoolean Boolean
highlight default link gameproofConstant Constant
highlight default link gameproofNumber Number
highlight default link gameproofBuiltin Function
highlight default link gameproofQuestion Special
highlight default link gameproofName Identifier
highlight default link gameproofComment Comment
highlight default link gameproofDocumentation SpecialComment

let b:current_syntax = 'gameproof'
