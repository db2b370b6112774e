import Gameproof.Meaning.Lists
import Gameproof.Theory.Moves

/-! Sets with finitely many members. -/
namespace Gameproof

def Finitely {α : Type} (S : α → Prop) : Prop := ∃ members : List α, ∀ x, S x → x ∈ members

/-- `Each S l`, for a list of at most this length. -/
def EachOfFew (S : Int → Prop) : Nat → List Int → Prop
  | _, [] => True
  | 0, _ :: _ => False
  | n + 1, x :: others => S x ∧ EachOfFew S n others

namespace Finitely
variable {α β : Type} {S : α → Prop} {T : β → Prop}

theorem subset {R : α → Prop} (h : Finitely S) (within : ∀ x, R x → S x) : Finitely R :=
  h.imp fun _ all x member => all x (within x member)

theorem image (h : Finitely S) (f : α → β) : Finitely fun y => ∃ x, S x ∧ y = f x := by
  obtain ⟨members, all⟩ := h
  exact ⟨members.map f, by grind⟩

theorem union {R : α → Prop} (first : Finitely S) (second : Finitely R) : Finitely fun x => S x ∨ R x := by
  obtain ⟨l, _⟩ := first
  obtain ⟨r, _⟩ := second
  exact ⟨l ++ r, by grind⟩

theorem int (b : Int) : Finitely fun n : Int => -b ≤ n ∧ n ≤ b :=
  ⟨(List.range (2 * b + 1).toNat).map fun i : Nat => i - b,
    fun n _ => List.mem_map.2 ⟨(n + b).toNat, List.mem_range.2 (by omega), by omega⟩⟩

theorem pair (first : Finitely S) (second : Finitely T) : Finitely fun p : α × β => S p.1 ∧ T p.2 := by
  obtain ⟨l, left⟩ := first
  obtain ⟨r, right⟩ := second
  exact ⟨l.flatMap fun a => r.map (a, ·),
    fun p h => List.mem_flatMap.2 ⟨p.1, left _ h.1, List.mem_map.2 ⟨p.2, right _ h.2, rfl⟩⟩⟩

theorem few {S : Int → Prop} (h : Finitely S) (n : Nat) : Finitely (EachOfFew S n) := by
  induction n with
  | zero => exact ⟨[[]], fun | [], _ => by simp⟩
  | succ n ih =>
    refine (union (S := (· = [])) ⟨[[]], by simp⟩ ((h.pair ih).image fun p => p.1 :: p.2)).subset ?_
    exact fun | [], _ => .inl rfl | x :: others, each => .inr ⟨(x, others), each, rfl⟩

theorem list (b : Int) : Finitely fun l : List Int => len l ≤ b ∧ ∀ x ∈ l, -b ≤ x ∧ x ≤ b := by
  have short (S : Int → Prop) (n : Nat) (l : List Int) : l.length ≤ n → (∀ x ∈ l, S x) → EachOfFew S n l := by
    fun_induction EachOfFew S n l <;> simp_all
  exact ((int b).few b.toNat).subset fun l h => short _ _ l (by have : (l.length : Int) ≤ b := h.1; omega) h.2

end Finitely
end Gameproof
