# B is larger than the array, so it is cut into tiles, and sums from each meet in accumulators.
# The last tiles are ragged: their padding takes time but does no work.
version: 1
title: Tiling
about: Cutting a product that is too large for the array into tiles.
worksheet: {array.rows: [3, 4, 5], array.cols: [3, 4, 5], batch: [5, 6, 7, 8, 9]}
view: matrices
array:
  rows: 4
  cols: 4
  a: {random: [6, 8], range: [1, 9]}
  b: {random: [8, 6], range: [1, 9]}
script: |
  set array.dataflow ws; set array.preloaded false; set array.double_buffer false; set array.weight_bandwidth unlimited
  let R = scene.array.rows
  let C = scene.array.cols
  let M = scene.array.m
  let K = scene.array.k
  let N = scene.array.n
  let down = ceil(1.0 * K / R)
  let across = ceil(1.0 * N / C)
  let each = 2 * R + C + M - 2
  speed {=each / 4.0}
  say B has {=K}×{=N} weights, and the array has {=R}×{=C} PEs. When B does not fit, we cut it into tiles and load one at a time.
  wait 6
  ask B is {=K}×{=N}. How many tiles does it need on {=R}×{=C} PEs?
  play to R + 1
  answer down * across; That is {=down} down × {=across} across, rounding up. The bright part of B is the first tile, and the bright part of A streams past it.
  wait 6
  say One tile's turn is called a fold. A fold makes only those products for which it holds the weights.
  play to each
  wait 3
  let part = c[0][0]
  say The first element of C stands at {=part}. It waits below the array in an accumulator, which adds on the sums from any tiles lower in B.
  speed {=each * down / 5.0}
  play to each * down
  wait 4
  ask A fold, or one tile's turn, takes {=each} cycles, whether the tile is full or not. How many cycles does the whole product take?
  speed {=each * down * across / 8.0}
  play
  view folds
  answer cycle; That is {=array.folds} × {=each}. Every fold loads, streams and drains in full, even when its tile is partly empty.
  assert array.folds == down * across && cycle == array.folds * each
  wait 7
  view grid
  goto each * (down * across - 1) + R + min(M, R)
  say Here is the last fold, where {=(K - (down - 1) * R) * (N - (across - 1) * C)} of the {=R * C} PEs hold a weight. Over all the tiles, B fills {=1.0 * K * N / (down * across * R * C) as %} of the places.
  light pe row < {=K - (down - 1) * R} && col < {=N - (across - 1) * C}
  wait 7
  goto end
  view folds
  say Yet utilisation is only {=array.utilisation as %}, since {=cycle - array.breakdown.active} of the {=cycle} cycles go on loading and draining. Double buffering attacks that.
  light text So far
  wait 7
