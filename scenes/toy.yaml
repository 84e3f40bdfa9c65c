# The smallest array that ripples. Press . to take each cycle in its three sub-steps.
version: 1
title: A 2x2 toy
array:
  a: [[1, 2], [3, 4]]
  b: [[5, 6], [7, 8]]
