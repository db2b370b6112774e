(define (domain heap) (:objects ?x) (:constraint (>= ?x 0))
  (:action take :parameters (?k) :precondition (and (> ?k 0) (<= ?k 3))
    :effect (and (when (%= ?x 2 0) (decrease ?x ?k)) (when (%= ?x 2 1) (decrease ?x 1)))))
