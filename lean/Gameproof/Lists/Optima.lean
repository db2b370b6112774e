import Gameproof.Theory.Lengths
import Gameproof.Theory.Scores

/-! Lengths of play and scores, by induction along the moves. Each is the best that a move yields, or 0 without one. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P}

/-- `Move p q gain` is a move with what it gains. `AsGood` compares values, and `Range` holds of each. -/
structure Optimum (G : Game P) (V : P → Int) (Move : P → P → Int → Prop) (yield : Int → Int → Int)
    (AsGood : Int → Int → Prop) (Range : Int → Prop) : Prop where
  ends : G.Ends
  range (p) : Range (V p)
  trans {a b c} : AsGood a b → AsGood b c → AsGood a c
  legal {p q gain} : Move p q gain → G.move p q
  best {p q gain} : Move p q gain → AsGood (V p) (yield gain (V q))
  attained (p) : (G.Stuck p ∧ V p = 0) ∨ ∃ q gain, Move p q gain ∧ V p = yield gain (V q)

/-- For a length of play, each move gains 1. -/
abbrev Counted (G : Game P) (p q : P) (gain : Int) : Prop := G.move p q ∧ gain = 1
abbrev Scored (G : Game P) (p q : P) (gain : Int) : Prop := G.move p q ∧ G.gains p q gain

theorem exists_counted (G : Game P) (p : P) (Q : P → Int → Prop) :
    (∃ q gain, G.Counted p q gain ∧ Q q gain) ↔ ∃ q, G.move p q ∧ Q q 1 := by simp [Counted, and_assoc]

theorem exists_scored (G : Game P) (p : P) (Q : P → Int → Prop) :
    (∃ q gain, G.Scored p q gain ∧ Q q gain) ↔ ∃ q gain, G.move p q ∧ G.gains p q gain ∧ Q q gain := by
  simp only [Scored, and_assoc]

theorem Short.shortest_optimum (short : G.Short) : G.Optimum G.shortest G.Counted (fun _ v => v + 1) (· ≤ ·) (0 ≤ ·) :=
  ⟨short.1, short.shortest_nonneg, Int.le_trans, And.left, fun m => short.shortest_le m.1,
    fun p => (short.shortest_attained p).imp_right (G.exists_counted p _).2⟩

theorem Short.longest_optimum (short : G.Short) : G.Optimum G.longest G.Counted (fun _ v => v + 1) (· ≥ ·) (0 ≤ ·) :=
  ⟨short.1, short.longest_nonneg, fun h k => Int.le_trans k h, And.left, fun m => short.longest_ge m.1,
    fun p => (short.longest_attained p).imp_right (G.exists_counted p _).2⟩

theorem Short.score_optimum (short : G.Short) (bounded : G.BoundedGains) :
    G.Optimum G.score G.Scored (· - ·) (· ≥ ·) fun _ => True :=
  ⟨short.1, fun _ => trivial, fun h k => Int.le_trans k h, And.left, fun m => short.score_ge bounded m.1 m.2,
    fun p => (short.score_attained bounded p).imp_right (G.exists_scored p _).2⟩

namespace Optimum
variable {V Move yield AsGood Range} (o : G.Optimum V Move yield AsGood Range) (H : P → Int → Prop)
include o

theorem induction (next : ∀ p, G.position p → (∀ q, G.move p q → H q (V q)) → H p (V p)) (p : P) :
    G.position p → H p (V p) :=
  Terminates.induction o.ends (C := fun p => G.position p → H p (V p)) p
    fun p ih position => next p position fun q m => ih q m m.2.2.2

variable (p : P) (ih : ∀ q, G.move p q → H q (V q))
include ih

/-- What holds of all that the moves yield, and of 0 where there is no move, holds of the value. -/
theorem of_each_move (K : Int → Prop)
    (keeps : ∀ v, Range v → (∃ q gain, Move p q gain ∧ H q v ∧ ¬ K (yield gain v)) → False)
    (starts : ¬ K 0 → (¬ ∃ q, G.move p q ∧ True) → False) : K (V p) := Classical.byContradiction fun fails => by
  obtain ⟨stuck, zero⟩ | ⟨q, gain, m, value⟩ := o.attained p
  · exact starts (zero ▸ fails) fun ⟨q, m, _⟩ => stuck q m
  · exact keeps (V q) (o.range q) ⟨q, gain, m, ih q (o.legal m), value ▸ fails⟩

/-- One move that is as good as a bound makes the value so. `A` says which moves are. -/
theorem of_one_move (A : P → Int → Prop) (bound : Int)
    (enough : ∀ v, Range v → (∃ q gain, Move p q gain ∧ A q gain ∧ H q v ∧ ¬ AsGood (yield gain v) bound) → False)
    (found : (¬ ∃ q gain, Move p q gain ∧ A q gain) → (¬ AsGood 0 bound ∨ ∃ q, G.move p q ∧ True) → False) :
    AsGood (V p) bound := Classical.byContradiction fun fails => by
  refine found (fun ⟨q, gain, m, meets⟩ => ?_) ?_
  · exact enough (V q) (o.range q) ⟨q, gain, m, meets, ih q (o.legal m), fun h => fails (o.trans (o.best m) h)⟩
  · obtain ⟨_, zero⟩ | ⟨q, _, m, _⟩ := o.attained p
    · exact .inl (zero ▸ fails)
    · exact .inr ⟨q, o.legal m, trivial⟩

end Optimum
end Gameproof.Game
