import Gameproof.Evaluation.Terms

/-! Positions and arguments as keys of a table. What does not fit gets a key that is not below `limit`. -/
namespace Gameproof.Eval
noncomputable section

structure Coding (limit : Nat) (α : Type) where
  key : α → Nat
  decode : Nat → α
  sound : ∀ x, key x < limit → decode (key x) = x

/-- 0, -1, 1, -2, ... -/
def zigzag (z : Int) : Nat := Int.rec (fun n => Nat.mul 2 n) (fun n => (Nat.mul 2 n).succ) z
def unzigzag (k : Nat) : Int := Nat.rec (.ofNat (k.div 2)) (fun _ _ => .negSucc (k.div 2)) (k.mod 2)

theorem unzigzag_zigzag (z : Int) : unzigzag (zigzag z) = z := by
  have spelled (k : Nat) : unzigzag k = pick (k % 2) (.ofNat (k / 2)) (.negSucc (k / 2)) := rfl
  rw [spelled, pick_eq]
  cases z with
  | ofNat n => simp [show zigzag (.ofNat n) = 2 * n from rfl, - Int.ofNat_eq_natCast]
  | negSucc n => simp [show zigzag (.negSucc n) = 2 * n + 1 from rfl]; omega

/-- `low` as the last digit, after `high`. -/
def digits (limit radix low high : Nat) : Nat := low.add ((radix.mul high).add (limit.mul (low.succ.sub radix)))

theorem of_digits {limit radix low high : Nat} (h : digits limit radix low high < limit) :
    digits limit radix low high % radix = low ∧ digits limit radix low high / radix = high ∧
      low + high ≤ digits limit radix low high := by
  rw [show digits limit radix low high = low + (radix * high + limit * (low + 1 - radix)) from rfl] at h ⊢
  have fits : low < radix := Nat.lt_of_not_le fun _ => by
    have := Nat.le_mul_of_pos_right (m := low + 1 - radix) limit (by omega)
    omega
  have positive := Nat.zero_lt_of_lt fits
  simp [Nat.sub_eq_zero_of_le fits, Nat.mod_eq_of_lt fits, Nat.add_mul_div_left _ _ positive, Nat.div_eq_of_lt fits,
    Nat.le_mul_of_pos_left _ positive]

def listKey (limit radix : Nat) (l : List Int) : Nat :=
  List.rec 0 (fun x _ rest => (digits limit radix (zigzag x) rest).succ) l

def readList (radix fuel : Nat) : Nat → List Int :=
  Nat.rec (fun _ => []) (fun _ rest k => Nat.rec [] (fun k _ => unzigzag (k.mod radix) :: rest (k.div radix)) k) fuel

def listAt (radix key : Nat) : List Int := readList radix key key

theorem readList_listKey {limit radix : Nat} (l : List Int) (h : listKey limit radix l < limit) (fuel : Nat)
    (enough : listKey limit radix l ≤ fuel) : readList radix fuel (listKey limit radix l) = l := by
  induction l generalizing fuel with
  | nil => cases fuel <;> rfl
  | cons x others ih =>
    have step : listKey limit radix (x :: others) = digits limit radix (zigzag x) (listKey limit radix others) + 1 :=
      rfl
    rw [step] at h enough ⊢
    obtain ⟨last, rest, _⟩ := of_digits (Nat.lt_of_succ_lt h)
    obtain _ | fuel := fuel
    · omega
    refine congr (congrArg List.cons ((congrArg unzigzag last).trans (unzigzag_zigzag x))) ?_
    exact (congrArg _ rest).trans (ih (by omega) fuel (by omega))

def naturalKey (limit p n : Nat) : Nat := (p.sub n).add (limit.mul (n.sub p))

namespace Coding
variable {limit : Nat} {α β : Type}

def natural : Coding limit Int where
  key z := (above z).add (limit.mul (below z))
  decode := Int.ofNat
  sound z h := by
    cases z with
    | ofNat n => rfl
    | negSucc n =>
      have := Nat.le_mul_of_pos_right limit n.succ_pos
      exact absurd (show 0 + limit * n.succ < limit from h) (by omega)

def signed : Coding limit Int := ⟨zigzag, unzigzag, fun z _ => unzigzag_zigzag z⟩

def list (radix : Nat) : Coding limit (List Int) :=
  ⟨listKey limit radix, listAt radix, fun l h => readList_listKey l h _ (Nat.le_refl _)⟩

def pair (radix : Nat) (A : Coding limit α) (B : Coding limit β) : Coding limit (α × β) where
  key x := digits limit radix (A.key x.1) (B.key x.2)
  decode k := (A.decode (k.mod radix), B.decode (k.div radix))
  sound x h := by
    obtain ⟨first, second, _⟩ := of_digits h
    exact Prod.ext ((congrArg _ first).trans (A.sound _ (by omega))) ((congrArg _ second).trans (B.sound _ (by omega)))

/-! Programs for keys. -/

theorem key_natural {t : Int} {p : Nat} (h : IsNat t p) : (natural (limit := limit)).key t = p := h.eq ▸ rfl

theorem key_of_is {t : Int} {p n : Nat} (h : Is t p n) : (natural (limit := limit)).key t = naturalKey limit p n := by
  have := h.eq
  have first : above t = p.sub n := by rw [above_eq]; primitives
  have second : below t = n.sub p := by rw [below_eq]; primitives
  rw [naturalKey, ← first, ← second]; rfl

theorem key_signed {t z : Int} (h : t = z) : (signed (limit := limit)).key t = zigzag z := h ▸ rfl

theorem key_list {radix : Nat} {t l : List Int} (h : t = l) :
    (list (limit := limit) radix).key t = listKey limit radix l :=
  h ▸ rfl

theorem key_pair {radix u v : Nat} {A : Coding limit α} {B : Coding limit β} {a : α} {b : β} (first : A.key a = u)
    (second : B.key b = v) : (pair radix A B).key (a, b) = digits limit radix u v :=
  first ▸ second ▸ rfl

end Coding
end
end Gameproof.Eval
