import Gameproof.Theory.Outcomes

/-! Two games whose related positions have related options are the same game. -/
namespace Gameproof.Game
variable {P Q : Type} {G : Game P} {H : Game Q} {R : P → Q → Prop} {p : P} {q : Q}

/-- Each member of either set is related to one of the other. -/
def Paired (R : P → Q → Prop) (A : P → Prop) (B : Q → Prop) : Prop :=
  (∀ p, A p → ∃ q, B q ∧ R p q) ∧ ∀ q, B q → ∃ p, A p ∧ R p q

structure Agree (G : Game P) (H : Game Q) (R : P → Q → Prop) (p : P) (q : Q) : Prop where
  position : G.position p = H.position q
  over : G.over p = H.over q
  result : G.result p = H.result q
  rule : Paired R (G.rule p) (H.rule q)

def Mirror (G : Game P) (H : Game Q) (R : P → Q → Prop) : Prop := ∀ p q, R p q → Agree G H R p q

theorem same_result (named : G.named p = H.named q) (misere : G.misere = H.misere) : G.result p = H.result q := by
  rw [result, result, named, misere]

theorem same_ending {c d : Prop} {outcome a b : Option Outcome} (condition : c = d) (others : a = b) :
    ite% c outcome a = ite% d outcome b := by
  rw [condition, others]

namespace Mirror
variable (mirror : Mirror G H R)
include mirror

theorem symm : Mirror H G (flip R) := fun q p related =>
  have ⟨position, over, result, rule⟩ := mirror p q related
  ⟨position.symm, over.symm, result.symm, rule.2, rule.1⟩

theorem move_of_rule {p' q'} (related : R p q) (m : G.move p p') (rule : H.rule q q') (next : R p' q') : H.move q q' :=
  have agree := mirror p q related
  ⟨agree.position ▸ m.1, agree.over ▸ m.2.1, rule, (mirror p' q' next).position ▸ m.2.2.2⟩

theorem forth {p'} (related : R p q) (m : G.move p p') : ∃ q', H.move q q' ∧ R p' q' :=
  have ⟨q', rule, next⟩ := (mirror p q related).rule.1 p' m.2.2.1
  ⟨q', mirror.move_of_rule related m rule next, next⟩

theorem back {q'} (related : R p q) (m : H.move q q') : ∃ p', G.move p p' ∧ R p' q' := mirror.symm.forth related m

theorem stuck (related : R p q) : G.Stuck p ↔ H.Stuck q :=
  ⟨fun s _ m => (mirror.back related m).elim fun _ h => s _ h.1,
   fun s _ m => (mirror.forth related m).elim fun _ h => s _ h.1⟩

private theorem outcomes (p : P) :
    (G.Win p → ∀ q, R p q → H.Win q) ∧ (G.Lose p → ∀ q, R p q → H.Lose q) := by
  refine outcome_induction (W := fun p => ∀ q, R p q → H.Win q) (L := fun p => ∀ q, R p q → H.Lose q) ?_ ?_ p
  · rintro p (⟨p', m, _, loses⟩ | ⟨s, result⟩) q related
    · have ⟨q', k, next⟩ := mirror.forth related m
      exact .move k (loses q' next)
    · exact .stuck ((mirror.stuck related).1 s) ((mirror p q related).result ▸ result)
  · refine fun p wins result q related => lose_iff.2 ⟨fun q' k => ?_, fun s => ?_⟩
    · have ⟨p', m, next⟩ := mirror.back related k
      exact (wins p' m).2 q' next
    · exact (mirror p q related).result ▸ result ((mirror.stuck related).2 s)

theorem win (related : R p q) : G.Win p = H.Win q :=
  propext ⟨fun h => (mirror.outcomes p).1 h q related, fun h => (mirror.symm.outcomes q).1 h p related⟩

theorem lose (related : R p q) : G.Lose p = H.Lose q :=
  propext ⟨fun h => (mirror.outcomes p).2 h q related, fun h => (mirror.symm.outcomes q).2 h p related⟩

theorem draw (related : R p q) : G.Draw p = H.Draw q := by rw [Draw, Draw, mirror.win related, mirror.lose related]

theorem ends (covers : ∀ p, G.position p → ∃ q, R p q) (h : H.Ends) : G.Ends := by
  have related q : ∀ p, R p q → Acc (fun next now => G.move now next) p := by
    induction q using Terminates.induction h with | _ q ih
    exact fun p related => ⟨p, fun p' m => (mirror.forth related m).elim fun q' k => ih q' k.1 p' k.2⟩
  exact ⟨fun p => ⟨p, fun p' m => (covers p' m.2.2.2).elim fun q => related q p'⟩⟩

theorem finiteOptions (covers : ∀ p, G.position p → ∃ q, R p q) (source : Q → P)
    (determined : ∀ p q, R p q → source q = p) (h : H.FiniteOptions) : G.FiniteOptions := by
  intro p
  by_cases position : G.position p
  · obtain ⟨q, related⟩ := covers p position
    obtain ⟨options, all⟩ := h q
    refine ⟨options.map source, fun p' m => ?_⟩
    obtain ⟨q', k, next⟩ := mirror.forth related m
    exact List.mem_map.2 ⟨q', all q' k, determined p' q' next⟩
  · exact ⟨[], fun _ m => absurd m.1 position⟩

end Mirror
end Gameproof.Game
