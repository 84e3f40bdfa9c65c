# out = a*x + y: the smallest useful kernel. Copy it out with `systole new saxpy`, and edit its source.
version: 1
title: A first kernel
about: Real machine code for a × x + y, where memory sets the pace.
worksheet: {dispatch.compute.args.1.seed: [1, 2, 3, 4, 5, 6], dispatch.compute.args.3.value: [0.25, 0.5, 1.5, 2, 3]}
view: code
speed: 50
dispatch:
  chip: cypress
  simds: 2
  compute:
    code: saxpy.o
    global: 512
    local: 64
    args:
      - {name: out, type: f32, count: 512}
      - {name: x, type: f32, random: 512, range: [0, 8]}
      - {name: y, type: f32, random: 512, range: [0, 1]}
      - {type: f32, value: 0.5}   # a
script: |
  set dispatch.caches true
  goto end
  let a = (out[0] - y[0]) / x[0]
  goto 0
  say A kernel is a program run once for each item of a list. This real machine code for out = a × x + y finds addresses, fetches x and y (TEX), and does the sum (MULADD).
  speed 200
  break wave[0].wait == "fetch"; play; delete
  wait 4
  view values
  select wave 0
  select register T0.x
  ask Each lane has the addresses (&) of its own x and y, in registers T0 and T1. Lane 0 will fetch x = {=x[0] as .2} and y = {=y[0] as .2}, and a is {=a as .2}. What will it store in out?
  speed 160
  break wave[0].state == "exporting"; play; delete
  answer wave[0].f[0].x[0] as .2 within 0.05; That is {=a as .2} × {=x[0] as .2} + {=y[0] as .2}. One multiply-add instruction did that in all {=scene.dispatch.wave_size} lanes, each with its own numbers.
  assert abs(wave[0].f[0].x[1] - (a * x[1] + y[1])) < 0.001
  wait 6
  goto end
  view occupancy
  say The ALUs were busy for only {=dispatch.alu_utilisation as %} of the run. A SIMD had {=dispatch.peak_resident_per_simd} {=dispatch.peak_resident_per_simd == 1 ? "wave" : "waves"}, with little to compute, and mostly waited (z) for code and data.
  light text asleep
  assert dispatch.breakdown.asleep > dispatch.breakdown.busy
  wait 7
