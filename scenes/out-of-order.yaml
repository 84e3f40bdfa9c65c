# The even waves fetch and the odd ones do not. The scoreboard holds the sleepers back,
# so young waves retire before old ones.
version: 1
title: Out of order
about: A scoreboard holds sleepers back, so young waves finish first.
worksheet: {dispatch.fetch_latency: [160, 200, 240, 300], dispatch.pixel.size.0: [48, 64, 80, 96, 112]}
dispatch:
  simds: 1
  caches: false
  fetch_latency: 200
  clause_switch: 4
  pixel:
    size: [64, 8]
    gprs: 40
    program: |
      alu 3
      if wave % 2 == 0
        fetch 2
      end
      alu 4
      export
script: |
  set dispatch.simds 1; set dispatch.caches false
  set dispatch.policy {=scene.dispatch.policy == "random" ? "oldest" : scene.dispatch.policy}
  let held = min(min(scene.dispatch.waves_per_simd, scene.dispatch.gpr_pool / scene.dispatch.pixel.gprs), ceil(1.0 * scene.dispatch.pixel.waves / scene.dispatch.simds))
  assert held >= 2 else It takes a second wave to overtake the first, and a SIMD here gets only {=held}; give it more slots, registers or pixels.
  say Waves are numbered in order of arrival, so w0 is the oldest. In this program the even waves fetch from memory, and the odd ones do not.
  light wave wave % 2 == 0
  speed 8
  break wave[0].state == "asleep"; play; delete
  wait 4
  back
  let grants = dispatch.grants
  let fetches = dispatch.fetches
  step
  say Fetches go to the sampler, which has an arbiter of its own. In this one clock it took w0's fetch{=dispatch.grants > grants ? ", while another wave was given the ALUs" : ", without using a turn of the ALUs"}.
  light text Sampler
  assert dispatch.fetches > fetches
  wait 6
  ask w0 arrived first, but it now waits {=scene.dispatch.fetch_latency} clocks for its data. w1 needs no data. Which will finish first? [w0, the older | w1, the younger]
  speed 15
  break wave[0].state == "retired" || wave[1].state == "retired"; play; delete
  answer wave[0].state == "retired" ? 1 : 2; A table called the scoreboard records who is waiting for data. The arbiters pass over those waves, and run the rest.
  light wave wave <= 1
  assert wave[0].state == "retired" || wave[1].state == "retired"
  wait 6
  say A wave that finishes (✓) gives its place to a new one. When w0's data comes, the scoreboard clears it, and it wakes (↑) to carry on.
  light wave wave == 0
  speed {=scene.dispatch.fetch_latency / 5}
  break wave[0].state == "exporting"; play; delete
  wait 3
  say w0 is only now writing out its result (e). Of the {=scene.dispatch.pixel.waves - 1} younger waves, {=dispatch.retired.pixel} {=dispatch.retired.pixel == 1 ? "has" : "have"} already finished. That is safe, as no pixel depends on another.
  light text ✓
  wait 7
  goto end
  let work = dispatch.bundles
  let before = cycle
  ask The arbiters ran {=work} bundles in {=before} cycles. Now let them pick among the ready waves at random. How many bundles will they run?
  goto 0
  set dispatch.policy random
  speed {=before / 5}
  play
  answer dispatch.bundles; The same work, in {=cycle} cycles. The rule for choosing changes when a wave runs, but never what it computes.
  assert dispatch.bundles == work
  wait 6
