# The sums stay and both operands move. At the end the sums shift out through the bottom.
# Try `--set array.drain=instant`.
version: 1
title: Sums that stay
about: Each PE keeps one sum, while both matrices flow past it.
worksheet: {array.rows: [4, 5, 6], array.cols: [4, 5, 6], batch: [2, 3, 4]}
array:
  rows: 4
  cols: 4
  dataflow: os
  a: {random: [4, 6], range: [1, 9]}
  b: {random: [6, 4], range: [1, 9]}
script: |
  set array.preloaded false; set array.double_buffer false; set array.weight_bandwidth unlimited; set array.dataflow os
  let R = scene.array.rows
  let C = scene.array.cols
  let K = scene.array.k
  speed 1
  say Must it be the weights that stay? In this array each PE keeps one element of C, the output, and builds it up in place.
  wait 6
  say Nothing needs loading. A enters from the left and B from the top, and each PE adds their product to its own sum.
  play to min(2, K - 1)
  wait 4
  ask A is {=scene.array.m}×{=K} and B is {=K}×{=scene.array.n}. The top left PE began in cycle 1. In which cycle is its element of C complete?
  light pe row == 0 && col == 0
  play to K
  let first = pe[0][0].psum
  answer cycle; It needs {=K} products, one in each cycle, and they add up to {=first}. Each step right or down finishes a cycle later.
  light pe row == 0 && col == 0
  wait 6
  speed 2
  say The ripple runs on to the far corner. Every sum in the grid is then complete, but they are all still inside the PEs.
  play to K + R + C - 2
  wait 4
  ask The ripple reaches the far corner of these {=R}×{=C} PEs in cycle {=cycle}. {=scene.array.drain == "shift" ? "Its sums shift out downwards." : "Its sums are read out at once."} In which cycle is all of C out?
  speed {=max(2, array.textbook.cycles / 5.0)}
  play
  answer cycle within 1; A full grid of sums takes {=K} cycles to feed, {=R + C - 2} to reach the far corner and {=scene.array.drain == "shift" ? R : 0} to empty. This C needs {=array.folds} such {=array.folds == 1 ? "pass" : "passes"}.
  assert c[0][0] == first && cycle == array.folds * (K + R + C - 2 + (scene.array.drain == "shift" ? R : 0))
  wait 7
  say This is "output-stationary". Each of the {=array.result_writes} results was written only once, however long its sum, so it suits long rows of A.
  assert array.result_writes == scene.array.m * scene.array.n
  wait 6
