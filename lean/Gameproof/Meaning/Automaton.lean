import Gameproof.Meaning.Arithmetic

/-! Numerations, the built-ins on Fibonacci numbers, and functions that are given by a table of states. -/
namespace Gameproof

/-- Two neighbouring terms, from term `i`, of the sequence with `u (n + 2) = p * u (n + 1) + q * u n`. -/
def recurrenceTerms (p q : Int) (start : Int × Int) : (i : Nat) → Int × Int
  | 0 => start
  | i + 1 => recurrenceTerms p q (start.2, p * start.2 + q * start.1) i

def fib (i : Int) : Int := (recurrenceTerms 1 1 (0, 1) i.toNat).1

inductive Numeration
  | base (k : Int)
  | recurrence (p q : Int)

namespace Numeration

abbrev fibonacci : Numeration := .recurrence 1 1

/-- The value of place `i`. -/
def place : Numeration → (i : Nat) → Int
  | .base k, i => k ^ i
  | .recurrence p q, i => (recurrenceTerms p q (1, p + 1) i).1

/-- Enough places to write `n`, since their values at least double in two steps. -/
def width (n : Int) : Nat := 2 * (n.toNat.log2 + 1)

/-- The least place value in the greedy sum for `n` that uses this many places. -/
def leastTerm (N : Numeration) (n : Int) : (places : Nat) → Int
  | 0 => 0
  | i + 1 => if n % N.place i = 0 then N.place i else N.leastTerm (n % N.place i) i

/-- The digits of some numbers side by side, most significant first. Each place is taken as often as it fits. -/
def columns (N : Numeration) (numbers : List Int) : (places : Nat) → List (List Int)
  | 0 => []
  | i + 1 => numbers.map (· / N.place i) :: N.columns (numbers.map (· % N.place i)) i

end Numeration

/-- The least term of the Zeckendorf sum of `n ≥ 1`. -/
def leastFib (n : Int) : Int := if 1 ≤ n then Numeration.fibonacci.leastTerm n (Numeration.width n) else 0

structure Automaton where
  numeration : Numeration
  /-- For each state its output, and its edges: a column of digits, and the next state. -/
  states : List (Int × List (List Int × Nat))

/-- The output after reading these columns from this state; 0 once an edge is missing. -/
def Automaton.read (A : Automaton) (state : Nat) : List (List Int) → Int
  | [] => (A.states.getD state (0, [])).1
  | column :: rest =>
    match (A.states.getD state (0, [])).2.lookup column with
    | some next => A.read next rest
    | none => 0

def Automaton.run (A : Automaton) (numbers : List Int) : Int :=
  A.read 0 (A.numeration.columns numbers (Numeration.width numbers.sum))

end Gameproof
