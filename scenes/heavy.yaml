# The compiler gave this kernel so many registers that only four waves fit on a SIMD.
# Try gpr_pool: 1000.
version: 1
title: A kernel that is greedy for registers
view: occupancy
speed: 2000
dispatch:
  chip: cypress
  simds: 2
  compute:
    code: heavy.o
    global: 2048
    local: 64
    args:
      - {name: out, type: u32, count: 2048}
      - {name: in, type: u32, random: 1024}
      - {type: u32, value: 4}   # rounds
