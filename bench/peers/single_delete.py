"""Single-delete Nim by memoised search over sorted heaps: throw one heap away and split another."""
import sys
from functools import cache


@cache
def wins(heaps: tuple[int, ...]) -> bool:
    for thrown in range(len(heaps)):
        kept = heaps[:thrown] + heaps[thrown + 1:]
        for place, heap in enumerate(kept):
            others = kept[:place] + kept[place + 1:]
            for part in range(1, heap // 2 + 1):
                if not wins(tuple(sorted((*others, part, heap - part)))):
                    return True
    return False


print('win' if wins(tuple(sorted(map(int, sys.argv[1:])))) else 'lose')
