# Each work-group of four waves adds up 256 numbers in local memory. At every level of the tree,
# its waves wait for each other at a barrier (|).
version: 1
title: A reduction, with barriers
speed: 40
dispatch:
  chip: cypress
  simds: 2
  caches: false
  fetch_latency: 100
  clause_switch: 8
  waves_per_simd: 8
  compute:
    code: reduce.o
    global: 2048
    local: 256
    args:
      - {name: out, type: i32, count: 8}
      - {name: in, type: i32, random: 2048, range: [0, 9]}
