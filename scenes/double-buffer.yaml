# The next tile shifts into shadow registers behind the ripple, so folds overlap.
# Compare `--set array.double_buffer=false`, and press V to see the shadows in the grid.
version: 1
title: Double buffering
view: folds
array:
  rows: 4
  cols: 4
  double_buffer: true
  a: {random: [6, 12], range: [1, 9]}
  b: {random: [12, 8], range: [1, 9]}
