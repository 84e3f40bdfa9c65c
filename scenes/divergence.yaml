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
  say The {=lanes} lanes (■) of a wave, a pixel each, all share one place (▶) in the program. There, "alu N" means N bundles of arithmetic.
  speed 2
  break dispatch.bundles == 1; play; delete
  wait 5
  let shared = dispatch.bundles
  ask The "if" is true for just one pixel. While that pixel runs its side, what do the other {=lanes - 1} lanes do? [run the else | sit idle | skip to the end]
  light text if x == 5 && y == 2
  speed 4
  break wave[0].lanes < {=lanes} && wave[0].state == "running"; play; delete
  answer wave[0].lanes == 1 ? 2 : 1; This is divergence. A wave runs one instruction at a time, so a mask switches off the lanes that should not obey it.
  assert wave[0].lanes == 1
  wait 6
  let busy = dispatch.breakdown.busy - 1
  ask The SIMD takes in a wave {=lanes * shared / busy} lanes at a time, a clock for each part. How many clocks does it spend taking in one bundle of the "if" side?
  view pipeline
  speed 2
  play to cycle + 6
  answer dispatch.breakdown.busy - busy; Still {=lanes} ÷ {=lanes * shared / busy}. Masked lanes (·) pass through the pipeline like the others, but write no result. Switching them off saves no time.
  assert dispatch.breakdown.busy - busy == busy / shared
  wait 6
  view wave
  say When the "if" side is done, the mask flips. Now the one pixel waits while the others run the "else".
  light text else
  speed 6
  break wave[0].lanes == {=lanes - 1} && wave[0].state == "running"; play; delete
  wait 4
  let lone = dispatch.bundles - 1 - shared
  break wave[0].lanes < {=lanes - 1} && wave[0].state == "running"; continue; delete
  let straight = dispatch.bundles - 1
  say A loop diverges too. Lanes drop out (·) as they finish, but the wave goes round until the last of them is done.
  light text repeat
  speed 2
  break dispatch.bundles == {=straight + 2}; play; delete
  assert wave[0].lanes < lanes - 1
  wait 5
  ask The wave's pixels go up to x = 7 and y = {=lanes / 8 - 1}, and division rounds down. How many bundles does it run from the "if" to the end?
  speed 6
  break wave[0].state == "exporting"; play; delete
  answer dispatch.bundles - shared; That is {=lone} for the "if", {=straight - shared - lone} for the "else", and {=dispatch.bundles - straight} turns of the loop for the last pixel. On average only {=dispatch.lane_utilisation as %} of the lanes were on.
  assert dispatch.divergent_waves == 1 && dispatch.lane_utilisation < 1
  wait 6
