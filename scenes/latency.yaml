# Each wave computes a little, then sleeps on a texture fetch while others use the ALUs.
# At 40 registers a wave, six fit on a SIMD. Try gprs: 20, and then gprs: 120.
version: 1
title: Hiding latency
dispatch:
  chip: r600
  caches: false
  fetch_latency: 200
  clause_switch: 8
  pixel:
    size: [64, 48]
    gprs: 40
    program: |
      repeat 3
        alu 10 slots 3
        fetch 1
      end
      alu 4 slots 4
      export
