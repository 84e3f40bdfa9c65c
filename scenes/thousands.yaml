# With its limits raised, the chip holds 2,048 waves at once: 131,072 pixels in flight.
version: 1
title: Thousands of threads
view: simds
speed: 800
dispatch:
  waves_per_simd: 512
  gpr_pool: 2048
  caches: false
  fetch_latency: 6000
  pixel:
    size: [512, 512]
    program: |
      alu 2
      fetch 1
      alu 4
      export
