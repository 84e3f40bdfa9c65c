# Real machine code draws the Mandelbrot set. A wave loops until its last pixel escapes, so the
# tiles on the edge of the set come last, with most of their lanes idle. Press v for the code.
version: 1
title: The Mandelbrot set
#+ about: A wave loops until its slowest pixel has finished.
view: image
speed: 1000
dispatch:
  chip: r600
  waves_per_simd: 4
  pixel:
    size: [96, 64]
    code: mandelbrot.o
    uniforms: [96, 64, 48]   # width, height, most steps
script: |
  set dispatch.pixel.tile [8, 8]
  goto end
  speed {=cycle / 7}
  goto 0
  say Each pixel repeats a sum until its value grows too large, and its colour shows how long that took. The black ones go on to the limit.
  play
  wait 2
  ask A wave colours a tile of 8×8 pixels, and loops until the last of them has finished. Which tiles waste the most lanes? [all black | far outside | on the edge]
  view screen
  answer dispatch.divergent_waves > 0 ? 3 : 1; There, quick pixels sit masked while slow ones carry on. Over the whole picture, only {=dispatch.lane_utilisation as %} of the lanes were on.
  light text lanes on
  assert dispatch.lane_utilisation < 1
  wait 7
  let square = cycle
  let on = dispatch.lane_utilisation
  goto 0
  set dispatch.pixel.tile [32, 2]
  view image
  say Here is the same picture in strips of 32×2. A strip reaches further, so it is more likely to hold a slow pixel.
  speed {=square / 4}
  play
  wait 2
  say Now {=dispatch.lane_utilisation as %} of the lanes were on, against {=on as %}, and it took {=cycle} cycles, against {=square}. Waves work best when their pixels are close together.
  assert dispatch.lane_utilisation < on
  wait 6
