import Gameproof.Meaning.Automaton
import Gameproof.Meaning.Heaps
import Gameproof.Meaning.Lists
import Gameproof.Meaning.Values

/-! All that a statement can mention. A reader who checks a statement needs these definitions, and no other file of the
library. -/
