# Only the tiles that the circle's edge crosses pay for both sides. A square tile has the shortest
# edge for its area: compare `--set 'dispatch.pixel.tile=[32, 2]'`, and its texture misses too.
version: 1
title: Why a wave is 8x8
view: screen
speed: 500
dispatch:
  pixel:
    size: [192, 128]
    tile: [8, 8]
    gprs: 40
    program: |
      fetch 1
      if (x - 96) * (x - 96) + (y - 64) * (y - 64) < 52 * 52
        alu 30 slots 3
      else
        alu 30 slots 2
      end
      export
