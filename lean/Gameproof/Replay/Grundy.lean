import Gameproof.Replay.Outcomes
import Gameproof.Theory.OptionCount

/-! The equation of Grundy values with the moves written out. -/
namespace Gameproof.Replay
variable {P : Type} {G : Game P} {a : Prop}

theorem grundy_missed (short : G.Short) (p : P) (same : G.Offers p (G.grundy · = G.grundy p) a) :
    0 ≤ G.grundy p ∧ ¬ a :=
  ⟨short.grundy_nonneg p, fun h => (same.2 h).elim fun _ h => short.grundy_ne h.1 h.2⟩

theorem grundy_reached (short : G.Short) (p : P) (v : Int) (reached : G.Offers p (G.grundy · = v) a) :
    0 ≤ v → v < G.grundy p → a :=
  fun natural smaller => reached.1 (short.grundy_reaches natural smaller)

/-- `v` is none of these, in a form that unfolds to a conjunction. -/
def Avoids (v : Int) : List Int → Prop
  | [] => True
  | x :: others => ¬ v = x ∧ Avoids v others

theorem grundy_bounded (short : G.Short) (p : P) (values : List Int)
    (other : G.Offers p (fun q => Avoids (G.grundy q) values) a) : a ∨ G.grundy p ≤ values.length := by
  have avoids {v : Int} {l : List Int} : v ∉ l → Avoids v l := by induction l <;> simp_all [Avoids]
  refine Classical.or_iff_not_imp_left.2 fun none => ?_
  have := le_length_of_contains_range (G.grundy p).toNat values fun v _ =>
    have ⟨q, m, value⟩ := short.grundy_reaches (p := p) (v := v) (by omega) (by omega)
    Classical.byContradiction fun absent => none (other.1 ⟨q, m, avoids (value ▸ absent)⟩)
  omega

theorem grundy_and_outcomes (short : G.Short) (normal : G.Normal) (p : P) :
    0 ≤ G.grundy p ∧ (G.Win p ↔ ¬ G.grundy p = 0) :=
  ⟨short.grundy_nonneg p, (short.outcomes_by_grundy normal p).1⟩

end Gameproof.Replay
