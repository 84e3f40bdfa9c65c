# A GPU with a systolic array beside it. Each wave computes, sends eight rows of A to the array and
# sleeps while they ripple through in its colour. It wakes as its last result leaves.
version: 1
title: Waves that sleep on the array
array:
  rows: 4
  cols: 4
  a: {random: [auto, 4], range: [1, 9]}
  b:
    - [2, 1, 5, 3]
    - [1, 3, 2, 1]
    - [4, 2, 1, 6]
    - [1, 2, 3, 1]
dispatch:
  chip: r600
  simds: 1
  caches: false
  clause_switch: 0
  pixel:
    size: [48, 40]
    gprs: 48
    program: |
      alu 1 slots 3
      matmul 8
      alu 1 slots 2
      export
