import Gameproof.Meaning.Values
import Gameproof.Theory.Finite

/-! That a game ends and has finitely many options, from a fact about each of its moves; and that a recursion which
ends has a solution. -/
namespace Gameproof

theorem Terminates.exists_solution {α β : Type} [Nonempty β] {step : α → α → Prop} (h : Terminates step)
    (Domain : α → Prop) (body : (α → β) → α → β)
    (is_local : ∀ f g x, Domain x → (∀ y, step x y → f y = g y) → body f x = body g x) :
    ∃ f : α → β, ∀ x, Domain x → f x = body f x :=
  h.exists_function (Fits := fun f x v => Domain x → v = body f x)
    (fun f g x _ agree fits inside => (fits inside).trans (is_local f g x inside agree)) fun _ _ => ⟨_, fun _ => rfl⟩

namespace Game
variable {P : Type} {G : Game P}

theorem ends_of {R : P → P → Prop} (order : Terminates R) (h : ∀ p, ¬ ∃ q, G.move p q ∧ ¬ R p q) : G.Ends :=
  order.of_map id (by grind)

theorem finite_of (h : ∀ p, ∃ S, Finitely S ∧ ¬ ∃ q, G.move p q ∧ ¬ S q) : G.FiniteOptions := fun p =>
  have ⟨_, finite, _⟩ := h p
  finite.subset (by grind)

theorem gains_of (h : ∀ p q, G.move p q → (∃ gain, G.gains p q gain) ∧ ∃ b, ∀ gain, G.gains p q gain → gain ≤ b) :
    G.BoundedGains := fun p q m =>
  have ⟨⟨_, gains⟩, _, below⟩ := h p q m
  exists_greatest below gains

end Game

namespace HeapGame
variable {H : HeapGame}

private theorem rule_cons {n : Int} {others target : List Int} (h : H.sum.rule (n :: others) target) :
    (∃ parts, H.move n parts ∧ target = parts ++ others) ∨ ∃ rest, H.sum.rule others rest ∧ target = n :: rest := by
  obtain ⟨_ | ⟨x, l⟩, m, r, parts, split, move, rfl⟩ := h <;> cases split
  · exact .inl ⟨parts, move, rfl⟩
  · exact .inr ⟨_, ⟨l, m, r, parts, rfl, move, rfl⟩, rfl⟩

private theorem rule_nil {target : List Int} : ¬ H.sum.rule [] target := by simp [sum]

/-- Dershowitz and Manna's order: a heap gives way to any number of lesser ones. -/
theorem ends_of {R : Int → Int → Prop} (order : Terminates R)
    (h : ∀ n, ¬ ∃ parts, H.move n parts ∧ ¬ ∀ x ∈ parts, R n x) : H.sum.Ends := by
  let Ends := Acc fun target heaps => H.sum.rule heaps target
  have append (parts others) (each : ∀ x ∈ parts, ∀ t, Ends t → Ends (x :: t)) (rest : Ends others) :
      Ends (parts ++ others) := by
    induction parts <;> simp_all
  have cons (n) : ∀ others, Ends others → Ends (n :: others) := by
    induction n using order.induction with | _ n lesser
    intro others rest
    induction rest with | intro others next ih
    refine ⟨_, fun target step => ?_⟩
    obtain ⟨parts, move, rfl⟩ | ⟨later, inner, rfl⟩ := rule_cons step
    · exact append parts others (fun x _ => lesser x (by have := h n; grind)) ⟨_, next⟩
    · exact ih later inner
  have all (heaps) : Ends heaps := by
    simpa using append heaps [] (fun x _ => cons x) ⟨_, fun _ step => absurd step rule_nil⟩
  exact Terminates.of_map (other := H.sum.rule) ⟨all⟩ id fun _ _ move => move.2.2.1

theorem ends_of_each {R : Int → Int → Prop} (order : Terminates R)
    (h : ∀ n, ¬ ∃ parts, H.move n parts ∧ ¬ Each (R n) parts) : H.sum.Ends :=
  ends_of order (by simpa only [each_iff] using h)

theorem finite_of (h : ∀ n, ∃ S, Finitely S ∧ ¬ ∃ parts, H.move n parts ∧ ¬ S parts) : H.sum.FiniteOptions := by
  suffices ∀ heaps, Finitely (H.sum.rule heaps) from fun heaps => (this heaps).subset fun _ move => move.2.2.1
  intro heaps
  induction heaps with
  | nil => exact ⟨[], fun _ step => absurd step rule_nil⟩
  | cons n others ih =>
    obtain ⟨S, finite, _⟩ := h n
    have own : Finitely (H.move n) := finite.subset (by grind)
    exact ((own.image (· ++ others)).union (ih.image (n :: ·))).subset fun _ => rule_cons

end HeapGame

private theorem Game.move_of_heap {G : Game Int} {n parts} (h : G.heaps.move n parts) :
    ∃ m, G.move n m ∧ parts = [m] := by
  obtain ⟨position, going, ⟨m, rule, rfl⟩, targets⟩ := h
  exact ⟨m, ⟨position, going, rule, targets m (by simp)⟩, rfl⟩

theorem Game.Ends.sum {G : Game Int} (ends : G.Ends) : G.sum.Ends :=
  HeapGame.ends_of ends fun _ ⟨_, move, _⟩ => by have := Game.move_of_heap move; grind

theorem Game.FiniteOptions.sum {G : Game Int} (finite : G.FiniteOptions) : G.sum.FiniteOptions :=
  HeapGame.finite_of fun n =>
    ⟨_, Finitely.image (finite n) ([·]), fun ⟨_, move, outside⟩ => outside (Game.move_of_heap move)⟩

end Gameproof
