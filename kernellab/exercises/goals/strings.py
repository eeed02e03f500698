"""The goal of the first half of chapter 13."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import strings as figures
from kernellab.kernels import Subsequences, Substrings
from kernellab.live import number


@goal(figures.subsequence_matches)
def alike_across_gaps(first: str, second: str, length: int, decay: float) -> Verdict:
    """Two words are alike, though every match between them skips a letter."""
    if length != 2:
        return Verdict(False, "Set the length p to 2.")
    k = Substrings(2)
    if shared := [z for z in k.parts(first) if z in k.parts(second)]:
        return Verdict(False, f'The words share the substring "{shared[0]}".')
    cosine = Subsequences(2, decay).normalised()([first], [second]).item()
    found = f"The words share no substring of length 2, and score {number(cosine)}."
    return Verdict(round(cosine, 3) >= 0.5, found)
