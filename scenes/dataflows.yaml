# One product with the weights, the sums or the inputs held still. The shape decides which wins.
version: 1
title: Three dataflows
about: Hold the weights, the sums or the inputs? The shape decides.
worksheet: {array.rows: [3, 4, 5], array.cols: [3, 4, 5], batch: [2, 3, 9, 12, 16]}
array:
  rows: 4
  cols: 4
  a: {random: [12, 4], range: [1, 9]}
  b: {random: [4, 4], range: [1, 9]}
script: |
  # These would not suit all three dataflows.
  set array.preloaded false; set array.double_buffer false; set array.weight_bandwidth unlimited
  let R = scene.array.rows
  let C = scene.array.cols
  let long = 3 * max(R, C)
  # Time the other two first, out of sight.
  set array.dataflow is; goto end; let inputs = array.cycles; goto 0
  set array.dataflow os; goto end; let sums = array.cycles; let work = array.macs; let corner = c[0][0]; goto 0
  set array.dataflow ws
  view dataflows
  speed 2
  say A dataflow is the choice of what stays in the PEs: the weights B (ws), the output sums C (os) or the inputs A (is).
  play to R + 2
  wait 5
  ask A is {=scene.array.m}×{=scene.array.k}, B is {=scene.array.k}×{=scene.array.n} and the array is {=R}×{=C}. Which is it quickest to hold? [The weights | The sums | The inputs | A tie]
  speed {=max(sums, inputs) / 6.0}
  play
  let weights = array.cycles
  answer weights < min(sums, inputs) ? 1 : sums < min(weights, inputs) ? 2 : inputs < min(weights, sums) ? 3 : 4; Holding weights takes {=weights} cycles, sums {=sums} and inputs {=inputs}. What is held must fit the grid, or be done a piece at a time.
  assert array.macs == work && c[0][0] == corner
  wait 7
  say All three do the same {=array.macs} multiplies and give the same C. But each extra piece means filling and draining the grid again.
  wait 6
  goto 0
  set array {rows: {=R}, cols: {=C}, type: {=scene.array.type}, dataflow: is, a: {random: [{=R}, {=long}], range: [1, 9]}, b: {random: [{=long}, {=C}], range: [1, 9]}}
  goto end; let inputs = array.cycles; goto 0
  set array.dataflow os; goto end; let sums = array.cycles; let pieces = array.folds; goto 0
  set array.dataflow ws
  ask Now A is {=R}×{=long} and B is {=long}×{=C}, on the same {=R}×{=C} array. Which is it quickest to hold? [The weights | The sums | The inputs]
  speed {=inputs / 6.0}
  play
  answer 2; C is only {=R}×{=C}, so it fits in one piece: {=sums} cycles, against {=array.cycles} holding weights and {=inputs} holding inputs.
  assert pieces == 1 && sums < min(array.cycles, inputs)
  wait 7
  goto 0
  set array {rows: {=R}, cols: {=C}, type: {=scene.array.type}, dataflow: os, a: {random: [{=C}, {=R}], range: [1, 9]}, b: {random: [{=R}, {=long}], range: [1, 9]}}
  goto end; let sums = array.cycles; goto 0
  set array.dataflow is; goto end; let inputs = array.cycles; goto 0
  set array.dataflow ws
  ask Last, make B wide: {=R}×{=long}, with A only {=C}×{=R}. This time it is A that fits the grid. How many cycles does the product take, holding A?
  play
  answer inputs within 1; Holding inputs wins, against {=array.cycles} for weights and {=sums} for sums. So hold what fits, and let the longest side stream.
  assert inputs == 2 * R + C + long - 2 && inputs < min(array.cycles, sums)
  wait 7
