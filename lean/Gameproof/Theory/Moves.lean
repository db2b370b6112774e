import Gameproof.Meaning.Heaps
import Gameproof.Theory.Choice

/-! From "some move leads to a position that ..." to a formula with each target written out. The proof for a game is
composed of these lemmas, in the shape of its rules. -/
namespace Gameproof

/-- The rule `R` has a target that meets `Q`. -/
def Leads {P : Type} (R Q : P → Prop) : Prop := ∃ q, R q ∧ Q q

/-- `∀ x ∈ l, S x`, in a form that unfolds to a conjunction where the list is written out. -/
def Each (S : Int → Prop) : List Int → Prop
  | [] => True
  | x :: others => S x ∧ Each S others

theorem each_iff {S : Int → Prop} {l : List Int} : Each S l ↔ ∀ x ∈ l, S x := by
  induction l <;> simp_all [Each]

namespace Leads
variable {P : Type} {R S Q : P → Prop} {a b c : Prop}

theorem nowhere : Leads (fun _ => False) Q ↔ False := by simp [Leads]

theorem target {t : P} : Leads (fun q => q = t) Q ↔ Q t := by simp [Leads]

theorem heaps {S : Int → Prop} {Q : List Int → Prop} {t : List Int} :
    Leads (fun q => q = t) (fun q => (∀ x ∈ q, S x) ∧ Q q) ↔ Each S t ∧ Q t := by
  simp [Leads, each_iff]

theorem guard (h : Leads R Q ↔ a) : Leads (fun q => c ∧ R q) Q ↔ c ∧ a := by grind [Leads]

theorem either (h : Leads R Q ↔ a) (k : Leads S Q ↔ b) : Leads (fun q => R q ∨ S q) Q ↔ a ∨ b := by grind [Leads]

theorem branch (h : Leads R Q ↔ a) (k : Leads S Q ↔ b) : Leads (fun q => ite% c (R q) (S q)) Q ↔ ite% c a b := by
  by_cases holds : c <;> simpa [holds]

theorem parameter {α : Type} {R : α → P → Prop} {a : α → Prop} (h : ∀ x, Leads (R x) Q ↔ a x) :
    Leads (fun q => ∃ x, R x q) Q ↔ ∃ x, a x := by
  simp only [← h, Leads]
  exact ⟨fun ⟨q, ⟨x, r⟩, s⟩ => ⟨x, q, r, s⟩, fun ⟨x, q, r, s⟩ => ⟨q, ⟨x, r⟩, s⟩⟩

end Leads

theorem Game.exists_move {P : Type} (G : Game P) (p : P) (Q R : P → Prop) (rule : G.rule p = R) {a : Prop}
    (h : Leads R (fun q => G.position q ∧ Q q) ↔ a) : (∃ q, G.move p q ∧ Q q) ↔ G.position p ∧ ¬ G.over p ∧ a := by
  subst rule; grind [Leads, Game.move]

theorem HeapGame.exists_move (H : HeapGame) (n : Int) (Q R : List Int → Prop) (rule : H.rule n = R) {a : Prop}
    (h : Leads R (fun parts => (∀ x ∈ parts, H.position x) ∧ Q parts) ↔ a) :
    (∃ parts, H.move n parts ∧ Q parts) ↔ H.position n ∧ ¬ H.over n ∧ a := by
  subst rule; rw [← h]
  exact ⟨fun ⟨q, ⟨p, o, r, t⟩, s⟩ => ⟨p, o, q, r, t, s⟩, fun ⟨p, o, q, r, t, s⟩ => ⟨q, ⟨p, o, r, t⟩, s⟩⟩

end Gameproof
