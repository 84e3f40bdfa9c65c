# The TPU's designers found that a 600x600 layer would be slower on a larger array (ISCA 2017).
version: 1
title: The 600×600 surprise
about: Four times the PEs can make a product slower.
worksheet: {array.rows: [96, 128, 160, 200], array.cols: [96, 128, 160, 200]}
view: folds
array:
  chip: tpuv1
  keep_results: false
  a: {random: [16, 600]}
  b: {random: [600, 600]}
script: |
  set array.dataflow ws; set array.type int8; set array.preloaded false
  assert scene.array.weight_bandwidth > 0 else This lesson is about waiting for weights, and this memory has no limit; give array.weight_bandwidth one, such as 34GB/s.
  let R = scene.array.rows
  let C = scene.array.cols
  let K = scene.array.k
  let N = scene.array.n
  let real = R == 256 && scene.array.cols == 256 && scene.array.clock == 700e6 && scene.array.weight_bandwidth == 34e9
  view matrices
  say {=real ? "The first TPU" : "This variant of the first TPU"} has {=R}×{=C} PEs. Would four times as many be quicker? Try a layer with {=K}×{=N} weights and {=scene.array.m} rows of input.
  wait 6
  view chip
  say The weights are cut into tiles the size of the array. Memory always sends a whole tile, even when most of it is padding.
  speed {=R * C * scene.array.clock / scene.array.weight_bandwidth * ceil(1.0 * K / R) * ceil(1.0 * N / C) / 6}
  play
  wait 2
  let time = array.seconds
  let bytes = array.weight_bytes
  view folds
  say That was {=array.folds} tiles and {=time as s}. For {=1.0 * array.breakdown.stall / cycle as %} of it the array stalled, waiting for weights.
  light text stall
  assert bytes == array.folds * R * C
  wait 6
  goto 0
  set array.rows {=2 * R}; set array.cols {=2 * C}
  view matrices
  ask {=K}×{=N} weights took {=time as s} on {=R}×{=C} PEs. With the same memory, how will {=2 * R}×{=2 * C} PEs do? [Faster | Within 10% | Slower]
  view folds
  goto end
  answer array.seconds < 0.9 * time ? 1 : array.seconds <= 1.1 * time ? 2 : 3; It takes {=array.seconds as s}. It needs only {=array.folds} {=array.folds == 1 ? "tile" : "tiles"}, but a tile now takes four times as long to fetch.
  assert array.weight_bytes == array.folds * 4 * R * C
  wait 7
  ask On {=R}×{=C} PEs, {=1 - 1.0 * K * N / bytes as %} of the bytes fetched were padding. What percentage are on {=2 * R}×{=2 * C}?
  answer 1 - 1.0 * K * N / array.weight_bytes as % within 1; B has {=K * N} weights, and its tiles {=array.weight_bytes} bytes. When memory sets the pace, bytes count and PEs do not.
  assert array.weight_bytes >= bytes
  wait 7
  say For 600×600, the TPU's designers gave 18 µs on 256×256 and 32 µs on 512×512. Our count also includes the last tile's load and drain.
  wait 7
