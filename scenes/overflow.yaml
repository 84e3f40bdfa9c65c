# Sums of int8 products need more than 16 bits. These have only 16, and some wrap round.
version: 1
title: Overflow
view: pe
array:
  accumulator_bits: 16
  preloaded: true
  a: [[127, 120, 110], [100, -90, 80], [-128, -128, -50]]
  b: [[127, 20, -100], [125, 30, -110], [90, -40, 60]]
