# Real machine code draws the Mandelbrot set. A wave loops until its last pixel escapes, so the
# tiles on the edge of the set come last, with most of their lanes idle. Press v for the code.
version: 1
title: The Mandelbrot set
view: image
speed: 1000
dispatch:
  chip: r600
  waves_per_simd: 4
  pixel:
    size: [96, 64]
    code: mandelbrot.o
    uniforms: [96, 64, 48]   # width, height, most steps
