# A is held, and the columns of B stream through: each makes one column of C.
version: 1
title: Inputs that stay
about: A stays in the PEs, and the columns of B stream through.
worksheet: {array.rows: [4, 5, 6], array.cols: [4, 5, 6], batch: [2, 3, 4]}
array:
  rows: 4
  cols: 4
  dataflow: is
  a: {random: [4, 4], range: [1, 9]}
  b: {random: [4, 6], range: [1, 9]}
script: |
  set array.weight_bandwidth unlimited; set array.dataflow is; set array.double_buffer false
  let R = scene.array.rows
  let C = scene.array.cols
  let N = scene.array.n
  let loaded = scene.array.preloaded ? 0 : R
  speed 1.5
  say A third choice is to keep A, the input, in the PEs. This is "input-stationary". {=loaded ? "A shifts in from the top." : "A is already in place."}
  play to loaded
  wait 4
  say A lies on its side: its first row runs down the first column of PEs, so that the sums can still add up downwards.
  light pe col == 0
  assert pe[min(1, R - 1)][0].a == a[0][min(1, R - 1)]
  wait 6
  ask A is held in the PEs, and one column of B now ripples through. What does it make? [A row of C | A column of C | One element of C]
  play to loaded + min(R, scene.array.k)
  answer 2; The column meets every row of A in turn, and each meeting gives one element. The lit diagonal is working on it.
  light pe row + col == cycle - {=loaded + 1}
  assert pe[min(R, scene.array.k) - 1][0].b == b[min(R, scene.array.k) - 1][0]
  wait 6
  ask A is {=scene.array.m}×{=scene.array.k}, and B has {=N} columns, which enter one in each cycle. In which cycle does this {=R}×{=C} array finish?
  speed {=max(2, array.textbook.cycles / 5.0)}
  play
  answer cycle within 1; That is {=array.breakdown.load} to load A, {=array.breakdown.active} to feed in B and {=array.breakdown.drain} to drain. It is the weight-stationary count, with A and B swapped.
  assert array.breakdown.active == array.folds * N
  wait 7
  say Each element of A was read once and used {=N} times. Holding the input pays when A is small and B has many columns.
  assert array.a_reads == scene.array.m * scene.array.k
  wait 6
