import Gameproof.Evaluation.Table
import Gameproof.Theory.Lengths

/-! Tables of the shortest and the longest plays. An option's code is the length of a play through it. -/
namespace Gameproof.Eval
noncomputable section
variable {P : Type} {G : Game P} {p : P} {key : P → Nat} {look : Nat → Nat} {l : List Nat} {n : Nat}

/-- Each option has a code, none of them is `better` than `n`, and one is `n`. -/
def checkBest (better : Nat → Nat → Nat) (look : Nat → Nat) (options : List Nat) (n : Nat) : Nat :=
  ifEmpty options n
    ((every options fun q => (Nat.sub 1 (look q)).add (better (look q) n)).add (anyOf options fun q => (look q).xor n))

theorem of_checkBest {better : Nat → Nat → Nat} (options : Options (G.move p) key l) (h : checkBest better look l n = 0) :
    (∀ q, G.move p q → 1 ≤ look (key q) ∧ better (look (key q)) n = 0) ∧
      ((G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ look (key q) = n) := by
  rcases options.ifEmpty h with stuck | ⟨_, h⟩
  · exact ⟨fun q m => absurd m (stuck.1 q), .inl stuck⟩
  · have ⟨best, attained⟩ := Nat.add_eq_zero_iff.1 h
    exact ⟨fun q m => (Nat.add_eq_zero_iff.1 (options.every best q m)).imp_left Nat.le_of_sub_eq_zero,
      .inr ((options.anyOf attained).imp fun _ h => h.imp_right xor_eq_zero.1)⟩

theorem Knows.length {t : Int} {code : Nat} (h : Knows (t = Int.ofNat ·) code) (known : 1 ≤ code) : t + 1 = code := by
  have : t = (code - 1 : Nat) := h (code - 1) (by omega)
  omega

def shortfall (code n : Nat) : Nat := n.sub code

theorem shortest_step (short : G.Short) (options : Options (G.move p) key l)
    (earlier : ∀ q, Knows (G.shortest q = Int.ofNat ·) (look (key q)))
    (h : checkBest shortfall look l n = 0) : G.shortest p = Int.ofNat n := by
  have ⟨best, attained⟩ := of_checkBest options h
  have length q m := (earlier q).length (best q m).1
  refine short.shortest_eq (fun q m => length q m ▸ Int.ofNat_le.2 (Nat.le_of_sub_eq_zero (best q m).2)) ?_
  exact attained.imp (·.imp_right (congrArg _)) fun ⟨q, m, same⟩ => ⟨q, m, same ▸ (length q m).symm⟩

theorem longest_step (short : G.Short) (options : Options (G.move p) key l)
    (earlier : ∀ q, Knows (G.longest q = Int.ofNat ·) (look (key q))) (h : checkBest Nat.sub look l n = 0) :
    G.longest p = Int.ofNat n := by
  have ⟨best, attained⟩ := of_checkBest options h
  have length q m := (earlier q).length (best q m).1
  refine short.longest_eq (fun q m => length q m ▸ Int.ofNat_le.2 (Nat.le_of_sub_eq_zero (best q m).2)) ?_
  exact attained.imp (·.imp_right (congrArg _)) fun ⟨q, m, same⟩ => ⟨q, m, same ▸ (length q m).symm⟩

end
end Gameproof.Eval
