import Gameproof.Meaning.Values
import Gameproof.Theory.Outcomes

/-! Grundy values exist in a short game, obey their equation, and are the only function that does. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P} {p q : P}

/-- Bounds that hold for each option alone hold for all of them together. -/
theorem FiniteOptions.bound (finite : G.FiniteOptions) {Bounds : P → Int → Prop}
    (each : ∀ q, G.move p q → ∃ b, Bounds q b) : ∃ bound, ∀ q, G.move p q → ∃ b ≤ bound, Bounds q b := by
  obtain ⟨options, all⟩ := finite p
  have ⟨bound, h⟩ := exists_common_bound (Bounds := fun q b => G.move p q → Bounds q b) options fun q _ => by
    by_cases m : G.move p q
    · exact (each q m).imp fun _ h _ => h
    · exact ⟨0, (absurd · m)⟩
  exact ⟨bound, fun q m => (h q (all q m)).imp fun _ h => ⟨h.1, h.2 m⟩⟩

theorem Short.isGrundy (short : G.Short) : G.IsGrundy G.grundy := by
  refine the_spec (Terminates.exists_function short.1
    (Fits := fun g p => IsLeast fun v => 0 ≤ v ∧ ∀ q, G.move p q → g q ≠ v) ?_ fun g p => ?_)
  · intro f g p v agree
    simp +contextual [agree]
  · have ⟨bound, h⟩ := short.2.bound (p := p) (Bounds := fun q b => g q = b) fun _ _ => ⟨_, rfl⟩
    exact exists_least (bound := 0) (n := max 0 (bound + 1)) (fun _ h => h.1) ⟨by omega, by grind⟩

theorem Short.grundy_nonneg (short : G.Short) (p : P) : 0 ≤ G.grundy p := (short.isGrundy p).1.1

theorem Short.grundy_ne (short : G.Short) (m : G.move p q) : G.grundy q ≠ G.grundy p := (short.isGrundy p).1.2 q m

theorem Short.grundy_reaches (short : G.Short) {v : Int} (natural : 0 ≤ v) (smaller : v < G.grundy p) :
    ∃ q, G.move p q ∧ G.grundy q = v := by
  have := (short.isGrundy p).2 v
  grind

/-- A value that no option has, and below which each is an option's, is the Grundy value. -/
theorem Short.grundy_eq (short : G.Short) {v : Int} (natural : 0 ≤ v) (missed : ∀ q, G.move p q → G.grundy q ≠ v)
    (reached : ∀ w, 0 ≤ w → w < v → ∃ q, G.move p q ∧ G.grundy q = w) : G.grundy p = v :=
  (short.isGrundy p).unique ⟨⟨natural, missed⟩, fun w h => by have := reached w; grind⟩

theorem Short.grundy_unique (short : G.Short) (g : P → Int)
    (h : ∀ p, G.position p →
      0 ≤ g p ∧ (∀ q, G.move p q → g q ≠ g p) ∧ ∀ v, 0 ≤ v → v < g p → ∃ q, G.move p q ∧ g q = v) (p : P) :
    G.position p → G.grundy p = g p := by
  induction p using Terminates.induction short.1 with | _ p ih
  intro position
  have options q (m : G.move p q) := ih q m m.2.2.2
  obtain ⟨natural, missed, reached⟩ := h p position
  refine short.grundy_eq natural (fun q m => options q m ▸ missed q m) fun v a b => ?_
  exact (reached v a b).imp fun q h => ⟨h.1, (options q h.1).trans h.2⟩

/-- Whoever cannot move loses. -/
def Normal (G : Game P) : Prop := ∀ p, G.result p = .loss

theorem Short.outcomes_by_grundy (short : G.Short) (normal : G.Normal) (p : P) :
    (G.Win p ↔ G.grundy p ≠ 0) ∧ (G.Lose p ↔ G.grundy p = 0) := by
  induction p using Terminates.induction short.1 with | _ p ih
  have := short.grundy_nonneg p
  have := short.grundy_reaches (p := p) (v := 0)
  have := fun q => short.grundy_ne (p := p) (q := q)
  rw [win_iff, lose_iff, normal p]; grind

end Gameproof.Game
