import Gameproof.Theory.Grundy

/-! The equations of games, in the form in which automata decide them: each "some move" is written out. -/
namespace Gameproof.Automata
variable {P : Type} {G : Game P} {p : P}

/-- With this named outcome and this default, the result is `outcome` just if `holds`. -/
structure Results (named : Option Outcome) (default outcome : Outcome) (holds : Prop) : Prop where
  iff : named.getD default = outcome ↔ holds

namespace Results
variable {default outcome : Outcome}

theorem always (named : Option Outcome) (h : named.getD default = outcome := by decide) :
    Results named default outcome True := ⟨iff_true_intro h⟩

theorem never (named : Option Outcome) (h : named.getD default ≠ outcome := by decide) :
    Results named default outcome False := ⟨iff_false_intro h⟩

theorem branch {first second : Option Outcome} {a b : Prop} (c : Prop) (h : Results first default outcome a)
    (k : Results second default outcome b) : Results (ite% c first second) default outcome (ite% c a b) := by
  split <;> assumption

end Results

theorem win_iff_not_lose (decisive : G.Decisive) (p : P) : G.Win p ↔ ¬ G.Lose p := by simp [decisive p]

theorem move_iff {q : P} {Is : P → Prop} {written : Prop} (options : (∃ t, G.move p t ∧ Is t) ↔ written)
    (same : ∀ t, Is t ↔ t = q) : G.move p q ↔ written := by
  simp [← options, same]

variable {W L : P → Prop} {here moves reaches escapes result : Prop}

theorem win_equation (options : (∃ q, G.move p q ∧ L q) ↔ reaches) (any : (∃ q, G.move p q ∧ True) ↔ moves)
    (ending : G.result p = .win ↔ result) (h : here ↔ reaches ∨ ¬ moves ∧ result) :
    here ↔ (∃ q, G.move p q ∧ L q) ∨ (G.Stuck p ∧ G.result p = .win) := by
  simp [h, ← options, ← any, ending, Game.Stuck]

theorem loser_equation (options : (∃ q, G.move p q ∧ L q) ↔ reaches) (any : (∃ q, G.move p q ∧ True) ↔ moves)
    (ending : G.result p = .win ↔ result) (h : here ↔ ¬ (reaches ∨ ¬ moves ∧ result)) :
    here ↔ ¬ ((∃ q, G.move p q ∧ L q) ∨ (G.Stuck p ∧ G.result p = .win)) :=
  h.trans (not_congr (win_equation options any ending .rfl))

theorem lose_equation (options : (∃ q, G.move p q ∧ ¬ W q) ↔ escapes) (any : (∃ q, G.move p q ∧ True) ↔ moves)
    (ending : G.result p = .loss ↔ result) (h : here ↔ ¬ escapes ∧ (¬ moves → result)) :
    here ↔ (∀ q, G.move p q → W q) ∧ (G.Stuck p → G.result p = .loss) := by
  simp [h, ← options, ← any, ending, Game.Stuck]

theorem best_equation {Fine Attains : P → Prop} {better attained : Prop}
    (others : (∃ q, G.move p q ∧ ¬ Fine q) ↔ better) (any : (∃ q, G.move p q ∧ True) ↔ moves)
    (best : (∃ q, G.move p q ∧ Attains q) ↔ attained) (h : ¬ better ∧ (¬ moves ∧ here ∨ attained)) :
    (∀ q, G.move p q → Fine q) ∧ ((G.Stuck p ∧ here) ∨ ∃ q, G.move p q ∧ Attains q) := by
  simpa [← others, ← any, ← best, Game.Stuck] using h

theorem heap_equation {Move : P → Prop} {value : P → Int} {Written : Int → Prop} {own : Int}
    (options : ∀ v, (∃ q, Move q ∧ value q = v) ↔ Written v)
    (h : 0 ≤ own ∧ ∀ v, 0 ≤ v → v ≤ own → (Written v ↔ v < own)) :
    0 ≤ own ∧ (∀ q, Move q → value q ≠ own) ∧ ∀ v, 0 ≤ v → v < own → ∃ q, Move q ∧ value q = v :=
  ⟨h.1, fun q m same => Int.lt_irrefl own ((h.2 own h.1 (Int.le_refl own)).1 ((options own).1 ⟨q, m, same⟩)),
   fun v natural less => (options v).2 ((h.2 v natural (Int.le_of_lt less)).2 less)⟩

/-- The function of a graph. -/
theorem the_eq_iff {R : Int → Prop} (h : ∃ v, 0 ≤ v ∧ R v ∧ ∀ w, 0 ≤ w → R w → w = v) (v : Int) :
    the (fun v => 0 ≤ v ∧ R v) = v ↔ 0 ≤ v ∧ R v := by
  obtain ⟨only, natural, holds, same⟩ := h
  have chosen := the_spec (property := fun v => 0 ≤ v ∧ R v) ⟨only, natural, holds⟩
  exact ⟨(· ▸ chosen), fun h => (same _ chosen.1 chosen.2).trans (same v h.1 h.2).symm⟩

/-- `v` is the least natural number that is not `Reached`. -/
def IsMex (Reached : Int → Prop) (v : Int) : Prop := ¬ Reached v ∧ ∀ w, 0 ≤ w → w < v → Reached w

theorem mex_equation {Reached Written : Int → Prop} {v : Int} (options : ∀ w, Reached w ↔ Written w)
    (h : here ↔ IsMex Written v) : here ↔ IsMex Reached v := by
  simpa only [IsMex, options] using h

/-- A relation that obeys the equation, for all values or for the `Small` ones, is the graph of the Grundy values. -/
theorem grundy_graph (short : G.Short) (R : P → Int → Prop) (Small : Int → Prop)
    (down : ∀ v w, w < v → Small v → Small w)
    (h : ∀ p v, G.position p ∧ 0 ≤ v ∧ Small v → (R p v ↔ IsMex (fun w => ∃ q, G.move p q ∧ R q w) v))
    (p : P) (v : Int) :
    G.position p ∧ 0 ≤ v ∧ Small v → (G.grundy p = v ↔ R p v) := by
  induction p using Terminates.induction short.1 generalizing v with | _ p ih
  intro ⟨position, natural, small⟩
  have same w (a : 0 ≤ w) (b : Small w) : (∃ q, G.move p q ∧ R q w) ↔ ∃ q, G.move p q ∧ G.grundy q = w :=
    exists_congr fun q => and_congr_right fun m => (ih q m w ⟨m.2.2.2, a, b⟩).symm
  rw [h p v ⟨position, natural, small⟩, IsMex, same v natural small]
  constructor
  · rintro rfl
    exact ⟨fun ⟨_, m, equal⟩ => short.grundy_ne m equal,
      fun w a b => (same w a (down _ w b small)).2 (short.grundy_reaches a b)⟩
  · exact fun ⟨missed, reached⟩ => short.grundy_eq natural (fun q m equal => missed ⟨q, m, equal⟩)
      fun w a b => (same w a (down v w b small)).1 (reached w a b)

end Gameproof.Automata
