# A chequerboard of 8x8 blocks never splits an 8x8 wave. Any other shape takes twice as long:
# try `--set 'dispatch.pixel.tile=[32, 2]'`, or [16, 4], [4, 16] or [2, 32].
version: 1
title: Branching in blocks
view: screen
speed: 300
dispatch:
  caches: false
  pixel:
    size: [128, 64]
    tile: [8, 8]
    gprs: 60
    program: |
      if (x / 8 + y / 8) % 2
        alu 40 slots 3
      else
        alu 40 slots 2
      end
