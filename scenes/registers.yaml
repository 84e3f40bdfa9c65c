# At 62 registers only four waves fit, too few to hide a fetch. Walk the staircase with
# `--set dispatch.pixel.gprs=` 124, 62, 41, 31 and 20; at 5 or fewer, slots are the limit.
version: 1
title: Register pressure
view: occupancy
speed: 3000
dispatch:
  caches: false
  pixel:
    size: [256, 240]
    gprs: 62
    program: |
      repeat 3
        alu 12 slots 3
        fetch 1
      end
      export
