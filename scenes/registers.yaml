# At 62 registers only four waves fit, too few to hide a fetch. Walk the staircase with
# `--set dispatch.pixel.gprs=` 124, 62, 41, 31 and 20; at 5 or fewer, slots are the limit.
version: 1
title: Register pressure
about: Registers limit how many waves fit, and so how much wait is hidden.
worksheet: {dispatch.pixel.gprs: [44, 50, 56, 62, 70, 80], dispatch.fetch_latency: [400, 500, 600]}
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
script: |
  let pool = scene.dispatch.gpr_pool
  let need = scene.dispatch.pixel.gprs
  let slots = scene.dispatch.waves_per_simd
  assert slots > 1 else With one slot, registers never limit anything; raise dispatch.waves_per_simd.
  assert scene.dispatch.pixel.waves >= scene.dispatch.simds * min(pool / need, slots) else The picture has too few waves to fill the SIMDs; make dispatch.pixel.size larger.
  view screen
  say Each tile of this picture is one wave's work. A wave keeps its values in registers, even while it sleeps, and a SIMD has only {=pool} of them.
  wait 5
  ask Each wave needs {=need} registers from the pool of {=pool}, and one of the SIMD's {=slots} slots (places for a wave). How many waves can the SIMD hold?
  view lanes
  speed 8
  play to scene.dispatch.simds * (min(pool / need, slots) + 1)
  speed 60
  play to cycle + 120
  answer dispatch.peak_resident_per_simd; The smaller of {=pool} ÷ {=need}, rounded down, and {=slots}. Any others wait in the queue. Once in, a wave never waits for registers.
  light text Registers
  assert dispatch.peak_resident_per_simd == min(pool / need, slots)
  wait 6
  view occupancy
  say The number of waves held is the occupancy. Whenever they are all asleep (z), the ALUs have nothing to do.
  speed 25000
  play
  wait 3
  say The ALUs were busy for {=dispatch.alu_utilisation as %} of the run. Occupancy averaged {=dispatch.mean_resident_per_simd as .3}, {=dispatch.mean_resident_per_simd > dispatch.peak_resident_per_simd - 0.001 ? "a hair " : ""}below its limit of {=dispatch.peak_resident_per_simd}, because a SIMD starts empty and ends empty.
  light text achieved
  assert dispatch.mean_resident_per_simd < dispatch.peak_resident_per_simd
  wait 6
  let before = cycle
  let held = dispatch.peak_resident_per_simd
  ask The run took {=before} cycles, with the ALUs {=dispatch.alu_utilisation as %} busy. Suppose that a wave needed {=(need + 1) / 2} registers instead of {=need}. About how many cycles would it take?
  goto 0
  set dispatch.pixel.gprs {=(need + 1) / 2}
  play
  let guess = before * held / dispatch.peak_resident_per_simd
  answer cycle within 15%; A SIMD held {=held} waves and now holds {=dispatch.peak_resident_per_simd}, so try {=before} × {=held} ÷ {=dispatch.peak_resident_per_simd} = {=guess}. {=cycle > guess ? "The count is higher, as waves sometimes queue for the ALUs." : guess == before ? "Registers were not the limit." : "The count is close to that."}
  assert cycle > 0.99 * before * held / dispatch.peak_resident_per_simd
  wait 7
  goto 0
  set dispatch.pixel.gprs {=need}
  sweep dispatch.pixel.gprs=16..128:4
  say Here is ALU use against registers for each wave. It is a staircase: saving registers gains nothing until one more whole wave fits.
  wait 8
