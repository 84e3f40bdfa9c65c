# Each wave computes a little, then sleeps on a texture fetch while others use the ALUs.
# At 40 registers a wave, six fit on a SIMD. Try gprs: 20, and then gprs: 120.
version: 1
title: Hiding latency
speed: 40
dispatch:
  chip: r600
  caches: false
  fetch_latency: 180
  clause_switch: 8
  pixel:
    size: [128, 96]
    gprs: 40
    program: |
      alu 6 slots 2
      repeat 2
        fetch 1
        alu 12 slots 3
      end
      export
