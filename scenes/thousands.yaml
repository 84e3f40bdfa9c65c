# With its limits raised, the chip holds 2,048 waves at once: 131,072 pixels in flight.
version: 1
title: Thousands of threads
about: Thousands of waves in flight can hide a very long wait.
worksheet: {dispatch.waves_per_simd: [256, 320, 400, 512], dispatch.simds: [2, 3, 4, 5]}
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
script: |
  set dispatch.caches false
  let simds = scene.dispatch.simds
  let each = min(scene.dispatch.waves_per_simd, scene.dispatch.gpr_pool / scene.dispatch.pixel.gprs)
  assert each > 48 else This lesson is about holding more than a real R600's 48 waves on a SIMD, and this one holds {=each}; give it more slots or registers.
  let most = min(simds * each, scene.dispatch.pixel.waves)
  assert most > 2 * simds else The picture has too few waves for any to wait; make dispatch.pixel.size larger.
  say Here a fetch takes {=scene.dispatch.fetch_latency} clocks. To hide so long a wait, this chip has room for far more waves than a real R600. Each gets one dot.
  wait 5
  ask There are {=simds} SIMDs, each with room for {=each} waves of {=scene.dispatch.wave_size} pixels. How many pixels can be in flight (begun, but not finished) at once?
  speed {=max(1, most / 5)}
  play to most
  let flying = dispatch.waves - dispatch.retired.pixel
  answer simds * each * scene.dispatch.wave_size; That is {=simds} × {=each} waves of {=scene.dispatch.wave_size} pixels. One wave enters in each clock, and {=flying} are now in flight.
  assert dispatch.waves == most
  wait 6
  view occupancy
  ask Of all those waves, how many at most can be running at any one moment, on {=simds} SIMDs?
  view simds
  answer 2 * simds; Two on each SIMD, one for each arbiter. The rest are there so that there is always a wave ready to take over.
  light text running
  wait 6
  say Watch the waves fall asleep, wake, finish and be replaced. As long as a few are ready, the ALUs stay busy.
  speed 4000
  play
  wait 2
  view occupancy
  say The ALUs were {=dispatch.alu_utilisation as %} busy. Occupancy averaged {=round(dispatch.mean_resident_per_simd)} out of {=each}, as waves enter one at a time, and the SIMDs empty at the end.
  light text achieved
  assert dispatch.retired.pixel == scene.dispatch.pixel.waves && dispatch.mean_resident_per_simd < each
  wait 7
