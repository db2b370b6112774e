import Gameproof.Theory.Choice
import Gameproof.Theory.OptionCount

/-! A Grundy value `g` is at most the number of options, counted move by move. A move's options are told apart by two
keys, and those that have the values below `g` fit between the least and the greatest of each key. -/
namespace Gameproof.Replay
variable {g n m : Int} {R S : Int → Prop}

/-- At most `n` of the values below `g` meet `R`. -/
def Fits (g : Int) (R : Int → Prop) (n : Int) : Prop :=
  ∃ values : List Int, values.length ≤ n ∧ ∀ v, 0 ≤ v → v < g → R v → v ∈ values

theorem Fits.nothing : Fits g (fun _ => False) 0 := ⟨[], Int.le_refl 0, nofun⟩

theorem Fits.either (first : Fits g R n) (second : Fits g S m) : Fits g (fun v => R v ∨ S v) (n + m) :=
  have ⟨l, _, left⟩ := first
  have ⟨r, _, right⟩ := second
  ⟨l ++ r, by rw [List.length_append]; omega, fun v a b h => List.mem_append.2 (h.imp (left v a b) (right v a b))⟩

theorem Fits.single (g : Int) (legal : Prop) (value : Int) : Fits g (fun v => legal ∧ value = v) (ite% legal 1 0) := by
  split
  · exact ⟨[value], Int.le_refl 1, fun _ _ _ h => h.2 ▸ List.mem_singleton_self _⟩
  · exact ⟨[], Int.le_refl 0, fun _ _ _ h => absurd h.1 ‹_›⟩

theorem Fits.bound (fits : Fits g R n) (reached : ∀ v, 0 ≤ v → v < g → R v) : g ≤ n := by
  obtain ⟨values, _, all⟩ := fits
  have := le_length_of_contains_range g.toNat values fun v _ =>
    all v (by omega) (by omega) (reached v (by omega) (by omega))
  omega

private theorem chosen {α : Type} (T : α → Int → Prop) (bound : Nat) :
    ∃ l : List α, (∀ x ∈ l, ∃ v, T x v) ∧ ∀ v : Nat, v < bound → (∃ x, T x v) → ∃ x ∈ l, T x v := by
  induction bound with
  | zero => exact ⟨[], nofun, nofun⟩
  | succ bound ih =>
    obtain ⟨l, sound, complete⟩ := ih
    simp only [Nat.forall_lt_succ_right]
    by_cases more : ∃ x, T x bound
    · obtain ⟨x, h⟩ := more
      exact ⟨x :: l, List.forall_mem_cons.2 ⟨⟨_, h⟩, sound⟩,
        fun v less some => (complete v less some).imp fun _ => And.imp_left (List.mem_cons_of_mem x),
        fun _ => ⟨x, List.mem_cons_self, h⟩⟩
    · exact ⟨l, sound, complete, (absurd · more)⟩

/-- The keys of a list that is not empty lie on a grid between two of them. -/
private theorem grid {α : Type} {l : List α} (some : l ≠ []) (key : α → Int) {stride residue : Int}
    (positive : 0 < stride) (spaced : ∀ x ∈ l, key x % stride = residue) :
    ∃ a ∈ l, ∃ b ∈ l, key a ≤ key b ∧
      ∃ keys : List Int, keys.length = (key b - key a) / stride + 1 ∧ ∀ x ∈ l, key x ∈ keys := by
  have filled : l.map key ≠ [] := by simpa
  obtain ⟨a, first, least⟩ := List.mem_map.1 (List.min_mem filled)
  obtain ⟨b, last, greatest⟩ := List.mem_map.1 (List.max_mem filled)
  have above {x} (h : x ∈ l) : key a ≤ key x := least ▸ List.min_le_of_mem (List.mem_map_of_mem h)
  have below {x} (h : x ∈ l) : key x ≤ key b := greatest ▸ List.le_max_of_mem (List.mem_map_of_mem h)
  have natural {x} (h : x ∈ l) := Int.ediv_nonneg (Int.sub_nonneg_of_le (above h)) (Int.le_of_lt positive)
  refine ⟨a, first, b, last, above last,
    (List.range ((key b - key a) / stride + 1).toNat).map fun i : Nat => key a + stride * i, ?_, fun x h => ?_⟩
  · have := natural last
    rw [List.length_map, List.length_range]; omega
  · have := natural h
    have := Int.ediv_le_ediv positive (Int.sub_le_sub_right (below h) (key a))
    have whole := Int.emod_eq_emod_iff_emod_sub_eq_zero.1 ((spaced x h).trans (spaced a first).symm)
    refine List.mem_map.2 ⟨((key x - key a) / stride).toNat, List.mem_range.2 (by omega), ?_⟩
    rw [Int.toNat_of_nonneg (natural h), Int.mul_ediv_cancel_of_emod_eq_zero whole]; omega

/-- `legal` must put the keys `s` and `t` apart, which is so if it fixes their residues. -/
theorem Fits.spread {α : Type} [Nonempty α] (g : Int) (R : Int → Prop) (legal : α → Prop) (first second : α → Int)
    (value : Int → Int → Int) (s r t q : Int) (positive : 0 < s ∧ 0 < t)
    (covers : ∀ v, R v → ∃ x, legal x ∧ first x % s = r ∧ second x % t = q ∧ value (first x) (second x) = v) :
    ∃ n a b c d, Fits g R n ∧ (n ≤ 0 ∨ legal a ∧ legal b ∧ legal c ∧ legal d ∧ first a ≤ first b ∧
      second c ≤ second d ∧ n ≤ ((first b - first a) / s + 1) * ((second d - second c) / t + 1)) := by
  obtain ⟨l, sound, complete⟩ :=
    chosen (fun x v => legal x ∧ first x % s = r ∧ second x % t = q ∧ value (first x) (second x) = v) g.toNat
  have found v (natural : 0 ≤ v) (_ : v < g) (h : R v) :=
    Int.toNat_of_nonneg natural ▸ complete v.toNat (by omega) ((Int.toNat_of_nonneg natural).symm ▸ covers v h)
  by_cases some : l = []
  · have x : α := Classical.ofNonempty
    exact ⟨0, x, x, x, x, ⟨[], Int.le_refl 0, fun v a b h => by simpa [some] using found v a b h⟩, .inl (Int.le_refl 0)⟩
  have allowed {x} (h : x ∈ l) : legal x := (sound x h).elim fun _ h => h.1
  obtain ⟨a, ha, b, hb, rising, rows, height, inRows⟩ :=
    grid some first positive.1 fun x h => (sound x h).elim fun _ h => h.2.1
  obtain ⟨c, hc, d, hd, growing, columns, width, inColumns⟩ :=
    grid some second positive.2 fun x h => (sound x h).elim fun _ h => h.2.2.1
  refine ⟨_, a, b, c, d, ⟨rows.flatMap fun i => columns.map (value i), ?_, fun v natural less h => ?_⟩,
    .inr ⟨allowed ha, allowed hb, allowed hc, allowed hd, rising, growing, Int.le_refl _⟩⟩
  · simp [← height, ← width, List.length_flatMap, List.map_const']
  · obtain ⟨x, member, -, -, -, same⟩ := found v natural less h
    exact List.mem_flatMap.2 ⟨_, inRows x member, List.mem_map.2 ⟨_, inColumns x member, same⟩⟩

end Gameproof.Replay
