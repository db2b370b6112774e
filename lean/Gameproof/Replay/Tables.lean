import Gameproof.Replay.Refutation

/-! Refutations as tables of numbers, which Lean reads far sooner than lists of constructors.
src/lean/ground/certificate.cpp writes them. The checker is sound whatever they hold. -/
namespace Gameproof.Replay
noncomputable section

/-- A leaf has up to 16 rows of `width` bits each. -/
inductive Table
  | rows (width packed : Nat)
  | split (middle : Nat) (low high : Table)

def Table.row (table : Table) (i : Nat) : Nat :=
  table.rec (fun width packed => (packed.shiftRight (width.mul (i.mod 16))).mod (Nat.shiftLeft 1 width))
    fun middle _ _ low high => (middle.ble i).rec low high

/-- `radix` exceeds the numbers of all terms, gates and premises, and the lengths of all lists. -/
def Term.read (radix kind rest : Nat) : Term :=
  bif kind.beq 0 then .unknown rest
  else bif kind.beq 1 then .number rest
  else bif kind.beq 2 then .add (rest.mod radix) (rest.div radix)
  else bif kind.beq 3 then .sub (rest.mod radix) (rest.div radix)
  else bif kind.beq 4 then .numberTimes (rest.div radix) (rest.mod radix)
  else bif kind.beq 5 then .timesNumber (rest.mod radix) (rest.div radix)
  else .neg rest

/-- The inputs of gate `i` are digits in base `i`, so no gate can depend on itself. -/
def Gate.readConnective (i kind rest : Nat) : Gate :=
  bif kind.beq 6 then .and (rest.mod i) ((rest.div i).mod i)
  else bif kind.beq 7 then .implies (rest.mod i) ((rest.div i).mod i)
  else bif kind.beq 8 then .not (rest.mod i)
  else bif kind.beq 9 then .or (rest.mod i) ((rest.div i).mod i)
  else bif kind.beq 10 then .iff (rest.mod i) ((rest.div i).mod i)
  else .ite (rest.mod i) ((rest.div i).mod i) (((rest.div i).div i).mod i)

def Gate.readAtom (radix kind rest : Nat) : Gate :=
  bif kind.beq 0 then .le (rest.mod radix) (rest.div radix)
  else bif kind.beq 1 then .eq (rest.mod radix) (rest.div radix)
  else bif kind.beq 2 then .lt (rest.mod radix) (rest.div radix)
  else bif kind.beq 3 then .unknown rest
  else bif kind.beq 4 then .always
  else .never

def Gate.read (radix i kind rest : Nat) : Gate :=
  bif kind.ble 5 || i.beq 0 then readAtom radix kind rest else readConnective i kind rest

theorem Gate.read_below (radix i kind rest : Nat) : (read radix i kind rest).Below i := by
  have choice {a b : Gate} {c : Bool} (first : a.Below i) (second : b.Below i) : (bif c then a else b).Below i := by
    cases c <;> assumption
  have atom : (readAtom radix kind rest).Below i :=
    choice trivial <| choice trivial <| choice trivial <| choice trivial <| choice trivial trivial
  cases i with
  | zero => rwa [read, Nat.beq_refl, Bool.or_true, cond_true]
  | succ i =>
    have less {n : Nat} : n % (i + 1) < i + 1 := Nat.mod_lt n i.succ_pos
    exact choice atom <| choice ⟨less, less⟩ <| choice ⟨less, less⟩ <| choice less <| choice ⟨less, less⟩ <|
      choice ⟨less, less⟩ ⟨less, less, less⟩

def readDigits (radix count : Nat) : Nat → List Nat :=
  count.rec (fun _ => []) fun _ rest n => n.mod radix :: rest (n.div radix)

def readPairs (first second count : Nat) : Nat → List (Nat × Nat) :=
  count.rec (fun _ => []) fun _ rest n => (n.mod first, (n.div first).mod second) :: rest ((n.div first).div second)

/-- The last premise and the number of pairs; then `count` literals, and the pairs. -/
def Step.readChain (radix count n : Nat) : Step :=
  let lists := (n.div radix).div radix
  .chain (readDigits radix count lists) (readPairs radix radix ((n.div radix).mod radix) (lists.div (radix.pow count)))
    (n.mod radix)

def Step.read (radix base kind n : Nat) : Step :=
  bif kind.beq 0 then readChain radix (n.mod radix) (n.div radix)
  else bif kind.beq 1 then .sum (readPairs radix base (n.mod radix) (n.div radix))
  else bif kind.beq 2 then .orders (n.mod radix) ((n.div radix).mod radix) ((n.div radix).div radix)
  else .root

/-- The last four bits of a row are its kind. -/
def Refutation.read (radix base depth root : Nat) (terms gates steps : Table) : Refutation where
  circuit.term a := .read radix ((terms.row a).mod 16) ((terms.row a).div 16)
  circuit.depth := depth
  circuit.gate i := .read radix i ((gates.row i).mod 16) ((gates.row i).div 16)
  circuit.ordered _ := Gate.read_below ..
  root := root
  base := base
  step k := .read radix base ((steps.row k).mod 16) ((steps.row k).div 16)

end
end Gameproof.Replay
