# A three-layer network on the first TPU. At a batch of 200, it mostly waits for weights.
version: 1
title: A network on the TPUv1
about: A neural network's path through a whole chip, and where time goes.
worksheet: {array.weight_bandwidth: [25GB/s, 34GB/s, 68GB/s, 100GB/s], batch: [40, 60, 80, 100, 120]}
view: chip
array:
  chip: tpuv1
  a: {random: [200, 768]}
  layers:
    - b: {random: [768, 512]}
    - b: {random: [512, 512]}
    - b: {random: [512, 256]}
script: |
  set array.dataflow ws; set array.type int8; set array.preloaded false
  assert scene.array.weight_bandwidth > 0 else This lesson is about waiting for weights, and this memory has no limit; give array.weight_bandwidth one, such as 34GB/s.
  let R = scene.array.rows
  let M = scene.array.m
  let fetch = round(R * scene.array.cols * scene.array.clock / scene.array.weight_bandwidth)
  let real = R == 256 && scene.array.cols == 256 && scene.array.clock == 700e6 && scene.array.weight_bandwidth == 34e9
  speed {=fetch / 4.0}
  say A neural network is a chain of matrix products, called layers. Here {=real ? "Google's" : "a variant of Google's"} first TPU runs one on a batch of {=M} inputs.
  wait 6
  say Weights come from memory a tile at a time, into a queue (the FIFO). The array cannot begin until a whole tile is there.
  light text Weight FIFO
  play to fetch
  assert array.macs == 0
  wait 3
  speed {=(3 * R + M) / 6.0}
  say The tile shifts in. Then the inputs stream from the unified buffer, the chip's own store, and sums gather in the accumulators.
  light text Unified buffer
  light text Accumulators
  play to fetch + 2 * R + M
  wait 4
  # Back to the start, where no counter gives the answer away.
  goto 0
  ask A tile takes {=fetch} cycles to fetch and {=R} to shift in, and serves {=M} rows. What takes most of the time? [Multiplying | Shifting weights | Waiting for memory]
  speed {=array.textbook.cycles / 3.5}
  play
  let active = array.breakdown.active
  let load = array.breakdown.load
  let stall = array.breakdown.stall
  answer active >= max(load, stall) ? 1 : load >= stall ? 2 : 3; Rows enter (active) in {=1.0 * active / cycle as %} of the cycles, weights shift (load) in {=1.0 * load / cycle as %}, and it waits (stall) in {=1.0 * stall / cycle as %}.
  assert active + load + stall + array.breakdown.drain == cycle
  wait 8
  ask However long the network, each tile serves only {=M} rows. At best, in what percentage of the cycles can rows enter?
  let best = 1.0 * M / max(M, max(fetch, R))
  answer best as % within 1; A tile's turn lasts {=max(M, max(fetch, R))} cycles: the longest of its fetch, its shift and its {=M} rows.
  assert 1.0 * active / cycle <= best
  wait 7
  say Between layers, the activation unit turns negative sums into 0 (ReLU) and scales the rest to 8 bits. They are the next layer's input.
  light text Activation
  wait 7
  say The chip reached {=array.utilisation as %} of its peak speed. On a real network with a batch of 200, its designers found the array active 15.4% of its time.
  wait 8
