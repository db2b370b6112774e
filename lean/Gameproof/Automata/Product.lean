import Gameproof.Automata.Walk

/-! Two automata side by side, each on some of the tracks. -/
namespace Gameproof.Automata
noncomputable section

def pick (tracks v : List Nat) : List Nat := tracks.map (v.getD · 0)

def Numerals.pickColumn (N : Numerals) (tracks : List Nat) (column : Nat) : Nat :=
  tracks.rec 0 fun track _ others => Nat.add (N.digitAt column track) (Nat.mul N.base others)

theorem Numerals.pickColumn_column (N : Numerals) (tracks v : List Nat) :
    N.pickColumn tracks (N.column v) = N.column (pick tracks v) := by
  induction tracks with
  | nil => rfl
  | cons track others ih =>
    show N.digitAt _ track + N.base * N.pickColumn others _ = _
    rw [ih, digitAt_column]; rfl

theorem Numerals.pick_shift (N : Numerals) (tracks v : List Nat) :
    pick tracks (v.map N.shift) = (pick tracks v).map N.shift := by
  have each i : (v.map N.shift).getD i 0 = N.shift (v.getD i 0) := by
    cases h : v[i]? <;> simp [h, N.shift_zero]
  simp only [pick, each, List.map_map]; rfl

/-- One side of a product. If it has the state `stop`, then that settles the result whatever the other side does. -/
structure Factor where
  table : Table
  tracks : List Nat
  stop : Nat

namespace Factor
variable (F : Factor) (N : Numerals)

def state (v : List Nat) : Nat := F.table.state N (pick F.tracks v)
def offset (column : Nat) : Nat := Nat.mul F.table.width (N.pickColumn F.tracks column)

def ready (other : Factor) (fits : Nat → Nat → Bool) : Bool :=
  Nat.beq (F.table.next 0 0) 0 && F.table.keeps (Nat.pow N.base F.tracks.length) F.stop &&
    (Nat.ble F.table.size F.stop || allBelow (Nat.pow 2 other.table.outputWidth) (fits (F.table.output F.stop)))

theorem state_zeros (k : Nat) : F.state N (.replicate k 0) = 0 := by
  have each i : (List.replicate k 0).getD i 0 = 0 := by grind
  simp only [state, pick, each, List.map_const', Table.state_zeros]

variable {F N}

theorem of_ready {other fits} (h : F.ready N other fits) (v : List Nat) :
    F.table.next (F.state N (v.map N.shift)) (N.pickColumn F.tracks (N.column v)) = F.state N v ∧
    (F.state N (v.map N.shift) = F.stop → F.state N v = F.stop) ∧
    (F.state N v = F.stop → fits (F.table.output (F.state N v)) (other.table.output (other.state N v))) := by
  simp only [ready, Bool.and_eq_true, Bool.or_eq_true, Nat.beq_eq, Nat.ble_eq, allBelow_iff] at h
  obtain ⟨⟨padded, keeps⟩, settles⟩ := h
  simp only [state, N.pick_shift, N.pickColumn_column]
  refine ⟨(Table.state_step _ N padded _).symm, Table.keeps_state (by rwa [pick, List.length_map]) padded,
    fun stops => ?_⟩
  rw [stops]
  exact settles.resolve_left (Nat.not_le.2 (stops ▸ Table.state_lt ..)) _ (entry_lt ..)

end Factor

/-- The kernel keeps the row for each key, and the offset for each column. -/
def pairMachine (leftRow rightRow leftOffset rightOffset : Nat → Nat) (leftSize rightSize leftStop rightStop : Nat)
    (fits : Nat → Nat → Bool) (ready : Nat → Bool) : Machine where
  start := 0
  next key column := Nat.add (Nat.mod (Nat.shiftRight (leftRow key) (leftOffset column)) leftSize)
    (Nat.mul leftSize (Nat.mod (Nat.shiftRight (rightRow key) (rightOffset column)) rightSize))
  halts key column := (Nat.beq (Nat.mod (Nat.shiftRight (leftRow key) (leftOffset column)) leftSize) leftStop).rec
    (Nat.beq (Nat.mod (Nat.shiftRight (rightRow key) (rightOffset column)) rightSize) rightStop) true
  fits := fits
  ready := ready

def product (N : Numerals) (fits : Nat → Nat → Nat → Bool) (A B : Factor) : Machine :=
  pairMachine (fun key => force (Nat.mod key A.table.size) A.table.row)
    (fun key => force (Nat.div key A.table.size) B.table.row) (A.offset N) (B.offset N)
    A.table.size B.table.size A.stop B.stop
    (fun key output => force (force (Nat.mod key A.table.size) A.table.output) fun a =>
      force (force (Nat.div key A.table.size) B.table.output) fun b => force output fun c =>
        (fits a b c).rec false true)
    fun rest => A.ready N B (fits · · rest) && B.ready N A fun b a => fits a b rest

theorem joins (N : Numerals) (C : Table) (fits : Nat → Nat → Nat → Bool) (A B : Factor) (v : List Nat) (k : Nat)
    (length : v.length = k) (h : Follows N (product N fits A B) k C) :
    fits (A.table.out N (pick A.tracks v)) (B.table.out N (pick B.tracks v)) (C.out N v) = true := by
  obtain ⟨rest, ready, sound⟩ := h.sound_or_halted
  have ⟨left, right⟩ := Bool.and_eq_true_iff.1 ready
  have first u : Nat.mod (A.state N u + A.table.size * B.state N u) A.table.size = A.state N u :=
    Numerals.pair_mod (Table.state_lt ..) _
  have second u : Nat.div (A.state N u + A.table.size * B.state N u) A.table.size = B.state N u :=
    Numerals.pair_div (Table.state_lt ..) _
  have next (F : Factor) q l : Nat.mod (Nat.shiftRight (F.table.row q) (F.offset N l)) F.table.size =
      F.table.next q (N.pickColumn F.tracks l) := rfl
  rw [A.table.out_eq, B.table.out_eq]
  refine (sound (fun u key => key = A.state N u + A.table.size * B.state N u)
    (fun u => A.state N u = A.stop ∨ B.state N u = B.stop) ?_ ?_ ?_ v length).elim ?_ ?_
  · rw [A.state_zeros, B.state_zeros]; rfl
  · rintro u _ _ rfl
    simp only [product, pairMachine, force_eq, first, second, next, (A.of_ready left u).1, (B.of_ready right u).1]
    refine ⟨rfl, ?_⟩
    cases stops : Nat.beq (A.state N u) A.stop <;> simp_all only [Nat.beq_eq, or_true, true_or, implies_true]
  · exact fun u _ => Or.imp (A.of_ready left u).2.1 (B.of_ready right u).2.1
  · rintro ⟨stops, rfl⟩
    exact stops.elim (A.of_ready left v).2.2 (B.of_ready right v).2.2
  · rintro ⟨_, rfl, fitting⟩
    simp only [product, pairMachine, force_eq, first, second, rec_and, Bool.and_true] at fitting
    exact fitting

end
end Gameproof.Automata
