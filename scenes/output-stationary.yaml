# The sums stay and both operands move. At the end the sums shift out through the bottom.
# Try `--set array.drain=instant`.
version: 1
title: Sums that stay
array:
  rows: 4
  cols: 4
  dataflow: os
  a: {random: [4, 6], range: [1, 9]}
  b: {random: [6, 4], range: [1, 9]}
