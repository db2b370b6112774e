import Gameproof.Evaluation.Outcomes
import Gameproof.Theory.SpragueGrundy

/-! Heaps side by side as one position, a *board*: for misère play, and for lengths of play. -/
namespace Gameproof.Eval
noncomputable section
variable {H : HeapGame} {moves : Int → List (List Int)} {position : Int → Nat} {p q : List Int} {α : Type}

theorem Options.heaps {G : Game Int} {x : Int} {l : List Int} (h : Options (G.move x) id l) :
    Options (G.heaps.move x) id (l.map ([·])) := fun parts => by
  simp only [← HeapGame.move_single, Game.sum_move_single, List.mem_map, h _, id]
  grind

def boardMoves (moves : Int → List (List Int)) (board : List Int) : List (List Int) :=
  List.rec [] (fun x others later => append ((moves x).map (append · others)) (later.map (x :: ·))) board

def boardOptions (moves : Int → List (List Int)) (position : Int → Nat) (view : List Int → α) (board : List Int) :
    List α :=
  pick (every board position) ((boardMoves moves board).map view) []

def leaves (moves : Int → List (List Int)) (x : Int) (heaps : List Int) : Nat :=
  anyOf (moves x) fun parts => bif parts.isPerm heaps then 0 else 1

section
variable (heap : ∀ x, Options (H.move x) id (moves x))
include heap

theorem mem_moves {x : Int} : q ∈ moves x ↔ H.move x q := by simp [heap x q]

theorem Tests.leaves {x y : Int} (source : x = y) (target : p = q) : Tests (H.Leaves x p) (leaves moves y q) :=
  ⟨by simp [Eval.leaves, anyOf_eq_zero, mem_moves heap, HeapGame.Leaves, source, target,
    Bool.cond_eq_ite, List.isPerm_iff]⟩

theorem mem_boardMoves : q ∈ boardMoves moves p ↔ H.sum.rule p q := by
  induction p generalizing q with
  | nil => simp [boardMoves, HeapGame.sum]
  | cons x others ih =>
    show q ∈ append ((moves x).map (append · others)) ((boardMoves moves others).map (x :: ·)) ↔ _
    simp only [append_eq, List.mem_append, List.mem_map, ih, mem_moves heap]
    constructor
    · rintro (⟨parts, m, rfl⟩ | ⟨_, ⟨l, n, r, parts, rfl, m, rfl⟩, rfl⟩)
      · exact ⟨[], x, others, parts, rfl, m, rfl⟩
      · exact ⟨x :: l, n, r, parts, rfl, m, rfl⟩
    · rintro ⟨_ | ⟨_, l⟩, n, r, parts, ⟨⟩, m, rfl⟩
      · exact .inl ⟨parts, m, rfl⟩
      · exact .inr ⟨_, ⟨l, n, r, parts, rfl, m, rfl⟩, rfl⟩

theorem board_options (inside : ∀ x, Tests (H.position x) (position x)) (view : List Int → α) (p : List Int) :
    Options (H.sum.move p) view (boardOptions moves position view p) := fun v => by
  have all : H.sum.position p ↔ _ := (Tests.forall_mem inside rfl).iff
  have move (q) : H.sum.move p q ↔ H.sum.position p ∧ H.sum.rule p q := HeapGame.sum_move_iff
  simp only [boardOptions, pick_eq, move, all]
  split
  next zero => simp only [zero, true_and, List.mem_map, mem_boardMoves heap, eq_comm]
  next other => simp [other]

end

/-! Outcomes depend neither on the order of the heaps nor on those that have no move. -/

def Alike (H : HeapGame) (p q : List Int) : Prop :=
  ∀ x, (H.position x ∧ ∀ parts, ¬ H.move x parts) ∨ p.count x = q.count x

theorem Alike.symm (h : Alike H p q) : Alike H q p := fun x => (h x).imp_right Eq.symm

theorem Alike.move {target : List Int} (h : Alike H p q) (m : H.sum.move p target) :
    ∃ other, H.sum.move q other ∧ Alike H target other := by
  obtain ⟨all, l, n, r, parts, rfl, step, rfl⟩ := HeapGame.sum_move_iff.1 m
  have shared {x} (same : (l ++ n :: r).count x = q.count x) : x ∈ l ++ n :: r ↔ x ∈ q := by
    rw [← List.count_pos_iff, same, List.count_pos_iff]
  obtain ⟨a, b, rfl⟩ := List.append_of_mem ((shared ((h n).resolve_left (·.2 parts step))).1 (by simp))
  refine ⟨_, HeapGame.sum_move_iff.2 ⟨fun x member => ?_, a, n, b, parts, rfl, step, rfl⟩, fun x => (h x).imp_right ?_⟩
  · exact (h x).elim (·.1) fun same => all x ((shared same).2 member)
  · simp only [List.count_append, List.count_cons]; omega

theorem Alike.outcomes (h : Alike H p q) : (H.sum.Win p → H.sum.Win q) ∧ (H.sum.Lose p → H.sum.Lose q) := by
  have stuck {p q} (h : Alike H p q) (s : H.sum.Stuck p) : H.sum.Stuck q :=
    fun _ m => (h.symm.move m).elim fun _ k => s _ k.1
  refine (H.sum.outcome_induction (W := fun p => ∀ q, Alike H p q → H.sum.Win q)
    (L := fun p => ∀ q, Alike H p q → H.sum.Lose q) ?_ ?_ p).imp (· · q h) (· · q h)
  · rintro p (⟨_, m, _, lost⟩ | ⟨s, result⟩) q h
    · exact (h.move m).elim fun _ k => .move k.1 (lost _ k.2)
    · exact .stuck (stuck h s) result
  · intro p options result q h
    exact Game.lose_iff.2 ⟨fun _ m => (h.symm.move m).elim fun _ k => (options _ k.1).2 _ k.2.symm,
      fun s => result (stuck h.symm s)⟩

def sortedIn (x : Int) (l : List Int) : List Int :=
  List.rec [x] (fun y others later => pick ((zigzag x).sub (zigzag y)) (x :: y :: others) (y :: later)) l

theorem count_sortedIn (x z : Int) (l : List Int) : (sortedIn x l).count z = (x :: l).count z := by
  induction l with
  | nil => rfl
  | cons y others ih =>
    show (pick _ _ (y :: sortedIn x others)).count z = _
    rw [pick_eq]; split
    · rfl
    · simp only [List.count_cons, ih]; omega

/-- Sorted, and without the heaps that have no move. -/
def tidy (moves : Int → List (List Int)) (position : Int → Nat) (board : List Int) : List Int :=
  List.rec [] (fun x _ rest => pick (ifEmpty (moves x) (position x) 1) rest (sortedIn x rest)) board

theorem alike_tidy (heap : ∀ x, Options (H.move x) id (moves x)) (inside : ∀ x, Tests (H.position x) (position x))
    (p : List Int) : Alike H (tidy moves position p) p := fun z => by
  induction p with
  | nil => exact .inr rfl
  | cons x others ih =>
    refine ih.elim .inl fun same => ?_
    show _ ∨ (pick _ (tidy moves position others) (sortedIn x (tidy moves position others))).count z = _
    rw [pick_eq]; split
    next dead =>
      have ⟨stuck, zero⟩ := ((heap x).ifEmpty dead).resolve_right (nomatch ·.2)
      by_cases equal : x = z
      · exact .inl (equal ▸ ⟨(inside x).holds zero, stuck⟩)
      · exact .inr (by rw [List.count_cons_of_ne equal, same])
    · exact .inr (by simp only [count_sortedIn, List.count_cons, same])

/-- A board is never a draw, so its table need say nothing of draws. -/
theorem Knows.alike {code : Nat} {codeOf : List Int → Nat} (h : Knows (Justified H.sum (fun _ => 0) p) code)
    (alike : Alike H p q) : Knows (Justified H.sum codeOf q) code :=
  h.imp fun
    | 0, h => alike.outcomes.2 h
    | 1, h => alike.outcomes.1 h
    | 2, h => by cases m : H.misere <;> simp [Justified, Game.result, HeapGame.sum, m] at h

end
end Gameproof.Eval
