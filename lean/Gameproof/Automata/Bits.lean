import Gameproof.Automata.Radix
import Gameproof.Meaning.Arithmetic

/-! The graphs of the operators that work bit by bit. -/
namespace Gameproof.Automata
noncomputable section

/-- The key is 0 while the third track is `f` of the first two. -/
def bitwise (f : Nat → Nat → Nat) : Machine where
  start := 0
  next key column := if key = 0 ∧ f (column % 2) (column / 2 % 2) = column / 4 then 0 else 1
  fits key output := Nat.beq output (verdict (Nat.beq key 0))

variable {C : Table} (x y z : Nat)

theorem bitwise_graph {f} (h : Follows (radix 2 rfl) (bitwise f) 3 C) (zero : f 0 0 = 0)
    (halves : ∀ a b, f a b / 2 = f (a / 2) (b / 2)) (last : ∀ a b, f a b % 2 ^ 1 = f (a % 2 ^ 1) (b % 2 ^ 1)) :
    Tells (C.out (radix 2 rfl) [x, y, z]) ((f x y : Int) = z) := by
  let key (v : List Nat) := if f (v.getD 0 0) (v.getD 1 0) = v.getD 2 0 then 0 else 1
  have step a b c : (bitwise f).next (key [a / 2, b / 2, c / 2]) (a % 2 + 2 * (b % 2 + 2 * (c % 2))) =
      key [a, b, c] := by
    generalize column : a % 2 + 2 * (b % 2 + 2 * (c % 2)) = l
    have before : key [a / 2, b / 2, c / 2] = 0 ↔ f a b / 2 = c / 2 := by simp [key, halves]
    have digits : l % 2 = a % 2 ^ 1 ∧ l / 2 % 2 = b % 2 ^ 1 ∧ l / 4 = c % 2 := by omega
    refine ite_congr (propext ?_) (fun _ => rfl) fun _ => rfl
    show _ ↔ f a b = c
    rw [before, digits.1, digits.2.1, digits.2.2, ← last]; omega
  have fits := h.fits key (if_pos zero) (fun | [a, b, c], _ => step a b c) [x, y, z] rfl
  rw [Nat.eq_of_beq_eq_true fits]
  exact tells_verdict (by simp [key, Int.natCast_inj])

theorem xor_graph (h : Follows (radix 2 rfl) (bitwise Nat.xor) 3 C) :
    Tells (C.out (radix 2 rfl) [x, y, z]) (bitXor x y = z) :=
  bitwise_graph x y z h rfl (fun _ _ => Nat.xor_div_two) fun _ _ => Nat.xor_mod_two_pow

theorem and_graph (h : Follows (radix 2 rfl) (bitwise Nat.land) 3 C) :
    Tells (C.out (radix 2 rfl) [x, y, z]) (bitAnd x y = z) :=
  bitwise_graph x y z h rfl (fun _ _ => Nat.and_div_two) fun _ _ => Nat.and_mod_two_pow

theorem or_graph (h : Follows (radix 2 rfl) (bitwise Nat.lor) 3 C) :
    Tells (C.out (radix 2 rfl) [x, y, z]) (bitOr x y = z) :=
  bitwise_graph x y z h rfl (fun _ _ => Nat.or_div_two) fun _ _ => Nat.or_mod_two_pow

end
end Gameproof.Automata
