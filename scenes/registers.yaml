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
  view lanes
  goto 1
  say A wave keeps its values in registers, even while it sleeps. A SIMD has a pool of only {=pool}, and w0 has just taken its share.
  light text Registers
  wait 5
  ask Each wave needs {=need} registers from the pool of {=pool}, and one of the SIMD's {=slots} slots (places for a wave). How many waves can the SIMD hold?
  speed 8
  play to scene.dispatch.simds * (min(pool / need, slots) + 1)
  speed 60
  play to cycle + 120
  answer dispatch.peak_resident_per_simd; Registers allow {=pool} ÷ {=need}, rounded down to {=pool / need}, {=pool / need <= slots ? "and there are slots enough" : "but the slots run out first"}. The other waves wait in the queue until one finishes.
  light text Registers
  assert dispatch.peak_resident_per_simd == min(pool / need, slots)
  wait 6
  view occupancy
  say The number of waves held is the occupancy. Whenever they are all asleep (z), waiting for memory, the ALUs have nothing to do.
  light text achieved
  speed 25000
  play
  wait 3
  say The ALUs were busy (█) for {=dispatch.alu_utilisation as %} of the run, and waited on sleepers (z) for {=1.0 * dispatch.breakdown.asleep / cycle / scene.dispatch.simds as %}. More waves can fill only that idle time.
  light text so far
  assert dispatch.mean_resident_per_simd < dispatch.peak_resident_per_simd
  wait 6
  let before = cycle
  let held = dispatch.peak_resident_per_simd
  ask The run took {=before} cycles, with the ALUs {=dispatch.alu_utilisation as %} busy. Suppose that a wave needed {=(need + 1) / 2} registers instead of {=need}. About how many cycles would it take?
  goto 0
  set dispatch.pixel.gprs {=(need + 1) / 2}
  play
  let guess = before * held / dispatch.peak_resident_per_simd
  answer cycle within 15%; A SIMD held {=held} waves and now holds {=dispatch.peak_resident_per_simd}, so try {=before} × {=held} ÷ {=dispatch.peak_resident_per_simd} = {=guess}. {=guess == before ? "Registers were not the limit." : cycle > 1.03 * guess ? "The count is higher, as waves now queue for the ALUs." : "The new waves run while the others sleep."}
  assert cycle > 0.99 * before * held / dispatch.peak_resident_per_simd
  wait 7
  goto 0
  set dispatch.pixel.gprs {=need}
  sweep dispatch.pixel.gprs=16..128:4
  say Each dot is a run with a different number of registers (gprs) a wave. It is a staircase: saving some gains nothing until one more wave fits.
  wait 8
