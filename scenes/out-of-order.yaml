# The even waves fetch and the odd ones do not. The scoreboard holds the sleepers back,
# so young waves retire before old ones.
version: 1
title: Out of order
about: A scoreboard holds sleepers back, so young waves finish first.
worksheet: {dispatch.fetch_latency: [300, 400, 500], dispatch.pixel.size.0: [48, 64, 80, 96, 112]}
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
  say Fetches go to the sampler, a unit that works beside the ALUs. In this one clock it took w0's fetch{=dispatch.grants > grants ? ", while another wave was given the ALUs" : ", without using a turn of the ALUs"}.
  light text Sampler
  assert dispatch.fetches > fetches
  wait 6
  let total = scene.dispatch.pixel.waves
  ask There are {=total} waves, and the SIMD holds {=held}; one that finishes makes room for the next. w0 will sleep for a long time. How many can finish before it wakes?
  speed {=max(1, scene.dispatch.fetch_latency / 6)}
  break wave[0].state != "asleep"; play; delete
  let early = dispatch.retired.pixel
  answer early; {=early == total / 2 ? "Every odd wave finishes (✓), as none needs data." : early == held - 1 ? "Odd waves finish (✓) until even ones fill the SIMD." : "Odd waves finish (✓) in turn, until w0's data comes."} Nothing makes a young wave wait for an older one.
  light wave wave % 2 == 1
  assert early <= min(total / 2, held - 1)
  wait 7
  say A table called the scoreboard records who is waiting for data, and the arbiters skip them. w0's data has come, so it woke (↑) and carried on.
  light wave wave == 0
  speed 10
  break wave[0].state == "exporting"; play; delete
  wait 3
  say w0 is only now writing out its result (e). Of the {=total - 1} younger waves, {=dispatch.retired.pixel} {=dispatch.retired.pixel == 1 ? "has" : "have"} already finished. That is safe, as no pixel depends on another.
  light text exporting
  wait 7
  goto end
  let work = dispatch.bundles
  let before = cycle
  goto 1
  view wave
  ask In the program, "alu N" is N bundles. Now let the arbiters pick among the ready waves at random. How many bundles will the {=total} waves run in all?
  view lanes
  goto 0
  set dispatch.policy random
  zoom {=ceil(before / 34.0)}
  speed {=before / 5}
  play
  answer dispatch.bundles; That is {=total} waves × {=1.0 * work / total} bundles, just as with oldest first. The rule for choosing changes when a wave runs, but never what it computes.
  assert dispatch.bundles == work
  wait 6
