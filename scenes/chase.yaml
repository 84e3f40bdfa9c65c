# Each load's address comes from the load before, so a wave sleeps through every latency in turn.
version: 1
title: Chasing pointers
speed: 200
dispatch:
  chip: cypress
  simds: 2
  compute:
    code: chase.o
    global: 512
    local: 64
    args:
      - {name: out, type: u32, count: 512}
      - {name: next, type: u32, random: 262144, range: [0, 262143]}
      - {type: u32, value: 8}   # steps
