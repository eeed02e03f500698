# Copy this folder's files into course/ and run `make html`. docs/course.md explains each line.
title: Kernel methods, spring term

# The last is course/permutations.ipynb.
chapters: [01-counterexample, 04-rkhs, 05-ridge, permutations]

# Solutions and answers, by chapter, exercise or question: until a day, or always.
withhold:
  04-rkhs: 2030-03-01
  ex-ridge-predict: always
  ex-discordant-pairs: 2030-03-15

# address: https://example.org/kernels
# repository: https://example.org/owner/kernels
