# Two ways to keep multipliers busy, on one clock: the array never waits, because its data
# comes to it in step; the GPU waits all the time, and keeps other waves ready meanwhile.
version: 1
title: Two machines, one clock
array:
  rows: 4
  cols: 4
  a: {random: [24, 16], range: [1, 9]}
  b: {random: [16, 12], range: [1, 9]}
dispatch:
  chip: r600
  simds: 2
  caches: false
  fetch_latency: 60
  clause_switch: 4
  vertex:
    count: 128
    gprs: 32
    program: |
      fetch 1
      alu 6 slots 4
      export
  pixel:
    size: [32, 32]
    gprs: 40
    program: |
      alu 4 slots 3
      fetch 1
      alu 5 slots 2
      export
