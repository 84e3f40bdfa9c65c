# A film of the dispatcher: systole record demo-dispatch --size 100x30 -o dispatch.gif
version: 1
title: A wavefront dispatcher
about: Waves taking turns and sleeping, as a half-minute film.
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
script: |
  chapter Two arbiters
  say Arbiters A and B take turns on the SIMD. Each runs one wave to the end of its clause.
  wait 2.5
  speed 16
  play to 64
  chapter Sleep
  say A wave that asks for a texture goes to sleep (z), and the arbiters give its turns to another.
  speed 40
  play to 240
  wait 1.5
  say When its data comes back it wakes (↑), and waits to be chosen.
  play to 400
  view grant
  say Every choice can be opened, to see who was ready and why each of the others lost.
  wait 4.6
  chapter More waves
  view lanes
  set dispatch.pixel.gprs 20
  say With half the registers, twice as many waves fit, and their work hides the sleep.
  speed 100
  play to 1000
  wait 3
