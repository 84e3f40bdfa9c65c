# B is larger than the array, so it is cut into tiles, and sums from each meet in accumulators.
# The last tiles are ragged: their padding takes time but does no work.
version: 1
title: Tiling
view: matrices
array:
  rows: 4
  cols: 4
  a: {random: [6, 8], range: [1, 9]}
  b: {random: [8, 6], range: [1, 9]}
