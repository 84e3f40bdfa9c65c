# The same product twice: on an 8x8 systolic array, and as a kernel on four SIMDs of 16 lanes.
# Both have 64 multipliers. The same seeds give both the same matrices.
version: 1
title: The array races the SIMDs
speed: 200
array:
  rows: 8
  cols: 8
  a: {random: [32, 32], seed: 1, range: [-9, 9]}
  b: {random: [32, 32], seed: 2, range: [-9, 9]}
dispatch:
  chip: cypress
  simds: 4
  compute:
    code: matmul.o
    global: [32, 32]
    local: [32, 2]
    args:
      - {name: product, type: i32, count: 1024}
      - {name: left, type: i32, random: [32, 32], seed: 1, range: [-9, 9]}
      - {name: right, type: i32, random: [32, 32], seed: 2, range: [-9, 9]}
      - {type: u32, value: 32}   # K
      - {type: u32, value: 32}   # N
