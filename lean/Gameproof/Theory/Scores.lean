import Gameproof.Theory.Grundy

/-! Scores exist in a short game with bounded gains, obey their equation, and are the only function that does. -/
namespace Gameproof.Game.Short
variable {P : Type} {G : Game P} {p q : P} {gain v : Int}

theorem isScore (short : G.Short) (bounded : G.BoundedGains) : G.IsScore G.score := by
  refine the_spec (Terminates.exists_function short.1 (Fits := fun s p value => (G.Stuck p → value = 0) ∧
    (¬ G.Stuck p → IsGreatest (fun v => ∃ q gain, G.move p q ∧ G.gains p q gain ∧ v = gain - s q) value))
    (fun f g p value agree => ?_) fun s p => ?_)
  · have same v q gain : G.move p q ∧ G.gains p q gain ∧ v = gain - f q ↔
        G.move p q ∧ G.gains p q gain ∧ v = gain - g q := and_congr_right fun m => by rw [agree q m]
    simp only [same, imp_self]
  by_cases stuck : G.Stuck p
  · exact ⟨0, fun _ => rfl, (absurd stuck ·)⟩
  have ⟨bound, h⟩ := short.2.bound (p := p) (Bounds := fun q b => ∀ gain, G.gains p q gain → gain - s q ≤ b)
    fun q m => have ⟨most, _, h⟩ := bounded p q m; ⟨most - s q, fun gain g => by have := h gain g; omega⟩
  obtain ⟨q, m⟩ := not_stuck_iff.1 stuck
  obtain ⟨gain, gains, _⟩ := bounded p q m
  refine Exists.imp (fun _ greatest => ⟨(absurd · stuck), fun _ => greatest⟩)
    (exists_greatest (bound := bound) ?_ ⟨q, gain, m, gains, rfl⟩)
  rintro _ ⟨q, gain, m, gains, rfl⟩
  obtain ⟨b, below, bounds⟩ := h q m
  exact Int.le_trans (bounds gain gains) below

theorem score_stuck (short : G.Short) (bounded : G.BoundedGains) (s : G.Stuck p) : G.score p = 0 :=
  (short.isScore bounded p).1 s

theorem score_ge (short : G.Short) (bounded : G.BoundedGains) (m : G.move p q) (gains : G.gains p q gain) :
    gain - G.score q ≤ G.score p :=
  ((short.isScore bounded p).2 (· q m)).2 _ ⟨q, gain, m, gains, rfl⟩

theorem score_attained (short : G.Short) (bounded : G.BoundedGains) (p : P) :
    (G.Stuck p ∧ G.score p = 0) ∨ ∃ q gain, G.move p q ∧ G.gains p q gain ∧ G.score p = gain - G.score q :=
  (Classical.em (G.Stuck p)).imp (fun s => ⟨s, short.score_stuck bounded s⟩)
    fun s => ((short.isScore bounded p).2 s).1

/-- A value that no move betters, and that one attains, is the score. -/
theorem score_eq (short : G.Short) (bounded : G.BoundedGains)
    (best : ∀ q gain, G.move p q → G.gains p q gain → gain - G.score q ≤ v)
    (attained : (G.Stuck p ∧ v = 0) ∨ ∃ q gain, G.move p q ∧ G.gains p q gain ∧ v = gain - G.score q) :
    G.score p = v := by
  rcases attained with ⟨s, rfl⟩ | ⟨q, gain, m, rest⟩
  · exact short.score_stuck bounded s
  · refine ((short.isScore bounded p).2 (· q m)).unique ⟨⟨q, gain, m, rest⟩, ?_⟩
    rintro _ ⟨q, gain, m, gains, rfl⟩
    exact best q gain m gains

theorem score_unique (short : G.Short) (bounded : G.BoundedGains) (f : P → Int)
    (h : ∀ p, G.position p → (∀ q gain, G.move p q → G.gains p q gain → gain - f q ≤ f p) ∧
      ((G.Stuck p ∧ f p = 0) ∨ ∃ q gain, G.move p q ∧ G.gains p q gain ∧ f p = gain - f q)) (p : P) :
    G.position p → G.score p = f p := by
  induction p using Terminates.induction short.1 with | _ p ih
  intro position
  have options q (m : G.move p q) := ih q m m.2.2.2
  obtain ⟨best, attained⟩ := h p position
  exact short.score_eq bounded (fun q gain m gains => options q m ▸ best q gain m gains)
    (attained.imp_right fun ⟨q, gain, m, gains, next⟩ => ⟨q, gain, m, gains, options q m ▸ next⟩)

end Gameproof.Game.Short
