# A bundle's result takes 8 clocks, so one wave can use only every other turn: 50%.
# Two waves make AAAABBBB. Wave 1 ends first; watch the gaps open when it does.
version: 1
title: Two arbiters take turns
about: How two waves take turns to keep one SIMD's pipeline full.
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
  let lanes = scene.dispatch.wave_size
  let units = lanes / 4
  # Exactly two waves, whatever the chip.
  set dispatch.pixel.size [{=lanes > 16 ? 16 : 8}, {=lanes > 32 ? 8 : 4}]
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
  ask w1 has finished, and w0 is alone. In what percentage of the clocks will work enter the SIMD now?
  play to cycle + 32
  answer 1.0 * (dispatch.breakdown.busy - busy) / (cycle - since) as % within 2; Work entered in {=dispatch.breakdown.busy - busy} of the last {=cycle - since} clocks. w0 must wait for its own results, so it takes two waves to fill a SIMD.
  light text idle
  assert 2 * (dispatch.breakdown.busy - busy) == cycle - since
  wait 6
