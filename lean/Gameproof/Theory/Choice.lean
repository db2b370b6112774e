import Gameproof.Meaning.Choice

/-! Least and greatest numbers exist, and measures show termination. -/
namespace Gameproof

/-- `if c then a else b`, decided classically as in a statement, whatever instances are in scope. -/
scoped macro "ite% " c:term:max a:term:max b:term:max : term => `(@ite _ $c (Classical.propDecidable _) $a $b)

theorem ite_ne {α : Type} {c : Prop} {a b x : α} (first : a ≠ x) (second : b ≠ x) : ite% c a b ≠ x := by
  split <;> assumption

theorem the_spec {α : Type} [Nonempty α] {property : α → Prop} (h : ∃ x, property x) : property (the property) := by
  unfold the
  exact Classical.epsilon_spec h

theorem exists_least {S : Int → Prop} {bound n : Int} (above : ∀ m, S m → bound ≤ m) (h : S n) : ∃ k, IsLeast S k := by
  induction n using (measure fun n : Int => (n - bound).toNat).wf.induction with | _ n ih
  by_cases smaller : ∃ m, S m ∧ m < n
  · obtain ⟨m, member, _⟩ := smaller
    have := above m member
    exact ih m (show (m - bound).toNat < (n - bound).toNat by omega) member
  · exact ⟨n, h, by grind⟩

theorem exists_greatest {S : Int → Prop} {bound n : Int} (below : ∀ m, S m → m ≤ bound) (h : S n) :
    ∃ k, IsGreatest S k := by
  have ⟨k, member, least⟩ := exists_least (S := fun m => S (-m)) (bound := -bound) (n := -n)
    (fun m h => by have := below _ h; omega) (by simpa using h)
  exact ⟨-k, member, fun m h => by have := least (-m) (by simpa using h); omega⟩

theorem IsLeast.unique {S a b} (first : IsLeast S a) (second : IsLeast S b) : a = b :=
  Int.le_antisymm (first.2 b second.1) (second.2 a first.1)

theorem IsGreatest.unique {S a b} (first : IsGreatest S a) (second : IsGreatest S b) : a = b :=
  Int.le_antisymm (second.2 a first.1) (first.2 b second.1)

/-- Finitely many things, each of which has a bound, have one bound together. -/
theorem exists_common_bound {α : Type} {Bounds : α → Int → Prop} (things : List α)
    (each : ∀ x ∈ things, ∃ b, Bounds x b) : ∃ bound, ∀ x ∈ things, ∃ b ≤ bound, Bounds x b := by
  induction things with
  | nil => exact ⟨0, by simp⟩
  | cons x others ih =>
    obtain ⟨a, first⟩ := each x (by simp)
    obtain ⟨b, rest⟩ := ih fun y h => each y (by simp [h])
    refine ⟨max a b, List.forall_mem_cons.2 ⟨⟨a, by omega, first⟩, fun y h => ?_⟩⟩
    obtain ⟨c, _, bounds⟩ := rest y h
    exact ⟨c, by omega, bounds⟩

namespace Terminates
variable {α β : Type} {step : α → α → Prop}

theorem induction (h : Terminates step) {C : α → Prop} (x : α) (next : ∀ x, (∀ y, step x y → C y) → C x) : C x :=
  WellFounded.induction h x next

/-- Each step is one of a relation that terminates, on the images. -/
theorem of_map {other : β → β → Prop} (h : Terminates other) (f : α → β) (maps : ∀ x y, step x y → other (f x) (f y)) :
    Terminates step :=
  Subrelation.wf (fun {y x} => maps x y) (InvImage.wf f h)

/-- The start of a lexicographic measure. -/
theorem never : Terminates fun _ _ : α => False := ⟨fun x => ⟨x, nofun⟩⟩

/-- One more term in front: it falls from a value that is not negative, or it does not rise and the rest falls. -/
theorem lex (term : α → Int) (rest : Terminates step) :
    Terminates fun x y => (0 ≤ term x ∧ term y < term x) ∨ (term y ≤ term x ∧ step x y) := by
  suffices ∀ (n : Nat) x, term x < n → Acc (fun y x => (0 ≤ term x ∧ term y < term x) ∨ (term y ≤ term x ∧ step x y)) x
    from ⟨fun x => this ((term x).toNat + 1) x (by omega)⟩
  intro n
  induction n using Nat.strongRecOn with | _ n smaller
  intro x
  induction x using rest.induction with | _ x ih
  refine fun bound => ⟨x, fun y h => ?_⟩
  rcases h with h | h
  · exact smaller (n - 1) (by omega) y (by omega)
  · exact ih y h.2 (by omega)

/-- Recursion along the steps: a function that at each argument stands in a relation to its own values one step on. -/
theorem exists_function [Nonempty β] (h : Terminates step) {Fits : (α → β) → α → β → Prop}
    (is_local : ∀ f g x v, (∀ y, step x y → f y = g y) → Fits f x v → Fits g x v)
    (solvable : ∀ f x, ∃ v, Fits f x v) : ∃ f : α → β, ∀ x, Fits f x (f x) := by
  classical
  let known (x) (f : ∀ y, step x y → β) (y) : β := if s : step x y then f y s else Classical.ofNonempty
  let f := WellFounded.fix h fun x f => the (Fits (known x f) x)
  refine ⟨f, fun x => is_local (known x fun y _ => f y) f x _ (fun y s => dif_pos s) ?_⟩
  rw [show f x = the (Fits (known x fun y _ => f y) x) from WellFounded.fix_eq ..]
  exact the_spec (solvable ..)

end Terminates
end Gameproof
