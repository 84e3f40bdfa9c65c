# The same product twice: on an 8x8 systolic array, and as a kernel on four SIMDs of 16 lanes.
# Both have 64 multipliers. The same seeds give both the same matrices.
version: 1
title: The array races the SIMDs
about: The same product on a systolic array and on a GPU.
worksheet: {array.rows: [4, 8, 16], array.cols: [4, 6, 8, 16], dispatch.simds: [2, 4]}
speed: 200
array:
  rows: 8
  cols: 8
  a: {random: [32, 32], seed: 1, range: [-9, 9]}
  b: {random: [32, 32], seed: 2, range: [-9, 9]}
dispatch:
  chip: cypress
  simds: 4
  compute:
    code: matmul.o
    global: [32, 32]
    local: [32, 2]
    args:
      - {name: product, type: i32, count: 1024}
      - {name: left, type: i32, random: [32, 32], seed: 1, range: [-9, 9]}
      - {name: right, type: i32, random: [32, 32], seed: 2, range: [-9, 9]}
      - {type: u32, value: 32}   # K
      - {type: u32, value: 32}   # N
script: |
  set array.dataflow ws
  let lanes = scene.dispatch.simds * 16
  let PEs = scene.array.rows * scene.array.cols
  speed {=array.textbook.cycles / 5.0}
  say One product, two machines. The first is a systolic array of {=PEs} PEs, which can do nothing but multiply matrices.
  play to array.textbook.cycles / 2
  wait 4
  panel dispatch
  say The second is a GPU with {=lanes} lanes, each running a plain program: fetch two numbers, multiply, add, repeat. A line shows a wave of {=scene.dispatch.wave_size} threads.
  play to array.textbook.cycles
  wait 6
  panel array
  let finish = cycle
  goto end; let finish = array.cycles; goto finish
  ask The array's {=PEs} PEs finished in {=finish} cycles. How many times as long will the GPU's {=lanes} lanes take? [Under two | Two to ten | Over ten]
  panel dispatch
  speed 4000
  play
  let ratio = 1.0 * dispatch.cycles / array.cycles
  answer ratio < 2 ? 1 : ratio <= 10 ? 2 : 3; It takes {=dispatch.cycles} cycles, {=ratio as .1} times as many, for the same {=array.macs} multiplies. Where does the time go?
  assert array.macs == scene.array.m * scene.array.k * scene.array.n
  wait 7
  view occupancy
  ask The GPU's threads fetched {=dispatch.fetches * scene.dispatch.wave_size} numbers. The array reads B once, and A once for each group of {=scene.array.cols} columns of B. Both are {=scene.array.m}×{=scene.array.k}. How many reads is that?
  answer array.operand_reads; That is {=array.b_reads} of B and {=array.a_reads} of A. So one cost is memory: the GPU's lanes were busy for just {=dispatch.alu_utilisation as %} of the time.
  assert array.operand_reads == scene.array.k * (scene.array.n + scene.array.m * ceil(1.0 * scene.array.n / scene.array.cols)) && dispatch.fetches * scene.dispatch.wave_size >= array.operand_reads
  wait 8
  say The other cost is bookkeeping. With addresses and the loop, a thread takes {=1.0 * dispatch.bundles * scene.dispatch.wave_size / array.macs as .1} instructions for each useful multiply. In the array, wires do that job.
  assert dispatch.bundles * scene.dispatch.wave_size > array.macs
  wait 8
  say A tuned program would narrow the gap, and the GPU can run any program at all. So modern GPUs keep their lanes and add matrix units.
  wait 7
