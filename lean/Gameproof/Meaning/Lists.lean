import Gameproof.Meaning.Arithmetic
import Gameproof.Meaning.Choice

/-! The built-ins on lists, and counts and sums. As for integers, no claim depends on a value outside a domain. -/
namespace Gameproof

abbrev Naturals (h : List Int) : Prop := ∀ x ∈ h, 0 ≤ x

abbrev len (h : List Int) : Int := h.length
def nth (h : List Int) (place : Int) : Int := h.getD place.toNat 0
def sorted (h : List Int) : List Int := h.foldr (fun x l => l.filter (· < x) ++ x :: l.filter (x ≤ ·)) []
def xorOf (h : List Int) : Int := h.foldr bitXor 0
def minOf (h : List Int) : Int := h.min?.getD 0
def maxOf (h : List Int) : Int := h.max?.getD 0
noncomputable def mex (h : List Int) : Int := the (IsLeast fun n => 0 ≤ n ∧ n ∉ h)
def addLists (h d : List Int) : List Int := h.zipWith (· + ·) d
def subLists (h d : List Int) : List Int := h.zipWith (· - ·) d

open Classical in
/-- The members that meet the condition, in order. -/
noncomputable def those (h : List Int) (condition : Int → Prop) : List Int := h.filter (condition ·)

noncomputable def countIn (h : List Int) (condition : Int → Prop) : Int := len (those h condition)

/-- The finitely many things that meet the condition, each once. -/
noncomputable def solutions {α : Type} (condition : α → Prop) : List α :=
  the fun l => l.Nodup ∧ ∀ x, x ∈ l ↔ condition x

noncomputable def count {α : Type} (condition : α → Prop) : Int := (solutions condition).length

noncomputable def sumOver {α : Type} (condition : α → Prop) (term : α → Int) : Int :=
  ((solutions condition).map term).sum

/-- The finitely many integers that meet the condition, in rising order. -/
noncomputable def rising (condition : Int → Prop) : List Int :=
  the fun l => l.Pairwise (· < ·) ∧ ∀ x, x ∈ l ↔ condition x

end Gameproof
