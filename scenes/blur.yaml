# A 3x3 blur. Nine fetches a pixel touch few lines, so the texture cache answers most of them.
# Look at the memory view, and then try texture_cache: 256B.
version: 1
title: A blur, and the texture cache
view: image
speed: 200
dispatch:
  chip: r600
  waves_per_simd: 4
  pixel:
    size: [64, 48]
    code: blur.o
    texture: sunset.png
