# One pixel takes the `if`, so its whole wave runs both sides; then its lanes leave a loop one by one.
version: 1
title: One dissenting lane
about: When one lane branches differently, its wave pays for both sides.
worksheet:
  dispatch.pixel.program:
    - "alu 1\nif x == 5 && y == 2\n  alu 3\nelse\n  alu 2\n  repeat (x + y) / 4\n    alu 1\n  end\nend\nexport"
    - "alu 1\nif x == 5 && y == 2\n  alu 4\nelse\n  alu 3\n  repeat (x + y) / 3\n    alu 1\n  end\nend\nexport"
    - "alu 1\nif x == 5 && y == 2\n  alu 5\nelse\n  alu 3\n  repeat (x + y) / 2\n    alu 1\n  end\nend\nexport"
    - "alu 1\nif x == 5 && y == 2\n  alu 6\nelse\n  alu 4\n  repeat (x + y) / 5\n    alu 1\n  end\nend\nexport"
    - "alu 1\nif x == 5 && y == 2\n  alu 3\nelse\n  alu 5\n  repeat (x + y) / 7\n    alu 1\n  end\nend\nexport"
view: wave
dispatch:
  simds: 1
  caches: false
  clause_switch: 0
  pixel:
    size: [8, 8]
    program: |
      alu 1
      if x == 5 && y == 2
        alu 3
      else
        alu 2
        repeat (x + y) / 4
          alu 1
        end
      end
      export
script: |
  let lanes = scene.dispatch.wave_size
  assert lanes >= 32 else A wave of {=lanes} does not reach the pixel that branches; choose a chip with wider waves, such as r600.
  # Exactly one wave, whatever the chip.
  set dispatch.pixel.size [8, {=lanes / 8}]
  say On the left are the {=lanes} lanes of one wave, a pixel each. They all share one place in the program on the right, where `alu N` means N bundles.
  speed 2
  break dispatch.bundles == 1; play; delete
  wait 5
  let shared = dispatch.bundles
  ask The `if` is true for just one pixel. While that pixel runs its side, what do the other {=lanes - 1} lanes do? [run the else | sit idle | skip to the end]
  light text if x == 5 && y == 2
  speed 4
  break wave[0].lanes < {=lanes} && wave[0].state == "running"; play; delete
  answer wave[0].lanes == 1 ? 2 : 1; This is divergence. A wave runs one instruction at a time, so a mask switches off the lanes that should not obey it.
  assert wave[0].lanes == 1
  wait 6
  let busy = dispatch.breakdown.busy - 1
  ask A bundle with all {=lanes} lanes on takes up the ALUs for {=busy / shared} clocks. For how many clocks does a bundle of the `if` side, for one pixel, take them up?
  view pipeline
  speed 2
  play to cycle + 6
  answer dispatch.breakdown.busy - busy; Masked lanes pass through the pipeline like the others, but write no result. Switching them off saves no time.
  assert dispatch.breakdown.busy - busy == busy / shared
  wait 6
  view wave
  say When the `if` side is done, the mask flips. Now the one pixel waits while the others run the `else`.
  light text else
  speed 6
  break wave[0].lanes == {=lanes - 1} && wave[0].state == "running"; play; delete
  wait 4
  let lone = dispatch.bundles - 1 - shared
  say A loop diverges too. Lanes drop out as they finish, but the wave goes round until the last of them is done.
  light text repeat
  wait 5
  ask The wave's pixels go up to x = 7 and y = {=lanes / 8 - 1}, and `/` rounds down. How many bundles does it run, from start to finish?
  break wave[0].state == "exporting"; play; delete
  answer dispatch.bundles; That is {=shared} before the branch, {=lone} for one pixel and {=dispatch.bundles - shared - lone} for the rest. On average only {=dispatch.lane_utilisation as %} of its lanes were on.
  assert dispatch.divergent_waves == 1 && dispatch.lane_utilisation < 1
  wait 6
