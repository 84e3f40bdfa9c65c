# A is held, and the columns of B stream through: each makes one column of C.
version: 1
title: Inputs that stay
array:
  rows: 4
  cols: 4
  dataflow: is
  a: {random: [4, 4], range: [1, 9]}
  b: {random: [4, 6], range: [1, 9]}
