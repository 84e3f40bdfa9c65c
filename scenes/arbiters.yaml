# A bundle's result takes 8 clocks, so one wave can use only every other turn: 50%.
# Two waves make AAAABBBB. Wave 1 ends first; watch the gaps open when it does.
version: 1
title: Two arbiters take turns
about: How two waves take turns to keep one SIMD's pipeline full.
worksheet:
  dispatch.pixel.program:
    - "repeat wave == 0 ? 2 : 1\n  alu 6 slots 3\nend"
    - "repeat wave == 0 ? 2 : 1\n  alu 7 slots 3\nend"
    - "repeat wave == 0 ? 3 : 1\n  alu 5 slots 3\nend"
    - "repeat wave == 0 ? 2 : 1\n  alu 9 slots 3\nend"
    - "repeat wave == 0 ? 3 : 1\n  alu 8 slots 3\nend"
view: pipeline
dispatch:
  simds: 1
  caches: false
  clause_switch: 0
  pixel:
    size: [16, 8]
    program: |
      repeat wave == 0 ? 2 : 1
        alu 6 slots 3
      end
script: |
  set dispatch.simds 1; set dispatch.caches false; set dispatch.clause_switch 0
  let lanes = scene.dispatch.wave_size
  let units = lanes / 4
  # Exactly two waves, whatever the chip.
  set dispatch.pixel.size [{=lanes > 16 ? 16 : 8}, {=lanes > 32 ? 8 : 4}]
  let held = min(min(scene.dispatch.waves_per_simd, scene.dispatch.gpr_pool / scene.dispatch.pixel.gprs), ceil(1.0 * scene.dispatch.pixel.waves / scene.dispatch.simds))
  assert held >= 2 else It takes two waves to take turns, and a SIMD here gets only {=held}; give it more slots, registers or pixels.
  say A GPU runs one program on many pixels at once. A group of {=lanes} that move in step is a wave, and each pixel has one lane of it.
  wait 5
  ask The SIMD, which does the arithmetic, has only {=units} units. How many clocks does a wave of {=lanes} take to enter it, for one instruction?
  speed 1
  break dispatch.breakdown.busy == {=lanes / units}; play; delete
  answer dispatch.breakdown.busy; The wave is {=lanes} wide but the hardware is {=units} wide, so each instruction (called a bundle) enters a quarter at a time.
  assert dispatch.bundles == 1
  wait 6
  ask The next bundle of wave w0 needs this one's result, which is only half way along the pipeline. What enters in the next clock? [w0 again | another wave | nothing]
  play to cycle + dispatch.breakdown.busy
  answer wave[1].bundles > 0 ? 2 : 3; w1 works on other pixels, so it needs nothing from w0 and can start before w0 has finished.
  light wave wave == 1
  assert wave[0].bundles == 1 && wave[1].bundles == 1
  wait 6
  let since = cycle
  let busy = dispatch.breakdown.busy
  say Two arbiters, A and B, each look after one wave and take turns to send it in. Read the row AAAABBBB: no clock is wasted.
  light text In stage 1
  speed 6
  break wave[1].state == "retired"; continue; delete
  let last = cycle - 1
  goto since
  play to last
  assert dispatch.breakdown.busy - busy == cycle - since
  wait 3
  step
  let since = cycle
  let busy = dispatch.breakdown.busy
  ask Now w0 is the only wave left. In what percentage of the clocks will work enter the SIMD?
  play to cycle + 32
  answer 1.0 * (dispatch.breakdown.busy - busy) / (cycle - since) as % within 2; Work entered in {=dispatch.breakdown.busy - busy} of the last {=cycle - since} clocks. w0 must wait for its own results, so it takes two waves to fill a SIMD.
  light text idle
  assert 2 * (dispatch.breakdown.busy - busy) == cycle - since
  wait 6
  goto end
  let together = cycle
  ask Sharing the SIMD, the waves ran their {=dispatch.bundles} bundles in {=together} cycles. How many cycles will they take with room for only one at a time?
  goto 0
  set dispatch.waves_per_simd 1
  speed 40
  play
  answer cycle within 8; About {=dispatch.bundles} × 8, since a wave by itself sends in one bundle every 8 clocks.
  assert abs(cycle - 8 * dispatch.bundles) <= 8 && cycle > together
  wait 6
