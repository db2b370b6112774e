import Gameproof.Theory.Grundy

/-! Sets of winners and losers, and Grundy values, by induction along the moves. Each condition is a contradiction
between formulas, which is how the proofs about lists are written. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P}

theorem move_iff {p : P} (t : P) {Q : P → Prop} {a : Prop} (moves : (∃ q, G.move p q ∧ Q q) ↔ a)
    (only : ∀ q, Q q ↔ q = t) : G.move p t ↔ a := by simp [← moves, only]

theorem pair_eq {α β : Type} {a : α} {b : β} {Q : β → Prop} (h : ∀ y, Q y ↔ y = b) (q : α × β) :
    q.1 = a ∧ Q q.2 ↔ q = (a, b) := by simp [h, Prod.ext_iff]

/-- Among the positions, `W` has only winners and `L` only losers. -/
def Sound (G : Game P) (W L : P → Prop) : Prop := ∀ p, G.position p → (W p → G.Win p) ∧ (L p → G.Lose p)

theorem sound_empty (G : Game P) : G.Sound (fun _ => False) fun _ => False := fun _ _ => ⟨nofun, nofun⟩

theorem Sound.losers {W L : P → Prop} (h : G.Sound W L) : G.Sound (fun _ => False) L :=
  fun p position => ⟨nofun, (h p position).2⟩

theorem Sound.union {W L W' L' : P → Prop} (first : G.Sound W L) (second : G.Sound W' L') :
    G.Sound (fun p => W p ∨ W' p) fun p => L p ∨ L' p := fun p position =>
  ⟨Or.rec (first p position).1 (second p position).1, Or.rec (first p position).2 (second p position).2⟩

/-- An ending, or else the rule of play, gives a win where `wins` holds and a loss where it does not. -/
def Names (otherwise : Outcome) (named : Option Outcome) (wins : Prop) : Prop :=
  named.getD otherwise = ite% wins .win .loss

theorem Names.win {otherwise named} (h : named.getD otherwise = .win) : Names otherwise named True := by simpa [Names]

theorem Names.loss {otherwise named} (h : named.getD otherwise = .loss) : Names otherwise named False := by
  simpa [Names]

theorem Names.branch {otherwise first second} {c a b : Prop} (h : Names otherwise first a)
    (k : Names otherwise second b) : Names otherwise (ite% c first second) (ite% c a b) := by
  by_cases holds : c <;> simpa only [holds, if_true, if_false]

/-- `R` says where a player who is stuck wins. -/
theorem Ends.sound (ends : G.Ends) (W L KW KL R : P → Prop) (known : G.Sound KW KL)
    (results : ∀ p, Names (if G.misere then .win else .loss) (G.named p) (R p))
    (closed : ∀ p, G.position p → L p → (∃ q, G.move p q ∧ ¬ (W q ∨ KW q)) → False)
    (must_move : ∀ p, G.position p → L p → R p → (¬ ∃ q, G.move p q ∧ True) → False)
    (reaches : ∀ p, G.position p → W p → (¬ ∃ q, G.move p q ∧ (L q ∨ KL q)) → (¬ R p ∨ ∃ q, G.move p q ∧ True) →
      False) : G.Sound W L := by
  intro p
  induction p using Terminates.induction ends with | _ p ih
  intro position
  have result : G.result p = ite% (R p) .win .loss := results p
  have wins q (m : G.move p q) : W q ∨ KW q → G.Win q := Or.rec (ih q m m.2.2.2).1 (known q m.2.2.2).1
  have loses q (m : G.move p q) : L q ∨ KL q → G.Lose q := Or.rec (ih q m m.2.2.2).2 (known q m.2.2.2).2
  have := closed p position
  have := must_move p position
  have := reaches p position
  clear ih known results closed must_move reaches
  rw [win_iff, lose_iff, Stuck]
  grind

theorem Short.values (short : G.Short) (D : P → Prop) (g : P → Int)
    (natural : ∀ p, G.position p → D p → ¬ 0 ≤ g p → False)
    (missed : ∀ p, G.position p → D p → (∃ q, G.move p q ∧ ¬ (D q ∧ g q ≠ g p)) → False)
    (reached : ∀ p, G.position p → D p → ∀ v, 0 ≤ v ∧ v < g p → (¬ ∃ q, G.move p q ∧ D q ∧ g q = v) → False) (p : P) :
    G.position p → D p → G.grundy p = g p := by
  induction p using Terminates.induction short.1 with | _ p ih
  intro position inside
  refine short.grundy_eq (Decidable.byContradiction (natural p position inside)) (fun q m => ?_) fun v a b => ?_
  · have ⟨stays, differs⟩ := Classical.byContradiction fun h => missed p position inside ⟨q, m, h⟩
    rwa [ih q m m.2.2.2 stays]
  · have ⟨q, m, stays, value⟩ := Classical.byContradiction (reached p position inside v ⟨a, b⟩)
    exact ⟨q, m, (ih q m m.2.2.2 stays).trans value⟩

end Gameproof.Game
